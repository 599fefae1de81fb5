//! Whether a struct can stand where it is flattened.

use super::{field, pass};
use crate::layout::message::{each, problem};
use crate::layout::place::Placer;
use crate::layout::{Context, FieldDecl, Layout, Message, Repeat, ResolvedField};
use flatfile_dialect::ValueOptions;

/// Checks a member and, if it is flattened, its own members as they stand here.
pub(super) const fn check(field: &ResolvedField, context: Context) -> Option<Message> {
    if field.decl.takes_remainder && context.dialect.trailing_delimiter {
        return problem!(
            "`{}` takes the `rest` of the row, so no `trailing_delimiter` can follow it",
            field.decl.name
        );
    }
    let Some(nested) = field.decl.nested() else { return field::check(field) };
    if nested.has_stand_in() {
        return None;
    }
    pass!(field::check_shape(field));
    pass!(check_nested(field, nested, context));
    let problem = check_inside(nested, &nested.options.within(&field.options), context);
    // What is wrong with the struct by itself has been reported where it is declared.
    if problem.is_some() && check_inside(nested, nested.options, Context::of(nested)).is_none() {
        return problem;
    }
    None
}

const fn check_nested(field: &ResolvedField, nested: &Layout, context: Context) -> Option<Message> {
    let (name, repeats) = (field.decl.name, !matches!(field.decl.shape.repeat, Repeat::Once));
    let has_positions =
        !nested.dialect.fixed && (nested.has_starts || !nested.constants.is_empty());
    if !nested.variants.is_empty() {
        problem!("`{}` is an enum, and only a struct can be part of a record", nested.name)
    } else if !nested.totals.is_empty() {
        problem!(
            "`{}` has `totals`, so it must be a whole file; declare them on the record that holds it",
            nested.name
        )
    } else if context.dialect.fixed && !nested.dialect.fixed {
        problem!(
            "`{}` has no widths; declare it `fixed` to use it in a fixed-width record",
            nested.name
        )
    } else if context.dialect.fixed && nested.compiler as u8 != field.decl.compiler as u8 {
        problem!(
            "`{}` has another `compiler` than the record around it; declare the same on both",
            nested.name
        )
    } else if context.dialect.finds_columns_by_name() && has_positions {
        problem!(
            "`{}` has a `tag`, `literal` or `column`, so it needs `header = \"ignore\"`",
            nested.name
        )
    } else if repeats && ends_openly(nested) {
        problem!("`{}` repeats a struct that takes all the remaining columns", name)
    } else if repeats && has_repeated(nested) {
        problem!("`{}` repeats a struct that has a `repeated` field", name)
    } else if repeats && field.place.width == 0 {
        problem!("`{}` repeats a struct that has no columns", name)
    } else {
        None
    }
}

const fn check_inside(
    nested: &Layout,
    options: &ValueOptions,
    context: Context,
) -> Option<Message> {
    let mut placer = Placer::new(nested, context);
    each!(decl in nested.fields => {
        pass!(check(&ResolvedField::new(decl, placer.place(decl), options, context), context));
    });
    None
}

/// Whether the member takes all the columns that are left in the row.
pub(super) const fn is_open_ended(decl: &FieldDecl) -> bool {
    match (decl.shape.repeat, decl.nested()) {
        _ if decl.takes_remainder => true,
        (Repeat::Vec, _) => decl.count.is_none() && !decl.is_rest() && !decl.repeated,
        (_, Some(nested)) => ends_openly(nested),
        _ => false,
    }
}

const fn has_repeated(layout: &Layout) -> bool {
    let mut found = false;
    each!(decl in layout.fields => {
        found |= decl.repeated || matches!(decl.nested(), Some(nested) if has_repeated(nested));
    });
    found
}

const fn ends_openly(nested: &Layout) -> bool {
    matches!(nested.fields, [.., last] if is_open_ended(last))
}
