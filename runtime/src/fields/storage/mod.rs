//! COBOL's ways to store a number. Each converts to and from plain text such as `-12.50`, so any
//! `Field` can stand on any of them.

mod float;
mod quick;

use super::Arena;
use crate::error::{hex, quoted_bytes};
use crate::layout::Spec;
use crate::plan::Plan;
use crate::{Error, Result};
use flatfile_dialect::{Picture, SignPlace, Usage};
pub(crate) use quick::quick;
use std::fmt::Write;

const POSITIVE_PUNCHES: &[u8; 10] = b"{ABCDEFGHI";
const NEGATIVE_PUNCHES: &[u8; 10] = b"}JKLMNOPQR";

/// The stored digits as a whole number.
#[derive(Clone, Copy)]
struct Stored {
    is_negative: bool,
    digits: u128,
}

/// The characters of a zoned number, which are the same in every EBCDIC page.
#[derive(Clone, Copy)]
struct Zones {
    zero: u8,
    blank: u8,
    plus: u8,
    minus: u8,
    point: u8,
}

impl Zones {
    #[inline(always)]
    fn of(is_ebcdic: bool) -> Zones {
        let [zero, blank, plus, minus, point] =
            if is_ebcdic { [0xF0, 0x40, 0x4E, 0x60, 0x4B] } else { *b"0 +-." };
        Zones { zero, blank, plus, minus, point }
    }
}

/// Whether a sign nibble is negative.
#[inline(always)]
fn nibble_sign(nibble: u8) -> Option<bool> {
    (nibble >= 0xA).then_some(nibble == 0xB || nibble == 0xD)
}

/// The sign and the digit that one byte holds together.
#[inline(always)]
fn overpunch(byte: u8, is_ebcdic: bool) -> Option<(bool, u8)> {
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

fn fold(digits: impl IntoIterator<Item = u8>) -> Option<u128> {
    digits.into_iter().try_fold(0_u128, |number, digit| {
        number.checked_mul(10)?.checked_add((digit <= 9).then_some(digit)?.into())
    })
}

/// `bytes` is ASCII unless the file is EBCDIC or the storage binary.
pub(super) fn read<'r>(
    plan: &Plan,
    arena: &'r Arena,
    picture: &Picture,
    bytes: &[u8],
    spec: &Spec,
) -> Result<&'r str> {
    let stored = match picture.usage {
        Usage::Float => {
            let number = float::read(bytes, plan.dialect.ieee_floats);
            return Ok(arena.text(|text| _ = write!(text, "{number:?}")));
        }
        Usage::Zoned => read_zoned(picture, bytes, plan.encoding.is_ebcdic()),
        Usage::Packed => read_packed(picture, bytes),
        _ => Some(read_binary(picture, bytes)),
    };
    let Some(Stored { is_negative, digits }) =
        stored.filter(|stored| picture.sign.is_some() || !stored.is_negative)
    else {
        let shown = if picture.is_binary() || plan.encoding.unit_len() > 1 {
            String::new()
        } else {
            quoted_bytes(bytes, &plan.encoding)
        };
        let text = if shown.starts_with('"') { format!(" ({shown})") } else { String::new() };
        let error = Error::value(format_args!(
            "are not a number of the picture {}",
            spec.member.picture_text
        ));
        let is_uniform = bytes.iter().all(|byte| *byte == bytes[0]);
        let remedy = is_uniform.then(|| {
            format!(
                "if they mean no value, declare `null_char = 0x{}` on an `Option`",
                hex(&bytes[..1.min(bytes.len())])
            )
        });
        return Err(error
            .about(format_args!("the bytes {}{text}", hex(bytes)))
            .maybe_remedy(remedy));
    };
    Ok(arena.text(|text| {
        // The digits of a date or a code keep their leading zeros.
        let decimals = picture.scale.max(0) as usize;
        let width = if spec.kind.is_number()
            || is_negative
            || decimals > 0
            || spec.kind == crate::Kind::Bool
        {
            decimals + 1
        } else {
            picture.digits
        };
        let zeros = picture.scale.min(0).unsigned_abs() as usize;
        _ = write!(
            text,
            "{}{digits:0width$}{:0<zeros$}",
            if is_negative && digits > 0 { "-" } else { "" },
            ""
        );
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }
    }))
}

fn read_zoned(picture: &Picture, bytes: &[u8], is_ebcdic: bool) -> Option<Stored> {
    let zones = Zones::of(is_ebcdic);
    let SignPlace { leading, separate } =
        picture.sign.unwrap_or(SignPlace { leading: false, separate: false });
    let (&sign, rest) = (if leading { bytes.split_first() } else { bytes.split_last() })
        .filter(|_| bytes.len() == picture.width)?;
    let (is_negative, punched) = match sign {
        _ if separate => {
            ((sign == zones.minus || sign == zones.plus).then_some(sign == zones.minus)?, None)
        }
        _ if picture.sign.is_none() && !is_ebcdic => (false, Some(sign.wrapping_sub(zones.zero))),
        _ => overpunch(sign, is_ebcdic).map(|(is_negative, digit)| (is_negative, Some(digit)))?,
    };
    let (first, last) = if leading { (punched, None) } else { (None, punched) };
    let blanks = if first.is_some() {
        0
    } else {
        rest.iter().take_while(|&&byte| byte == zones.blank).count()
    };
    let point = (rest.len() + usize::from(last.is_some()))
        .checked_sub(picture.scale.max(0) as usize + 1)
        .filter(|_| picture.point);
    if point.is_some_and(|point| rest.get(point) != Some(&zones.point))
        || (separate && blanks == rest.len())
    {
        return None;
    }
    let middle = (blanks..rest.len())
        .filter(|&at| Some(at) != point)
        .map(|at| rest[at].wrapping_sub(zones.zero));
    Some(Stored { is_negative, digits: fold(first.into_iter().chain(middle).chain(last))? })
}

