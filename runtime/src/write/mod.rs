//! From records to bytes. Nothing here does I/O.
//!
//! The fast path writes the rows that cannot be misread straight into the buffer. Every other
//! row is drafted, rendered, and then read back by the reader's own code before it is let out.

mod encoder;
mod ending;
mod fast;
mod field_writer;
mod frame;
mod general;
mod head;
mod lines;
mod pending;

pub(crate) use encoder::Encoder;
