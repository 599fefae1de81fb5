//! Copies of text with one byte for each unit, in which ASCII is itself and nothing else is ASCII.
//! The fast path can then cut and read them as it does plain files.

use crate::plan::{Plan, Shadow};
use crate::raw::{Buffer, translate};
use flatfile_dialect::{Encoding, Shift};

/// Stands for whatever is not ASCII. It is no character in any encoding that is narrowed.
const OTHER: u8 = 0xFF;

/// Gives the buffer the shadow that the plan asks for. Says whether it can be scanned.
pub(super) fn cast(plan: &Plan, buffer: &mut Buffer) -> bool {
    match &plan.fast.shadow {
        None => {}
        Some(Shadow::Table(table)) => {
            buffer.cast_shadow(1, |bytes, shadow| translate(bytes, shadow, table));
            // EBCDIC's NL stands as LF, and so must not pair with a CR.
            let has = |byte| memchr::memchr(byte, buffer.bytes()).is_some();
            if !plan.dialect.fixed && has(0x15) && has(b'\r') {
                return false;
            }
        }
        Some(Shadow::Utf16 { is_big_endian }) => buffer.cast_shadow(2, |bytes, shadow| {
            let narrow = |unit: u16| if unit < 0x80 { unit as u8 } else { OTHER };
            let pairs = shadow.iter_mut().zip(bytes.as_chunks().0);
            match is_big_endian {
                true => pairs.for_each(|(byte, &unit)| *byte = narrow(u16::from_be_bytes(unit))),
                false => pairs.for_each(|(byte, &unit)| *byte = narrow(u16::from_le_bytes(unit))),
            }
        }),
        Some(Shadow::Masked) => {
            buffer.cast_shadow(1, |bytes, shadow| _ = narrow(&plan.encoding, false, bytes, shadow))
        }
    }
    buffer.can_hold_cells()
}

/// Copies `text` with a byte for each character, or else for each byte. Returns that length.
pub(super) fn narrow(
    encoding: &Encoding,
    counts_chars: bool,
    text: &[u8],
    copy: &mut [u8],
) -> usize {
    let (mut rest, mut len) = (text, 0);
    let extends_ascii = encoding.extends_ascii();
    let low_byte = usize::from(encoding.name() == Encoding::UTF_16BE.name());
    loop {
        let run = if extends_ascii { encoding_rs::Encoding::ascii_valid_up_to(rest) } else { 0 };
        copy[len..len + run].copy_from_slice(&rest[..run]);
        (rest, len) = (&rest[run..], len + run);
        if rest.is_empty() {
            return len;
        }
        let (character, after) = rest.split_at(encoding.step(rest, &mut Shift::Initial));
        let is_ascii_unit = !extends_ascii
            && character.len() == 2
            && character[1 - low_byte] == 0
            && character[low_byte] < 0x80;
        let width = if counts_chars { 1 } else { character.len() };
        copy[len..len + width].fill(if is_ascii_unit { character[low_byte] } else { OTHER });
        (rest, len) = (after, len + width);
    }
}
