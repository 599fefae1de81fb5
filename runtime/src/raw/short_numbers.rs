//! Four short numbers at a time, one in each quarter of an AVX2 register.
//!
//! The numbers of one column are taken together, as they are all of one kind. Each quarter holds
//! the eight bytes that end where a cell does, so that the last digit is always in the same place.

use super::Padded;
use super::scan::SPECIAL;

/// A number of up to eight characters: its digits, its sign and its decimals, or else a mark that
/// the cell is something else.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct ShortNumber(u64);

impl ShortNumber {
    pub const NONE: ShortNumber = ShortNumber(u64::MAX);

    #[inline(always)]
    pub fn is_number(self) -> bool {
        super::usually(self.0 >> 32 < 16)
    }

    #[inline(always)]
    pub fn is_unsigned_integer(self) -> bool {
        super::usually(self.0 <= 0xFFFF_FFFF)
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 >> 32 & 1 != 0
    }

    #[inline(always)]
    pub fn digits(self) -> u64 {
        self.0 & 0xFFFF_FFFF
    }

    #[inline(always)]
    pub fn decimals(self) -> usize {
        (self.0 >> 33) as usize
    }
}

/// The cells of one column, in rows that lie `stride` bounds apart.
#[derive(Clone, Copy)]
pub(super) struct Column<'c> {
    pub input: Padded<'c>,
    /// Bounds of cells in `input`.
    pub starts: &'c [u32],
    pub ends: &'c [u32],
    pub stride: usize,
    pub quote_lens: &'c [u8; 256],
    /// The decimal mark, where there may be one.
    pub mark: Option<u8>,
}

/// Whether this processor can convert columns.
pub(crate) fn has_short_numbers() -> bool {
    #[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
    return super::avx2::Avx2::detect().is_some();
    #[cfg(not(all(target_arch = "x86_64", not(flatfile_portable))))]
    false
}

pub(super) fn convert(column: Column<'_>, numbers: &mut [[ShortNumber; 4]]) {
    // Unoptimised, each vector operation is a call that takes longer than a digit does.
    if cfg!(all(debug_assertions, not(feature = "__debug-vectors"))) {
        return one_by_one(column, numbers);
    }
    super::chunk::on_best_chunk!(short_numbers(column, numbers) else one_by_one)
}

fn one_by_one(column: Column<'_>, numbers: &mut [[ShortNumber; 4]]) {
    let (bytes, numbers, mut row) = (column.input.bytes(), numbers.as_flattened_mut(), 0);
    while row < numbers.len() {
        let (start, end) =
            (column.starts[row * column.stride] & !SPECIAL, column.ends[row * column.stride]);
        numbers[row] = match end & SPECIAL {
            0 => {
                let quotes = column.quote_lens[bytes[start as usize] as usize] as usize;
                one(bytes, start as usize + quotes, end as usize - 1 - quotes, column.mark)
            }
            _ => ShortNumber::NONE,
        };
        row += 1;
    }
}

fn one(bytes: &[u8], start: usize, end: usize, mut mark: Option<u8>) -> ShortNumber {
    let is_negative = bytes[start] == b'-';
    let (mut at, mut digits, mut decimals, mut has_digit) =
        (start + is_negative as usize, 0, 0, false);
    if end - start > 8 {
        return ShortNumber::NONE;
    }
    while at < end {
        match (bytes[at], mark) {
            (digit @ b'0'..=b'9', _) => {
                (digits, has_digit) = (10 * digits + (digit & 0xF) as u64, true)
            }
            (byte, Some(own)) if byte == own => (decimals, mark) = (end - at - 1, None),
            _ => return ShortNumber::NONE,
        }
        at += 1;
    }
    if has_digit {
        ShortNumber(digits | (is_negative as u64) << 32 | (decimals as u64) << 33)
    } else {
        ShortNumber::NONE
    }
}

#[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
pub(super) mod wide {
    use super::{Column, SPECIAL, ShortNumber};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// The word in each quarter.
    #[inline(always)]
    const fn word(word: u64) -> __m256i {
        // SAFETY: both are 32 bytes, of which any pattern is valid.
        unsafe { transmute([word; 4]) }
    }

    #[inline(always)]
    const fn byte(byte: u8) -> __m256i {
        word(0x0101_0101_0101_0101 * byte as u64)
    }

