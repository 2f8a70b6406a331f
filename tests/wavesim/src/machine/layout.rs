//! The address map. Everything has a 4 GiB segment of its own, so that a stray address hits
//! nothing, and so that two buffers differ only in the upper half of their addresses.

/// The flat aperture of LDS.
pub const SHARED: u64 = 1 << 48;
/// The flat aperture of scratch.
pub const PRIVATE: u64 = 2 << 48;
pub const CODE: u64 = 0x10 << 32;
/// The base of the buffer descriptor through which older targets reach scratch.
pub const SCRATCH: u64 = 0x20 << 32;
pub const SCRATCH_DESCRIPTOR: [u32; 4] = [0, (SCRATCH >> 32) as u32, u32::MAX, ADD_TID];
/// The first allocation, which holds the global variables.
pub const DATA: u64 = 0x100 << 32 | 0x1000;

/// The bytes of LDS that a shader gets.
pub const SHADER_LDS: usize = 64 << 10;

/// The bit of a buffer descriptor's last word that adds the lane number to the index.
pub const ADD_TID: u32 = 1 << 23;
