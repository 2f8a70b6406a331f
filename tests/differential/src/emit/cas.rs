//! Atomics that a programmer spells with compare-and-swap.

use super::Emitter;
use super::access::{rmw_name, synchronisation};
use super::address::handle_type;
use super::builder::{mangled, type_name};
use crate::program::{Kind, LOCK, Op, Site, Spelling};

impl Emitter<'_> {
    /// The value that was in the cell, and whether it was replaced.
    pub(super) fn cmpxchg(
        &mut self,
        site: &Site,
        cell: &str,
        ty: &str,
        expected: &str,
        new: &str,
    ) -> (String, String) {
        let failure = match site.ordering {
            "release" => "monotonic",
            "acq_rel" => "acquire",
            same => same,
        };
        // LLVM drops the success flag of a weak `cmpxchg` on a fat pointer.
        let fat = self.kind(site) == Kind::FatPointer;
        let weak = site.spelling == Spelling::WhileNot && site.id % 2 == 1 && !fat;
        let pair = self.ir.effect(format!(
            "cmpxchg{}{} {cell}, {ty} {expected}, {ty} {new} {} {failure}{}",
            if weak { " weak" } else { "" },
            if site.volatile { " volatile" } else { "" },
            synchronisation(site, site.ordering),
            site.metadata
        ));
        let mut field = |index| {
            self.ir
                .effect(format!("extractvalue {{ {ty}, i1 }} {pair}, {index}"))
        };
        (field(0), field(1))
    }

    /// Returns the value that the successful attempt replaced.
    pub(super) fn cas_loop(&mut self, site: &Site, cell: &str, operand: &str) -> String {
        let ty = self.cell_type(site);
        let (name, int) = (type_name(ty), format!("i{}", ty.bits()));
        let order = synchronisation(site, "monotonic");
        let atomic_load = format!("load atomic {int}, {cell} {order}, align {}", ty.bytes());
        let first = match site.spelling {
            Spelling::Reload => None,
            Spelling::EarlyExit => Some(self.ir.effect(&atomic_load)),
            _ => Some(self.ir.effect(format!("load {int}, {cell}"))),
        };
        let (before, header) = self.ir.fall_into("retry");
        let (latch, done) = (self.ir.label("attempt"), self.ir.label("done"));
        let (seen, placeholder) = (self.ir.name("seen"), self.ir.name("later"));
        let early = site.spelling == Spelling::EarlyExit;
        let from = if early { &latch } else { &header };
        let phi = |first| format!("phi {int} [{first}, %{before}], [{placeholder}, %{from}]");
        self.ir.define(&seen, first.map_or(atomic_load, phi));
        let old = self.ir.bitcast(&seen, &int, name);
        if early {
            let wanted = self
                .ir
                .effect(format!("{} {name} {operand}, {old}", comparison(site.op)));
            self.ir.branch(&wanted, &latch, &done);
            self.ir.start(&latch);
        } else if site.spelling == Spelling::Logging {
            self.log(site, &old);
        }
        let scope = self.ir.open_scope();
        let new = match early {
            true => operand.into(),
            false => self.combine(site, &old, operand),
        };
        let new = self.ir.bitcast(&new, name, &int);
        let (found, mut success) = self.cmpxchg(site, cell, &int, &seen, &new);
        self.ir.rename(&placeholder, &found);
        if site.spelling == Spelling::DoWhile {
            success = self.ir.effect(format!("icmp eq {int} {found}, {seen}"));
        }
        self.ir.branch(&success, &done, &header);
        self.ir.close_scope(scope);
        self.ir.start(&done);
        match site.spelling {
            Spelling::DoWhile => self.ir.bitcast(&found, &int, name),
            _ => old,
        }
    }

    /// The critical section lies inside the loop, so that a wave cannot deadlock on its own lock.
    pub(super) fn locked(&mut self, site: &Site, cell: &str, operand: &str) -> String {
        let arena = self.program.arenas[site.address.arena];
        let (pointer, base) = (handle_type(arena.kind), &self.handles[site.address.arena]);
        let lock = format!("getelementptr i32, {pointer} {base}, i32 {LOCK}");
        let lock = format!("{pointer} {}", self.ir.pure(lock));
        let (_, header) = self.ir.fall_into("spin");
        let [critical, latch, done] = ["critical", "latch", "done"].map(|l| self.ir.label(l));
        let acquire = Site {
            ordering: "acquire",
            ..site.clone()
        };
        let (_, taken) = self.cmpxchg(&acquire, &lock, "i32", "0", "1");
        self.ir.branch(&taken, &critical, &latch);
        self.ir.start(&critical);
        let old = self.ir.effect(format!("load i32, {cell}"));
        let new = self.combine(site, &old, operand);
        self.ir.line(format!("store i32 {new}, {cell}"));
        let release = synchronisation(site, "release");
        self.ir
            .line(format!("store atomic i32 0, {lock} {release}, align 4"));
        self.ir.jump(&latch);
        self.ir.start(&latch);
        let result = format!("phi i32 [{old}, %{critical}], [0, %{header}]");
        let result = self.ir.effect(result);
        // A convergent call keeps jump threading from moving the critical section out of the loop.
        self.ir.void_intrinsic("amdgcn.wave.barrier", &[]);
        self.ir.branch(&taken, &done, &header);
        self.ir.start(&done);
        result
    }

    /// The site's operation, in ordinary instructions.
    fn combine(&mut self, site: &Site, old: &str, operand: &str) -> String {
        let ty = self.cell_type(site);
        let name = type_name(ty);
        let call = |this: &mut Self, function: &str| {
            let function = format!("{function}.{}", mangled(ty));
            let args = [(name, old), (name, operand)];
            this.ir.intrinsic(name, &function, &args)
        };
        let as_call = site.id.is_multiple_of(2);
        let instruction = match site.op {
            Op::FMin => call(self, "minnum"),
            Op::FMax => call(self, "maxnum"),
            Op::Min | Op::Max if as_call => call(self, &format!("s{}", rmw_name(site.op))),
            Op::UMin | Op::UMax if as_call => call(self, &rmw_name(site.op)),
            Op::Min | Op::Max | Op::UMin | Op::UMax | Op::FLess | Op::FGreater => {
                let compare = comparison(site.op);
                let take = self.ir.effect(format!("{compare} {name} {operand}, {old}"));
                format!("select i1 {take}, {name} {operand}, {name} {old}")
            }
            Op::Nand => {
                let both = self.ir.effect(format!("and {name} {old}, {operand}"));
                format!("xor {name} {both}, -1")
            }
            op => format!("{} {name} {old}, {operand}", rmw_name(op)),
        };
        self.ir.effect(instruction)
    }
}

/// The comparison of the operand with the old value that holds when the operand replaces it.
fn comparison(op: Op) -> &'static str {
    match op {
        Op::Min => "icmp slt",
        Op::Max => "icmp sgt",
        Op::UMin => "icmp ult",
        Op::UMax => "icmp ugt",
        Op::FLess => "fcmp olt",
        Op::FGreater => "fcmp ogt",
        _ => unreachable!("{op:?} does not choose by a comparison"),
    }
}
