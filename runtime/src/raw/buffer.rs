//! Input bytes, and the cells that the scanner found in them.

use super::padded::{MARGIN, Padded};
use super::scan::{self, RowEnd, SPECIAL, Scan, Syntax};
use super::usually;
use std::ops::Range;

/// Any change to the bytes forgets the cells, so a cell always describes the bytes at hand.
pub(crate) struct Buffer {
    /// A margin, the `len` bytes, room for more, and another margin.
    storage: Vec<u8>,
    len: usize,
    is_utf8: Option<bool>,
    /// The quote that the cells were found with.
    quote: Option<u8>,
    /// 1 for that quote, and 0 for every other byte.
    quote_lens: [u8; 256],
    bounds: Vec<u32>,
    /// The starts and ends of cells, copied into a record type's order.
    picked: [Vec<u32>; 2],
}

impl Default for Buffer {
    fn default() -> Self {
        let (storage, bounds, picked) = (vec![0; 2 * MARGIN], Vec::new(), Default::default());
        Buffer { storage, len: 0, is_utf8: None, quote: None, quote_lens: [0; 256], bounds, picked }
    }
}

impl Buffer {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.padded().bytes()
    }

    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        // SAFETY: `storage` never shrinks, and `filled` keeps `len` between its margins.
        unsafe { Padded::inside(&self.storage, self.len) }
    }

    fn forget_cells(&mut self) {
        self.is_utf8 = None;
        self.bounds.clear();
        self.picked.iter_mut().for_each(Vec::clear);
    }

    /// Room for `count` more bytes, which `filled` then takes in.
    pub fn spare(&mut self, count: usize) -> &mut [u8] {
        let end = MARGIN + self.len + count;
        if self.storage.len() < end + MARGIN {
            self.storage.resize(end + MARGIN, 0);
        }
        &mut self.storage[MARGIN + self.len..end]
    }

    pub fn filled(&mut self, count: usize) {
        assert!(count <= self.storage.len() - 2 * MARGIN - self.len);
        self.len += count;
        self.forget_cells();
    }

    pub fn set(&mut self, bytes: &[u8]) {
        self.len = 0;
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.filled(bytes.len());
    }

    pub fn discard(&mut self, count: usize) {
        self.storage.copy_within(MARGIN + count..MARGIN + self.len, MARGIN);
        self.len -= count;
        self.forget_cells();
    }

    /// Becomes `source`, each byte replaced by its entry in `table`.
    pub fn translate(&mut self, source: &[u8], table: &[u8; 256]) {
        self.len = 0;
        super::chunk::translate(source, self.spare(source.len()), table);
        self.filled(source.len());
    }

    /// Finds the cells and row ends of `range`, up to the first irregularity. Returns the first
    /// cell's index.
    pub fn scan(&mut self, syntax: &Syntax, range: Range<usize>, ends: &mut Vec<RowEnd>) -> usize {
        assert!(syntax.is_ascii() && self.len < SPECIAL as usize - MARGIN);
        if std::mem::replace(&mut self.quote, syntax.quote) != syntax.quote {
            self.quote_lens =
                std::array::from_fn(|byte| u8::from(syntax.quote == Some(byte as u8)));
            self.forget_cells();
        }
        // SAFETY: as in `padded`.
        let input = unsafe { Padded::inside(&self.storage, self.len) };
        // A read may end inside a character, but no cell reaches past the last ASCII byte.
        let whole = || &input.bytes()[..input.bytes().iter().rposition(u8::is_ascii).unwrap_or(0)];
        let is_valid = || encoding_rs::Encoding::utf8_valid_up_to(whole()) == whole().len();
        let begins_inside_character =
            input.bytes().get(range.start).is_some_and(|byte| byte & 0xC0 == 0x80);
        let is_text = syntax.is_utf8
            && !begins_inside_character
            && *self.is_utf8.get_or_insert_with(is_valid);
        let first = self.bounds.len();
        let (input, start) = (input.take(range.end), range.start.min(self.len));
        scan::scan(Scan { input, start, syntax, is_text, bounds: &mut self.bounds, ends });
        first
    }

    /// Where the cell of this index begins; the one before it ends a byte earlier.
    #[inline(always)]
    pub fn cell_start(&self, index: usize) -> usize {
        (self.bounds[index] & !SPECIAL) as usize
    }

    /// Whether the cell may hold an escape, a doubled quote or bytes that need decoding.
    #[inline(always)]
    pub fn is_special(&self, index: usize) -> bool {
        self.bounds[index + 1] & SPECIAL != 0
    }

    /// Copies those of a row's `cells` that `columns` lists, and returns the first one's index
    /// among the picked ones.
    #[inline]
    pub fn pick(&mut self, cells: Range<usize>, columns: &[u32]) -> usize {
        let bounds = &self.bounds[cells.start..=cells.end];
        let pair = |&column: &u32| {
            bounds.get(column as usize..).and_then(<[u32]>::first_chunk).unwrap_or(&[SPECIAL; 2])
        };
        let first = self.picked[0].len();
        self.picked[0].extend(columns.iter().map(|column| pair(column)[0]));
        self.picked[1].extend(columns.iter().map(|column| pair(column)[1]));
        first
    }

    /// Whether the bytes are known to be UTF-8, as far as any cell reaches.
    #[inline(always)]
    pub(super) fn is_utf8(&self) -> bool {
        self.is_utf8 == Some(true)
    }

    #[inline(always)]
    pub fn cells(&self, first: usize, count: usize) -> Cells<'_> {
        self.record_cells(first, count, false, 0)
    }

    /// `count` cells from `first` on. If there are fewer than `expected`, the fast path gets none
    /// of them; with that a constant, it then tests no index below it.
    #[inline(always)]
    pub fn record_cells(
        &self,
        first: usize,
        count: usize,
        is_picked: bool,
        expected: usize,
    ) -> Cells<'_> {
        static UNUSABLE: [u32; 1024] = [SPECIAL; 1024];
        let expected = if expected <= UNUSABLE.len() { expected } else { 0 };
        let range = first..first + count;
        let pair = match is_picked {
            _ if !usually(count >= expected) => None,
            true => self.picked[0].get(range.clone()).zip(self.picked[1].get(range)),
            false => {
                self.bounds.get(first..range.end + 1).map(|bounds| (&bounds[..count], &bounds[1..]))
            }
        };
        let (starts, ends) = pair.unwrap_or((&UNUSABLE[..expected], &UNUSABLE[..expected]));
        Cells { input: self.padded(), starts, ends, expected, quote_lens: &self.quote_lens }
    }
}

