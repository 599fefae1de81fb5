//! Writing: what reads back equal, what is lost, what is refused, and what the writer says.

mod harness;
mod messages;
mod notations;
mod numbers;
mod text;
mod yen;
