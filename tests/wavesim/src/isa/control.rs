//! Branches, calls, barriers, modes, and the instructions that change nothing here.

use anyhow::{Context, Result, bail, ensure};

use super::{Step, address, step};
use crate::asm::{Operand, Place, Statement, parse_integer};
use crate::machine::{State, Wave, layout, register};
use crate::number::ones;

/// Waits and hints, whose operands only matter to timing.
const TIMING: &str = "s_nop v_nop s_sleep s_setprio s_clause s_delay_alu s_inst_prefetch \
    s_set_inst_prefetch_distance s_waitcnt s_waitcnt_vscnt s_waitcnt_vmcnt s_waitcnt_lgkmcnt \
    s_waitcnt_expcnt s_waitcnt_depctr s_wait_alu s_wait_idle s_wait_loadcnt s_wait_storecnt \
    s_wait_dscnt s_wait_kmcnt s_wait_expcnt s_wait_samplecnt s_wait_bvhcnt s_wait_loadcnt_dscnt \
    s_wait_storecnt_dscnt s_wait_event s_prefetch_data s_prefetch_inst ds_nop";

/// Memory is always coherent, so these have nothing to do.
const CACHE_CONTROL: &str = "buffer_gl0_inv buffer_gl1_inv buffer_inv buffer_invl2 buffer_wbl2 \
    buffer_wbinvl1 buffer_wbinvl1_vol buffer_wbinvl1_sc global_inv global_wb global_wbinv \
    s_dcache_inv s_dcache_wb s_gl1_inv s_icache_inv";

pub fn decode(s: &mut Statement) -> Result<Option<Step>> {
    let among = |list: &str| list.split(' ').any(|name| name == s.mnemonic);
    if among(TIMING) {
        s.dismiss();
    } else if among(CACHE_CONTROL) {
        s.without_operands();
        address::take_cache_policy(s);
    } else if s.mnemonic == "s_sendmsg" {
        ensure!(
            s.operands == ["sendmsg(MSG_DEALLOC_VGPRS)"],
            "unknown message"
        );
    } else if among("exp export") {
        // A pixel shader whose lanes are all killed ends with an export of nothing.
        ensure!(
            s.operands.iter().skip(1).all(|&data| data == "off"),
            "exports are not modelled"
        );
        s.dismiss();
    } else {
        return Ok(match flow(s)? {
            None => mode(s)?,
            found => found,
        });
    }
    Ok(Some(step(|_| {})))
}

fn flow(s: &mut Statement) -> Result<Option<Step>> {
    let branch = |taken: fn(&Wave) -> bool| -> Result<Step> {
        let target = s.module.pc_of(s.operands.first().context("no label")?)?;
        Ok(step(move |m| {
            m.wave.pc = if taken(&m.wave) { target } else { m.wave.pc }
        }))
    };
    let next = s.module.code[s.pc].address + 4;
    let jump = move |link: Operand, target: Operand| -> Step {
        Box::new(move |m, module| {
            m.wave.pc = module.pc_at(m.wave.read(&target, 0))?;
            m.wave.write(&link, 0, next);
            Ok(())
        })
    };
    let barrier = |signal: u64, wait: u64| -> Result<Step> {
        ensure!(
            matches!(s.operands[..], [] | ["-1"]),
            "named barriers are not modelled"
        );
        Ok(step(move |m| {
            m.wave.signals += signal;
            m.wave.waits += wait;
            m.wave.state = if wait == 0 {
                State::Running
            } else {
                State::AtBarrier
            };
        }))
    };
    Ok(Some(match s.mnemonic {
        "s_branch" => branch(|_| true)?,
        "s_cbranch_scc0" => branch(|wave| !wave.scc)?,
        "s_cbranch_scc1" => branch(|wave| wave.scc)?,
        "s_cbranch_vccz" => branch(|wave| wave.mask(register::VCC) == 0)?,
        "s_cbranch_vccnz" => branch(|wave| wave.mask(register::VCC) != 0)?,
        "s_cbranch_execz" => branch(|wave| wave.exec() == 0)?,
        "s_cbranch_execnz" => branch(|wave| wave.exec() != 0)?,
        "s_getpc_b64" => {
            let [link] = s.exactly()?;
            step(move |m| m.wave.write(&link, 0, next))
        }
        "s_setpc_b64" => jump(Operand::new(Place::Nothing, 1), s.operand(0)?),
        "s_swappc_b64" => jump(s.operand(0)?, s.operand(1)?),
        "s_barrier" => barrier(1, 1)?,
        "s_barrier_signal" => barrier(1, 0)?,
        "s_barrier_wait" => barrier(0, 1)?,
        "s_endpgm" => step(|m| m.wave.state = State::Ended),
        "s_trap" | "s_sethalt" => bail!("the program traps"),
        _ => return Ok(None),
    }))
}

