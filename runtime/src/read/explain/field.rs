//! The error of one field: its column's name, its text, and what the row says of the cause.

use super::fit::BadField;
use super::hints;
use super::locate_in;
use crate::column::Content;
use crate::error::{KeptText, hex, quoted, quoted_bytes};
use crate::layout::{Question, ResolvedField, Role, Segment, Topic};
use crate::read::view::{KeptRow, RowView, cut_character};
use crate::{Error, ErrorKind};
use flatfile_dialect::{Cause, Undecodable};
use std::borrow::Cow;

/// Adds a field's error to the row's outcome.
#[cold]
#[inline(never)]
pub(crate) fn fail(view: RowView<'_>, field: &ResolvedField, at: usize, error: Error) {
    fail_with(view, field, at, content(view, field, at).as_ref(), error);
}

/// As `fail`, where the column's content is at hand.
#[inline(never)]
pub(crate) fn fail_with(
    view: RowView<'_>,
    field: &ResolvedField,
    at: usize,
    content: Option<&Content<'_>>,
    error: Error,
) {
    if view.scratch.is_quiet.get() || !Error::has_room(&view.scratch.outcome.borrow().error) {
        return;
    }
    let mut error = describe(view, field, at, content, error);
    let name = if field.decl.nested().is_none() { column_name(view, at) } else { None };
    error.0.field = Some(name.unwrap_or(Cow::Borrowed(field.decl.name)));
    error.join(&mut view.scratch.outcome.borrow_mut().error);
}

/// Completes an error that `RowView::answer_within` gave for this question.
#[cold]
pub(crate) fn bad_source(view: RowView<'_>, question: &Question<'_>, error: Error) -> Error {
    let Some((field, at)) = question.source else { return error };
    let is_sibling = question.topic == Topic::Items && question.field.decl.counter().len() == 1;
    let name =
        column_name(view, at).filter(|_| !is_sibling).unwrap_or(Cow::Borrowed(field.decl.name));
    describe(view, field, at, content(view, field, at).as_ref(), error).in_field(name)
}

/// The error for a row whose selector chooses no record type, in a file that has one.
pub(super) fn bad_selector(view: RowView<'_>) -> Option<Error> {
    let ((field, at), error) = (view.plan().selector.as_deref()?, view.selected_variant()?.err()?);
    Some(
        describe(view, field, *at, content(view, field, *at).as_ref(), error)
            .in_field(field.decl.name),
    )
}

fn has_column(field: &ResolvedField) -> bool {
    field.decl.nested().is_none() && !field.decl.is_rest()
}

fn content<'r>(view: RowView<'r>, field: &'r ResolvedField, at: usize) -> Option<Content<'r>> {
    if has_column(field) { view.content(field, at).unwrap_or(None) } else { None }
}

/// The name of the column at this position, with its prefixes and its item's number.
pub(super) fn column_name(view: RowView<'_>, at: usize) -> Option<Cow<'static, str>> {
    let record = view.record();
    let find = |segments: &[Segment]| {
        for segment in segments {
            if segment.start == at
                && let Role::Column(index) = segment.role
            {
                let (name, own) = (segment.name(), record.tree.fields[index].decl.name);
                return Some(if name == own {
                    Cow::Borrowed(own)
                } else {
                    Cow::Owned(name.into())
                });
            }
        }
        None
    };
    if !record.tree.is_dynamic {
        return find(&record.segments);
    }
    let (named_row, segments) = &mut *view.scratch.named_segments.borrow_mut();
    let row = Some(view.file_offset(view.row.data.start as usize));
    if *named_row == row
        && let Some(name) = find(segments)
    {
        return Some(name);
    }
    *named_row = row;
    record.tree.name_around(at, segments, &mut |question| {
        view.answer_within(&question, view.data().len()).ok()
    });
    find(segments)
}

/// Gives a field's error its text and place.
fn describe(
    view: RowView<'_>,
    field: &ResolvedField,
    at: usize,
    content: Option<&Content<'_>>,
    mut error: Error,
) -> Error {
    let row = KeptRow::of(view);
    let span = if has_column(field) { view.span(&(at..at + field.place.width)) } else { None };
    if let Some(Content { input, is_null_word, fault }) = content {
        error = match (*fault, input.text) {
            (Some(fault), _) if error.kind() == ErrorKind::Encoding => {
                undecodable(view, input.bytes, fault, span.as_ref().map_or(0, |span| span.start))
            }
            (_, Some(text)) if !(*is_null_word && text.is_empty()) => {
                let field = BadField::new(field, at, input.bytes, &view.plan().encoding);
                let (row, text) = (row.clone(), KeptText::new(text));
                let lacks_subject = std::mem::take(&mut error.0.lacks_subject);
                error.reword(move |wording| {
                    let text = text.as_str();
                    if lacks_subject {
                        wording.message = format!("{} {}", quoted(text), wording.message);
                    }
                    wording.remedy = hints::for_value(&row, &field, text, wording.remedy.take());
                })
            }
            _ => error.about(quoted_bytes(input.bytes, &view.plan().encoding)),
        };
    }
    locate_in(view, row, error, span)
}

/// `start` is where the column's bytes begin in the source.
#[cold]
fn undecodable(view: RowView<'_>, bytes: &[u8], fault: Undecodable, start: usize) -> Error {
    let encoding = &view.plan().encoding;
    let is_tail = encoding.is_utf8() && fault.at == 0 && matches!(bytes, [0x80..=0xBF, ..]);
    let is_row_text = || !encoding.is_utf8() || encoding.text(view.data()).is_some();
    if view.plan().dialect.fixed && (fault.cause == Cause::Cut || is_tail) && is_row_text() {
        return cut_character(view, bytes, start);
    }
    let (what, remedy) = match fault.cause {
        Cause::UnbalancedShift => ("is an unbalanced shift".into(), None),
        _ => (
            format!("is not {}", encoding.name()),
            Some(hints::for_encoding(view.data(), encoding)),
        ),
    };
    let offset = view.file_offset(start + fault.at);
    let culprit =
        hex(bytes.get(fault.at..(fault.at + fault.len).min(bytes.len())).unwrap_or(bytes));
    let message = format_args!("{culprit} at offset {offset} {what}, in the bytes {}", hex(bytes));
    Error::new(ErrorKind::Encoding, message).advise(remedy)
}
