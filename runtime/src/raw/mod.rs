//! All of the crate's `unsafe`, behind interfaces that safe code cannot misuse.
//!
//! An unoptimised build makes a call of each closure, `?` and range, so the innermost functions
//! here and in `read/decode/` do without them.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", not(flatfile_portable)))]
mod avx2;
mod buffer;
mod cast;
mod cells;
mod chunk;
mod lanes;
mod lend;
mod narrow;
mod padded;
mod quarters;
mod rewrite;
mod scan;
mod short_numbers;
mod store;
mod syntax;
mod words;
mod wrapping;

pub(crate) use buffer::Buffer;
#[cfg(feature = "rayon")]
pub(crate) use cast::as_file;
pub(crate) use cast::skip_in_slice;
pub(crate) use cells::Cells;
pub(crate) use chunk::{count_all, find_all, translate};
pub(crate) use lanes::Lanes;
pub(crate) use lend::{Lender, lend};
pub use padded::Padded;
pub(crate) use quarters::Quarters;
pub(crate) use rewrite::CodePage;
pub(crate) use scan::RowEnd;
pub(crate) use short_numbers::{ShortNumber, has_short_numbers};
use store::Store;
pub(crate) use store::{Holder, Slice, Tied};
pub(crate) use syntax::{ScanSymbols, Syntax};
pub(crate) use wrapping::{as_whole, into_part};

/// Tells the optimiser that the branch which calls this is seldom taken.
#[cold]
#[inline(always)]
pub(crate) fn seldom() {}

/// `Some`, in a way that the optimiser remembers. Of a reference it would otherwise forget that it
/// is not null, and test it again.
#[inline(always)]
pub(crate) fn surely<T>(value: T) -> Option<T> {
    if cfg!(debug_assertions) {
        return Some(value);
    }
    // Through a pointer, so that the promise is not folded away before the type is known.
    let wrap: fn(T) -> Option<T> = Some;
    let wrapped = wrap(value);
    // SAFETY: it has just been made `Some`.
    unsafe { std::hint::assert_unchecked(wrapped.is_some()) };
    wrapped
}

/// The condition, which the optimiser is told is seldom false.
#[inline(always)]
pub(crate) fn usually(condition: bool) -> bool {
    if !condition {
        seldom();
    }
    condition
}
