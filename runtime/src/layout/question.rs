//! What has to be known of a record before it can be laid out.

use super::ResolvedField;

const MOST_ABSENT_ITEMS: usize = 10_000;

#[derive(Clone, Copy)]
pub(crate) struct Question<'t> {
    pub topic: Topic,
    pub field: &'t ResolvedField,
    pub start: usize,
    /// The column that holds the count or the selector, and its position.
    pub source: Option<(&'t ResolvedField, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// How many items a `Vec` has.
    Items,
    /// Which variant a choice is.
    Variant,
    /// How wide the bytes of an `other` variant are, where they end with the row.
    Area,
}

/// Answers for the record at hand, or gives up.
pub(super) type Oracle<'a, 't> = &'a mut dyn FnMut(Question<'t>) -> Option<usize>;

impl Question<'_> {
    /// As the answer for a choice, leaves it open.
    pub const UNDECIDED: usize = usize::MAX;

    /// Whether so many items are too many to lay out for a row of at most `bytes`. A few more than
    /// the row holds are laid out, as that gives the length that it should have.
    pub fn are_too_many(&self, answer: usize, bytes: usize) -> bool {
        self.topic == Topic::Items && answer > bytes.max(MOST_ABSENT_ITEMS)
    }

    /// The answer for no record in particular: the most items that the layout allows, or `open`
    /// where it sets no limit.
    pub fn most(&self, open: usize) -> Option<usize> {
        Some(match self.topic {
            Topic::Items => self.field.decl.count.map_or(open, |count| count.max),
            Topic::Variant => Question::UNDECIDED,
            Topic::Area => 0,
        })
    }
}
