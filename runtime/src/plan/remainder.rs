//! Where the text begins that takes the `rest` of a delimited row.

use super::{Plan, RecordPlan, Tag};
use crate::{Error, Result};
use flatfile_dialect::{FileOptions, HeaderMode};

impl RecordPlan {
    /// The position of the text that takes the rest of the row.
    pub fn remainder(&self) -> Option<usize> {
        self.tree.fields.last()?.decl.takes_remainder.then(|| self.length - 1)
    }

    /// The rules for `rest` on text and for `repeated` that an override or an outer type can break.
    pub(super) fn check_open_fields(&self, dialect: &FileOptions) -> Result<()> {
        let mut columns = self.columns(&self.segments);
        let remainder = columns.find(|(_, field)| field.decl.takes_remainder);
        let is_misplaced = remainder.is_some_and(|(segment, _)| {
            self.tree.varies || self.remainder() != Some(segment.start)
        });
        let is_repeated = self.tree.columns().any(|field| field.decl.repeated);
        Err(Error::options(if is_misplaced {
            "`rest` on text must be the last of a constant number of columns"
        } else if is_repeated && !dialect.finds_columns_by_name() {
            "`repeated` needs a `header` that names the columns"
        } else {
            return Ok(());
        }))
    }
}

impl Plan {
    /// Whether the rest of a row is one column from this one on. `cell` gives an earlier column.
    pub fn is_remainder<'c>(
        &self,
        column: usize,
        cell: &dyn Fn(usize) -> Option<&'c [u8]>,
    ) -> bool {
        if let Some(columns) = &self.columns {
            return self.records[0].remainder().and_then(|at| columns.get(at)) == Some(column);
        } else if self.dialect.header != HeaderMode::Absent && self.names.is_empty() {
            return false;
        }
        let has_tag = |tag: &Tag| {
            cell(tag.columns.start)
                .is_some_and(|bytes| bytes == tag.bytes || self.symbols.trim(bytes) == tag.bytes)
        };
        let matching = || self.records.iter().filter(|record| record.tags.iter().all(has_tag));
        let best = matching().map(RecordPlan::tags_len).max();
        best.is_some()
            && matching()
                .filter(|record| Some(record.tags_len()) == best)
                .all(|record| record.remainder() == Some(column))
    }
}
