//! Cutting many rows at once, from the line ends that vector code has found or by arithmetic.

use super::{Reach, Window};
use crate::plan::Plan;
use crate::raw::{Buffer, RowEnd, count_all, find_all};
use crate::read::block::Block;
use crate::read::row::Span;
use crate::read::rows::Steps;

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

    /// Whether a fixed-width row's span is sure to have a byte for each unit of width.
    fn has_true_widths(&self) -> bool {
        false
    }

    /// Takes the row that begins at `start`, if its end is certain.
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], start: usize) -> Option<RowBounds>;

    /// After `first`, which began on `line`, takes the rows of the same shape that are
    /// `is_ordinary`.
    #[inline(always)]
    fn take_alike(
        &mut self,
        _buffer: &Buffer,
        _bytes: &[u8],
        first: RowBounds,
        _line: u32,
        _is_ordinary: impl Fn(&[u8], Span) -> bool,
    ) -> Alike {
        Alike::none(first)
    }
}

/// The rows after the first of a run.
pub(in crate::read) struct Alike {
    pub count: usize,
    pub steps: Steps,
    /// Where the run ends, and the lines that all of it takes.
    pub next: usize,
    pub lines: u32,
}

impl Alike {
    #[inline(always)]
    pub fn none(first: RowBounds) -> Alike {
        Alike { count: 0, steps: Steps::default(), next: first.next, lines: first.lines }
    }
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
    next_end: usize,
    line_ends: LineEnds,
    first_cell: usize,
    /// The line ends within the rows so far.
    hidden_lines: u32,
    has_trailing_delimiter: bool,
}

impl<'s, const IS_PLAIN: bool> ScannedRows<'s, IS_PLAIN> {
    pub fn new(plan: &'s Plan, ends: &'s [RowEnd], next_end: usize, first_cell: usize) -> Self {
        ScannedRows {
            plan,
            ends,
            next_end,
            line_ends: LineEnds::of(plan),
            first_cell,
            hidden_lines: 0,
            has_trailing_delimiter: plan.dialect.trailing_delimiter,
        }
    }
}

impl<const IS_PLAIN: bool> FoundRows for ScannedRows<'_, IS_PLAIN> {
    const IS_FIXED: bool = false;

    #[inline(always)]
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], _: usize) -> Option<RowBounds> {
        let row_end = self.ends.get(self.next_end)?;
        let next_cell = row_end.next_cell as usize;
        let found = buffer.cell_start(next_cell) - 1;
        let (mut count, mut end) = (next_cell - self.first_cell, found);
        let ((len, mut ends_well), unit) = if IS_PLAIN {
            (self.line_ends.at(bytes, end)?, 1)
        } else {
            let fast = &self.plan.fast;
            (count, end) = (
                (count - fast.indent_cells()).div_ceil(fast.cell_stride()),
                buffer.to_bytes(found),
            );
            (shadowed_line_end(self.plan, bytes, end)?, self.plan.encoding.unit_len())
        };
        if self.has_trailing_delimiter {
            ends_well &= buffer.cell_start(next_cell - 1) == found;
            count -= usize::from(ends_well);
        }
        let fast = Span::new(self.first_cell..self.first_cell + count);
        let lines = 1 + row_end.hidden_lines - self.hidden_lines;
        // Between a CR and its LF the scanner has found a cell that is none.
        (self.next_end, self.first_cell) = (self.next_end + 1, next_cell + len / unit - 1);
        self.hidden_lines = row_end.hidden_lines;
        Some(RowBounds { end, next: end + len, fast, lines, ends_well })
    }

    #[inline(always)]
    fn take_alike(
        &mut self,
        buffer: &Buffer,
        bytes: &[u8],
        first: RowBounds,
        line: u32,
        is_ordinary: impl Fn(&[u8], Span) -> bool,
    ) -> Alike {
        let (end_len, stride) =
            (first.next - first.end, self.first_cell - first.fast.start as usize);
        let (mask, wanted) = match bytes[first.end..first.next] {
            _ if !IS_PLAIN && self.plan.fast.shadow.is_some() => return Alike::none(first),
            [first, second] => (u16::MAX, u16::from_le_bytes([first, second])),
            [lone] if u16::from(lone) != self.line_ends.pair[0] => (0xFF, lone.into()),
            _ => return Alike::none(first),
        };
        let hidden_before = self.hidden_lines + 1 - first.lines;
        let (mut start, mut cell, mut count) = (first.next, self.first_cell, 0);
        for row_end in &self.ends[self.next_end..] {
            let next_cell = row_end.next_cell as usize;
            if next_cell + end_len != cell + stride + 1 {
                break;
            }
            let end = buffer.cell_start(next_cell) - 1;
            let Some((data, &line_end)) =
                bytes.get(start..end + 2).and_then(<[u8]>::split_last_chunk)
            else {
                break;
            };
            if u16::from_le_bytes(line_end) & mask != wanted
                || (self.has_trailing_delimiter && buffer.cell_start(next_cell - 1) != end)
                || !is_ordinary(data, Span { start: cell as u32, ..first.fast })
            {
                break;
            }
            (start, cell, count) = (end + end_len, cell + stride, count + 1);
        }
        let (stride, first_end) = (stride as u32, self.next_end as u32 - 1);
        (self.next_end, self.first_cell) = (self.next_end + count, cell);
        self.hidden_lines = self.ends[self.next_end - 1].hidden_lines;
        Alike {
            count,
            steps: Steps {
                stride,
                fast_stride: stride,
                first_end,
                line: line - hidden_before,
                lines_each: 1,
            },
            next: start,
            lines: 1 + count as u32 + self.hidden_lines - hidden_before,
        }
    }
}

