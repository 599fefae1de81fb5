//! The checks that need types, and so cannot be the macro's. Generated code asserts each at the
//! token that it is about.

mod choices;
mod field;
mod file;
mod names;
mod nesting;
mod places;
mod variants;

use super::message::{each, problem};
use super::{Layout, Message, ResolvedField, Site};
pub use choices::check_file_selector;
pub(crate) use file::check_dialect;
pub use file::{check_block, check_file};
pub use places::check_length;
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

/// Checks one member of an outermost struct or variant, given all its members as resolved.
pub const fn check_member(
    layout: &Layout,
    fields: &[ResolvedField],
    index: usize,
) -> Option<Message> {
    let (earlier, field) = (fields.split_at(index).0, &fields[index]);
    pass!(nesting::check(&Site::root(layout), field));
    if let Some(target) = field.decl.redefines {
        return choices::check_view(earlier, field, target);
    }
    pass!(places::check(layout, earlier, field));
    if index + 1 < fields.len() && nesting::is_open_ended(field.decl) {
        let name = field.decl.name;
        return problem!("`{}` takes the remaining columns, so it must be the last field", name);
    }
    if layout.dialect.finds_columns_by_name() && !names::is_plain(field.decl) {
        pass!(names::check_unique(layout, index));
    }
    None
}

/// Checks the members with these indices, which have no attribute to point at.
pub const fn check_members(
    layout: &Layout,
    fields: &[ResolvedField],
    indices: &[usize],
) -> Option<Message> {
    each!(index in indices => {
        pass!(check_member(layout, fields, *index));
    });
    None
}
