//! What generated code calls when it writes. With a constant `Spec`, each function here folds to
//! the few instructions that the field needs.

use super::draft::{Draft, Mode};
use super::form::Form;
use super::numbers;
use crate::layout::{Kind, Spec};
use crate::raw::seldom;
use crate::totals::Addend;
use crate::value::Spelled;
use crate::{Error, Field, Output, Result};
use flatfile_dialect::Align;
use std::fmt::Display;

pub struct Sink<'w> {
    pub(super) row: Row<'w>,
    /// Where the struct at hand begins.
    pub(super) base: usize,
    pub(super) draft: &'w mut Draft,
}

/// The row that the tuned path is writing. While a record is drafted it has no room.
pub(super) struct Row<'w> {
    pub room: &'w mut [u8],
    /// The bytes of a delimited row so far, with a delimiter after each field.
    pub len: usize,
    pub form: &'w Form,
}

impl Sink<'_> {
    #[inline(always)]
    fn position(&self, spec: &Spec, element: usize) -> usize {
        self.base + spec.place.offset + element * spec.place.stride
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn value<'r, T: Field<'r>>(
        &mut self,
        value: &T,
        spec: &'static Spec,
        element: usize,
    ) {
        let at = self.position(spec, element);
        if !spec.writes_quickly || self.row.put(value.__spelled(spec), spec, at).is_none() {
            self.slowly(spec, element, &|output| value.write(output));
        }
    }

    /// The row is passed on by value, which lets the optimiser keep it in registers.
    #[inline(always)]
    pub(crate) fn slowly(
        &mut self,
        spec: &'static Spec,
        element: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) {
        let at = self.position(spec, element);
        self.row.len = self.row.copy().put_slowly(self.draft, spec, at, write);
    }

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

    pub(crate) fn items<T>(
        &mut self,
        items: &[T],
        spec: &'static Spec,
        put: impl Fn(&T, &mut Self, &'static Spec, usize),
    ) {
        let max = spec.member.count.map_or(usize::MAX, |count| count.max);
        if items.len() > max {
            self.draft.refuse(
                Error::value(format_args!("has {} items, and its `max` is {max}", items.len())),
                Some(spec),
            );
        }
        self.draft.counts.push(items.len().min(max));
        items.iter().take(max).for_each(|item| put(item, self, spec, 0));
    }

    pub fn count<T>(
        &mut self,
        spec: &'static Spec,
        counter: &'static Spec,
        count: &impl Addend,
        items: &[T],
    ) {
        let count = count.amount().unwrap_or_default();
        if count.whole() != Some(items.len()) {
            let predicate = format_args!(
                "has {} items, but `{}` says {count}",
                items.len(),
                counter.member.name
            );
            self.draft.refuse(Error::value(predicate), Some(spec));
        }
    }

    pub(crate) fn rest(&mut self, pairs: &[(String, String)], spec: &'static Spec) {
        pairs.iter().for_each(|(name, text)| self.draft.push_rest(name, text, spec));
    }

    /// `spec` is absent for a whole record.
    #[inline(always)]
    pub fn validate<E: Display>(&mut self, spec: Option<&'static Spec>, verdict: Result<(), E>) {
        if let Err(why) = verdict {
            self.draft.refuse(Error::invalid(why), spec);
        }
    }
}

impl<'w> Row<'w> {
    #[inline(always)]
    fn copy(&mut self) -> Row<'_> {
        Row { room: self.room, len: self.len, form: self.form }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, value: Spelled<'_>, spec: &Spec, at: usize) -> Option<()> {
        match value {
            Spelled::Text(text) => self.text(text.as_bytes(), spec, at),
            Spelled::Short(bytes, len) => self.text(bytes.get(..len)?, spec, at),
            Spelled::Null => self.null(spec.style.null_tokens()[0].as_bytes(), spec, at),
            Spelled::Number(number)
                if spec.is_unpunctuated && spec.is_fixed && spec.pad == Some(b'0') =>
            {
                numbers::put_zero_filled(number, self.room.get_mut(at..at + spec.place.width)?)
            }
            Spelled::Number(number) => self.number(number, spec, at),
            Spelled::Double(number) => self.number(number, spec, at),
            Spelled::Slowly => None,
        }
    }

    #[inline(always)]
    fn number(&mut self, number: impl numbers::Number, spec: &Spec, at: usize) -> Option<()> {
        if !spec.is_unpunctuated {
            return None;
        } else if spec.is_fixed {
            let mut digits = [0; _];
            let len = number.put(&mut digits)?;
            return self.text(&digits[..len], spec, at);
        }
        let delimiter = self.form.texts.delimiter;
        let room = self.next()?;
        let len = number.put(room)?;
        room[len % 32] = delimiter;
        self.len += len + 1;
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, text: &[u8], spec: &Spec, at: usize) -> Option<()> {
        let is_nullable = spec.is_optional || spec.member.has_default;
        let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
        let may_lose_blanks =
            spec.ignores_blanks() || (spec.is_fixed && (is_nullable || spec.has_null_word));
        let is_doubtful = (may_lose_blanks && (is_edge(text.first()) || is_edge(text.last())))
            || (spec.escapes_formulas
                && text.first().is_some_and(|first| b"'=+-@\t\r".contains(first)))
            || (is_nullable && spec.is_empty_null && text.is_empty())
            || spec.is_null_word(text);
        if spec.is_fixed && spec.pad == Some(b'0') {
            return fill_with_zeros(text, self.room.get_mut(at..at + spec.place.width)?);
        } else if is_doubtful {
            return None;
        }
        let texts = &self.form.texts;
        if spec.is_fixed {
            return texts.put_bare(text, self.column(text.len(), spec, at)?);
        }
        let is_quoted = spec.kind.is_textual() && texts.quotes_text;
        self.len += match texts.put(text, is_quoted, self.next()?) {
            Some(len) => len,
            None => {
                seldom();
                let room = self.room.get_mut(self.len..)?;
                texts
                    .put_exactly(text, is_quoted, room)
                    .filter(|len| !spec.is_null_word(&room[..len - 1]))?
            }
        };
        Some(())
    }

    #[inline(always)]
    fn null(&mut self, token: &[u8], spec: &Spec, at: usize) -> Option<()> {
        if spec.is_fixed {
            return self.column(token.len(), spec, at).map(|room| room.copy_from_slice(token));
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
    fn column(&mut self, len: usize, spec: &Spec, at: usize) -> Option<&mut [u8]> {
        let (column, slack) =
            (self.room.get_mut(at..at + spec.place.width)?, spec.place.width.checked_sub(len)?);
        Some(if spec.align == Align::Right { &mut column[slack..] } else { &mut column[..len] })
    }

    /// Writes through `Field::write`, to this row or to the draft, and returns the row's length.
    #[cold]
    #[inline(never)]
    fn put_slowly(
        mut self,
        draft: &mut Draft,
        spec: &'static Spec,
        at: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) -> usize {
        match draft.mode {
            Mode::Careful => draft.push(spec, write),
            Mode::Abandoned => {}
            Mode::Tuned => {
                let written = &mut draft.written;
                let is_text = written.set(spec, write).is_ok()
                    && written.bytes.is_empty()
                    && !written.is_null
                    && spec.kind != Kind::Bytes;
                if !(is_text && self.text(written.text.as_bytes(), spec, at).is_some()) {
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
