//! Integers, floats and decimals, in the notations that people write.

pub(super) mod affixes;
#[doc(hidden)]
pub(super) mod amount;
#[cfg(feature = "rust_decimal")]
mod decimal;
pub(crate) mod digits;
mod float;
mod integer;
pub(super) mod notated;
pub(super) mod numeral;
mod punctuate;
