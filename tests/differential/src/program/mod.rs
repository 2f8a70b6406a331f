//! A test program, as a tree that `emit` writes as IR and `oracle` replays one thread at a time.
//!
//! A program has three sorts of memory:
//!
//! - *arenas*, arrays of cells that its accesses work on;
//! - the *table*, read-only inputs, with a 64-bit word for each column, row and thread;
//! - the *log*, with a 64-bit word for each row and thread, where returned values are stored.

mod expr;
mod op;
mod ty;

pub use expr::{Binary, Expr, Value};
pub use op::Op;
pub use ty::{Format, Type};

/// The most threads in a launch, and so the length of a row of the table or the log.
pub const THREADS: u32 = 256;
/// The most trips that a loop makes.
pub const TRIPS: u32 = 4;
/// The cells of a full-size arena.
pub const CELLS: u32 = 1024;
/// The cell that holds a spin lock. No key reaches it.
pub const LOCK: u32 = CELLS - 1;
/// The cells that each thread has of an arena in private memory.
pub const PRIVATE_CELLS: u32 = CELLS / THREADS;
/// The table starts with the workgroup's size in x, y and z.
pub const TABLE_HEADER: u32 = 3;

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    pub stage: Stage,
    /// The workgroup size that the program declares.
    pub block: Option<[u32; 3]>,
    /// Whether pointer parameters are `noalias`.
    pub restrict: bool,
    pub strictfp: bool,
    pub arenas: Vec<Arena>,
    pub columns: Vec<Column>,
    pub log_rows: u32,
    pub body: Vec<Stmt>,
}

/// The sort of function that holds the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Kernel,
    /// A function that a kernel calls. Its pointer parameters are divergent.
    Callee,
    /// A callee that makes its pointers uniform with `readfirstlane`.
    UniformCallee,
    Compute,
    Pixel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    pub kind: Kind,
    pub ty: Type,
    /// The operation of most accesses, which the inputs are chosen to suit.
    pub op: Op,
    /// `CELLS`, or fewer in a buffer or an image that some accesses overrun.
    pub cells: u32,
}

/// Where an arena lies, and how it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Global,
    Lds,
    FlatGlobal,
    FlatLds,
    FlatPrivate,
    FatPointer,
    RawBuffer,
    RawPtrBuffer,
    /// A raw buffer whose descriptor the program makes from a pointer.
    MadeBuffer,
    StructBuffer,
    StructPtrBuffer,
    Image1d,
    Image2d,
    Image3d,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub role: Role,
    /// Whether a row has one word for all threads.
    pub uniform: bool,
    pub rows: u32,
}

/// What a column of the table is for, which decides the values that it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Whether a thread runs the body at all.
    Mask,
    /// Zero or one.
    Flag,
    /// A number below this one.
    Key(u32),
    /// An operand for this arena.
    Operand(usize),
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Access(Site),
    /// Computes a site's address and operand, for a later `Access` to use.
    Prepare(Site),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Loop(Loop),
    /// Leaves the innermost loop if the condition holds.
    Break(Expr),
    Fence,
    /// Makes a pixel's thread a helper, unless the condition holds.
    Demote(Expr),
    /// Ends a pixel's thread, unless the condition holds.
    Kill(Expr),
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub id: usize,
    pub trips: Expr,
    /// Whether the test comes before each trip. Otherwise the loop makes at least one.
    pub tests_first: bool,
    pub body: Vec<Stmt>,
}

/// One access to an arena: an atomic, a loop that stands for one, a load or a store.
#[derive(Clone, Debug)]
pub struct Site {
    pub id: usize,
    pub op: Op,
    pub address: Address,
    pub value: Value,
    /// The row of the log that takes the returned value, if it is used.
    pub log: Option<Expr>,
    pub spelling: Spelling,
    pub ordering: &'static str,
    /// Empty for the whole system.
    pub scope: &'static str,
    pub volatile: bool,
    /// Whether the operand comes from an instruction that carries `reassoc`.
    pub reassoc: bool,
    /// Metadata of the atomic, as IR.
    pub metadata: &'static str,
}

