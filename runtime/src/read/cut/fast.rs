//! Cutting many rows at once, from the line ends that vector code has found or by arithmetic.

use super::{Reach, Window};
use crate::plan::Plan;
use crate::raw::{Buffer, RowEnd, Syntax, count_all, find_all};
use crate::read::block::{Block, Span};

/// Where a row ends, and what the fast path may read of it.
#[derive(Clone, Copy)]
pub(in crate::read) struct RowBounds {
    pub end: usize,
    pub next: usize,
    /// Its cells, or the bytes of a fixed-width row.
    pub fast: Span,
    pub lines: u32,
    /// Whether it ends as declared. If not, the general path has something to say about it.
    pub ends_well: bool,
}

/// Rows that have been found, one after another.
pub(in crate::read) trait FoundRows: Copy {
    const IS_FIXED: bool;

    /// No more than so many are left.
    fn most(&self) -> usize;

    /// Takes the row that begins at `start`, if its end is certain.
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], start: usize) -> Option<RowBounds>;
}

/// How long a line end is, from its first byte.
#[derive(Clone, Copy)]
struct LineEnds {
    /// CR and LF, or no bytes at all under another terminator.
    pair: [u16; 2],
    /// The only lone byte that is allowed, or `ANY`. The pair counts as `PAIR`.
    required: u16,
}

impl LineEnds {
    const ANY: u16 = 0x100;
    const PAIR: u16 = 0x101;

    fn of(plan: &Plan) -> LineEnds {
        let pair = match plan.lines.ends[0][..] {
            [first, second] if plan.lines.are_usual() => [first.into(), second.into()],
            _ => [Self::ANY; 2],
        };
        let required = match plan.lines.required.as_deref() {
            None => Self::ANY,
            Some(&[byte]) => byte.into(),
            Some(_) => Self::PAIR,
        };
        LineEnds { pair, required }
    }

    /// The length of the line end at `end` if that is certain, and whether it is allowed.
    #[inline(always)]
    fn at(self, bytes: &[u8], end: usize) -> Option<(usize, bool)> {
        let first = u16::from(*bytes.get(end)?);
        let is_pair = first == self.pair[0] && u16::from(*bytes.get(end + 1)?) == self.pair[1];
        let is_allowed =
            self.required == Self::ANY || self.required == if is_pair { Self::PAIR } else { first };
        Some((1 + usize::from(is_pair), is_allowed))
    }
}

/// The same for a line end that was found in a shadow, whose bytes need not be the file's.
fn shadowed_line_end(plan: &Plan, bytes: &[u8], end: usize) -> Option<(usize, bool)> {
    let rest = bytes.get(end..).filter(|rest| !plan.lines.may_grow(rest))?;
    let found = &rest[..plan.lines.end_len(rest)?];
    Some((found.len(), plan.lines.required.as_ref().is_none_or(|required| required == found)))
}

/// The rows that the scanner has found. They are plain without a shadow or a long delimiter.
#[derive(Clone, Copy)]
pub(in crate::read) struct ScannedRows<'s, const IS_PLAIN: bool> {
    plan: &'s Plan,
    ends: &'s [RowEnd],
    line_ends: LineEnds,
    first_cell: usize,
    /// The line ends within the rows so far.
    hidden_lines: u32,
    has_trailing_delimiter: bool,
}

impl<'s, const IS_PLAIN: bool> ScannedRows<'s, IS_PLAIN> {
    pub fn scan(
        plan: &'s Plan,
        syntax: &Syntax,
        block: &mut Block,
        reach: Reach,
        ends: &'s mut Vec<RowEnd>,
    ) -> Self {
        let range = block.buffer.to_shadow(block.consumed)..block.buffer.to_shadow(reach.end);
        let first_cell = block.buffer.scan(syntax, range, ends);
        ScannedRows {
            plan,
            ends,
            line_ends: LineEnds::of(plan),
            first_cell,
            hidden_lines: 0,
            has_trailing_delimiter: plan.dialect.trailing_delimiter,
        }
    }
}

