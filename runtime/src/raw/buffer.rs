//! Input bytes, and the cells that the scanner found in them.

use super::padded::{MARGIN, Padded};
use super::scan::{self, RowEnd, SPECIAL, Scan};
use super::short_numbers::{self, Column, ShortNumber};
use super::{Cells, Slice, Store, Syntax, usually};
use std::ops::Range;

/// Any change to the bytes forgets the cells, so a cell always describes the bytes at hand.
pub(crate) struct Buffer {
    /// The `len` bytes, and then any copies of them.
    store: Store,
    len: usize,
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
        let (store, bounds, picked) = Default::default();
        Buffer {
            store,
            len: 0,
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
    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.store.padded().take(self.len).bytes()
    }

    /// The bytes, and after them their shadow and copies.
    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        self.store.padded()
    }

    /// Becomes this range of the slice without a copy, if that can be.
    pub fn borrow(&mut self, slice: &Slice, range: Range<usize>) -> bool {
        let is_lent = slice.lend(range, &mut self.store);
        if is_lent {
            self.len = self.store.len();
            self.forget();
        }
        is_lent
    }

    /// Forgets all that was derived from the bytes.
    fn forget(&mut self) {
        self.store.truncate(self.len);
        self.shadow = (0, 1);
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
        self.store.spare(count)
    }

    pub fn filled(&mut self, count: usize) {
        self.store.truncate(self.len);
        self.store.append(0, count, |_, _| count);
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
        self.store.truncate(self.len);
        self.store.discard(count);
        self.len -= count;
        self.forget();
    }

    /// Adds a copy of the bytes with one for each `unit` of them, which `fill` writes.
    pub fn cast_shadow(&mut self, unit: usize, fill: impl FnOnce(&[u8], &mut [u8])) {
        self.forget();
        self.store.append(0, self.len / unit, |held, shadow| {
            fill(&held[MARGIN..], shadow);
            shadow.len()
        });
        self.shadow = (self.len, unit);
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
        let start = self.store.len();
        self.store.append(0, range.len(), |held, room| fill(&held[MARGIN..][range], room));
        start..self.store.len()
    }

    /// Whether every offset fits a cell's bound.
    pub fn can_hold_cells(&self) -> bool {
        self.store.len() < SPECIAL as usize - MARGIN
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
        // The copy keeps a margin's distance, as the text is read past its end.
        let start = self.store.len() + MARGIN;
        self.store.append(MARGIN, range.len() + 2 * MARGIN, |held, room| {
            // SAFETY: `held` has both margins.
            let whole = unsafe { Padded::inside(held, held.len() - 2 * MARGIN) };
            super::narrow::first_bytes(whole.take(range.end).skip(range.start), room)
        });
        Some(start..self.store.len())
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
        let input = self.store.padded();
        let first = self.bounds.len();
        let (input, start) = (input.take(range.end), range.start.min(input.len()));
        let scan =
            Scan { input, start, syntax, is_text, takes_strays, bounds: &mut self.bounds, ends };
        if syntax.splits_at_blanks {
            super::words::scan(scan)
        } else {
            scan::scan(scan)
        }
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

    /// Converts the cell of this index, and those that follow at each `stride`.
    pub fn short_numbers(
        &self,
        first: usize,
        stride: usize,
        is_picked: bool,
        mark: Option<u8>,
        numbers: &mut [[ShortNumber; 4]],
    ) {
        let (starts, ends) = match is_picked {
            true => (&self.picked[0][first..], &self.picked[1][first..]),
            false => (&self.bounds[first..], &self.bounds[first + 1..]),
        };
        let column = Column {
            input: self.padded(),
            starts,
            ends,
            stride,
            quote_lens: &self.quote_lens,
            mark,
        };
        short_numbers::convert(column, numbers);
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
            true if range.end <= self.picked[0].len() => {
                Some((&self.picked[0][first..range.end], &self.picked[1][range]))
            }
            false if range.end < self.bounds.len() => {
                Some((&self.bounds[first..range.end], &self.bounds[first + 1..range.end + 1]))
            }
            _ => None,
        };
        let (starts, ends) = match pair {
            Some(pair) => pair,
            None => (&UNUSABLE[..expected], &UNUSABLE[..expected]),
        };
        Cells { input: self.padded(), starts, ends, expected, quote_lens: &self.quote_lens }
    }
}
