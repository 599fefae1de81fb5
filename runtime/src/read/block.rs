//! A stretch of input with the rows found in it: all that converting them needs.

use crate::Error;
use crate::column::delimited::split::Cell;
use crate::error::Place;
use crate::plan::Plan;
use crate::raw::Buffer;
use bumpalo::Bump;
use std::ops::Range;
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
    /// Each is a record, good or bad.
    pub rows: Vec<Row>,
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

#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, len: (range.end - range.start) as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Row {
    /// With its descriptor and line end.
    pub raw: Span,
    /// Without them; in `joined` if the row is.
    pub data: Span,
    /// In the buffer if the row was scanned, else in `cells`.
    pub cells: Span,
    /// The cells or bytes that the fast path may read.
    pub fast: Span,
    /// The lines before it in the block.
    pub line: u32,
    /// A number that goes with the fault.
    pub detail: u32,
    pub variant: u16,
    pub fault: Option<Fault>,
    pub is_scanned: bool,
    pub is_joined: bool,
    /// Whether `quick` counts among the picked cells.
    pub is_picked: bool,
    /// Whether columns can be found only by stepping through the characters.
    pub needs_walk: bool,
    /// Whether there is more to do than read the fields.
    pub needs_checks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The detail is the quote's offset.
    UnclosedQuote,
    /// The detail is the text's offset.
    TextAfterQuote,
    WrongLineEnd,
    /// The last row ends in a line end, or in only part of its terminator.
    UnfinishedTerminator,
    NoTrailingDelimiter,
    /// The detail of this and the next three is the length that was wanted.
    WrongLength,
    Discarded,
    /// Only a warning.
    Cut,
    Leftover,
    /// The detail is the number of lines that are there.
    UnfinishedWrap,
    UnknownTag,
    Ambiguous,
    /// Measuring the row again gives the cause.
    BadCount,
    /// The detail is the state that the order was in.
    OutOfOrder,
    /// No fault: an empty line that is kept as a record of nulls.
    Empty,
}

impl Row {
    pub fn with_fault(self, fault: Fault, detail: usize) -> Row {
        Row { fault: Some(fault), detail: detail as u32, ..self }
    }
}

impl Block {
    pub fn new(plan: Arc<Plan>) -> Block {
        Block {
            buffer: Buffer::default(),
            joined: Vec::new(),
            rewritten: Bump::new(),
            cells: Vec::new(),
            rows: Vec::new(),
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
        } else if let Some(row) = self.rows.get(left as usize) {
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