/// Reads `hwreg(NAME)` or `hwreg(NAME, offset, width)`.
fn hardware_register<'a>(s: &Statement<'a>, index: usize) -> Result<(&'a str, u32, u32)> {
    let text = s
        .operands
        .get(index)
        .and_then(|text| text.strip_prefix("hwreg(HW_REG_"));
    let mut parts = text
        .context("unknown register")?
        .trim_end_matches(')')
        .split(", ");
    let name = parts.next().unwrap_or_default().trim_start_matches("WAVE_");
    let mut number = |default| {
        parts
            .next()
            .and_then(parse_integer)
            .map_or(default, |n| n as u32)
    };
    Ok((name, number(0) & 31, number(32).min(32)))
}

fn set_mode(source: Operand, offset: u32, width: u32) -> Step {
    Box::new(move |m, _| {
        let field = (ones(width) << offset) as u32;
        m.wave.mode = m.wave.mode & !field | (m.wave.read(&source, 0) as u32) << offset & field;
        ensure!(
            m.wave.mode & 15 == 0,
            "only rounding to nearest is modelled"
        );
        Ok(())
    })
}

fn mode(s: &mut Statement) -> Result<Option<Step>> {
    Ok(Some(match s.mnemonic {
        "s_round_mode" => set_mode(s.operand(0)?, 0, 4),
        "s_denorm_mode" => set_mode(s.operand(0)?, 4, 4),
        "s_setreg_b32" | "s_setreg_imm32_b32" => match hardware_register(s, 0)? {
            ("MODE", offset, width) => set_mode(s.operand(1)?, offset, width),
            // Each lane's scratch is found without a base.
            ("FLAT_SCR_LO" | "FLAT_SCR_HI", ..) => step(|_| {}),
            _ => bail!("unknown register"),
        },
        "s_getreg_b32" => {
            let (destination, (name, offset, width)) = (s.operand(0)?, hardware_register(s, 1)?);
            let read: fn(&Wave) -> u64 = match name {
                "MODE" => |wave| wave.mode.into(),
                "SH_MEM_BASES" => |_| layout::SHARED >> 32 | layout::PRIVATE >> 48,
                _ => bail!("unknown register"),
            };
            step(move |m| {
                m.wave
                    .write(&destination, 0, read(&m.wave) >> offset & ones(width))
            })
        }
        "s_set_gpr_idx_on" => {
            let (source, slots) = (s.operand(0)?, s.operands.get(1).context("no mode")?);
            let enabled = ["SRC0", "SRC1", "SRC2", "DST"].map(|slot| slots.contains(slot));
            step(move |m| {
                let index = m.wave.read(&source, 0) as u8;
                m.wave.index = enabled.map(|on| usize::from(on) * usize::from(index));
                m.wave.reserve(register::VECTORS + 256, &mut m.garbage);
            })
        }
        "s_set_gpr_idx_off" => step(|m| m.wave.index = [0; 4]),
        _ => return Ok(None),
    }))
}
