//! What a counter or a selector says, for reader and writer alike.

use crate::error::list;
use crate::layout::{Layout, Question, ResolvedField, Topic};
use crate::{Error, Input, Result};
use flatfile_dialect::{Encoding, Selection};

/// `input` is what the question's source holds, unless the row ends before it. An error is about
/// that value, and has no place yet.
pub(crate) fn answer(
    question: &Question<'_>,
    input: Option<Input<'_>>,
    encoding: &Encoding,
) -> Result<usize> {
    match question.field.decl.nested().filter(|_| question.topic == Topic::Variant) {
        Some(choice) => variant(choice, input, encoding),
        None => {
            let count = number(input)?.unwrap_or(0);
            checked_count(usize::try_from(count).ok(), question.field)
        }
    }
}

fn number(input: Option<Input<'_>>) -> Result<Option<i128>> {
    let input = input.filter(|input| !(input.is_null && input.field.is_nullable()));
    input.map(|input| input.parse()).transpose()
}

pub(crate) fn checked_count(count: Option<usize>, items: &ResolvedField) -> Result<usize> {
    let (min, max) = (items.decl.min, items.decl.count.map_or(usize::MAX, |count| count.max));
    count.filter(|count| (min..=max).contains(count)).ok_or_else(|| {
        let name = items.decl.name;
        Error::value(format_args!("is no count for `{name}`, which holds {min} to {max} items"))
    })
}

pub(crate) fn variant(
    choice: &Layout,
    input: Option<Input<'_>>,
    encoding: &Encoding,
) -> Result<usize> {
    let selection = match input {
        Some(Input { field, .. }) if field.kind.is_number() => {
            number(input)?.map(Selection::Number)
        }
        Some(input) if input.is_null && input.field.is_nullable() => Some(Selection::Text("")),
        Some(input) if input.field.kind.is_verbatim() => {
            Some(Selection::Text(input.text()?.trim_end_matches(' ')))
        }
        Some(input) => Some(input.field.selection(input.text()?.trim_matches([' ', '\t']))),
        None => Some(Selection::Text("")),
    };
    choice.variant_for(selection, encoding).ok_or_else(|| {
        let known = list(
            choice
                .variants
                .iter()
                .map(|variant| format!("{} ({})", list(variant.when), variant.name)),
        );
        Error::value(format_args!("chooses no variant of `{}`", choice.name))
            .remedy(format_args!("the known values are {known}"))
    })
}
