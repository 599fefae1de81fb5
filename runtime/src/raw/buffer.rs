//! Input bytes, and the cells that the scanner found in them.

use super::padded::{MARGIN, Padded};
use super::scan::{self, RowEnd, SPECIAL, Scan};
use super::{Syntax, usually};
use std::ops::Range;

/// Any change to the bytes forgets the cells, so a cell always describes the bytes at hand.
pub(crate) struct Buffer {
    /// A margin, the `len` bytes, any copies of them up to `whole`, room for more, and a margin.
    storage: Vec<u8>,
    len: usize,
    whole: usize,
    /// Where the shadow begins and the bytes for each of its own, or 0 and 1 without one.
    shadow: (usize, usize),
    /// How many of the bytes are valid UTF-8, once that has been asked.
    utf8_len: Option<usize>,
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
        Buffer {
            storage,
            len: 0,
            whole: 0,
            shadow: (0, 1),
            utf8_len: None,
            quote: None,
            quote_lens: [0; 256],
            bounds,
            picked,
        }
    }
}

impl Buffer {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: as in `padded`, since `len` is no more than `whole`.
        unsafe { Padded::inside(&self.storage, self.len) }.bytes()
    }

    /// The bytes, and after them their shadow and copies.
    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        // SAFETY: `storage` never shrinks, and `whole` always lies between its margins.
        unsafe { Padded::inside(&self.storage, self.whole) }
    }

    /// Forgets all that was derived from the bytes.
    fn forget(&mut self) {
        (self.whole, self.shadow) = (self.len, (0, 1));
        self.forget_cells();
    }

    fn forget_cells(&mut self) {
        self.utf8_len = None;
        self.bounds.clear();
        self.picked.iter_mut().for_each(Vec::clear);
    }

    /// Room for `count` more bytes, which `filled` then takes in.
    pub fn spare(&mut self, count: usize) -> &mut [u8] {
        self.forget();
        self.room(count).1
    }

    /// All that the buffer holds, and room for `count` bytes after it.
    fn room(&mut self, count: usize) -> (&[u8], &mut [u8]) {
        let end = MARGIN + self.whole + count;
        if self.storage.len() < end + MARGIN {
            self.storage.resize(end + MARGIN, 0);
        }
        let (held, room) = self.storage[MARGIN..end].split_at_mut(self.whole);
        (held, room)
    }

    pub fn filled(&mut self, count: usize) {
        assert!(count <= self.storage.len() - 2 * MARGIN - self.len);
        self.len += count;
        self.forget();
    }

    pub fn set(&mut self, bytes: &[u8]) {
        self.len = 0;
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.filled(bytes.len());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.forget();
    }

    pub fn discard(&mut self, count: usize) {
        let count = count.min(self.len);
        self.storage.copy_within(MARGIN + count..MARGIN + self.len, MARGIN);
        self.len -= count;
        self.forget();
    }

    /// Adds a copy of the bytes with one for each `unit` of them, which `fill` writes.
    pub fn cast_shadow(&mut self, unit: usize, fill: impl FnOnce(&[u8], &mut [u8])) {
        self.forget();
        let (bytes, shadow) = self.room(self.len / unit);
        fill(bytes, shadow);
        (self.whole, self.shadow) = (self.len + self.len / unit, (self.len, unit));
    }

    /// Where a byte stands in the shadow. Without one, the bytes are their own.
    #[inline(always)]
    pub fn to_shadow(&self, at: usize) -> usize {
        self.shadow.0 + (at >> (self.shadow.1 / 2))
    }

    #[inline(always)]
    pub fn to_bytes(&self, at: usize) -> usize {
        (at - self.shadow.0) * self.shadow.1
    }

    #[inline(always)]
    pub(super) fn has_shadow(&self) -> bool {
        self.shadow.0 > 0
    }

    /// Adds a copy of `range`, which `fill` writes and gives the length of, and says where it is.
    pub fn copy(
        &mut self,
        range: Range<usize>,
        fill: impl FnOnce(&[u8], &mut [u8]) -> usize,
    ) -> Range<usize> {
        let (held, room) = self.room(range.len());
        let len = fill(&held[range], room).min(room.len());
        self.whole += len;
        self.whole - len..self.whole
    }

    /// Whether every offset fits a cell's bound.
    pub fn can_hold_cells(&self) -> bool {
        self.whole < SPECIAL as usize - MARGIN
    }

    fn use_quote(&mut self, quote: Option<u8>) {
        assert!(self.can_hold_cells() && quote.is_none_or(|quote| quote.is_ascii()));
        if std::mem::replace(&mut self.quote, quote) != quote {
            self.quote_lens = [0; 256];
            quote.into_iter().for_each(|quote| self.quote_lens[usize::from(quote)] = 1);
            self.forget_cells();
        }
    }

    /// How many of the bytes are whole characters of UTF-8.
    pub fn utf8_len(&mut self) -> usize {
        let len =
            self.utf8_len.unwrap_or_else(|| encoding_rs::Encoding::utf8_valid_up_to(self.bytes()));
        *self.utf8_len.insert(len)
    }

    /// The bytes in `range`, if they are known to be text.
    #[inline(always)]
    pub fn utf8(&self, range: Range<usize>) -> Option<&str> {
        // SAFETY: so many bytes have been checked since they last changed.
        unsafe { str::from_utf8_unchecked(self.bytes().get(..self.utf8_len?)?) }.get(range)
    }

    /// Adds a copy of the text in `range` with the first byte of each character, if it is UTF-8.
    pub fn narrow_utf8(&mut self, range: Range<usize>) -> Option<Range<usize>> {
        self.utf8_len();
        self.utf8(range.clone())?;
        self.room(range.len() + 3 * MARGIN);
        // The copy keeps a margin's distance, as the text is read past its end.
        let (held, room) = self.storage.split_at_mut(self.whole + 2 * MARGIN);
        // SAFETY: `held` has the whole and both margins.
        let text = unsafe { Padded::inside(held, self.whole) }.part(range.start, range.len())?;
        let start = self.whole + MARGIN;
        self.whole = start + super::narrow::first_bytes(text, room);
        Some(start..self.whole)
    }

    /// Finds the cells and row ends of `range`, up to the first irregularity. Returns the first
    /// cell's index.
    pub fn scan(
        &mut self,
        syntax: &Syntax,
        range: Range<usize>,
        takes_strays: bool,
        ends: &mut Vec<RowEnd>,
    ) -> usize {
        self.use_quote(syntax.quote);
        let begins_inside_character =
            self.bytes().get(range.start).is_some_and(|byte| byte & 0xC0 == 0x80);
        // A read may end inside a character, but no cell reaches past the last ASCII byte.
        let is_text = syntax.is_utf8 && range.end <= self.len && !begins_inside_character && {
            let valid = self.utf8_len();
            !self.bytes()[valid..].iter().any(u8::is_ascii)
        };
        // SAFETY: as in `padded`.
        let input = unsafe { Padded::inside(&self.storage, self.whole) };
        let first = self.bounds.len();
        let (input, start) = (input.take(range.end), range.start.min(self.whole));
        scan::scan(Scan {
            input,
            start,
            syntax,
            is_text,
            takes_strays,
            bounds: &mut self.bounds,
            ends,
        });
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

    /// Copies those of a row's `cells` that `columns` lists, which lie `stride` bounds apart, and
    /// the same for the other `rows`: their number, and the bounds from one to the next. Says where
    /// the first row's are among the picked ones.
    #[inline]
    pub fn pick(
        &mut self,
        cells: Range<usize>,
        stride: usize,
        rows: (usize, usize),
        columns: impl ExactSizeIterator<Item = u32> + Clone,
    ) -> Range<usize> {
        let [starts, ends] = &mut self.picked;
        let (first, count) = (starts.len(), columns.len());
        starts.resize(first + rows.0 * count, SPECIAL);
        ends.resize(first + rows.0 * count, SPECIAL);
        let (starts, ends) = (&mut starts[first..], &mut ends[first..]);
        let reach = (cells.len() * stride + 2).saturating_sub(stride);
        for (row, (starts, ends)) in starts
            .chunks_exact_mut(count.max(1))
            .zip(ends.chunks_exact_mut(count.max(1)))
            .enumerate()
        {
            let bounds = &self.bounds[cells.start + row * rows.1..][..reach];
            for ((start, end), column) in starts.iter_mut().zip(ends).zip(columns.clone()) {
                let at = column as usize * stride;
                if at + 1 < bounds.len() {
                    (*start, *end) = (bounds[at], bounds[at + 1]);
                }
            }
        }
        first..first + count
    }

    /// Adds cells that were found in some other way to the picked ones, each as the range inside
    /// its quotes and whether it has any. Returns the first one's index.
    pub fn adopt(
        &mut self,
        quote: Option<u8>,
        is_utf8: bool,
        cells: impl Iterator<Item = Option<(Range<usize>, bool)>>,
    ) -> usize {
        self.use_quote(quote);
        let first = self.picked[0].len();
        for cell in cells {
            let usable = cell.and_then(|(inside, is_quoted)| {
                let range = inside.start.checked_sub(is_quoted.into())?
                    ..inside.end + usize::from(is_quoted);
                let (cell, rest) =
                    self.padded().bytes().get(range.start..)?.split_at_checked(range.len())?;
                let opening = cell.first().or(rest.first()).copied();
                let has_quotes =
                    cell.len() > 1 && opening == quote && cell.last().copied() == quote;
                let is_text = || is_utf8 && str::from_utf8(cell).is_ok();
                let is_plain =
                    if is_quoted { has_quotes } else { opening.is_some() && opening != quote };
                (is_plain && (cell.is_ascii() || is_text()))
                    .then_some([range.start as u32, range.end as u32 + 1])
            });
            let [start, end] = usable.unwrap_or([SPECIAL; 2]);
            self.picked[0].push(start);
            self.picked[1].push(end);
        }
        first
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

/// A row's cells. Unless its end is marked `SPECIAL`, a cell is valid UTF-8, and if its
/// first byte, or when it is empty the byte after it, is the quote, it ends with another.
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
