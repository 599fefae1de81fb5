//! Whether two fields would share a column name once arrays and structs are laid flat. The macro
//! has compared the plain fields with each other.

use super::{pass, strip_prefix};
use crate::layout::message::{each, problem};
use crate::layout::{Layout, Member, Message, Repeat};

pub(super) const fn is_plain(member: &Member) -> bool {
    member.group.is_none() && matches!(member.shape.repeat, Repeat::Once)
}

/// What surrounds a column's own name. Repeated columns are compared by their first.
#[derive(Clone, Copy)]
struct Affixes {
    prefix: Message,
    repeats: usize,
}

impl Affixes {
    const NONE: Affixes = Affixes { prefix: Message::new(), repeats: 0 };

    const fn enter(self, member: &Member) -> Affixes {
        let repeats = self.repeats + !matches!(member.shape.repeat, Repeat::Once) as usize;
        Affixes { prefix: self.prefix.text(member.prefix), repeats }
    }

    const fn name(self, member: &Member) -> Message {
        let (mut name, mut repeats) = (self.prefix.text(member.name), self.repeats);
        while repeats > 0 {
            (name, repeats) = (name.text("_1"), repeats - 1);
        }
        name
    }
}

pub(super) const fn check_unique(layout: &Layout, index: usize) -> Option<Message> {
    check_columns(layout, index, &layout.members[index], Affixes::NONE)
}

const fn check_columns(
    layout: &Layout,
    owner: usize,
    member: &Member,
    outer: Affixes,
) -> Option<Message> {
    let affixes = outer.enter(member);
    if let Some(group) = member.group {
        each!(inner in group.members => {
            pass!(check_columns(layout, owner, inner, affixes));
        });
        return None;
    }
    let (name, mut index) = (affixes.name(member), 0);
    each!(other in layout.members => {
        let is_ours_to_report = index < owner || is_plain(other);
        if is_ours_to_report && !member.is_rest && has_column(other, name.as_str().as_bytes(), 0) {
            let owner = layout.members[owner].name;
            return problem!("`{}` and `{}` both have a column `{}`; use `prefix` or `rename`", owner, other.name, name.as_str());
        }
        index += 1;
    });
    None
}

const fn has_column(member: &Member, name: &[u8], repeats: usize) -> bool {
    let repeats = repeats + !matches!(member.shape.repeat, Repeat::Once) as usize;
    let Some(group) = member.group else {
        let (mut rest, mut repeats) = (strip_prefix(name, member.name.as_bytes()), repeats);
        while let (Some(suffix), 1..) = (rest, repeats) {
            (rest, repeats) = (strip_prefix(suffix, b"_1"), repeats - 1);
        }
        return !member.is_rest && matches!(rest, Some([]));
    };
    let Some(name) = strip_prefix(name, member.prefix.as_bytes()) else { return false };
    each!(inner in group.members => {
        if has_column(inner, name, repeats) {
            return true;
        }
    });
    false
}
