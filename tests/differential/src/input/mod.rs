//! The launch and the memory that a program is run with.

mod patterns;
mod values;

use crate::dice::Dice;
use crate::generate;
use crate::oracle::Regrouping;
use crate::program::{Arena, LOCK, Program, Role, Spelling, Stage, TABLE_HEADER, THREADS};
use values::Flavour;

#[derive(Clone, Debug)]
pub struct Input {
    pub block: [u32; 3],
    pub groups: u32,
    pub wave: u32,
    /// Whether each thread is live at the start. Only a pixel shader has threads that are not.
    pub live: Vec<bool>,
    pub table: Vec<u64>,
    /// The cells of each arena.
    pub arenas: Vec<Vec<u64>>,
    /// The simulator's seed, and whether it shuffles lanes and waves.
    pub seed: u64,
    pub shuffle: bool,
}

impl Input {
    pub fn random(program: &Program, wave: u32, sums: Regrouping, dice: &mut Dice) -> Input {
        let block = program.block;
        let block = block.unwrap_or_else(|| generate::block(dice, program.stage));
        let size: u32 = block.iter().product();
        let one_group = program.stage.is_shader()
            || program.arenas.iter().any(|arena| arena.kind.in_lds())
            || program.any_site(|site| site.scope == "workgroup");
        let groups = match one_group || 2 * size > THREADS {
            true => 1,
            false => dice.pick(&[1, 1, 2]),
        };
        let threads = size * groups;
        let flavours: Vec<_> = (0..program.arenas.len())
            .map(|arena| Flavour::choose(program, arena, sums, dice))
            .collect();

        let mut table: Vec<u64> = block.map(u64::from).into();
        debug_assert_eq!(table.len(), TABLE_HEADER as usize);
        for column in &program.columns {
            let count = column.width().min(threads);
            for _ in 0..column.rows {
                let end = table.len() + column.width() as usize;
                match column.role {
                    Role::Flag if column.uniform => table.push(dice.chance(65).into()),
                    Role::Flag => table.extend(patterns::flags(count, dice).map(u64::from)),
                    Role::Mask => table.extend(patterns::mask(count, dice).map(u64::from)),
                    Role::Key(limit) => table.extend(patterns::keys(count, limit, dice)),
                    Role::Operand(arena) => {
                        table.extend((0..count).map(|_| flavours[arena].operand(dice)));
                    }
                }
                table.resize(end, 0);
            }
        }
        let cells = |(arena, flavour): (&Arena, &Flavour)| {
            (0..arena.cells).map(|_| flavour.cell(dice)).collect()
        };
        let mut arenas: Vec<Vec<_>> = program.arenas.iter().zip(&flavours).map(cells).collect();
        if program.any_site(|site| site.spelling == Spelling::Locked) {
            arenas[0][LOCK as usize] = 0;
        }
        Input {
            arenas,
            live: match program.stage {
                // Hardware starts no wave without a live lane.
                Stage::Pixel => (0..threads)
                    .step_by(wave as usize)
                    .flat_map(|first| patterns::mask(wave.min(threads - first), dice))
                    .collect(),
                _ => vec![true; threads as usize],
            },
            block,
            groups,
            wave,
            table,
            seed: dice.bits() >> 32,
            shuffle: dice.chance(50),
        }
    }

    pub fn threads(&self) -> u32 {
        self.live.len() as u32
    }

    /// Masks off all but a quarter of the threads that run. Fails if that cannot be done.
    pub fn thin(&mut self, program: &Program, dice: &mut Dice) -> bool {
        let Some(column) = program.columns.iter().position(|c| c.role == Role::Mask) else {
            return false;
        };
        let mask = &mut self.table[program.column_start(column) as usize..][..self.live.len()];
        let runs = |&thread: &usize| mask[thread] != 0 && self.live[thread];
        let mut running: Vec<_> = (0..mask.len()).filter(runs).collect();
        dice.shuffle(&mut running);
        let kept = running.len().div_ceil(4);
        for &thread in &running[kept..] {
            mask[thread] = 0;
        }
        kept < running.len()
    }
}
