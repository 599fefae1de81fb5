//! The derives in awkward surroundings.

mod generics;
mod hygiene;
mod inheritance;
mod lints;
mod macro_made;
mod paths;
mod wide;
