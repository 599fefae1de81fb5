//! The columns that a header has for each `repeated` field.

use super::RecordPlan;
use super::header::loose;
use crate::layout::{Question, ResolvedField, Segment};

/// A record type with as many items in each `repeated` `Vec` as a header has columns for.
pub(super) struct Repeats<'r> {
    pub record: &'r RecordPlan,
    /// The position, name and length of each such `Vec`, in order.
    pub counts: Vec<(usize, &'static str, usize)>,
    /// The record's length with those items.
    pub length: usize,
}

fn is_repeated_vec(field: &ResolvedField) -> bool {
    field.decl.repeated && field.is_compact
}

/// The columns that bear the name of `segment`, but for those that are exactly another's.
pub(super) fn columns_named(
    record: &RecordPlan,
    segment: &Segment,
    names: &[String],
) -> Vec<usize> {
    let wanted: Vec<_> = segment.names.iter().map(|name| loose(name)).collect();
    let is_taken = |name: &str| {
        record.columns(&record.segments).any(|(other, field)| {
            !field.decl.repeated && other.names.iter().any(|other| other == name)
        })
    };
    let is_own = |name: &str| wanted.contains(&loose(name)) && !is_taken(name);
    (0..names.len()).filter(|&column| is_own(&names[column])).collect()
}

impl<'r> Repeats<'r> {
    pub fn new(record: &'r RecordPlan, names: &[String]) -> Repeats<'r> {
        let mut repeats = Repeats { record, counts: Vec::new(), length: record.length };
        if !record.tree.columns().any(is_repeated_vec) {
            return repeats;
        }
        let mut segments = Vec::new();
        let one_each =
            &mut |question: Question<'_>| question.most(question.field.decl.repeated.into());
        record.tree.expand(&mut segments, true, one_each);
        for (segment, field) in
            record.columns(&segments).filter(|(_, field)| is_repeated_vec(field))
        {
            let count = columns_named(record, segment, names).len();
            let start = segment.start - repeats.counts.len() + repeats.length - record.length;
            repeats.counts.push((start, field.decl.name, count));
            repeats.length += count;
        }
        repeats
    }

    /// The trailing `Vec`, which is not `repeated`.
    pub fn open_vec(&self) -> Option<&'r ResolvedField> {
        self.record.tree.fields.iter().rfind(|field| field.is_compact && !field.decl.repeated)
    }

    /// The record's segments and length, with so many items in a trailing `Vec`.
    pub fn with_items(&self, count: usize) -> (Vec<Segment>, usize) {
        let (mut segments, mut counts) = (Vec::new(), self.counts.iter());
        let answer = &mut |question: Question<'_>| match question.field.decl.repeated {
            true => counts.next().map(|&(.., count)| count),
            false => question.most(count),
        };
        let length = self.record.tree.expand(&mut segments, true, answer);
        (segments, length.unwrap_or(0))
    }
}
