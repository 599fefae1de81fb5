//! Whether a struct can stand where it is flattened.

use super::{member, pass};
use crate::layout::message::{each, problem};
use crate::layout::place::Placer;
use crate::layout::{Context, Layout, Member, Message, Repeat, Spec};
use flatfile_dialect::Style;

/// Checks a member and, if it is flattened, its own members as they stand here.
pub(super) const fn check(spec: &Spec, context: Context) -> Option<Message> {
    let Some(group) = spec.member.group else { return member::check(spec) };
    if group.has_stand_in() {
        return None;
    }
    pass!(member::check_shape(spec));
    pass!(check_group(spec, group, context));
    let problem = check_inside(group, &group.style.within(&spec.style), context);
    // What is wrong with the struct by itself has been reported where it is declared.
    if problem.is_some() && check_inside(group, group.style, Context::of(group)).is_none() {
        return problem;
    }
    None
}

const fn check_group(spec: &Spec, group: &Layout, context: Context) -> Option<Message> {
    let (name, repeats) = (spec.member.name, !matches!(spec.member.shape.repeat, Repeat::Once));
    let has_positions = !group.dialect.fixed && (group.has_starts || !group.constants.is_empty());
    if !group.variants.is_empty() {
        problem!("`{}` is an enum, and only a struct can be part of a record", group.name)
    } else if context.dialect.fixed && !group.dialect.fixed {
        problem!(
            "`{}` has no widths; declare it `fixed` to use it in a fixed-width record",
            group.name
        )
    } else if context.dialect.finds_columns_by_name() && has_positions {
        problem!(
            "`{}` has a `tag`, `literal` or `column`, so it needs `header = \"ignore\"`",
            group.name
        )
    } else if repeats && ends_openly(group) {
        problem!("`{}` repeats a struct that takes all the remaining columns", name)
    } else if repeats && spec.place.width == 0 {
        problem!("`{}` repeats a struct that has no columns", name)
    } else {
        None
    }
}

const fn check_inside(group: &Layout, style: &Style, context: Context) -> Option<Message> {
    let mut placer = Placer::new(group, context);
    each!(member in group.members => {
        pass!(check(&Spec::new(member, placer.place(member), style, context), context));
    });
    None
}

/// Whether the member takes all the columns that are left in the row.
pub(super) const fn is_open_ended(member: &Member) -> bool {
    match (member.shape.repeat, member.group) {
        (Repeat::Vec, _) => member.count.is_none() && !member.is_rest,
        (_, Some(group)) => ends_openly(group),
        _ => false,
    }
}

const fn ends_openly(group: &Layout) -> bool {
    matches!(group.members, [.., last] if is_open_ended(last))
}
