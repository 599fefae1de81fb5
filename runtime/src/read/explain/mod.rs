//! Giving a row's troubles their place, their words and their remedy. The place is found at once.
//! The words of the usual troubles wait until the error is shown, and come from a copy of the row.

mod field;
mod fit;
mod hints;
mod row;

use super::view::{KeptRow, RowView};
use crate::Error;
use crate::error::{Evidence, Place};
pub(crate) use field::{bad_source, fail, fail_with};
pub(crate) use row::{bad_answer, fault};
use std::ops::Range;
use std::sync::Arc;

/// Adds the place and the row. `culprit` is a range of the source.
#[cold]
pub(crate) fn locate(view: RowView<'_>, error: Error, culprit: Option<Range<usize>>) -> Error {
    locate_in(view, KeptRow::of(view), error, culprit)
}

pub(super) fn place(view: RowView<'_>) -> Place {
    let origin = &view.block.origin;
    Place {
        path: origin.path.clone(),
        line: view.plan().lines.exist().then_some(view.line()),
        record: Some(origin.records + view.index as u64 + 1),
        byte: Some(origin.bytes + u64::from(view.row.raw.start)),
    }
}

fn locate_in(
    view: RowView<'_>,
    row: Arc<KeptRow>,
    mut error: Error,
    culprit: Option<Range<usize>>,
) -> Error {
    let (plan, start) = (view.plan(), view.row.raw.start as usize);
    let culprit = match culprit {
        Some(span) if !view.row.is_joined => Some(span.start - start..span.end - start),
        _ => None,
    };
    let lines_before = match &culprit {
        Some(span) if !plan.dialect.fixed => plan.lines.count_ends(&view.raw()[..span.start]),
        _ => 0,
    };
    error.0.place = place(view);
    error.0.place.line = error.0.place.line.map(|line| line + lines_before as u64);
    error.0.row = Some(Evidence { row, culprit });
    error
}

/// Locates an error, and adds it to the row's outcome.
#[cold]
pub(crate) fn report(view: RowView<'_>, error: Error, culprit: Option<Range<usize>>) {
    if !view.scratch.is_quiet.get() {
        locate(view, error, culprit).join(&mut view.scratch.outcome.borrow_mut().error);
    }
}
