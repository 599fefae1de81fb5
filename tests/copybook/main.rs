//! Copybooks: through the macro where types are at stake, and else through the library behind it.

mod builds;
mod conditions;
mod gnucobol;
mod limits;
mod mistakes;
mod redefines;
#[path = "../program/runner.rs"]
mod runner;
mod sources;
mod support;
mod tables;
mod types;
mod values;
