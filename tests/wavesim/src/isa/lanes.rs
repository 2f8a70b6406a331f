//! Instructions that move values between lanes, other than DPP.

use anyhow::{Context, Result, bail, ensure};

use super::dpp::Fallback;
use super::{Step, step};
use crate::asm::{Operand, Statement, parse_integer};
use crate::machine::Wave;
use crate::number::set_bits;
use crate::ops::Lanes;

const ZERO_IF_INACTIVE: Fallback = Fallback {
    fetch_inactive: false,
    zero: true,
};
const ANY_LANE: Fallback = Fallback {
    fetch_inactive: true,
    zero: false,
};

fn read_all(wave: &Wave, source: &Operand) -> Lanes {
    std::array::from_fn(|lane| wave.read(source, lane))
}

fn write_all(wave: &mut Wave, destination: &Operand, enabled: u64, values: &Lanes) {
    set_bits(enabled).for_each(|lane| wave.write(destination, lane, values[lane]));
}

/// Each active lane reads the lane that `source_of` names.
fn gather(
    [destination, source]: [Operand; 2],
    fallback: Fallback,
    source_of: impl Fn(&Wave, usize) -> usize + Send + Sync + 'static,
) -> Step {
    step(move |m| {
        let wave = &mut *m.wave;
        let mut values = read_all(wave, &source);
        let route = |lane| Some(source_of(wave, lane));
        let writing = fallback.gather(wave, wave.exec(), &mut values, route);
        write_all(wave, &destination, writing, &values);
    })
}

pub fn decode(s: &mut Statement) -> Result<Option<Step>> {
    let chosen = |wave: &Wave, lane: &Operand| wave.read(lane, 0) as usize % wave.size;
    let name = s.mnemonic.trim_end_matches("_e32").trim_end_matches("_e64");
    Ok(Some(match name {
        "v_readlane_b32" => {
            let [to, from, lane] = s.exactly()?;
            step(move |m| {
                m.wave
                    .write(&to, 0, m.wave.read(&from, chosen(&m.wave, &lane)))
            })
        }
        "v_writelane_b32" => {
            let [to, from, lane] = s.exactly()?;
            step(move |m| {
                m.wave
                    .write(&to, chosen(&m.wave, &lane), m.wave.read(&from, 0))
            })
        }
        "v_readfirstlane_b32" => {
            let [to, from] = s.exactly()?;
            step(move |m| {
                let first = set_bits(m.wave.exec()).next().unwrap_or(0);
                m.wave.write(&to, 0, m.wave.read(&from, first));
            })
        }
        "v_permlane16_b32" | "v_permlanex16_b32" => {
            let ([to, from, low, high], cross) = (s.exactly()?, row_crossing(name));
            gather([to, from], take_fallback(s)?, move |wave, lane| {
                let picks = wave.read(if lane % 16 < 8 { &low } else { &high }, 0) as usize;
                (lane & !15 ^ cross) | picks >> (lane % 8 * 4) & 15
            })
        }
        "v_permlane16_var_b32" | "v_permlanex16_var_b32" => {
            let ([to, from, pick], cross) = (s.exactly()?, row_crossing(name));
            gather([to, from], take_fallback(s)?, move |wave, lane| {
                (lane & !15 ^ cross) | wave.read(&pick, lane) as usize & 15
            })
        }
        // In wave32 no lane has a source, so nothing is written.
        "v_permlane64_b32" => gather(s.exactly()?, ANY_LANE, |_, lane| lane ^ 32),
        "v_permlane16_swap_b32" => swap(s, 16)?,
        "v_permlane32_swap_b32" => swap(s, 32)?,
        "ds_swizzle_b32" => {
            let sources = swizzle(s.take("offset").unwrap_or("0"))?;
            gather(s.exactly()?, ZERO_IF_INACTIVE, move |_, lane| sources[lane])
        }
        "ds_bpermute_b32" | "ds_bpermute_fi_b32" => {
            let [to, address, from] = s.exactly()?;
            let fallback = if name.contains("_fi_") {
                ANY_LANE
            } else {
                ZERO_IF_INACTIVE
            };
            gather([to, from], fallback, addressed_lane(s, address)?)
        }
        "ds_permute_b32" => {
            let [to, address, from] = s.exactly()?;
            let target = addressed_lane(s, address)?;
            step(move |m| {
                let (exec, mut values) = (m.wave.exec(), [0; 64]);
                for lane in set_bits(exec) {
                    values[target(&m.wave, lane)] = m.wave.read(&from, lane);
                }
                write_all(&mut m.wave, &to, exec, &values);
            })
        }
        _ => return Ok(None),
    }))
}

