//! How masks and keys vary from thread to thread.

use crate::dice::Dice;

/// The lanes at the ends of a row of 16, where cross-lane sequences change their step.
const EDGE_LANES: &[u32] = &[0, 1, 15, 16, 31, 32, 47, 48, 62, 63];

/// Which of `count` threads are active. At least one is.
pub fn mask(count: u32, dice: &mut Dice) -> impl Iterator<Item = bool> + use<> {
    let mut mask: Vec<_> = flags(count, dice).collect();
    if !mask.contains(&true) {
        mask[dice.below(count) as usize] = true;
    }
    mask.into_iter()
}

/// Full, empty, partial, single-lane or gapped.
pub fn flags(count: u32, dice: &mut Dice) -> impl Iterator<Item = bool> + use<> {
    let pattern = dice.below(20);
    let (point, edge) = (dice.below(count), dice.pick(EDGE_LANES));
    let (period, rows) = (dice.pick(&[2, 3, 4, 16]), dice.bits());
    let flag = |thread: u32| match pattern {
        0..4 => true,
        4 => false,
        5 => thread <= point,
        6 => thread >= point,
        7 => thread == point,
        8 => thread % 64 == edge,
        9 => thread % 64 != edge,
        10 => thread % period == point % period,
        11 => thread % period != point % period,
        12 => rows >> (thread / 16) & 1 == 1,
        13 => rows >> (thread / 8) & 1 == 1 && dice.chance(70),
        14 => dice.chance(6),
        15..18 => dice.chance(50),
        _ => dice.chance(88),
    };
    (0..count).map(flag).collect::<Vec<_>>().into_iter()
}

/// Keys below `limit`: equal, in runs, interleaved, skewed, distinct, or random.
pub fn keys(count: u32, limit: u32, dice: &mut Dice) -> Vec<u64> {
    let pattern = dice.below(16);
    let period = dice.pick(&[2, 3, 4, 5, 8, 16, 20, 32]);
    let first = dice.below(limit);
    let few: Vec<_> = (0..period).map(|_| dice.below(limit)).collect();
    let mut run = first;
    let key = |thread: u32| {
        let new_run = dice.below(period) == 0;
        let key = match pattern {
            0 | 1 => first,
            2 if dice.chance(96) => first,
            3 | 4 => first.wrapping_add(thread / period),
            5 | 6 => run.wrapping_add(new_run.into()),
            // A key may come back in a later run.
            7 | 8 if new_run => few[dice.index(2)],
            7 | 8 => run,
            9 | 10 => few[(thread % period) as usize],
            11 | 12 if dice.chance(75) => few[(dice.bits().trailing_zeros() % period) as usize],
            13 => dice.pick(&few),
            14 => first.wrapping_add(thread),
            _ => dice.below(limit),
        };
        run = key % limit;
        u64::from(run)
    };
    (0..count).map(key).collect()
}