/// Fixed-width lines of any length.
#[derive(Clone, Copy)]
pub(in crate::read) struct FixedLines<'s> {
    plan: &'s Plan,
    /// The offset of each byte of a line end, and the same where the fast path reads the rows.
    ends: &'s [u32],
    fast_ends: &'s [u32],
    /// Where the next row begins there.
    fast_start: usize,
    line_ends: LineEnds,
    /// Whether both offsets are in a shadow, and whether the fast ones are in narrowed UTF-8.
    is_shadowed: bool,
    is_narrowed_utf8: bool,
}

impl<'s> FixedLines<'s> {
    /// `is_wide` says that a character's width and its bytes may differ.
    pub fn find(
        plan: &'s Plan,
        block: &mut Block,
        reach: Reach,
        is_wide: bool,
        first_bytes: [u8; 3],
        [ends, fast_ends]: &'s mut [Vec<u32>; 2],
    ) -> Self {
        let (buffer, is_shadowed) = (&mut block.buffer, plan.encoding.unit_len() > 1);
        let mut range = block.consumed..reach.end;
        let mut narrowed = None;
        if is_shadowed {
            range = buffer.to_shadow(range.start)..buffer.to_shadow(range.end);
        } else if is_wide && plan.encoding.is_utf8() {
            narrowed = {
                let valid = buffer.utf8_len();
                buffer.narrow_utf8(range.start..range.end.min(valid))
            };
        }
        find_all(buffer.padded().take(range.end), range.start, first_bytes, ends);
        if let Some(narrowed) = &narrowed {
            find_all(buffer.padded().take(narrowed.end), narrowed.start, first_bytes, fast_ends);
        }
        FixedLines {
            plan,
            ends,
            fast_ends: if narrowed.is_some() { fast_ends } else { ends },
            is_narrowed_utf8: narrowed.is_some(),
            fast_start: narrowed.unwrap_or(range).start,
            line_ends: LineEnds::of(plan),
            is_shadowed,
        }
    }
}

impl FoundRows for FixedLines<'_> {
    const IS_FIXED: bool = true;

    fn has_true_widths(&self) -> bool {
        self.is_narrowed_utf8
    }

    #[inline(always)]
    fn next(&mut self, buffer: &Buffer, bytes: &[u8], _: usize) -> Option<RowBounds> {
        let (found, fast_end) = (*self.ends.first()? as usize, *self.fast_ends.first()? as usize);
        let end = if self.is_shadowed { buffer.to_bytes(found) } else { found };
        let (len, ends_well) = match self.is_shadowed {
            true => shadowed_line_end(self.plan, bytes, end)?,
            false => self.line_ends.at(bytes, end)?,
        };
        let (fast, units) =
            (Span::new(self.fast_start..fast_end), len >> usize::from(self.is_shadowed));
        (self.ends, self.fast_ends) = (self.ends.get(units..)?, self.fast_ends.get(units..)?);
        self.fast_start = fast_end + units;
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

    #[inline(always)]
    fn take_alike(
        &mut self,
        _: &Buffer,
        bytes: &[u8],
        first: RowBounds,
        _: u32,
        is_ordinary: impl Fn(&[u8], Span) -> bool,
    ) -> Alike {
        let (mut next, mut count) = (first.next, 0);
        for row in bytes[next..].chunks_exact(self.stride).take(self.count) {
            if !is_ordinary(&row[..self.length], Span { start: next as u32, ..first.fast }) {
                break;
            }
            (next, count) = (next + self.stride, count + 1);
        }
        self.count -= count;
        let (stride, lines_each) = (self.stride as u32, self.lines_each);
        let steps = Steps { stride, fast_stride: stride, lines_each, ..Steps::default() };
        Alike { count, steps, next, lines: (1 + count as u32) * lines_each }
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
