//! Compares modules as opt prints them.

use anyhow::{Result, ensure};
use std::collections::HashMap;

/// Fails with `complaint` and the first difference, unless the modules define the same.
pub fn ensure_same(before: &str, after: &str, complaint: &str) -> Result<()> {
    let (before, after) = (essence(before), essence(after));
    let change = before.iter().zip(&after).find(|(old, new)| old != new);
    ensure!(before == after, "{complaint}\n{change:?}");
    Ok(())
}

/// Leaves out what changes when opt merely reads a module and prints it: comments, the attributes
/// of intrinsics, and so the numbers of attribute groups.
fn essence(module: &str) -> Vec<String> {
    let groups: HashMap<_, _> = module
        .lines()
        .filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "))
        .collect();
    let spell_out = |word| {
        *groups
            .get(str::trim_end_matches(word, ','))
            .unwrap_or(&word)
    };
    module
        .lines()
        .filter(|line| !line.starts_with("attributes ") && !line.starts_with("declare "))
        .filter_map(|line| line.split(';').next())
        .map(|line| Vec::from_iter(line.split_whitespace().map(spell_out)).join(" "))
        .filter(|line| !line.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minds_code_and_attributes_but_not_their_numbers() {
        let module = "define void @f() #0 {\n  ret void ; a\n}\nattributes #0 = { nosync }\n";
        let same = |old, new| ensure_same(module, &module.replace(old, new), "").is_ok();
        assert!(same("#0", "#1"));
        assert!(same("; a", "; b"));
        assert!(!same("nosync", "convergent"));
        assert!(!same("ret void", "unreachable"));
    }
}
