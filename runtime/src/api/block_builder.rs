//! What every reader has in common at its far end: bytes go in, and blocks of rows come out.

use super::Setup;
use super::pacing::Pacing;
use crate::layout::Layout;
use crate::plan::Plan;
use crate::raw::{Buffer, Holder, Slice};
use crate::read::{Block, ByteMargins, Ending, Framer, HeldLines};
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;

/// A block of this size stays in the processor's cache from the read to the last record.
const BLOCK_LEN: usize = 64 << 10;

/// A short file need not pay for clearing a whole block.
const FIRST_BLOCK_LEN: usize = 8 << 10;

/// Turns bytes into blocks of rows.
pub(super) struct BlockBuilder {
    pub framer: Framer,
    pub block: Block,
    /// Whether the file at hand has given its last block, and whether no other is to follow.
    pub has_file_ended: bool,
    pub has_stopped: bool,
    /// Whether bytes have come in since the last framing.
    is_stale: bool,
    pacing: Pacing,
    held: Option<HeldLines>,
    margins: ByteMargins,
}

impl Holder for BlockBuilder {
    fn buffer(&mut self) -> &mut Buffer {
        &mut self.block.buffer
    }
}

impl BlockBuilder {
    /// Where there is no plan, the error is the first block's ending.
    pub fn new(setup: Setup, plan: Result<Plan>) -> BlockBuilder {
        let (plan, failure) =
            plan.map_or_else(|error| (empty_plan(), Some(error)), |plan| (plan, None));
        let plan = Arc::new(plan);
        let (framer, block) =
            (Framer::new(Arc::new(setup.settings), setup.probe, plan.clone()), Block::new(plan));
        let mut builder = BlockBuilder {
            margins: ByteMargins::new(&block.plan),
            framer,
            block,
            has_file_ended: false,
            has_stopped: false,
            is_stale: false,
            pacing: Pacing::default(),
            held: None,
        };
        failure.into_iter().for_each(|error| builder.fail(error));
        builder
    }

    /// Gets ready for another file.
    pub fn restart(&mut self) {
        self.framer.restart(&mut self.block);
        self.margins = ByteMargins::new(&self.block.plan);
    }

    /// Whether the bytes that have not been framed are all in the block, and begin with a row.
    #[cfg(feature = "rayon")]
    pub fn is_between_rows(&self) -> bool {
        self.framer.is_past_header() && !self.has_file_ended && self.held.is_none()
    }

    /// The names in the header, once framing has passed it or has stopped.
    pub fn headers(&self) -> Result<&[String]> {
        if self.has_stopped && !self.framer.is_past_header() {
            return Err(Error::new(
                ErrorKind::Header,
                "reading failed before the end of the header",
            )
            .in_file(self.block.origin.path.as_ref()));
        }
        Ok(&self.block.plan.names)
    }

    /// Drops the rows that have been read, and makes room for more bytes.
    pub fn room(&mut self) -> &mut [u8] {
        let len = self.next_read_len();
        self.block.buffer.spare(len)
    }

    /// Takes the bytes after the first `taken` of a slice without copying them, if that can be.
    /// Says how many that was, and whether the block has anything to give.
    pub fn borrow(&mut self, slice: &Slice, taken: usize) -> Option<(usize, bool)> {
        let (count, pending) = (self.next_read_len(), self.block.buffer.bytes().len());
        let is_direct = self.held.is_none() && self.margins.are_passed();
        let range = taken.checked_sub(pending).filter(|_| is_direct)?..taken + count;
        self.block.buffer.borrow(slice, range).then(|| self.took(count))?;
        Some((count, self.has_anything()))
    }

    /// Drops the rows that have been read, and says how many more bytes to read.
    fn next_read_len(&mut self) -> usize {
        self.block.recycle();
        if let Some(awaited) = self.framer.awaited_text.take().filter(|_| self.held.is_none()) {
            let whole_lines = self.block.buffer.bytes().len() - awaited.tail;
            self.held = Some(HeldLines::new(awaited, &self.block.buffer.bytes()[whole_lines..]));
            self.block.buffer.truncate(whole_lines);
        }
        let pending = self.block.buffer.bytes().len();
        let len = if self.block.origin.bytes < FIRST_BLOCK_LEN as u64 / 2 {
            FIRST_BLOCK_LEN
        } else {
            BLOCK_LEN
        };
        len.saturating_sub(pending).max(len / 2).max(pending / 4)
    }

    /// Takes in the outcome of a read into `room`. Says whether the block has anything to give.
    pub fn filled(&mut self, outcome: std::io::Result<usize>) -> bool {
        match outcome {
            Ok(0) => match self.margins.end(&mut self.block) {
                Ok(()) => self.admit(0),
                Err(error) => self.fail(error),
            },
            Ok(count) => match self.margins.sift(&mut self.block, count) {
                0 => {}
                count => self.admit(count),
            },
            Err(error) => {
                if self.is_stale {
                    self.frame(false);
                }
                if self.block.ending.is_none() {
                    self.fail(error.into());
                }
            }
        }
        self.has_anything()
    }

    /// Takes in bytes from the spare room. None at all are the end of the file.
    fn admit(&mut self, count: usize) {
        if self.held.is_some() {
            return self.hold(count);
        }
        self.block.buffer.filled(count);
        self.took(count);
    }

    fn has_anything(&self) -> bool {
        self.block.consumed > 0 || self.block.ending.is_some()
    }

    fn took(&mut self, count: usize) {
        self.is_stale = count > 0 && !self.pacing.is_due(&self.block, count);
        if !self.is_stale {
            self.frame(count == 0);
        }
    }

    /// Moves what has just been read to the lines that are held.
    fn hold(&mut self, count: usize) {
        let (Some(held), Block { buffer, plan, .. }) = (&mut self.held, &mut self.block) else {
            return;
        };
        match held.absorb(plan, buffer.spare(count), self.framer.settings.max_record_bytes) {
            Err(error) => self.fail(error),
            Ok(()) if held.has_ended && !held.has_text => {
                self.held = None;
                self.frame(true);
            }
            Ok(()) => {}
        }
    }

    /// Makes the next block of lines that were held, if there are any to give. The source is then
    /// not to be read.
    pub fn release(&mut self) -> bool {
        let Some(mut held) = self.held.take_if(|held| held.has_text) else { return false };
        self.framer.awaited_text = None;
        let count = held.give(self.room());
        self.block.buffer.filled(count);
        self.framer.text_follows = held.text_follows();
        self.frame(held.is_empty() && held.has_ended);
        self.held = (!held.is_empty()).then_some(held);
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

/// Stands in for a plan that could not be made.
fn empty_plan() -> Plan {
    Plan::new(&Layout::EMPTY, Layout::EMPTY.dialect, false)
        .expect("the default options obey the rules")
}
