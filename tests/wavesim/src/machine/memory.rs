//! Global memory, LDS and scratch.

use anyhow::{Result, anyhow};

use super::{Machine, layout};

/// Where an access lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    Global(u64),
    Shared(u32),
    /// In a lane's own scratch.
    Private {
        lane: usize,
        offset: u32,
    },
    /// Outside a buffer or an image: reads give zero and writes are dropped.
    OutOfRange(u64),
}

impl Location {
    pub fn flat(address: u64, lane: usize) -> Self {
        match address & !0xffff_ffff {
            layout::SHARED => Self::Shared(address as u32),
            layout::PRIVATE => Self::Private {
                lane,
                offset: address as u32,
            },
            _ => Self::Global(address),
        }
    }

    pub fn address(self) -> u64 {
        match self {
            Self::Global(address) | Self::OutOfRange(address) => address,
            Self::Shared(offset) | Self::Private { offset, .. } => offset.into(),
        }
    }

    #[cold]
    fn stray(self) -> anyhow::Error {
        let space = match self {
            Self::Shared(_) => "LDS",
            Self::Private { .. } => "scratch",
            _ => "global",
        };
        anyhow!("stray {space} address {:#x}", self.address())
    }
}

/// The allocations of global memory.
#[derive(Default)]
pub struct Heap(Vec<Vec<u8>>);

impl Heap {
    /// Pads to whole dwords, because narrow atomics and scalar loads touch those.
    pub fn allocate(&mut self, mut bytes: Vec<u8>) -> u64 {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.0.push(bytes);
        layout::DATA + ((self.0.len() as u64 - 1) << 32)
    }

    /// The bytes from an address to the end of its allocation.
    pub fn tail(&mut self, address: u64) -> Option<&mut [u8]> {
        let relative = address.checked_sub(layout::DATA)?;
        self.0
            .get_mut((relative >> 32) as usize)?
            .get_mut(relative as u32 as usize..)
    }
}

impl Machine {
    #[inline]
    fn bytes(&mut self, location: Location, size: usize) -> Result<&mut [u8]> {
        let tail = match location {
            Location::Global(address) => self.heap.tail(address),
            Location::Shared(offset) => self.lds[self.wave.group].get_mut(offset as usize..),
            Location::Private { lane, offset } => {
                let (scratch, end) = (&mut self.wave.scratch[lane], offset as usize + size);
                if scratch.len() < end && end <= self.scratch_limit {
                    scratch.resize_with(end, || self.garbage.u8(..));
                }
                scratch.get_mut(offset as usize..)
            }
            Location::OutOfRange(_) => {
                self.void = [0; 8];
                Some(&mut self.void[..])
            }
        };
        tail.and_then(|tail| tail.get_mut(..size))
            .ok_or_else(|| location.stray())
    }

    /// Reads up to 8 bytes.
    #[inline]
    pub fn load(&mut self, location: Location, size: usize) -> Result<u64> {
        let bytes = self.bytes(location, size)?;
        Ok(bytes
            .iter()
            .rfold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// Writes up to 8 bytes.
    #[inline]
    pub fn store(&mut self, location: Location, size: usize, value: u64) -> Result<()> {
        self.bytes(location, size)?
            .copy_from_slice(&value.to_le_bytes()[..size]);
        Ok(())
    }
}
