//! The initial state of a job's waves.

mod arguments;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::asm::{Descriptor, Module};
use crate::machine::{Heap, Wave, layout, register};
use crate::number::ones;
use crate::{Arg, Job, Shader};
pub use arguments::Arguments;
use arguments::Pointers;

const MOST_THREADS: u64 = 1024;
/// The scratch of a shader, which declares no size, and of a stack that has no known bound.
const AMPLE_BYTES: usize = 64 << 10;

enum Entry<'a> {
    Kernel(&'a Descriptor, Pointers),
    Shader(&'a Shader),
}

pub struct Launch<'a> {
    module: &'a Module,
    job: &'a Job,
    entry: Entry<'a>,
    pc: usize,
    wave_size: usize,
    pub arguments: Arguments,
    pub groups: usize,
    /// Threads in a workgroup.
    pub threads: usize,
    pub lds_bytes: usize,
    pub scratch_bytes: usize,
}

/// A descriptor's field. One that is absent is 0, and one that is still an expression, as sizes
/// and flags that depend on callees are, is `unknown`.
fn field(descriptor: &Descriptor, name: &str, unknown: usize) -> usize {
    descriptor
        .get(name)
        .map_or(0, |value| value.map_or(unknown, |value| value as usize))
}

fn volume(sizes: [u32; 3]) -> u64 {
    sizes
        .iter()
        .fold(1, |volume, &size| volume.saturating_mul(size.into()))
}

/// The coordinates of the `index`th cell of a box, x fastest.
fn position(index: usize, sizes: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = sizes.map(|size| size as usize);
    [index % x, index / x % y, index / x / y].map(|coordinate| coordinate as u32)
}

impl<'a> Launch<'a> {
    pub fn new(module: &'a Module, job: &'a Job, heap: &mut Heap) -> Result<Self> {
        let (groups, threads) = (volume(job.groups), volume(job.block));
        ensure!(
            (1..=MOST_THREADS).contains(&threads),
            "a workgroup has 1 to 1024 threads"
        );
        ensure!(
            (1..=u32::MAX.into()).contains(&groups),
            "bad number of workgroups"
        );
        ensure!(job.dynamic_lds <= 160 << 10, "no target has that much LDS");
        let pc = module
            .pc_of(&job.kernel)
            .with_context(|| format!("no kernel `{}`", job.kernel))?;
        heap.allocate(module.data.clone());
        let arguments = Arguments::place(job, heap)?;
        let (entry, wave_size, lds_bytes, scratch_bytes) = if let Some(shader) = &job.shader {
            ensure!(
                matches!(shader.wave_size, 32 | 64),
                "a wave has 32 or 64 lanes"
            );
            ensure!(
                shader.returns <= 256,
                "a shader returns at most 256 registers"
            );
            (
                Entry::Shader(shader),
                shader.wave_size as usize,
                layout::SHADER_LDS,
                AMPLE_BYTES,
            )
        } else {
            let descriptor = module.kernels.get(&job.kernel);
            let descriptor =
                descriptor.context("no .amdhsa_kernel, and the job has no `shader`")?;
            let field = |name, unknown| field(descriptor, name, unknown);
            let given: usize = arguments.uniform.iter().map(Vec::len).sum();
            ensure!(
                given <= field("kernarg_size", given),
                "more arguments than the kernel takes"
            );
            let mut lds = field("group_segment_fixed_size", 0);
            if job.dynamic_lds > 0 {
                lds = lds.next_multiple_of(16) + job.dynamic_lds as usize;
            }
            let scratch = field("private_segment_fixed_size", AMPLE_BYTES)
                + field("uses_dynamic_stack", 1) * AMPLE_BYTES;
            let entry = Entry::Kernel(descriptor, arguments.for_kernel(job, lds, heap));
            (
                entry,
                if field("wavefront_size32", 0) == 1 {
                    32
                } else {
                    64
                },
                lds,
                scratch,
            )
        };
        let (groups, threads) = (groups as usize, threads as usize);
        let (lds_bytes, scratch_bytes) = (
            lds_bytes.next_multiple_of(4),
            scratch_bytes.next_multiple_of(4),
        );
        Ok(Self {
            module,
            job,
            entry,
            pc,
            wave_size,
            arguments,
            groups,
            threads,
            lds_bytes,
            scratch_bytes,
        })
    }

    pub fn waves_per_group(&self) -> usize {
        self.threads.div_ceil(self.wave_size)
    }

