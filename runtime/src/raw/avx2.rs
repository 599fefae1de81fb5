//! The scanner's loops, compiled a second time for processors with AVX2.

use super::Padded;
use super::chunk::{self, Chunk, OFFSETS};
use super::scan::{self, Scan};
use super::short_numbers::{Column, ShortNumber, wide};
use std::arch::x86_64::*;
use std::mem::transmute;

/// Proof that the processor has the features that the functions below enable.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

macro_rules! with_features {
    ($(fn $name:ident($($argument:ident: $type:ty),*) = $body:expr;)*) => {$(
        pub fn $name(self, $($argument: $type),*) {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,pclmulqdq")]
            fn enabled($($argument: $type),*) {
                $body($($argument),*)
            }
            // SAFETY: `self` exists only where `detect` found these features.
            unsafe { enabled($($argument),*) }
        }
    )*};
}

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let has_features = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("pclmulqdq");
        // The flag lets a newer processor test the code for older ones.
        (has_features && !cfg!(flatfile_sse2)).then_some(Avx2(()))
    }

    with_features! {
        fn scan(scan: Scan<'_>) = scan::scan_with::<Halves>;
        fn words(scan: Scan<'_>) = super::words::scan_with::<Halves>;
        fn find_all(input: Padded, start: usize, wanted: [u8; 3], found: &mut Vec<u32>)
            = chunk::find_all_with::<Halves>;
        fn count_all(input: Padded, wanted: [u8; 3], count: &mut usize)
            = chunk::count_all_with::<Halves>;
        fn translate(source: &[u8], target: &mut [u8], table: &[u8; 256]) = translate;
        fn short_numbers(column: Column<'_>, numbers: &mut [[ShortNumber; 4]]) = wide::convert;
    }
}

/// Named only inside `with_features`, so its methods run only where they can.
#[derive(Clone, Copy)]
struct Halves([__m256i; 2]);

impl Chunk for Halves {
    #[inline(always)]
    fn load(bytes: [u8; 64]) -> Self {
        // SAFETY: both are 64 bytes, of which any pattern is valid.
        Halves(unsafe { transmute::<[u8; 64], [__m256i; 2]>(bytes) })
    }

    #[inline(always)]
    fn equals(self, byte: u8) -> Self {
        // SAFETY: see `Halves`.
        unsafe {
            let wanted = transmute::<[u8; 32], __m256i>([byte; 32]);
            Halves([_mm256_cmpeq_epi8(self.0[0], wanted), _mm256_cmpeq_epi8(self.0[1], wanted)])
        }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see `Halves`.
        unsafe {
            Halves([_mm256_or_si256(self.0[0], other.0[0]), _mm256_or_si256(self.0[1], other.0[1])])
        }
    }

    #[inline(always)]
    unsafe fn flatten(mask: u64, base: u32, mut target: *mut u32) {
        // SAFETY: see `Halves`. Each round moves on by eight entries at most.
        unsafe {
            let (mut base, mut shift) = (transmute::<[u32; 8], __m256i>([base; 8]), 0);
            while shift < 64 {
                let byte = (mask >> shift) as usize & 0xFF;
                let offsets = transmute::<[u32; 8], __m256i>(OFFSETS.0[byte]);
                *(target as *mut [u32; 8]) =
                    transmute::<__m256i, [u32; 8]>(_mm256_add_epi32(base, offsets));
                base = _mm256_add_epi32(base, const { transmute::<[u32; 8], __m256i>([8; 8]) });
                (target, shift) = (target.wrapping_add(byte.count_ones() as usize), shift + 8);
            }
        }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        // SAFETY: see `Halves`.
        let (low, high) =
            unsafe { (_mm256_movemask_epi8(self.0[0]), _mm256_movemask_epi8(self.0[1])) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    #[inline(always)]
    fn prefix_xor(mask: u64) -> u64 {
        // SAFETY: see `Halves`.
        unsafe {
            _mm_cvtsi128_si64(_mm_clmulepi64_si128::<0>(
                _mm_cvtsi64_si128(mask as i64),
                _mm_set1_epi8(-1),
            )) as u64
        }
    }
}

/// A shuffle looks up sixteen entries, and gives zero for a byte whose top bit is set. Stepping
/// the bytes down by sixteen, row r answers for those of rows r and up; storing each row xor the
/// one before makes all but the right answer cancel.
#[target_feature(enable = "avx2")]
fn translate(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    let entry = |index: usize| table[index] ^ if index % 128 < 16 { 0 } else { table[index - 16] };
    let rows: [[u8; 32]; 16] =
        std::array::from_fn(|row| std::array::from_fn(|lane| entry(16 * row + lane % 16)));
    // SAFETY: both are the same size, and any pattern of bytes is valid.
    let rows = unsafe { transmute::<[[u8; 32]; 16], [__m256i; 16]>(rows) };
    let ((chunks, source_rest), (targets, target_rest)) =
        (source.as_chunks(), target.as_chunks_mut());
    for (chunk, target) in chunks.iter().zip(targets) {
        // SAFETY: as above.
        let mut low = unsafe { transmute::<[u8; 32], __m256i>(*chunk) };
        let mut high = _mm256_xor_si256(low, _mm256_set1_epi8(i8::MIN));
        let mut result = _mm256_setzero_si256();
        for row in 0..8 {
            let answers = _mm256_xor_si256(
                _mm256_shuffle_epi8(rows[row], low),
                _mm256_shuffle_epi8(rows[8 + row], high),
            );
            result = _mm256_xor_si256(result, answers);
            low = _mm256_subs_epi8(low, _mm256_set1_epi8(16));
            high = _mm256_subs_epi8(high, _mm256_set1_epi8(16));
        }
        // SAFETY: as above.
        *target = unsafe { transmute::<__m256i, [u8; 32]>(result) };
    }
    chunk::translate_bytes(source_rest, target_rest, table);
}