fn row_crossing(name: &str) -> usize {
    if name.contains("x16") { 16 } else { 0 }
}

fn take_fallback(s: &mut Statement) -> Result<Fallback> {
    let bits = s.bits("op_sel")?.unwrap_or(0);
    Ok(Fallback {
        fetch_inactive: bits & 1 != 0,
        zero: bits & 2 != 0,
    })
}

/// The lane that a permute's byte address names. gfx10 and gfx11 stay within 32 lanes.
fn addressed_lane(
    s: &mut Statement,
    address: Operand,
) -> Result<impl Fn(&Wave, usize) -> usize + use<>> {
    let offset = s.number("offset")?.unwrap_or(0) as usize;
    let halved = matches!(s.generation(), 10 | 11);
    Ok(move |wave: &Wave, lane: usize| {
        let span = if halved { 32 } else { wave.size };
        lane / span * span + (wave.read(&address, lane) as usize).wrapping_add(offset) / 4 % span
    })
}

/// gfx950: the odd blocks of `span` lanes in one register trade with the even blocks of another.
fn swap(s: &mut Statement, span: usize) -> Result<Step> {
    let [first, second] = s.exactly()?;
    let fallback = Fallback {
        fetch_inactive: s.flag("fi"),
        zero: s.flag("bound_ctrl"),
    };
    let odd: u64 = (0..64)
        .filter(|lane| lane & span != 0)
        .map(|lane| 1 << lane)
        .sum();
    Ok(step(move |m| {
        let wave = &mut *m.wave;
        let trades = [(first, second, odd), (second, first, !odd)].map(|(to, from, blocks)| {
            let mut values = read_all(wave, &from);
            let partner = |lane| Some(lane ^ span);
            (
                to,
                fallback.gather(wave, wave.exec() & blocks, &mut values, partner),
                values,
            )
        });
        trades
            .iter()
            .for_each(|(to, writing, values)| write_all(wave, to, *writing, values));
    }))
}

/// The source of each lane under a `ds_swizzle` pattern.
fn swizzle(pattern: &str) -> Result<[usize; 64]> {
    let table = |source: &dyn Fn(usize) -> usize| {
        Ok(std::array::from_fn(|lane| {
            lane & 32 | source(lane & 31) & 31
        }))
    };
    let masks = |and: usize, or: usize, xor: usize| table(&|lane| (lane & and | or) ^ xor);
    let quads = |picks: usize| table(&|lane| lane & !3 | picks >> (lane % 4 * 2) & 3);
    let rotate = |right: bool, by: usize, fixed: usize| {
        table(&|lane| lane & fixed | (if right { lane + 32 - by } else { lane + by }) & !fixed)
    };
    if let Some(raw) = parse_integer(pattern) {
        let raw = raw as usize;
        return match raw >> 12 {
            0..8 => masks(raw, raw >> 5, raw >> 10),
            8..12 => quads(raw),
            12 | 13 => rotate(raw & 0x400 != 0, raw >> 5 & 31, raw & 31),
            _ => bail!("unknown swizzle"),
        };
    }
    let list = pattern
        .strip_prefix("swizzle(")
        .and_then(|list| list.strip_suffix(')'));
    let (mode, arguments) = list
        .and_then(|list| list.split_once(','))
        .context("bad swizzle")?;
    let numbers = arguments
        .split(',')
        .filter_map(|number| number.parse::<u8>().ok());
    match (mode, &numbers.map(usize::from).collect::<Vec<_>>()[..]) {
        ("QUAD_PERM", &[a, b, c, d]) => quads(a | b << 2 | c << 4 | d << 6),
        ("SWAP", &[size]) => masks(31, 0, size),
        ("REVERSE", &[size @ 1..=32]) => masks(31, 0, size - 1),
        ("BROADCAST", &[size @ 1..=32, lane]) => masks(!(size - 1), lane, 0),
        ("ROTATE", &[direction, by]) => rotate(direction == 1, by & 31, 0),
        ("BITMASK_PERM", _) => {
            // A letter for each bit of the lane number: 0, 1, p(reserve) or i(nvert).
            let letters = arguments.trim_matches('"');
            ensure!(letters.len() == 5, "bad swizzle");
            let mask = |set: &str| {
                letters
                    .chars()
                    .fold(0, |m, c| m << 1 | set.contains(c) as usize)
            };
            masks(mask("pi"), mask("1"), mask("i"))
        }
        _ => bail!("unknown swizzle"),
    }
}
