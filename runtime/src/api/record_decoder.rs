//! What every reader has in common at its near end: blocks go in, and records come out.

use crate::plan::Settings;
use crate::read::{Block, Gathered, Gatherer, Hooks, Ledger, RowDecoder};
use crate::{Error, Group, Result};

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
    /// The index of a row that `read_group` has left for `read`, and the warning if it stays
    /// unread.
    pub left: Option<(usize, Error)>,
}

impl Drop for RecordDecoder<'_> {
    fn drop(&mut self) {
        if let Some((index, warning)) = &self.left
            && *index == self.rows.next
            && !std::thread::panicking()
        {
            self.ledger.warn(warning);
        }
    }
}

impl<'h> RecordDecoder<'h> {
    pub fn new(settings: &Settings, hooks: Hooks<'h>) -> RecordDecoder<'h> {
        RecordDecoder {
            ledger: Ledger::new(settings, hooks),
            rows: RowDecoder::default(),
            left: None,
        }
    }

    #[inline(always)]
    pub fn has_row(&self, block: &Block) -> bool {
        self.rows.next < block.rows.len() && !self.ledger.has_ended
    }

    pub fn open(&mut self, block: &mut Block) {
        self.rows.restart();
        self.left = None;
        self.ledger.open(block);
    }

    /// Goes on with a group as far as the block allows. Gives nothing if it needs the next block.
    pub fn gather<G: Group>(
        &mut self,
        gatherer: &mut Gatherer<G::Of>,
        block: &mut Block,
    ) -> Option<Result<Option<G>>> {
        let Gathered { records, left } =
            match gatherer.run(block, &mut self.rows, &mut self.ledger)? {
                Ok(gathered) => gathered,
                Err(error) => return Some(Err(error)),
            };
        self.left = left.map(|warning| (self.rows.next, warning));
        Some(Ok(if records.is_empty() { None } else { G::__build(&mut records.into_iter()) }))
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
