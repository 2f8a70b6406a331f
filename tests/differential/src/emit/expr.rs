//! Expressions, operands, and words of the table and the log.

use super::builder::{constant, type_name};
use super::{Emitter, GLOBAL};
use crate::program::{Binary, Expr, THREADS, Type, Value};

impl Emitter<'_> {
    /// The value of an expression, as an `i32`.
    pub(super) fn expr(&mut self, expr: &Expr) -> String {
        let shader = self.program.stage.is_shader();
        match expr {
            Expr::Const(value) => (*value as i32).to_string(),
            Expr::Tid(0) if shader => "%tid".into(),
            Expr::Tid(_) | Expr::Group if shader => "0".into(),
            Expr::Tid(axis) => {
                let name = format!("amdgcn.workitem.id.{}", ["x", "y", "z"][*axis]);
                self.ir.pure_intrinsic("i32", &name, &[])
            }
            Expr::Group => self.ir.pure_intrinsic("i32", "amdgcn.workgroup.id.x", &[]),
            Expr::BlockSize(axis) => match self.program.block {
                Some(block) => block[*axis].to_string(),
                None => self.table_word(&Expr::Const(*axis as u32), "i32"),
            },
            Expr::Lane => {
                ["amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi"]
                    .iter()
                    .fold("0".into(), |count, name| {
                        self.ir
                            .pure_intrinsic("i32", name, &[("i32", "-1"), ("i32", &count)])
                    })
            }
            Expr::Input(column, row) => self.input(*column, row, "i32"),
            Expr::Counter(id) => format!("%trip.{id}"),
            Expr::Result(id) => {
                let (value, ty) = self.results[id].clone();
                self.ir.resize(&value, ty.bits(), 32)
            }
            Expr::Binary(op, ..) if op.compares() => {
                let condition = self.condition(expr);
                self.ir.resize(&condition, 1, 32)
            }
            Expr::Binary(op, a, b) => self.binary(*op, a, b),
            Expr::Select(parts) => {
                let condition = self.condition(&parts[0]);
                let (a, b) = (self.expr(&parts[1]), self.expr(&parts[2]));
                self.ir
                    .pure(format!("select i1 {condition}, i32 {a}, i32 {b}"))
            }
        }
    }

    /// Whether an expression is not zero, as an `i1`.
    pub(super) fn condition(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Binary(op, a, b) if op.compares() => self.binary(*op, a, b),
            _ => self.binary(Binary::Ne, expr, &Expr::Const(0)),
        }
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr) -> String {
        let (a, b) = (self.expr(a), self.expr(b));
        let opcode = match (op, a.as_str(), b.as_str()) {
            (Binary::Add, "0", _) | (Binary::Mul, _, "0") => return b,
            (Binary::Add, _, "0") | (Binary::Mul, "0", _) | (Binary::Mul, _, "1") => return a,
            (Binary::Add, ..) => "add",
            (Binary::Sub, ..) => "sub",
            (Binary::Mul, ..) => "mul",
            (Binary::Div, ..) => "udiv",
            (Binary::Rem, ..) => "urem",
            (Binary::And, ..) => "and",
            (Binary::Xor, ..) => "xor",
            (Binary::Shl, ..) => "shl",
            (Binary::Shr, ..) => "lshr",
            (Binary::Eq, ..) => "icmp eq",
            (Binary::Ne, ..) => "icmp ne",
            (Binary::Lt, ..) => "icmp ult",
        };
        self.ir.pure(format!("{opcode} i32 {a}, {b}"))
    }

    pub(super) fn value(&mut self, value: &Value, ty: Type) -> String {
        let name = type_name(ty);
        match value {
            Value::Const(bits) => constant(ty, *bits),
            Value::Input(column, row) => self.input(*column, row, name),
            Value::Number(expr) => {
                let (number, bits) = match expr {
                    Expr::Binary(op, ..) if op.compares() => (self.condition(expr), 1),
                    _ => (self.expr(expr), 32),
                };
                if ty.is_float() {
                    self.ir.pure(format!("uitofp i{bits} {number} to {name}"))
                } else {
                    self.ir.resize(&number, bits, ty.bits())
                }
            }
            Value::SignExtended(expr) => {
                let condition = self.condition(expr);
                self.ir.pure(format!("sext i1 {condition} to {name}"))
            }
            Value::Select(expr, arms) => {
                let condition = self.condition(expr);
                let (a, b) = (self.value(&arms[0], ty), self.value(&arms[1], ty));
                self.ir
                    .pure(format!("select i1 {condition}, {name} {a}, {name} {b}"))
            }
        }
    }

    pub(super) fn input(&mut self, column: usize, row: &Expr, ty: &str) -> String {
        let within = if self.program.columns[column].uniform {
            row.clone()
        } else {
            row.clone() * THREADS + Expr::thread()
        };
        self.table_word(&(within + self.program.column_start(column)), ty)
    }

    fn table_word(&mut self, index: &Expr, ty: &str) -> String {
        let word = self.word(&self.table.clone(), index);
        self.ir.pure(format!("load {ty}, {GLOBAL} {word}, align 8"))
    }

    /// A pointer to this thread's word in a row of the log.
    pub(super) fn log_word(&mut self, row: &Expr) -> String {
        self.word("%log", &(row.clone() * THREADS + Expr::thread()))
    }

    fn word(&mut self, base: &str, index: &Expr) -> String {
        let index = self.expr(index);
        self.ir
            .pure(format!("getelementptr i64, {GLOBAL} {base}, i32 {index}"))
    }
}
