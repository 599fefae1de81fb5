//! Digits, sixteen at a time.

use crate::raw::{Lanes, Padded, usually};

pub(crate) const POWERS: &[u64; 20] = &{
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// An `f64` holds each exactly, and an `f32` the first eleven.
pub(crate) const EXACT_POWERS: [f64; 17] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16];

/// `digits`, with the point `scale` places from their end.
#[derive(Clone, Copy)]
pub struct Scaled {
    pub(crate) is_negative: bool,
    pub(crate) digits: u64,
    pub(crate) scale: usize,
}

impl Scaled {
    /// The digits that give exactly `number` at this scale, if they are `most` or fewer. Up to
    /// fifteen, no other decimal that short does, so rounding and the shortest form agree.
    #[inline(always)]
    pub(crate) fn of_float(number: f64, scale: usize, most: usize) -> Option<Scaled> {
        /// Adding it leaves the nearest integer in the low bits.
        const ROUNDER: f64 = (1_u64 << 52) as f64;
        let power = *EXACT_POWERS.get(scale)?;
        let shifted = number.abs() * power + ROUNDER;
        let digits = shifted.to_bits().wrapping_sub(ROUNDER.to_bits());
        let is_exact = digits < POWERS[most] && (shifted - ROUNDER) / power == number.abs();
        is_exact.then_some(Scaled { is_negative: number.is_sign_negative(), digits, scale })
    }

    /// The same number without its decimals, if they are all zeros.
    #[inline(always)]
    pub(crate) fn whole(self) -> Option<Scaled> {
        if self.scale == 0 {
            return Some(self);
        }
        let power = *POWERS.get(self.scale)?;
        let digits = self.digits / power;
        (digits * power == self.digits).then_some(Scaled { digits, scale: 0, ..self })
    }

    /// The same number with exactly `scale` decimals, if none has to go.
    #[inline(always)]
    #[cfg(feature = "rust_decimal")]
    pub(crate) fn with_scale(self, scale: usize) -> Option<Scaled> {
        let digits = self.digits.checked_mul(*POWERS.get(scale.checked_sub(self.scale)?)?)?;
        Some(Scaled { digits, scale, ..self })
    }
}

/// Keeps the last `count` of sixteen lanes.
#[inline(always)]
fn last_lanes(count: usize) -> Lanes {
    #[repr(align(16))]
    struct Masks([[u8; 16]; 17]);
    const MASKS: &Masks = &{
        let (mut masks, mut count) = ([[0; 16]; 17], 1);
        while count <= 16 {
            masks[count] = (u128::MAX << (8 * (16 - count))).to_le_bytes();
            count += 1;
        }
        Masks(masks)
    };
    Lanes::load(MASKS.0[if count < 16 { count } else { 16 }])
}

/// The number in the last `count` lanes, which hold characters.
#[inline(always)]
fn number(characters: Lanes, count: usize) -> Option<u64> {
    characters.xor(Lanes::splat(b'0')).and(last_lanes(count)).number()
}

/// The number that one to nineteen digits spell. They are the last `count` bytes of `text`.
#[inline(always)]
fn last_digits(text: Padded<'_>, count: usize) -> Option<u64> {
    #[cold]
    #[inline(never)]
    fn long(text: Padded<'_>, count: usize) -> Option<u64> {
        let high = number(
            Lanes::load(text.take(text.len().checked_sub(16)?).last()),
            count.checked_sub(16).filter(|&more| more <= 3)?,
        )?;
        Some(high * POWERS[16] + number(Lanes::load(text.last()), 16)?)
    }
    if usually(matches!(count, 1..=16)) {
        number(Lanes::load(text.last()), count)
    } else {
        long(text, count)
    }
}

/// The number that up to nineteen digits spell; none spell zero.
#[inline(always)]
pub(crate) fn unsigned(text: Padded<'_>) -> Option<u64> {
    if text.len() == 0 { Some(0) } else { last_digits(text, text.len()) }
}

