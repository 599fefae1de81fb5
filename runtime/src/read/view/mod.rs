//! A view of one row of a block: its bytes, its cells, and what it holds at each position.

mod answers;
mod kept;
mod strict;

use crate::column::delimited::cell;
use crate::column::delimited::split::Cell;
use crate::column::fixed::FixedColumn;
use crate::column::{Arena, Content};
use crate::error::{Change, Remedy, hex};
use crate::layout::{Kind, ResolvedField, Segment};
use crate::plan::{Plan, RecordPlan};
use crate::read::{Block, Fault, Row};
use crate::{Error, ErrorKind, Result};
use answers::Answers;
use flatfile_dialect::{Align, PatternPart, Shift, Term};
pub(crate) use kept::KeptRow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
pub(super) use strict::may_be_refused;

#[derive(Clone, Copy)]
pub(crate) struct RowView<'r> {
    pub block: &'r Block,
    pub row: &'r Row,
    pub index: usize,
    pub scratch: &'r Scratch,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub arena: Arena,
    /// The segments of a row whose length varies.
    pub segments: RefCell<Vec<Segment>>,
    /// The same with their names, laid out once for all the errors of the row at this offset.
    pub named_segments: RefCell<(Option<u64>, Vec<Segment>)>,
    /// For a row that has been walked, a mark for each unit of width.
    pub marks: RefCell<Vec<Mark>>,
    /// The row at hand, if it is unplaced and has been needed whole.
    pub placed: OnceCell<Row>,
    answers: RefCell<Answers>,
    pub outcome: RefCell<Outcome>,
    /// Whether a view is being read, whose bad values are no errors.
    pub is_quiet: std::cell::Cell<bool>,
    /// The values that have left the fast path.
    pub detours: std::cell::Cell<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub offset: u32,
    pub shift: Shift,
    pub begins_character: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub error: Option<Error>,
    pub warning: Option<Error>,
    /// Whether `missing_columns = "discard"` makes the error a warning.
    pub is_discarded: bool,
}

impl Scratch {
    pub fn reset(&mut self) {
        self.arena.reset();
        self.marks.get_mut().clear();
        (self.named_segments.get_mut().0, self.answers.get_mut().row) = (None, None);
        *self.outcome.get_mut() = Outcome::default();
    }
}

