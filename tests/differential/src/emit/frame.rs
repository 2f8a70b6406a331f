//! What surrounds a body: it makes each arena's pointer or descriptor from its parameter, and
//! copies the arenas that lie in LDS or private memory in and out.

use super::address::handle_type;
use super::builder::type_name;
use super::{Emitter, GLOBAL};
use crate::program::{Arena, CELLS, Expr, Kind, PRIVATE_CELLS};

const LDS: &str = "ptr addrspace(3)";
const PRIVATE: &str = "ptr addrspace(5)";

/// The last word of a raw buffer's descriptor that suits every generation: 32-bit data, and a
/// range check on the byte offset.
const RAW_BUFFER_FLAGS: &str = "822243328";

/// The type of the parameter that brings an arena.
pub fn parameter_type(kind: Kind) -> &'static str {
    match kind {
        Kind::FatPointer => handle_type(Kind::RawPtrBuffer),
        _ if kind.has_pointer() || kind == Kind::MadeBuffer => GLOBAL,
        _ => handle_type(kind),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    In,
    Out,
}

impl Emitter<'_> {
    pub(super) fn make_handles(&mut self) {
        for (index, &arena) in self.program.arenas.iter().enumerate() {
            let parameter = format!("%arena{index}");
            let handle = match arena.kind {
                Kind::Lds => self.lds(index),
                Kind::FlatGlobal => self.flat(GLOBAL, &parameter),
                Kind::FlatLds => {
                    let lds = self.lds(index);
                    self.flat(LDS, &lds)
                }
                Kind::FlatPrivate => {
                    let (name, ty) = (format!("%private{index}"), type_name(arena.ty));
                    let alloca = format!("alloca [{PRIVATE_CELLS} x {ty}], align 8, addrspace(5)");
                    self.ir.define(&name, alloca);
                    self.flat(PRIVATE, &name)
                }
                Kind::FatPointer => self.ir.pure(format!(
                    "addrspacecast ptr addrspace(8) {parameter} to ptr addrspace(7)"
                )),
                Kind::MadeBuffer => self.made_buffer(arena, &parameter),
                _ => parameter,
            };
            self.handles.push(handle);
        }
    }

    fn lds(&mut self, index: usize) -> String {
        let name = format!("@{}.lds{index}", self.program.name);
        let ty = type_name(self.program.arenas[index].ty);
        let definition = format!("{name} = internal addrspace(3) global [{CELLS} x {ty}] poison");
        self.ir.declarations.insert(definition + ", align 8");
        name
    }

    /// Unless pointers are `noalias`, a select that never takes its other arm hides the source.
    fn flat(&mut self, space: &str, pointer: &str) -> String {
        let flat = self
            .ir
            .pure(format!("addrspacecast {space} {pointer} to ptr"));
        if self.program.restrict {
            return flat;
        }
        let word = self.ir.pure(format!("load i32, {GLOBAL} %table"));
        let always = self.ir.pure(format!("icmp ne i32 {word}, 0"));
        let other = self.ir.pure(format!("load ptr, {GLOBAL} %table"));
        self.ir
            .pure(format!("select i1 {always}, ptr {flat}, ptr {other}"))
    }

    fn made_buffer(&mut self, arena: Arena, base: &str) -> String {
        let (suffix, size) = match self.llvm {
            ..=20 => ("p1", "i32"),
            21 => ("p8.p1", "i32"),
            _ => ("p8.p1", "i64"),
        };
        let bytes = (arena.cells * arena.ty.bytes()).to_string();
        let args = [
            (GLOBAL, base),
            ("i16", "0"),
            (size, &bytes),
            ("i32", RAW_BUFFER_FLAGS),
        ];
        let name = format!("amdgcn.make.buffer.rsrc.{suffix}");
        self.ir.pure_intrinsic("ptr addrspace(8)", &name, &args)
    }

    pub(super) fn copy_arenas(&mut self, direction: Direction) {
        let arenas = &self.program.arenas;
        let shared = arenas.iter().any(|arena| arena.kind.in_lds());
        if shared && direction == Direction::Out {
            self.barrier();
        }
        for (index, arena) in arenas.iter().enumerate() {
            if arena.kind.in_lds() {
                self.copy_lds(index, direction);
            } else if arena.kind == Kind::FlatPrivate {
                let ty = format!("<{PRIVATE_CELLS} x i{}>", arena.ty.bits());
                let thread = self.expr(&Expr::thread());
                let own = format!("{PRIVATE} %private{index}");
                self.copy(index, &ty, &thread, &own, direction);
            }
        }
        if shared && direction == Direction::In {
            self.barrier();
        }
    }

    /// The workgroup's threads take the arena's 64-bit words in turn.
    fn copy_lds(&mut self, index: usize, direction: Direction) {
        let words = CELLS * self.program.arenas[index].ty.bytes() / 8;
        let first = self.expr(&Expr::local_id());
        let stride = self.expr(&Expr::group_size());
        let lds = self.lds(index);
        let (before, header) = self.ir.fall_into("copy");
        let (body, done) = (self.ir.label("word"), self.ir.label("copied"));
        let next = self.ir.name("next");
        let word = format!("phi i32 [{first}, %{before}], [{next}, %{body}]");
        let word = self.ir.effect(word);
        let more = self.ir.effect(format!("icmp ult i32 {word}, {words}"));
        self.ir.branch(&more, &body, &done);
        self.ir.start(&body);
        let own = format!("getelementptr i64, {LDS} {lds}, i32 {word}");
        let own = format!("{LDS} {}", self.ir.effect(own));
        self.copy(index, "i64", &word, &own, direction);
        self.ir.define(&next, format!("add i32 {word}, {stride}"));
        self.ir.jump(&header);
        self.ir.start(&done);
    }

    /// Copies element `at` of an arena's parameter, taken as an array of `ty`, to or from `own`.
    fn copy(&mut self, index: usize, ty: &str, at: &str, own: &str, direction: Direction) {
        let outside = format!("getelementptr {ty}, {GLOBAL} %arena{index}, i32 {at}");
        let outside = format!("{GLOBAL} {}", self.ir.effect(outside));
        let (from, to) = match direction {
            Direction::In => (outside.as_str(), own),
            Direction::Out => (own, outside.as_str()),
        };
        let value = self.ir.effect(format!("load {ty}, {from}, align 4"));
        self.ir.line(format!("store {ty} {value}, {to}, align 4"));
    }

    fn barrier(&mut self) {
        self.ir.line("fence syncscope(\"workgroup\") release");
        self.ir.void_intrinsic("amdgcn.s.barrier", &[]);
        self.ir.line("fence syncscope(\"workgroup\") acquire");
    }
}
