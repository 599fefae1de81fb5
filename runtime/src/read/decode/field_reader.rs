//! The fast path from a row to its values. With a constant `ResolvedField`, each function here
//! folds to the few instructions that the field needs; whatever is unusual goes to `general`.
//!
//! The reader lives in registers only while no closure or call that is not inlined borrows it.

use super::general;
use super::numbers::RowNumbers;
use super::second_look::{self, Found, has_blank_edge};
use crate::column::answer::checked_count;
use crate::column::fixed::{repeats_null, storage};
use crate::layout::{Base, Kind, Repeat, ResolvedField};
use crate::raw::{Cells, Padded, seldom, surely};
use crate::read::view::{RowView, may_be_refused};
use crate::read::{Block, explain};
use crate::value::{Addend, ColumnSource, FastCell};
use crate::{Error, Field};
use flatfile_dialect::{Align, Symbol};
use std::fmt::Display;
use std::ops::Range;

pub struct FieldReader<'r> {
    pub(crate) view: RowView<'r>,
    cells: Cells<'r>,
    numbers: RowNumbers<'r>,
    /// A fixed-width row as stored, and as ASCII.
    raw: Padded<'r>,
    ascii: Padded<'r>,
    is_ebcdic: bool,
    /// Where the struct at hand begins, plus the room that its `Vec`s have taken so far.
    base: Base,
    /// The values so far that were bad.
    pub(super) failures: usize,
}

/// What the fast path makes of a column.
enum Seen<'r> {
    Value(FastCell<'r>),
    Null,
}

