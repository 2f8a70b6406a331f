//! Runs each thread of a program by itself, to find what it did to each cell.

use super::Event;
use crate::input::Input;
use crate::program::{
    Address, Expr, Kind, LOCK, Loop, PRIVATE_CELLS, Path, Program, Site, Stmt, THREADS, Type, Value,
};
use std::collections::HashMap;

pub struct History {
    /// For each arena and cell, its events: by thread, and in each thread's own order.
    pub events: Vec<Vec<Vec<Event>>>,
    /// For each word of the log, the bits that the program writes.
    pub logged: Vec<u64>,
}

pub fn replay(program: &Program, input: &Input, log: &[u64]) -> History {
    let cells = |cells: &Vec<u64>| vec![Vec::new(); cells.len()];
    let mut history = History {
        events: input.arenas.iter().map(cells).collect(),
        logged: vec![0; log.len()],
    };
    let starts: Vec<_> = (0..program.columns.len())
        .map(|column| program.column_start(column))
        .collect();
    for thread in (0..input.threads()).filter(|&thread| input.live[thread as usize]) {
        let mut runner = Thread {
            program,
            input,
            log,
            starts: &starts,
            history: &mut history,
            thread,
            variables: HashMap::new(),
        };
        runner.run(&program.body);
    }
    history
}

struct Thread<'a> {
    program: &'a Program,
    input: &'a Input,
    log: &'a [u64],
    /// The first word of each column of the table.
    starts: &'a [u32],
    history: &'a mut History,
    thread: u32,
    /// The counters of loops and the results of sites, by id.
    variables: HashMap<usize, u32>,
}

#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
    /// The thread has no further effect.
    Stop,
}

impl Thread<'_> {
    fn run(&mut self, body: &[Stmt]) -> Flow {
        for stmt in body {
            let flow = match stmt {
                Stmt::Access(site) => {
                    self.access(site);
                    Flow::Next
                }
                Stmt::If(condition, then, _) if self.holds(condition) => self.run(then),
                Stmt::If(_, _, otherwise) => self.run(otherwise),
                Stmt::Loop(repeat) => self.repeat(repeat),
                Stmt::Break(condition) if self.holds(condition) => Flow::Break,
                Stmt::Demote(survives) | Stmt::Kill(survives) if !self.holds(survives) => {
                    Flow::Stop
                }
                _ => Flow::Next,
            };
            if flow != Flow::Next {
                return flow;
            }
        }
        Flow::Next
    }

    fn repeat(&mut self, repeat: &Loop) -> Flow {
        let trips = self.expr(&repeat.trips).max((!repeat.tests_first).into());
        for trip in 0..trips {
            self.variables.insert(repeat.id, trip);
            match self.run(&repeat.body) {
                Flow::Next => {}
                Flow::Break => break,
                Flow::Stop => return Flow::Stop,
            }
        }
        Flow::Next
    }

    fn access(&mut self, site: &Site) {
        let (arena, cell) = self.locate(&site.address);
        let ty = self.program.arenas[arena].ty;
        let old = site.log.as_ref().map(|row| {
            let word = (self.expr(row) * THREADS + self.thread) as usize;
            self.history.logged[word] = ty.ones();
            self.log[word] & ty.ones()
        });
        self.variables.extend(old.map(|old| (site.id, old as u32)));
        let event = Event {
            thread: self.thread,
            op: site.op,
            operand: self.value(&site.value, ty),
            old,
        };
        // An access beyond the end of a short arena does nothing, and may return anything.
        if let Some(events) = self.history.events[arena].get_mut(cell as usize) {
            events.push(event);
        }
    }

    fn locate(&self, address: &Address) -> (usize, u32) {
        let arena = match &address.path {
            Path::Either(other, flag) | Path::Far(other, flag) if self.holds(flag) => *other,
            _ => address.arena,
        };
        let cell = self.expr(&address.key) + address.offset;
        assert!(cell < LOCK, "a key stays within a full-size arena");
        match self.program.arenas[arena].kind {
            Kind::FlatPrivate => (arena, self.thread * PRIVATE_CELLS + cell),
            _ => (arena, cell),
        }
    }

    fn holds(&self, condition: &Expr) -> bool {
        self.expr(condition) != 0
    }

    fn expr(&self, expr: &Expr) -> u32 {
        let block = self.input.block;
        let threads_below = |axis: usize| block[..axis].iter().product::<u32>();
        match expr {
            Expr::Const(value) => *value,
            Expr::Tid(axis) => self.thread / threads_below(*axis) % block[*axis],
            Expr::BlockSize(axis) => block[*axis],
            Expr::Group => self.thread / threads_below(3),
            Expr::Lane => self.thread % threads_below(3) % self.input.wave,
            Expr::Input(column, row) => self.word(*column, row) as u32,
            Expr::Counter(id) | Expr::Result(id) => self.variables[id],
            Expr::Binary(op, a, b) => op.apply(self.expr(a), self.expr(b)),
            Expr::Select(parts) => self.expr(&parts[if self.holds(&parts[0]) { 1 } else { 2 }]),
        }
    }

    fn value(&self, value: &Value, ty: Type) -> u64 {
        match value {
            Value::Const(bits) => *bits,
            Value::Input(column, row) => self.word(*column, row),
            Value::Number(expr) => ty.number(self.expr(expr).into()),
            Value::SignExtended(expr) => ty.number(-i64::from(self.holds(expr))),
            Value::Select(expr, arms) => self.value(&arms[usize::from(!self.holds(expr))], ty),
        }
    }

    fn word(&self, column: usize, row: &Expr) -> u64 {
        let width = self.program.columns[column].width();
        let word = self.starts[column] + self.expr(row) * width + self.thread % width;
        self.input.table[word as usize]
    }
}
