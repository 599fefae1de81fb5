//! What generated code calls for choices, for counters in other structs, and for views.

use super::FieldReader;
use super::checks::check_segment;
use crate::column::answer::checked_count;
use crate::layout::{Question, Reference, ResolvedField, Segment, Topic};
use crate::read::explain;
use crate::read::view::RowView;
use flatfile_dialect::Selection;

/// What `end_view` needs to know from before the view was read.
#[derive(Clone, Copy)]
pub struct ViewStart {
    failures: usize,
    was_quiet: bool,
}

impl<'r> FieldReader<'r> {
    /// The variant of the choice that `field` holds, or for the whole record the row's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn choose(
        &self,
        field: &'static ResolvedField,
        element: usize,
        selector: &'static Option<Reference>,
    ) -> Option<usize> {
        let Some(choice) = field.decl.nested() else { return Some(self.variant()) };
        let source = self.source(field, selector);
        if let Some((selector, at)) = source
            && let Some(word) = self.short_text(selector, at)
            && let Some(variant) = choice.variant_for_short(word)
        {
            return Some(variant);
        }
        if let Some((selector, at)) = source
            && let selection @ Some(_) = match selector.kind.is_number() {
                true => {
                    self.fast::<i64>(selector, at).map(|number| Selection::Number(number.into()))
                }
                false => self
                    .fast::<&str>(selector, at)
                    .filter(|text| !text.ends_with(' '))
                    .map(|text| selector.selection(text)),
            }
            && let Some(variant) = choice.variant_for(selection, &self.view.plan().encoding)
        {
            return Some(variant);
        }
        general(
            self.view.aside(),
            Question { topic: Topic::Variant, field, start: self.position(field, element), source },
        )
    }

    /// The length of a `Vec` whose counter is in another struct.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_by(
        &self,
        field: &'static ResolvedField,
        counter: &'static Option<Reference>,
    ) -> Option<usize> {
        let source = self.source(field, counter);
        if let Some((counter, at)) = source
            && let count @ Some(_) = self.fast::<usize>(counter, at)
            && let Ok(count) = checked_count(count, field)
        {
            return Some(count);
        }
        general(
            self.view.aside(),
            Question { topic: Topic::Items, field, start: self.position(field, 0), source },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn source(
        &self,
        field: &ResolvedField,
        reference: &'static Option<Reference>,
    ) -> Option<(&'static ResolvedField, usize)> {
        let reference = reference.as_ref()?;
        Some((&reference.field, reference.position(self.position(field, 0))?))
    }

    /// The bytes that an `other` variant holds.
    pub fn area(&mut self, field: &'static ResolvedField) -> Option<&'r [u8]> {
        if !field.is_fixed {
            return crate::value::ColumnSource::value(self, field, 0);
        }
        let (data, at) = (self.view.data(), self.position(field, 0));
        let end =
            if field.is_open_area() { data.len() } else { data.len().min(at + field.place.width) };
        Some(&data[at.min(end)..end])
    }

    /// Until `end_view`, a bad value is no error. Gives nothing where there are no bytes to view.
    #[inline(always)]
    pub fn begin_view(&self, field: &ResolvedField) -> Option<ViewStart> {
        if !field.is_fixed {
            return None;
        }
        Some(ViewStart {
            failures: self.failures,
            was_quiet: self.view.scratch.is_quiet.replace(true),
        })
    }

    #[inline(always)]
    pub fn end_view<T>(
        &mut self,
        field: &ResolvedField,
        start: ViewStart,
        value: Option<T>,
    ) -> Option<T> {
        self.view.scratch.is_quiet.set(start.was_quiet);
        let is_good = std::mem::replace(&mut self.failures, start.failures) == start.failures
            && (self.view.record().view_fixtures.is_empty()
                || has_fixtures(self.view.aside(), field, self.position(field, 0)));
        if is_good { value } else { None }
    }
}

/// Gives nothing for a bad count or selector, whose error goes to the row's outcome.
#[cold]
#[inline(never)]
fn general(view: RowView<'_>, question: Question<'_>) -> Option<usize> {
    view.scratch.detours.update(|count| count + 1);
    let error = match question.source {
        Some(_) => match view.answer_within(&question, view.data().len()) {
            Ok(answer) => return Some(answer),
            Err(error) => explain::bad_source(view, &question, error),
        },
        None => match view.laid_out_answer(&question) {
            Some(answer) => return Some(answer),
            None => explain::bad_answer(view),
        },
    };
    // The source may have failed as a field already, or for an earlier question.
    let first = &mut view.scratch.outcome.borrow_mut().error;
    if !first
        .iter()
        .flat_map(|first| [first].into_iter().chain(first.others()))
        .any(|known| known.field() == error.field())
    {
        error.join(first);
    }
    None
}

/// Whether the constants and gaps of the view at this position are there.
fn has_fixtures(view: RowView<'_>, field: &ResolvedField, at: usize) -> bool {
    let mut own = view.record().view_fixtures.iter().filter(|(id, _)| *id == field.id);
    own.all(|(_, segment)| {
        check_segment(view, &Segment { start: at + segment.start, ..segment.clone() }).is_ok()
    })
}
