//! How many items each `Vec` has in a row, and the segments and length that follow from it.

use super::RowView;
use crate::layout::{Items, ResolvedField, Segment};
use crate::{Error, Result};

impl RowView<'_> {
    /// The items that are left in a delimited row from this position on.
    pub fn remaining(self, field: &ResolvedField, at: usize) -> usize {
        if field.decl.repeated {
            return self.plan().columns.as_ref().map_or(0, |map| map.repeats(at, field.decl.name));
        }
        let columns = self
            .plan()
            .columns
            .as_ref()
            .map_or(self.row.cells.len as usize, |columns| columns.map.len());
        columns.saturating_sub(at).div_ceil(field.place.stride * field.decl.shape.elements)
    }

    /// How many items a `Vec` has, in a row that may have so many bytes and need be known only up
    /// to its count. An error is about the counter's value, and has no place yet.
    pub fn count_within(self, items: &Items<'_>, bytes: usize) -> Result<usize> {
        let Some((field, at)) = items.counter else {
            return Ok(self.remaining(items.field, items.start));
        };
        let view: RowView<'_> = self;
        let count = match view.content(field, at)? {
            None => 0,
            Some(content) if content.input.is_null && field.is_nullable() => 0,
            Some(content) => content.input.parse::<i128>()?,
        };
        let count = checked_count(usize::try_from(count).ok(), items.field)?;
        if Items::are_too_many(count, bytes) {
            return Err(Error::value("counts more items than the row has room for"));
        }
        Ok(count)
    }

    /// Lists the segments of a row whose length varies, as far as its counts are good. If all are,
    /// gives that length.
    pub fn lay_out(self, segments: &mut Vec<Segment>) -> Option<usize> {
        let count = &mut |items: Items<'_>| self.count_within(&items, self.data().len()).ok();
        self.record().tree.expand(segments, false, count)
    }

    /// As `lay_out`, into the scratch's segments.
    pub fn measure(self) -> Option<usize> {
        self.lay_out(&mut self.scratch.segments.borrow_mut())
    }
}

pub(crate) fn checked_count(count: Option<usize>, items: &ResolvedField) -> Result<usize> {
    let max = items.decl.count.map_or(usize::MAX, |count| count.max);
    match count {
        Some(count) if count <= max => Ok(count),
        _ => Err(Error::value(format_args!(
            "is no count for `{}`, which holds 0 to {max} items",
            items.decl.name
        ))),
    }
}
