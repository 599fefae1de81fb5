//! Digits, eight at a time in a word.

use crate::raw::{Lanes, Padded};

pub(crate) const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
pub(crate) const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);

pub(crate) static POWERS: [u64; 20] = {
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// Keeps the last so many bytes of a word.
const LAST_BYTES: [u64; 9] =
    [0, !0 << 56, !0 << 48, !0 << 40, !0 << 32, !0 << 24, !0 << 16, !0 << 8, !0];

/// `digits`, with the point `scale` places from their end.
#[derive(Clone, Copy)]
pub struct Scaled {
    pub(crate) is_negative: bool,
    pub(crate) digits: u64,
    pub(crate) scale: usize,
}

impl Scaled {
    /// The same number with exactly `scale` decimals, if none has to go.
    #[inline(always)]
    #[cfg(feature = "rust_decimal")]
    pub(crate) fn with_scale(self, scale: usize) -> Option<Scaled> {
        let digits = self.digits.checked_mul(*POWERS.get(scale.checked_sub(self.scale)?)?)?;
        Some(Scaled { digits, scale, ..self })
    }
}

/// The number in a word whose bytes are digits from 0 to 9, the most significant first in memory.
#[inline(always)]
pub(crate) fn join(digits: u64) -> u64 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The inverse of `join`, for a number under 10^8.
#[inline(always)]
pub(crate) fn split(number: u64) -> u64 {
    let high = u64::from(number as u32 / 10_000);
    let fours = high | (number - high * 10_000) << 32;
    let high = (fours * 10_486) >> 20 & 0x0000_007F_0000_007F;
    let pairs = high | (fours - high * 100) << 16;
    let high = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    high | (pairs - high * 10) << 8
}

/// The number in the last eight bytes or fewer, and a mask that is zero if all are digits.
#[inline(always)]
fn last_eight(text: Padded<'_>) -> (u64, u64) {
    let digits = (u64::from_le_bytes(text.last()) ^ ZEROS) & LAST_BYTES[text.len().min(8)];
    (join(digits), (digits.wrapping_add(u64::from_le_bytes([0x76; 8])) | digits) & TOP_BITS)
}

/// The number that up to nineteen digits spell; none spell zero.
#[inline(always)]
pub(crate) fn unsigned(text: Padded<'_>) -> Option<u64> {
    let len = text.len();
    let (mut number, mut flaws) = last_eight(text);
    if len > 8 {
        let (middle, middle_flaws) = last_eight(text.take(len - 8));
        (number, flaws) =
            (number.wrapping_add(middle.wrapping_mul(100_000_000)), flaws | middle_flaws);
        if len > 16 {
            let (high, high_flaws) = last_eight(text.take(len - 16));
            number = number.wrapping_add(high.wrapping_mul(10_000_000_000_000_000));
            flaws |= high_flaws | u64::from(len > 19);
        }
    }
    (flaws == 0).then_some(number)
}

#[inline(always)]
fn without_minus(text: Padded<'_>) -> (bool, Padded<'_>) {
    let is_negative = text.first() == [b'-'];
    (is_negative, text.skip(usize::from(is_negative)))
}

#[inline(always)]
pub(crate) fn integer(text: Padded<'_>, may_be_negative: bool) -> Option<Scaled> {
    let (is_negative, text) = if may_be_negative { without_minus(text) } else { (false, text) };
    if text.len() == 0 {
        return None;
    }
    Some(Scaled { is_negative, digits: unsigned(text)?, scale: 0 })
}

/// Digits with or without a decimal `mark`, or with `implied` decimals.
#[inline(always)]
pub(crate) fn decimal(text: Padded<'_>, mark: u8, implied: Option<usize>) -> Option<Scaled> {
    if let Some(scale) = implied {
        return Some(Scaled { scale, ..integer(text, true)? });
    }
    let (is_negative, text) = without_minus(text);
    let marks = Lanes::load(text.first()).equals(Lanes::splat(mark)).bits();
    let whole = text.take((marks | 1 << 16).trailing_zeros() as usize);
    let fraction = text.skip(whole.len() + 1);
    if whole.len().wrapping_sub(1) < 8 && fraction.len() <= 8 {
        let ((whole, whole_flaws), (tail, tail_flaws)) = (last_eight(whole), last_eight(fraction));
        let digits = whole.wrapping_mul(POWERS[fraction.len()]).wrapping_add(tail);
        return (whole_flaws | tail_flaws == 0).then_some(Scaled {
            is_negative,
            digits,
            scale: fraction.len(),
        });
    }
    if !(1..16).contains(&whole.len()) || whole.len() + fraction.len() > 19 {
        return None;
    }
    let digits = unsigned(whole)? * POWERS[fraction.len()] + unsigned(fraction)?;
    Some(Scaled { is_negative, digits, scale: fraction.len() })
}
