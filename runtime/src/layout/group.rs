//! The runs of records that a group stands for.

use super::message::{each, problem};
use super::{Layout, Message};

/// A field or an alternative, with its name.
type GroupMember = (&'static str, &'static GroupShape);

pub enum GroupShape {
    /// Holds the index of a variant.
    Record(usize),
    /// This and the next hold the group's name.
    Sequence(&'static str, &'static [GroupMember]),
    Choice(&'static str, &'static [GroupMember]),
    Maybe(&'static GroupShape),
    Many(&'static GroupShape),
}

impl GroupShape {
    pub(crate) const fn name(&self) -> &'static str {
        match self {
            GroupShape::Sequence(name, _) | GroupShape::Choice(name, _) => name,
            _ => "",
        }
    }

    pub(crate) const fn may_be_empty(&self) -> bool {
        match self {
            GroupShape::Record(_) | GroupShape::Choice(..) => false,
            GroupShape::Maybe(_) | GroupShape::Many(_) => true,
            GroupShape::Sequence(_, members) => {
                each!(member in members => {
                    if !member.1.may_be_empty() {
                        return false;
                    }
                });
                true
            }
        }
    }

    /// Whether a record of this variant can come first.
    #[inline]
    pub(crate) const fn opens_with(&self, variant: usize) -> bool {
        match self {
            GroupShape::Record(own) => *own == variant,
            GroupShape::Maybe(inner) | GroupShape::Many(inner) => inner.opens_with(variant),
            GroupShape::Sequence(_, members) => opener(members, variant, true).is_some(),
            GroupShape::Choice(_, members) => opener(members, variant, false).is_some(),
        }
    }

    pub(crate) fn contains(&self, variant: usize) -> bool {
        match self {
            GroupShape::Record(own) => *own == variant,
            GroupShape::Maybe(inner) | GroupShape::Many(inner) => inner.contains(variant),
            GroupShape::Sequence(_, members) | GroupShape::Choice(_, members) => {
                members.iter().any(|member| member.1.contains(variant))
            }
        }
    }

    /// Whether a record of this variant could still belong to it when it is complete.
    const fn goes_on_with(&self, variant: usize) -> bool {
        let mut goes_on = false;
        match self {
            GroupShape::Record(_) => {}
            GroupShape::Maybe(inner) | GroupShape::Many(inner) => {
                goes_on = inner.opens_with(variant) || inner.goes_on_with(variant);
            }
            GroupShape::Sequence(_, members) | GroupShape::Choice(_, members) => {
                each!(member in members => {
                    let keeps_earlier =
                        member.1.may_be_empty() || matches!(self, GroupShape::Choice(..));
                    goes_on = member.1.goes_on_with(variant) || (goes_on && keeps_earlier);
                });
            }
        }
        goes_on
    }
}

/// The first of the members that a record of this variant can open.
pub(crate) const fn opener(
    members: &'static [GroupMember],
    variant: usize,
    is_sequence: bool,
) -> Option<&'static GroupMember> {
    each!(member in members => {
        if member.1.opens_with(variant) {
            return Some(member);
        } else if is_sequence && !member.1.may_be_empty() {
            return None;
        }
    });
    None
}

/// Whether each record has one place in the group. The groups within it have checks of their own.
pub const fn check_group(shape: &GroupShape, file: &Layout) -> Option<Message> {
    let (GroupShape::Sequence(_, members) | GroupShape::Choice(_, members)) = shape else {
        return None;
    };
    let (is_sequence, mut later) = (matches!(shape, GroupShape::Sequence(..)), *members);
    while let [(name, own), rest @ ..] = later {
        later = rest;
        if (!is_sequence && own.may_be_empty()) || wraps_emptiness(own) {
            return problem!(
                "`{}` may be there and yet have no records, which a file cannot show",
                *name
            );
        }
        let mut variant = 0;
        while variant < file.variants.len() {
            let record = file.variants[variant].name;
            let is_taken =
                if is_sequence { own.goes_on_with(variant) } else { own.opens_with(variant) };
            if let (true, Some(other)) = (is_taken, opener(rest, variant, is_sequence)) {
                return problem!(
                    "a record `{}` could belong to `{}` or to `{}`",
                    record,
                    *name,
                    other.0
                );
            } else if repeats_ambiguously(own, variant) {
                return problem!(
                    "a record `{}` could go on with one item of `{}` or begin the next",
                    record,
                    *name
                );
            }
            variant += 1;
        }
    }
    None
}

const fn wraps_emptiness(shape: &GroupShape) -> bool {
    matches!(shape, GroupShape::Maybe(inner) | GroupShape::Many(inner) if inner.may_be_empty())
}

const fn repeats_ambiguously(shape: &GroupShape, variant: usize) -> bool {
    matches!(shape, GroupShape::Many(item) if item.opens_with(variant) && item.goes_on_with(variant))
}
