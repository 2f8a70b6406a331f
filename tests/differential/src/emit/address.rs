//! From an address to a pointer, or to the operands of a buffer or image intrinsic.

use super::builder::type_name;
use super::{Emitter, GLOBAL};
use crate::program::{Address, Expr, Kind, Path, Role};

/// How far into an arena a `Signed` index starts.
const SIGNED_ORIGIN: u32 = 3;

/// The type of the pointer that an arena's accesses use, or of its descriptor.
pub fn handle_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Global => GLOBAL,
        Kind::Lds => "ptr addrspace(3)",
        Kind::FlatGlobal | Kind::FlatLds | Kind::FlatPrivate => "ptr",
        Kind::FatPointer => "ptr addrspace(7)",
        Kind::RawBuffer | Kind::StructBuffer => "<4 x i32>",
        Kind::RawPtrBuffer | Kind::MadeBuffer | Kind::StructPtrBuffer => "ptr addrspace(8)",
        Kind::Image1d | Kind::Image2d | Kind::Image3d => "<8 x i32>",
    }
}

impl Emitter<'_> {
    pub(super) fn pointer(&mut self, address: &Address) -> String {
        let arena = self.program.arenas[address.arena];
        let (ty, pointer) = (type_name(arena.ty), handle_type(arena.kind));
        let step = |this: &mut Self, unit: &str, base: &str, index: String| {
            this.ir.pure(format!(
                "getelementptr inbounds {unit}, {pointer} {base}, {index}"
            ))
        };
        let base = self.handles[address.arena].clone();
        let cell = match &address.path {
            Path::Narrow | Path::Loaded | Path::Either(..) => {
                let base = self.chosen_base(address);
                let index = self.expr(&address.key);
                step(self, ty, &base, format!("i32 {index}"))
            }
            Path::Wide => {
                let index = self.wide(&address.key);
                step(self, ty, &base, format!("i64 {index}"))
            }
            Path::Signed => {
                let origin = step(self, ty, &base, format!("i32 {SIGNED_ORIGIN}"));
                let index = self.expr(&(address.key.clone() - SIGNED_ORIGIN));
                let index = self.ir.pure(format!("sext i32 {index} to i64"));
                step(self, ty, &origin, format!("i64 {index}"))
            }
            Path::Bytes => {
                let origin = step(self, ty, &base, format!("i32 {}", address.offset));
                let bytes = self.expr(&(address.key.clone() * arena.ty.bytes()));
                return step(self, "i8", &origin, format!("i32 {bytes}"));
            }
            Path::Far(other, flag) => self.far(address, *other, flag),
        };
        let cell = match address.path {
            Path::Loaded => self.through_memory(pointer, &cell),
            _ => cell,
        };
        match address.offset {
            0 => cell,
            offset => step(self, ty, &cell, format!("i32 {offset}")),
        }
    }

    fn chosen_base(&mut self, address: &Address) -> String {
        let base = self.handles[address.arena].clone();
        let Path::Either(other, flag) = &address.path else {
            return base;
        };
        let pointer = handle_type(self.program.arenas[address.arena].kind);
        let (condition, other) = (self.condition(flag), &self.handles[*other]);
        self.ir.pure(format!(
            "select i1 {condition}, {pointer} {other}, {pointer} {base}"
        ))
    }

    /// A key as an `i64`. One that comes straight from the table has no known bits.
    fn wide(&mut self, key: &Expr) -> String {
        if let Expr::Input(column, row) = key
            && matches!(self.program.columns[*column].role, Role::Key(_))
        {
            return self.input(*column, row, "i64");
        }
        let key = self.expr(key);
        self.ir.resize(&key, 32, 64)
    }

    fn far(&mut self, address: &Address, other: usize, flag: &Expr) -> String {
        let arena = self.program.arenas[address.arena];
        let pointer = handle_type(arena.kind);
        let [near, far] = [address.arena, other].map(|arena| {
            let handle = &self.handles[arena];
            self.ir.pure(format!("ptrtoint {pointer} {handle} to i64"))
        });
        let distance = self.ir.pure(format!("sub i64 {far}, {near}"));
        let (flag, key) = (self.wide(flag), self.wide(&address.key));
        let jump = self.ir.pure(format!("mul i64 {flag}, {distance}"));
        let bytes = self.ir.pure(format!("mul i64 {key}, {}", arena.ty.bytes()));
        let bytes = self.ir.pure(format!("add i64 {jump}, {bytes}"));
        let base = &self.handles[address.arena];
        self.ir
            .pure(format!("getelementptr i8, {pointer} {base}, i64 {bytes}"))
    }

    /// Stores a pointer in row 0 of the log, which is kept for this, and loads it back.
    fn through_memory(&mut self, ty: &str, pointer: &str) -> String {
        let word = self.log_word(&Expr::Const(0));
        // The comment makes the load of each pointer an instruction of its own.
        let load = format!("load volatile {ty}, {GLOBAL} {word} ; {pointer}");
        if !self.ir.has(&load) {
            self.ir
                .line(format!("store volatile {ty} {pointer}, {GLOBAL} {word}"));
        }
        self.ir.pure(load)
    }

    /// The arguments of a buffer or image intrinsic that lie between its data and its cache policy.
    pub(super) fn coordinates(&mut self, address: &Address) -> Vec<(&'static str, String)> {
        let arena = self.program.arenas[address.arena];
        let descriptor = (handle_type(arena.kind), self.handles[address.arena].clone());
        let (key, size) = (address.key.clone(), arena.ty.bytes());
        let cell = key.clone() + address.offset;
        let (cell_bytes, offset_bytes) = (cell.clone() * size, Expr::Const(address.offset * size));
        let zero = || Expr::Const(0);
        let numbers = match (arena.kind, arena.kind.extent(), &address.path) {
            (Kind::Image1d, ..) => vec![cell],
            (Kind::Image2d, Some([width, ..]), _) => vec![cell.clone() % width, cell / width],
            (_, Some([width, height, _]), _) => vec![
                cell.clone() % width,
                cell.clone() / width % height,
                cell / (width * height),
            ],
            (kind, _, Path::Wide) if kind.is_struct() => vec![key, zero(), offset_bytes],
            (kind, ..) if kind.is_struct() => vec![cell, zero(), zero()],
            (_, _, Path::Wide) => vec![key * size, offset_bytes],
            (_, _, Path::Bytes) => vec![key * size + offset_bytes, zero()],
            _ => vec![cell_bytes, zero()],
        };
        let mut args: Vec<_> = numbers.iter().map(|n| ("i32", self.expr(n))).collect();
        if arena.kind.extent().is_some() {
            args.extend([descriptor, ("i32", "0".into())]);
        } else {
            args.insert(0, descriptor);
        }
        args
    }
}
