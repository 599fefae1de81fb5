//! The vector scanner: 64 bytes become bitmasks, and the masks the bounds of cells and rows.
//!
//! It has no `unsafe` of its own, but `Cells` relies on what it finds.

use super::{Lanes, Padded};

/// Marks the bound that ends a cell which cannot be used as it stands.
pub(super) const SPECIAL: u32 = 1 << 31;

/// A dialect of single-byte symbols, in which an escape escapes itself.
#[derive(Clone)]
pub(crate) struct Syntax {
    pub delimiter: u8,
    pub quote: Option<u8>,
    pub escape: Option<u8>,
    /// The first byte of the comment symbol.
    pub comment: Option<u8>,
    /// CR and LF, or the terminator twice.
    pub line_ends: [u8; 2],
    pub doubles_quotes: bool,
    pub multiline: bool,
    pub is_utf8: bool,
}

impl Syntax {
    /// Whether the symbols are ASCII, and the quote none of the separators.
    pub fn is_ascii(&self) -> bool {
        let separators = [self.delimiter, self.line_ends[0], self.line_ends[1]];
        separators.is_ascii()
            && self.quote.is_none_or(|quote| quote.is_ascii() && !separators.contains(&quote))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RowEnd {
    /// The index of the cell that begins after the line end's first byte.
    pub next_cell: u32,
    /// The line ends from the start of the scan to here, quoted ones included.
    pub lines: u32,
}

/// Where each cell begins. A cell ends one byte before the next begins.
#[derive(Default)]
pub(super) struct Bounds {
    storage: Vec<u32>,
    len: usize,
}

impl Bounds {
    #[inline(always)]
    pub fn all(&self) -> &[u32] {
        &self.storage[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

pub(super) trait Chunk: Copy {
    fn load(bytes: [u8; 64]) -> Self;
    fn find(self, byte: u8) -> u64;
    fn non_ascii(self) -> u64;

    /// Each bit, xor all the bits below it.
    #[inline(always)]
    fn prefix_xor(mask: u64) -> u64 {
        [1, 2, 4, 8, 16, 32].into_iter().fold(mask, |mask, shift| mask ^ mask << shift)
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
    fn find(self, byte: u8) -> u64 {
        let equal = |quarter: usize| self[quarter].equals(Lanes::splat(byte));
        [equal(0), equal(1), equal(2), equal(3)].non_ascii()
    }

    #[inline(always)]
    fn non_ascii(self) -> u64 {
        self[0].bits() | self[1].bits() << 16 | self[2].bits() << 32 | self[3].bits() << 48
    }
}

macro_rules! on_best_chunk {
    ($name:ident $arguments:tt else $baseline:expr) => {{
        #[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return avx2.$name $arguments;
        }
        $baseline
    }};
}

pub(super) fn scan(
    input: Padded,
    start: usize,
    syntax: &Syntax,
    is_text: bool,
    bounds: &mut Bounds,
    ends: &mut Vec<RowEnd>,
) {
    on_best_chunk!(scan(input, start, syntax, is_text, bounds, ends)
        else scan_with::<[Lanes; 4]>(input, start, syntax, is_text, bounds, ends))
}

/// Sets `found` to the offsets from `start` on at which any of `wanted` stands.
pub(crate) fn find_all(input: Padded, start: usize, wanted: [u8; 3], found: &mut Vec<u32>) {
    on_best_chunk!(find_all(input, start, wanted, found) else find_all_with::<[Lanes; 4]>(input, start, wanted, found))
}

pub(super) fn translate(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    on_best_chunk!(translate(source, target, table) else translate_bytes(source, target, table))
}

pub(super) fn translate_bytes(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    target.iter_mut().zip(source).for_each(|(target, &byte)| *target = table[usize::from(byte)]);
}

/// The bits below the lowest of `mask`, or all if it has none.
#[inline(always)]
fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

#[inline(always)]
fn past_end(len: usize) -> u64 {
    if len < 64 { !0 << len } else { 0 }
}

/// The bits after those of `mask`, the last going to the next chunk through `carry`.
#[inline(always)]
fn after(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> 63)
}

/// The bytes that follow an odd run of escapes.
#[inline(always)]
fn escaped(escapes: u64, carry: &mut u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let escapes = escapes & !*carry;
    let starts = escapes & !(escapes << 1);
    // Adding a run's first bit clears the run, which picks out those that start on even bits.
    let even_runs = escapes & !escapes.wrapping_add(starts & EVEN);
    after(even_runs & EVEN | escapes & !even_runs & !EVEN, carry)
}

/// The offsets of each byte's set bits.
static OFFSETS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, mut index) = (byte, 0);
        while rest != 0 {
            table[byte][index] = rest.trailing_zeros() as u8;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte += 1;
    }
    table
};

/// Writes `base` plus the offset of each set bit, eight at a time and with no branch.
#[inline(always)]
fn flatten(mask: u64, base: u32, window: &mut [u32; 72]) -> usize {
    let mut count = 0;
    for (index, byte) in mask.to_le_bytes().into_iter().enumerate() {
        let (base, offsets) = (base + 8 * index as u32, &OFFSETS[usize::from(byte)]);
        let bounds: [u32; 8] = std::array::from_fn(|lane| base + u32::from(offsets[lane]));
        window[count..count + 8].copy_from_slice(&bounds);
        count += byte.count_ones() as usize;
    }
    count
}

/// The `N` entries from `len` on, which are added if need be.
#[inline(always)]
fn window<T: Clone + Default, const N: usize>(storage: &mut Vec<T>, len: usize) -> &mut [T; N] {
    #[cold]
    fn grow<T: Clone + Default>(storage: &mut Vec<T>, len: usize) {
        storage.resize(len, T::default());
    }
    if storage.len() < len + N {
        grow(storage, len + 4 * N);
    }
    storage[len..].first_chunk_mut().expect("the storage has just been grown")
}

#[inline(always)]
pub(super) fn scan_with<C: Chunk>(
    input: Padded,
    start: usize,
    syntax: &Syntax,
    is_text: bool,
    bounds: &mut Bounds,
    ends: &mut Vec<RowEnd>,
) {
    let is_common =
        is_text && syntax.comment.is_none() && syntax.multiline && syntax.doubles_quotes;
    let common = Syntax { comment: None, multiline: true, doubles_quotes: true, ..*syntax };
    // The usual dialects get loops without the tests that they do not need.
    match (syntax.quote, syntax.escape) {
        (Some(_), None) if is_common => {
            scan_chunks::<C>(input, start, Syntax { escape: None, ..common }, true, bounds, ends)
        }
        (Some(_), Some(_)) if is_common => {
            scan_chunks::<C>(input, start, common, true, bounds, ends)
        }
        _ => scan_chunks::<C>(input, start, syntax.clone(), is_text, bounds, ends),
    }
}

#[inline(always)]
fn scan_chunks<C: Chunk>(
    input: Padded,
    start: usize,
    syntax: Syntax,
    is_text: bool,
    bounds: &mut Bounds,
    ends: &mut Vec<RowEnd>,
) {
    window::<_, 1>(&mut bounds.storage, bounds.len)[0] = start as u32 | SPECIAL;
    let (mut cells, mut rows, mut lines) = (bounds.len + 1, 0, 0);
    let (mut escape_carry, mut close_carry, mut return_carry) = (0, 0, 0);
    let (mut separator_carry, mut row_carry) = (1, 1);
    let (mut in_quotes, mut is_cell_special) = (0, false);
    let mut at = start;
    loop {
        let rest = input.skip(at);
        let chunk = C::load(rest.first());
        let (returns, feeds) = (chunk.find(syntax.line_ends[0]), chunk.find(syntax.line_ends[1]));
        let line_ends = returns | feeds & !after(returns, &mut return_carry);
        let mut separators = chunk.find(syntax.delimiter) | returns | feeds;
        let mut special = if is_text { 0 } else { chunk.non_ascii() };
        let mut irregular = past_end(rest.len());
        let mut literal = 0;
        if let Some(escape) = syntax.escape {
            let escapes = chunk.find(escape);
            literal = escaped(escapes, &mut escape_carry);
            special |= escapes;
            separators &= !literal;
            irregular |= literal & returns;
        }
        if let Some(quote) = syntax.quote {
            let quotes = chunk.find(quote) & !literal;
            let inside = C::prefix_xor(quotes) ^ in_quotes;
            in_quotes = (inside as i64 >> 63) as u64;
            separators &= !inside;
            let (opens, after_close) = (quotes & inside, after(quotes & !inside, &mut close_carry));
            let doubled = if syntax.doubles_quotes { opens & after_close } else { 0 };
            let after_separator = after(separators, &mut separator_carry);
            special |= doubled;
            irregular |= (opens & !after_separator | after_close & !separators) & !doubled;
            irregular |= if syntax.multiline { 0 } else { line_ends & inside };
        }
        if let Some(comment) = syntax.comment {
            irregular |=
                chunk.find(comment) & after(separators & (returns | feeds), &mut row_carry);
        }
        separators &= before_first(irregular);

        let new_bounds = window::<_, 72>(&mut bounds.storage, cells);
        let count = flatten(separators, at as u32 + 1, new_bounds);
        // A carry from each special byte runs up to the separator that ends its cell.
        let (sum, overflow) = (!separators).overflowing_add(special & !separators);
        let (sum, second_overflow) = sum.overflowing_add(u64::from(is_cell_special));
        is_cell_special = overflow | second_overflow;
        let mut special_ends = sum & separators;
        // The first round of this loop and the next does no harm when its mask is empty, which
        // spares a branch that could not be predicted.
        loop {
            let index = (separators & before_first(special_ends)).count_ones() as usize;
            new_bounds[index] |= if special_ends == 0 { 0 } else { SPECIAL };
            special_ends &= special_ends.wrapping_sub(1);
            if special_ends == 0 {
                break;
            }
        }
        let mut row_ends = line_ends & separators;
        loop {
            let before = before_first(row_ends);
            let next_cell = cells as u32 + (separators & before).count_ones();
            window::<_, 1>(ends, rows)[0] =
                RowEnd { next_cell, lines: lines + (line_ends & before).count_ones() + 1 };
            rows += usize::from(row_ends != 0);
            row_ends &= row_ends.wrapping_sub(1);
            if row_ends == 0 {
                break;
            }
        }
        cells += count;
        lines += line_ends.count_ones();
        at += 64;
        if irregular != 0 {
            break;
        }
    }
    bounds.len = cells;
    ends.truncate(rows);
}

#[inline(always)]
pub(super) fn find_all_with<C: Chunk>(
    input: Padded,
    start: usize,
    wanted: [u8; 3],
    found: &mut Vec<u32>,
) {
    let mut count = 0;
    for at in (start..input.len()).step_by(64) {
        let rest = input.skip(at);
        let chunk = C::load(rest.first());
        let mut hits = (chunk.find(wanted[0]) | chunk.find(wanted[1]) | chunk.find(wanted[2]))
            & !past_end(rest.len());
        loop {
            window::<_, 1>(found, count)[0] = at as u32 + hits.trailing_zeros();
            count += usize::from(hits != 0);
            hits &= hits.wrapping_sub(1);
            if hits == 0 {
                break;
            }
        }
    }
    found.truncate(count);
}