/// Whether the text begins with a minus, and how many bytes follow that.
#[inline(always)]
fn sign(text: Padded<'_>) -> (bool, usize) {
    let is_negative = matches!(text.first(), [b'-']);
    (is_negative, text.len().wrapping_sub(is_negative as usize))
}

#[inline(always)]
pub(crate) fn integer(text: Padded<'_>, may_be_negative: bool) -> Option<Scaled> {
    let (is_negative, count) = if may_be_negative { sign(text) } else { (false, text.len()) };
    Some(Scaled { is_negative, digits: last_digits(text, count)?, scale: 0 })
}

/// Up to sixteen digits with or without a decimal `mark`, or nineteen with `implied` decimals.
#[inline(always)]
pub(crate) fn decimal(text: Padded<'_>, mark: u8, implied: Option<usize>) -> Option<Scaled> {
    if let Some(scale) = implied {
        return Some(Scaled { scale, ..integer(text, true)? });
    }
    let ((is_negative, count), last) = (sign(text), Lanes::load(text.last()));
    // The lanes after the last mark, which may belong to an earlier field.
    let scale = 16 - (last.equals(Lanes::splat(mark)).bits() << 1 | 1).ilog2() as usize;
    if !usually(count <= 17 && count >= scale + 2) {
        return Some(Scaled { is_negative, digits: last_digits(text, count)?, scale: 0 });
    }
    // The digits before the mark move up by one lane, over it.
    let moved = Lanes::load(text.before_last());
    Some(Scaled {
        is_negative,
        digits: number(moved.xor(moved.xor(last).and(last_lanes(scale))), count - 1)?,
        scale,
    })
}

/// Up to twelve digits in groups of three, or in India's of two before the last, and perhaps a
/// decimal `mark` with up to six more.
#[inline(always)]
pub(crate) fn grouped(
    text: Padded<'_>,
    thousands: u8,
    is_indian: bool,
    mark: Option<u8>,
) -> Option<Scaled> {
    let (last, len) =
        (Lanes::load(text.last()), Some(text.len()).filter(|len| (1..=16).contains(len))?);
    let marks = mark.map_or(0, |mark| last.equals(Lanes::splat(mark)).bits() >> (16 - len));
    let whole = text.take((marks | 1 << len).trailing_zeros() as usize);
    let scale = len.saturating_sub(whole.len() + 1);
    let characters = Lanes::load(whole.last());
    let separators = characters.equals(Lanes::splat(thousands)).and(last_lanes(whole.len()));
    let places = (if is_indian { 0x1249 } else { 0x1111 }) >> (16 - whole.len());
    let are_in_place = separators.bits() == places << (16 - whole.len())
        && whole.len() > 0
        && places & 1 == 0
        && (whole.len() < 4 || whole.first() != [b'0']);
    // Each separator is read as a zero, which is then taken out again.
    let spread =
        number(characters.xor(separators.and(Lanes::splat(thousands ^ b'0'))), whole.len())?;
    let close = |pair: u64, len: usize| pair - pair / POWERS[len + 1] * 9 * POWERS[len];
    let units = match is_indian {
        true => {
            (close(spread / POWERS[10], 2) * POWERS[4] + close(spread / POWERS[4] % POWERS[6], 2))
                * POWERS[3]
                + spread % POWERS[4]
        }
        false => close(spread / POWERS[8], 3) * POWERS[6] + close(spread % POWERS[8], 3),
    };
    let digits = units * POWERS[..7].get(scale)? + number(last, scale)?;
    are_in_place.then_some(Scaled { is_negative: false, digits, scale })
}

/// The number with these digits, unless one is over nine or they are too many.
pub(crate) fn fold(digits: impl IntoIterator<Item = u8>) -> Option<u128> {
    digits.into_iter().try_fold(0_u128, |number, digit| {
        number.checked_mul(10)?.checked_add((digit <= 9).then_some(digit)?.into())
    })
}
