//! Chooses addresses and conditions.

use super::Generator;
use crate::program::{Address, CELLS, Expr, Kind, PRIVATE_CELLS, Path, Role, Stage, THREADS};

/// The largest offset of a cell from its key. Keys stay below `3 * THREADS`, so both fit an arena.
const MAX_OFFSET: u32 = 63;

const DIVISORS: &[u32] = &[2, 3, 4, 4, 5, 8, 8, 16, 16, 24, 32, 32, 48, 64, 128];

/// How the key of an address varies over a wave.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    Uniform,
    /// By the thread's position, or in a few bits: a pattern that shows at compile time.
    Patterned,
    /// By data.
    Loaded,
}

impl Generator {
    pub(super) fn any_spread(&mut self) -> Spread {
        self.dice.weighted(&[
            (6, Spread::Uniform),
            (2, Spread::Patterned),
            (3, Spread::Loaded),
        ])
    }

    pub(super) fn address(&mut self, arena: usize, spread: Spread) -> Address {
        let key = match spread {
            Spread::Uniform => self.uniform_key(),
            Spread::Patterned => self.patterned_key(),
            Spread::Loaded => self.loaded_key(),
        };
        let mut address = self.address_at(arena, key);
        let (kind, few) = (
            self.program.arenas[arena].kind,
            self.program.arenas.len() < 3,
        );
        let wide = matches!(kind, Kind::Global | Kind::FlatGlobal);
        if spread != Spread::Uniform && (wide || kind.in_lds()) && few && self.dice.chance(22) {
            address.path = self.indirect_path(arena, wide);
        }
        address
    }

    pub(super) fn address_at(&mut self, arena: usize, key: Expr) -> Address {
        let memory = self.program.arenas[arena];
        let path = match memory.cells {
            // Generations differ on whether a buffer's range check includes its scalar offset.
            ..CELLS => Path::Narrow,
            _ => self
                .dice
                .pick(&[Path::Narrow, Path::Wide, Path::Signed, Path::Bytes]),
        };
        let key = match memory.kind {
            Kind::FlatPrivate => key & (PRIVATE_CELLS / 2 - 1),
            _ => key,
        };
        let offset = self.dice.pick(&[0, 0, 0, 1, 2, 5]);
        let address = Address {
            arena,
            key,
            offset: 0,
            path,
        };
        self.beside(&address, offset)
    }

    /// The same key, with another offset.
    pub(super) fn beside(&self, address: &Address, offset: u32) -> Address {
        let largest = match self.program.arenas[address.arena].kind {
            Kind::FlatPrivate => PRIVATE_CELLS / 2,
            _ => MAX_OFFSET,
        };
        Address {
            offset: offset % (largest + 1),
            ..address.clone()
        }
    }

    fn indirect_path(&mut self, arena: usize, wide: bool) -> Path {
        match self.dice.below(3) {
            // A pixel shader's log is a buffer, with no room for pointers.
            0 if self.program.stage != Stage::Pixel => Path::Loaded,
            1 if wide => {
                self.program.restrict = false;
                Path::Far(self.twin(arena), self.input(Role::Flag, false))
            }
            _ => Path::Either(self.twin(arena), self.condition()),
        }
    }

    fn uniform_key(&mut self) -> Expr {
        match (self.dice.below(10), self.loops.last()) {
            (0..4, Some(&id)) => Expr::Counter(id) * self.dice.pick(&[1, 3, 6]),
            (0..5, _) => Expr::Const(self.dice.pick(&[0, 0, 1, 7])),
            (5, _) => Expr::Group,
            _ => self.input(Role::Key(8), true),
        }
    }

    /// One of the ways in which a program numbers its threads.
    fn position(&mut self) -> Expr {
        match self.dice.below(12) {
            0..6 => Expr::Tid(0),
            6..9 => Expr::Group * Expr::BlockSize(0) + Expr::Tid(0),
            9 => Expr::local_id(),
            10 => Expr::thread(),
            // LLVM 22 may turn the lane id into the work-item id, which a shader does not have.
            _ if self.program.stage.is_shader() && self.program.block.is_some() => Expr::Tid(0),
            _ => Expr::Lane,
        }
    }

    fn patterned_key(&mut self) -> Expr {
        let (id, k) = (self.position(), self.dice.pick(DIVISORS));
        let log = k.ilog2();
        match self.dice.below(34) {
            0 => id,
            1 => id * 2 + self.uniform_key(),
            2 => Expr::Const(THREADS) - id,
            // Affine in form, but the stride may be zero, or the product may wrap.
            3 => id * self.input(Role::Key(3), true),
            4 => (id << 29) >> 29,
            5..9 => id / k,
            9..11 => id >> log,
            11..14 => id % k,
            14 => id & ((1 << log) - 1),
            15 => id & (0xff << log),
            16 => id & (self.dice.below(128) | 4),
            17 => (id + self.dice.between(1, 20)) / k,
            18 => (id + self.input(Role::Key(40), true)) / k,
            19 => id / (self.input(Role::Key(20), true) + 1),
            20 => id / k % self.dice.between(2, 4),
            21 => (id >> log) * 2 + self.uniform_key(),
            22 | 23 => Expr::Tid(1),
            24 => Expr::Tid(2) + Expr::Tid(1) * self.dice.below(3),
            25 => Expr::Tid(0) / k + Expr::Tid(1) * self.dice.pick(&[1, 2, 8]),
            26 | 27 => self
                .condition()
                .select(self.uniform_key(), self.uniform_key()),
            28 => {
                let inner = self.condition().select(2, self.uniform_key());
                self.condition().select(inner, 5)
            }
            29 => self.condition().differs(0),
            30 | 31 => self.any_number() & self.dice.pick(&[1, 3, 7, 15, 0x11, 0x2c]),
            32 => (self.any_number() & 3) * 5 + self.uniform_key(),
            _ => self.any_number() >> self.dice.between(29, 31),
        }
    }

    fn any_number(&mut self) -> Expr {
        self.input(Role::Key(u32::MAX), false)
    }

    fn loaded_key(&mut self) -> Expr {
        match self.dice.below(8) {
            0 => self.any_number() & (THREADS - 1),
            1 => self.any_number() % 100,
            2 => self.input(Role::Key(THREADS), false) * 2 + self.uniform_key(),
            _ => self.input(Role::Key(2 * THREADS), false),
        }
    }

    pub(super) fn condition(&mut self) -> Expr {
        match self.dice.below(16) {
            0..8 => self.input(Role::Flag, false).differs(0),
            8 | 9 => self.input(Role::Flag, true).differs(0),
            _ => self.condition_on_position(),
        }
    }

    pub(super) fn condition_on_position(&mut self) -> Expr {
        let id = self.position();
        match self.dice.below(6) {
            0 => id.equals(self.dice.pick(&[0, 0, 5])),
            1 => (id % self.dice.pick(DIVISORS)).equals(0),
            2 => id.below(self.dice.pick(&[2, 7, 16, 33])),
            3 => Expr::Const(self.dice.pick(&[0, 15, 31, 40])).below(id),
            4 => id.below(self.input(Role::Key(80), true)),
            _ => (id & self.dice.pick(&[1, 4, 16, 32])).differs(0),
        }
    }
}
