//! The vector scanner: bitmasks become the bounds of cells and rows. `Cells` relies on them.
//!
//! A bound is where a cell begins, and a cell ends one byte before the next bound.

use super::chunk::{Chunk, for_each_bit, on_best_chunk, past_end};
use super::{Lanes, Padded, ScanSymbols, Syntax, usually};

/// Marks the bound that ends a cell which cannot be used as it stands.
pub(super) const SPECIAL: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(crate) struct RowEnd {
    /// The index of the cell that begins after the line end's first byte.
    pub next_cell: u32,
    /// The quoted and escaped line ends from the start of the scan to here.
    pub hidden_lines: u32,
}

pub(super) struct Scan<'s> {
    pub input: Padded<'s>,
    pub start: usize,
    pub syntax: &'s Syntax,
    /// Whether bytes that are not ASCII are known to be UTF-8.
    pub is_text: bool,
    /// Whether to go on past a quote within a column, which makes the loop slower.
    pub takes_strays: bool,
    /// What is found goes after what these hold.
    pub bounds: &'s mut Vec<u32>,
    pub ends: &'s mut Vec<RowEnd>,
}

pub(super) fn scan(scan: Scan<'_>) {
    on_best_chunk!(scan(scan) else scan_with::<[Lanes; 4]>)
}

#[inline(always)]
pub(super) fn scan_with<C: Chunk>(scan: Scan<'_>) {
    let Scan { input, start, syntax, is_text, takes_strays, bounds, ends } = scan;
    let start = start.min(input.len());
    let most_separators = input.len() - start;
    bounds.push(start as u32 | SPECIAL);
    bounds.reserve(most_separators + 65);
    ends.reserve(most_separators + 1);
    let mut scanner = Scanner {
        input,
        start,
        at: start,
        bounds: bounds.as_mut_ptr(),
        cells: bounds.len(),
        ends: ends.as_mut_ptr(),
        rows: ends.len(),
        after_return: 0,
        after_separator: 1,
    };
    // The usual dialects get loops without the tests that they do not need.
    let is_usual = is_text
        && syntax.comment.is_none()
        && syntax.multiline
        && syntax.doubles_quotes
        && syntax.delimiter_len == 1;
    let usual = ScanSymbols {
        comment: None,
        multiline: true,
        doubles_quotes: true,
        delimiter_len: 1,
        stops_at_strays: false,
        ..**syntax
    };
    let takes_strays = takes_strays && !syntax.stops_at_strays;
    if is_usual {
        scanner.bare_chunks::<C>(usual);
    }
    match (syntax.quote, syntax.escape) {
        (Some(_), None) if is_usual && takes_strays => {
            scanner.chunks::<C, true>(ScanSymbols { escape: None, ..usual }, true)
        }
        (Some(_), None) if is_usual => {
            scanner.chunks::<C, false>(ScanSymbols { escape: None, ..usual }, true)
        }
        (Some(_), Some(_)) if is_usual && !takes_strays => scanner.chunks::<C, false>(usual, true),
        _ => scanner.chunks::<C, true>(**syntax, is_text),
    }
    // SAFETY: the scanner has written so many entries.
    unsafe {
        bounds.set_len(scanner.cells);
        ends.set_len(scanner.rows);
    }
}

/// `bounds` has room for an entry for each byte from the start on and 65 more, and `ends` for
/// each byte and one more. A byte adds at most one entry to either.
struct Scanner<'s> {
    input: Padded<'s>,
    start: usize,
    at: usize,
    bounds: *mut u32,
    cells: usize,
    ends: *mut RowEnd,
    rows: usize,
    /// What the last chunk's last byte was, as the next chunk's first bit.
    after_return: u64,
    after_separator: u64,
}

const BATCH: usize = 16;

/// Those of a chunk's separators that end a special cell.
#[derive(Clone, Copy, Default)]
struct Marks {
    first_cell: usize,
    separators: u64,
    special_ends: u64,
}

/// The bits below the lowest of `mask`, or all if it has none.
#[inline(always)]
pub(super) fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