impl<'r> FieldReader<'r> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        view: RowView<'r>,
        numbers: RowNumbers<'r>,
        is_fixed: bool,
        length: usize,
    ) -> FieldReader<'r> {
        let (block, row) = (view.block, view.row);
        let (start, len) = (row.fast.start as usize, row.fast.len as usize);
        let is_ebcdic = is_fixed && block.plan.fast.reads_translated;
        let input = block.buffer.padded();
        let part = |bytes: Padded<'r>| match bytes.part(start, len) {
            Some(part) => part,
            None => bytes.take(0),
        };
        let (cells, raw) = match is_fixed {
            true => (Cells::none(input), part(input)),
            false => (block.buffer.record_cells(start, len, row.is_picked, length), input.take(0)),
        };
        let ascii = if is_ebcdic { part(input.skip(block.buffer.to_shadow(0))) } else { raw };
        FieldReader {
            view,
            cells,
            numbers,
            raw,
            ascii: if is_fixed { ascii.exactly(length) } else { raw },
            is_ebcdic,
            base: Base::default(),
            failures: 0,
        }
    }

    #[inline(always)]
    pub fn variant(&self) -> usize {
        self.view.row.variant.into()
    }

    #[inline(always)]
    pub(crate) fn position(&self, field: &ResolvedField, element: usize) -> usize {
        self.base.position(&field.place, element)
    }

    /// Plain fixed-width text that the first attempt has left for not being ASCII.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wide_text<T: Field<'r>>(&self, field: &ResolvedField, at: usize) -> Option<T> {
        let is_plain = field.fast.reads
            && matches!(
                (field.kind, field.fast.pad, field.align),
                (Kind::Text, Some(b' '), Align::Left)
            );
        if !is_plain
            || field.picture().is_some()
            || field.has_null_word
            || field.ignores_blanks()
            || field.options.null_char.is_some()
        {
            return None;
        }
        let len = self.ascii.part(at, field.place.width)?.len_before_trailing(b' ');
        let text =
            second_look::wide_text(self.view.block, self.view.row, at, field.place.width, len)?;
        T::__parse_fast(FastCell { bytes: self.raw, text }, field)
    }

    /// What the first attempt has left, short of a look at the whole row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn second<T: Field<'r>>(&self, field: &ResolvedField, at: usize) -> Option<T> {
        if field.is_fixed {
            return self.wide_text(field, at);
        } else if !field.fast.has_second_look {
            return None;
        }
        if let Some((bytes, text, is_quoted)) = self.cells.text(at) {
            // Some files have quotes around every value, or a blank before it.
            let inside = bytes.skip(usize::from(bytes.first() == [b' ']));
            if !field.kind.is_textual()
                && !field.has_null_word
                && if inside.len() < bytes.len() {
                    !self.view.plan().dialect.strict
                } else {
                    is_quoted
                }
                && inside.len() > 0
                && let Some(value) = T::__parse_fast(FastCell { bytes: inside, text: "" }, field)
            {
                return Some(value);
            }
            return second_look::cell_value(self.view.block, bytes, text, is_quoted, field);
        }
        let text = rewritten(self.view.block, self.cells.special(at)?, field)?;
        let may_lose_blanks = field.ignores_blanks() && (text.is_empty() || has_blank_edge(text));
        if may_lose_blanks
            || (field.escapes_formulas && text.starts_with('\''))
            || (field.wraps_text && text.starts_with('='))
            || may_be_refused(self.view.plan(), text, field)
        {
            None
        } else if field.kind.is_textual() {
            T::__parse_fast(FastCell { bytes: self.raw, text }, field)
        } else {
            T::__parse_word(text, field)
        }
    }

    /// Whether one byte of the column shows that it is not null by its `null_char`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lacks_null_char(&self, field: &ResolvedField, at: usize) -> bool {
        if field.options.null_char.is_none() {
            return true;
        }
        let telling = if repeats_null(field) { at + field.place.width - 1 } else { at };
        for &null in field.options.null_chars() {
            let (null, row) = match null {
                // A narrowed row does not have the file's bytes.
                Symbol::Byte(_) if self.view.plan().may_have_wide_characters => return false,
                Symbol::Byte(null) => (null, self.raw),
                Symbol::Text(null) => (null.as_bytes()[0], self.ascii),
            };
            if !matches!(row.bytes().get(telling), Some(&byte) if byte != null) {
                return false;
            }
        }
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fast<T: Field<'r>>(&self, field: &ResolvedField, at: usize) -> Option<T> {
        if field.is_fixed
            && field.fast.reads
            && let Some(picture) = &field.picture()
        {
            self.lacks_null_char(field, at).then_some(())?;
            let (raw, ascii) =
                (self.raw.part(at, picture.width)?, self.ascii.part(at, picture.width)?);
            if field.kind.is_temporal() && !picture.is_binary() && picture.mask.is_none() {
                return T::__parse_fast(FastCell { bytes: ascii, text: "" }, field);
            }
            return T::__from_scaled(storage::fast(picture, raw, ascii, self.is_ebcdic)?, field);
        }
        if field.fast.is_bare_text {
            #[expect(clippy::question_mark, reason = "`?` is two calls in a debug build")]
            let Some((bytes, text, _)) = self.cells.text(at) else { return None };
            return T::__parse_fast(FastCell { bytes, text }, field);
        }
        match self.see(field, at)? {
            Seen::Value(cell) => T::__parse_fast(cell, field),
            Seen::Null => T::__null(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see(&self, field: &ResolvedField, at: usize) -> Option<Seen<'r>> {
        let (cell, is_quoted) =
            match (field.fast.reads && field.picture().is_none(), field.is_fixed) {
                (false, _) => return None,
                (true, true) if !self.lacks_null_char(field, at) => return None,
                (true, true) => (self.column(field, at)?, false),
                (true, false) => self.cell(field, at)?,
            };
        let bytes = cell.bytes.bytes();
        let is_text = field.kind.is_textual();
        // No number or date begins or ends with a blank, so those fail by themselves.
        let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
        // A fixed-width null token may have blanks after it whichever way the column is aligned.
        let minds_blanks = field.ignores_blanks() || (field.is_fixed && field.has_null_word);
        let has_blanks =
            is_text && minds_blanks && (is_edge(bytes.first()) || is_edge(bytes.last()));
        if has_blanks || (field.escapes_formulas && bytes.first() == Some(&b'\'')) {
            return None;
        } else if field.wraps_text && bytes.first() == Some(&b'=') {
            return second_look::unwrapped(cell).map(Seen::Value);
        }
        let is_empty_null = field.is_nullable() && field.is_empty_null && bytes.is_empty();
        match is_empty_null || field.is_null_word(bytes) {
            true => (!is_quoted).then_some(Seen::Null),
            false => Some(Seen::Value(cell)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell(&self, field: &ResolvedField, at: usize) -> Option<(FastCell<'r>, bool)> {
        // A number with a notation is often in quotes, as its marks may be delimiters.
        if field.kind.is_textual() || field.fast.has_notation {
            let (bytes, text, is_quoted) = self.cells.text(at)?;
            return Some((FastCell { bytes, text }, is_quoted));
        }
        Some((FastCell { bytes: self.cells.get(at)?, text: "" }, false))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn column(&self, field: &ResolvedField, at: usize) -> Option<FastCell<'r>> {
        let column = self.ascii.part(at, field.place.width)?;
        let kept = match (field.fast.pad?, field.align) {
            (b'0', _) if column.len() <= 18 => 0..column.len(),
            // One zero of the fill stays, so that a sign after it is still no number.
            (b'0', _) => {
                column.leading(b'0').saturating_sub(1).min(column.len() - 18)..column.len()
            }
            (pad, Align::Left) => 0..column.len_before_trailing(pad),
            (pad, Align::Right) => column.leading(pad)..column.len(),
        };
        let text = if field.kind.is_textual() { column.ascii(kept.clone())? } else { "" };
        Some(FastCell { bytes: column.take(kept.end).skip(kept.start), text })
    }

    /// A column of up to seven bytes of text as one number: its length, above those bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn short_text(&self, field: &ResolvedField, at: usize) -> Option<u64> {
        let Seen::Value(FastCell { bytes, text }) = self.see(field, at)? else { return None };
        let len = text.len();
        (field.kind.is_textual() && len < 8).then(|| {
            u64::from_le_bytes(bytes.first()) & !(u64::MAX << (8 * len)) | (len as u64) << 56
        })
    }

    /// Whether the field is to take its `default`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_absent(&self, field: &'static ResolvedField) -> bool {
        let at = self.position(field, 0);
        match self
            .see(field, at)
            .filter(|_| field.decl.nested().is_none() && field.place.elements == 1)
        {
            Some(Seen::Null) => true,
            Some(Seen::Value(cell))
                if field.kind.is_textual()
                    || matches!(
                        cell.bytes.bytes(),
                        [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']
                    ) =>
            {
                false
            }
            _ => match self.found(field, at) {
                Some(found) => matches!(found, Found::Null),
                None => general::is_absent(self.view.aside(), field, at, true),
            },
        }
    }

    /// What the second look finds for a field of one column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn found(&self, field: &ResolvedField, at: usize) -> Option<Found<'r>> {
        let is_one_column =
            field.decl.nested().is_none() && matches!(field.decl.shape.repeat, Repeat::Once);
        if !(field.fast.has_second_look && is_one_column) {
            return None;
        }
        match self.cells.text(at) {
            Some((bytes, text, is_quoted)) => {
                second_look::cell(self.view.block, FastCell { bytes, text }, is_quoted, field)
            }
            None => second_look::in_row(self.view.block, self.view.row, field, at),
        }
    }

    /// Whether the row ends before the field, for `missing_columns = "default"`.
    #[inline(always)]
    pub fn is_missing(&self, field: &'static ResolvedField) -> bool {
        self.view.row.needs_checks
            && !self.view.is_empty_line()
            && general::is_absent(self.view.aside(), field, self.position(field, 0), false)
    }

    /// Moves into a flattened struct, and returns what `leave` needs.
    #[inline(always)]
    pub fn enter(&mut self, field: &ResolvedField, element: usize) -> usize {
        self.base.enter(&field.place, element)
    }

    #[inline(always)]
    pub fn leave(&mut self, field: &ResolvedField, entered: usize) {
        self.base.leave(&field.place, entered);
    }

    /// The length of the `Vec` that `items` describes, from the earlier field that counts it.
    pub fn count(
        &self,
        items: &'static ResolvedField,
        counter: &'static ResolvedField,
        count: &Option<impl Addend>,
    ) -> Option<usize> {
        let count = count.as_ref()?.amount().and_then(|amount| amount.whole());
        checked_count(count, items)
            .map_err(|error| {
                let (view, at) = (self.view.aside(), self.position(counter, 0));
                explain::fail(view, counter, at, view.with_bytes(error, counter, at))
            })
            .ok()
    }

    /// What `validate` needs to know from before the field is read.
    #[inline(always)]
    pub fn start(&self, field: &ResolvedField) -> (usize, usize) {
        (self.position(field, 0), self.failures)
    }

    #[inline(always)]
    pub fn validate<T, E: Display>(
        &self,
        field: &'static ResolvedField,
        (at, failures): (usize, usize),
        value: Option<T>,
        check: impl FnOnce(&T) -> Result<(), E>,
    ) -> Option<T> {
        let Err(why) = check(value.as_ref().filter(|_| self.failures == failures)?) else {
            return value;
        };
        explain::fail(self.view.aside(), field, at, Error::invalid(why));
        None
    }

    #[inline(always)]
    pub fn validate_record<T, E: Display>(
        &self,
        record: Option<T>,
        check: impl FnOnce(&T) -> Result<(), E>,
    ) -> Option<T> {
        let Err(why) = check(record.as_ref().filter(|_| self.failures == 0)?) else {
            return record;
        };
        explain::report(self.view.aside(), Error::invalid(why).about("the record"), None);
        None
    }
}

impl<'r> ColumnSource<'r> for FieldReader<'r> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<T: Field<'r>>(&mut self, field: &'static ResolvedField, element: usize) -> Option<T> {
        let at = self.position(field, element);
        let value = 'found: {
            if field.fast.reads_by_column
                && let Some(number) = self.numbers.get(field, at)
                && let Some(value) = T::__from_scaled(number, field)
            {
                break 'found value;
            } else if let Some(value) = self.fast(field, at) {
                break 'found value;
            }
            seldom();
            if let Some(value) = self.second(field, at) {
                break 'found value;
            } else if let Some(value) = second_look::or_general(self.view.aside(), field, at) {
                break 'found value;
            }
            self.failures += 1;
            // With a stand-in for a bad value there always is one, and one test of `failures` takes
            // the place of a test for each field.
            if field.decl.has_with() {
                return None;
            }
            T::__default()?
        };
        surely(value)
    }

    fn remaining(&self, field: &ResolvedField) -> usize {
        self.view.remaining(field, self.position(field, 0))
    }

    #[inline]
    fn items<T>(
        &mut self,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Vec<T>>,
        read: impl Fn(&mut Self, &'static ResolvedField, usize, Option<&mut T>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let (count, elements) = (count?, field.decl.shape.elements);
        if count < field.decl.min {
            let error = Error::row(format_args!(
                "the row has {count} items, and the `min` is {}",
                field.decl.min
            ));
            explain::report(self.view.aside(), error.in_field(field.decl.name), None);
            return None;
        }
        let (mut items, mut are_good) = (spare.map(std::mem::take).unwrap_or_default(), true);
        items.truncate(count);
        items.reserve_exact(count - items.len());
        for index in 0..count {
            match (read(self, field, index * elements, items.get_mut(index)), items.get_mut(index))
            {
                (Some(item), Some(old)) => *old = item,
                (Some(item), None) => items.push(item),
                (None, _) => are_good = false,
            }
        }
        self.base.advance(if field.is_compact { count * elements * field.place.stride } else { 0 });
        are_good.then_some(items)
    }
}

#[inline(never)]
fn rewritten<'r>(block: &'r Block, cell: Range<usize>, field: &ResolvedField) -> Option<&'r str> {
    let plan = &*block.plan;
    let syntax = plan.fast.syntax.as_ref().filter(|_| plan.fast.unescapes)?;
    let written = block.buffer.padded().bytes().get(cell.clone())?;
    // At a field's start an escape has more meanings.
    let inside = written.get(usize::from(written.first().copied() == syntax.quote)..)?;
    if inside.first().is_none_or(|&first| Some(first) == syntax.escape) {
        return None;
    }
    let text = block.buffer.rewritten(cell, syntax, plan.page(), &block.rewritten)?;
    let is_unusual = |token: &&str| {
        !token.bytes().all(|byte| {
            byte.is_ascii() && Some(byte) != syntax.escape && Some(byte) != syntax.quote
        })
    };
    (!field.has_null_word || !field.options.null_tokens().iter().any(is_unusual)).then_some(text)
}
