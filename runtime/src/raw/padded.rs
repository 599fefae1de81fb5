//! Bytes that may be read in whole words, past either end.

use super::{Lanes, usually};
use std::marker::PhantomData;
use std::ops::Range;

/// The initialised bytes that lie before and after every `Padded`.
pub(super) const MARGIN: usize = 64;

/// The most bytes whose matches fit one mask with a bit to spare.
const MASK_LEN: usize = 48;

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Padded<'r> {
    start: *const u8,
    len: usize,
    bytes: PhantomData<&'r [u8]>,
}

impl<'r> Padded<'r> {
    /// The `len` bytes after the margin that `bytes` begins with.
    ///
    /// # Safety
    /// `bytes` holds those and both margins.
    #[inline(always)]
    pub(super) unsafe fn inside(bytes: &'r [u8], len: usize) -> Self {
        debug_assert!(bytes.len() >= len + 2 * MARGIN);
        Padded { start: bytes.as_ptr().wrapping_add(MARGIN), len, bytes: PhantomData }
    }

    /// # Safety
    /// `start + len` is at most `self.len()`.
    #[inline(always)]
    pub(super) unsafe fn part_unchecked(self, start: usize, len: usize) -> Self {
        debug_assert!(start + len <= self.len);
        Padded { start: self.start.wrapping_add(start), len, ..self }
    }

    #[inline(always)]
    pub(crate) fn part(self, start: usize, len: usize) -> Option<Self> {
        if usually(start <= self.len && len <= self.len - start) {
            // SAFETY: just checked.
            Some(unsafe { self.part_unchecked(start, len) })
        } else {
            None
        }
    }

    /// The first `len` bytes, or if there are fewer, that many which are no text and no number.
    /// With a constant length, the optimiser then drops every test of a part's place.
    #[inline(always)]
    pub(crate) fn exactly(self, len: usize) -> Self {
        static UNUSABLE: [u8; 4096] = [0xFF; 4096];
        if len == 0 || len > UNUSABLE.len() - 2 * MARGIN {
            return self;
        }
        Padded {
            start: if self.len < len { UNUSABLE.as_ptr().wrapping_add(MARGIN) } else { self.start },
            len,
            ..self
        }
    }

    #[inline(always)]
    pub(crate) fn take(self, count: usize) -> Self {
        Padded { len: if count < self.len { count } else { self.len }, ..self }
    }

    #[inline(always)]
    pub(crate) fn skip(self, count: usize) -> Self {
        let count = if count < self.len { count } else { self.len };
        Padded { start: self.start.wrapping_add(count), len: self.len - count, ..self }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn bytes(self) -> &'r [u8] {
        // SAFETY: the range lies in the slice that `inside` borrowed for `'r`.
        unsafe { &*std::ptr::slice_from_raw_parts(self.start, self.len) }
    }

    /// The first `N` bytes. Those past the end are arbitrary.
    #[inline(always)]
    pub(crate) fn first<const N: usize>(self) -> [u8; N] {
        const { assert!(N <= MARGIN) };
        // SAFETY: the margin after the end covers the read.
        unsafe { *(self.start as *const [u8; N]) }
    }

    /// The last `N` bytes. Those before the start are arbitrary.
    #[inline(always)]
    pub(crate) fn last<const N: usize>(self) -> [u8; N] {
        const { assert!(N <= MARGIN) };
        // SAFETY: the margin before the start covers the read.
        unsafe { *(self.start.wrapping_add(self.len).wrapping_sub(N) as *const [u8; N]) }
    }

    /// The sixteen bytes that end one before the end.
    #[inline(always)]
    pub(crate) fn before_last(self) -> [u8; 16] {
        // SAFETY: the margin before the start covers the read.
        unsafe { self.start.add(self.len).sub(17).cast::<[u8; 16]>().read() }
    }

    /// A bit for each of the first `MASK_LEN` bytes. A constant length unrolls this.
    #[inline(always)]
    fn mask(self, bits: impl Fn(Lanes) -> u64) -> u64 {
        let len = self.len.min(MASK_LEN);
        let mut mask = 0;
        for at in [0, 16, 32] {
            if at < len {
                mask |= bits(Lanes::load(self.skip(at).first())) << at;
            }
        }
        mask & ((1 << len) - 1)
    }

    #[inline(always)]
    fn other_than(self, pad: u8) -> u64 {
        self.mask(|lanes| lanes.equals(Lanes::splat(pad)).bits() ^ 0xFFFF)
    }

    /// How many bytes at the start are `pad`.
    #[inline(always)]
    pub(crate) fn leading(self, pad: u8) -> usize {
        let mut at = 0;
        while self.len - at > MASK_LEN && self.skip(at).other_than(pad) == 0 {
            at += MASK_LEN;
        }
        let head = self.skip(at).take(MASK_LEN);
        at + (head.other_than(pad) | 1 << head.len).trailing_zeros() as usize
    }

    /// The length without the `pad`s at the end.
    #[inline(always)]
    pub(crate) fn len_before_trailing(self, pad: u8) -> usize {
        let mut rest = self;
        loop {
            let at = rest.len.saturating_sub(MASK_LEN);
            let mask = rest.skip(at).other_than(pad);
            if at == 0 || mask != 0 {
                return at + (mask << 1 | 1).ilog2() as usize;
            }
            rest = rest.take(at);
        }
    }

    /// `text` as a `String`. If it is these bytes and short, the copy takes no branch on its length.
    #[inline(always)]
    pub(crate) fn own(self, text: &str) -> String {
        if !std::ptr::eq(self.bytes(), text.as_bytes()) || !(1..=16).contains(&self.len) {
            return text.to_owned();
        }
        let mut bytes = Vec::from(self.first::<16>());
        bytes.truncate(self.len);
        // SAFETY: they are the bytes of `text`.
        unsafe { String::from_utf8_unchecked(bytes) }
    }

    /// The text in `range`, if all of `self` is ASCII.
    #[inline(always)]
    pub(crate) fn ascii(self, range: Range<usize>) -> Option<&'r str> {
        let is_ascii = if self.len <= MASK_LEN {
            self.mask(Lanes::bits) == 0
        } else {
            self.bytes().is_ascii()
        };
        // SAFETY: any part of ASCII is UTF-8.
        usually(is_ascii).then(|| unsafe {
            std::str::from_utf8_unchecked(self.take(range.end).skip(range.start).bytes())
        })
    }
}
