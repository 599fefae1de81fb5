//! Whether a struct or a choice can stand where it is flattened.

use super::{choices, field, pass};
use crate::layout::message::{each, problem};
use crate::layout::{FieldDecl, Layout, Message, Repeat, ResolvedField, Site};

/// Checks a member and, if it is flattened, its own members as they stand here.
pub(super) const fn check(site: &Site<'_>, field: &ResolvedField) -> Option<Message> {
    let (decl, context) = (field.decl, site.context);
    if decl.is_view() && !field.is_fixed {
        return None;
    } else if decl.takes_remainder && context.dialect.trailing_delimiter {
        return problem!(
            "`{}` takes the `rest` of the row, so no `trailing_delimiter` can follow it",
            decl.name
        );
    }
    let has_paths = decl.nested().is_some() || decl.count.is_some();
    if has_paths && site.layout.has_stand_in() {
        return None;
    }
    let Some(nested) = decl.nested() else {
        pass!(field::check(field));
        return choices::check_paths(site, field);
    };
    pass!(field::check_shape(field));
    pass!(choices::check_paths(site, field));
    pass!(check_nested(site, field, nested));
    let problem = check_inside(&site.inside(field.place.index));
    // What is wrong with the struct by itself has been reported where it is declared.
    if problem.is_some() && check_inside(&Site::root(nested)).is_none() {
        return problem;
    }
    None
}

const fn check_nested(site: &Site<'_>, field: &ResolvedField, nested: &Layout) -> Option<Message> {
    let context = site.context;
    let (name, repeats) = (field.decl.name, !matches!(field.decl.shape.repeat, Repeat::Once));
    if !nested.totals.is_empty() {
        return problem!(
            "`{}` has `totals`, so it must be a whole file; declare them on the record that holds it",
            nested.name
        );
    }
    each!(record in nested.records() => {
        let has_positions =
            !record.dialect.fixed && (record.has_starts || !record.constants.is_empty());
        let has_own_columns =
            !record.is_wrapper && (!record.fields.is_empty() || !record.constants.is_empty());
        if context.dialect.fixed && !record.dialect.fixed && has_own_columns {
            return problem!(
                "`{}` has no widths; declare it `fixed` to use it in a fixed-width record",
                nested.name
            );
        } else if context.dialect.fixed
            && has_own_columns
            && record.compiler as u8 != site.compiler() as u8
        {
            return problem!(
                "`{}` has another `compiler` than the record around it; declare the same on both",
                nested.name
            );
        } else if context.dialect.finds_columns_by_name() && has_positions {
            return problem!(
                "`{}` has a `tag`, `literal` or `column`, so it needs `header = \"ignore\"`",
                nested.name
            );
        } else if !nested.variants.is_empty()
            && (ends_openly(record) || takes_named_columns(record, true))
        {
            return problem!(
                "`{}` is a variant of a choice, so it must have a constant number of columns",
                record.name
            );
        }
    });
    if repeats && ends_openly(nested) {
        problem!("`{}` repeats a struct that takes all the remaining columns", name)
    } else if repeats && takes_named_columns(nested, false) {
        problem!("`{}` repeats a struct that has a `repeated` field", name)
    } else if repeats
        && field.place.width == 0
        && (field.decl.count.is_none() || nested.fields.is_empty())
    {
        problem!("`{}` repeats a struct that has no columns", name)
    } else {
        None
    }
}

const fn check_inside(site: &Site<'_>) -> Option<Message> {
    let mut index = 0;
    while index < site.layout.records().len() {
        let record = site.record(index);
        let mut placer = record.placer();
        each!(_decl in record.layout.fields => {
            pass!(check(&record, &record.resolve(placer.next_place())));
        });
        index += 1;
    }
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

/// Whether it has a `repeated` field or, if that counts, `rest`.
const fn takes_named_columns(layout: &Layout, counts_rest: bool) -> bool {
    let mut found = false;
    each!(decl in layout.fields => {
        found |= decl.repeated
            || (counts_rest && decl.is_rest())
            || matches!(decl.nested(), Some(nested) if takes_named_columns(nested, counts_rest));
    });
    found
}

const fn ends_openly(nested: &Layout) -> bool {
    matches!(nested.fields, [.., last] if is_open_ended(last))
}
