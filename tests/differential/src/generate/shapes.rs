//! The shapes of programs: one for each rewrite, and one for the near misses of each.

use super::Generator;
use super::arenas::Need;
use super::keys::Spread;
use crate::program::{Address, Expr, Loop, Op, Role, Site, Stmt, TRIPS, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// One atomic at a uniform address.
    Uniform,
    /// One atomic at an address whose pattern shows at compile time.
    Patterned,
    /// One atomic at an address that depends on data.
    Keyed,
    /// Up to twenty atomics in one block.
    Neighbours,
    /// Neighbours with something between them that they must not cross.
    Separated,
    /// Atomics at an address that does not change in their loop.
    Loop,
    /// Such a loop with something in it that they must not cross.
    LoopHazard,
    /// An address or an operand that is uniform in a loop, used after a divergent exit.
    LoopExit,
    /// An address, an operand or a condition that comes from another atomic.
    Chained,
    /// Compare-and-swap loops, locks and claims.
    Cas,
    /// The last atomics of a kernel, at one address for the workgroup, which the back end would make
    /// loops of. Some have a near miss behind them, or an address for each wave.
    Closing,
    /// Random branches and loops around random atomics.
    Nested,
}

pub const SHAPES: &[(u32, Shape)] = &[
    (22, Shape::Uniform),
    (14, Shape::Patterned),
    (14, Shape::Keyed),
    (11, Shape::Neighbours),
    (4, Shape::Separated),
    (10, Shape::Loop),
    (5, Shape::LoopHazard),
    (3, Shape::LoopExit),
    (3, Shape::Chained),
    (9, Shape::Cas),
    (6, Shape::Closing),
    (5, Shape::Nested),
];

impl Shape {
    /// Whether the oracle often has to search for an order, which it can do for few threads only.
    pub fn needs_few_threads(self) -> bool {
        matches!(self, Shape::Separated | Shape::LoopHazard | Shape::Nested)
    }
}

impl Generator {
    pub(super) fn shape(&mut self, shape: Shape) -> Vec<Stmt> {
        match shape {
            Shape::Uniform => self.single(Spread::Uniform),
            Shape::Patterned => self.single(Spread::Patterned),
            Shape::Keyed => self.single(Spread::Loaded),
            Shape::Neighbours => self.neighbours_in_context(),
            Shape::Separated => self.separated(),
            Shape::Loop => self.accumulating_loop(false),
            Shape::LoopHazard => self.accumulating_loop(true),
            Shape::LoopExit => self.loop_exit(),
            Shape::Chained => self.chained(),
            Shape::Cas => self.cas_loops(),
            Shape::Closing => self.closing(),
            Shape::Nested => self.nested_program(),
        }
    }

    fn any_address(&mut self, need: Need) -> Address {
        let (arena, spread) = (self.arena(need), self.any_spread());
        self.address(arena, spread)
    }

    fn single(&mut self, spread: Spread) -> Vec<Stmt> {
        let arena = self.arena(Need::Nothing);
        self.in_context(|this| {
            let address = this.address(arena, spread);
            vec![Stmt::Access(this.atomic(address))]
        })
    }

    /// Puts a body under a condition, in a loop, or in neither.
    fn in_context(&mut self, body: impl FnOnce(&mut Self) -> Vec<Stmt>) -> Vec<Stmt> {
        match self.dice.below(10) {
            0 => vec![self.repeat(body)],
            1 | 2 => vec![Stmt::If(self.condition(), body(self), Vec::new())],
            _ => body(self),
        }
    }

    fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Vec<Stmt>) -> Stmt {
        let trips = match self.dice.below(6) {
            // llc's uniform loops may never end once a discard has left no lane active.
            _ if self.discards > 0 => self.input(Role::Key(TRIPS + 1), false),
            0 => Expr::Const(self.dice.between(2, TRIPS)),
            1 | 2 => self.input(Role::Key(TRIPS + 1), true),
            _ => self.input(Role::Key(TRIPS + 1), false),
        };
        let id = self.id();
        self.loops.push(id);
        let mut body = body(self);
        if self.dice.chance(20) {
            let place = self.dice.index(body.len() + 1);
            body.insert(place, Stmt::Break(self.condition()));
        }
        self.loops.pop();
        let tests_first = self.dice.chance(40);
        let repeat = Stmt::Loop(Loop {
            id,
            trips: trips.clone(),
            tests_first,
            body,
        });
        if !tests_first && self.dice.chance(60) {
            return Stmt::If(trips, vec![repeat], Vec::new());
        }
        repeat
    }

    fn neighbours_in_context(&mut self) -> Vec<Stmt> {
        let arena = self.arena(Need::Nothing);
        let count = match self.dice.chance(80) {
            true => self.dice.between(2, 6),
            false => self.dice.between(7, 20),
        };
        self.in_context(|this| {
            let spread = this.any_spread();
            let first = this.address(arena, spread);
            let sites = this.neighbours(first, count);
            sites.into_iter().map(Stmt::Access).collect()
        })
    }

    /// Atomics that are alike, but for the ways in which this block chooses to vary them.
    fn neighbours(&mut self, first: Address, count: u32) -> Vec<Site> {
        let mut rate = |rates: &[u32]| self.dice.pick(rates);
        let (other_op, same_value) = (rate(&[0, 0, 20, 60]), rate(&[0, 0, 40, 100]));
        let (same_cell, other_base) = (rate(&[0, 0, 0, 30, 100]), rate(&[0, 0, 30]));
        let (loud, observed) = (rate(&[0, 0, 0, 20]), rate(&[0, 0, 0, 0, 30, 100]));
        let stride = rate(&[1, 1, 1, 2, 3]);
        let model = self.quiet_atomic(first.clone());
        let mut base = first;
        let mut sites: Vec<Site> = Vec::new();
        for index in 0..count {
            if self.dice.chance(other_base) {
                base = self.other_base(&base);
            }
            let steps = if self.dice.chance(same_cell) {
                0
            } else {
                index
            };
            let address = self.beside(&base, steps * stride);
            let mut site = match self.dice.chance(loud) {
                true => self.atomic(address),
                false => Site {
                    scope: model.scope,
                    metadata: model.metadata,
                    reassoc: model.reassoc,
                    ..self.quiet_atomic(address)
                },
            };
            if self.dice.chance(other_op) {
                site = self.with_any_op(site);
            }
            if !sites.is_empty() && self.dice.chance(same_value) {
                site.value = self.dice.pick(&sites).value;
            }
            if self.dice.chance(observed) {
                site = self.observed(site);
            }
            sites.push(site);
        }
        if self.dice.chance(25) {
            self.dice.shuffle(&mut sites);
        }
        sites
    }

    /// The same key in another arena, or another key that may name the same cells at run time.
    fn other_base(&mut self, base: &Address) -> Address {
        if self.program.arenas.len() < 3 && self.dice.chance(60) {
            let arena = self.twin(base.arena);
            return Address {
                arena,
                ..base.clone()
            };
        }
        self.address(base.arena, Spread::Uniform)
    }

    fn separated(&mut self) -> Vec<Stmt> {
        let (first, count) = (self.any_address(Need::Loads), self.dice.between(2, 4));
        let sites = self.neighbours(first, count);
        let place = self.dice.between(1, count - 1) as usize;
        let near = sites[place - self.dice.index(2)].address.clone();
        let mut body: Vec<_> = sites.into_iter().map(Stmt::Access).collect();
        body.splice(place..place, self.hazard(near));
        body
    }

    /// Something that an atomic at this address must not move across.
    fn hazard(&mut self, near: Address) -> Vec<Stmt> {
        let address = match self.dice.chance(25) {
            true => {
                let key = self.input(Role::Key(2), true) * self.input(Role::Key(2), true);
                let alias = self.address_at(near.arena, near.key.clone() + key);
                self.beside(&alias, near.offset)
            }
            false => near,
        };
        let site = match self.dice.below(10) {
            0..5 => self.plain(Op::Load, address),
            5 | 6 => self.plain(Op::Store, address),
            7 => {
                let site = self.quiet_atomic(address);
                self.with_any_op(site)
            }
            8 => {
                let site = self.atomic(address);
                self.observed(site)
            }
            _ => return vec![Stmt::Fence, Stmt::Access(self.plain(Op::Load, address))],
        };
        let integer = !self.program.arenas[site.address.arena].ty.is_float();
        let waits = site.op == Op::Load && integer && !self.loops.is_empty();
        let wait = Stmt::Break((Expr::Result(site.id) & 3).equals(0));
        let mut hazard = vec![Stmt::Access(site)];
        hazard.extend((waits && self.dice.chance(50)).then_some(wait));
        hazard
    }

    fn accumulating_loop(&mut self, hazard: bool) -> Vec<Stmt> {
        let first = self.any_address(if hazard { Need::Loads } else { Need::Nothing });
        let count = self.dice.pick(&[1, 1, 1, 2, 3]);
        let mut hoisted = Vec::new();
        let mut body = |this: &mut Self| {
            let mut body = Vec::new();
            for site in this.neighbours(first.clone(), count) {
                if site.address.key == first.key {
                    hoisted.push(Stmt::Prepare(Site {
                        value: Value::Const(0),
                        reassoc: false,
                        ..site.clone()
                    }));
                }
                body.push(match this.dice.chance(35) {
                    true => Stmt::If(this.condition(), vec![Stmt::Access(site)], Vec::new()),
                    false => Stmt::Access(site),
                });
            }
            if hazard {
                let place = this.dice.index(body.len() + 1);
                let near = this.beside(&first, 0);
                body.splice(place..place, this.hazard(near));
            }
            body
        };
        let repeat = match self.dice.chance(if hazard { 8 } else { 20 }) {
            true => self.repeat(|this| vec![this.repeat(&mut body)]),
            false => self.repeat(&mut body),
        };
        if self.dice.chance(15) {
            hoisted.clear();
        }
        hoisted.push(repeat);
        if self.dice.chance(10) {
            let site = self.quiet_atomic(first);
            hoisted.push(Stmt::Access(site));
        }
        hoisted
    }

    fn loop_exit(&mut self) -> Vec<Stmt> {
        let (arena, id) = (self.arena(Need::Nothing), self.id());
        let trips = self.input(Role::Key(TRIPS + 1), false);
        let late_address = self.dice.chance(60);
        let address = match late_address {
            true => self.address_at(arena, Expr::Counter(id)),
            false => self.address(arena, Spread::Uniform),
        };
        let mut site = self.atomic(address);
        if !late_address || self.dice.chance(30) {
            let (column, row) = self.column_by_trip(Role::Operand(arena), true, Some(id));
            site.value = Value::Input(column, row);
        }
        let repeat = Loop {
            id,
            trips,
            tests_first: false,
            body: vec![Stmt::Prepare(site.clone())],
        };
        vec![Stmt::Loop(repeat), Stmt::Access(site)]
    }

    fn chained(&mut self) -> Vec<Stmt> {
        let source = self.arena(Need::Integers);
        let source = self.address(source, Spread::Uniform);
        let first = self.atomic(source);
        let first = self.observed(first);
        let result = Expr::Result(first.id);
        let second = match self.dice.below(3) {
            0 => {
                let arena = self.arena(Need::Nothing);
                let key = result & self.dice.pick(&[3, 255]);
                let address = self.address_at(arena, key);
                Stmt::Access(self.atomic(address))
            }
            1 => {
                let address = self.any_address(Need::Integers);
                Stmt::Access(Site {
                    value: Value::Number(result),
                    ..self.atomic(address)
                })
            }
            _ => {
                let address = self.any_address(Need::Nothing);
                let then = vec![Stmt::Access(self.atomic(address))];
                Stmt::If(result & 1, then, Vec::new())
            }
        };
        vec![Stmt::Access(first), second]
    }

    fn cas_loops(&mut self) -> Vec<Stmt> {
        let first = self.any_address(Need::Cas);
        let count = self.dice.pick(&[1, 1, 1, 2]);
        self.in_context(|this| {
            let site = |offset| {
                let address = this.beside(&first, first.offset + offset);
                Stmt::Access(this.cas(address, count == 1))
            };
            (0..count).map(site).collect()
        })
    }

    fn closing(&mut self) -> Vec<Stmt> {
        let arena = self.arena(Need::Loops);
        let key = match self.dice.below(8) {
            0 => Expr::local_id() >> 6,
            1 | 2 => Expr::Group,
            _ => Expr::Const(self.dice.pick(&[0, 3])),
        };
        let (first, count) = (
            self.address_at(arena, key),
            self.dice.pick(&[1, 1, 1, 2, 5]),
        );
        let as_loop = |site| {
            Stmt::Access(Site {
                metadata: "",
                ..site
            })
        };
        let mut body: Vec<_> = self
            .neighbours(first.clone(), count)
            .into_iter()
            .map(as_loop)
            .collect();
        if self.dice.chance(50) {
            let mut otherwise = Vec::new();
            if self.dice.chance(30) {
                let other = self.twin(arena);
                let address = self.address(other, Spread::Loaded);
                otherwise.push(Stmt::Access(self.quiet_atomic(address)));
            }
            body = vec![Stmt::If(self.condition_on_position(), body, otherwise)];
        }
        if self.dice.chance(15) {
            let few = Expr::local_id() % 64;
            body.push(Stmt::If(few.equals(0), self.hazard(first), Vec::new()));
        }
        body
    }

    fn nested_program(&mut self) -> Vec<Stmt> {
        let shared = [0; 2].map(|_| self.any_address(Need::Nothing));
        self.nested(&shared, 2)
    }

    fn nested(&mut self, shared: &[Address], depth: u32) -> Vec<Stmt> {
        let count = self.dice.between(1, 2);
        let statement = |_| match self.dice.below(10) {
            0..2 if depth > 0 => {
                let (condition, then) = (self.condition(), self.nested(shared, depth - 1));
                Stmt::If(condition, then, Vec::new())
            }
            2..5 if depth > 0 => {
                let (condition, then) = (self.condition(), self.nested(shared, depth - 1));
                Stmt::If(condition, then, self.nested(shared, 0))
            }
            5..8 if depth > 0 => self.repeat(|this| this.nested(shared, depth - 1)),
            _ => {
                let (mut address, spread) = (self.dice.pick(shared), self.any_spread());
                if self.dice.chance(50) {
                    address = self.address(address.arena, spread);
                }
                let offset = self.dice.pick(&[0, 9, 18, 27]);
                Stmt::Access(self.atomic(self.beside(&address, offset)))
            }
        };
        (0..count).map(statement).collect()
    }
}
