//! Order and totals, which are checked alike on input and output.

mod order;
mod totals;

pub(crate) use order::Progression;
pub(crate) use totals::AddsOnly;
pub use totals::{Tally, Totals};
