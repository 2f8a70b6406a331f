//! Checks the dominator tree that the pass leaves behind.
//!
//! `verify<domtree>` is an assertion, and does nothing in a release build of LLVM. So opt also
//! prints the tree, drops it, and prints a fresh one.

use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// A function pipeline that runs `pass` with a tree at hand, and prints the two trees.
pub fn around(pass: &str) -> String {
    let print = "print<domtree>";
    format!("require<domtree>,{pass},verify<domtree>,{print},invalidate<all>,{print}")
}

/// Compares each pair of trees in what opt printed.
pub fn compare(printed: &str) -> Result<()> {
    let trees: Vec<_> = printed.split("DominatorTree for function: ").collect();
    ensure!(
        trees.len() > 1 && trees.len() % 2 == 1,
        "opt printed no pairs of dominator trees"
    );
    for pair in trees[1..].chunks(2) {
        let function = pair[0].lines().next().unwrap_or_default();
        let (kept, fresh) = (parents(pair[0]), parents(pair[1]));
        ensure!(
            kept == fresh && !fresh.is_empty(),
            "the dominator tree of @{function} is wrong\nkept: {kept:?}\nfresh: {fresh:?}"
        );
    }
    Ok(())
}

/// Each block's immediate dominator, from lines such as `[2] %then {1,2} [1]`.
fn parents(tree: &str) -> BTreeMap<&str, Option<&str>> {
    let mut path = Vec::new();
    let mut parents = BTreeMap::new();
    for line in tree.lines() {
        let Some((depth, rest)) = line.trim_start().split_once("] ") else {
            continue;
        };
        let Ok(depth) = depth.trim_start_matches('[').parse::<usize>() else {
            continue;
        };
        let block = rest.split(' ').next().unwrap_or_default();
        path.truncate(depth - 1);
        parents.insert(block, path.last().copied());
        path.push(block);
    }
    parents
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(nodes: &[(u32, &str)]) -> String {
        let line = |(depth, block): &(u32, &str)| format!("  [{depth}] %{block} {{0,0}} [0]\n");
        let lines: String = nodes.iter().map(line).collect();
        format!("DominatorTree for function: f\n{lines}Roots: %entry\n")
    }

    #[test]
    fn minds_parents_but_not_the_order_of_children() {
        let fresh = tree(&[(1, "entry"), (2, "a"), (2, "b")]);
        let check = |kept: &[(u32, &str)]| compare(&(tree(kept) + &fresh));
        assert!(check(&[(1, "entry"), (2, "b"), (2, "a")]).is_ok());
        assert!(check(&[(1, "entry"), (2, "a"), (3, "b")]).is_err());
        assert!(check(&[(1, "entry"), (2, "a")]).is_err());
        assert!(compare("").is_err());
    }
}
