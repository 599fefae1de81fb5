//! How many items each `Vec` has in a row and which variant each choice is, and the segments and
//! length that follow from it.

use super::RowView;
use crate::column::answer;
use crate::error::hex;
use crate::layout::{Kind, Question, ResolvedField, Segment, Topic};
use crate::{Error, Result};
use flatfile_dialect::Missing;

/// All the answers for one row, for the fields whose sources have no constant position.
#[derive(Default)]
pub(crate) struct Answers {
    /// The offset of that row.
    pub row: Option<u64>,
    /// Each with the topic, the field's id and the position that it is about.
    given: Vec<((Topic, u64, usize), usize)>,
    /// Where to begin the next search, as they are asked for in order.
    next: usize,
}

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

    /// The answer for a row that may have so many bytes, and need be known only up to the
    /// question's source. An error is about the source's value, and has no place yet.
    pub fn answer_within(self, question: &Question<'_>, bytes: usize) -> Result<usize> {
        let Some((field, at)) = question.source else {
            return Ok(match question.topic {
                Topic::Area => self.data().len().saturating_sub(question.start),
                _ => self.remaining(question.field, question.start),
            });
        };
        let view: RowView<'_> = self;
        let input = view.content(field, at)?.map(|content| content.input);
        if input.is_none() && question.topic == Topic::Variant && !self.is_empty_if_absent(field) {
            let choice = question.field.decl.name;
            return Err(Error::row(format_args!(
                "the row ends before this selector of `{choice}`"
            )));
        }
        let answer =
            answer::answer(question, input, &self.plan().encoding).and_then(
                |answer| match question.are_too_many(answer, bytes) {
                    true => Err(Error::value("counts more items than the row has room for")),
                    false => Ok(answer),
                },
            );
        answer.map_err(|error| self.with_bytes(error, field, at))
    }

    /// Whether an absent field is null or empty text. Any other value would be made up, and could
    /// disagree with the variant.
    fn is_empty_if_absent(self, field: &ResolvedField) -> bool {
        let dialect = &self.plan().dialect;
        let is_text = field.kind.is_verbatim() && field.kind != Kind::Char;
        match dialect.missing_columns {
            _ if dialect.line_sequential => field.is_optional || is_text,
            Some(Missing::Pad) => field.is_optional && !field.kind.is_verbatim(),
            _ => field.is_optional || is_text,
        }
    }

    /// The record type that the file's selector chooses, if it has one.
    pub fn selected_variant(self) -> Option<Result<usize>> {
        let (plan, (field, at)) = (self.plan(), self.plan().selector.as_deref()?);
        Some(self.content(field, *at).and_then(|content| {
            let variant =
                answer::variant(plan.layout, content.map(|content| content.input), &plan.encoding);
            variant.map_err(|error| self.with_bytes(error, field, *at))
        }))
    }

    /// Adds the bytes of a fixed-width column, which its text may not show, and their offset.
    #[cold]
    pub fn with_bytes(self, error: Error, field: &ResolvedField, at: usize) -> Error {
        let Some(span) = self.span(&(at..at + field.place.width)).filter(|_| field.is_fixed) else {
            return error;
        };
        let (offset, bytes) = (self.file_offset(span.start), hex(&self.source()[span]));
        error.reword(move |wording| {
            wording.message += &format!(" (the bytes {bytes} at offset {offset})")
        })
    }

    /// Lists the segments of a row as far as its counts and selectors are good. If all are, gives
    /// its length.
    pub fn lay_out(self, segments: &mut Vec<Segment>) -> Option<usize> {
        self.record().tree.expand(segments, false, &mut |question| {
            self.answer_within(&question, self.data().len()).ok()
        })
    }

    /// As `lay_out`, into the scratch's segments.
    pub fn measure(self) -> Option<usize> {
        self.lay_out(&mut self.scratch.segments.borrow_mut())
    }

    /// The answer that laying out the whole row gives, if that gets so far.
    pub fn laid_out_answer(self, question: &Question<'_>) -> Option<usize> {
        let key = |question: &Question<'_>| (question.topic, question.field.id, question.start);
        let Answers { row, given, next } = &mut *self.scratch.answers.borrow_mut();
        let own = Some(self.file_offset(self.row.data.start as usize));
        if *row != own {
            (*row, *next) = (own, 0);
            given.clear();
            self.record().tree.expand(
                &mut self.scratch.segments.borrow_mut(),
                false,
                &mut |question| {
                    let answer = self.answer_within(&question, self.data().len()).ok()?;
                    given.push((key(&question), answer));
                    Some(answer)
                },
            );
        }
        *next =
            (*next..given.len()).chain(0..*next).find(|&index| given[index].0 == key(question))?;
        Some(given[*next].1)
    }
}
