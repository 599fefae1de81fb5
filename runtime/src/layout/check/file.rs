//! What can be judged only of the outermost type, with the dialect that it is opened with.

use super::{choices, field, pass};
use crate::layout::message::{each, problem};
use crate::layout::{Layout, Message, Site};
use flatfile_dialect::FileOptions;

/// The part of `check_dialect` that holds wherever the type is used.
pub const fn check_file(layout: &Layout) -> Option<Message> {
    check_dropped_rows(layout, layout.dialect)
}

pub const fn check_block(layout: &Layout) -> Option<Message> {
    match layout.common_length() {
        Some(_) => None,
        None => problem!("`block` needs records of one length, which its fillers then have too"),
    }
}

/// For when a file is opened.
pub(crate) const fn check_dialect(layout: &Layout, dialect: &FileOptions) -> Option<Message> {
    pass!(check_outermost(&Site::root(layout)));
    check_dropped_rows(layout, dialect)
}

/// A date with no `format` and a path to `super` are no compile errors, as a type around their
/// struct may supply what they lack.
const fn check_outermost(site: &Site<'_>) -> Option<Message> {
    let mut variant = 0;
    while variant < site.layout.records().len() {
        let record = site.record(variant);
        let mut placer = record.placer();
        each!(decl in record.layout.fields => {
            let place = placer.next_place();
            pass!(choices::check_reach(&record, place.index));
            if decl.nested().is_some() {
                pass!(check_outermost(&record.inside(place.index)));
            } else if decl.shape.kind.is_temporal() && record.context.dialect.fixed {
                let field = record.resolve(place);
                if field.kind.is_temporal() {
                    pass!(field::check_date(&field));
                }
            }
        });
        variant += 1;
    }
    None
}

const fn check_dropped_rows(layout: &Layout, dialect: &FileOptions) -> Option<Message> {
    if dialect.drops_rows() && !dialect.marks_row_ends() && layout.common_length().is_none() {
        return problem!(
            "these records differ in length and have no terminator, so none can be dropped unread"
        );
    }
    None
}
