//! One access: an instruction on a pointer, or a call of a buffer or image intrinsic.

use super::address::handle_type;
use super::builder::{constant, mangled, type_name};
use super::{Emitter, GLOBAL};
use crate::program::{Expr, Kind, Op, Site, Spelling, Stage, THREADS, Type};

/// The bit of a buffer intrinsic's cache policy that makes it volatile.
const VOLATILE_POLICY: i32 = i32::MIN;

/// An operation's name in `atomicrmw`.
pub fn rmw_name(op: Op) -> String {
    match op {
        Op::USubSat => "usub_sat".into(),
        Op::USubCond => "usub_cond".into(),
        Op::UIncWrap => "uinc_wrap".into(),
        Op::UDecWrap => "udec_wrap".into(),
        _ => format!("{op:?}").to_lowercase(),
    }
}

/// The last part of the name of a buffer or image intrinsic.
fn intrinsic_name(op: Op) -> String {
    let name = match op {
        Op::Load => return "load".into(),
        Op::Store => return "store".into(),
        Op::Min => "smin",
        Op::Max => "smax",
        Op::Xchg => "swap",
        Op::UIncWrap => "inc",
        Op::UDecWrap => "dec",
        Op::USubSat => "sub.clamp.u32",
        _ => &rmw_name(op),
    };
    format!("atomic.{name}")
}

/// The type that a buffer load or store moves a value as, and its mangled name. LLVM 18 moves no
/// 64-bit scalars.
fn carrier(ty: Type) -> (&'static str, &'static str) {
    match ty.bits() {
        64 => ("<2 x i32>", "v2i32"),
        _ => (type_name(ty), mangled(ty)),
    }
}

/// A site's scope, followed by an ordering.
pub fn synchronisation(site: &Site, ordering: &str) -> String {
    match site.scope {
        "" => ordering.into(),
        scope => format!("syncscope(\"{scope}\") {ordering}"),
    }
}

impl Emitter<'_> {
    pub(super) fn cell_type(&self, site: &Site) -> Type {
        self.program.arenas[site.address.arena].ty
    }

    pub(super) fn kind(&self, site: &Site) -> Kind {
        self.program.arenas[site.address.arena].kind
    }

    pub(super) fn prepare(&mut self, site: &Site) {
        if self.kind(site).has_pointer() {
            self.pointer(&site.address);
        } else {
            self.coordinates(&site.address);
        }
        self.operand(site);
    }

    pub(super) fn access(&mut self, site: &Site) {
        let operand = self.operand(site);
        let old = if self.kind(site).has_pointer() {
            let pointer = self.pointer(&site.address);
            let cell = format!("{} {pointer}", handle_type(self.kind(site)));
            match site.spelling {
                Spelling::Atomic | Spelling::Plain => self.instruction(site, &cell, &operand),
                Spelling::Locked => Some(self.locked(site, &cell, &operand)),
                _ => Some(self.cas_loop(site, &cell, &operand)),
            }
        } else {
            self.intrinsic_access(site, &operand)
        };
        if let Some(old) = old {
            if site.spelling != Spelling::Logging {
                self.log(site, &old);
            }
            self.results.insert(site.id, (old, self.cell_type(site)));
        }
    }

    pub(super) fn log(&mut self, site: &Site, old: &str) {
        let Some(row) = &site.log else { return };
        let ty = type_name(self.cell_type(site));
        if self.program.stage == Stage::Pixel {
            let offset = self.expr(&((row.clone() * THREADS + Expr::thread()) * 8));
            let (carrier, suffix) = carrier(self.cell_type(site));
            let old = self.ir.bitcast(old, ty, carrier);
            let (log, zero) = ((self.log_type(), "%log"), ("i32", "0"));
            let args = [(carrier, &*old), log, ("i32", &offset), zero, zero];
            let store = format!("amdgcn.raw.ptr.buffer.store.{suffix}");
            self.ir.void_intrinsic(&store, &args);
        } else {
            let word = self.log_word(row);
            self.ir
                .line(format!("store {ty} {old}, {GLOBAL} {word}, align 8"));
        }
    }

    fn operand(&mut self, site: &Site) -> String {
        let ty = self.cell_type(site);
        let value = self.value(&site.value, ty);
        if !site.reassoc {
            return value;
        }
        let (name, one) = (type_name(ty), constant(ty, ty.number(1)));
        self.ir.pure(format!("fmul reassoc {name} {value}, {one}"))
    }

    fn instruction(&mut self, site: &Site, cell: &str, operand: &str) -> Option<String> {
        let ty = type_name(self.cell_type(site));
        let align = self.cell_type(site).bytes();
        let volatile = if site.volatile { " volatile" } else { "" };
        let (atomic, order) = match site.spelling {
            Spelling::Plain => ("", String::new()),
            _ => (" atomic", synchronisation(site, site.ordering)),
        };
        let tail = format!("{order}, align {align}");
        match site.op {
            Op::Store => {
                self.ir.line(format!(
                    "store{atomic}{volatile} {ty} {operand}, {cell} {tail}"
                ));
                None
            }
            Op::Load => Some(
                self.ir
                    .effect(format!("load{atomic}{volatile} {ty}, {cell} {tail}")),
            ),
            Op::Claim => Some(self.cmpxchg(site, cell, ty, "0", operand).0),
            op => Some(self.ir.effect(format!(
                "atomicrmw{volatile} {} {cell}, {ty} {operand} {tail}{}",
                rmw_name(op),
                site.metadata
            ))),
        }
    }

    fn intrinsic_access(&mut self, site: &Site, operand: &str) -> Option<String> {
        let (kind, ty) = (self.kind(site), self.cell_type(site));
        let (data, suffix) = match site.op {
            Op::Load | Op::Store => carrier(ty),
            _ => (type_name(ty), mangled(ty)),
        };
        let op = intrinsic_name(site.op);
        let name = match kind {
            Kind::RawBuffer => format!("raw.buffer.{op}.{suffix}"),
            Kind::RawPtrBuffer | Kind::MadeBuffer => format!("raw.ptr.buffer.{op}.{suffix}"),
            Kind::StructBuffer => format!("struct.buffer.{op}.{suffix}"),
            Kind::StructPtrBuffer => format!("struct.ptr.buffer.{op}.{suffix}"),
            Kind::Image1d => format!("image.{op}.1d.{suffix}.i32"),
            Kind::Image2d => format!("image.{op}.2d.{suffix}.i32"),
            _ => format!("image.{op}.3d.{suffix}.i32"),
        };
        let name = format!("amdgcn.{name}");
        let volatile = site.volatile && kind.extent().is_none() && self.llvm >= 19;
        let policy = if volatile { VOLATILE_POLICY } else { 0 }.to_string();
        let coordinates = self.coordinates(&site.address);
        let operand = self.ir.bitcast(operand, type_name(ty), data);
        let args: Vec<_> = (site.op != Op::Load)
            .then_some((data, &*operand))
            .into_iter()
            .chain(coordinates.iter().map(|(ty, value)| (*ty, value.as_str())))
            .chain([("i32", policy.as_str())])
            .collect();
        if site.op == Op::Store {
            self.ir.void_intrinsic(&name, &args);
            return None;
        }
        let call = self.ir.intrinsic(data, &name, &args);
        let old = self.ir.effect(call);
        Some(self.ir.bitcast(&old, data, type_name(ty)))
    }
}
