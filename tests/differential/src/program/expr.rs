//! Pure 32-bit expressions, for keys, conditions and trip counts, and the operands of accesses.

use std::ops;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(u32),
    /// The work-item id in x, y or z.
    Tid(usize),
    /// The workgroup's size in x, y or z.
    BlockSize(usize),
    Group,
    /// The thread's place in its wave.
    Lane,
    /// A cell of the input table: a column, and a row of it.
    Input(usize, Box<Expr>),
    /// The trip that a loop is in, or that it ended with.
    Counter(usize),
    /// The low bits of what an integer access last returned.
    Result(usize),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// The second if the first is not zero, else the third.
    Select(Box<[Expr; 3]>),
}

/// Unsigned operations. A comparison gives 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
}

/// The operand of an access, in the type of its cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Const(u64),
    /// A column and a row of the input table.
    Input(usize, Expr),
    /// An expression, converted as an unsigned number.
    Number(Expr),
    /// All ones if the condition holds, else zero.
    SignExtended(Expr),
    Select(Expr, Box<[Value; 2]>),
}

impl Binary {
    pub fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::Mul => a.wrapping_mul(b),
            Binary::Div => a / b,
            Binary::Rem => a % b,
            Binary::And => a & b,
            Binary::Xor => a ^ b,
            Binary::Shl => a << b,
            Binary::Shr => a >> b,
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
        }
    }

    pub fn compares(self) -> bool {
        matches!(self, Binary::Eq | Binary::Ne | Binary::Lt)
    }
}

impl Expr {
    /// The thread's place in its workgroup.
    pub fn local_id() -> Expr {
        Expr::Tid(0) + Expr::BlockSize(0) * (Expr::Tid(1) + Expr::BlockSize(1) * Expr::Tid(2))
    }

    pub fn group_size() -> Expr {
        Expr::BlockSize(0) * Expr::BlockSize(1) * Expr::BlockSize(2)
    }

    /// The thread's place in the launch.
    pub fn thread() -> Expr {
        Expr::Group * Expr::group_size() + Expr::local_id()
    }

    pub fn binary(self, op: Binary, other: impl Into<Expr>) -> Expr {
        Expr::Binary(op, Box::new(self), Box::new(other.into()))
    }

    pub fn equals(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::Eq, other)
    }

    pub fn differs(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::Ne, other)
    }

    pub fn below(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::Lt, other)
    }

    pub fn select(self, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
        Expr::Select(Box::new([self, then.into(), otherwise.into()]))
    }
}

impl From<u32> for Expr {
    fn from(constant: u32) -> Expr {
        Expr::Const(constant)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<T: Into<Expr>> ops::$trait<T> for Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

operators! {
    Add add Add, Sub sub Sub, Mul mul Mul, Div div Div, Rem rem Rem,
    BitAnd bitand And, BitXor bitxor Xor, Shl shl Shl, Shr shr Shr,
}
