//! From bytes to records. Nothing here does I/O, and no result depends on where a read ended.

mod block;
mod body;
mod classify;
mod cut;
mod decode;
pub(crate) mod explain;
mod framer;
mod gatherer;
mod held;
mod hooks;
#[cfg(feature = "rayon")]
mod journal;
mod ledger;
mod margins;
mod notice;
mod prelude;
mod row;
mod rows;
mod shadow;
mod view;

pub(crate) use block::{Block, Ending, MOST_DROPPED_LINES, Origin};
pub(crate) use cut::{DESCRIPTOR_LEN, may_end_row, write_descriptor};
pub use decode::FieldReader;
pub(crate) use decode::{Probe, RowDecoder, decode_alone, prepare, probe};
pub(crate) use framer::Framer;
pub(crate) use gatherer::{Gathered, Gatherer};
pub(crate) use held::HeldLines;
pub(crate) use hooks::Hooks;
#[cfg(feature = "rayon")]
pub(crate) use journal::Journal;
pub(crate) use ledger::Ledger;
pub(crate) use margins::ByteMargins;
pub(crate) use notice::{Concern, Notice};
pub(crate) use prelude::foreign_start;
pub(crate) use row::{Fault, Row};
pub(crate) use view::{Outcome, RowView, Scratch};