/// A row's cells. Unless its end is marked `SPECIAL`, a cell is valid UTF-8 between two ASCII
/// separators, and if it begins with the quote it ends with another.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'r> {
    input: Padded<'r>,
    starts: &'r [u32],
    /// As long as `starts`. Each is one past its separator.
    ends: &'r [u32],
    /// No more than the length of `starts`.
    expected: usize,
    quote_lens: &'r [u8; 256],
}

impl<'r> Cells<'r> {
    #[inline(always)]
    pub fn none(input: Padded<'r>) -> Cells<'r> {
        Cells { input, starts: &[], ends: &[], expected: 0, quote_lens: &[0; 256] }
    }

    #[inline(always)]
    fn bounds(&self, index: usize) -> Option<(usize, u32)> {
        // SAFETY: checked on this line.
        (index < self.expected || index < self.starts.len()).then(|| unsafe {
            (
                (self.starts.get_unchecked(index) & !SPECIAL) as usize,
                *self.ends.get_unchecked(index),
            )
        })
    }

    /// The cell with its quotes, if it needs no unescaping or decoding.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Padded<'r>> {
        let (start, end) = self.bounds(index)?;
        // SAFETY: the scanner found the cell in `input`.
        usually(end & SPECIAL == 0)
            .then(|| unsafe { self.input.part_unchecked(start, end as usize - 1 - start) })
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
        let margin = usize::from(self.quote_lens[usize::from(cell.first::<1>()[0])]);
        // SAFETY: a cell that begins with the quote ends with another, and taking ASCII off the
        // ends of UTF-8 leaves UTF-8.
        unsafe {
            let inside = cell.part_unchecked(margin, cell.len() - 2 * margin);
            Some((inside, std::str::from_utf8_unchecked(inside.bytes()), margin > 0))
        }
    }
}
