//! What generated code calls when it writes. Each value goes to the fast row, or to the draft.

use super::fast::FastRow;
use crate::layout::{Base, Kind, Reference, ResolvedField};
use crate::value::{Addend, ColumnSink};
use crate::write::general::draft::{Draft, DraftValue, Mode};
use crate::{Error, Field, Output, Result};
use std::fmt::Display;

pub(super) struct FieldWriter<'w> {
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
    fn leave(&mut self, field: &ResolvedField, entered: usize) {
        self.base.leave(&field.place, entered);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose(&mut self, field: &ResolvedField, selector: &Option<Reference>, variant: usize) {
        let is_whole_file = field.decl.by.is_empty();
        if self.draft.mode == Mode::General {
            return self.draft.answers.extend((!is_whole_file).then_some(variant));
        }
        let source = match selector {
            _ if is_whole_file => {
                self.row.fast.plan.selector.as_deref().map(|(own, at)| (own, *at))
            }
            Some(selector) => {
                selector.position(self.position(field, 0)).map(|at| (&selector.field, at))
            }
            None => None,
        };
        match source {
            Some((own, at)) => {
                self.draft.selectors.claim((field.id, variant), at..at + own.place.width)
            }
            None => self.draft.mode = Mode::Abandoned,
        }
    }

    fn area(&mut self, bytes: &[u8], field: &'static ResolvedField) {
        self.draft.answers.extend(field.is_open_area().then_some(bytes.len()));
        self.value(&bytes, field, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn view<T>(
        &mut self,
        view: Option<&T>,
        field: &'static ResolvedField,
        put: impl FnOnce(&T, &mut Self),
    ) {
        match self.draft.mode {
            _ if !field.is_fixed => {}
            Mode::General => {
                self.draft.views.begin();
                if let Some(view) = view {
                    put(view, self);
                }
                self.draft.views.end(field, view.is_some());
            }
            _ if view.is_some() => self.draft.mode = Mode::Abandoned,
            _ => {}
        }
    }

    fn items<T>(
        &mut self,
        items: &[T],
        field: &'static ResolvedField,
        put: impl Fn(&T, &mut Self, &'static ResolvedField, usize),
    ) {
        let max = field.decl.count.map_or(usize::MAX, |count| count.max);
        if items.len() > max || items.len() < field.decl.min {
            let (option, limit) =
                if items.len() > max { ("max", max) } else { ("min", field.decl.min) };
            self.draft.refuse(
                Error::value(format_args!(
                    "has {} items, and its `{option}` is {limit}",
                    items.len()
                )),
                Some(field),
            );
        }
        if !field.decl.has_constant_length() {
            self.draft.answers.push(items.len().min(max));
        }
        if field.decl.count.is_none() {
            self.draft.open_counts.push(items.len());
        }
        for (index, item) in items.iter().take(max).enumerate() {
            put(item, self, field, index * field.decl.shape.elements);
        }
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn validate<E: Display>(
        &mut self,
        field: Option<&'static ResolvedField>,
        check: impl FnOnce() -> Result<(), E>,
    ) {
        if let Err(why) = check() {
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
    row.rendered(column.render(&row.fast.plan, piece, row.len == 0)?, field, at)
}
