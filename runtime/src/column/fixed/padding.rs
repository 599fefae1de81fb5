//! What fills a fixed-width column around its value.

use super::FixedColumn;
use crate::layout::ResolvedField;
use flatfile_dialect::{Align, Encoding, ShiftState, Symbol};

pub(crate) const WIDE_BLANK: char = '\u{3000}';

/// Appends the bytes of a pad or null character as they stand in the column.
pub(crate) fn fill_bytes(
    symbol: Symbol,
    field: &ResolvedField,
    encoding: &Encoding,
    bytes: &mut Vec<u8>,
) {
    let start = bytes.len();
    // The rules have refused a symbol that the encoding lacks.
    let _ = symbol.encode_into(encoding, bytes);
    if field.shift_state == Some(ShiftState::Out) {
        let shifted = bytes.split_off(start);
        bytes.extend(encoding.without_shifts(&shifted));
    }
}

impl<'r> FixedColumn<'r> {
    /// Raw bytes lose only the pads that were declared.
    pub(super) fn raw_without_pads(self) -> &'r [u8] {
        let pads = self.field.options.pad.unwrap_or_default();
        self.strip_bytes(|byte| pads.iter().any(|&pad| self.is_byte_of(pad, byte)))
    }

    /// A pad that is no character must go before decoding, with any others mixed into it.
    pub(super) fn without_undecodable_pads(self) -> &'r [u8] {
        let pads = self.field.options.pads();
        let is_undecodable = |pad: Symbol| self.character_of(pad).is_none();
        if !pads.iter().copied().any(is_undecodable) {
            return self.bytes;
        }
        self.strip_bytes(|byte| {
            let is_whole = |pad| is_undecodable(pad) || self.plan.encoding.stands_alone(byte);
            pads.iter().any(|&pad| self.is_byte_of(pad, byte) && is_whole(pad))
        })
    }

    fn strip_bytes(self, is_pad: impl Fn(u8) -> bool) -> &'r [u8] {
        let (bytes, is_pad) = (self.bytes, |byte: &&u8| is_pad(**byte));
        match self.field.align {
            Align::Left => &bytes[..bytes.len() - bytes.iter().rev().take_while(is_pad).count()],
            Align::Right => &bytes[bytes.iter().take_while(is_pad).count()..],
        }
    }

    fn is_byte_of(self, pad: Symbol, byte: u8) -> bool {
        match pad {
            Symbol::Byte(pad) => pad == byte,
            Symbol::Text(text) => {
                self.plan.encoding.character(byte).is_some_and(|found| text.starts_with(found))
            }
        }
    }

    fn character_of(self, pad: Symbol) -> Option<char> {
        match pad {
            Symbol::Text(text) => text.chars().next(),
            Symbol::Byte(byte) => self.plan.encoding.character(byte),
        }
    }

    /// The text without its padding, and without any blanks that do not matter.
    pub(super) fn without_padding(self, padded: &'r str) -> &'r str {
        let field = self.field;
        let text = match field.align {
            Align::Left => padded.trim_end_matches(|character| self.is_pad(character)),
            Align::Right => padded.trim_start_matches(|character| self.is_pad(character)),
        };
        let text = if field.ignores_blanks() { text.trim_matches(' ') } else { text };
        if text.is_empty() && field.kind.is_number() && padded.contains('0') {
            "0"
        } else if field.is_zero_filled() {
            self.without_zero_fill(text)
        } else {
            text
        }
    }

    fn is_pad(self, character: char) -> bool {
        let (plan, field) = (self.plan, self.field);
        let mut pads = field.options.pads().iter().filter_map(|&pad| self.character_of(pad));
        let is_double_byte = field.shift_state == Some(ShiftState::Out);
        let counts_several_bytes = || !plan.counts_chars && !plan.encoding.is_single_byte();
        match character {
            '0' if field.is_zero_filled() || field.picture().is_some() => false,
            WIDE_BLANK if is_double_byte => true,
            // Blanks make up what a pad of several bytes leaves over.
            ' ' => {
                field.ignores_blanks()
                    || pads.any(|pad| pad == ' ' || (!pad.is_ascii() && counts_several_bytes()))
            }
            _ => pads.any(|pad| pad == character),
        }
    }

    /// Takes out the zeros between a number's sign and its digits.
    fn without_zero_fill(self, number: &'r str) -> &'r str {
        let options = &self.field.options;
        let (sign, digits) =
            number.split_at(number.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let follows_currency = options.currency.is_some_and(|currency| sign.ends_with(currency));
        let is_fraction = sign.ends_with(options.decimal_mark()) && !follows_currency;
        let is_fill = |pair: &&[u8]| pair[0] == b'0' && pair[1].is_ascii_digit();
        match digits.as_bytes().windows(2).take_while(is_fill).count() {
            zeros if zeros == 0 || is_fraction => number,
            zeros if sign.is_empty() => &digits[zeros..],
            zeros => self.arena.text(|joined| joined.extend([sign, &digits[zeros..]])),
        }
    }
}
