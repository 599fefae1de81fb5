//! The fast path for stored numbers of up to eighteen digits.

use super::zoned::overpunch;
use super::{edited, nibble_sign};
use crate::raw::Padded;
use crate::value::Scaled;
use crate::value::number::digits::{self, POWERS};
use flatfile_dialect::{Mask, Picture, SignPlace, Usage};

/// `raw` is the column as stored, and `ascii` the same after translation from EBCDIC. Neither is
/// empty, and a zoned number may have lost the blanks before it.
#[inline(always)]
pub(crate) fn fast(
    picture: &Picture,
    raw: Padded<'_>,
    ascii: Padded<'_>,
    is_ebcdic: bool,
) -> Option<Scaled> {
    let width = picture.width;
    let last_word = |bytes: Padded<'_>| {
        u64::from_be_bytes(bytes.last()) & u64::MAX >> (64 - 8 * bytes.len().min(8))
    };
    let binary = |bytes: Padded<'_>| match picture.is_x86 {
        true => u64::from_le_bytes(bytes.last()) >> (64 - 8 * bytes.len().min(8)),
        false => last_word(bytes),
    };
    let (is_negative, digits) = match (picture.usage, picture.sign) {
        _ if picture.digits > 18 => return None,
        (Usage::Zoned, None) => (false, zoned(picture, ascii)?),
        (Usage::Zoned, Some(SignPlace { leading, separate: true })) => {
            let (sign, digits) = match leading {
                true => (ascii.first(), ascii.skip(1)),
                false => (ascii.last(), ascii.take(ascii.len() - 1)),
            };
            (matches!(sign, [b'+' | b'-']).then_some(sign == [b'-'])?, zoned(picture, digits)?)
        }
        _ if picture.point => return None,
        (Usage::Zoned, Some(SignPlace { leading: true, .. })) => {
            let ((is_negative, first), rest) =
                (overpunch(raw.first::<1>()[0], is_ebcdic)?, ascii.skip(1));
            (is_negative, u64::from(first) * POWERS.get(rest.len())? + digits::unsigned(rest)?)
        }
        (Usage::Zoned, Some(_)) => {
            let (is_negative, last) = overpunch(raw.last::<1>()[0], is_ebcdic)?;
            (is_negative, 10 * digits::unsigned(ascii.take(ascii.len() - 1))? + u64::from(last))
        }
        (Usage::Packed, sign) => {
            let word = last_word(raw);
            let is_negative = nibble_sign(word as u8 & 0xF)
                .filter(|&is_negative| sign.is_some() || !is_negative)?;
            let high = if width > 8 { unpack(last_word(raw.take(width - 8)))? } else { 0 };
            (
                is_negative,
                Some(high * POWERS[15] + unpack(word >> 4)?)
                    .filter(|&digits| digits < POWERS[picture.digits])?,
            )
        }
        (Usage::BarePacked, _) => {
            let high = if width > 8 { unpack(last_word(raw.take(width - 8)))? } else { 0 };
            let digits = high * POWERS[16] + unpack(last_word(raw))?;
            (false, Some(digits).filter(|&digits| digits < POWERS[picture.digits])?)
        }
        (Usage::Edited, _) => {
            // What a column of blanks means depends on the field.
            let is_plain = |mask: &&Mask| mask.currency.len() == 1 && ascii.leading(b' ') < width;
            let number = edited::read(picture.mask.as_ref().filter(is_plain)?, ascii.bytes())?;
            (number.is_negative, number.digits as u64)
        }
        (Usage::Binary | Usage::FullBinary, None) => (false, binary(raw)),
        (Usage::Binary | Usage::FullBinary, Some(_)) => {
            let unused = 64 - 8 * width;
            let number = ((binary(raw) << unused) as i64) >> unused;
            (number < 0, number.unsigned_abs())
        }
        _ => return None,
    };
    Some(Scaled {
        is_negative: is_negative && digits > 0,
        digits,
        scale: picture.scale.try_into().ok()?,
    })
}

/// The number that digits spell, around the picture's point if it stores one.
#[inline(always)]
fn zoned(picture: &Picture, text: Padded<'_>) -> Option<u64> {
    if !picture.point {
        return digits::unsigned(text);
    }
    let decimals = usize::try_from(picture.scale).ok()?;
    let point = text.len().checked_sub(decimals + 1).filter(|_| text.len() > 1)?;
    let (whole, fraction) =
        (digits::unsigned(text.take(point))?, digits::unsigned(text.skip(point + 1))?);
    (text.skip(point).first() == [b'.']).then_some(whole * POWERS.get(decimals)? + fraction)
}

/// The number whose digits are a word's nibbles.
#[inline(always)]
fn unpack(nibbles: u64) -> Option<u64> {
    let over_nine = nibbles >> 3 & (nibbles >> 2 | nibbles >> 1) & 0x1111_1111_1111_1111;
    let pairs = nibbles - (16 - 10) * (nibbles >> 4 & 0x0F0F_0F0F_0F0F_0F0F);
    let fours = pairs - (256 - 100) * (pairs >> 8 & 0x00FF_00FF_00FF_00FF);
    let eights = fours - (65_536 - 10_000) * (fours >> 16 & 0x0000_FFFF_0000_FFFF);
    (over_nine == 0).then_some(eights - ((1 << 32) - 100_000_000) * (eights >> 32))
}
