//! From bytes to blocks of whole rows. Nothing here does I/O, and no result depends on where a
//! read happened to end.

mod classify;
mod cut;
mod descriptor;
mod dispatch;
mod framer;
mod header;
mod margins;
mod prelude;
mod usual;

use super::block::{Block, Ending, Fault, MOST_DROPPED_LINES, Row, Span};
pub(crate) use descriptor::{DESCRIPTOR_LEN, write_descriptor};
pub(crate) use framer::Framer;
pub(crate) use prelude::foreign_start;
