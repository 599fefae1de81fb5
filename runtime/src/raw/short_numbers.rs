//! Four short numbers at a time, one in each quarter of an AVX2 register.
//!
//! The numbers of one column are taken together, as they are all of one kind. Each quarter holds
//! the eight bytes that end where a cell does, so that the last digit is always in the same place.

use super::Padded;

/// A number of up to eight characters: its digits, its sign and its decimals, or else a mark that
/// the cell is something else.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct ShortNumber(u64);

impl ShortNumber {
    pub const NONE: ShortNumber = ShortNumber(u64::MAX);

    /// Whether it is negative, its digits, and how many of those are decimals.
    #[inline(always)]
    pub fn parts(self) -> Option<(bool, u64, usize)> {
        let (digits, above) = (self.0 & 0xFFFF_FFFF, (self.0 >> 32) as usize);
        super::usually(above < 16).then_some((above & 1 != 0, digits, above >> 1))
    }

    /// The number, if it has no sign and no decimals.
    #[inline(always)]
    pub fn unsigned(self) -> Option<u64> {
        super::usually(self.0 <= 0xFFFF_FFFF).then_some(self.0)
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
    fn none(_: Column<'_>, numbers: &mut [[ShortNumber; 4]]) {
        numbers.fill([ShortNumber::NONE; 4]);
    }
    super::chunk::on_best_chunk!(short_numbers(column, numbers) else none)
}

#[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
pub(super) mod wide {
    use super::super::scan::SPECIAL;
    use super::{Column, ShortNumber};
    use std::arch::x86_64::*;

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
        let mark = _mm256_set1_epi8((column.mark.unwrap_or(0) ^ b'0') as i8);
        // A special cell is given a length that no number has.
        let cell = |starts: *const u32, ends: *const u32, row: usize| {
            // SAFETY: `convert` has checked that the last row's bounds are there. They lie in
            // `input`, whose margins cover the byte after an empty cell and nine before the first.
            unsafe {
                let (start, end) = (*starts.add(row * stride) & !SPECIAL, *ends.add(row * stride));
                let quotes = if IS_QUOTED {
                    column.quote_lens[usize::from(*bytes.add(start as usize))]
                } else {
                    0
                };
                let last = bytes.add((end & !SPECIAL) as usize).sub(9 + usize::from(quotes));
                (
                    last.cast::<i64>().read_unaligned(),
                    end.wrapping_sub(start + 2 * u32::from(quotes)) as i32,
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
            let lens = _mm256_cvtepu32_epi64(_mm_setr_epi32(a.1, b.1, c.1, d.1));
            let four = four::<HAS_MARK>(_mm256_setr_epi64x(a.0, b.0, c.0, d.0), lens, mark);
            // SAFETY: both are 32 bytes, of which any pattern is valid.
            numbers[index] = unsafe { std::mem::transmute::<__m256i, [ShortNumber; 4]>(four) };
            // A column of long numbers is left to be read one by one.
            if index == 1
                && numbers[..2]
                    .as_flattened()
                    .iter()
                    .filter(|number| number.parts().is_some())
                    .count()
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
        let (zero, ones, word) = (_mm256_setzero_si256(), _mm256_set1_epi8(-1), _mm256_set1_epi64x);
        // A shift of 64 or more leaves nothing, which rules out the empty cell and the long one.
        let before = _mm256_sub_epi64(word(72), _mm256_slli_epi64::<3>(lens));
        let first = _mm256_and_si256(_mm256_srlv_epi64(text, before), word(0xFF));
        let is_negative = _mm256_cmpeq_epi64(first, word(b'-'.into()));
        let kept = _mm256_sllv_epi64(
            ones,
            _mm256_add_epi64(before, _mm256_and_si256(is_negative, word(8))),
        );
        let mut digits =
            _mm256_and_si256(_mm256_xor_si256(text, _mm256_set1_epi8(b'0' as i8)), kept);
        let (mut point, mut above) = (zero, _mm256_and_si256(is_negative, word(1 << 32)));
        if HAS_MARK {
            point = _mm256_cmpeq_epi8(digits, mark);
            // The bytes up to the first mark move up by one, over it.
            let to_first =
                _mm256_slli_epi64::<7>(_mm256_xor_si256(point, _mm256_add_epi64(point, ones)));
            let moves = _mm256_andnot_si256(_mm256_cmpeq_epi64(point, zero), to_first);
            digits = _mm256_blendv_epi8(digits, _mm256_slli_epi64::<8>(digits), moves);
            let stays = _mm256_and_si256(_mm256_cmpgt_epi8(moves, ones), _mm256_set1_epi8(1));
            let decimals = _mm256_and_si256(_mm256_sad_epu8(stays, zero), word(7));
            above = _mm256_or_si256(above, _mm256_slli_epi64::<33>(decimals));
        }
        let are_digits = _mm256_cmpeq_epi64(_mm256_subs_epu8(digits, _mm256_set1_epi8(9)), zero);
        let is_number = _mm256_andnot_si256(_mm256_cmpeq_epi64(kept, point), are_digits);
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
        let eights =
            _mm256_add_epi64(_mm256_mul_epu32(fours, word(10_000)), _mm256_srli_epi64::<32>(fours));
        _mm256_or_si256(_mm256_or_si256(eights, above), _mm256_xor_si256(is_number, ones))
    }
}
