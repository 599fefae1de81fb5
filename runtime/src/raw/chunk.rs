//! Sixty-four bytes as bitmasks, and the loops that need no more than that.

use super::{Lanes, Padded};

/// The offsets of each byte's set bits.
#[repr(align(32))]
pub(super) struct Offsets(pub [[u32; 8]; 256]);

pub(super) static OFFSETS: Offsets = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, mut index) = (byte, 0);
        while rest != 0 {
            table[byte][index] = rest.trailing_zeros();
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte += 1;
    }
    Offsets(table)
};

pub(super) trait Chunk: Copy {
    fn load(bytes: [u8; 64]) -> Self;
    /// 0xFF where the chunk has this byte.
    fn equals(self, byte: u8) -> Self;
    fn or(self, other: Self) -> Self;
    /// The top bit of each byte.
    fn bits(self) -> u64;

    #[inline(always)]
    fn find(self, byte: u8) -> u64 {
        self.equals(byte).bits()
    }

    #[inline(always)]
    fn find_any(self, bytes: [u8; 3]) -> u64 {
        self.equals(bytes[0]).or(self.equals(bytes[1])).or(self.equals(bytes[2])).bits()
    }

    /// Each bit, xor all the bits below it.
    #[inline(always)]
    fn prefix_xor(mask: u64) -> u64 {
        [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |mask, shift| mask ^ mask << shift)
    }

    /// As `flatten`, for the first `FEW` bits, which up to a dozen are quicker to take one by one.
    ///
    /// # Safety
    /// As for `flatten`.
    #[inline(always)]
    unsafe fn flatten_few<const FEW: usize>(mut mask: u64, base: u32, target: *mut u32) {
        let mut index = 0;
        while index < FEW {
            // SAFETY: the caller has more room. A volatile write keeps the optimiser from first
            // gathering the entries in a vector, which takes longer than storing them.
            unsafe { target.wrapping_add(index).write_volatile(base + mask.trailing_zeros()) };
            (mask, index) = (mask & mask.wrapping_sub(1), index + 1);
        }
    }

    /// Writes `base` plus the offset of each set bit, eight at a time and with no branch.
    ///
    /// # Safety
    /// `target` has room for 64 entries.
    #[inline(always)]
    unsafe fn flatten(mask: u64, base: u32, mut target: *mut u32) {
        for (index, byte) in mask.to_le_bytes().into_iter().enumerate() {
            let offsets =
                OFFSETS.0[usize::from(byte)].map(|offset| base + 8 * index as u32 + offset);
            // SAFETY: each earlier round has moved on by eight entries at most.
            unsafe {
                target.cast::<[u32; 8]>().write(offsets);
                target = target.add(byte.count_ones() as usize);
            }
        }
    }
}

impl Chunk for [Lanes; 4] {
    #[inline(always)]
    fn load(bytes: [u8; 64]) -> Self {
        let (quarters, _) = bytes.as_chunks();
        [
            Lanes::load(quarters[0]),
            Lanes::load(quarters[1]),
            Lanes::load(quarters[2]),
            Lanes::load(quarters[3]),
        ]
    }

    #[inline(always)]
    fn equals(self, byte: u8) -> Self {
        let byte = Lanes::splat(byte);
        [self[0].equals(byte), self[1].equals(byte), self[2].equals(byte), self[3].equals(byte)]
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        [self[0].or(other[0]), self[1].or(other[1]), self[2].or(other[2]), self[3].or(other[3])]
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self[0].bits() | self[1].bits() << 16 | self[2].bits() << 32 | self[3].bits() << 48
    }
}

/// Runs the AVX2 form of a loop where the processor has it.
macro_rules! on_best_chunk {
    ($name:ident $arguments:tt else $baseline:expr) => {{
        #[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return avx2.$name $arguments;
        }
        $baseline $arguments
    }};
}
pub(super) use on_best_chunk;

/// The bits of a chunk that lie past the `len` bytes that are left.
#[inline(always)]
pub(super) fn past_end(len: usize) -> u64 {
    if len < 64 { !0 << len } else { 0 }
}

/// Calls `visit` with the mask, and again without each lowest bit while any is left. An empty mask
/// gets its call too, which spares a branch that could not be predicted.
#[inline(always)]
pub(super) fn for_each_bit(mut mask: u64, mut visit: impl FnMut(u64)) {
    loop {
        visit(mask);
        mask &= mask.wrapping_sub(1);
        if mask == 0 {
            break;
        }
    }
}

/// Sets `found` to the offsets from `start` on at which any of `wanted` stands.
pub(crate) fn find_all(input: Padded, start: usize, wanted: [u8; 3], found: &mut Vec<u32>) {
    on_best_chunk!(find_all(input, start, wanted, found) else find_all_with::<[Lanes; 4]>)
}

#[inline(always)]
pub(super) fn find_all_with<C: Chunk>(
    input: Padded,
    start: usize,
    wanted: [u8; 3],
    found: &mut Vec<u32>,
) {
    found.clear();
    found.reserve(input.len() + 1);
    let (target, mut count, mut at) = (found.as_mut_ptr(), 0, start.min(input.len()));
    macro_rules! step {
        ($past_end:expr) => {
            let hits = C::load(input.skip(at).first()).find_any(wanted);
            for_each_bit(hits & !$past_end, |rest| {
                // SAFETY: there is room for an entry for each byte, and one more.
                unsafe { target.add(count).write(at as u32 + rest.trailing_zeros()) };
                count += usize::from(rest != 0);
            });
        };
    }
    while at + 64 <= input.len() {
        step!(0);
        at += 64;
    }
    step!(past_end(input.len().saturating_sub(at)));
    // SAFETY: so many entries have been written.
    unsafe { found.set_len(count) };
}

/// Sets `count` to how many of the bytes are one of `wanted`.
pub(crate) fn count_all(input: Padded, wanted: [u8; 3], count: &mut usize) {
    on_best_chunk!(count_all(input, wanted, count) else count_all_with::<[Lanes; 4]>)
}

#[inline(always)]
pub(super) fn count_all_with<C: Chunk>(input: Padded, wanted: [u8; 3], count: &mut usize) {
    let (chunks, rest) = input.bytes().as_chunks();
    let last = C::load(input.skip(input.len() - rest.len()).first());
    let mut total = (last.find_any(wanted) & !past_end(rest.len())).count_ones() as usize;
    for &chunk in chunks {
        total += C::load(chunk).find_any(wanted).count_ones() as usize;
    }
    *count = total;
}

pub(crate) fn translate(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    on_best_chunk!(translate(source, target, table) else translate_bytes)
}

pub(super) fn translate_bytes(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    target.iter_mut().zip(source).for_each(|(target, &byte)| *target = table[usize::from(byte)]);
}
