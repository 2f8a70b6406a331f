//! Reading another lane's register, and the DPP controls that say which.

use anyhow::{Result, ensure};

use crate::asm::Statement;
use crate::machine::Wave;
use crate::number::set_bits;
use crate::ops::Lanes;

/// What a lane does when its source is inactive or does not exist.
#[derive(Clone, Copy)]
pub struct Fallback {
    /// An inactive source is read all the same.
    pub fetch_inactive: bool,
    /// The lane reads zero. Otherwise it writes nothing.
    pub zero: bool,
}

impl Fallback {
    /// Gives each of the `wanted` lanes the value of its source, and returns the lanes that write.
    #[inline]
    pub fn gather(
        self,
        wave: &Wave,
        wanted: u64,
        lanes: &mut Lanes,
        source_of: impl Fn(usize) -> Option<usize>,
    ) -> u64 {
        let readable = if self.fetch_inactive {
            wave.all_lanes()
        } else {
            wave.exec()
        };
        let (before, mut writing) = (*lanes, wanted);
        for lane in set_bits(wanted) {
            match source_of(lane).filter(|source| readable >> source & 1 == 1) {
                Some(source) => lanes[lane] = before[source],
                None if self.zero => lanes[lane] = 0,
                None => writing &= !(1 << lane),
            }
        }
        writing
    }
}

/// The source of a lane, given the control's number.
type Route = fn(usize, usize) -> Option<usize>;

const CONTROLS: [(&str, Route); 13] = [
    ("row_shl", |lane, n| {
        (lane % 16 + n < 16).then_some(lane + n)
    }),
    ("row_shr", |lane, n| (lane % 16 >= n).then(|| lane - n)),
    ("row_ror", |lane, n| Some(lane & !15 | (lane + 32 - n) & 15)),
    ("row_share", |lane, n| Some(lane & !15 | n)),
    ("row_newbcast", |lane, n| Some(lane & !15 | n)),
    ("row_xmask", |lane, n| Some(lane ^ n)),
    ("row_mirror", |lane, _| Some(lane ^ 15)),
    ("row_half_mirror", |lane, _| Some(lane ^ 7)),
    ("row_bcast", |lane, n| (lane & !n).checked_sub(1)),
    ("wave_shl", |lane, _| (lane < 63).then_some(lane + 1)),
    ("wave_shr", |lane, _| lane.checked_sub(1)),
    ("wave_rol", |lane, _| Some((lane + 1) % 64)),
    ("wave_ror", |lane, _| Some((lane + 63) % 64)),
];

/// A fixed pattern of reads across lanes.
pub struct Gather {
    sources: [Option<u8>; 64],
    /// The lanes that the row and bank masks let write.
    enabled: u64,
    fallback: Fallback,
}

impl Gather {
    /// Takes an instruction's DPP modifiers, if it has any.
    pub fn take_dpp(s: &mut Statement) -> Result<Option<Self>> {
        let table = |route: &dyn Fn(usize) -> Option<usize>| {
            std::array::from_fn(|lane| route(lane).map(|source| source as u8))
        };
        let (mut sources, mut zero) = (None, false);
        for (name, size) in [("quad_perm", 4), ("dpp8", 8)] {
            let Some(picks) = s.list(name)? else { continue };
            ensure!(
                picks.len() == size && picks.iter().all(|&p| p < size),
                "bad `{name}`"
            );
            sources = Some(table(&|lane| Some(lane / size * size + picks[lane % size])));
            zero = size == 8;
        }
        for (name, route) in CONTROLS {
            let Some(text) = s.take(name) else { continue };
            let number = if text.is_empty() { 0 } else { text.parse()? };
            ensure!(
                number < 16 || (name, number) == ("row_bcast", 31),
                "bad `{name}`"
            );
            sources = Some(table(&|lane| route(lane, number)));
        }
        let Some(sources) = sources else {
            ensure!(!s.mnemonic.ends_with("_dpp"), "unknown DPP control");
            return Ok(None);
        };
        let rows = s.number("row_mask")?.unwrap_or(15);
        let banks = s.number("bank_mask")?.unwrap_or(15);
        let enabled = |lane: &u64| rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 == 1;
        // Older printers wrote `bound_ctrl:0` for the same bit, so only its presence counts.
        zero |= s.flag("bound_ctrl");
        Ok(Some(Self {
            sources,
            enabled: (0..64).filter(enabled).map(|lane| 1 << lane).sum(),
            fallback: Fallback {
                fetch_inactive: s.number("fi")? == Some(1),
                zero,
            },
        }))
    }

    /// Moves values between lanes, and returns the lanes that write.
    pub fn apply(&self, wave: &Wave, lanes: &mut Lanes) -> u64 {
        let source_of = |lane: usize| self.sources[lane].map(usize::from);
        self.fallback
            .gather(wave, wave.exec() & self.enabled, lanes, source_of)
    }
}
