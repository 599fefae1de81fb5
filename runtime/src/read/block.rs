//! A stretch of input with the rows found in it: all that decoding them needs.

use super::notice::{Concern, Notice};
use super::row::Row;
use super::rows::Rows;
use crate::column::delimited::split::Cell;
use crate::error::Place;
use crate::plan::Plan;
use crate::raw::Buffer;
use crate::{Error, Result};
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
    /// The lines that come before the block's part of the body.
    pub prelude_lines: u32,
    pub notices: Vec<Notice>,
    pub notices_given: std::cell::Cell<usize>,
    pub skipped_lines: Vec<String>,
    pub footer_lines: Vec<String>,
    /// Present in the first block after them.
    pub skipped_bytes: Option<Vec<u8>>,
    /// These count once the block ends its file.
    pub footer_bytes: Vec<u8>,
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

impl crate::raw::Holder for Block {
    fn buffer(&mut self) -> &mut Buffer {
        &mut self.buffer
    }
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
            prelude_lines: 0,
            notices: Vec::new(),
            notices_given: Default::default(),
            skipped_lines: Vec::new(),
            footer_lines: Vec::new(),
            skipped_bytes: None,
            footer_bytes: Vec::new(),
            ending: None,
        }
    }

    /// About how much memory its bytes and rows take.
    #[cfg(feature = "rayon")]
    pub fn memory(&self) -> usize {
        2 * self.buffer.bytes().len()
            + size_of_val(self.rows.runs())
            + size_of_val(&self.notices[..])
    }

    pub fn row(&self, index: usize) -> Option<Row> {
        self.rows.get(index, &self.buffer)
    }

    /// Adds a warning, to be given after the rows so far.
    pub fn warn(&mut self, concern: Concern) {
        self.notices.push(Notice { before: self.rows.len(), concern });
    }

    /// The lines up to the end of the row before this one.
    pub fn lines_before(&self, index: usize) -> u32 {
        let Some(row) = self.row(index.wrapping_sub(1)) else { return self.prelude_lines };
        let (lines, raw) = (&self.plan.lines, &self.buffer.bytes()[row.raw.range()]);
        if self.plan.dialect.fixed && !row.is_joined {
            return row.line + u32::from(lines.exist());
        }
        let is_open = !lines.ends.iter().any(|end| raw.ends_with(end));
        row.line + lines.count_ends(raw) as u32 + u32::from(is_open)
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
        self.prelude_lines = 0;
        self.notices.clear();
        self.notices_given.set(0);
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
        }
        let left = left as usize;
        self.lines = self.lines_before(left);
        self.consumed = self.row(left).map_or(self.consumed, |row| row.raw.start as usize);
        self.notices.retain(|notice| notice.before < left || (left == 0 && notice.row().is_none()));
        self.rows.truncate(left);
        // Whether the footer has been seen by now would depend on the size of the reads.
        if self.plan.dialect.page.is_none() {
            self.footer_lines.clear();
        }
        self.ending = Some(Ending::Limit);
    }

    /// For those who want only the framing of a file: fails if that has.
    pub fn take_failure(&mut self) -> Result<()> {
        if let Some(Ending::Failure(error)) = self.ending.take() { Err(error) } else { Ok(()) }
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
