//! The general path from a row to a value. It reads every field that the fast path leaves, and
//! defines the right answer.

use crate::column::Content;
use crate::column::fixed::FixedColumn;
use crate::layout::{Kind, Repeat, ResolvedField, Role};
use crate::read::explain;
use crate::read::view::RowView;
use crate::value::remedy_for_null;
use crate::{Error, Field, Input, Result};
use flatfile_dialect::{Missing, Shift};

/// Gives nothing for a bad value, whose error goes to the row's outcome.
#[cold]
#[inline(never)]
pub(super) fn value<'r, T: Field<'r>>(
    view: RowView<'r>,
    field: &'r ResolvedField,
    at: usize,
) -> Option<T> {
    let mut content = None;
    let error = match source(view, field, at, &mut content) {
        Source::Input(input) => match T::parse(input) {
            Ok(value) => return Some(value),
            Err(error) => error,
        },
        Source::Default => match T::__default() {
            Some(value) => return Some(value),
            None => no_default(),
        },
        Source::Failed => return None,
    };
    explain::fail_with(view, field, at, content.as_ref(), error);
    None
}

fn no_default() -> Error {
    Error::row("the row ends before this field, whose type has no default")
}

/// Where a field's value is to come from.
enum Source<'r> {
    Input(Input<'r>),
    /// The type's default.
    Default,
    /// Nowhere, and the row's outcome has an error.
    Failed,
}

/// All of `value` that is the same for every type. It leaves the column's content in `content`.
#[inline(never)]
fn source<'r>(
    view: RowView<'r>,
    field: &'r ResolvedField,
    at: usize,
    content: &mut Option<Content<'r>>,
) -> Source<'r> {
    view.scratch.detours.update(|count| count + 1);
    let error = match view.content(field, at) {
        Ok(Some(found)) => {
            *content = Some(found);
            if found.is_null_word && !field.is_optional {
                Error::plain_value("means null", Some(remedy_for_null(field)))
            } else if is_past_caring(view, field) {
                return Source::Failed;
            } else {
                return Source::Input(found.input);
            }
        }
        Ok(None) => match missing(view, field) {
            Ok(Some(input)) => return Source::Input(input),
            Ok(None) => return Source::Default,
            Err(error) => error,
        },
        Err(error) => error,
    };
    explain::fail_with(view, field, at, content.as_ref(), error);
    Source::Failed
}

/// Whether the row has all the errors that it can keep, so that an item need not be parsed. A
/// single value still is, as it may be a count that places later fields.
fn is_past_caring(view: RowView<'_>, field: &ResolvedField) -> bool {
    !matches!(field.decl.shape.repeat, Repeat::Once)
        && !Error::has_room(&view.scratch.outcome.borrow().error)
}

/// What a field past the row's end is to parse, or nothing if it is to take its type's default.
fn missing<'r>(view: RowView<'r>, field: &'r ResolvedField) -> Result<Option<Input<'r>>> {
    let dialect = &view.plan().dialect;
    let nothing = Input { text: Some(""), bytes: &[], is_null: true, field };
    let is_text = field.kind.is_verbatim() && field.picture().is_none();
    let may_be_left_off = dialect.line_sequential && (field.is_optional || is_text);
    match dialect.missing_columns {
        _ if dialect.line_sequential && field.reads_blanks_as_zero() => {
            let (plan, arena) = (view.plan(), &view.scratch.arena);
            let blank =
                FixedColumn { plan, arena, field, bytes: &[], shift: Shift::Initial, offset: 0 };
            Ok(Some(blank.content()?.input))
        }
        _ if view.is_empty_line() || may_be_left_off => Ok(Some(nothing)),
        Some(Missing::Pad) if is_text => Ok(Some(pads(view, field, field.place.width))),
        Some(Missing::Pad) if field.kind == Kind::Char => Ok(Some(pads(view, field, 1))),
        _ if field.is_optional => Ok(Some(nothing)),
        Some(Missing::Default) => Ok(None),
        policy => {
            view.scratch.outcome.borrow_mut().is_discarded |=
                policy == Some(Missing::Discard) && !view.scratch.is_quiet.get();
            Err(Error::row("the row ends before this field").remedy(remedy_for_null(field)))
        }
    }
}

fn pads<'r>(view: RowView<'r>, field: &'r ResolvedField, count: usize) -> Input<'r> {
    let (arena, pad) = (&view.scratch.arena, field.options.missing_pad.unwrap_or('#'));
    let text = arena.text(|text| text.extend(std::iter::repeat_n(pad, count)));
    let bytes = arena.bytes(|bytes| _ = view.plan().encoding.encode(text, bytes));
    Input { text: Some(text), bytes, is_null: false, field }
}

/// Whether every column of the field is missing or, if that counts, null.
#[cold]
pub(super) fn is_absent<'r>(
    view: RowView<'r>,
    field: &'r ResolvedField,
    at: usize,
    counts_null: bool,
) -> bool {
    let (place, record) = (&field.place, view.record());
    // Null items are still items: a default in their place would lose their number.
    let is_vec = matches!(field.decl.shape.repeat, Repeat::Vec);
    if is_vec && field.decl.repeated {
        return view.remaining(field, at) == 0;
    }
    let counts_null = counts_null && !place.varies && !is_vec;
    let is_present = |field: &'r ResolvedField, at| match view.content(field, at) {
        Ok(Some(content)) => !(counts_null && content.input.is_null),
        Ok(None) => false,
        Err(_) => true,
    };
    if field.decl.nested().is_none() && !place.varies {
        for element in 0..place.elements.max(1) {
            if is_present(field, at + element * place.stride) {
                return false;
            }
        }
        return true;
    }
    let end = if place.varies { usize::MAX } else { at + place.end().saturating_sub(place.offset) };
    let mut own = Vec::new();
    if record.tree.is_dynamic {
        view.lay_out(&mut own);
    }
    for segment in if record.tree.is_dynamic { &own } else { &record.segments } {
        if let Role::Column(index) = segment.role
            && (at..end).contains(&segment.start)
            && is_present(&record.tree.fields[index], segment.start)
        {
            return false;
        }
    }
    true
}
