//! The pages that encoding_rs converts, held to exact round trips.

use super::{Cause, Undecodable};
use encoding_rs::{DecoderResult, EUC_JP, Encoding, GB18030, GBK, SHIFT_JIS};

fn has_four_byte_codes(page: &Encoding) -> bool {
    page == GB18030 || page == GBK
}

pub(super) fn stands_alone(page: &Encoding, byte: u8) -> bool {
    let is_trail = if page == EUC_JP { !byte.is_ascii() } else { byte >= 0x40 };
    !(is_trail || (has_four_byte_codes(page) && byte.is_ascii_digit()))
}

#[inline]
pub(super) fn step(page: &Encoding, bytes: &[u8]) -> usize {
    let wanted = match (bytes[0], bytes.get(1)) {
        (..=0x80 | 0xFF, _) => return 1,
        (0xA0..=0xDF | 0xFD.., _) if page == SHIFT_JIS => return 1,
        (0x8F, _) if page == EUC_JP => 3,
        (_, Some(b'0'..=b'9')) if has_four_byte_codes(page) => 4,
        _ => 2,
    };
    1 + bytes[1..].iter().take(wanted - 1).take_while(|&&byte| !stands_alone(page, byte)).count()
}

pub(super) fn decode(
    page: &'static Encoding,
    bytes: &[u8],
    text: &mut String,
) -> Result<(), Undecodable> {
    decode_with(page.new_decoder_without_bom_handling(), bytes, text)
}

pub(super) fn decode_with(
    mut decoder: encoding_rs::Decoder,
    bytes: &[u8],
    text: &mut String,
) -> Result<(), Undecodable> {
    // Given a `String`, encoding_rs touches all its spare capacity on each call, which after one
    // huge field would slow every later one.
    let (mut at, mut room) = (0, [0; 128]);
    let piece = str::from_utf8_mut(&mut room).expect("zeros are text");
    loop {
        // The input is closed by a call of its own, which tells a cut character from a wrong one.
        let is_last = at == bytes.len();
        let (result, read, written) =
            decoder.decode_to_str_without_replacement(&bytes[at..], piece, is_last);
        text.push_str(&piece[..written]);
        at += read;
        match result {
            DecoderResult::Malformed(len, after) => {
                let cause = if is_last { Cause::Cut } else { Cause::Unassigned };
                let at = at.saturating_sub(usize::from(len + after));
                return Err(Undecodable { at, len: usize::from(len), cause });
            }
            DecoderResult::InputEmpty if is_last => return Ok(()),
            _ => {}
        }
    }
}

pub(super) fn encode(page: &'static Encoding, text: &str, bytes: &mut Vec<u8>) -> Result<(), char> {
    // Encoders fold look-alikes, such as the yen sign into the backslash's byte. Only decoding
    // the result shows it.
    let exact = |text: &str, bytes: &mut Vec<u8>| {
        let (encoded, _, had_errors) = page.encode(text);
        bytes.extend_from_slice(&encoded);
        !had_errors
            && page
                .decode_without_bom_handling_and_without_replacement(&encoded)
                .is_some_and(|back| back == text)
    };
    if exact(text, bytes) {
        return Ok(());
    }
    let is_lacking = |character: &char| !exact(character.encode_utf8(&mut [0; 4]), &mut Vec::new());
    Err(text.chars().find(is_lacking).unwrap_or(char::REPLACEMENT_CHARACTER))
}
