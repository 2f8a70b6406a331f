//! What the GPU of a function can do across lanes.

/// How far the data-parallel primitives (DPP) reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dpp {
    /// gfx6 and gfx7.
    None,
    /// gfx8 and gfx9: shifts and broadcasts cross the rows of 16 lanes.
    AcrossRows,
    /// From gfx10 on: they stay within a row, and `permlanex16` crosses.
    WithinRows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// Lanes in a wave; 64 if the size is not known.
    pub lanes: u32,
    /// If not, the code must be right in both wave sizes and on every generation.
    pub known: bool,
    pub dpp: Dpp,
    /// The second source of a DPP instruction may be a scalar register.
    pub dpp_takes_scalars: bool,
    /// A lane can fetch from any other in its aligned group of this many, by `ds.bpermute`.
    /// 1 if there is no such instruction.
    pub gather_reach: u32,
    /// Testing whether a flat pointer is private needs none of the kernel's optional inputs.
    pub has_aperture_registers: bool,
    /// A multiply-add is the quickest way to index a 64-bit address.
    pub indexes_by_product: bool,
}

impl Target {
    /// `has` tells whether the subtarget has a feature, by LLVM's name for it.
    pub fn new(cpu: &str, has: impl Fn(&str) -> bool) -> Self {
        let (wave32, wave64) = (has("wavefrontsize32"), has("wavefrontsize64"));
        let known = wave32 != wave64 && !cpu.is_empty() && !cpu.starts_with("generic");
        let has = |feature| known && has(feature);
        let lanes = if known && wave32 { 32 } else { 64 };
        let dpp = match (has("dpp"), has("gfx10-insts")) {
            (false, _) => Dpp::None,
            (true, false) => Dpp::AcrossRows,
            (true, true) => Dpp::WithinRows,
        };
        let gather_reach = match (has("gfx8-insts"), has("gfx10-insts") && !has("gfx12-insts")) {
            (false, _) => 1,
            (true, true) => 32,
            (true, false) => lanes,
        };
        Self {
            lanes,
            known,
            dpp,
            dpp_takes_scalars: has("dpp-src1-sgpr"),
            gather_reach,
            has_aperture_registers: has("gfx9-insts"),
            indexes_by_product: has("gfx10-insts") && !has("lshl-add-u64-inst"),
        }
    }

    pub fn has_dpp(self) -> bool {
        self.dpp != Dpp::None
    }

    /// A lane can see the one before it, within its aligned group of this many.
    pub fn shift_reach(self) -> u32 {
        if self.dpp == Dpp::AcrossRows {
            self.lanes
        } else {
            16
        }
    }

    /// How long a run of lanes can be. Crossing rows takes extra steps, unless a shift does it and
    /// no values are `scanned`.
    pub fn run_reach(self, scanned: bool, across_rows: bool) -> u32 {
        match (across_rows, scanned) {
            (true, _) => self.shift_reach().max(32),
            (false, false) => self.shift_reach(),
            (false, true) => 16,
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The target of a generation, from 6 to 12.
    pub fn gfx(generation: u32, lanes: u32) -> Target {
        Target::new("gfx", |feature| {
            feature == format!("wavefrontsize{lanes}")
                || (feature == "dpp" && generation >= 8)
                || (8..=generation).any(|older| feature == format!("gfx{older}-insts"))
        })
    }

    #[test]
    fn bpermute_stays_in_its_half_on_gfx10_and_gfx11() {
        let reach = [7, 9, 10, 11, 12].map(|generation| gfx(generation, 64).gather_reach);
        assert_eq!(reach, [1, 64, 32, 32, 64]);
    }

    #[test]
    fn without_a_cpu_nothing_is_assumed() {
        let target = Target::new("", |_| true);
        assert!(!target.known && !target.has_dpp());
        assert_eq!((target.lanes, target.gather_reach), (64, 1));
    }
}
