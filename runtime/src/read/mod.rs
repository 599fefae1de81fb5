//! From bytes to records. Nothing here does I/O, and no result depends on where a read ended.

mod block;
mod decode;
mod explain;
mod ledger;
mod rows;
mod view;

pub(crate) use block::{Block, Ending, Fault, MOST_DROPPED_LINES, Origin, Row};
pub use decode::FieldReader;
pub(crate) use decode::{Probe, convert, probe};
pub(crate) use ledger::{Hooks, Ledger};
pub(crate) use rows::{DESCRIPTOR_LEN, Framer, foreign_start, write_descriptor};
pub(crate) use view::{Outcome, RowView, Scratch};
