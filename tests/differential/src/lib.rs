//! Execution tests and fuzzers for the plugin. `docs/testing.md` tells how to run them.
//!
//! ```text
//! generate -> program -> emit -> pipeline (opt, llc) -> wavesim -> oracle
//!                  \---> input ------> launch -----------/
//! ```
//!
//! `execution` drives that flow. `robust` feeds odd modules to the pipeline, and executes nothing.

mod dice;
mod emit;
pub mod execution;
pub mod generate;
mod input;
mod launch;
pub mod oracle;
pub mod parallel;
pub mod pipeline;
pub mod program;
pub mod remarks;
pub mod report;
pub mod robust;
mod scratch;
pub mod target;
