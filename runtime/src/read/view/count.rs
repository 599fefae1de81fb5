//! How many items each `Vec` has in a row, and the length that follows from it.

use super::RowView;
use crate::layout::{Items, ResolvedField};
use crate::{Error, Result};

impl RowView<'_> {
    /// The items that are left in a delimited row from this position on.
    pub fn remaining(self, field: &ResolvedField, at: usize) -> usize {
        let columns = self
            .plan()
            .columns
            .as_ref()
            .map_or(self.row.cells.len as usize, |columns| columns.map.len());
        columns.saturating_sub(at).div_ceil(field.place.stride * field.decl.shape.elements)
    }

    /// How many items a `Vec` has in this row.
    pub fn count(self, items: &Items<'_>) -> Result<usize> {
        self.count_within(items, self.data().len())
    }

    /// The same, where the row is known only up to its count and may have so many bytes.
    pub fn count_within(self, items: &Items<'_>, bytes: usize) -> Result<usize> {
        let Some((field, at)) = items.counter else {
            return Ok(self.remaining(items.field, items.start));
        };
        let view: RowView<'_> = self;
        let count = match view.content(field, at) {
            Ok(None) => Ok(0),
            Ok(Some(content)) if content.input.is_null && (field.is_nullable()) => Ok(0),
            Ok(Some(content)) => content.input.parse::<i128>(),
            Err(error) => Err(error),
        };
        let checked = count
            .and_then(|count| checked_count(usize::try_from(count).ok(), items.field))
            .and_then(|count| match Items::are_too_many(count, bytes) {
                true => Err(Error::value("counts more items than the row has room for")),
                false => Ok(count),
            });
        checked.map_err(|error| view.describe(field, at, error).in_field(field.decl.name))
    }

    /// Lays out a row whose length varies, and gives that length.
    pub fn measure(self) -> Result<usize> {
        let mut failure = None;
        let length = self.record().tree.expand(
            &mut self.scratch.segments.borrow_mut(),
            false,
            &mut |items| self.count(&items).map_err(|error| failure = Some(error)).ok(),
        );
        length.ok_or_else(|| failure.unwrap_or_else(|| Error::row("a count is wrong")))
    }
}

pub(crate) fn checked_count(count: Option<usize>, items: &ResolvedField) -> Result<usize> {
    let max = items.decl.count.map_or(usize::MAX, |count| count.max);
    let wrong = || {
        Error::value(format_args!(
            "is no count for `{}`, which holds 0 to {max} items",
            items.decl.name
        ))
    };
    count.filter(|&count| count <= max).ok_or_else(wrong)
}