/// Cell `key + offset` of an arena.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub arena: usize,
    pub key: Expr,
    pub offset: u32,
    pub path: Path,
}

/// How an address is computed. The paths from `Loaded` on need a pointer.
#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    /// A 32-bit index.
    Narrow,
    /// A zero-extended index. A buffer takes the offset as its scalar offset.
    Wide,
    /// A sign-extended index from a later cell, negative for small keys.
    Signed,
    /// A byte offset, with the constant part added first.
    Bytes,
    /// A pointer that has been through memory.
    Loaded,
    /// A select of two bases: this other arena's if the flag is set.
    Either(usize, Expr),
    /// A 64-bit offset, which reaches this other arena if the flag is set.
    Far(usize, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// One atomic instruction.
    Atomic,
    /// A load or a store that is not atomic.
    Plain,
    /// `do { assumed = old; old = cas(assumed, f(assumed)); } while (old != assumed)`
    DoWhile,
    /// `while (!cas(&seen, f(seen))) {}`
    WhileNot,
    /// `do { seen = *cell; } while (!cas(seen, f(seen)))`
    Reload,
    /// `while (f(seen) != seen && !cas(&seen, f(seen))) {}`
    EarlyExit,
    /// `WhileNot`, with the log written inside the loop: a side effect.
    Logging,
    /// A load and a store under a spin lock.
    Locked,
}

impl Program {
    /// The first word of a column in the table. One past the last column gives the table's length.
    pub fn column_start(&self, column: usize) -> u32 {
        let words = |column: &Column| column.rows * column.width();
        TABLE_HEADER + self.columns[..column].iter().map(words).sum::<u32>()
    }

    /// The last integer access outside any branch or loop whose result is used.
    pub fn last_result(&self) -> Option<usize> {
        self.body.iter().rev().find_map(|stmt| match stmt {
            Stmt::Access(site) if !self.arenas[site.address.arena].ty.is_float() => {
                site.log.as_ref().map(|_| site.id)
            }
            _ => None,
        })
    }

    /// Whether `test` holds for any access.
    pub fn any_site(&self, test: impl Fn(&Site) -> bool) -> bool {
        fn any(body: &[Stmt], test: &dyn Fn(&Site) -> bool) -> bool {
            body.iter().any(|stmt| match stmt {
                Stmt::Access(site) => test(site),
                Stmt::If(_, then, otherwise) => any(then, test) || any(otherwise, test),
                Stmt::Loop(repeat) => any(&repeat.body, test),
                _ => false,
            })
        }
        any(&self.body, &test)
    }
}

impl Stage {
    pub fn is_shader(self) -> bool {
        matches!(self, Stage::Compute | Stage::Pixel)
    }

    pub fn is_callee(self) -> bool {
        matches!(self, Stage::Callee | Stage::UniformCallee)
    }
}

impl Column {
    pub fn width(&self) -> u32 {
        if self.uniform { 1 } else { THREADS }
    }
}

impl Kind {
    pub fn in_lds(self) -> bool {
        matches!(self, Kind::Lds | Kind::FlatLds)
    }

    pub fn is_flat(self) -> bool {
        matches!(self, Kind::FlatGlobal | Kind::FlatLds | Kind::FlatPrivate)
    }

    /// Whether accesses are instructions on a pointer, and not calls of intrinsics.
    pub fn has_pointer(self) -> bool {
        self.is_flat() || matches!(self, Kind::Global | Kind::Lds | Kind::FatPointer)
    }

    pub fn is_struct(self) -> bool {
        matches!(self, Kind::StructBuffer | Kind::StructPtrBuffer)
    }

    /// The width, height and depth of a full-size image.
    pub fn extent(self) -> Option<[u32; 3]> {
        match self {
            Kind::Image1d => Some([CELLS, 1, 1]),
            Kind::Image2d => Some([8, CELLS / 8, 1]),
            Kind::Image3d => Some([4, 4, CELLS / 16]),
            _ => None,
        }
    }
}
