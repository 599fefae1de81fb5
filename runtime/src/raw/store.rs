//! Bytes with a margin on each side, which are either owned or a part of the caller's slice.

use super::padded::{MARGIN, Padded};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Store {
    /// Where the first margin begins: in `owned`, or in the slice that `loan` stands for.
    base: *const u8,
    len: usize,
    owned: Vec<u8>,
    loan: Option<Arc<()>>,
}

// SAFETY: `base` stands for `owned` or for a `&[u8]`, and both may go to another thread.
unsafe impl Send for Store {}
// SAFETY: as for `Send`. Nothing is written through a shared `Store`.
unsafe impl Sync for Store {}

impl Default for Store {
    fn default() -> Store {
        let owned = vec![0; 2 * MARGIN];
        Store { base: owned.as_ptr(), len: 0, owned, loan: None }
    }
}

impl Store {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn padded(&self) -> Padded<'_> {
        // SAFETY: `len` bytes and both margins lie at `base`. `Tied` sees to it that a loan's do.
        unsafe {
            Padded::inside(
                &*std::ptr::slice_from_raw_parts(self.base, self.len + 2 * MARGIN),
                self.len,
            )
        }
    }

    /// Adds the bytes that `fill` writes to room for `count` of them, as many as it says. They
    /// begin `gap` bytes after those that are there, which `fill` can read if that is a margin.
    pub(super) fn append(
        &mut self,
        gap: usize,
        count: usize,
        fill: impl FnOnce(&[u8], &mut [u8]) -> usize,
    ) {
        let start = MARGIN + self.len + gap;
        self.own(gap + count);
        let (held, room) = self.owned[..start + count].split_at_mut(start);
        let filled = fill(held, room).min(count);
        (self.base, self.len) = (self.owned.as_ptr(), self.len + gap + filled);
    }

    /// Room for `count` more bytes, which keeps what is written to it for `append`.
    pub(super) fn spare(&mut self, count: usize) -> &mut [u8] {
        self.own(count);
        let start = MARGIN + self.len;
        // SAFETY: `own` has made room. Going by the pointer leaves `base` valid.
        unsafe { std::slice::from_raw_parts_mut(self.owned.as_mut_ptr().add(start), count) }
    }

    /// Ends any loan, and makes room for `more` bytes.
    fn own(&mut self, more: usize) {
        let size = self.len + more + 2 * MARGIN;
        // It grows in place, so that a panic there leaves `base` pointing at live bytes.
        if self.owned.len() < size {
            self.owned.resize(size, 0);
        }
        let mut owned = std::mem::take(&mut self.owned);
        if self.loan.is_some() {
            owned[MARGIN..][..self.len].copy_from_slice(self.padded().bytes());
        }
        (self.owned, self.loan) = (owned, None);
        self.base = self.owned.as_ptr();
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn discard(&mut self, count: usize) {
        let count = count.min(self.len);
        if self.loan.is_some() {
            self.base = self.base.wrapping_add(count);
        } else {
            self.owned.copy_within(MARGIN + count..MARGIN + self.len, MARGIN);
            self.base = self.owned.as_ptr();
        }
        self.len -= count;
    }
}

/// Something with one `Buffer`.
pub(crate) trait Holder: 'static {
    fn buffer(&mut self) -> &mut super::Buffer;
}

/// A holder whose store may borrow from a source of type `R`, and so cannot outlive one.
///
/// A lifetime on the store would have to be named by the reader's public type, which has only `R`.
pub(crate) struct Tied<R, H> {
    holder: H,
    slice: Slice,
    source: PhantomData<R>,
}

/// All the bytes of a source that is a slice, and none for any other.
pub(crate) struct Slice {
    start: *const u8,
    len: usize,
    loans: Arc<()>,
}

// SAFETY: it stands for a `&[u8]`.
unsafe impl Send for Slice {}
// SAFETY: as for `Send`.
unsafe impl Sync for Slice {}

impl Slice {
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: a `Slice` is only ever seen inside its `Tied`, which cannot outlive the bytes.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }

    /// Makes the store this range, if the slice has a margin on each side of it.
    pub(super) fn lend(&self, range: Range<usize>, store: &mut Store) -> bool {
        let wider = range.start.wrapping_sub(MARGIN)..range.end.saturating_add(MARGIN);
        let Some(bytes) = self.bytes().get(wider).filter(|_| range.start <= range.end) else {
            return false;
        };
        (store.base, store.len, store.loan) =
            (bytes.as_ptr(), range.len(), Some(self.loans.clone()));
        true
    }
}

impl<R, H: Holder> Tied<R, H> {
    pub fn new(source: Option<&R>, holder: H) -> Tied<R, H> {
        let bytes = source.and_then(super::cast::as_slice).unwrap_or_default();
        let slice = Slice { start: bytes.as_ptr(), len: bytes.len(), loans: Arc::new(()) };
        Tied { holder, slice, source: PhantomData }
    }

    /// Aborts if `change` leaves a loan anywhere but in the holder, where it could outlive the slice.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut H, &Slice) -> T) -> T {
        struct Audit<'a, H: Holder>(&'a mut H, &'a Slice);

        impl<H: Holder> Drop for Audit<'_, H> {
            fn drop(&mut self) {
                let (loans, own) = (&self.1.loans, &self.0.buffer().store().loan);
                let holds_one = own.as_ref().is_some_and(|loan| Arc::ptr_eq(loan, loans));
                if Arc::strong_count(loans) != 1 + usize::from(holds_one) {
                    std::process::abort();
                }
            }
        }

        let audit = Audit(&mut self.holder, &self.slice);
        change(audit.0, audit.1)
    }

    /// All of the source's bytes, if it is a slice.
    #[cfg(feature = "rayon")]
    pub fn slice(&self) -> &[u8] {
        self.slice.bytes()
    }

    /// The holder, with a copy of whatever it had borrowed.
    pub fn untied(&mut self) -> &mut H {
        self.holder.buffer().store().own(0);
        &mut self.holder
    }
}

impl<R, H> std::ops::Deref for Tied<R, H> {
    type Target = H;

    #[inline(always)]
    fn deref(&self) -> &H {
        &self.holder
    }
}
