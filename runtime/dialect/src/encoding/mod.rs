//! Code pages: converting text, and telling where a character ends.

mod ebcdic;
mod iso2022;
mod label;
mod multibyte;
mod single;

use crate::{Symbol, WidthUnit};
use ebcdic::MixedPage;
use single::SingleByte;

#[derive(Clone)]
pub struct Encoding {
    name: &'static str,
    family: Family,
}

#[derive(Clone)]
enum Family {
    Utf8,
    Utf16 { big_endian: bool },
    Single(&'static SingleByte),
    Multibyte(&'static encoding_rs::Encoding),
    Iso2022Jp,
    Mixed(MixedPage),
}

/// The character set that the shifts so far have selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shift {
    #[default]
    Initial,
    Double,
    /// JIS X 0201's variant of ASCII.
    Roman,
    Katakana,
}

impl Shift {
    /// Whether a delimiter's byte means the delimiter in this state.
    pub fn shows_symbols(self) -> bool {
        matches!(self, Shift::Initial | Shift::Roman)
    }

    /// Whether the byte is another character in this state than the symbol that shares it.
    pub fn disguises(self, byte: u8) -> bool {
        iso2022::is_look_alike(byte, self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Undecodable {
    pub at: usize,
    pub len: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Unassigned,
    Cut,
    UnbalancedShift,
}

impl Encoding {
    pub const UTF_8: Encoding = Encoding { name: "UTF-8", family: Family::Utf8 };
    pub const UTF_16LE: Encoding =
        Encoding { name: "UTF-16LE", family: Family::Utf16 { big_endian: false } };
    pub const UTF_16BE: Encoding =
        Encoding { name: "UTF-16BE", family: Family::Utf16 { big_endian: true } };

    pub fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    pub fn is_utf8(&self) -> bool {
        matches!(self.family, Family::Utf8)
    }

    pub fn is_unicode(&self) -> bool {
        matches!(self.family, Family::Utf8 | Family::Utf16 { .. })
    }

    #[inline]
    pub fn is_ebcdic(&self) -> bool {
        match &self.family {
            Family::Single(page) => page.is_ebcdic(),
            family => matches!(family, Family::Mixed(_)),
        }
    }

    pub fn is_single_byte(&self) -> bool {
        matches!(self.family, Family::Single(_))
    }

    /// Whether bytes that are all below 0x80 are always that ASCII text.
    #[inline]
    pub fn extends_ascii(&self) -> bool {
        match &self.family {
            Family::Single(page) => !page.is_ebcdic(),
            family => matches!(family, Family::Utf8 | Family::Multibyte(_)),
        }
    }

    #[inline]
    pub fn has_shifts(&self) -> bool {
        matches!(self.family, Family::Iso2022Jp | Family::Mixed(_))
    }

    pub fn has_double_bytes(&self) -> bool {
        self.has_shifts() || matches!(self.family, Family::Multibyte(_))
    }

    /// The bytes of the shortest character.
    #[inline]
    pub fn unit_len(&self) -> usize {
        1 + usize::from(matches!(self.family, Family::Utf16 { .. }))
    }

    pub fn begins_shift(&self, byte: u8) -> bool {
        match self.family {
            Family::Iso2022Jp => byte == iso2022::ESCAPE,
            Family::Mixed(_) => byte == ebcdic::SHIFT_OUT || byte == ebcdic::SHIFT_IN,
            _ => false,
        }
    }

    /// Whether this byte is a whole character wherever it stands.
    pub fn stands_alone(&self, byte: u8) -> bool {
        match self.family {
            Family::Utf8 => byte.is_ascii(),
            Family::Utf16 { .. } => false,
            Family::Single(_) => true,
            Family::Multibyte(page) => multibyte::stands_alone(page, byte),
            Family::Iso2022Jp => byte <= b' ',
            Family::Mixed(_) => byte < 0x40,
        }
    }

    /// Whether the bytes of `text` are the same here as in UTF-8.
    pub(crate) fn keeps(&self, text: &str) -> bool {
        self.is_utf8() || (self.extends_ascii() && text.is_ascii())
    }

    /// CRLF, LF, CR and, in EBCDIC, NL.
    pub(crate) fn line_end_symbols(&self) -> &'static [Symbol<'static>] {
        use Symbol::Text;
        &[Text("\r\n"), Text("\n"), Text("\r"), Text("\u{85}")][..3 + usize::from(self.is_ebcdic())]
    }

    pub fn line_ends(&self) -> Vec<Vec<u8>> {
        self.spell_each(self.line_end_symbols())
    }

    /// Whether the symbol has bytes in this encoding, and they are not those of a line end.
    pub(crate) fn is_other_than_line_end(&self, symbol: &Symbol) -> bool {
        let Ok(bytes) = symbol.bytes(self) else { return false };
        for end in self.line_end_symbols() {
            if matches!(end.bytes(self), Ok(end) if *end == *bytes) {
                return false;
            }
        }
        true
    }

    pub(crate) fn spell_each(&self, symbols: &[Symbol]) -> Vec<Vec<u8>> {
        let mut spellings = Vec::with_capacity(symbols.len());
        for symbol in symbols {
            spellings.push(symbol.encode(self).unwrap_or_default());
        }
        spellings
    }

    /// The bytes of `text`, or none if the encoding lacks any of it.
    pub fn spell(&self, text: &str) -> Vec<u8> {
        Symbol::Text(text).encode(self).unwrap_or_default()
    }

    /// For single-byte EBCDIC, each byte's ASCII character, or 0x80 where it has none.
    pub fn ascii_table(&self) -> Option<[u8; 256]> {
        match &self.family {
            Family::Single(page) if page.is_ebcdic() => Some(page.ascii_table),
            _ => None,
        }
    }

    /// The character that this byte is by itself.
    pub fn character(&self, byte: u8) -> Option<char> {
        match &self.family {
            Family::Single(page) => page.character(byte),
            Family::Mixed(page) => page.single.character(byte),
            Family::Utf16 { .. } => None,
            _ => byte.is_ascii().then_some(char::from(byte)),
        }
    }

    /// The one byte of this character, in a page that has such bytes.
    pub(crate) fn byte(&self, character: char) -> Option<u8> {
        match &self.family {
            Family::Single(page) => page.byte(character),
            Family::Mixed(page) => page.single.byte(character),
            _ => character.is_ascii().then_some(character as u8),
        }
    }

    /// The length of the character or shift that `bytes` begins with: at least 1, at most all.
    /// A byte that cannot continue a character is never swallowed by it.
    #[inline]
    pub fn step(&self, bytes: &[u8], shift: &mut Shift) -> usize {
        let len = match self.family {
            Family::Utf8 => {
                let wanted = (bytes[0].leading_ones() as usize).clamp(1, 4);
                1 + bytes[1..]
                    .iter()
                    .take(wanted - 1)
                    .take_while(|&&byte| byte & 0xC0 == 0x80)
                    .count()
            }
            Family::Utf16 { big_endian } => {
                let high_byte = |unit: usize| {
                    bytes.get(2 * unit + usize::from(!big_endian)).map(|byte| byte & 0xFC)
                };
                if (high_byte(0), high_byte(1)) == (Some(0xD8), Some(0xDC)) { 4 } else { 2 }
            }
            Family::Single(_) => 1,
            Family::Multibyte(page) => multibyte::step(page, bytes),
            Family::Iso2022Jp => iso2022::step(bytes, shift),
            Family::Mixed(_) => ebcdic::step(bytes, shift),
        };
        len.min(bytes.len())
    }

    /// Where each character or shift of `bytes` begins, and the state that it is read in.
    pub fn characters<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = (usize, Shift)> + 'a {
        let (mut at, mut shift) = (0, Shift::Initial);
        std::iter::from_fn(move || {
            let here = (at < bytes.len()).then_some((at, shift))?;
            at += self.step(&bytes[at..], &mut shift);
            Some(here)
        })
    }

    /// Whether `symbol` stands in `bytes`, and not merely inside another character.
    pub fn contains(&self, bytes: &[u8], symbol: &[u8]) -> bool {
        // Most texts lack even the first byte, and need not be walked by character.
        if matches!(symbol, [first, ..] if !bytes.contains(first)) {
            return false;
        }
        let (mut rest, mut shift) = (bytes, Shift::Initial);
        while !rest.is_empty() && rest.len() >= symbol.len() {
            if shift.shows_symbols() && rest.starts_with(symbol) {
                return true;
            }
            rest = &rest[self.step(rest, &mut shift)..];
        }
        false
    }

    pub fn counts_chars(&self, unit: WidthUnit) -> bool {
        self.unit_len() > 1 || (unit == WidthUnit::Chars && !self.is_single_byte())
    }

    /// The columns that `bytes` take in a fixed-width record.
    pub fn width(&self, bytes: &[u8], unit: WidthUnit) -> usize {
        if self.counts_chars(unit) { self.characters(bytes).count() } else { bytes.len() }
    }

    /// Encoded text without the shifts that open and close it.
    pub fn without_shifts<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        let len = if matches!(self.family, Family::Iso2022Jp) { 3 } else { 1 };
        let is_shifted = bytes.len() > 2 * len && self.begins_shift(bytes[0]);
        if is_shifted { &bytes[len..bytes.len() - len] } else { bytes }
    }

