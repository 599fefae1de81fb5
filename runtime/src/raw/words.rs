//! The scanner for tables that are aligned with blanks.
//!
//! A row's cells are a gap, and then a word and a gap for each column. A gap may be shorter than
//! its separator, so it is marked as special, which keeps it from ever being read.

use super::Lanes;
use super::chunk::{Chunk, on_best_chunk, past_end};
use super::scan::{RowEnd, SPECIAL, Scan, after, before_first};

pub(super) fn scan(scan: Scan<'_>) {
    on_best_chunk!(words(scan) else scan_with::<[Lanes; 4]>)
}

/// Stops at the first quote, escape or comment symbol, and at bytes that may be no text.
#[inline(always)]
pub(super) fn scan_with<C: Chunk>(
    Scan { input, start, syntax, is_text, bounds, ends, .. }: Scan<'_>,
) {
    let marks = [syntax.quote, syntax.escape, syntax.comment];
    let (mut at, mut after_word, mut after_return) = (start.min(input.len()), 0, 0);
    bounds.push(at as u32 | SPECIAL);
    loop {
        let rest = input.skip(at);
        let chunk = C::load(rest.first());
        let mut irregular = past_end(rest.len()) | if is_text { 0 } else { chunk.bits() };
        for mark in marks.into_iter().flatten() {
            irregular |= chunk.find(mark);
        }
        let (returns, feeds) = (chunk.find(syntax.line_ends[0]), chunk.find(syntax.line_ends[1]));
        let row_ends = returns | feeds & !after(returns, &mut after_return);
        let words = !(chunk.find(b' ') | chunk.find(b'\t') | returns | feeds);
        let mut edges = (words ^ after(words, &mut after_word)) & before_first(irregular);
        let mut line_ends = (returns | feeds) & before_first(irregular);
        loop {
            let mut own = edges & (line_ends ^ line_ends.wrapping_sub(1));
            edges ^= own;
            bounds.extend((0..own.count_ones()).map(|_| {
                let offset = own.trailing_zeros();
                own &= own.wrapping_sub(1);
                at as u32 + offset + if words >> (offset % 64) & 1 == 1 { SPECIAL } else { 1 }
            }));
            if line_ends == 0 {
                break;
            }
            let offset = line_ends.trailing_zeros();
            if row_ends >> offset & 1 == 1 {
                ends.push(RowEnd { next_cell: bounds.len() as u32, hidden_lines: 0 });
            }
            bounds.push((at as u32 + offset + 1) | SPECIAL);
            line_ends &= line_ends - 1;
        }
        if irregular != 0 {
            return;
        }
        at += 64;
    }
}
