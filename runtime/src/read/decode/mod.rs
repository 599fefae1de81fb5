//! From a row to a record: what generated code calls when it reads.

mod checks;
mod field_reader;
mod general;
mod numbers;
mod redefines;
mod rows;
mod second_look;
mod strict;

use super::RowView;
use crate::{FlatFile, Layout};
pub(crate) use checks::prepare;
pub use field_reader::FieldReader;
use numbers::RowNumbers;
pub(crate) use rows::RowDecoder;
pub(super) use rows::Settlement;

/// Says whether a row is a valid record, to code that does not know the record's type.
pub(crate) type Probe = fn(RowView<'_>) -> bool;

pub(crate) fn probe<T: FlatFile>(view: RowView<'_>) -> bool {
    decode_alone::<T>(view).is_some()
}

/// The row's record, outside any run of rows.
pub(crate) fn decode_alone<T: FlatFile>(view: RowView<'_>) -> Option<T::Record<'_>> {
    decode::<T>(view, RowNumbers::default(), None)
}

/// The row's record, or else the reason is in the scratch's outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
fn decode<'r, T: FlatFile>(
    view: RowView<'r>,
    numbers: RowNumbers<'r>,
    spare: Option<&mut T::Record<'r>>,
) -> Option<T::Record<'r>> {
    if view.row.needs_checks && !prepare(view.aside()) {
        return None;
    }
    let mut reader = FieldReader::new(
        view,
        numbers,
        const { T::LAYOUT.dialect.fixed },
        const { length(T::LAYOUT) },
    );
    let record = T::__read(&mut reader, spare);
    if reader.failures == 0 { record } else { None }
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
