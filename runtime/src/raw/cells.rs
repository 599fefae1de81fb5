//! A row's cells, as the fast path reads them.

use super::scan::SPECIAL;
use super::{Padded, usually};
use std::ops::Range;

/// A row's cells. Unless its end is marked `SPECIAL`, a cell is valid UTF-8, and if its
/// first byte, or when it is empty the byte after it, is the quote, it ends with another.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'r> {
    pub(super) input: Padded<'r>,
    pub(super) starts: &'r [u32],
    /// As long as `starts`. Each is one past its separator.
    pub(super) ends: &'r [u32],
    /// No more than the length of `starts`.
    pub(super) expected: usize,
    pub(super) quote_lens: &'r [u8; 256],
}

impl<'r> Cells<'r> {
    #[inline(always)]
    pub fn none(input: Padded<'r>) -> Cells<'r> {
        Cells { input, starts: &[], ends: &[], expected: 0, quote_lens: &[0; 256] }
    }

    #[inline(always)]
    fn bounds(&self, index: usize) -> Option<(usize, u32)> {
        if index >= self.expected && index >= self.starts.len() {
            return None;
        }
        let (start, end) =
            (self.starts.as_ptr().wrapping_add(index), self.ends.as_ptr().wrapping_add(index));
        // SAFETY: the index has just been checked.
        Some(unsafe { ((*start & !SPECIAL) as usize, *end) })
    }

    /// The cell with its quotes, if it needs no unescaping or decoding.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Padded<'r>> {
        match self.bounds(index) {
            Some((start, end)) if usually(end & SPECIAL == 0) => {
                // SAFETY: the scanner found the cell in `input`.
                Some(unsafe { self.input.part_unchecked(start, end as usize - 1 - start) })
            }
            _ => None,
        }
    }

    /// Where the cell is, with its quotes, if it is one that `get` does not give.
    #[inline(always)]
    pub fn special(&self, index: usize) -> Option<Range<usize>> {
        let (start, end) = self.bounds(index)?;
        Some(start..end.checked_sub(SPECIAL + 1)? as usize)
    }

    /// The cell's bytes and text inside any quotes, and whether there were quotes.
    #[inline(always)]
    pub fn text(&self, index: usize) -> Option<(Padded<'r>, &'r str, bool)> {
        let cell = self.get(index)?;
        // An empty cell's first byte is its separator, which is never the quote.
        let margin = self.quote_lens[cell.first::<1>()[0] as usize] as usize;
        // SAFETY: a cell that begins with the quote ends with another, and taking ASCII off the
        // ends of UTF-8 leaves UTF-8.
        unsafe {
            let inside = cell.part_unchecked(margin, cell.len() - 2 * margin);
            Some((inside, std::str::from_utf8_unchecked(inside.bytes()), margin > 0))
        }
    }
}
