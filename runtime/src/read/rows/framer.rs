//! What lasts from one block of a file to the next.

use super::prelude::Stage;
use super::{Block, Ending};
use crate::control::Progression;
use crate::plan::{Plan, Settings};
use crate::raw::RowEnd;
use crate::read::{Probe, Scratch};
use crate::{Error, Result};
use std::sync::Arc;

/// Framing starts again at an unfinished row, so a long row that trickles in could take
/// quadratic time. Each byte read therefore pays for only so many bytes of scanning.
const SCANS_PER_BYTE: usize = 32;
const FREE_SCAN: usize = 1024;

/// The line ends within a wrapped record do not count towards its length, up to this.
const MOST_WRAP_BYTES: usize = 1 << 16;

pub(crate) struct Framer {
    pub settings: Arc<Settings>,
    pub probe: Probe,
    /// The rows that have left the fast path.
    pub detours: u64,
    /// The plan before a file's mark or header has had its say.
    declared: Arc<Plan>,
    pub(super) stage: Stage,
    pub order: Progression,
    /// The bytes left in the block that a block descriptor began.
    pub(super) block_left: usize,
    /// Whether the last page's last line had something on it.
    pub(super) pages_end_in_text: bool,
    /// Whether the input is cut from a file, with no footer at its end.
    pub(super) is_part: bool,
    pub(super) dropped: [usize; 2],
    credit: usize,
    pub(super) scratch: Scratch,
    pub(super) row_ends: Vec<RowEnd>,
    pub(super) line_ends: Vec<u32>,
}

/// One call's work on one block, whose `consumed` and `lines` say how far it has come.
pub(super) struct Pass<'p> {
    pub framer: &'p mut Framer,
    pub block: &'p mut Block,
    pub plan: Arc<Plan>,
    pub limit: usize,
    /// Where the bytes that may be used end, and whether that end is final.
    pub end: usize,
    pub is_closed: bool,
}

impl Framer {
    pub fn new(settings: Arc<Settings>, probe: Probe, declared: Arc<Plan>) -> Framer {
        Framer {
            stage: Stage::Mark,
            order: Progression::new(declared.layout),
            block_left: 0,
            pages_end_in_text: false,
            is_part: false,
            dropped: [0; 2],
            credit: 0,
            scratch: Scratch::default(),
            row_ends: Vec::new(),
            line_ends: Vec::new(),
            settings,
            probe,
            detours: 0,
            declared,
        }
    }

    /// Gets ready for another file, which `block` is to hold.
    pub fn restart(&mut self, block: &mut Block) {
        *self = Framer::new(self.settings.clone(), self.probe, self.declared.clone());
        block.plan = self.declared.clone();
        block.buffer.set(&[]);
    }

    /// Gets ready for rows from the middle of a file.
    pub fn start_part(&mut self) {
        (self.stage, self.is_part, self.block_left) = (Stage::Body, true, 0);
    }

    pub fn is_past_header(&self) -> bool {
        matches!(self.stage, Stage::Body)
    }

    /// Whether it is time to frame `pending` bytes, of which `fresh` have just been read.
    pub fn is_due(&mut self, pending: usize, fresh: usize) -> bool {
        self.credit =
            (self.credit + SCANS_PER_BYTE * fresh).min(SCANS_PER_BYTE * pending + (1 << 20));
        let Some(left) = self.credit.checked_sub(pending.saturating_sub(FREE_SCAN)) else {
            return false;
        };
        self.credit = left;
        true
    }

    /// Finds the rows of a block that has none yet.
    pub fn frame(&mut self, block: &mut Block, is_last: bool) {
        let (plan, limit, end) =
            (block.plan.clone(), self.settings.max_record_bytes, block.buffer.bytes().len());
        let outcome = Pass { framer: self, block, plan, limit, end, is_closed: is_last }.run();
        let locate = |error: Error, block: &Block| {
            if error.byte().is_some() { error } else { error.at(block.place_after_rows()) }
        };
        block.ending = match outcome {
            Err(error) => Some(Ending::Failure(locate(error, block))),
            Ok(()) if is_last => {
                Some(Ending::File(self.order.check_end().map(|error| locate(error, block))))
            }
            Ok(()) => None,
        };
        if let Some(limit) = self.settings.limit.filter(|_| self.is_past_header()) {
            block.stop_after(limit);
        }
    }
}

impl Block {
    /// Ends the reading in this block, if it brings the records of all files up to `limit`.
    fn stop_after(&mut self, limit: u64) {
        let left = limit.saturating_sub(self.origin.records_of_earlier_files + self.origin.records);
        if left > self.rows.len() as u64 {
            return;
        } else if let Some(row) = self.rows.get(left as usize) {
            (self.consumed, self.lines) = (row.raw.start as usize, row.line);
        }
        self.rows.truncate(left as usize);
        self.ending = Some(Ending::Limit);
    }
}

impl Pass<'_> {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.block.buffer.bytes()[..self.end]
    }

    #[inline(always)]
    pub fn at(&self) -> usize {
        self.block.consumed
    }

    fn run(&mut self) -> Result<()> {
        if !self.prelude()? {
            return Ok(());
        }
        if let Some(table) = &self.plan.ascii_table {
            self.block.ascii.translate(self.block.buffer.bytes(), table);
        }
        let (len, is_last) = (self.end, self.is_closed);
        let (footer, flaw) = self.find_footer();
        (self.end, self.is_closed) = (footer, is_last && flaw.is_none());
        match self.plan.dialect.page {
            Some(page) => self.pages(page)?,
            None => self.rows()?,
        }
        self.check_pending()?;
        flaw.map_or(Ok(()), Err)?;
        self.end = len;
        if is_last { self.drop_footer() } else { Ok(()) }
    }

    /// Which check finds the excess depends on where a read ends, so all give this one error.
    pub fn too_long(&self) -> Error {
        let what = match self.framer.stage {
            Stage::Header => "the header",
            Stage::Body if self.plan.dialect.page.is_some() => "a page",
            _ => "a record",
        };
        Error::too_long(what, self.limit)
    }

    /// Refuses to wait for the end of something that is too long already.
    pub fn check_pending(&self) -> Result<()> {
        let Plan { lines, dialect, .. } = &*self.plan;
        let line_end = lines.ends.first().unwrap_or(&lines.written).len();
        let wraps = line_end.saturating_mul(dialect.wrapped_lines).min(MOST_WRAP_BYTES);
        let framing = wraps + line_end + 16;
        if !self.is_closed && self.end.saturating_sub(self.at()) > self.limit + framing {
            Err(self.too_long())
        } else {
            Ok(())
        }
    }
}
