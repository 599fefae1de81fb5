//! Warnings that framing has for the caller, each given just before a row of the block.

use super::block::Block;
use super::explain::locate;
use super::row::Row;
use super::view::{RowView, Scratch};
use crate::Error;
use std::sync::Arc;

pub(crate) struct Notice {
    /// The index of the row that comes next.
    pub before: usize,
    pub concern: Concern,
}

/// A file may have one for every row, so those about rows are put into words only when given.
pub(crate) enum Concern {
    /// A record of blanks, in a file where nothing else could pass for an empty line.
    BlankRecord(Row),
    /// An empty line, where that is how other programs write a record of one empty text.
    EmptyLine(Row),
    /// A record that holds a line end, and lacks the one that its `record_gap` stands for.
    Slipped(Row),
    /// A line of the footer that may be a record. No `Part` holds it, so `split` tells of it.
    Footer(Arc<Error>),
    Other(Error),
}

impl Notice {
    /// The row that it is about.
    pub fn row(&self) -> Option<Row> {
        match self.concern {
            Concern::BlankRecord(row) | Concern::EmptyLine(row) | Concern::Slipped(row) => {
                Some(row)
            }
            Concern::Footer(_) | Concern::Other(_) => None,
        }
    }

    pub fn give(&self, block: &Block, warn: &mut dyn FnMut(&Error)) {
        let (row, warning) = match &self.concern {
            Concern::Footer(warning) => return warn(warning),
            Concern::Other(warning) => return warn(warning),
            Concern::BlankRecord(row) => (
                row,
                Error::row("a blank record is passed over")
                    .remedy("to have it read or refused, declare `keep_empty_rows`"),
            ),
            Concern::EmptyLine(row) => {
                let fate =
                    if block.plan.dialect.keep_empty_rows { "read as null" } else { "passed over" };
                let message = format_args!(
                    "an empty line is {fate}, but may stand for empty text, as `null` is another token"
                );
                (row, Error::row(message))
            }
            Concern::Slipped(row) => (row, slipped("the record")),
        };
        let view = RowView { block, row, index: self.before, scratch: &Scratch::default() };
        warn(&locate(view, warning, None));
    }
}

pub(super) fn slipped(subject: &str) -> Error {
    Error::row(format_args!(
        "{subject} is measured off by length, but holds a line end and is not followed by one"
    ))
    .remedy("if the file has lines, declare neither `record_gap` nor an empty `terminator`")
}
