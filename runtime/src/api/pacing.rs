//! When to frame an unfinished row again.
//!
//! Framing starts again at the row's beginning, so a long row that trickles in could take quadratic
//! time. Each byte read therefore pays for only so many bytes of scanning. Enough is kept in
//! reserve for the read that completes the row, so that a live stream is never kept waiting.

use crate::read::{Block, may_end_row};

const SCANS_PER_BYTE: usize = 32;
const FREE_SCAN: usize = 1024;

#[derive(Default)]
pub(super) struct Pacing {
    credit: usize,
    /// The offset in the file up to which quotes have been counted, and whether one is open there.
    quotes: (u64, bool),
}

impl Pacing {
    /// Whether it is time to frame the block, whose last `fresh` bytes have just been read.
    pub fn is_due(&mut self, block: &Block, fresh: usize) -> bool {
        let pending = block.buffer.bytes().len();
        self.credit =
            (self.credit + SCANS_PER_BYTE * fresh).min(SCANS_PER_BYTE * pending + (1 << 20));
        let cost = pending.saturating_sub(FREE_SCAN);
        let is_due = self.credit >= 2 * cost
            || (self.credit >= cost && !self.is_in_quotes(block) && may_end_row(block, fresh));
        self.credit -= if is_due { cost } else { 0 };
        is_due
    }

    fn is_in_quotes(&mut self, block: &Block) -> bool {
        let Some(quote) = &block.plan.symbols.quote else { return false };
        let (start, bytes) = (block.origin.bytes, block.buffer.bytes());
        if self.quotes.0 <= start || self.quotes.0 > start + bytes.len() as u64 {
            self.quotes = (start, false);
        }
        let uncounted = &bytes[(self.quotes.0 - start) as usize..];
        let count = memchr::memmem::find_iter(uncounted, quote).count();
        self.quotes = (start + bytes.len() as u64, self.quotes.1 ^ (count % 2 == 1));
        self.quotes.1
    }
}
