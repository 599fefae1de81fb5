//! What generated code calls when it writes. With a constant `ResolvedField`, each function here folds to
//! the few instructions that the field needs.

use super::fast::FastWritePlan;
use super::fast::numbers;
use crate::column::delimited::cell::may_begin_formula;
use crate::layout::{Base, Kind, ResolvedField};
use crate::raw::seldom;
use crate::value::Addend;
use crate::value::ColumnSink;
use crate::value::FastValue;
use crate::write::general::draft::{Draft, Mode};
use crate::{Error, Field, Output, Result};
use flatfile_dialect::Align;
use std::fmt::Display;

pub struct FieldWriter<'w> {
    pub(super) row: FastRow<'w>,
    /// Where the struct at hand begins.
    pub(super) base: Base,
    pub(super) draft: &'w mut Draft,
}

/// The row that the fast path is writing. While a record is drafted it has no room.
pub(super) struct FastRow<'w> {
    pub room: &'w mut [u8],
    /// The bytes of a delimited row so far, with a delimiter after each field.
    pub len: usize,
    pub form: &'w FastWritePlan,
}

impl FieldWriter<'_> {
    #[inline(always)]
    fn position(&self, field: &ResolvedField, element: usize) -> usize {
        self.base.position(&field.place, element)
    }
}

impl ColumnSink for FieldWriter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<'r, T: Field<'r>>(
        &mut self,
        value: &T,
        field: &'static ResolvedField,
        element: usize,
    ) {
        let at = self.position(field, element);
        if !field.writes_fast() || self.row.put(value.__fast_value(field), field, at).is_none() {
            self.general(field, element, &|output| value.write(output));
        }
    }

    /// The row is passed on by value, which lets the optimiser keep it in registers.
    #[inline(always)]
    fn general(
        &mut self,
        field: &'static ResolvedField,
        element: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) {
        let at = self.position(field, element);
        self.row.len = self.row.copy().put_general(self.draft, field, at, write);
    }

    #[inline(always)]
    fn enter(&mut self, field: &ResolvedField, element: usize) -> usize {
        self.base.enter(&field.place, element)
    }

    #[inline(always)]
    fn leave(&mut self, offset: usize) {
        self.base.leave(offset);
    }

    fn items<T>(
        &mut self,
        items: &[T],
        field: &'static ResolvedField,
        put: impl Fn(&T, &mut Self, &'static ResolvedField, usize),
    ) {
        let max = field.decl.count.map_or(usize::MAX, |count| count.max);
        if items.len() > max {
            self.draft.refuse(
                Error::value(format_args!("has {} items, and its `max` is {max}", items.len())),
                Some(field),
            );
        }
        self.draft.counts.push(items.len().min(max));
        items.iter().take(max).for_each(|item| put(item, self, field, 0));
    }

    fn count<T>(
        &mut self,
        field: &'static ResolvedField,
        counter: &'static ResolvedField,
        count: &impl Addend,
        items: &[T],
    ) {
        let count = count.amount().unwrap_or_default();
        if count.whole() != Some(items.len()) {
            let predicate =
                format_args!("has {} items, but `{}` says {count}", items.len(), counter.decl.name);
            self.draft.refuse(Error::value(predicate), Some(field));
        }
    }

    fn rest(&mut self, pairs: &[(String, String)], field: &'static ResolvedField) {
        pairs.iter().for_each(|(name, text)| self.draft.push_rest(name, text, field));
    }

    /// `spec` is absent for a whole record.
    #[inline(always)]
    fn validate<E: Display>(
        &mut self,
        field: Option<&'static ResolvedField>,
        verdict: Result<(), E>,
    ) {
        if let Err(why) = verdict {
            self.draft.refuse(Error::invalid(why), field);
        }
    }
}

