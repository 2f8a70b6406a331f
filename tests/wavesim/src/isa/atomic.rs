//! Atomic instructions, on every kind of memory.

use anyhow::{Context, Result, ensure};

use super::address::{Address, Unit, take_cache_policy};
use super::{Step, unknown};
use crate::asm::{Operand, Place, Statement};
use crate::machine::{Location, Price};
use crate::number::set_bits;
use crate::ops;

pub fn decode(s: &mut Statement, unit: Unit, name: &str) -> Result<Step> {
    let narrow = ops::atomic(name, 32).ok_or_else(unknown)?;
    let values = narrow.arity - 1;
    let returns = take_cache_policy(s) || name.contains("_rtn");
    let (address, mut operands) = Address::take(s, unit, returns)?;

    // Buffer and image atomics return the old value in their data registers.
    let destination = match unit {
        _ if !returns => Operand::new(Place::Nothing, 1),
        Unit::Buffer | Unit::Image => operands[0],
        _ => operands.remove(0),
    };
    let registers: Vec<_> = operands
        .iter()
        .flat_map(|data| (0..data.count).map(|i| data.part(i)))
        .collect();
    let count = registers.len() / values;
    let op = ops::atomic(name, 32 * count as u32).filter(|_| matches!(count, 1 | 2));
    let op = op.context("wrong number of registers")?;
    ensure!(
        op.signature.result.bits == 32 * count as u32,
        "wrong number of registers"
    );
    let data = [0, values - 1].map(|value| Operand {
        count,
        ..registers[value * count]
    });
    let destination = Operand {
        count: destination.count.min(count),
        ..destination
    };
    let price = if unit == Unit::Lds {
        Price::LDS
    } else {
        Price::MEMORY
    };
    let size = 4 * count;

    Ok(Box::new(move |m, _| {
        let mut lanes: Vec<_> = set_bits(m.wave.exec()).collect();
        if let Some(order) = &mut m.order {
            order.shuffle(&mut lanes);
        }
        let mut locations = Vec::with_capacity(lanes.len());
        for lane in lanes {
            let location = address.locate(&m.wave, lane, 0, size);
            let old = m.load(location, size)?;
            let aligned = location.address().is_multiple_of(size as u64);
            ensure!(
                aligned || matches!(location, Location::OutOfRange(_)),
                "misaligned atomic at {:#x}",
                location.address()
            );
            let [first, second] = data.map(|data| m.wave.read(&data, lane));
            let new = op.apply_once(&mut m.batch, [old, first, second], false);
            m.store(location, size, new)?;
            m.wave.write(&destination, lane, old);
            locations.push(location);
        }
        m.meter.atomic(price, locations);
        Ok(())
    }))
}
