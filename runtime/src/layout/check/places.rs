//! Whether fields, tags and literals keep clear of each other, and add up.

use super::pass;
use crate::layout::message::{each, problem};
use crate::layout::{Constant, Context, Layout, Message, ResolvedField};
use flatfile_dialect::LONGEST_RECORD;

pub(super) const fn check(
    layout: &Layout,
    earlier: &[ResolvedField],
    field: &ResolvedField,
) -> Option<Message> {
    let end = field.place.end() + field.place.filler_after;
    let is_first_too_long = !matches!(earlier, [.., last] if last.place.end() > LONGEST_RECORD);
    if end > LONGEST_RECORD && is_first_too_long {
        let name = field.decl.name;
        return problem!(
            "`{}` ends at {}, and a record is at most {} long",
            name,
            end,
            LONGEST_RECORD
        );
    }
    each!(constant in layout.constants => {
        pass!(check_constant(field, constant));
    });
    // Fields that all follow one another cannot overlap.
    if layout.has_starts {
        each!(other in earlier => {
            if !other.decl.is_view() {
                pass!(check_neighbour(field, other));
            }
        });
    }
    None
}

const fn overlaps(field: &ResolvedField, start: usize, end: usize) -> bool {
    field.place.offset - field.place.gap < end && start < field.place.end()
}

const fn check_constant(field: &ResolvedField, constant: &Constant) -> Option<Message> {
    let (name, place) = (field.decl.name, &field.place);
    let what = if constant.is_tag { "tag" } else { "literal" };
    let (start, end) = (constant.start, constant.start + constant.width);
    if overlaps(field, start, end) {
        let (first, last) = (place.offset + 1, place.end());
        problem!(
            "`{}` takes {} to {} and overlaps the {} at {}",
            name,
            first,
            last,
            what,
            start + 1
        )
    } else if place.varies && end > place.offset - place.gap {
        problem!("`{}` varies in length, so no {} can stand after it", name, what)
    } else {
        None
    }
}

const fn check_neighbour(field: &ResolvedField, earlier: &ResolvedField) -> Option<Message> {
    let (name, place) = (field.decl.name, &field.place);
    let (other_name, other) = (earlier.decl.name, &earlier.place);
    if other.varies && field.decl.start.is_some() {
        problem!("`{}` varies in length, so `{}` has no fixed position", other_name, name)
    } else if !field.is_fixed && overlaps(field, other.offset, other.end()) {
        let column = if place.offset > other.offset { place.offset } else { other.offset } + 1;
        problem!("`{}` and `{}` both take column {}", name, other_name, column)
    } else if overlaps(field, other.offset - other.gap, other.end()) {
        problem!(
            "`{}` takes {} to {} and overlaps `{}`, which takes {} to {}{}",
            name,
            place.offset + 1,
            place.end(),
            other_name,
            other.offset + 1,
            other.end(),
            if place.gap + other.gap > 0 { ", or the `gap` between them" } else { "" },
        )
    } else if place.varies && other.end() > place.offset - place.gap {
        problem!("`{}` varies in length, so `{}` cannot stand after it", name, other_name)
    } else {
        None
    }
}

pub const fn check_length(layout: &Layout) -> Option<Message> {
    let Some(declared) = layout.declared_length else { return None };
    let (name, extent) = (layout.name, layout.extent(Context::of(layout)));
    if layout.has_stand_in() || (extent.used <= declared && extent.length >= declared) {
        return None;
    }
    let (difference, side) =
        (extent.used.abs_diff(declared), if extent.used > declared { "more" } else { "less" });
    problem!(
        "`{}` adds up to {}, which is {} {} than its `record_length` of {}",
        name,
        extent.used,
        difference,
        side,
        declared
    )
}
