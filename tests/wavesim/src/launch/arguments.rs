//! A job's arguments, and the other memory that a runtime prepares for a launch.

use anyhow::{Context, Result, bail, ensure};

use crate::machine::{Heap, layout};
use crate::{Arg, Buffer, Job, Type, View};

/// The last word of a buffer descriptor: 32-bit elements, with components in their own order.
const BUFFER_FORMAT: u32 = 0x0002_7fac;

/// The arguments once their buffers are in memory.
pub struct Arguments {
    /// The bytes of each argument that is the same for all threads.
    pub uniform: Vec<Vec<u8>>,
    /// The address, type and length of each buffer.
    buffers: Vec<(u64, Type, usize)>,
}

fn descriptor(address: u64, buffer: &Buffer, view: View) -> Result<Vec<u32>> {
    let (low, high) = (address as u32, (address >> 32) as u32);
    let (elements, element_size) = (buffer.bits.len() as u32, buffer.ty.size() as u32);
    Ok(match view {
        View::Pointer => vec![low, high],
        View::Descriptor(stride) => {
            ensure!(
                stride < 1 << 14,
                "a stride of {stride} does not fit a descriptor"
            );
            vec![
                low,
                high | stride << 16,
                elements * element_size / stride.max(1),
                BUFFER_FORMAT,
            ]
        }
        // A layout of our own: programs pass image descriptors on without looking inside.
        View::Image([width, height, depth]) => {
            let texels = u128::from(width) * u128::from(height) * u128::from(depth);
            ensure!(
                texels <= elements.into(),
                "the image is larger than its buffer"
            );
            vec![low, high, width, height, depth, element_size, 0, 0]
        }
    })
}

/// Writes little-endian fields, each an offset, a size and a value, into zeroed bytes.
fn record(size: usize, fields: impl IntoIterator<Item = (usize, usize, u64)>) -> Vec<u8> {
    let mut bytes = vec![0; size];
    for (offset, size, value) in fields {
        bytes[offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
    }
    bytes
}

/// The addresses that a kernel may ask for in its first SGPRs.
#[derive(Default)]
pub struct Pointers {
    pub kernarg: u64,
    pub dispatch: u64,
    pub queue: u64,
}

impl Arguments {
    pub fn place(job: &Job, heap: &mut Heap) -> Result<Self> {
        let mut placed = Self {
            uniform: Vec::new(),
            buffers: Vec::new(),
        };
        for arg in &job.args {
            match arg {
                Arg::Value(ty, bits) => placed.uniform.push(Buffer::new(*ty, [*bits]).to_bytes()),
                Arg::Buffer(buffer, view) => {
                    let address = heap.allocate(buffer.to_bytes());
                    placed.buffers.push((address, buffer.ty, buffer.bits.len()));
                    let words = descriptor(address, buffer, *view)?;
                    placed
                        .uniform
                        .push(words.into_iter().flat_map(u32::to_le_bytes).collect());
                }
                Arg::Lanes(_) if job.shader.is_some() => {}
                Arg::Lanes(_) => bail!("only a shader takes `lanes`"),
            }
        }
        Ok(placed)
    }

    /// The present contents of the buffers.
    pub fn read_back(&self, heap: &mut Heap) -> Result<Vec<Buffer>> {
        let read = |&(address, ty, length): &(u64, Type, usize)| {
            let bytes = heap.tail(address).context("a buffer is gone")?;
            Ok(Buffer::from_bytes(ty, &bytes[..length * ty.size()]))
        };
        self.buffers.iter().map(read).collect()
    }

    /// Builds the kernel's argument segment, its dispatch packet and its queue.
    pub fn for_kernel(&self, job: &Job, lds: usize, heap: &mut Heap) -> Pointers {
        let (shared, private) = (layout::SHARED >> 32, layout::PRIVATE >> 32);
        let queue = heap.allocate(record(128, [(64, 4, shared), (68, 4, private)]));
        let [groups, block] = [job.groups, job.block].map(|sizes| sizes.map(u64::from));
        let grid = [0, 1, 2].map(|axis| groups[axis] * block[axis]);
        let dimensions = grid.iter().rposition(|&size| size > 1).unwrap_or(0) as u64 + 1;
        let axes = |offset: usize, size: usize, values: [u64; 3]| {
            [0, 1, 2].map(|axis| (offset + axis * size, size, values[axis]))
        };

        let mut segment = Vec::new();
        for bytes in &self.uniform {
            segment.resize(segment.len().next_multiple_of(bytes.len()), 0);
            segment.extend(bytes);
        }
        segment.resize(segment.len().next_multiple_of(8), 0);
        let hidden = [
            (64, 2, dimensions),
            (120, 4, job.dynamic_lds.into()),
            (192, 4, private),
            (196, 4, shared),
            (200, 8, queue),
        ];
        segment.extend(record(
            256,
            [&axes(0, 4, groups)[..], &axes(12, 2, block), &hidden].concat(),
        ));
        let kernarg = heap.allocate(segment);

        let packet = [(2, 2, dimensions), (28, 4, lds as u64), (40, 8, kernarg)];
        let packet = record(64, [axes(4, 2, block), axes(12, 4, grid), packet].concat());
        Pointers {
            kernarg,
            dispatch: heap.allocate(packet),
            queue,
        }
    }
}
