//! What generated code calls when it writes. Each value goes to the fast row, or to the draft.

use super::fast::FastRow;
use crate::layout::{Base, Kind, ResolvedField};
use crate::value::{Addend, ColumnSink};
use crate::write::general::draft::{Draft, DraftValue, Mode};
use crate::{Error, Field, Output, Result};
use std::fmt::Display;

pub struct FieldWriter<'w> {
    /// While a record is drafted, it has no room.
    pub(super) row: FastRow<'w>,
    /// Where the struct at hand begins.
    pub(super) base: Base,
    pub(super) draft: &'w mut Draft,
}

impl FieldWriter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&self, field: &ResolvedField, element: usize) -> usize {
        self.base.position(&field.place, element)
    }
}

impl ColumnSink for FieldWriter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<'r, T: Field<'r>>(
        &mut self,
        value: &T,
        field: &'static ResolvedField,
        element: usize,
    ) {
        let at = self.position(field, element);
        // A picture places an integer's decimals itself.
        let is_stored_integer =
            field.picture().is_some() && matches!(field.decl.shape.kind, Kind::Integer { .. });
        let spelling = if is_stored_integer { &ResolvedField::ROOT } else { field };
        if !field.fast.writes || self.row.put(value.__fast_value(spelling), field, at).is_none() {
            self.general(field, element, &|output| value.write(output));
        }
    }

    /// The row is passed on by value, which lets the optimiser keep it in registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn general(
        &mut self,
        field: &'static ResolvedField,
        element: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) {
        let at = self.position(field, element);
        self.row.len = put_general(self.row.copy(), self.draft, field, at, write);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, field: &ResolvedField, element: usize) -> usize {
        self.base.enter(&field.place, element)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave(&mut self, offset: usize) {
        self.base.leave(offset);
    }

    fn items<T>(
        &mut self,
        items: &[T],
        field: &'static ResolvedField,
        put: impl Fn(&T, &mut Self, &'static ResolvedField, usize),
    ) {
        let max = field.decl.count.map_or(usize::MAX, |count| count.max);
        if items.len() > max {
            self.draft.refuse(
                Error::value(format_args!("has {} items, and its `max` is {max}", items.len())),
                Some(field),
            );
        }
        self.draft.counts.push(items.len().min(max));
        items.iter().take(max).for_each(|item| put(item, self, field, 0));
    }

    fn count<T>(
        &mut self,
        field: &'static ResolvedField,
        counter: &'static ResolvedField,
        count: &impl Addend,
        items: &[T],
    ) {
        let count = count.amount().unwrap_or_default();
        if count.whole() != Some(items.len()) {
            let predicate =
                format_args!("has {} items, but `{}` says {count}", items.len(), counter.decl.name);
            self.draft.refuse(Error::value(predicate), Some(field));
        }
    }

    fn rest(&mut self, pairs: &[(String, String)], field: &'static ResolvedField) {
        pairs.iter().for_each(|(name, text)| self.draft.push_rest(name, text, field));
    }

    /// `spec` is absent for a whole record.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn validate<E: Display>(
        &mut self,
        field: Option<&'static ResolvedField>,
        verdict: Result<(), E>,
    ) {
        if let Err(why) = verdict {
            self.draft.refuse(Error::invalid(why), field);
        }
    }
}

/// Writes through `Field::write`, to the row or to the draft, and returns the row's length.
#[cold]
#[inline(never)]
fn put_general(
    mut row: FastRow<'_>,
    draft: &mut Draft,
    field: &'static ResolvedField,
    at: usize,
    write: &dyn Fn(&mut Output<'_>) -> Result<()>,
) -> usize {
    match draft.mode {
        Mode::General => draft.push(field, write),
        Mode::Abandoned => {}
        Mode::Fast | Mode::FastUnlessBlank => {
            draft.detours += 1;
            if draft.written.set(field, write).is_err()
                || put_written(&mut row, draft, field, at).is_none()
            {
                draft.mode = Mode::Abandoned;
            } else if draft.written.text.trim_ascii_start().is_empty() {
                draft.mode = Mode::FastUnlessBlank;
            }
        }
    }
    row.len
}

/// Text takes the fast path where it can, and anything else is rendered as one general column.
#[cfg_attr(not(debug_assertions), inline(always))]
fn put_written(
    row: &mut FastRow<'_>,
    draft: &mut Draft,
    field: &ResolvedField,
    at: usize,
) -> Option<()> {
    let Draft { written, column, .. } = draft;
    let is_text = field.fast.writes
        && field.options.null_char.is_none()
        && written.bytes.is_empty()
        && !written.is_null;
    if is_text && row.text(written.text.as_bytes(), field, at).is_some() {
        return Some(());
    }
    let piece =
        DraftValue { field, text: &written.text, bytes: &written.bytes, is_null: written.is_null };
    row.rendered(column.render(&row.form.plan, piece, row.len == 0)?, field, at)
}
