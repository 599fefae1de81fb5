//! The row that the fast path is staging. With a constant `ResolvedField`, each function here
//! folds to the few instructions that the field needs.

use super::symbols::as_utf8;
use super::text::Tail;
use super::{FastWritePlan, numbers, pictures};
use crate::column::delimited::cell::may_begin_formula;
use crate::layout::{Kind, ResolvedField};
use crate::raw::seldom;
use crate::value::{FastValue, Scaled};
use crate::write::pending::Pending;
use flatfile_dialect::{Align, Picture};

pub(in crate::write) struct FastRow<'w> {
    pub room: &'w mut [u8],
    /// The bytes of a delimited row so far, with a delimiter after each field. Unless numbers are
    /// bare, the quote follows them, so that a number in quotes has only to step over it.
    pub len: usize,
    pub fast: &'w FastWritePlan,
    /// May be true only if `fast` says so. As a constant, it saves each field a few instructions.
    pub has_bare_numbers: bool,
}

impl FastWritePlan {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin<'w>(
        &'w self,
        variant: usize,
        is_fixed: bool,
        has_bare_numbers: bool,
        room: &'w mut [u8],
    ) -> Option<FastRow<'w>> {
        let template = self.templates[variant].as_ref()?;
        if !template.is_empty() {
            room.get_mut(..template.len())?.copy_from_slice(template);
        }
        if !is_fixed && !has_bare_numbers {
            *room.get_mut(template.len())? = self.texts.quote;
        }
        Some(FastRow { room, len: template.len(), fast: self, has_bare_numbers })
    }

    /// Lets out the row whose `len` bytes have been staged, unless it could be misread.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end(&self, pending: &mut Pending, len: usize) -> Option<()> {
        let len = len.checked_sub(self.surplus).filter(|&len| len > 0)?;
        if !self.is_direct {
            return self.finish(pending, len);
        }
        let room = pending.room();
        if len > self.max_record_bytes || room.first().copied() == self.comment {
            return None;
        }
        match (&self.terminator[..], room.get_mut(len..len + self.terminator.len())?) {
            ([byte], [end]) => *end = *byte,
            (terminator, end) => end.copy_from_slice(terminator),
        }
        pending.len += len + self.terminator.len();
        Some(())
    }

    /// Whether the staged row holds anything but blanks, delimiters and quotes.
    #[cold]
    pub fn has_content(&self, staged: &[u8]) -> bool {
        staged.iter().any(|byte| !b" \t".contains(byte) && !self.texts.tails[0].contains(byte))
    }

    /// Forgets a row that was begun and not let out.
    pub fn abandon(&self) {
        self.workspace.borrow_mut().forget_row();
    }
}

