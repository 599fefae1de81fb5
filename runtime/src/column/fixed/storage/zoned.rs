//! Zoned decimals: a character for each digit, with a sign beside them or punched over one.

use super::{Stored, fold, nibble_sign};
use flatfile_dialect::{Align, Encoding, Picture, SignPlace};

const POSITIVE_PUNCHES: &[u8; 10] = b"{ABCDEFGHI";
const NEGATIVE_PUNCHES: &[u8; 10] = b"}JKLMNOPQR";

/// The characters of a zoned number, which are the same in every EBCDIC page.
struct Characters {
    zero: u8,
    blank: u8,
    plus: u8,
    minus: u8,
    point: u8,
}

impl Characters {
    fn of(is_ebcdic: bool) -> Characters {
        let [zero, blank, plus, minus, point] =
            if is_ebcdic { [0xF0, 0x40, 0x4E, 0x60, 0x4B] } else { *b"0 +-." };
        Characters { zero, blank, plus, minus, point }
    }
}

/// Whether a byte that holds a sign and a digit is negative, and the digit.
#[inline(always)]
pub(super) fn overpunch(byte: u8, is_ebcdic: bool) -> Option<(bool, u8)> {
    match byte {
        _ if is_ebcdic => {
            Some((nibble_sign(byte >> 4)?, byte & 0xF)).filter(|&(_, digit)| digit <= 9)
        }
        b'0'..=b'9' | b'A'..=b'I' => Some((false, byte & 0xF)),
        b'J'..=b'R' => Some((true, byte - b'I')),
        b'p'..=b'y' => Some((true, byte & 0xF)),
        b'{' | b'}' => Some((byte == b'}', 0)),
        _ => None,
    }
}

pub(super) fn read(
    picture: &Picture,
    align: Align,
    mut bytes: &[u8],
    is_ebcdic: bool,
) -> Option<Stored> {
    let characters = Characters::of(is_ebcdic);
    if align == Align::Left {
        bytes = &bytes[..=bytes.iter().rposition(|&byte| byte != characters.blank)?];
    }
    let (mut body, mut is_negative) = (bytes, false);
    if let Some(SignPlace { leading, separate: true }) = picture.sign {
        let (&sign, rest) = if leading { bytes.split_first() } else { bytes.split_last() }?;
        (body, is_negative) = (rest, sign == characters.minus);
        if !is_negative && sign != characters.plus {
            return None;
        }
    }
    let body = without_blanks(body, picture, characters.blank)?;
    let point = match picture.point {
        true => Some(body.len().checked_sub(picture.scale as usize + 1)?),
        false => None,
    };
    if point.is_some_and(|point| body[point] != characters.point) {
        return None;
    }
    let mut places = (0..body.len()).filter(|&at| Some(at) != point);
    let (first, last) = (places.clone().next()?, places.clone().next_back()?);
    let punched = match picture.sign {
        Some(SignPlace { separate: true, .. }) => None,
        Some(SignPlace { leading, .. }) => Some(if leading { first } else { last }),
        // A host program may leave a positive sign on a number that has none.
        None => is_ebcdic.then_some(last),
    };
    let mut punched_digit = 0;
    if let Some(at) = punched {
        (is_negative, punched_digit) = overpunch(body[at], is_ebcdic)?;
    }
    let digit = |at: usize| match punched == Some(at) {
        true => punched_digit,
        false => body[at].wrapping_sub(characters.zero),
    };
    Some(Stored { is_negative, digits: fold(places.by_ref().map(digit))? })
}

/// Blanks may stand for leading zeros. They may follow the digits only where a stored point
/// leaves no doubt of their places.
fn without_blanks<'b>(body: &'b [u8], picture: &Picture, blank: u8) -> Option<&'b [u8]> {
    let start = body.iter().position(|&byte| byte != blank)?;
    let last = body.iter().rposition(|&byte| byte != blank)?;
    Some(if picture.point { &body[start..=last] } else { &body[start..] })
}

/// The byte that holds both a digit and a sign.
pub(crate) fn punch(digit: u8, is_negative: bool, is_ebcdic: bool, is_x86: bool) -> u8 {
    match (is_negative, is_ebcdic) {
        (false, true) => 0xC0 | digit,
        (true, true) => 0xD0 | digit,
        (false, false) if is_x86 => b'0' + digit,
        (true, false) if is_x86 => b'p' + digit,
        (false, false) => POSITIVE_PUNCHES[usize::from(digit)],
        (true, false) => NEGATIVE_PUNCHES[usize::from(digit)],
    }
}

/// The picture without the number's leading zeros, up to the one before the point.
pub(super) fn shortened(picture: &Picture, number: Stored) -> Picture {
    let significant = number.digits.checked_ilog10().unwrap_or(0) as i32;
    let digits = picture.digits.min(significant.max(picture.scale) as usize + 1);
    Picture { digits, ..*picture }
}

pub(super) fn write(
    picture: &Picture,
    mut number: Stored,
    encoding: &Encoding,
    bytes: &mut Vec<u8>,
) {
    let (characters, start) = (Characters::of(encoding.is_ebcdic()), bytes.len());
    bytes.resize(start + picture.digits, 0);
    for byte in bytes[start..].iter_mut().rev() {
        *byte = characters.zero + number.pop();
    }
    if let Some(SignPlace { leading, separate: false }) = picture.sign {
        let punched = &mut bytes[start + if leading { 0 } else { picture.digits - 1 }];
        *punched = punch(
            *punched - characters.zero,
            number.is_negative,
            encoding.is_ebcdic(),
            picture.is_x86,
        );
    }
    if picture.point {
        bytes.insert(bytes.len() - picture.scale as usize, characters.point);
    }
    if let Some(SignPlace { leading, separate: true }) = picture.sign {
        let sign = if number.is_negative { characters.minus } else { characters.plus };
        bytes.insert(if leading { start } else { bytes.len() }, sign);
    }
    if encoding.unit_len() > 1 {
        let ascii = bytes.split_off(start);
        bytes.extend(encoding.spell(&String::from_utf8_lossy(&ascii)));
    }
}