    #[repr(C, packed)]
    struct Unaligned(u64);

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn convert(column: Column<'_>, numbers: &mut [[ShortNumber; 4]]) {
        let last = (4 * numbers.len()).saturating_sub(1) * column.stride;
        assert!(last < column.starts.len() && last < column.ends.len());
        let [first] = column.input.skip((column.starts[0] & !SPECIAL) as usize).first();
        match (column.quote_lens[usize::from(first)], column.mark) {
            (0, None) => rows::<false, false>(column, numbers),
            (0, Some(_)) => rows::<false, true>(column, numbers),
            (_, None) => rows::<true, false>(column, numbers),
            (_, Some(_)) => rows::<true, true>(column, numbers),
        }
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn rows<const IS_QUOTED: bool, const HAS_MARK: bool>(
        column: Column<'_>,
        numbers: &mut [[ShortNumber; 4]],
    ) {
        let Column { input, stride, .. } = column;
        let (bytes, mut starts, mut ends) =
            (input.bytes().as_ptr(), column.starts.as_ptr(), column.ends.as_ptr());
        let mark = byte(column.mark.unwrap_or(0) ^ b'0');
        // A special cell is given a length that no number has.
        let cell = |starts: *const u32, ends: *const u32, row: usize| {
            // SAFETY: `convert` has checked that the last row's bounds are there. They lie in
            // `input`, whose margins cover the byte after an empty cell and ten before the first.
            unsafe {
                let (start, end) = (
                    *starts.wrapping_add(row * stride) & !SPECIAL,
                    *ends.wrapping_add(row * stride),
                );
                let quotes = if IS_QUOTED {
                    column.quote_lens[usize::from(*bytes.add(start as usize))]
                } else {
                    0
                };
                let last =
                    bytes.wrapping_add((end & !SPECIAL) as usize).wrapping_sub(9 + quotes as usize);
                (
                    (*(last as *const Unaligned)).0,
                    end.wrapping_sub(start + 2 * quotes as u32) as u64,
                )
            }
        };
        for index in 0..numbers.len() {
            let (a, b, c, d) = (
                cell(starts, ends, 0),
                cell(starts, ends, 1),
                cell(starts, ends, 2),
                cell(starts, ends, 3),
            );
            (starts, ends) = (starts.wrapping_add(4 * stride), ends.wrapping_add(4 * stride));
            // SAFETY: all are 32 bytes, of which any pattern is valid.
            numbers[index] = unsafe {
                let (text, lens) = (
                    transmute::<[u64; 4], __m256i>([a.0, b.0, c.0, d.0]),
                    transmute::<[u64; 4], __m256i>([a.1, b.1, c.1, d.1]),
                );
                transmute::<__m256i, [ShortNumber; 4]>(four::<HAS_MARK>(text, lens, mark))
            };
            // A column of long numbers is left to be read one by one.
            if index == 1
                && numbers[..2].as_flattened().iter().filter(|number| number.is_number()).count()
                    < 3
            {
                return numbers[2..].fill([ShortNumber::NONE; 4]);
            }
        }
    }

    /// `lens` count each cell's separator too, and `mark` is the decimal mark xor the digit 0.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn four<const HAS_MARK: bool>(text: __m256i, lens: __m256i, mark: __m256i) -> __m256i {
        let (zero, ones) = const { (word(0), word(u64::MAX)) };
        // A shift of 64 or more leaves nothing, which rules out the empty cell and the long one.
        let before = _mm256_sub_epi64(const { word(72) }, _mm256_slli_epi64::<3>(lens));
        let first = _mm256_and_si256(_mm256_srlv_epi64(text, before), const { word(0xFF) });
        let is_negative = _mm256_cmpeq_epi64(first, const { word(b'-' as u64) });
        let kept = _mm256_sllv_epi64(
            ones,
            _mm256_add_epi64(before, _mm256_and_si256(is_negative, const { word(8) })),
        );
        let mut digits = _mm256_and_si256(_mm256_xor_si256(text, const { byte(b'0') }), kept);
        let (mut point, mut above) = (zero, _mm256_and_si256(is_negative, const { word(1 << 32) }));
        if HAS_MARK {
            point = _mm256_cmpeq_epi8(digits, mark);
            // The bytes up to the first mark move up by one, over it.
            let to_first =
                _mm256_slli_epi64::<7>(_mm256_xor_si256(point, _mm256_add_epi64(point, ones)));
            let moves = _mm256_andnot_si256(_mm256_cmpeq_epi64(point, zero), to_first);
            digits = _mm256_blendv_epi8(digits, _mm256_slli_epi64::<8>(digits), moves);
            let stays = _mm256_and_si256(_mm256_cmpgt_epi8(moves, ones), const { byte(1) });
            let decimals = _mm256_and_si256(_mm256_sad_epu8(stays, zero), const { word(7) });
            above = _mm256_or_si256(above, _mm256_slli_epi64::<33>(decimals));
        }
        let are_digits = _mm256_cmpeq_epi64(_mm256_subs_epu8(digits, const { byte(9) }), zero);
        let is_number = _mm256_andnot_si256(_mm256_cmpeq_epi64(kept, point), are_digits);
        let pairs = _mm256_maddubs_epi16(digits, const { word(0x010A_010A_010A_010A) });
        let fours = _mm256_madd_epi16(pairs, const { word(0x0001_0064_0001_0064) });
        let eights = _mm256_add_epi64(
            _mm256_mul_epu32(fours, const { word(10_000) }),
            _mm256_srli_epi64::<32>(fours),
        );
        _mm256_or_si256(_mm256_or_si256(eights, above), _mm256_xor_si256(is_number, ones))
    }
}
