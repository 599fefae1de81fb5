//! The benchmark's harness and generators. The records and their contenders are in the program.

pub mod bytes;
pub mod instructions;
pub mod shape;
pub mod sides;
pub mod table;
mod timing;
mod witness;
#[cfg(feature = "workloads")]
mod workloads;

pub use timing::{Contender, Run, Speeds, median};
pub use witness::Witness;

/// What a seeded file is made from.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub bytes: usize,
    pub seed: u64,
    /// Whether the workloads' floats have 15 to 17 digits, in place of 2 or 6 decimals.
    pub has_long_floats: bool,
}
