//! Numbers to digits, a word at a time.

use crate::raw::seldom;
use crate::value::Scaled;
use crate::value::number::digits::POWERS;

/// Holds a sign, sixteen digits, a point, and what whole-word stores spill.
pub(super) type NumberRoom = [u8; 48];

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;
const WIDE_ZEROS: u128 = (ZEROS as u128) << 64 | ZEROS as u128;

/// The digits of each number under 10,000 as the bytes of a word, the most significant first.
static FOURS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 1);
    while number < table.len() {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};

/// The digits of a number under 10^8, likewise.
#[cfg_attr(not(debug_assertions), inline(always))]
fn split(number: u64) -> u64 {
    let four = |index: u32| u64::from(FOURS[index as usize]);
    four(number as u32 / 10_000) | four(number as u32 % 10_000) << 32
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn split_wide(number: u64) -> u128 {
    u128::from(split(number / EIGHT_DIGITS)) | u128::from(split(number % EIGHT_DIGITS)) << 64
}

/// Returns the length written, if the number has sixteen digits or fewer. With `is_trimmed`, the
/// zeros after its first decimal that end it are left out.
#[cfg_attr(not(debug_assertions), inline(always))]
fn put(number: Scaled, is_trimmed: bool, room: &mut NumberRoom) -> Option<usize> {
    let Scaled { is_negative, digits, scale } = number;
    let start = usize::from(is_negative);
    room[0] = b'-';
    macro_rules! put_word {
        ($word:expr, $zeros:expr, $size:literal) => {{
            let word = $word;
            // The bits that are added keep the digits next to the point.
            let skipped = (word | 1 << (8 * ($size - 1 - scale))).trailing_zeros() as usize / 8;
            let (text, end) = (word + $zeros, start + $size - skipped);
            room[start..start + $size].copy_from_slice(&(text >> (8 * skipped)).to_le_bytes());
            if scale == 0 {
                return Some(end);
            }
            let point = (end - scale) % 32;
            room[point] = b'.';
            room[point + 1..][..$size]
                .copy_from_slice(&(text >> (8 * ($size - scale))).to_le_bytes());
            let zeros = (word | 1 << (8 * ($size - scale))).leading_zeros() as usize / 8;
            Some(end + 1 - if is_trimmed { zeros } else { 0 })
        }};
    }
    if digits < 10_000 && scale < 4 {
        put_word!(FOURS[digits as usize], ZEROS as u32, 4)
    } else if digits < EIGHT_DIGITS && scale < 8 {
        put_word!(split(digits), ZEROS, 8)
    } else if digits < EIGHT_DIGITS * EIGHT_DIGITS && scale < 16 {
        seldom();
        put_word!(split_wide(digits), WIDE_ZEROS, 16)
    } else {
        None
    }
}

/// A number that the fast path can spell.
pub(super) trait Number: Copy {
    /// Returns the length written, which is under 32.
    fn put(self, room: &mut NumberRoom) -> Option<usize>;
}

impl Number for Scaled {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(self, room: &mut NumberRoom) -> Option<usize> {
        put(self, false, room)
    }
}

impl Number for f64 {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(self, room: &mut NumberRoom) -> Option<usize> {
        #[inline(never)]
        fn put_finer(number: f64, room: &mut NumberRoom) -> Option<usize> {
            // Below 0.00001 the shortest form has an exponent.
            if let Some(millionths @ Scaled { digits: 10.., .. }) = Scaled::of_float(number, 6, 15)
            {
                return put(millionths, true, room);
            }
            let mut buffer = zmij::Buffer::new();
            let text = number.is_finite().then(|| buffer.format_finite(number))?;
            room.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            Some(text.len())
        }
        // Money is common, and with two decimals most of it fits one word.
        Some(match Scaled::of_float(self, 2, 8) {
            Some(cents) => put(cents, true, room)?,
            None => put_finer(self, room)?,
        })
    }
}

/// Fills a column with the sign, zeros and digits of a whole number, if it fits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put_zero_filled(number: Scaled, column: &mut [u8]) -> Option<()> {
    let width = column.len();
    if number.scale > 0
        || number.digits >= POWERS[(width - usize::from(number.is_negative)).min(16)]
        || (number.is_negative && width == 1)
    {
        return None;
    }
    let digits =
        if width <= 8 { u128::from(split(number.digits)) << 64 } else { split_wide(number.digits) };
    let (zeros, last) = column.split_at_mut(width.saturating_sub(16));
    zeros.fill(b'0');
    last.copy_from_slice(&(digits + WIDE_ZEROS).to_le_bytes()[16 - last.len()..]);
    if number.is_negative {
        column[0] = b'-';
    }
    Some(())
}

/// The digits of a number that has at most `count`, a nibble for each, if they are sixteen or
/// fewer.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn nibbles(number: u64, count: usize) -> Option<u64> {
    let pack = |eight: u64| {
        let bytes = split(eight).swap_bytes();
        let pairs = (bytes | bytes >> 4) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs | pairs >> 8) & 0x0000_FFFF_0000_FFFF;
        (fours | fours >> 16) & 0xFFFF_FFFF
    };
    if count <= 8 {
        return Some(pack(number));
    }
    (number < POWERS[16]).then(|| pack(number / EIGHT_DIGITS) << 32 | pack(number % EIGHT_DIGITS))
}