    /// Shifts encoded text so that `escape` is itself wherever it is put before a symbol, and a
    /// character that only shares its byte is followed by nothing that it could act on.
    pub fn make_way_for(&self, escape: &[u8], bytes: &mut Vec<u8>) {
        if matches!(self.family, Family::Iso2022Jp)
            && escape.iter().any(|&byte| Shift::Roman.disguises(byte))
        {
            *bytes = iso2022::isolate_look_alikes(bytes);
        }
    }

    /// Appends the text of `bytes`, which begin in the state `shift` and leave it updated.
    pub fn decode(
        &self,
        bytes: &[u8],
        shift: &mut Shift,
        text: &mut String,
    ) -> Result<(), Undecodable> {
        match &self.family {
            Family::Utf8 => multibyte::decode(encoding_rs::UTF_8, bytes, text),
            Family::Utf16 { big_endian: true } => {
                multibyte::decode(encoding_rs::UTF_16BE, bytes, text)
            }
            Family::Utf16 { big_endian: false } => {
                multibyte::decode(encoding_rs::UTF_16LE, bytes, text)
            }
            Family::Single(page) => page.decode(bytes, text),
            Family::Multibyte(page) => multibyte::decode(page, bytes, text),
            Family::Iso2022Jp => iso2022::decode(bytes, shift, text),
            Family::Mixed(page) => page.decode(bytes, shift, text),
        }
    }

    /// The text of `bytes`, if they are valid and end in the initial state.
    pub fn text(&self, bytes: &[u8]) -> Option<String> {
        let (mut shift, mut text) = (Shift::Initial, String::new());
        self.decode(bytes, &mut shift, &mut text).ok()?;
        (shift == Shift::Initial).then_some(text)
    }

    /// Appends the bytes of `text`, ending in the initial state. Fails with the first character
    /// that would not decode to itself.
    pub fn encode(&self, text: &str, bytes: &mut Vec<u8>) -> Result<(), char> {
        match &self.family {
            Family::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Family::Utf16 { big_endian } => {
                bytes.reserve(2 * text.len());
                for unit in text.encode_utf16() {
                    let unit = if *big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() };
                    bytes.extend_from_slice(&unit);
                }
            }
            Family::Single(page) => return page.encode(text, bytes),
            Family::Multibyte(_) if text.is_ascii() => bytes.extend_from_slice(text.as_bytes()),
            Family::Multibyte(page) => return multibyte::encode(page, text, bytes),
            Family::Iso2022Jp => return multibyte::encode(encoding_rs::ISO_2022_JP, text, bytes),
            Family::Mixed(page) => return page.encode(text, bytes),
        }
        Ok(())
    }
}
