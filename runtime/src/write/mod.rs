//! From records to bytes. Nothing here does I/O.
//!
//! The tuned path writes the rows that cannot be misread straight into the buffer. Every other
//! row is drafted, rendered, and then read back by the reader's own code before it is let out.

mod composer;
mod delimited;
mod draft;
mod fixed;
mod form;
mod frame;
mod head;
mod lines;
mod numbers;
mod sink;
mod text;
mod verify;

pub(crate) use composer::Composer;
pub use sink::Sink;
