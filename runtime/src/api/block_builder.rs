//! What every reader has in common at its far end: bytes go in, and blocks of rows come out.

use super::Setup;
use crate::layout::Layout;
use crate::plan::Plan;
use crate::read::{Block, Ending, Framer};
use crate::{Error, Result};
use std::sync::Arc;

/// A block of this size stays in the processor's cache from the read to the last record.
const BLOCK_LEN: usize = 64 << 10;

/// A short file need not pay for clearing a whole block.
const FIRST_BLOCK_LEN: usize = 8 << 10;

/// Framing starts again at an unfinished row, so a long row that trickles in could take
/// quadratic time. Each byte read therefore pays for only so many bytes of scanning.
const SCANS_PER_BYTE: usize = 32;
const FREE_SCAN: usize = 1024;

/// Turns bytes into blocks of rows.
pub(super) struct BlockBuilder {
    pub framer: Framer,
    pub block: Block,
    /// Whether the file at hand has given its last block, and whether no other is to follow.
    pub has_file_ended: bool,
    pub has_stopped: bool,
    /// Whether bytes have come in since the last framing.
    is_stale: bool,
    /// The bytes of scanning that have been paid for.
    credit: usize,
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
            credit: 0,
        };
        failure.into_iter().for_each(|error| builder.fail(error));
        builder
    }

    /// Drops the rows that have been read, and makes room for more bytes.
    pub fn room(&mut self) -> &mut [u8] {
        self.block.recycle();
        let pending = self.block.buffer.bytes().len();
        let len = if self.block.origin.bytes < FIRST_BLOCK_LEN as u64 / 2 {
            FIRST_BLOCK_LEN
        } else {
            BLOCK_LEN
        };
        self.block.buffer.spare(len.saturating_sub(pending).max(len / 2).max(pending / 4))
    }

    /// Takes in the outcome of a read into `room`. Says whether the block has anything to give.
    pub fn filled(&mut self, outcome: std::io::Result<usize>) -> bool {
        match outcome {
            Ok(count) => {
                self.block.buffer.filled(count);
                self.is_stale = count > 0 && !self.is_due(self.block.buffer.bytes().len(), count);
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

    /// Whether it is time to frame `pending` bytes, of which `fresh` have just been read.
    fn is_due(&mut self, pending: usize, fresh: usize) -> bool {
        self.credit =
            (self.credit + SCANS_PER_BYTE * fresh).min(SCANS_PER_BYTE * pending + (1 << 20));
        let Some(left) = self.credit.checked_sub(pending.saturating_sub(FREE_SCAN)) else {
            return false;
        };
        self.credit = left;
        true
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
