//! The bytes of a block that may be used so far, and the lines in them.

use crate::plan::{Cutting, Line, Plan};
use crate::read::block::Block;
use crate::read::row::{Fault, Row, Span};
use crate::{Error, Result};
use std::ops::Range;

/// The line ends within a wrapped record do not count towards its length, up to this.
const MOST_WRAP_BYTES: usize = 1 << 16;

/// How far into a block cutting may go.
#[derive(Clone, Copy)]
pub(in crate::read) struct Reach {
    pub end: usize,
    /// Whether no more bytes will follow `end`.
    pub is_closed: bool,
    /// Whether the file ends there too, so that its last row may lack a line end.
    pub ends_file: bool,
    /// The value of `max_record_bytes`, and what is being held to it.
    pub limit: usize,
    pub subject: &'static str,
}

/// A block as far as a `Reach` goes, seen from its first byte that has not been consumed.
#[derive(Clone, Copy)]
pub(in crate::read) struct Window<'w> {
    pub block: &'w Block,
    pub plan: &'w Plan,
    pub bytes: &'w [u8],
    pub at: usize,
    pub reach: Reach,
}

/// A line as it stands in the file, or a record where there are no lines.
pub(in crate::read) struct PhysicalLine {
    pub start: usize,
    pub data: Range<usize>,
    pub next: usize,
}

impl Reach {
    #[inline]
    pub fn over(self, block: &Block) -> Window<'_> {
        let bytes = &block.buffer.bytes()[..self.end];
        Window { block, plan: &block.plan, bytes, at: block.consumed, reach: self }
    }

    /// Which check finds the excess depends on where a read ends, so all give this one error.
    pub fn too_long(self) -> Error {
        Error::too_long(self.subject, self.limit)
    }
}

/// Whether the last `fresh` bytes of a block that has no whole row may have completed one.
pub(crate) fn may_end_row(block: &Block, fresh: usize) -> bool {
    let (plan, end) = (&*block.plan, block.buffer.bytes().len());
    let reach = Reach { end, is_closed: false, ends_file: false, limit: usize::MAX, subject: "" };
    let Some(longest) = plan.lines.ends.first() else {
        return !matches!(reach.over(block).physical_line(0, &mut { block.block_left }), Ok(None));
    };
    let recent = &block.buffer.bytes()[end.saturating_sub(fresh + longest.len())..];
    plan.lines.ends.iter().any(|line_end| memchr::memmem::find(recent, line_end).is_some())
}

impl<'w> Window<'w> {
    /// Whether a record that was measured off shows that the file has lines, which it is out of
    /// step with.
    pub fn has_slipped(self, data: Range<usize>, next: usize) -> bool {
        let (plan, gap) = (self.plan, &self.bytes[data.end..next]);
        if plan.cutting != Cutting::Lengths || plan.is_binary {
            return false;
        }
        let line_ends = plan.encoding.line_ends();
        let lacks_last_gap = gap.is_empty() && plan.dialect.record_gap.is_some_and(|gap| gap > 0);
        let is_in_step = lacks_last_gap || line_ends.iter().any(|end| gap.starts_with(end));
        !is_in_step && plan.encoding.contains(&self.bytes[data], &line_ends[1])
    }

    pub fn rest(self) -> &'w [u8] {
        &self.bytes[self.at..]
    }

    /// The line that begins at `at`, if it is all there.
    pub fn line(self, at: usize) -> Option<Line> {
        self.plan.lines.next(self.bytes, at, self.reach.is_closed)
    }

    /// The line or record at `at`, if there is a whole one.
    pub fn physical_line(self, at: usize, block_left: &mut usize) -> Result<Option<PhysicalLine>> {
        let line = match self.plan.dialect.rdw {
            Some(form) => super::descriptor::described(self, at, form, block_left)?,
            None if self.plan.lines.exist() => self.line(at).map(|line| PhysicalLine {
                start: at,
                data: at..line.end,
                next: line.next,
            }),
            None => self.measured(at, self.plan.common_length.unwrap_or(1)),
        };
        match line {
            Some(line) if line.data.end > self.reach.end => Err(Error::row(format_args!(
                "the file ends {} bytes into a record",
                self.reach.end - line.start
            ))),
            Some(line) if line.data.len() > self.reach.limit => Err(self.reach.too_long()),
            line => Ok(line),
        }
    }

    /// The record of `length` at `at`. If the input ends in it, its data reaches past the end.
    pub fn measured(self, at: usize, length: usize) -> Option<PhysicalLine> {
        let (rest, Reach { end, is_closed, .. }) = (&self.bytes[at..], self.reach);
        let gap = self.plan.dialect.record_gap.unwrap_or(0);
        // A character may have been cut by the end of a read.
        let lookahead = gap + if self.plan.counts_chars { 4 } else { 0 };
        match self.plan.advance(rest, length) {
            Some(len) if is_closed || len + lookahead <= rest.len() => {
                Some(PhysicalLine { start: at, data: at..at + len, next: end.min(at + len + gap) })
            }
            None if is_closed && !self.plan.lines.is_tail(rest) => {
                let data = at..end + length - self.plan.width(rest);
                Some(PhysicalLine { start: at, data, next: end })
            }
            _ => None,
        }
    }

    /// A row of these bytes, with the fault of a line end that is not the declared one.
    pub fn row(self, start: usize, line: Line) -> Row {
        let (raw, data) = (Span::new(start..line.next), Span::new(start..line.end));
        let (row, lines) = (Row { raw, data, ..Row::default() }, &self.plan.lines);
        let found = &self.bytes[line.end..line.next];
        match &lines.required {
            Some(required) if !found.is_empty() && found != required => {
                row.with_fault(Fault::WrongLineEnd, 0)
            }
            _ if found.is_empty()
                && !self.plan.is_binary
                && lines.ends_unfinished(&self.bytes[data.range()]) =>
            {
                row.with_fault(Fault::UnfinishedTerminator, 0)
            }
            _ => row,
        }
    }

    /// Refuses to wait for the end of something that is too long already.
    pub fn check_pending(self) -> Result<()> {
        let Plan { lines, dialect, .. } = self.plan;
        let line_end = lines.ends.first().unwrap_or(&lines.written).len();
        let wraps = line_end.saturating_mul(dialect.wrapped_lines).min(MOST_WRAP_BYTES);
        let pending = self.reach.end.saturating_sub(self.at);
        if !self.reach.is_closed && pending > self.reach.limit + wraps + line_end + 16 {
            return Err(self.reach.too_long());
        }
        Ok(())
    }
}
