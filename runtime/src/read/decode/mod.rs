//! From a row to a record: what generated code calls when it reads.

mod checks;
mod field_reader;
mod rows;

use super::{Block, Row, RowView, Scratch};
use crate::{FlatFile, Layout};
pub use field_reader::FieldReader;
pub(crate) use rows::{RowDecoder, Settlement};

/// Says whether a row is a valid record, to code that does not know the record's type.
pub(crate) type Probe = fn(RowView<'_>) -> bool;

pub(crate) fn probe<T: FlatFile>(view: RowView<'_>) -> bool {
    convert::<T>(view).is_some()
}

/// The row's record, or else the reason is in the scratch's outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn convert<T: FlatFile>(view: RowView<'_>) -> Option<T::Record<'_>> {
    if view.row.needs_checks && !view.aside().prepare() {
        return None;
    }
    let mut reader =
        FieldReader::new(view, const { T::LAYOUT.dialect.fixed }, const { length(T::LAYOUT) });
    let record = T::__read(&mut reader);
    if reader.failures == 0 { record } else { None }
}

impl<'r> RowView<'r> {
    /// A copy for a seldom path. Passing the original to a function would make the optimiser keep
    /// it in memory on the fast path too.
    #[inline(always)]
    pub(crate) fn aside(self) -> RowView<'r> {
        #[cold]
        #[inline(never)]
        fn copy<'r>(
            block: &'r Block,
            row: &'r Row,
            index: usize,
            scratch: &'r Scratch,
        ) -> RowView<'r> {
            RowView { block, row, index, scratch }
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
