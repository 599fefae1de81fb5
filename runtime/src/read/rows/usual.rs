//! The fast path for rows: runs of them with nothing unusual about their shape. Whatever stops a
//! run goes to `classify`, which would have judged the rest alike.

use super::{Block, Row, Span};
use crate::control::Progression;
use crate::plan::{Plan, begins_with};
use crate::raw::{Buffer, RowEnd, count_all};

/// Where a row ends, and where its cells are.
#[derive(Clone, Copy)]
struct RowBounds {
    end: usize,
    next: usize,
    cells: Span,
    /// The lines from the start of the block to `next`.
    lines: u32,
}

/// What the scanner has found, and how far the rows have come through it.
pub(super) struct Scanned<'s> {
    pub ends: &'s [RowEnd],
    pub first_cell: usize,
    /// The hidden line ends that the block's count already includes.
    pub hidden_lines: u32,
}

pub(super) struct Run<'r> {
    pub plan: &'r Plan,
    pub block: &'r mut Block,
    pub order: &'r mut Progression,
    /// Where the bytes that may be used end.
    pub end: usize,
    pub limit: usize,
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
        let required = plan
            .lines
            .required
            .as_ref()
            .map_or(Self::ANY, |end| if end.len() > 1 { Self::PAIR } else { end[0].into() });
        LineEnds { pair, required }
    }

    /// Where the next row begins, if that is certain and the line end is allowed.
    #[inline(always)]
    fn next(self, bytes: &[u8], end: usize) -> Option<usize> {
        let first = u16::from(*bytes.get(end)?);
        let is_pair = first == self.pair[0] && u16::from(*bytes.get(end + 1)?) == self.pair[1];
        let is_allowed =
            self.required == Self::ANY || self.required == if is_pair { Self::PAIR } else { first };
        is_allowed.then_some(end + 1 + usize::from(is_pair))
    }
}

impl Run<'_> {
    pub fn delimited(self, scanned: &mut Scanned<'_>) {
        let (line_ends, trailing) =
            (LineEnds::of(self.plan), usize::from(self.plan.dialect.trailing_delimiter));
        let (plan, first_row, count) = (self.plan, self.block.rows.len(), scanned.ends.len());
        let (mut ends, mut first_cell, mut hidden_lines) =
            (scanned.ends.iter(), scanned.first_cell, scanned.hidden_lines);
        let mut before = (first_cell, hidden_lines);
        let block = self.take::<false>(count, |buffer, bytes, _, lines| {
            before = (first_cell, hidden_lines);
            let row_end = ends.next()?;
            let next_cell = row_end.next_cell as usize;
            let end = buffer.cell_start(next_cell) - 1;
            let next = line_ends
                .next(bytes, end)
                .filter(|_| trailing == 0 || buffer.cell_start(next_cell - 1) == end)?;
            let extent = RowBounds {
                end,
                next,
                cells: Span::new(first_cell..next_cell - trailing),
                lines: lines + 1 + row_end.hidden_lines - hidden_lines,
            };
            (first_cell, hidden_lines) = (next_cell + (next - end - 1), row_end.hidden_lines);
            Some(extent)
        });
        (scanned.first_cell, scanned.hidden_lines) = before;
        scanned.ends = &scanned.ends[block.rows.len() - first_row..];
        if plan.columns.is_some() {
            (first_row..block.rows.len()).for_each(|index| {
                block.rows[index] =
                    super::classify::with_fast_span(plan, &mut block.buffer, block.rows[index])
            });
        }
    }

    /// `ends` has the offset of each byte of a line end.
    pub fn fixed_lines(self, ends: &mut &[u32]) {
        let (line_ends, mut rest, mut before) = (LineEnds::of(self.plan), *ends, *ends);
        self.take::<true>(rest.len(), |_, bytes, _, lines| {
            before = rest;
            let end = *rest.first()? as usize;
            let next = line_ends.next(bytes, end)?;
            rest = rest.get(next - end..)?;
            Some(RowBounds { end, next, cells: Span::default(), lines: lines + 1 })
        });
        *ends = before;
    }

    /// Takes the lines that are as long as the first and end as it does. Where each ends is then
    /// arithmetic, and one count shows that none holds another line end.
    pub fn even_lines(self, first_bytes: [u8; 3]) {
        let (start, bytes) = (self.block.consumed, self.block.buffer.padded().take(self.end));
        let Some(line) = self.plan.lines.next(bytes.bytes(), start, false) else { return };
        if LineEnds::of(self.plan).next(bytes.bytes(), line.end) != Some(line.next) {
            return;
        }
        let (length, stride, lines) =
            (line.end - start, line.next - start, &bytes.bytes()[start..]);
        let ends_alike =
            |line: &&[u8]| line[length] == lines[length] && line[stride - 1] == lines[stride - 1];
        // The last line is left, as its CR could yet turn out to be half of a pair.
        let count = lines.chunks_exact(stride).take_while(ends_alike).count().saturating_sub(1);
        let mut line_ends = 0;
        count_all(bytes.skip(start).take((count + 1) * stride), first_bytes, &mut line_ends);
        if line_ends == (count + 1) * (stride - length) {
            Run { end: start + count * stride, ..self }.evenly(length, stride, 1);
        }
    }

    pub fn back_to_back(self, length: usize) {
        let stride = length + self.plan.dialect.record_gap.unwrap_or(0);
        self.evenly(length, stride, 0);
    }

    fn evenly(self, length: usize, stride: usize, lines_each: u32) {
        let count = (self.end - self.block.consumed) / stride;
        self.take::<true>(count, |_, bytes, start, lines| {
            let (end, next) = (start + length, start + stride);
            (next <= bytes.len()).then_some(RowBounds {
                end,
                next,
                cells: Span::default(),
                lines: lines + lines_each,
            })
        });
    }
}

