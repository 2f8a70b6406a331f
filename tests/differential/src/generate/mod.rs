//! Makes random programs.
//!
//! A program is a *shape* (`shapes`), filled in with arenas (`arenas`), addresses and conditions
//! (`keys`), and accesses (`sites`), each chosen independently.

mod arenas;
mod keys;
mod shapes;
mod sites;

pub use arenas::KINDS;
pub use shapes::{SHAPES, Shape};

use crate::dice::Dice;
use crate::program::{Column, Expr, Kind, Program, Role, Stage, Stmt, TRIPS};
use crate::target::Backend;

/// Workgroup sizes in one, two and three dimensions, with whole and partial waves.
const BLOCKS: &[(u32, [u32; 3])] = &[
    (8, [64, 1, 1]),
    (5, [128, 1, 1]),
    (2, [256, 1, 1]),
    (2, [32, 1, 1]),
    (2, [96, 1, 1]),
    (2, [100, 1, 1]),
    (2, [37, 1, 1]),
    (1, [1, 1, 1]),
    (2, [16, 4, 1]),
    (2, [16, 8, 1]),
    (1, [8, 8, 1]),
    (1, [32, 2, 1]),
    (1, [64, 2, 1]),
    (1, [1, 64, 1]),
    (1, [24, 3, 1]),
    (1, [7, 9, 1]),
    (1, [3, 20, 1]),
    (1, [4, 4, 4]),
    (1, [8, 2, 6]),
    (1, [5, 5, 3]),
];

/// A workgroup size. Shaders have one dimension, and pixels come in quads.
pub fn block(dice: &mut Dice, stage: Stage) -> [u32; 3] {
    let [x, y, z] = dice.weighted(BLOCKS);
    match stage {
        Stage::Pixel => [(x * y * z).next_multiple_of(4), 1, 1],
        Stage::Compute => [x * y * z, 1, 1],
        _ => [x, y, z],
    }
}

/// What the programs of one module have in common.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub backend: Backend,
    pub shaders: bool,
    /// The kind of every arena, where the stage and the back end have it.
    pub kind: Option<Kind>,
}

pub fn program(name: String, shape: Shape, request: Request, mut dice: Dice) -> Program {
    let stage = match request.shaders {
        // A helper lane's compare-and-swap never succeeds, so its loop would never end.
        true if matches!(shape, Shape::Cas | Shape::Closing) || dice.chance(30) => Stage::Compute,
        true => Stage::Pixel,
        false => dice.weighted(&[
            (16, Stage::Kernel),
            (2, Stage::Callee),
            (2, Stage::UniformCallee),
        ]),
    };
    let declares_block = stage != Stage::Pixel && dice.chance(35);
    let program = Program {
        name,
        stage,
        block: declares_block.then(|| block(&mut dice, stage)),
        restrict: dice.chance(75),
        strictfp: shape != Shape::Cas && dice.chance(2),
        arenas: Vec::new(),
        columns: Vec::new(),
        log_rows: 1,
        body: Vec::new(),
    };
    let generator = Generator {
        discards: if stage == Stage::Pixel {
            dice.below(3)
        } else {
            0
        },
        dice,
        request,
        program,
        loops: Vec::new(),
        ids: 0,
    };
    generator.finish(shape)
}

struct Generator {
    dice: Dice,
    request: Request,
    program: Program,
    /// The loops around the statement that is being made, outermost first.
    loops: Vec<usize>,
    ids: usize,
    /// How many demotes and kills the program gets.
    discards: u32,
}

impl Generator {
    fn finish(mut self, shape: Shape) -> Program {
        let mut body = self.shape(shape);
        for _ in 0..self.discards {
            self.insert_discard(&mut body, None);
        }
        let pixel = self.program.stage == Stage::Pixel;
        let masked = match shape {
            Shape::Closing => 10,
            _ if pixel => 30,
            _ => 80,
        };
        if shape.needs_few_threads() || self.dice.chance(masked) {
            body = vec![Stmt::If(self.input(Role::Mask, false), body, Vec::new())];
        }
        Program {
            body,
            ..self.program
        }
    }

    /// In a loop, the condition changes with each trip, or llc would hoist the discard out.
    fn insert_discard(&mut self, body: &mut Vec<Stmt>, within: Option<usize>) {
        let place = self.dice.index(body.len());
        match &mut body[place] {
            Stmt::If(_, inner, _) if self.dice.chance(70) => self.insert_discard(inner, within),
            // Older back ends also discard the lanes that have left the loop.
            Stmt::Loop(inner) if self.dice.chance(70) && self.request.backend.llvm >= 20 => {
                self.insert_discard(&mut inner.body, Some(inner.id));
            }
            _ => {
                let discard = self.dice.pick(&[Stmt::Demote, Stmt::Demote, Stmt::Kill]);
                let (column, row) = self.column_by_trip(Role::Flag, false, within);
                let survives = Expr::Input(column, Box::new(row));
                body.insert(place + self.dice.index(2), discard(survives));
            }
        }
    }

    fn id(&mut self) -> usize {
        self.ids += 1;
        self.ids
    }

    /// A new column, and the row to read. Inside a loop, each trip usually has a row of its own.
    fn column(&mut self, role: Role, uniform: bool) -> (usize, Expr) {
        let innermost = self.loops.last().copied().filter(|_| self.dice.chance(75));
        self.column_by_trip(role, uniform, innermost)
    }

    /// A new column with a row for each trip of this loop, or with one row.
    fn column_by_trip(&mut self, role: Role, uniform: bool, of: Option<usize>) -> (usize, Expr) {
        let (rows, row) = match of {
            Some(id) => (TRIPS, Expr::Counter(id)),
            None => (1, Expr::Const(0)),
        };
        let columns = &mut self.program.columns;
        columns.push(Column {
            role,
            uniform,
            rows,
        });
        (columns.len() - 1, row)
    }

    fn input(&mut self, role: Role, uniform: bool) -> Expr {
        let (column, row) = self.column(role, uniform);
        Expr::Input(column, Box::new(row))
    }

    /// A row of the log for each trip of the loops around this point.
    fn log_row(&mut self) -> Expr {
        let first = self.program.log_rows;
        self.program.log_rows += TRIPS.pow(self.loops.len() as u32);
        let trip = |row, &id| row * TRIPS + Expr::Counter(id);
        self.loops.iter().fold(Expr::Const(0), trip) + first
    }
}