impl<const IS_PLAIN: bool> FoundRows for ScannedRows<'_, IS_PLAIN> {
    const IS_FIXED: bool = false;

    fn most(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], _: usize) -> Option<RowBounds> {
        let (row_end, ends) = self.ends.split_first()?;
        let next_cell = row_end.next_cell as usize;
        let found = buffer.cell_start(next_cell) - 1;
        let (mut count, mut end) = (next_cell - self.first_cell, found);
        let ((len, mut ends_well), unit) = if IS_PLAIN {
            (self.line_ends.at(bytes, end)?, 1)
        } else {
            (count, end) = (count.div_ceil(self.plan.fast.cell_stride()), buffer.to_bytes(found));
            (shadowed_line_end(self.plan, bytes, end)?, self.plan.encoding.unit_len())
        };
        if self.has_trailing_delimiter {
            ends_well &= buffer.cell_start(next_cell - 1) == found;
            count -= usize::from(ends_well);
        }
        let fast = Span::new(self.first_cell..self.first_cell + count);
        let lines = 1 + row_end.hidden_lines - self.hidden_lines;
        // Between a CR and its LF the scanner has found a cell that is none.
        (self.ends, self.first_cell) = (ends, next_cell + len / unit - 1);
        self.hidden_lines = row_end.hidden_lines;
        Some(RowBounds { end, next: end + len, fast, lines, ends_well })
    }
}

/// Fixed-width lines of any length.
#[derive(Clone, Copy)]
pub(in crate::read) struct FixedLines<'s> {
    plan: &'s Plan,
    /// The offset of each byte of a line end, in the shadow where that is narrower.
    ends: &'s [u32],
    line_ends: LineEnds,
    is_narrowed: bool,
}

impl<'s> FixedLines<'s> {
    pub fn find(
        plan: &'s Plan,
        window: Window<'_>,
        first_bytes: [u8; 3],
        ends: &'s mut Vec<u32>,
    ) -> Self {
        let (buffer, is_narrowed) = (&window.block.buffer, plan.encoding.unit_len() > 1);
        let place = |at| if is_narrowed { buffer.to_shadow(at) } else { at };
        find_all(
            buffer.padded().take(place(window.reach.end)),
            place(window.at),
            first_bytes,
            ends,
        );
        FixedLines { plan, ends, line_ends: LineEnds::of(plan), is_narrowed }
    }
}

impl FoundRows for FixedLines<'_> {
    const IS_FIXED: bool = true;

    fn most(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], start: usize) -> Option<RowBounds> {
        let found = *self.ends.first()? as usize;
        let (fast, end) = match self.is_narrowed {
            true => (Span::new(buffer.to_shadow(start)..found), buffer.to_bytes(found)),
            false => (Span::new(start..found), found),
        };
        let (len, ends_well) = match self.is_narrowed {
            true => shadowed_line_end(self.plan, bytes, end)?,
            false => self.line_ends.at(bytes, end)?,
        };
        self.ends = self.ends.get(len >> usize::from(self.is_narrowed)..)?;
        Some(RowBounds { end, next: end + len, fast, lines: 1, ends_well })
    }
}

/// Rows of one length, whose ends are a matter of arithmetic.
#[derive(Clone, Copy)]
pub(in crate::read) struct EvenRows {
    length: usize,
    stride: usize,
    lines_each: u32,
    count: usize,
}

impl EvenRows {
    /// The lines that are as long as the first and end as it does, if one count shows that none
    /// holds another line end.
    pub fn of_lines(window: Window<'_>, first_bytes: [u8; 3]) -> Option<EvenRows> {
        let Window { plan, bytes, at, .. } = window;
        let line = plan.lines.next(bytes, at, false)?;
        if LineEnds::of(plan).at(bytes, line.end) != Some((line.next - line.end, true)) {
            return None;
        }
        let (length, stride, lines) = (line.end - at, line.next - at, window.rest());
        let ends_alike =
            |line: &&[u8]| line[length] == lines[length] && line[stride - 1] == lines[stride - 1];
        let alike = lines.chunks_exact(stride).take_while(ends_alike).count();
        let mut line_ends = 0;
        count_all(
            window.block.buffer.padded().skip(at).take(alike * stride),
            first_bytes,
            &mut line_ends,
        );
        // The last line is left, as its CR could yet turn out to be half of a pair.
        let rows = EvenRows { length, stride, lines_each: 1, count: alike.checked_sub(1)? };
        (line_ends == alike * (stride - length)).then_some(rows)
    }

    pub fn back_to_back(window: Window<'_>, length: usize) -> EvenRows {
        let stride = length + window.plan.dialect.record_gap.unwrap_or(0);
        EvenRows { length, stride, lines_each: 0, count: window.rest().len() / stride }
    }
}

impl FoundRows for EvenRows {
    const IS_FIXED: bool = true;

    fn most(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn next(&mut self, _: &Buffer, _: &[u8], start: usize) -> Option<RowBounds> {
        self.count = self.count.checked_sub(1)?;
        let (end, next) = (start + self.length, start + self.stride);
        Some(RowBounds {
            end,
            next,
            fast: Span::new(start..end),
            lines: self.lines_each,
            ends_well: true,
        })
    }
}
