//! ISO-2022-JP, whose state runs on from one column to the next.

use super::{Shift, Undecodable, multibyte};

pub(super) const ESCAPE: u8 = 0x1B;

const SEQUENCES: [(&[u8], Shift); 5] = [
    (b"\x1B(B", Shift::Initial),
    (b"\x1B$B", Shift::Double),
    (b"\x1B$@", Shift::Double),
    (b"\x1B(J", Shift::Roman),
    (b"\x1B(I", Shift::Katakana),
];

fn selected_by(bytes: &[u8]) -> Option<Shift> {
    SEQUENCES.iter().find(|(sequence, _)| bytes.starts_with(sequence)).map(|&(_, shift)| shift)
}

pub(super) fn step(bytes: &[u8], shift: &mut Shift) -> usize {
    if let Some(selected) = selected_by(bytes) {
        *shift = selected;
        return 3;
    }
    let is_pair = matches!(bytes, [b'!'..=b'~', b'!'..=b'~', ..]);
    1 + usize::from(*shift == Shift::Double && is_pair)
}

/// Whether the byte is the yen sign or the overline here, where ASCII has `\` and `~`.
pub(super) fn is_look_alike(byte: u8, shift: Shift) -> bool {
    shift == Shift::Roman && matches!(byte, b'\\' | b'~')
}

/// The same text, with each look-alike in a shift of its own and all other Roman text in ASCII.
/// No two shifts are adjacent, which some decoders refuse.
pub(super) fn isolate_look_alikes(mut bytes: &[u8]) -> Vec<u8> {
    let sequence = |shift| SEQUENCES.iter().find(|known| known.1 == shift).map(|known| known.0);
    let (mut isolated, mut read, mut written) = (Vec::new(), Shift::Initial, Shift::Initial);
    while !bytes.is_empty() {
        let character;
        (character, bytes) = bytes.split_at(step(bytes, &mut read));
        if selected_by(character).is_some() {
            continue;
        }
        let is_isolated = is_look_alike(character[0], read);
        let wanted = if read == Shift::Roman && !is_isolated { Shift::Initial } else { read };
        if wanted != written || is_isolated {
            isolated.extend(sequence(wanted).unwrap_or_default());
        }
        isolated.extend(character);
        written = wanted;
    }
    if written != Shift::Initial {
        isolated.extend(sequence(Shift::Initial).unwrap_or_default());
    }
    isolated
}

/// Decodes each stretch between escapes by itself, as encoding_rs refuses two escapes in a row.
pub(super) fn decode(
    bytes: &[u8],
    shift: &mut Shift,
    text: &mut String,
) -> Result<(), Undecodable> {
    let mut start = 0;
    while start < bytes.len() {
        if let Some(selected) = selected_by(&bytes[start..]) {
            *shift = selected;
            start += 3;
            continue;
        }
        let end = (start + 1..bytes.len()).find(|&at| bytes[at] == ESCAPE).unwrap_or(bytes.len());
        let mut decoder = encoding_rs::ISO_2022_JP.new_decoder_without_bom_handling();
        if let Some((sequence, _)) = SEQUENCES.iter().find(|(_, selected)| selected == shift) {
            let _ = decoder.decode_to_utf8_without_replacement(sequence, &mut [0; 8], false);
        }
        multibyte::decode_with(decoder, &bytes[start..end], text)
            .map_err(|fault| Undecodable { at: start + fault.at, ..fault })?;
        start = end;
    }
    Ok(())
}
