//! Whether a drafted record's selectors, and its counters in other structs, tell the truth.

use super::expected::{Expected, Outline, Refusal};
use crate::column::answer::answer;
use crate::layout::{Question, Topic};
use crate::write::general::fixed::kept_text;
use crate::{Error, Input};

pub(super) fn check_answers(expected: &Expected<'_>, outline: &Outline<'_>) -> Result<(), Refusal> {
    if outline.claims.is_empty() {
        return Ok(());
    }
    let mut values = Vec::from_iter(expected.values(outline));
    values.sort_by_key(|value| value.position);
    for (question, drafted) in &outline.claims {
        let found = question
            .source
            .and_then(|(_, at)| values.binary_search_by_key(&at, |value| value.position).ok());
        let Some(value) = found.map(|index| values[index]) else { continue };
        let (piece, plan) = (value.piece, &**expected.plan);
        let text = Some(kept_text(plan, piece.text, piece.field));
        let input = Input { text, bytes: piece.bytes, is_null: piece.is_null, field: piece.field };
        match answer(question, Some(input), &plan.encoding) {
            Ok(said) if said == *drafted => {}
            Ok(said) => return Err(value.refuse(disagreement(question, said, *drafted))),
            Err(error) => return Err(value.refuse(error)),
        }
    }
    Ok(())
}

fn disagreement(question: &Question<'_>, said: usize, drafted: usize) -> Error {
    let name = question.field.decl.name;
    match question.field.decl.nested().filter(|_| question.topic == Topic::Variant) {
        Some(choice) => {
            let [said, drafted] = [said, drafted].map(|variant| choice.variants[variant].name);
            Error::value(format_args!("chooses `{said}`, but `{name}` is `{drafted}`"))
        }
        None => Error::value(format_args!("counts `{name}`, which has {drafted} items")),
    }
}
