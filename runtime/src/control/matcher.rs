//! How far a run of records has come through a group.

use crate::layout::{GroupShape, opener};

#[derive(Clone)]
pub(crate) struct Matcher {
    /// What may still come, with the next part last.
    pending: Vec<&'static GroupShape>,
}

pub(crate) enum Step {
    Taken,
    /// The group is complete without the record.
    Ended,
    /// The group needs this part first.
    Lacks(&'static GroupShape),
}

impl Matcher {
    pub fn new(shape: &'static GroupShape) -> Matcher {
        let mut pending = Vec::with_capacity(8);
        pending.push(shape);
        Matcher { pending }
    }

    /// Whether no further record could belong to the group.
    pub fn is_full(&self) -> bool {
        self.pending.is_empty()
    }

    /// Offers a record's variant, or with `None` the end of the file.
    pub fn step(&mut self, variant: Option<usize>) -> Step {
        while let Some(shape) = self.pending.pop() {
            let Some(variant) = variant.filter(|&variant| shape.opens_with(variant)) else {
                if shape.may_be_empty() {
                    continue;
                }
                return Step::Lacks(shape);
            };
            match shape {
                GroupShape::Record(_) => return Step::Taken,
                GroupShape::Sequence(_, members) => {
                    self.pending.extend(members.iter().rev().map(|member| member.1))
                }
                GroupShape::Choice(_, members) => {
                    self.pending.extend(opener(members, variant, false).map(|member| member.1))
                }
                GroupShape::Maybe(inner) => self.pending.push(inner),
                GroupShape::Many(item) => self.pending.extend([shape, item]),
            }
        }
        Step::Ended
    }
}