impl<'w> FastRow<'w> {
    #[inline(always)]
    fn copy(&mut self) -> FastRow<'_> {
        FastRow { room: self.room, len: self.len, form: self.form }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: FastValue<'_>, field: &ResolvedField, at: usize) -> Option<()> {
        match value {
            FastValue::Text(text) => self.text(text.as_bytes(), field, at),
            FastValue::Short(bytes, len) => self.text(bytes.get(..len)?, field, at),
            FastValue::Null => self.null(field.options.null_tokens()[0].as_bytes(), field, at),
            FastValue::Number(number)
                if field.fast.is_unpunctuated && field.is_fixed && field.fast.pad == Some(b'0') =>
            {
                numbers::put_zero_filled(number, self.room.get_mut(at..at + field.place.width)?)
            }
            FastValue::Number(number) => self.number(number, field, at),
            FastValue::Double(number) => self.number(number, field, at),
            FastValue::General => None,
        }
    }

    #[inline(always)]
    fn number(
        &mut self,
        number: impl numbers::Number,
        field: &ResolvedField,
        at: usize,
    ) -> Option<()> {
        if !field.fast.is_unpunctuated {
            return None;
        } else if field.is_fixed {
            let mut digits = [0; _];
            let len = number.put(&mut digits)?;
            return self.text(&digits[..len], field, at);
        }
        let delimiter = self.form.texts.delimiter;
        let room = self.next()?;
        let len = number.put(room)?;
        room[len % 32] = delimiter;
        self.len += len + 1;
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, text: &[u8], field: &ResolvedField, at: usize) -> Option<()> {
        let is_nullable = field.is_nullable();
        let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
        let may_lose_blanks =
            field.ignores_blanks() || (field.is_fixed && (is_nullable || field.has_null_word));
        let is_doubtful = (may_lose_blanks && (is_edge(text.first()) || is_edge(text.last())))
            || (field.escapes_formulas
                && text.first().is_some_and(|&first| may_begin_formula(first)))
            || (is_nullable && field.is_empty_null && text.is_empty())
            || field.is_null_word(text);
        if field.is_fixed && field.fast.pad == Some(b'0') {
            return fill_with_zeros(text, self.room.get_mut(at..at + field.place.width)?);
        } else if is_doubtful {
            return None;
        }
        let texts = &self.form.texts;
        if field.is_fixed {
            return texts.put_bare(text, self.column(text.len(), field, at)?);
        }
        let is_quoted = field.kind.is_textual() && texts.quotes_text;
        self.len += match texts.put(text, is_quoted, self.next()?) {
            Some(len) => len,
            None => {
                seldom();
                let room = self.room.get_mut(self.len..)?;
                texts
                    .put_exactly(text, is_quoted, room)
                    .filter(|len| !field.is_null_word(&room[..len - 1]))?
            }
        };
        Some(())
    }

    #[inline(always)]
    fn null(&mut self, token: &[u8], field: &ResolvedField, at: usize) -> Option<()> {
        if field.is_fixed {
            return self.column(token.len(), field, at).map(|room| room.copy_from_slice(token));
        }
        let delimiter = self.form.texts.delimiter;
        let (last, room) =
            self.room.get_mut(self.len..)?.get_mut(..=token.len())?.split_last_mut()?;
        room.copy_from_slice(token);
        *last = delimiter;
        self.len += token.len() + 1;
        Some(())
    }

    /// The next bytes of a delimited row.
    #[inline(always)]
    fn next<const N: usize>(&mut self) -> Option<&mut [u8; N]> {
        // The room is far shorter than this mask, which tells the optimiser that nothing overflows.
        let start = self.len & u32::MAX as usize;
        self.room.get_mut(start..start + N)?.first_chunk_mut()
    }

    /// Where `len` bytes stand in a fixed-width column.
    #[inline(always)]
    fn column(&mut self, len: usize, field: &ResolvedField, at: usize) -> Option<&mut [u8]> {
        let (column, slack) =
            (self.room.get_mut(at..at + field.place.width)?, field.place.width.checked_sub(len)?);
        Some(if field.align == Align::Right { &mut column[slack..] } else { &mut column[..len] })
    }

    /// Writes through `Field::write`, to this row or to the draft, and returns the row's length.
    #[cold]
    #[inline(never)]
    fn put_general(
        mut self,
        draft: &mut Draft,
        field: &'static ResolvedField,
        at: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) -> usize {
        match draft.mode {
            Mode::General => draft.push(field, write),
            Mode::Abandoned => {}
            Mode::Fast => {
                draft.detours += 1;
                let written = &mut draft.written;
                let is_text = written.set(field, write).is_ok()
                    && written.bytes.is_empty()
                    && !written.is_null
                    && field.kind != Kind::Bytes;
                if !(is_text && self.text(written.text.as_bytes(), field, at).is_some()) {
                    draft.mode = Mode::Abandoned;
                }
            }
        }
        self.len
    }
}

/// Puts zeros between a plain number's minus and its digits.
fn fill_with_zeros(text: &[u8], column: &mut [u8]) -> Option<()> {
    let (sign, digits) = text.split_at(usize::from(text.first() == Some(&b'-')));
    let zeros = column.len().checked_sub(text.len()).filter(|_| {
        !digits.is_empty() && digits.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
    })?;
    column[..sign.len()].copy_from_slice(sign);
    column[sign.len()..][..zeros].fill(b'0');
    column[sign.len() + zeros..].copy_from_slice(digits);
    Some(())
}
