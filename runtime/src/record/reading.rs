//! The general path from a row to a value. It reads every field that the tuned path leaves, and
//! defines the right answer.

use crate::fields::column::Column;
use crate::fields::split::Cell;
use crate::fields::{Arena, Content, cell};
use crate::layout::{Items, Kind, Repeat, Role, Slot, Spec};
use crate::plan::{Plan, RecordPlan};
use crate::rows::{Block, Fault, Row};
use crate::{Error, ErrorKind, Field, Input, Result};
use flatfile_dialect::{Align, Missing, Shift};
use std::cell::RefCell;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Reading<'r> {
    pub block: &'r Block,
    pub row: &'r Row,
    pub index: usize,
    pub scratch: &'r Scratch,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub arena: Arena,
    /// The slots of a row whose length varies.
    pub slots: RefCell<Vec<Slot>>,
    /// For a row that has been walked, a mark for each unit of width.
    pub(super) marks: RefCell<Vec<Mark>>,
    pub outcome: RefCell<Outcome>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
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
        *self.outcome.get_mut() = Outcome::default();
    }
}

impl<'r> Reading<'r> {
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

    /// Where in the file a byte of the source is. A joined row gives its own start.
    pub(super) fn file_offset(self, at: usize) -> u64 {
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
        let buffer = &self.block.buffer;
        let (start, end) = (buffer.cell_start(index), buffer.cell_start(index + 1) - 1);
        let quote_len = self.plan().symbols.quote_len(&buffer.bytes()[start..end]).unwrap_or(0);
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
    fn mark(self, position: usize) -> Mark {
        let walked =
            self.scratch.marks.borrow().get(position).copied().filter(|_| self.row.needs_walk);
        walked.unwrap_or_else(|| {
            let offset = self
                .plan()
                .advance(self.data(), position)
                .map_or(self.row.data.len, |offset| offset as u32);
            Mark {
                offset: self.row.data.start + offset,
                shift: Shift::Initial,
                begins_character: true,
            }
        })
    }

    /// The bytes of the source at these positions, as far as the row has them.
    pub fn span(self, positions: &Range<usize>) -> Option<Range<usize>> {
        if !self.plan().dialect.fixed {
            return Some(self.cell(self.plan().column(positions.start)?)?.range());
        }
        Some(self.mark(positions.start).offset as usize..self.mark(positions.end).offset as usize)
            .filter(|span| !span.is_empty())
    }

    pub fn has_constant(self, positions: &Range<usize>, constant: &[u8]) -> bool {
        let plan = self.plan();
        if !plan.dialect.fixed {
            let spec = &const { Spec { kind: Kind::Bytes, ..Spec::ROOT } };
            let cell = self.cell(positions.start).map(|cell| {
                cell::content(plan, &self.scratch.arena, self.source(), cell, spec).input.bytes
            });
            return cell
                .is_some_and(|bytes| bytes == constant || plan.symbols.trim(bytes) == constant);
        }
        let found = self.span(positions).map_or(&[][..], |span| &self.source()[span]);
        // A line that may end early has lost the blanks at a constant's end.
        constant.strip_prefix(found).is_some_and(|lost| {
            lost.is_empty() || (plan.dialect.line_sequential && plan.symbols.trim(lost).is_empty())
        })
    }

    /// What the row has for the field at this position; nothing if it ends before.
    pub fn content(self, spec: &'r Spec, at: usize) -> Result<Option<Content<'r>>> {
        let (plan, arena) = (self.plan(), &self.scratch.arena);
        if !spec.is_fixed {
            let cell = plan.column(at).and_then(|column| self.cell(column));
            return Ok(cell.map(|cell| cell::content(plan, arena, self.source(), cell, spec)));
        }
        let (start, end) = (self.mark(at), self.mark(at + spec.place.width));
        let bytes = &self.source()[start.offset as usize..end.offset as usize];
        if bytes.is_empty() {
            return Ok(None);
        } else if !(start.begins_character && end.begins_character) {
            return Err(self.cut_character(bytes));
        }
        let is_cut = end.offset == self.row.data.start + self.row.data.len
            && plan.width(bytes) < spec.place.width;
        if is_cut
            && (spec.storage.is_some() || (spec.align == Align::Right && !spec.kind.is_textual()))
        {
            return Err(Error::value("is cut short by the end of the line")
                .about(crate::error::quoted_bytes(bytes, &plan.encoding)));
        }
        let offset = self.file_offset(start.offset as usize);
        Column { plan, arena, spec, bytes, shift: start.shift, offset }.content().map(Some)
    }

    #[cold]
    #[inline(never)]
    pub fn value<T: Field<'r>>(self, spec: &'r Spec, at: usize) -> Option<T> {
        let value = match self.input(spec, at) {
            Ok(Some(input)) => T::parse(input),
            Ok(None) => T::__default().ok_or_else(|| {
                Error::row("the row ends before this field, whose type has no default")
            }),
            Err(error) => Err(error),
        };
        value.map_err(|error| self.fail(spec, at, error)).ok()
    }

    /// What the field is to parse, or nothing if it is to take its type's default.
    #[inline(never)]
    pub fn input(self, spec: &'r Spec, at: usize) -> Result<Option<Input<'r>>> {
        if let Some(input) = self.unescaped_text(spec, at) {
            return Ok(Some(input));
        }
        match self.content(spec, at)? {
            Some(Content { is_null_word: true, .. }) if !spec.is_optional => {
                Err(Error::value("means null")
                    .remedy("make the field an `Option`, or give it a `default`"))
            }
            Some(content) => Ok(Some(content.input)),
            None => self.missing(spec),
        }
    }

    /// A short cut for the commonest reason to leave the tuned path: plain text with an escape.
    #[inline(always)]
    fn unescaped_text(self, spec: &'r Spec, at: usize) -> Option<Input<'r>> {
        let plan = self.plan();
        let syntax = plan.syntax.as_ref().filter(|syntax| syntax.is_utf8 && self.row.is_scanned)?;
        let is_plain = spec.kind == Kind::Text && !spec.ignores_blanks() && !spec.escapes_formulas;
        let cell = self
            .cell(plan.column(at)?)
            .filter(|_| is_plain && !plan.dialect.keep_escapes && !plan.dialect.escape_sequences)?;
        let written = &self.source()[cell.range()];
        if written.first().is_none_or(|&first| Some(first) == syntax.escape)
            || spec.is_null_word(written)
        {
            return None;
        }
        let bytes = cell::unescape_ascii(syntax, &self.scratch.arena, written, cell.is_quoted);
        Some(Input { text: Some(std::str::from_utf8(bytes).ok()?), bytes, is_null: false, spec })
    }

    pub fn is_empty_line(self) -> bool {
        self.row.fault == Some(Fault::Empty)
    }

    fn missing(self, spec: &'r Spec) -> Result<Option<Input<'r>>> {
        let Plan { dialect, encoding, .. } = self.plan();
        let nothing = Input { text: Some(""), bytes: &[], is_null: true, spec };
        let is_text = spec.kind.is_verbatim() && spec.storage.is_none();
        Ok(Some(match dialect.missing_columns {
            _ if self.is_empty_line()
                || (dialect.line_sequential && (spec.is_optional || is_text)) =>
            {
                nothing
            }
            Some(Missing::Pad) if is_text || spec.kind == Kind::Char => {
                let count = if spec.kind == Kind::Char { 1 } else { spec.place.width };
                let text = self.scratch.arena.text(|text| {
                    text.extend(std::iter::repeat_n(spec.style.missing_pad.unwrap_or('#'), count))
                });
                Input {
                    text: Some(text),
                    bytes: self.scratch.arena.bytes(|bytes| _ = encoding.encode(text, bytes)),
                    is_null: false,
                    spec,
                }
            }
            _ if spec.is_optional => nothing,
            Some(Missing::Default) => return Ok(None),
            policy => {
                self.scratch.outcome.borrow_mut().is_discarded |= policy == Some(Missing::Discard);
                return Err(Error::row("the row ends before this field")
                    .remedy("make it an `Option`, or give it a `default`"));
            }
        }))
    }

    /// Whether every column of the field is missing or, if that counts, null.
    #[cold]
    pub fn is_absent(self, spec: &'r Spec, at: usize, counts_null: bool) -> bool {
        let place = &spec.place;
        // Null items are still items: a default in their place would lose their number.
        let is_vec = matches!(spec.member.shape.repeat, Repeat::Vec);
        let counts_null = counts_null && !place.varies && !is_vec;
        let is_absent = |spec: &'r Spec, at| match self.content(spec, at) {
            Ok(Some(content)) => counts_null && content.input.is_null,
            Ok(None) => true,
            Err(_) => false,
        };
        if spec.member.group.is_none() && !place.varies {
            let mut elements = 0..place.elements.max(1);
            return elements.all(|element| is_absent(spec, at + element * place.stride));
        }
        let end =
            if place.varies { usize::MAX } else { at + place.end().saturating_sub(place.offset) };
        let slots = self.named_slots();
        let mut columns = slots.iter().filter(|slot| (at..end).contains(&slot.start));
        columns.all(|slot| match slot.role {
            Role::Column(index) => is_absent(&self.record().tree.specs[index], slot.start),
            _ => true,
        })
    }

    /// The items that are left in a delimited row from this position on.
    pub fn remaining(self, spec: &Spec, at: usize) -> usize {
        let columns = self
            .plan()
            .columns
            .as_ref()
            .map_or(self.row.cells.len as usize, |columns| columns.map.len());
        columns.saturating_sub(at).div_ceil(spec.place.stride * spec.member.shape.elements)
    }

    /// How many items a `Vec` has in this row.
    pub fn count(self, items: &Items<'_>) -> Result<usize> {
        let Some((spec, at)) = items.counter else {
            return Ok(self.remaining(items.spec, items.start));
        };
        let reading: Reading<'_> = self;
        let count = match reading.content(spec, at) {
            Ok(None) => Ok(0),
            Ok(Some(content))
                if content.input.is_null && (spec.is_optional || spec.member.has_default) =>
            {
                Ok(0)
            }
            Ok(Some(content)) => content.input.parse::<i128>(),
            Err(error) => Err(error),
        };
        let checked =
            count.and_then(|count| checked_count(usize::try_from(count).ok(), items.spec));
        checked.map_err(|error| reading.describe(spec, at, error).in_field(spec.member.name))
    }

    /// Lays out a row whose length varies, and gives that length.
    pub fn measure(self) -> Result<usize> {
        let mut failure = None;
        let length =
            self.record().tree.expand(&mut self.scratch.slots.borrow_mut(), false, &mut |items| {
                self.count(&items).map_err(|error| failure = Some(error)).ok()
            });
        length.ok_or_else(|| {
            failure.unwrap_or_else(|| Error::new(ErrorKind::Row, "a count is wrong"))
        })
    }
}

pub(super) fn checked_count(count: Option<usize>, items: &Spec) -> Result<usize> {
    let max = items.member.count.map_or(usize::MAX, |count| count.max);
    let wrong = || {
        Error::value(format_args!(
            "is no count for `{}`, which holds 0 to {max} items",
            items.member.name
        ))
    };
    count.filter(|&count| count <= max).ok_or_else(wrong)
}
