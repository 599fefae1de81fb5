//! From a row to a record: what generated code calls when it reads.

mod advice;
mod checks;
mod cursor;
mod explain;
mod group;
mod reading;
mod special;

use crate::rows::{Block, Row};
use crate::{FlatFile, Layout};
pub use cursor::Cursor;
pub(crate) use cursor::all_or_none;
pub use group::{Counted, CountedGroups, Group};
pub(crate) use reading::{Outcome, Reading, Scratch};
pub use special::{FileName, Required, Rest, With};

/// The row's record, or else the reason is in the scratch's outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn convert<T: FlatFile>(reading: Reading<'_>) -> Option<T::Record<'_>> {
    if reading.row.needs_care && !reading.aside().prepare() {
        return None;
    }
    let mut cursor =
        Cursor::new(reading, const { T::LAYOUT.dialect.fixed }, const { length(T::LAYOUT) });
    let record = T::__read(&mut cursor);
    if cursor.failures == 0 { record } else { None }
}

impl<'r> Reading<'r> {
    /// A copy for a seldom path. Passing the original to a function would make the optimiser keep
    /// it in memory on the tuned path too.
    #[inline(always)]
    pub(crate) fn aside(self) -> Reading<'r> {
        #[cold]
        #[inline(never)]
        fn copy<'r>(
            block: &'r Block,
            row: &'r Row,
            index: usize,
            scratch: &'r Scratch,
        ) -> Reading<'r> {
            Reading { block, row, index, scratch }
        }
        copy(self.block, self.row, self.index, self.scratch)
    }
}

/// The length that every good row has, or else 0.
const fn length(layout: &Layout) -> usize {
    match layout.common_length() {
        Some(length)
            if !layout.dialect.line_sequential && layout.dialect.missing_columns.is_none() =>
        {
            length
        }
        _ => 0,
    }
}
