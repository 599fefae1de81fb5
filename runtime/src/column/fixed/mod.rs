//! A fixed-width column's content: nulls, padding, shift states and the encoding.

mod characters;
mod null;
mod padding;
pub(crate) mod storage;

use super::{Arena, Content};
use crate::error::{hex, quoted_bytes};
use crate::layout::{Kind, ResolvedField, Storage};
use crate::plan::Plan;
use crate::{Error, ErrorKind, Input, Result};
pub(crate) use characters::{put_national, with_insertions};
use flatfile_dialect::{Align, Picture, Shift, ShiftState, Undecodable};
pub(crate) use null::repeats_null;
pub(crate) use padding::{WIDE_BLANK, fill_bytes};

/// One column of one row.
#[derive(Clone, Copy)]
pub(crate) struct FixedColumn<'r> {
    pub plan: &'r Plan,
    pub arena: &'r Arena,
    pub field: &'r ResolvedField,
    /// Fewer than the column has room for, if the row ends in it.
    pub bytes: &'r [u8],
    /// The state that the columns before it have left.
    pub shift: Shift,
    /// Where it begins in the file.
    pub offset: u64,
}

impl<'r> FixedColumn<'r> {
    pub fn content(self) -> Result<Content<'r>> {
        if self.has_null_char() {
            let is_blank_text = self.field.kind == Kind::Text
                && !self.field.is_binary()
                && self.plan.symbols.trim(self.bytes).is_empty();
            let input = Input { is_null: true, ..self.input(Some("")) };
            return Ok(Content { input, is_null_word: !is_blank_text, fault: None });
        }
        match self.field.picture().filter(Picture::is_binary) {
            Some(picture) => {
                let number = self.number(&picture, self.bytes)?;
                let is_null = self.is_null_number(&picture, number);
                let input = Input { is_null, ..self.input(Some(number)) };
                Ok(Content { input, is_null_word: is_null, fault: None })
            }
            None if self.field.kind == Kind::Bytes => Ok(self.raw()),
            None => self.text(),
        }
    }

    fn input(self, text: Option<&'r str>) -> Input<'r> {
        Input { text, bytes: self.bytes, is_null: false, field: self.field }
    }

    fn decode(self, bytes: &'r [u8]) -> Result<&'r str, Undecodable> {
        let encoding = &self.plan.encoding;
        let is_shifted_out =
            self.field.shift_state == Some(ShiftState::Out) && encoding.has_shifts();
        let mut shift = if is_shifted_out { Shift::Double } else { self.shift };
        self.arena.decode(bytes, &mut shift, encoding)
    }

    fn raw(self) -> Content<'r> {
        let (field, bytes) = (self.field, self.raw_without_pads());
        let word = self.plan.symbols.trim(bytes);
        let is_null_word = self.decode(word).is_ok_and(|word| field.is_null_word(word.as_bytes()));
        let is_null = is_null_word || (field.is_empty_null && word.is_empty());
        Content { input: Input { text: None, bytes, is_null, field }, is_null_word, fault: None }
    }

    fn text(self) -> Result<Content<'r>> {
        let (field, stored) = (self.field, self.without_undecodable_pads());
        let decoded = match field.storage {
            Storage::National => Ok(self.national()?),
            _ => self.decode(stored),
        };
        let padded = match (decoded, &field.storage) {
            (Ok(edited), Storage::EditedText(mask)) => self.without_insertions(edited, mask)?,
            (Ok(padded), _) => padded,
            (Err(_), Storage::Digits(_)) => return Err(self.not_a_number()),
            (Err(fault), _) => return Ok(self.undecodable(stored, fault)),
        };
        let bare = self.without_padding(padded);
        self.check_shift_state(stored, padded, bare)?;
        let is_blank = bare.is_empty() || padded.bytes().all(|byte| byte == b' ');
        let is_empty = is_blank && !field.reads_blanks_as_zero();
        let has_token = self.is_null_token(bare);
        let text = match field.picture() {
            Some(picture) if !is_empty && !has_token => self.zoned_number(&picture, padded)?,
            _ if field.options.trim == Some(false) && field.kind.is_verbatim() => padded,
            _ => bare,
        };
        let is_null = has_token || (is_empty && field.is_empty_null);
        let input = Input { is_null, ..self.input(Some(text)) };
        Ok(Content { input, is_null_word: has_token && !is_empty, fault: None })
    }

    /// `fault` is of `stored`, which may lack some of the column's pads.
    fn undecodable(self, stored: &[u8], fault: Undecodable) -> Content<'r> {
        let pads_before = match self.field.align {
            Align::Left => 0,
            Align::Right => self.bytes.len() - stored.len(),
        };
        let fault = Some(Undecodable { at: pads_before + fault.at, ..fault });
        Content { input: self.input(None), is_null_word: false, fault }
    }

    fn zoned_number(self, picture: &Picture, decoded: &str) -> Result<&'r str> {
        match self.plan.encoding.is_ebcdic() && picture.mask.is_none() {
            true if self.shift == Shift::Double => Err(self.not_a_number()),
            true => self.number(picture, self.bytes),
            false => self.number(picture, decoded.as_bytes()),
        }
    }

    fn number(self, picture: &Picture, stored: &[u8]) -> Result<&'r str> {
        match storage::read(self.plan, self.arena, picture, stored, self.field) {
            Some(text) if storage::underflows(text, self.field) => {
                Err(Error::value("is too small for `f32`").about(text).remedy("use an `f64`"))
            }
            Some(text) => Ok(text),
            None => Err(self.not_a_number()),
        }
    }

    #[cold]
    fn not_a_number(self) -> Error {
        let FixedColumn { bytes, field, offset, .. } = self;
        let shown = quoted_bytes(bytes, &self.plan.encoding);
        let is_text = !field.is_binary() && shown.starts_with('"');
        let text = if is_text { format!(" ({shown})") } else { String::new() };

        Error::value(format_args!("are not a number of the picture {}", field.decl.picture_text))
            .about(format_args!("the bytes {}{text} at offset {offset}", hex(bytes)))
            .maybe_remedy(self.null_char_remedy())
    }

    fn check_shift_state(self, stored: &[u8], padded: &str, bare: &str) -> Result<()> {
        let (Some(state), encoding) = (self.field.shift_state, &self.plan.encoding) else {
            return Ok(());
        };
        let ascii_count = |text: &str| text.bytes().filter(u8::is_ascii).count();
        let is_uniform = match state {
            _ if encoding.has_shifts() => !stored.iter().any(|&byte| encoding.begins_shift(byte)),
            ShiftState::In => padded.chars().count() == stored.len(),
            // Only the padding may be single bytes.
            ShiftState::Out => {
                ascii_count(bare) == 0
                    && 2 * padded.chars().count() - ascii_count(padded) == stored.len()
            }
        };
        if is_uniform {
            return Ok(());
        }
        let (bytes, offset, wanted) = (hex(self.bytes), self.offset, uniform_text(self.field));
        let message = format_args!("the bytes {bytes} at offset {offset} are not {wanted}");
        Err(Error::new(ErrorKind::Encoding, message))
    }
}

/// What a column with a shift state must hold, for messages.
pub(crate) fn uniform_text(field: &ResolvedField) -> &'static str {
    match field.decl.shift_state {
        Some(ShiftState::Out) => "all double-byte characters, as `shift_state` declares",
        Some(ShiftState::In) => "all single-byte characters, as `shift_state` declares",
        None => "all double-byte characters, as its picture declares",
    }
}