impl<'r> RowView<'r> {
    /// A copy for a seldom path, which knows where its row is. Passing the original to a function
    /// would make the optimiser keep it in memory on the fast path too.
    #[inline(always)]
    pub fn aside(self) -> RowView<'r> {
        #[cold]
        #[inline(never)]
        fn copy<'r>(
            block: &'r Block,
            row: &'r Row,
            index: usize,
            scratch: &'r Scratch,
        ) -> RowView<'r> {
            let row = match row.is_unplaced {
                true => scratch.placed.get_or_init(|| block.row(index).unwrap_or(*row)),
                false => row,
            };
            RowView { block, row, index, scratch }
        }
        copy(self.block, self.row, self.index, self.scratch)
    }

    #[inline(always)]
    pub fn plan(self) -> &'r Plan {
        &self.block.plan
    }

    pub fn record(self) -> &'r RecordPlan {
        &self.plan().records[usize::from(self.row.variant)]
    }

    /// The bytes that the row's data and cells are offsets into.
    #[inline]
    pub fn source(self) -> &'r [u8] {
        if self.row.is_joined { &self.block.joined } else { self.block.buffer.bytes() }
    }

    #[inline]
    pub fn data(self) -> &'r [u8] {
        &self.source()[self.row.data.range()]
    }

    pub fn raw(self) -> &'r [u8] {
        &self.block.buffer.bytes()[self.row.raw.range()]
    }

    pub fn line(self) -> u64 {
        self.block.origin.lines + u64::from(self.row.line) + 1
    }

    pub fn is_empty_line(self) -> bool {
        self.row.fault == Some(Fault::Empty)
    }

    /// Where in the file a byte of the source is. A joined row gives its own start.
    pub fn file_offset(self, at: usize) -> u64 {
        let in_block = if self.row.is_joined { self.row.raw.start.into() } else { at as u64 };
        self.block.origin.bytes + in_block
    }

    /// The cell in this column of the file.
    #[inline]
    pub fn cell(self, column: usize) -> Option<Cell> {
        let index = self.row.cells.range().nth(column)?;
        if !self.row.is_scanned {
            return Some(self.block.cells[index]);
        }
        let (buffer, plan) = (&self.block.buffer, self.plan());
        let index = self.row.cells.start as usize
            + plan.fast.indent_cells()
            + column * plan.fast.cell_stride();
        let start = buffer.to_bytes(buffer.cell_start(index));
        let end = buffer.to_bytes(buffer.cell_start(index + 1) - 1);
        let quote_len = plan.symbols.quote_len(&buffer.bytes()[start..end]).unwrap_or(0);
        let (start, end) = ((start + quote_len) as u32, (end - quote_len) as u32);
        Some(Cell {
            start,
            end,
            is_quoted: quote_len > 0,
            may_have_escapes: buffer.is_special(index),
            shift: Shift::Initial,
        })
    }

    /// Where in the source a position of a fixed-width row is, or the row's end.
    #[inline]
    fn mark(self, position: usize) -> Mark {
        if self.row.needs_walk
            && let Some(&walked) = self.scratch.marks.borrow().get(position)
        {
            return walked;
        }
        let offset = self
            .plan()
            .advance(self.data(), position)
            .map_or(self.row.data.len, |offset| offset as u32);
        Mark { offset: self.row.data.start + offset, shift: Shift::Initial, begins_character: true }
    }

    /// The bytes of the source at these positions, as far as the row has them.
    pub fn span(self, positions: &Range<usize>) -> Option<Range<usize>> {
        if !self.plan().dialect.fixed {
            return Some(self.cell(self.plan().column(positions.start)?)?.range());
        }
        Some(self.mark(positions.start).offset as usize..self.mark(positions.end).offset as usize)
            .filter(|span| !span.is_empty())
    }

    /// What `span` covers, or no bytes.
    #[inline]
    pub fn bytes_at(self, positions: &Range<usize>) -> &'r [u8] {
        self.span(positions).map_or(&[], |span| &self.source()[span])
    }

    /// Whether the cell is written as `="text"`.
    pub fn is_text_formula(self, cell: Cell) -> bool {
        let text = self.plan().encoding.text(&self.source()[cell.range()]);
        text.is_some_and(|text| cell::inside_text_formula(&text).is_some())
    }

    /// Whether the record type has tags, and the row has them all.
    #[inline]
    pub fn has_tags(self, record: &RecordPlan) -> bool {
        !record.tags.is_empty()
            && record.tags.iter().all(|tag| self.has_constant(&tag.columns, &tag.bytes))
    }

    pub fn has_constant(self, positions: &Range<usize>, constant: &[u8]) -> bool {
        let plan = self.plan();
        if !plan.dialect.fixed {
            let field = &const { ResolvedField { kind: Kind::Bytes, ..ResolvedField::ROOT } };
            let cell = self.cell(positions.start).map(|cell| {
                cell::content(plan, &self.scratch.arena, self.source(), cell, field).input.bytes
            });
            return cell
                .is_some_and(|bytes| bytes == constant || plan.symbols.trim(bytes) == constant);
        }
        let found = self.bytes_at(positions);
        // A line that may end early has lost the blanks at a constant's end.
        constant.strip_prefix(found).is_some_and(|lost| {
            lost.is_empty() || (plan.dialect.line_sequential && plan.symbols.trim(lost).is_empty())
        })
    }

    /// What the row has for the field at this position; nothing if it ends before.
    pub fn content(self, field: &'r ResolvedField, at: usize) -> Result<Option<Content<'r>>> {
        let content = self.unchecked_content(field, at)?;
        if self.plan().dialect.strict
            && let Some(content) = &content
        {
            self.check_strict_number(content, at)?;
        }
        Ok(content)
    }

    #[inline]
    fn unchecked_content(self, field: &'r ResolvedField, at: usize) -> Result<Option<Content<'r>>> {
        let (plan, arena) = (self.plan(), &self.scratch.arena);
        if !field.is_fixed {
            let cell = plan.column(at).and_then(|column| self.cell(column));
            return Ok(cell.map(|cell| cell::content(plan, arena, self.source(), cell, field)));
        }
        let width =
            if field.is_open_area() { self.row.data.len as usize } else { field.place.width };
        let (start, end) = (self.mark(at), self.mark(at + width));
        let bytes = &self.source()[start.offset as usize..end.offset as usize];
        if bytes.is_empty() {
            return Ok(None);
        } else if !(start.begins_character && end.begins_character) {
            return Err(cut_character(self, bytes, start.offset as usize));
        }
        let is_cut = end.offset == self.row.data.start + self.row.data.len
            && plan.width(bytes) < field.place.width;
        let has_lost_blanks = plan.dialect.line_sequential && field.has_blanks_after_digits();
        if is_cut
            && !has_lost_blanks
            && may_have_lost_digits(field, plan.width(bytes), plan.symbols.trim(bytes).is_empty())
        {
            return Err(Error::value("is cut short by the end of the line")
                .about(crate::error::quoted_bytes(bytes, &plan.encoding)));
        }
        let offset = self.file_offset(start.offset as usize);
        FixedColumn { plan, arena, field, bytes, shift: start.shift, offset }.content().map(Some)
    }
}

/// `at` is where the column's bytes begin in the source.
#[cold]
pub(super) fn cut_character(view: RowView<'_>, bytes: &[u8], at: usize) -> Error {
    let (bytes, offset) = (hex(bytes), view.file_offset(at));
    let message = format_args!(
        "a character is cut by the column boundary, in the bytes {bytes} at offset {offset}"
    );
    let remedy = count_characters(view.plan(), view.data(), view.record().length);
    Error::new(ErrorKind::Encoding, message).advise(remedy)
}

/// The advice to count characters, if the layout can and the row would then be long enough.
pub(super) fn count_characters(plan: &Plan, data: &[u8], wanted: usize) -> Option<Remedy> {
    let can_count = !plan.counts_chars && !plan.is_binary && !plan.encoding.has_shifts();
    let may_be_short = plan.dialect.line_sequential
        || plan.dialect.missing_columns.is_some()
        || (!plan.lines.exist() && plan.dialect.rdw.is_none());
    (can_count && (may_be_short || plan.encoding.characters(data).count() >= wanted))
        .then(|| Remedy::declare("if widths count characters,", Change::CountCharacters))
}

/// Whether a column of which only `width` is left could read as another value than it had.
fn may_have_lost_digits(field: &ResolvedField, width: usize, is_blank: bool) -> bool {
    let is_short_date = || {
        let pattern = &crate::layout::dates::patterns(field.kind, &field.options)[0];
        let has_open_end = !matches!(
            pattern.parts.last(),
            Some(PatternPart::Number(Term::Year | Term::ShortYear, _))
        );
        has_open_end
            && !is_blank
            && field.fast.template.is_some_and(|template| width < template.len)
    };
    field.picture().is_some()
        || (field.align == Align::Right && !(field.kind.is_textual() && is_blank))
        || (field.kind.is_temporal() && is_short_date())
}
