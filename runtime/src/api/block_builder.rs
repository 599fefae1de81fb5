//! What every reader has in common: bytes go in, and records come out.

use super::Setup;
use crate::layout::Layout;
use crate::plan::Plan;
use crate::read::{Block, Ending, Framer};
use crate::read::{Hooks, Ledger};
use crate::read::{RowView, Scratch, convert};
use crate::{Error, FlatFile, Result};
use std::sync::Arc;

/// A block of this size stays in the processor's cache from the read to the last record.
const BLOCK_LEN: usize = 64 << 10;

/// How far a reader has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The records read, bad ones included.
    pub records: u64,
    /// The physical lines behind them, skipped ones included.
    pub lines: u64,
    /// The bytes taken from the source, before decompression. It runs ahead of the records.
    pub bytes: u64,
    /// What `bytes` comes to in the end, if the source is regular files.
    pub total_bytes: Option<u64>,
}

/// Turns bytes into blocks of rows.
pub(super) struct BlockBuilder {
    pub framer: Framer,
    pub block: Block,
    /// Whether the file at hand has given its last block, and whether no other is to follow.
    pub has_file_ended: bool,
    pub has_stopped: bool,
    /// Whether bytes have come in since the last framing.
    is_stale: bool,
}

impl BlockBuilder {
    /// Where there is no plan, the error is the first block's ending.
    pub fn new(setup: Setup, plan: Result<Plan>) -> BlockBuilder {
        let (plan, failure) =
            plan.map_or_else(|error| (Plan::of_nothing(), Some(error)), |plan| (plan, None));
        let plan = Arc::new(plan);
        let (framer, block) =
            (Framer::new(Arc::new(setup.settings), setup.probe, plan.clone()), Block::new(plan));
        let mut builder = BlockBuilder {
            framer,
            block,
            has_file_ended: false,
            has_stopped: false,
            is_stale: false,
        };
        failure.into_iter().for_each(|error| builder.fail(error));
        builder
    }

    /// Drops the rows that have been read, and makes room for more bytes.
    pub fn room(&mut self) -> &mut [u8] {
        self.block.recycle();
        let pending = self.block.buffer.bytes().len();
        self.block
            .buffer
            .spare(BLOCK_LEN.saturating_sub(pending).max(BLOCK_LEN / 2).max(pending / 4))
    }

    /// Takes in the outcome of a read into `room`. Says whether the block has anything to give.
    pub fn filled(&mut self, outcome: std::io::Result<usize>) -> bool {
        match outcome {
            Ok(count) => {
                self.block.buffer.filled(count);
                self.is_stale =
                    count > 0 && !self.framer.is_due(self.block.buffer.bytes().len(), count);
                if !self.is_stale {
                    self.frame(count == 0);
                }
            }
            Err(error) => {
                if self.is_stale {
                    self.frame(false);
                }
                if self.block.ending.is_none() {
                    self.fail(error.into());
                }
            }
        }
        self.block.consumed > 0 || self.block.ending.is_some()
    }

    fn frame(&mut self, is_last: bool) {
        self.framer.frame(&mut self.block, is_last);
        self.has_file_ended = self.block.ending.is_some();
        self.has_stopped = matches!(self.block.ending, Some(Ending::Limit | Ending::Failure(_)));
    }

    pub fn fail(&mut self, error: Error) {
        let has_begun = self.block.next_origin().bytes > 0;
        let error = if has_begun {
            error.at(self.block.place_after_rows())
        } else {
            error.in_file(self.block.origin.path.as_ref())
        };
        (self.block.ending, self.has_file_ended, self.has_stopped) =
            (Some(Ending::Failure(error)), true, true);
    }
}

impl Plan {
    fn of_nothing() -> Plan {
        Plan::new(&Layout::EMPTY, Layout::EMPTY.dialect, false)
            .expect("the default options obey the rules")
    }
}

/// Turns a block's rows into records, one at a time.
pub(super) struct RecordDecoder<'h> {
    pub ledger: Ledger<'h>,
    pub scratch: Scratch,
    /// The index of the next row.
    pub next: usize,
}

impl<'h> RecordDecoder<'h> {
    pub fn new(settings: &crate::plan::Settings, hooks: Hooks<'h>) -> RecordDecoder<'h> {
        RecordDecoder { ledger: Ledger::new(settings, hooks), scratch: Scratch::default(), next: 0 }
    }

    #[inline(always)]
    pub fn has_row(&self, block: &Block) -> bool {
        self.next < block.rows.len() && !self.ledger.has_ended
    }

    pub fn open(&mut self, block: &mut Block) {
        self.next = 0;
        self.scratch.reset();
        self.ledger.open(block);
    }

    /// The next row's record or error, unless the row is dealt with in some other way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take<'r, T: FlatFile>(
        &'r mut self,
        block: &'r Block,
    ) -> Option<Result<Option<T::Record<'r>>>> {
        let (index, row) = (self.next, &block.rows[self.next]);
        self.next += 1;
        if row.needs_checks {
            self.scratch.reset();
        }
        let view = RowView { block, row, index, scratch: &self.scratch };
        let Some(record) = convert::<T>(view) else {
            return self.ledger.refuse(view.aside(), self.scratch.outcome.take()).err().map(Err);
        };
        let mut has_news = row.needs_checks && self.scratch.outcome.borrow().warning.is_some();
        if const { !T::LAYOUT.totals.is_empty() } && self.ledger.checks_totals {
            record.__tally(&mut self.ledger.totals);
            has_news |= self.ledger.totals.has_news();
        }
        if has_news
            && let Err(error) =
                self.ledger.accept(view.aside(), self.scratch.outcome.take().warning)
        {
            return Some(Err(error));
        }
        Some(Ok(Some(record)))
    }

    pub fn progress(&self, block: &Block) -> Progress {
        let origin = &block.origin;
        let lines = block.rows.get(self.next).map_or(block.lines, |row| row.line);
        Progress {
            records: origin.records_of_earlier_files
                + origin.records
                + self.next.min(block.rows.len()) as u64,
            lines: origin.lines_of_earlier_files + origin.lines + u64::from(lines),
            ..Progress::default()
        }
    }
}
