//! A stretch of input with the rows found in it: all that converting them needs.

use super::row::Row;
use super::rows::Rows;
use crate::Error;
use crate::column::delimited::split::Cell;
use crate::error::Place;
use crate::plan::Plan;
use crate::raw::Buffer;
use bumpalo::Bump;
use std::path::Path;
use std::sync::Arc;

/// How many skipped lines, and how many footer lines, are kept for the caller.
pub(crate) const MOST_DROPPED_LINES: usize = 100;

pub(crate) struct Block {
    pub buffer: Buffer,
    /// Wrapped lines, joined.
    pub joined: Vec<u8>,
    /// The text that the fast path has unescaped or decoded.
    pub rewritten: Bump,
    /// The general splitter's cells.
    pub cells: Vec<Cell>,
    pub rows: Rows,
    pub plan: Arc<Plan>,
    pub origin: Origin,
    /// The bytes and lines that the rows and dropped lines take. The rest goes to the next block.
    pub consumed: usize,
    pub lines: u32,
    /// The bytes left in the block that a block descriptor began.
    pub block_left: usize,
    pub warnings: Vec<Error>,
    pub skipped_lines: Vec<String>,
    pub footer_lines: Vec<String>,
    /// What comes after the rows, if not more of them.
    pub ending: Option<Ending>,
}

/// What came before a block.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub path: Option<Arc<Path>>,
    pub bytes: u64,
    pub lines: u64,
    pub records: u64,
    pub block_left: usize,
    pub lines_of_earlier_files: u64,
    pub records_of_earlier_files: u64,
}

pub(crate) enum Ending {
    /// Holds the error if `order` does not allow the file to end here.
    File(Option<Error>),
    Limit,
    Failure(Error),
}

impl Block {
    pub fn new(plan: Arc<Plan>) -> Block {
        Block {
            buffer: Buffer::default(),
            joined: Vec::new(),
            rewritten: Bump::new(),
            cells: Vec::new(),
            rows: Rows::default(),
            plan,
            origin: Origin::default(),
            consumed: 0,
            lines: 0,
            block_left: 0,
            warnings: Vec::new(),
            skipped_lines: Vec::new(),
            footer_lines: Vec::new(),
            ending: None,
        }
    }

    pub fn row(&self, index: usize) -> Option<Row> {
        self.rows.get(index, &self.buffer)
    }

    /// Where the next block begins.
    pub fn next_origin(&self) -> Origin {
        Origin {
            bytes: self.origin.bytes + self.consumed as u64,
            lines: self.origin.lines + u64::from(self.lines),
            records: self.origin.records + self.rows.len() as u64,
            block_left: self.block_left,
            ..self.origin.clone()
        }
    }

    /// Drops the rows and their bytes, and keeps the rest.
    pub fn recycle(&mut self) {
        if self.consumed > 0 {
            self.buffer.discard(self.consumed);
        }
        self.restart(self.next_origin());
    }

    pub fn restart(&mut self, origin: Origin) {
        self.block_left = origin.block_left;
        (self.origin, self.consumed, self.lines, self.ending) = (origin, 0, 0, None);
        self.rows.clear();
        self.cells.clear();
        self.joined.clear();
        self.rewritten.reset();
    }

    /// Ends the reading in this block, if it brings the records of all files up to `limit`.
    pub fn stop_after(&mut self, limit: u64) {
        let left = limit.saturating_sub(self.origin.records_of_earlier_files + self.origin.records);
        if left > self.rows.len() as u64 {
            return;
        } else if let Some(row) = self.row(left as usize) {
            (self.consumed, self.lines) = (row.raw.start as usize, row.line);
        }
        self.rows.truncate(left as usize);
        self.ending = Some(Ending::Limit);
    }

    /// The place of what follows the rows.
    pub fn place_after_rows(&self) -> Place {
        let next = self.next_origin();
        Place {
            path: next.path,
            line: self.plan.lines.exist().then_some(next.lines + 1),
            record: None,
            byte: Some(next.bytes),
        }
    }
}
