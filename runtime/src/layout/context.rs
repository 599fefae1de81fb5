//! What a struct's placement depends on, besides its own declaration.

use super::{FieldDecl, Layout, Repeat};
use flatfile_dialect::{FileOptions, HeaderMode};

#[derive(Clone, Copy)]
pub struct Context {
    pub(crate) dialect: &'static FileOptions<'static>,
    /// Tells the struct from every other in its record.
    pub(super) id: u64,
    /// Whether nothing of the record comes after the struct.
    pub(super) is_last: bool,
    /// The room of the choice whose variant the struct is, unless that ends with the row.
    pub(super) area: Option<usize>,
    pub(super) is_in_choice: bool,
}

impl Context {
    pub(crate) const fn of(layout: &Layout) -> Context {
        Context { dialect: layout.dialect, id: 0, is_last: true, area: None, is_in_choice: false }
    }

    /// For the struct or choice that is flattened as this member of `layout`.
    pub(super) const fn inside(self, layout: &Layout, index: usize) -> Context {
        let decl = &layout.fields[index];
        let is_last = self.is_last
            && index + 1 == layout.fields.len()
            && layout.declared_length.is_none()
            && matches!(decl.shape.repeat, Repeat::Once)
            && decl.filler_after == 0
            && !decl.reserve
            && !decl.is_view();
        Context { id: self.id_of(index), is_last, area: None, ..self }
    }

    pub(super) const fn of_variant(self, index: usize, area: Option<usize>) -> Context {
        Context { id: self.id_of(index), area, is_in_choice: true, ..self }
    }

    /// A hash of the way to the member or variant with this index.
    pub(super) const fn id_of(self, index: usize) -> u64 {
        let mixed = (self.id ^ (index as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 29
    }

    pub(crate) const fn gap(self) -> usize {
        self.dialect.gap
    }

    /// Whether all of a counted `Vec`'s slots are stored, as they must be where later columns have
    /// names or belong to other variants.
    pub(crate) const fn reserves(self, decl: &FieldDecl) -> bool {
        let has_header = !matches!(self.dialect.header, HeaderMode::Absent);
        decl.reserve
            || decl.has_constant_length()
            || (!self.dialect.fixed && (has_header || self.is_in_choice))
    }
}
