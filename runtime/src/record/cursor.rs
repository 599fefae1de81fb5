//! The tuned path from a row to its values. With a constant `Spec`, each function here folds to
//! the few instructions that the field needs; whatever is unusual goes to `Reading`.
//!
//! The cursor lives in registers only while no closure or call that is not inlined borrows it.

use super::Reading;
use super::reading::checked_count;
use crate::fields::storage;
use crate::layout::{Kind, Spec};
use crate::raw::{Cells, Padded, seldom};
use crate::rows::Block;
use crate::totals::Addend;
use crate::value::Quick;
use crate::{Error, Field};
use flatfile_dialect::Align;
use std::fmt::Display;
use std::ops::Range;

pub struct Cursor<'r> {
    pub(super) reading: Reading<'r>,
    cells: Cells<'r>,
    /// A fixed-width row as stored, and as ASCII.
    raw: Padded<'r>,
    ascii: Padded<'r>,
    is_ebcdic: bool,
    /// Where the struct at hand begins, plus the room that its `Vec`s have taken so far.
    base: usize,
    /// The values so far that were bad.
    pub(super) failures: usize,
}

/// What the tuned path makes of a column.
enum Seen<'r> {
    Value(Quick<'r>),
    Null,
}

impl<'r> Cursor<'r> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(reading: Reading<'r>, is_fixed: bool, length: usize) -> Cursor<'r> {
        let (block, row) = (reading.block, reading.row);
        let (start, len) = (row.quick.start as usize, row.quick.len as usize);
        let is_ebcdic = is_fixed && block.plan.ascii_table.is_some();
        let part = |bytes: Padded<'r>| {
            bytes.part(start, len).filter(|_| is_fixed).unwrap_or(bytes.take(0))
        };
        let cells = match is_fixed {
            true => Cells::none(block.buffer.padded()),
            false => block.buffer.record_cells(start, len, row.is_picked, length),
        };
        let raw = part(block.buffer.padded());
        Cursor {
            reading,
            cells,
            raw,
            ascii: if is_ebcdic { part(block.ascii.padded()) } else { raw }.exactly(length),
            is_ebcdic,
            base: 0,
            failures: 0,
        }
    }

    #[inline(always)]
    pub fn variant(&self) -> usize {
        self.reading.row.variant.into()
    }

    #[inline(always)]
    pub(super) fn position(&self, spec: &Spec, element: usize) -> usize {
        self.base + spec.place.offset + element * spec.place.stride
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value<T: Field<'r>>(&mut self, spec: &'static Spec, element: usize) -> Option<T> {
        let at = self.position(spec, element);
        if let Some(value) = self.quick(spec, at) {
            return Some(value);
        }
        seldom();
        if let Some(value) = self.rewritten(spec, at) {
            return Some(value);
        }
        let value = self.reading.aside().value(spec, at);
        self.failures += usize::from(value.is_none());
        // With a stand-in for a bad value the optimiser knows that there always is one, and one
        // test of `failures` takes the place of a test for each field.
        if spec.member.has_with { value } else { value.or_else(T::__default) }
    }

    /// Plain text with an escape or in another encoding is too common to leave the tuned path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rewritten<T: Field<'r>>(&self, spec: &Spec, at: usize) -> Option<T> {
        if spec.is_fixed
            || spec.kind != Kind::Text
            || spec.ignores_blanks()
            || spec.escapes_formulas
        {
            return None;
        }
        let text = rewritten(self.reading.block, self.cells.special(at)?, spec)?;
        T::__quick(Quick { bytes: self.raw, text }, spec)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn quick<T: Field<'r>>(&self, spec: &Spec, at: usize) -> Option<T> {
        if let (Some(picture), true) = (&spec.storage, spec.reads_quickly) {
            let (raw, ascii) =
                (self.raw.part(at, picture.width)?, self.ascii.part(at, picture.width)?);
            if spec.kind.is_temporal() && !picture.is_binary() {
                return T::__quick(Quick { bytes: ascii, text: "" }, spec);
            }
            return T::__from_scaled(storage::quick(picture, raw, ascii, self.is_ebcdic)?);
        }
        match self.see(spec, at)? {
            Seen::Value(cell) => T::__quick(cell, spec),
            Seen::Null => T::__null(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see(&self, spec: &Spec, at: usize) -> Option<Seen<'r>> {
        let (cell, is_quoted) = match (spec.reads_quickly && spec.storage.is_none(), spec.is_fixed)
        {
            (false, _) => return None,
            (true, true) => (self.column(spec, at)?, false),
            (true, false) => self.cell(spec, at)?,
        };
        let bytes = cell.bytes.bytes();
        let is_text = spec.kind.is_textual();
        // No number or date begins or ends with a blank, so those fail by themselves.
        let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
        let has_blanks =
            is_text && spec.ignores_blanks() && (is_edge(bytes.first()) || is_edge(bytes.last()));
        if has_blanks || (spec.escapes_formulas && bytes.first() == Some(&b'\'')) {
            return None;
        }
        let is_empty_null =
            (spec.is_optional || spec.member.has_default) && spec.is_empty_null && bytes.is_empty();
        match is_empty_null || spec.is_null_word(bytes) {
            true => (!is_quoted).then_some(Seen::Null),
            false => Some(Seen::Value(cell)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell(&self, spec: &Spec, at: usize) -> Option<(Quick<'r>, bool)> {
        if spec.kind.is_textual() {
            let (bytes, text, is_quoted) = self.cells.text(at)?;
            return Some((Quick { bytes, text }, is_quoted));
        }
        Some((Quick { bytes: self.cells.get(at)?, text: "" }, false))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn column(&self, spec: &Spec, at: usize) -> Option<Quick<'r>> {
        let column = self.ascii.part(at, spec.place.width)?;
        let kept = match (spec.pad?, spec.align) {
            (b'0', _) if column.len() <= 18 => 0..column.len(),
            (b'0', _) => column.leading(b'0').min(column.len() - 18)..column.len(),
            (pad, Align::Left) => 0..column.len_before_trailing(pad),
            (pad, Align::Right) => column.leading(pad)..column.len(),
        };
        let text = if spec.kind.is_textual() { column.ascii(kept.clone())? } else { "" };
        Some(Quick { bytes: column.take(kept.end).skip(kept.start), text })
    }

    /// Whether the field is to take its `default`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_absent(&self, spec: &'static Spec) -> bool {
        let at = self.position(spec, 0);
        match self.see(spec, at).filter(|_| spec.member.group.is_none() && spec.place.elements == 1)
        {
            Some(Seen::Null) => true,
            Some(Seen::Value(cell))
                if spec.kind.is_textual()
                    || matches!(
                        cell.bytes.bytes(),
                        [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9']
                    ) =>
            {
                false
            }
            _ => self.reading.aside().is_absent(spec, at, true),
        }
    }

    /// Whether the row ends before the field, for `missing_columns = "default"`.
    #[inline(always)]
    pub fn is_missing(&self, spec: &'static Spec) -> bool {
        self.reading.row.needs_care
            && !self.reading.is_empty_line()
            && self.reading.aside().is_absent(spec, self.position(spec, 0), false)
    }

    /// Moves into a flattened struct, and returns what `leave` needs.
    #[inline(always)]
    pub fn enter(&mut self, spec: &Spec, element: usize) -> usize {
        let offset = spec.place.offset + element * spec.place.stride;
        self.base += offset;
        offset
    }

    #[inline(always)]
    pub fn leave(&mut self, offset: usize) {
        self.base -= offset;
    }

    pub(crate) fn remaining(&self, spec: &Spec) -> usize {
        self.reading.remaining(spec, self.position(spec, 0))
    }

    /// The length of the `Vec` that `items` describes, from the earlier field that counts it.
    pub fn count(
        &self,
        items: &'static Spec,
        counter: &'static Spec,
        count: &Option<impl Addend>,
    ) -> Option<usize> {
        let count = count.as_ref()?.amount().and_then(|amount| amount.whole());
        checked_count(count, items)
            .map_err(|error| self.reading.aside().fail(counter, self.position(counter, 0), error))
            .ok()
    }

    #[inline]
    pub(crate) fn items<T>(
        &mut self,
        spec: &'static Spec,
        count: Option<usize>,
        read: impl Fn(&mut Self, &'static Spec, usize) -> Option<T>,
    ) -> Option<Vec<T>> {
        let (count, elements) = (count?, spec.member.shape.elements);
        let mut items = Vec::with_capacity(count);
        for item in 0..count {
            items.extend(read(self, spec, item * elements));
        }
        self.base += if spec.is_compact { count * elements * spec.place.stride } else { 0 };
        (items.len() == count).then_some(items)
    }

    /// What `validate` needs to know from before the field is read.
    #[inline(always)]
    pub fn start(&self, spec: &Spec) -> (usize, usize) {
        (self.position(spec, 0), self.failures)
    }

    #[inline(always)]
    pub fn validate<T, E: Display>(
        &self,
        spec: &'static Spec,
        (at, failures): (usize, usize),
        value: Option<T>,
        check: impl FnOnce(&T) -> Result<(), E>,
    ) -> Option<T> {
        let Err(why) = check(value.as_ref().filter(|_| self.failures == failures)?) else {
            return value;
        };
        self.reading.aside().fail(spec, at, Error::invalid(why));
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
        let reading = self.reading.aside();
        reading.report(reading.locate(Error::invalid(why).about("the record"), None));
        None
    }
}

#[inline(never)]
fn rewritten<'r>(block: &'r Block, cell: Range<usize>, spec: &Spec) -> Option<&'r str> {
    let plan = &*block.plan;
    let syntax = plan
        .syntax
        .as_ref()
        .filter(|_| !plan.dialect.keep_escapes && !plan.dialect.escape_sequences)?;
    let written = block.buffer.bytes().get(cell.clone())?;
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
    (!spec.has_null_word || !spec.style.null_tokens().iter().any(is_unusual)).then_some(text)
}

/// Reads all `N` items, so that each bad one is reported.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn all_or_none<T, const N: usize>(
    read: impl FnMut(usize) -> Option<T>,
) -> Option<[T; N]> {
    let items: [Option<T>; N] = std::array::from_fn(read);
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all items are there")))
}
