//! A drafted record, with the positions and names of its values.

use crate::Error;
use crate::control::Progression;
use crate::layout::{Question, ResolvedField, Role, Segment, Topic};
use crate::plan::{Plan, RecordPlan};
use crate::write::general::draft::{Draft, DraftValue};
use std::borrow::Cow;
use std::sync::Arc;

/// What a row has to be read back as.
pub(in crate::write) struct Expected<'e> {
    pub plan: &'e Arc<Plan>,
    pub draft: &'e Draft,
    pub variant: usize,
    pub order: &'e Progression,
    pub begins_file: bool,
}

/// An error, with the index of its column if it has one.
pub(in crate::write) type Refusal = (Option<usize>, Error);

/// The record laid out, each `Vec` with as many items as it was drafted with.
pub(in crate::write) struct Outline<'e> {
    pub segments: Cow<'e, [Segment]>,
    pub length: usize,
    /// The drafted answers that a column must bear out, unless generated code has seen to that.
    pub claims: Vec<(Question<'e>, usize)>,
}

#[derive(Clone, Copy)]
pub(in crate::write) struct Placed<'e> {
    /// Among the record's columns. A constant has none.
    pub index: Option<usize>,
    pub position: usize,
    pub piece: DraftValue<'e>,
}

impl Placed<'_> {
    pub fn refuse(&self, error: Error) -> Refusal {
        (self.index, self.piece.blame(error))
    }
}

impl Expected<'_> {
    pub(super) fn record(&self) -> &RecordPlan {
        &self.plan.records[self.variant]
    }

    pub(super) fn outline(&self, with_names: bool) -> Outline<'_> {
        let record = self.record();
        let mut claims = Vec::new();
        if !record.tree.has_questions() {
            return Outline {
                segments: Cow::Borrowed(&record.segments),
                length: record.length,
                claims,
            };
        }
        let (mut segments, mut answers) = (Vec::new(), self.draft.answers.iter().copied());
        let length = record.tree.expand(&mut segments, with_names, &mut |question| {
            let answer = answers.next().unwrap_or(0);
            if question.topic == Topic::Variant || question.field.decl.counter().len() > 1 {
                claims.push((question, answer));
            }
            Some(answer)
        });
        Outline { segments: Cow::Owned(segments), length: length.unwrap_or(0), claims }
    }

    /// Gives the error its column's name.
    pub fn name(&self, (column, error): Refusal) -> Error {
        let Some(column) = column else { return error };
        let outline = self.outline(true);
        let own = self.record().columns(&outline.segments).map(|(segment, _)| segment.name());
        let mut names = own.chain(self.draft.rest().map(|(name, _)| name));
        error.in_field(names.nth(column).unwrap_or_default())
    }

    pub(super) fn values<'p>(
        &'p self,
        outline: &'p Outline<'_>,
    ) -> impl Iterator<Item = Placed<'p>> {
        let positions = self.record().columns(&outline.segments).map(|(segment, _)| segment.start);
        let rest = (outline.length..).zip(self.draft.rest().map(|(_, piece)| piece));
        let pieces = positions.zip(self.draft.columns()).chain(rest).enumerate();
        pieces.map(|(index, (position, piece))| Placed { index: Some(index), position, piece })
    }

    /// What stands in the segment, after so many columns have been declared.
    pub(super) fn value_at(&self, segment: &Segment, column: usize) -> Option<Placed<'_>> {
        let (index, piece) = match segment.role {
            Role::Column(_) => (Some(column), self.draft.column(column)?),
            Role::Constant(index) => {
                let bytes = &self.record().constants[index];
                (None, DraftValue { field: &ResolvedField::ROOT, text: "", bytes, is_null: false })
            }
            _ => return None,
        };
        Some(Placed { index, position: segment.start, piece })
    }
}