impl FastRow<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn copy(&mut self) -> FastRow<'_> {
        FastRow { room: self.room, ..*self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, value: FastValue<'_>, field: &ResolvedField, at: usize) -> Option<()> {
        match field.options.null_char {
            None => self.put_value(value, field, at),
            Some(_) => self.put_beside_null_char(value, field, at),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put_value(
        &mut self,
        value: FastValue<'_>,
        field: &ResolvedField,
        at: usize,
    ) -> Option<()> {
        match value {
            FastValue::Text(text) => self.text(text.as_bytes(), field, at),
            FastValue::Short(bytes, len) => self.text(bytes.get(..len)?, field, at),
            FastValue::Null => self.null(field.options.null_tokens()[0].as_bytes(), field, at),
            FastValue::Number(number) if field.picture().is_some() => {
                self.stored(number, field, at)
            }
            FastValue::Number(number)
                if field.fast.is_unpunctuated && field.is_fixed && field.fast.pad == Some(b'0') =>
            {
                numbers::put_zero_filled(number, self.column(field, at)?)
            }
            FastValue::Number(number) => self.number(number, field, at),
            FastValue::Double(number) => self.number(number, field, at),
            FastValue::General => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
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
        if self.has_bare_numbers {
            let room = window(self.room, self.len).filter(|_| !field.kind.is_textual())?;
            let len = number.put(room)?;
            room[len % 32] = self.fast.texts.short_tails[0][0];
            self.len += len + 1;
            return Some(());
        }
        let wrapping = self.fast.texts_of(field)?.wrapping(field);
        let start = self.len + wrapping.quotes;
        let room = window(self.room, start)?;
        let len = number.put(room)?;
        *room[len % 32..].first_chunk_mut()? = wrapping.tail;
        self.len = start + len + wrapping.tail_len;
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stored(&mut self, number: Scaled, field: &ResolvedField, at: usize) -> Option<()> {
        let FastWritePlan { page, punches, .. } = self.fast;
        let picture =
            field.picture().filter(|picture| picture.is_binary() || has_plain_pad(field))?;
        if picture.is_zero_blank() && field.is_optional && number.digits == 0 {
            return None;
        }
        pictures::put(number, &picture, page, punches, self.column(field, at)?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text(&mut self, text: &[u8], field: &ResolvedField, at: usize) -> Option<()> {
        if let Some(picture) = field.picture() {
            // A text comes back with all the picture's digits, so it must have had them.
            let is_whole =
                field.kind == Kind::Text && text.len() == picture.digits && picture.scale == 0;
            let is_respelt =
                field.kind.is_number() || field.kind.is_temporal() || field.kind == Kind::Bool;
            let number = pictures::whole_number(text).filter(|_| is_whole || is_respelt)?;
            return self.stored(number, field, at);
        }
        if field.wraps_text {
            self.len += self.fast.texts_of(field)?.put_formula(
                text,
                field,
                self.room.get_mut(self.len..)?,
            )?;
            return Some(());
        }
        let is_nullable = field.is_nullable();
        let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
        let may_lose_blanks =
            field.ignores_blanks() || (field.is_fixed && (is_nullable || field.has_null_word));
        let is_doubtful = (may_lose_blanks && (is_edge(text.first()) || is_edge(text.last())))
            || (field.escapes_formulas
                && text.first().is_some_and(|&first| may_begin_formula(first)))
            || (is_nullable && field.is_empty_null && text.is_empty())
            || field.is_null_word(text);
        let fast = self.fast;
        if field.is_fixed && field.fast.pad == Some(b'0') {
            return fill_with_zeros(text, self.column(field, at)?);
        } else if is_doubtful {
            return None;
        } else if field.is_fixed {
            let column = self.column(field, at)?;
            if let Some(room) = aligned(column, text.len(), field.align)
                && fast.texts.put_bare(text, room).is_some()
            {
                return Some(());
            }
            seldom();
            return fast.put_column(text, column, at, field.align);
        }
        let texts = fast.texts_of(field)?;
        let may_be_quoted = field.kind.is_textual() || !self.has_bare_numbers;
        let is_quoted = may_be_quoted && texts.wrapping(field).quotes != 0;
        self.len +=
            match texts.put(text, is_quoted, self.has_bare_numbers, window(self.room, self.len)?) {
                Some(len) => len,
                None => {
                    seldom();
                    let room = self.room.get_mut(self.len..)?;
                    texts
                        .put_exactly(text, is_quoted, room)
                        .filter(|len| !field.is_null_word(&room[..len - texts.delimiter_len]))?
                }
            };
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn null(&mut self, token: &[u8], field: &ResolvedField, at: usize) -> Option<()> {
        if !field.is_fixed {
            return self.cell(token);
        }
        let needs_null_char = |picture: Picture| picture.is_binary() || !has_plain_pad(field);
        if !token.is_ascii() || field.picture().is_some_and(needs_null_char) {
            return None;
        }
        aligned(self.column(field, at)?, token.len(), field.align)?.copy_from_slice(token);
        Some(())
    }

    /// Adds a delimited cell that needs no protection.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cell(&mut self, cell: &[u8]) -> Option<()> {
        let texts = &self.fast.texts;
        let room = self.room.get_mut(self.len..)?.get_mut(..cell.len() + size_of::<Tail>())?;
        let (room, tail) = room.split_last_chunk_mut()?;
        room.copy_from_slice(cell);
        *tail = texts.tails[0];
        self.len += cell.len() + texts.delimiter_len;
        Some(())
    }

    /// Stages a column that the general path has rendered in the file's encoding.
    pub fn rendered(&mut self, bytes: &[u8], field: &ResolvedField, at: usize) -> Option<()> {
        let (fast, encoding) = (self.fast, &self.fast.plan.encoding);
        if !field.is_fixed && encoding.is_utf8() {
            self.cell(bytes)
        } else if !field.is_fixed {
            self.cell(as_utf8(encoding, bytes)?.as_bytes())
        } else if fast.plan.counts_chars {
            let text = as_utf8(encoding, bytes)?;
            fast.put_column(text.as_bytes(), self.column(field, at)?, at, field.align)
        } else {
            let column = self.column(field, at).filter(|column| column.len() == bytes.len())?;
            fast.page.stage(bytes, column);
            Some(())
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn column(&mut self, field: &ResolvedField, at: usize) -> Option<&mut [u8]> {
        self.room.get_mut(at..at + field.place.width)
    }
}

/// Any other pad could be taken for a zoned number's digit, and would fill its null.
#[cfg_attr(not(debug_assertions), inline(always))]
fn has_plain_pad(field: &ResolvedField) -> bool {
    matches!(field.fast.pad, Some(b' ' | b'0'))
}

/// The bytes of a delimited row from `start` on.
#[cfg_attr(not(debug_assertions), inline(always))]
fn window<const N: usize>(room: &mut [u8], start: usize) -> Option<&mut [u8; N]> {
    // The room is far shorter than this mask, which tells the optimiser that nothing overflows.
    let start = start & u32::MAX as usize;
    room.get_mut(start..start + N)?.first_chunk_mut()
}

/// Where `len` bytes stand in a fixed-width column.
#[cfg_attr(not(debug_assertions), inline(always))]
fn aligned(column: &mut [u8], len: usize, align: Align) -> Option<&mut [u8]> {
    let slack = column.len().checked_sub(len)?;
    Some(if align == Align::Right { &mut column[slack..] } else { &mut column[..len] })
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