/// The bits after those of `mask`, the last going to the next chunk through `carry`.
#[inline(always)]
pub(super) fn after(mask: u64, carry: &mut u64) -> u64 {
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

/// Every byte of the delimiters whose first bytes are among `starts`. Of two that overlap, the
/// earlier one counts.
#[inline(always)]
fn long_delimiters<C: Chunk>(
    rest: Padded<'_>,
    mut starts: u64,
    syntax: &ScanSymbols,
    carry: &mut u64,
) -> u64 {
    for (index, &byte) in syntax.delimiter_tail[..syntax.delimiter_len - 1].iter().enumerate() {
        starts &= C::load(rest.skip(1 + index).first()).find(byte);
    }
    let (mut covered, one) = (std::mem::take(carry), (1_u64 << syntax.delimiter_len) - 1);
    while starts & !covered != 0 {
        let at = (starts & !covered).trailing_zeros();
        (covered, *carry) = (covered | one << at, one >> 1 >> (63 - at));
    }
    covered
}

/// Whether the quote at this offset has text of its own column before it, as an inch mark does.
#[inline(always)]
fn is_stray(input: Padded<'_>, at: usize, syntax: ScanSymbols) -> bool {
    let last_of_delimiter = syntax
        .delimiter_len
        .checked_sub(2)
        .map_or(syntax.delimiter, |last| syntax.delimiter_tail[last]);
    for &byte in input.bytes().get(..=at).unwrap_or_default().iter().rev().skip(1) {
        if byte == last_of_delimiter || syntax.line_ends.contains(&byte) {
            return false;
        } else if byte != b' ' && byte != b'\t' {
            return true;
        }
    }
    false
}

impl Scanner<'_> {
    /// Takes the whole chunks up to the first with a quote or an escape.
    #[inline(always)]
    fn bare_chunks<C: Chunk>(&mut self, syntax: ScanSymbols) {
        let first = syntax.quote.or(syntax.escape).unwrap_or(0);
        let second = syntax.escape.unwrap_or(first);
        while self.input.len() - self.at >= 64 {
            let chunk = C::load(self.input.skip(self.at).first());
            if chunk.equals(first).or(chunk.equals(second)).bits() != 0 {
                return;
            }
            let (returns, feeds) =
                (chunk.find(syntax.line_ends[0]), chunk.find(syntax.line_ends[1]));
            let row_ends = returns | feeds & !after(returns, &mut self.after_return);
            let separators = chunk.find(syntax.delimiter) | returns | feeds;
            self.after_separator = separators >> 63;
            self.push::<C, 12>(separators, row_ends, |_| 0);
        }
    }

    /// Takes the rest, up to the first irregularity.
    #[inline(always)]
    fn chunks<C: Chunk, const TAKES_STRAYS: bool>(&mut self, syntax: ScanSymbols, is_text: bool) {
        let (mut after_escape, mut after_close, mut after_row) = (0, 0, 1);
        let (mut in_quotes, mut is_cell_special, mut hidden_lines) = (0, false, 0);
        let (mut marks, mut marked, mut in_delimiter) = ([Marks::default(); BATCH], 0, 0);
        loop {
            // SAFETY: the loop ends with the first chunk that reaches past the end.
            let rest = unsafe { self.input.part_unchecked(self.at, self.input.len() - self.at) };
            let chunk = C::load(rest.first());
            let (returns, feeds) =
                (chunk.find(syntax.line_ends[0]), chunk.find(syntax.line_ends[1]));
            let line_ends = returns | feeds & !after(returns, &mut self.after_return);
            let mut delimiters = chunk.find(syntax.delimiter);
            if syntax.delimiter_len > 1 {
                delimiters = long_delimiters::<C>(rest, delimiters, &syntax, &mut in_delimiter);
            }
            let mut separators = delimiters | returns | feeds;
            let mut special = if is_text { 0 } else { chunk.bits() };
            let (mut irregular, mut literal) = (0, 0);
            if let Some(escape) = syntax.escape {
                let escapes = chunk.find(escape);
                literal = escaped(escapes, &mut after_escape);
                special |= escapes;
                separators &= !literal;
                irregular |= literal & returns;
            }
            if let Some(quote) = syntax.quote {
                let mut quotes = chunk.find(quote) & !literal;
                loop {
                    let inside = C::prefix_xor(quotes) ^ in_quotes;
                    let (opens, closes, outside) =
                        (quotes & inside, quotes & !inside, separators & !inside);
                    let follows_close = closes << 1 | after_close;
                    let doubled = if syntax.doubles_quotes { opens & follows_close } else { 0 };
                    let misplaced = opens & !(outside << 1 | self.after_separator);
                    let flaws = (misplaced | follows_close & !outside) & !doubled;
                    if TAKES_STRAYS && flaws != 0 {
                        // Where no quote could open a column, all of them are text.
                        let edges = separators | chunk.find(b' ') | chunk.find(b'\t');
                        if !syntax.stops_at_strays
                            && in_quotes | after_close | quotes & (edges << 1 | 1) == 0
                        {
                            quotes = 0;
                            continue;
                        }
                        let at = flaws.trailing_zeros();
                        let is_misplaced = (misplaced & !follows_close) >> at & 1 == 1;
                        if is_misplaced
                            && !syntax.stops_at_strays
                            && is_stray(
                                self.input.skip(self.start),
                                self.at + at as usize - self.start,
                                syntax,
                            )
                        {
                            quotes ^= 1 << at;
                            continue;
                        }
                    }
                    (in_quotes, after_close) = ((inside as i64 >> 63) as u64, closes >> 63);
                    (separators, self.after_separator) = (outside, outside >> 63);
                    special |= doubled;
                    irregular |= flaws | if syntax.multiline { 0 } else { line_ends & inside };
                    break;
                }
            }
            if let Some(comment) = syntax.comment {
                irregular |=
                    chunk.find(comment) & after(separators & (returns | feeds), &mut after_row);
            }
            let is_last = irregular != 0 || rest.len() < 64;
            if !usually(!is_last) {
                separators &= before_first(irregular | past_end(rest.len()));
            }

            let (first_cell, hidden) = (self.cells, line_ends & !separators);
            self.push::<C, 8>(separators, line_ends & separators, |before| {
                hidden_lines + (hidden & before).count_ones()
            });
            hidden_lines += hidden.count_ones();
            // A carry from each special byte runs up to the separator that ends its cell.
            let (sum, overflow) =
                (!separators).overflowing_add((special & !separators) | u64::from(is_cell_special));
            is_cell_special = overflow;
            // The cells are marked in batches, which takes no unpredictable branch here.
            marks[marked % BATCH] =
                Marks { first_cell, separators, special_ends: sum & separators };
            marked += usize::from(sum & separators != 0);
            if !usually(marked < BATCH && !is_last) {
                self.mark(&marks[..std::mem::take(&mut marked)]);
            }
            if is_last {
                return;
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, marks: &[Marks]) {
        for &Marks { first_cell, separators, special_ends } in marks {
            for_each_bit(special_ends, |rest| {
                // SAFETY: `push` has written an entry for each separator, and the mask has some.
                unsafe {
                    *self.bounds.add(
                        first_cell + (separators & before_first(rest)).count_ones() as usize,
                    ) |= SPECIAL
                };
            });
        }
    }

    /// Adds a chunk's cells and rows, and moves on to the next chunk.
    #[inline(always)]
    fn push<C: Chunk, const FEW: usize>(
        &mut self,
        separators: u64,
        row_ends: u64,
        hidden_lines: impl Fn(u64) -> u32,
    ) {
        let (base, count) = (self.at as u32 + 1, separators.count_ones() as usize);
        // SAFETY: see `Scanner`.
        unsafe {
            let target = self.bounds.add(self.cells);
            if count <= FEW {
                C::flatten_few::<FEW>(separators, base, target)
            } else {
                C::flatten(separators, base, target)
            }
        }
        for_each_bit(row_ends, |rest| {
            let (before, is_there) = (before_first(rest), rest != 0);
            let end = RowEnd {
                next_cell: self.cells as u32 + (separators & before).count_ones(),
                hidden_lines: hidden_lines(before),
            };
            // SAFETY: see `Scanner`.
            unsafe { self.ends.add(self.rows).write(end) };
            self.rows += usize::from(is_there);
        });
        self.cells += count;
        self.at += 64;
    }
}
