//! The checks that need types, and so cannot be the macro's. Generated code asserts each at the
//! token that it is about.

mod member;
mod names;
mod variants;

use super::message::{each, problem};
use super::place::Placer;
use super::{Context, Layout, Message, Repeat, Spec};
use flatfile_dialect::{Dialect, Style};
pub use variants::check_variant;

/// Returns the problem, if there is one.
macro_rules! pass {
    ($check:expr) => {
        if let Some(problem) = $check {
            return Some(problem);
        }
    };
}
use pass;

/// Checks one member of an outermost struct or variant, given the specs of all.
pub const fn check_member(layout: &Layout, specs: &[Spec], index: usize) -> Option<Message> {
    let (earlier, rest) = specs.split_at(index);
    let spec = &rest[0];
    pass!(check_tree(spec, Context::of(layout)));
    pass!(check_position(layout, earlier, spec));
    if let Some(count) = spec.member.count {
        pass!(member::check_counter(&earlier[count.member], spec));
    }
    if rest.len() > 1 && is_open_ended(spec.member) {
        return problem!(
            "`",
            spec.member.name,
            "` takes the remaining columns, so it must be the last field"
        );
    }
    if layout.dialect.finds_columns_by_name() && !names::is_plain(spec.member) {
        pass!(names::check_unique(layout, index));
    }
    None
}

/// Checks the members with these indices, which have no attribute to point at.
pub const fn check_members(layout: &Layout, specs: &[Spec], indices: &[usize]) -> Option<Message> {
    each!(index in indices => {
        pass!(check_member(layout, specs, *index));
    });
    None
}

/// Checks a member and, if it is flattened, its own members as they stand here.
const fn check_tree(spec: &Spec, context: Context) -> Option<Message> {
    let Some(group) = spec.member.group else { return member::check(spec) };
    pass!(member::check_shape(spec));
    let name = spec.member.name;
    if group.has_stand_in() {
        return None;
    } else if !group.variants.is_empty() {
        return problem!("`", name, "` is an enum, and only a struct can be part of a record");
    } else if context.dialect.fixed && !group.dialect.fixed {
        return problem!(
            "`",
            group.name,
            "` has no widths; declare it `fixed` to use it in a fixed-width record"
        );
    } else if context.dialect.finds_columns_by_name()
        && !group.dialect.fixed
        && has_positions(group)
    {
        return problem!(
            "`",
            group.name,
            "` has a `tag`, `literal` or `column`, so it needs `header = \"ignore\"`"
        );
    } else if spec.place.width == 0 && !matches!(spec.member.shape.repeat, Repeat::Once) {
        return problem!("`", name, "` repeats a struct that has no columns");
    }
    let style: Style = group.style.within(&spec.style);
    let mut placer = Placer::new(group, context);
    each!(member in group.members => {
        pass!(check_tree(&Spec::new(member, placer.place(member), &style, context), context));
        if is_open_ended(member) && !matches!(spec.member.shape.repeat, Repeat::Once) {
            return problem!("`", name, "` repeats a struct that takes all the remaining columns");
        }
    });
    None
}

const fn has_positions(layout: &Layout) -> bool {
    let mut found = !layout.constants.is_empty();
    each!(member in layout.members => {
        found |= member.start.is_some();
    });
    found
}

const fn is_open_ended(member: &super::Member) -> bool {
    match (member.shape.repeat, member.group) {
        (Repeat::Vec, _) => member.count.is_none() && !member.is_rest,
        (_, Some(Layout { members: [.., last], .. })) => is_open_ended(last),
        _ => false,
    }
}

const fn check_position(layout: &Layout, earlier: &[Spec], spec: &Spec) -> Option<Message> {
    let (name, place) = (spec.member.name, &spec.place);
    let (start, end) = (place.offset - place.gap, place.end());
    each!(constant in layout.constants => {
        let (what, last) = (if constant.is_tag { "tag" } else { "literal" }, constant.start + constant.width);
        if start < last && constant.start < end {
            return problem!("`", name, "` takes ", {place.offset + 1}, " to ", {end}, " and overlaps the ", what, " at ", {constant.start + 1});
        } else if place.varies && last > start {
            return problem!("`", name, "` varies in length, so no ", what, " can stand after it");
        }
    });
    if !has_positions(layout) {
        return None;
    }
    each!(other in earlier => {
        let (other_name, other) = (other.member.name, &other.place);
        if other.varies && spec.member.start.is_some() {
            return problem!("`", other_name, "` varies in length, so `", name, "` has no fixed position");
        } else if (start < other.end() && other.offset - other.gap < end) || (place.varies && other.end() > start) {
            return problem!(
                "`", name, "` takes ", {place.offset + 1}, " to ", {end}, " and overlaps `", other_name,
                "`, which takes ", {other.offset + 1}, " to ", {other.end()}
            );
        }
    });
    None
}

pub const fn check_length(layout: &Layout) -> Option<Message> {
    let Some(declared) = layout.declared_length else { return None };
    let (name, extent) = (layout.name, layout.extent(Context::of(layout)));
    if layout.has_stand_in() {
        None
    } else if extent.varies {
        problem!("`", name, "` varies in length; `reserve` stores all of a `Vec`'s slots")
    } else if extent.used > declared {
        problem!(
            "`",
            name,
            "` adds up to ",
            { extent.used },
            ", which is ",
            { extent.used - declared },
            " more than its `record_length` of ",
            { declared }
        )
    } else if extent.length < declared {
        problem!(
            "`",
            name,
            "` adds up to ",
            { extent.used },
            ", which is ",
            { declared - extent.used },
            " less than its `record_length` of ",
            { declared }
        )
    } else {
        None
    }
}

/// Checks what concerns a whole file.
pub const fn check_file(layout: &Layout) -> Option<Message> {
    check_dialect(layout, layout.dialect)
}

pub(crate) const fn check_dialect(layout: &Layout, dialect: &Dialect) -> Option<Message> {
    if dialect.drops_rows()
        && !dialect.has_lines()
        && dialect.rdw.is_none()
        && layout.common_length().is_none()
    {
        return problem!(
            "these records differ in length and have no terminator, so none can be dropped unread"
        );
    }
    None
}

impl Layout {
    /// The length of every record, if they have one.
    pub(crate) const fn common_length(&self) -> Option<usize> {
        let mut common = None;
        each!(record in self.records() => {
            let extent = record.extent(Context::of(record));
            if extent.varies || matches!(common, Some(length) if length != extent.length) {
                return None;
            }
            common = Some(extent.length);
        });
        common
    }
}

const fn strip_prefix<'a>(mut text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    each!(byte in prefix => {
        match text {
            [first, rest @ ..] if *first == *byte => text = rest,
            _ => return None,
        }
    });
    Some(text)
}
