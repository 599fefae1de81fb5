//! The fast path for stored numbers of up to eighteen digits.

use super::nibble_sign;
use super::zoned::overpunch;
use crate::raw::Padded;
use crate::value::Scaled;
use crate::value::number::digits::{self, POWERS};
use flatfile_dialect::{Picture, SignPlace, Usage};

/// `raw` is the column as stored, and `ascii` the same after translation from EBCDIC.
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
    let (is_negative, digits) = match (picture.usage, picture.sign) {
        _ if picture.digits > 18 || picture.point => return None,
        (Usage::Zoned, None) => (false, digits::unsigned(ascii)?),
        (Usage::Zoned, Some(SignPlace { leading: false, separate: false })) => {
            let (is_negative, last) = overpunch(raw.last::<1>()[0], is_ebcdic)?;
            (is_negative, 10 * digits::unsigned(ascii.take(width - 1))? + u64::from(last))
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
        (Usage::Binary | Usage::FullBinary, None) => (false, last_word(raw)),
        (Usage::Binary | Usage::FullBinary, Some(_)) => {
            let unused = 64 - 8 * width;
            let number = ((last_word(raw) << unused) as i64) >> unused;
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

/// The number whose digits are a word's nibbles.
#[inline(always)]
fn unpack(nibbles: u64) -> Option<u64> {
    let over_nine = nibbles >> 3 & (nibbles >> 2 | nibbles >> 1) & 0x1111_1111_1111_1111;
    let pairs = nibbles - (16 - 10) * (nibbles >> 4 & 0x0F0F_0F0F_0F0F_0F0F);
    let fours = pairs - (256 - 100) * (pairs >> 8 & 0x00FF_00FF_00FF_00FF);
    let eights = fours - (65_536 - 10_000) * (fours >> 16 & 0x0000_FFFF_0000_FFFF);
    (over_nine == 0).then_some(eights - ((1 << 32) - 100_000_000) * (eights >> 32))
}
