//! What a target's name says about its instructions and its initial registers.

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    /// 9 for gfx90a, 10 for gfx1030.
    pub generation: u32,
    /// Whether `v0` holds all three work-item ids.
    pub packed_ids: bool,
    /// Whether the triple's system is Mesa, whose shaders start with a pointer in `s[0:1]`.
    pub mesa: bool,
}

impl Target {
    /// Reads a name such as `amdgcn-amd-amdhsa--gfx90a:xnack+`.
    pub fn parse(name: &str) -> Result<Self> {
        let (triple, cpu) = name
            .split_once("gfx")
            .context("the target names no processor")?;
        let cpu = cpu.split([':', '"']).next().unwrap_or(cpu);
        let major = match cpu.split_once('-') {
            Some((family, _)) => Some(family),
            None => cpu.get(..cpu.len().saturating_sub(2)),
        };
        let generation = major.and_then(|major| major.parse().ok()).unwrap_or(0);
        ensure!(
            (6..=12).contains(&generation) && !cpu.starts_with("125"),
            "unknown target"
        );
        let compute = ["90a", "94", "95", "9-4"]
            .iter()
            .any(|start| cpu.starts_with(start));
        Ok(Self {
            generation,
            packed_ids: compute || generation >= 11,
            mesa: triple.contains("mesa"),
        })
    }
}
