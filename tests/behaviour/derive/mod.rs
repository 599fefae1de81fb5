//! The derives in awkward surroundings.

mod double_byte_nulls;
mod generics;
mod hygiene;
mod inheritance;
mod lints;
mod macro_made;
mod paths;
mod wide;
