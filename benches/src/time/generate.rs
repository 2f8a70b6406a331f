//! Modules of any size, as LLVM IR.

const HEADER: &str = "target triple = \"amdgcn-amd-amdhsa\"\n\
    declare i32 @llvm.amdgcn.workitem.id.x()\n";

/// Atomics in the innermost body of each pair of nested loops.
const LOOP_BODY: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// All in one block.
    Block,
    /// Each under a divergent branch of its own.
    Branches,
    /// In a row of nested loops.
    Loops,
}

/// How the atomics of a generated kernel are arranged. Their values always differ by lane.
#[derive(Clone, Copy)]
pub struct Shape {
    layout: Layout,
    divergent: bool,
    used: bool,
}

fn kernel(name: &str, body: &str) -> String {
    format!(
        "define amdgpu_kernel void @{name}(ptr addrspace(1) noalias %cells, \
         ptr addrspace(1) noalias %data, i32 %trips) {{
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %input = load i32, ptr addrspace(1) %own
  %keyed = getelementptr i32, ptr addrspace(1) %cells, i32 %input
{body}  ret void
}}
"
    )
}

/// A counted loop around `body`, which must not branch out of it.
fn counted_loop(name: &str, body: &str) -> String {
    format!(
        "  br label %{name}.before
{name}.before:
  br label %{name}
{name}:
  %{name}.i = phi i32 [ 0, %{name}.before ], [ %{name}.next, %{name}.latch ]
{body}  br label %{name}.latch
{name}.latch:
  %{name}.next = add nuw i32 %{name}.i, 1
  %{name}.again = icmp ult i32 %{name}.next, %trips
  br i1 %{name}.again, label %{name}, label %{name}.after
{name}.after:
"
    )
}

impl Shape {
    pub fn all() -> impl Iterator<Item = Self> {
        let flags = [(false, false), (false, true), (true, false), (true, true)];
        let layouts = [Layout::Block, Layout::Branches, Layout::Loops].into_iter();
        layouts.flat_map(move |layout| {
            flags.map(|(divergent, used)| Self {
                layout,
                divergent,
                used,
            })
        })
    }

    pub fn name(self) -> String {
        let layout = ["block", "branches", "loops"][self.layout as usize];
        let address = if self.divergent {
            "divergent"
        } else {
            "uniform"
        };
        format!(
            "{layout}-{address}-{}",
            if self.used { "used" } else { "unused" }
        )
    }

    /// The `n`th atomic, on a cell of its own.
    fn atomic(self, n: usize, input: &str) -> String {
        let base = if self.divergent { "%keyed" } else { "%cells" };
        let mut text = format!(
            "  %value{n} = xor i32 {input}, {n}
  %cell{n} = getelementptr i32, ptr addrspace(1) {base}, i32 {n}
  %old{n} = atomicrmw add ptr addrspace(1) %cell{n}, i32 %value{n} syncscope(\"agent\") monotonic
"
        );
        if self.used {
            text += &format!(
                "  %slot{n} = getelementptr [1024 x i32], ptr addrspace(1) %own, i32 {n}
  store i32 %old{n}, ptr addrspace(1) %slot{n}
"
            );
        }
        text
    }

    fn branch(self, n: usize) -> String {
        format!(
            "  %taken{n} = icmp ne i32 %input, {n}
  br i1 %taken{n}, label %then{n}, label %join{n}
then{n}:
{}  br label %join{n}
join{n}:
",
            self.atomic(n, "%input")
        )
    }

    fn nest(self, atomics: std::ops::Range<usize>) -> String {
        let n = atomics.start;
        let mix = format!(
            "  %trip{n} = mul i32 %outer{n}.i, %inner{n}.i\n  %mix{n} = add i32 %trip{n}, %input\n"
        );
        let body: String = atomics
            .map(|each| self.atomic(each, &format!("%mix{n}")))
            .collect();
        counted_loop(
            &format!("outer{n}"),
            &counted_loop(&format!("inner{n}"), &(mix + &body)),
        )
    }

    pub fn module(self, atomics: usize) -> String {
        let body: String = match self.layout {
            Layout::Block => (0..atomics).map(|n| self.atomic(n, "%input")).collect(),
            Layout::Branches => (0..atomics).map(|n| self.branch(n)).collect(),
            Layout::Loops => {
                let starts = (0..atomics).step_by(LOOP_BODY);
                starts
                    .map(|n| self.nest(n..atomics.min(n + LOOP_BODY)))
                    .collect()
            }
        };
        HEADER.to_owned() + &kernel("atomics", &body)
    }
}

/// 200 kernels, each a loop of 120 integer operations.
pub fn without_atomics() -> String {
    let function = |f: usize| {
        let mut body = String::from("  %x0 = load i32, ptr addrspace(1) %keyed\n");
        for n in 0..40 {
            let (factor, shift, next) = (2 * (f + n) + 3, n % 13 + 3, n + 1);
            body += &format!(
                "  %m{n} = mul i32 %x{n}, {factor}
  %s{n} = lshr i32 %m{n}, {shift}
  %x{next} = xor i32 %m{n}, %s{n}
"
            );
        }
        body += "  store i32 %x40, ptr addrspace(1) %keyed\n";
        kernel(&format!("plain{f}"), &counted_loop("loop", &body))
    };
    HEADER.to_owned() + &(0..200).map(function).collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_valid_and_has_its_atomics() {
        for shape in Shape::all() {
            let opt = harness::Llvm::get()
                .unwrap()
                .tool("opt")
                .args(["-S", "-passes=verify"]);
            let printed = opt.pipe(&shape.module(25)).unwrap().stdout;
            assert_eq!(printed.matches("atomicrmw").count(), 25, "{}", shape.name());
        }
    }
}
