//! Executes the output of `atomopt-fold-lanes`.

mod support;

use differential::pipeline::Pipeline;
use differential::target::{TARGETS, Target};
use harness::Llvm;
use support::{job, read_case, run, words};
use wavesim::Program;

struct Folded {
    target: Target,
    module: String,
    code: Program,
}

impl Folded {
    fn new(case: &str, target: Target) -> Folded {
        let (llvm, plugin) = (Llvm::get().unwrap(), harness::plugin().unwrap());
        let pipeline = Pipeline::plain(target, llvm);
        let opt = pipeline.opt_with_plugin(llvm, &plugin, "atomopt-fold-lanes");
        let module = opt.pipe(&read_case(case)).unwrap().stdout;
        let llc = pipeline.llc(llvm).arg("-verify-machineinstrs");
        let code = Program::parse(&llc.pipe(&module).unwrap().stdout).unwrap();
        Folded {
            target,
            module,
            code,
        }
    }

    /// Asserts what each lane of a full wave stores, when the kernel loads `uniform`.
    fn assert_results(&self, kernel: &str, uniform: u32, expected: impl Fn(u32) -> u32) {
        let (target, lanes) = (self.target, 0..self.target.wave);
        let args = [words(lanes.clone().map(|_| !0)), words([uniform])];
        let results = &run(&self.code, &job(kernel, target.wave, args))[0];
        let expected: Vec<_> = lanes.map(expected).collect();
        assert_eq!(*results, expected, "{kernel}({uniform}) on {target:?}");
    }

    fn assert_calls(&self, kernel: &str, intrinsic: &str, expected: bool) {
        let (_, rest) = self.module.split_once(&format!("@{kernel}(")).unwrap();
        let (body, _) = rest.split_once("\n}").unwrap();
        let target = self.target;
        assert_eq!(body.contains(intrinsic), expected, "{target:?}: {body}");
    }
}

#[test]
fn folded_shuffles_and_reads_give_the_same_values() {
    // gfx7 has no `ds.bpermute`.
    for &(_, target) in TARGETS
        .iter()
        .filter(|(_, target)| target.generation() >= 8)
    {
        let folded = Folded::new("fold_lanes", target);
        let in_halves = target.wave == 64 && matches!(target.generation(), 10 | 11);
        let reach = if in_halves { 32 } else { target.wave };
        let source = |lane, byte| lane / reach * reach + byte / 4 % reach;

        folded.assert_results("constant_lane", 0, |lane| source(lane, 28));
        for byte in [0, 28, 31, 4 * 39, 4 * 70, u32::MAX] {
            folded.assert_results("loaded_lane", byte, |lane| source(lane, byte));
        }
        folded.assert_results("bpermute_of_uniform", 77, |_| 77);
        folded.assert_results("reads_of_uniform", 77, |_| 77);
        folded.assert_results("divergent_shuffle", 0, |lane| lane ^ 1);
        folded.assert_results("value_after_loop", 0, |_| 12);
        folded.assert_results("lane_after_loop", 0, |lane| source(lane, lane + 3));

        folded.assert_calls("constant_lane", "bpermute", in_halves);
        folded.assert_calls("loaded_lane", "bpermute", in_halves);
        folded.assert_calls("bpermute_of_uniform", "bpermute", false);
        folded.assert_calls("reads_of_uniform", "amdgcn.read", false);
    }
}

#[test]
fn only_a_uniform_swap_of_halves_is_folded() {
    for cpu in ["gfx1100", "gfx1200"] {
        let folded = Folded::new("fold_permlane", Target::new(cpu, 64));
        folded.assert_results("uniform_halves", 77, |_| 77);
        folded.assert_results("divergent_halves", 0, |lane| lane ^ 32);
        folded.assert_calls("uniform_halves", "permlane64", false);
    }
}
