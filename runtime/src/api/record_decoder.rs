//! What every reader has in common at its near end: blocks go in, and records come out.

use crate::plan::Settings;
use crate::read::{Block, Hooks, Ledger, RowDecoder};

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

/// Turns blocks of rows into records, and settles each in its turn.
pub(super) struct RecordDecoder<'h> {
    pub ledger: Ledger<'h>,
    pub rows: RowDecoder,
}

impl<'h> RecordDecoder<'h> {
    pub fn new(settings: &Settings, hooks: Hooks<'h>) -> RecordDecoder<'h> {
        RecordDecoder { ledger: Ledger::new(settings, hooks), rows: RowDecoder::default() }
    }

    #[inline(always)]
    pub fn has_row(&self, block: &Block) -> bool {
        self.rows.next < block.rows.len() && !self.ledger.has_ended
    }

    pub fn open(&mut self, block: &mut Block) {
        self.rows.restart();
        self.ledger.open(block);
    }

    pub fn progress(&self, block: &Block) -> Progress {
        let (origin, next) = (&block.origin, self.rows.next);
        // What follows the last row that was read may or may not be in this block.
        let is_finished = self.ledger.has_ended || self.ledger.has_closed_file;
        let lines = if is_finished && next >= block.rows.len() {
            block.lines
        } else {
            block.lines_before(next)
        };
        Progress {
            records: origin.records_of_earlier_files
                + origin.records
                + next.min(block.rows.len()) as u64,
            lines: origin.lines_of_earlier_files + origin.lines + u64::from(lines),
            ..Progress::default()
        }
    }
}
