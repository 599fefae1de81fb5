//! What can be judged only of the outermost type, with the dialect that it is opened with.

use super::{field, pass};
use crate::layout::message::{each, problem};
use crate::layout::place::Placer;
use crate::layout::{Context, Layout, Message, ResolvedField};
use flatfile_dialect::{FileOptions, ValueOptions};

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
    if dialect.fixed {
        each!(record in layout.records() => {
            pass!(check_dates(record, record.options, Context::of(layout)));
        });
    }
    check_dropped_rows(layout, dialect)
}

/// A date with no `format` is no compile error, as a type around its struct may give it one.
const fn check_dates(layout: &Layout, options: &ValueOptions, context: Context) -> Option<Message> {
    let mut placer = Placer::new(layout, context);
    each!(decl in layout.fields => {
        let place = placer.place(decl);
        if let Some(nested) = decl.nested() {
            pass!(check_dates(nested, &nested.options.within(&decl.options.within(options)), context));
        } else if decl.shape.kind.is_temporal() {
            let field = ResolvedField::new(decl, place, options, context);
            if field.kind.is_temporal() {
                pass!(field::check_date(&field));
            }
        }
    });
    None
}

const fn check_dropped_rows(layout: &Layout, dialect: &FileOptions) -> Option<Message> {
    let is_unframed = !dialect.has_lines() && dialect.rdw.is_none();
    if dialect.drops_rows() && is_unframed && layout.common_length().is_none() {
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