fn read_packed(picture: &Picture, bytes: &[u8]) -> Option<Stored> {
    let mut nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let is_negative = nibble_sign(nibbles.next_back()?)?;
    Some(Stored {
        is_negative,
        digits: fold(nibbles).filter(|&digits| digits < 10_u128.pow(picture.digits as u32))?,
    })
}

#[inline(always)]
fn read_binary(picture: &Picture, bytes: &[u8]) -> Stored {
    let is_negative = picture.sign.is_some() && bytes.first().is_some_and(|&byte| byte >= 0x80);
    let bits = bytes
        .iter()
        .fold(if is_negative { u128::MAX } else { 0 }, |bits, &byte| bits << 8 | u128::from(byte));
    Stored { is_negative, digits: if is_negative { bits.wrapping_neg() } else { bits } }
}

/// Stores the number that `text` spells.
pub(crate) fn write(
    plan: &Plan,
    picture: &Picture,
    spec: &Spec,
    text: &str,
    bytes: &mut Vec<u8>,
) -> Result<()> {
    let misfit =
        || Error::value(format_args!("does not fit the picture {}", spec.member.picture_text));
    if picture.usage == Usage::Float {
        let is_single = spec.kind == crate::Kind::Float { digits: f32::DIGITS as u8 };
        let number = if is_single { text.parse::<f32>().map(f64::from) } else { text.parse() };
        return number
            .ok()
            .and_then(|number| float::write(number, picture.width, plan.dialect.ieee_floats, bytes))
            .ok_or_else(misfit);
    }
    let Stored { is_negative, digits } = parse(picture, text).ok_or_else(misfit)?;
    let digit = |place: usize| {
        (10_u128.checked_pow(place as u32).map_or(0, |power| digits / power % 10)) as u8
    };
    let sign_nibble = picture.sign.map_or(0xF, |_| if is_negative { 0xD } else { 0xC });
    match picture.usage {
        Usage::Packed => {
            bytes.extend((0..picture.width).rev().map(|at| {
                digit(2 * at) << 4 | if at == 0 { sign_nibble } else { digit(2 * at - 1) }
            }))
        }
        Usage::Zoned => {
            let zones = Zones::of(plan.encoding.is_ebcdic());
            let mut zoned: Vec<u8> =
                (0..picture.digits).rev().map(|place| zones.zero + digit(place)).collect();
            if let Some(SignPlace { leading, separate: false }) = picture.sign {
                let punched = &mut zoned[if leading { 0 } else { picture.digits - 1 }];
                let punches = if is_negative { NEGATIVE_PUNCHES } else { POSITIVE_PUNCHES };
                *punched = if plan.encoding.is_ebcdic() {
                    sign_nibble << 4 | *punched & 0xF
                } else {
                    punches[usize::from(*punched & 0xF)]
                };
            }
            if picture.point {
                zoned.insert(picture.digits - picture.scale.max(0) as usize, zones.point);
            }
            if let Some(SignPlace { leading, separate: true }) = picture.sign {
                zoned.insert(
                    if leading { 0 } else { zoned.len() },
                    if is_negative { zones.minus } else { zones.plus },
                );
            }
            bytes.extend(if plan.encoding.unit_len() > 1 {
                plan.encoding.spell(&String::from_utf8_lossy(&zoned))
            } else {
                zoned
            });
        }
        _ => bytes.extend(
            &if is_negative { digits.wrapping_neg() } else { digits }.to_be_bytes()
                [16 - picture.width..],
        ),
    }
    Ok(())
}

/// The digits that the picture would store for `text`, if it can hold the number exactly.
fn parse(picture: &Picture, text: &str) -> Option<Stored> {
    let size = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let kept = whole.len().saturating_add_signed(picture.scale as isize);
    let mut all = whole.bytes().chain(fraction.bytes()).map(|byte| byte.wrapping_sub(b'0'));
    let digits = fold((0..kept).map(|_| all.next().unwrap_or(0)))?;
    let is_negative = text.starts_with('-') && digits > 0;
    let limit = match picture.usage {
        Usage::FullBinary => (u128::MAX
            >> (128 - 8 * picture.width + usize::from(picture.sign.is_some())))
        .saturating_add(is_negative.into()),
        _ => 10_u128.pow(picture.digits as u32) - 1,
    };
    let is_exact = whole.len() + fraction.len() > 0 && all.all(|digit| digit == 0);
    (is_exact && digits <= limit && (picture.sign.is_some() || !is_negative))
        .then_some(Stored { is_negative, digits })
}
