//! Text that its picture stores in a way of its own: as UTF-16, or among inserted characters.

use super::FixedColumn;
use crate::error::{hex, quoted};
use crate::layout::ResolvedField;
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{Align, Mask, Symbol};

/// The text with `slack` pads on the side that the field leaves free.
fn padded(text: &str, slack: usize, field: &ResolvedField) -> String {
    let pad = if let [Symbol::Text(pad), ..] = field.options.pads() { pad } else { " " };
    match field.align {
        Align::Left => [text, &pad.repeat(slack)].concat(),
        Align::Right => [&pad.repeat(slack), text].concat(),
    }
}

/// Fills the column, or overfills it if the text is too long.
pub(crate) fn put_national(text: &str, field: &ResolvedField, row: &mut Vec<u8>) {
    let slack = (field.place.width / 2).saturating_sub(text.encode_utf16().count());
    row.extend(padded(text, slack, field).encode_utf16().flat_map(u16::to_be_bytes));
}

/// The text as its column holds it. What is too much follows, so that its width tells.
pub(crate) fn with_insertions(text: &str, mask: &Mask, field: &ResolvedField) -> String {
    let slack = mask.positions.matches('X').count().saturating_sub(text.chars().count());
    let padded = padded(text, slack, field);
    let mut characters = padded.chars();
    let place = |symbol| if symbol == 'X' { characters.next() } else { Some(symbol) };
    let edited: String = mask.positions.chars().filter_map(place).collect();
    edited + characters.as_str()
}

impl<'r> FixedColumn<'r> {
    pub(super) fn national(self) -> Result<&'r str> {
        let (pairs, odd) = self.bytes.as_chunks();
        let mut is_sound = odd.is_empty();
        let text = self.arena.text(|text| {
            for character in char::decode_utf16(pairs.iter().copied().map(u16::from_be_bytes)) {
                is_sound &= character.map(|character| text.push(character)).is_ok();
            }
        });
        if is_sound {
            return Ok(text);
        }
        let (bytes, offset) = (hex(self.bytes), self.offset);
        let message = format_args!(
            "the bytes {bytes} at offset {offset} are not UTF-16BE, as `NATIONAL` declares"
        );
        Err(Error::new(ErrorKind::Encoding, message))
    }

    /// A column of blanks alone has never had text moved into it, and lacks the insertions.
    pub(super) fn without_insertions(self, edited: &'r str, mask: &Mask) -> Result<&'r str> {
        let places = || mask.positions.chars().zip(edited.chars().chain(std::iter::repeat(' ')));
        let is_sound = edited.chars().count() == self.plan.width(self.bytes)
            && places().all(|(symbol, found)| symbol == 'X' || symbol == found);
        if is_sound || edited.bytes().all(|byte| byte == b' ') {
            let kept = places().filter(|&(symbol, _)| symbol == 'X').map(|(_, found)| found);
            return Ok(self.arena.text(|text| text.extend(kept)));
        }
        let (bytes, text, offset) = (hex(self.bytes), quoted(edited), self.offset);
        let picture = self.field.decl.picture_text;
        Err(Error::value(format_args!("are not text of the picture {picture}"))
            .about(format_args!("the bytes {bytes} ({text}) at offset {offset}")))
    }
}