    /// The `index`th wave of a workgroup, ready to run.
    pub fn wave(&self, group: usize, index: usize, garbage: &mut Rng) -> Result<Wave> {
        let mut wave = Wave::new(self.wave_size, garbage);
        let first = index * self.wave_size;
        let lanes = self.wave_size.min(self.threads - first);
        (wave.pc, wave.first_thread) = (self.pc, group * self.threads + first);
        wave.set_exec(ones(lanes as u32));
        let group_id = position(group, self.job.groups);
        if self.module.target.generation >= 12 {
            let ids = [
                group_id[2] << 16 | group_id[1],
                (index as u32) << 25,
                group_id[0],
            ];
            wave.sgprs[register::TTMP + 7..][..3].copy_from_slice(&ids);
        }
        let sgprs = match &self.entry {
            Entry::Kernel(descriptor, pointers) => {
                let field = |name| field(descriptor, name, 1);
                wave.mode = (field("float_denorm_mode_32") as u32) << 4 | 0xc0;
                self.set_thread_ids(&mut wave, field("system_vgpr_workitem_id"), first, garbage);
                self.kernel_sgprs(descriptor, pointers, group_id, garbage)
            }
            Entry::Shader(shader) => {
                let live = shader.live.get(group * self.waves_per_group() + index);
                wave.set_exec(wave.exec() & live.unwrap_or(&u64::MAX));
                self.set_shader_vgprs(&mut wave, lanes, garbage)?;
                wave.reserve(shader.returns as usize, garbage);
                self.shader_sgprs()
            }
        };
        ensure!(
            sgprs.len() <= register::VCC,
            "the arguments do not fit the scalar registers"
        );
        wave.sgprs[..sgprs.len()].copy_from_slice(&sgprs);
        Ok(wave)
    }

    fn set_thread_ids(&self, wave: &mut Wave, last_axis: usize, first: usize, garbage: &mut Rng) {
        wave.reserve(3, garbage);
        for lane in 0..wave.exec().count_ones() as usize {
            let id = position(first + lane, self.job.block);
            let id = &id[..=last_axis.min(2)];
            if self.module.target.packed_ids {
                wave.vgprs[0][lane] = id.iter().rfold(0, |packed, id| packed << 10 | id);
            } else {
                wave.vgprs
                    .iter_mut()
                    .zip(id)
                    .for_each(|(register, &id)| register[lane] = id);
            }
        }
    }

    fn kernel_sgprs(
        &self,
        descriptor: &Descriptor,
        pointers: &Pointers,
        group_id: [u32; 3],
        garbage: &mut Rng,
    ) -> Vec<u32> {
        let pair = |value: u64| [value as u32, (value >> 32) as u32];
        let wanted = |prefix: &str, table: &[(&str, &[u32])]| -> Vec<u32> {
            let on = |name: &str| field(descriptor, &format!("{prefix}_sgpr_{name}"), 1) != 0;
            table
                .iter()
                .filter(|(name, _)| on(name))
                .flat_map(|(_, w)| w.to_vec())
                .collect()
        };
        let mut sgprs = wanted(
            "user",
            &[
                ("private_segment_buffer", &layout::SCRATCH_DESCRIPTOR),
                ("dispatch_ptr", &pair(pointers.dispatch)),
                ("queue_ptr", &pair(pointers.queue)),
                ("kernarg_segment_ptr", &pair(pointers.kernarg)),
                ("dispatch_id", &[0, 0]),
                ("flat_scratch_init", &[0, 0]),
                ("private_segment_size", &[self.scratch_bytes as u32]),
            ],
        );
        // The rest are for preloaded arguments, which the kernel's prologue loads itself.
        let count = field(descriptor, "user_sgpr_count", 0).clamp(sgprs.len(), register::VCC);
        sgprs.resize_with(count, || garbage.u32(..));
        if self.module.target.generation < 12 {
            sgprs.extend(wanted(
                "system",
                &[
                    ("workgroup_id_x", &group_id[..1]),
                    ("workgroup_id_y", &group_id[1..2]),
                    ("workgroup_id_z", &group_id[2..]),
                    ("workgroup_info", &[self.waves_per_group() as u32]),
                    ("private_segment_wavefront_offset", &[0]),
                ],
            ));
        }
        sgprs
    }

    fn shader_sgprs(&self) -> Vec<u32> {
        let mut sgprs = Vec::new();
        if self.module.target.mesa {
            sgprs.extend(&layout::SCRATCH_DESCRIPTOR[..2]);
        }
        let word = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |word, &byte| word << 8 | u32::from(byte))
        };
        sgprs.extend(
            self.arguments
                .uniform
                .iter()
                .flat_map(|bytes| bytes.chunks(4).map(word)),
        );
        // The wave's offset into scratch follows the arguments.
        sgprs.push(0);
        sgprs
    }

    fn set_shader_vgprs(&self, wave: &mut Wave, lanes: usize, garbage: &mut Rng) -> Result<()> {
        for arg in &self.job.args {
            let Arg::Lanes(data) = arg else { continue };
            let values = data.bits.get(wave.first_thread..wave.first_thread + lanes);
            let values = values.context("`lanes` needs a value for each thread")?;
            for shift in (0..8 * data.ty.size()).step_by(32) {
                let next = wave.vgprs.len();
                wave.reserve(next + 1, garbage);
                for (lane, value) in wave.vgprs[next].iter_mut().zip(values) {
                    *lane = (value >> shift) as u32;
                }
            }
        }
        Ok(())
    }
}