impl<'r> Run<'r> {
    /// Takes rows from `cut` until it has none or one is unusual. That last call's row is not taken.
    #[inline(always)]
    fn take<const IS_FIXED: bool>(
        self,
        most: usize,
        cut: impl FnMut(&Buffer, &[u8], usize, u32) -> Option<RowBounds>,
    ) -> &'r mut Block {
        self.block.rows.reserve(most);
        match self.plan.layout.variants {
            _ if self.plan.may_need_walk || self.plan.is_general_only => self.block,
            [] => self.take_as::<IS_FIXED, false>(cut),
            _ => self.take_as::<IS_FIXED, true>(cut),
        }
    }

    #[inline(always)]
    fn take_as<const IS_FIXED: bool, const IS_ENUM: bool>(
        self,
        mut cut: impl FnMut(&Buffer, &[u8], usize, u32) -> Option<RowBounds>,
    ) -> &'r mut Block {
        let Run { plan, block, order, end, limit } = self;
        // As locals, these stay in registers.
        let (mut rows, mut start, mut line, buffer) =
            (std::mem::take(&mut block.rows), block.consumed, block.lines, &block.buffer);
        let bytes = &buffer.bytes()[..end];
        let shape = |variant: usize| {
            let record = &plan.records[variant];
            let varies = record.tree.varies && plan.columns.is_none();
            (if varies { usize::MAX } else { plan.wanted_length(record) }, &record.fixtures[..])
        };
        let (only_shape, has_view) = (shape(0), plan.has_ascii_view());
        while let Some(RowBounds { end, next, cells, lines }) = cut(buffer, bytes, start, line) {
            let Some(data) = bytes.get(start..end) else { break };
            let row = FastRowView::<IS_FIXED> { buffer, data, cells };
            let Some(variant) = (if IS_ENUM { row.variant(plan) } else { Some(0) }) else { break };
            let (wanted, fixtures) = if IS_ENUM { shape(variant) } else { only_shape };
            if wanted != if IS_FIXED { data.len() } else { cells.len as usize }
                || data.len() > limit
                || plan.may_be_blank(data)
                || !fixtures.iter().all(|(position, bytes)| row.has(*position, bytes))
                || (IS_ENUM && !order.try_advance(variant))
            {
                break;
            }
            let data = Span::new(start..end);
            let fast = if !IS_FIXED {
                cells
            } else if has_view {
                data
            } else {
                Span::default()
            };
            rows.push(Row {
                raw: Span::new(start..next),
                data,
                cells,
                fast,
                line,
                variant: variant as u16,
                is_scanned: !IS_FIXED,
                ..Row::default()
            });
            (start, line) = (next, lines);
        }
        (block.rows, block.consumed, block.lines) = (rows, start, line);
        block
    }
}

struct FastRowView<'v, const IS_FIXED: bool> {
    buffer: &'v Buffer,
    data: &'v [u8],
    cells: Span,
}

impl<const IS_FIXED: bool> FastRowView<'_, IS_FIXED> {
    /// The cell at this position, or a fixed-width row from there on.
    #[inline(always)]
    fn at(&self, position: usize) -> Option<&[u8]> {
        if IS_FIXED {
            return self.data.get(position..);
        }
        Some(
            self.buffer
                .cells(self.cells.start as usize, self.cells.len as usize)
                .text(position)?
                .0
                .bytes(),
        )
    }

    #[inline(always)]
    fn has(&self, position: usize, constant: &[u8]) -> bool {
        self.at(position).is_some_and(|bytes| {
            begins_with(bytes, constant) && (IS_FIXED || bytes.len() == constant.len())
        })
    }

    /// The variant, where one byte names the only one that can match, and it does.
    #[inline(always)]
    fn variant(&self, plan: &Plan) -> Option<usize> {
        let keys = plan.keys.as_ref()?;
        let key = self.at(keys.position)?;
        let variant = usize::from(keys.variants[usize::from(*key.first()?)]?);
        let has_tags =
            || plan.records[variant].tags.iter().all(|tag| self.has(tag.columns.start, &tag.bytes));
        ((keys.are_whole_tags && (IS_FIXED || key.len() == 1)) || has_tags()).then_some(variant)
    }
}
