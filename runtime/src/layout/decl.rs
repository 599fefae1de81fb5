//! A field as it is declared.

use super::{Kind, Layout, Repeat, Shape};
// The table names the types of its options.
use flatfile_dialect::*;

macro_rules! declare {
    (
        borrowing $_borrowing:tt plain $_plain:tt value $_value:tt
        field { $($option:ident: $type:ty = $default:expr, $_files:ident $(, by $_reader:ident)?;)* }
        words $_words:tt
    ) => {
        /// A field that is in the file.
        #[derive(Clone, Copy, Debug)]
        pub struct FieldDecl {
            /// The column's name, or a flattened field's own.
            pub name: &'static str,
            /// The field's own name, if that is another.
            pub ident: &'static str,
            pub aliases: &'static [&'static str],
            pub type_name: &'static str,
            pub shape: Shape,
            pub form: FieldForm,
            pub options: &'static ValueOptions,
            pub picture: Option<Picture>,
            pub picture_text: &'static str,
            pub count: Option<Count>,
            /// The selector of a choice.
            pub by: Path,
            /// For a view, the index of the member that it reads again.
            pub redefines: Option<usize>,
            pub has_default: bool,
            /// Whether it is text that takes the `rest` of the row.
            pub takes_remainder: bool,
            /// The columns that a null takes in the struct's own encoding.
            pub null_width: usize,
            $(pub $option: $type,)*
        }

        impl FieldDecl {
            pub const PLAIN: FieldDecl = FieldDecl {
                name: "",
                aliases: &[],
                type_name: "",
                shape: Shape::of(Kind::Text),
                form: FieldForm::Column,
                options: &ValueOptions::DEFAULT,
                picture: None,
                picture_text: "",
                count: None,
                ident: "",
                by: &[],
                redefines: None,
                has_default: false,
                takes_remainder: false,
                null_width: 0,
                $($option: $default,)*
            };
        }
    };
}

with_options!(declare);

impl FieldDecl {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn nested(&self) -> Option<&'static Layout> {
        if let FieldForm::Nested(layout) = self.form { Some(layout) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn has_with(&self) -> bool {
        matches!(self.form, FieldForm::With)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_rest(&self) -> bool {
        matches!(self.form, FieldForm::Rest)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_area(&self) -> bool {
        matches!(self.form, FieldForm::Area)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_view(&self) -> bool {
        self.redefines.is_some()
    }

    /// Whether its type is that of its column's value.
    pub(super) const fn has_one_value(&self) -> bool {
        matches!(self.form, FieldForm::Column | FieldForm::With)
    }

    pub(crate) const fn counter(&self) -> Path {
        if let Some(count) = self.count { count.counter } else { &[] }
    }

    /// Whether it is a `Vec` that always has `max` items.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn has_constant_length(&self) -> bool {
        matches!(self.count, Some(Count { counter: [], .. }))
    }

    /// The shape of the values that the options are for: the field's own, or its list's items.
    pub(crate) const fn value_shape(&self) -> &Shape {
        if let FieldForm::List(item) = self.form { item } else { &self.shape }
    }

    /// Whether its columns' names end in their numbers.
    pub(crate) const fn is_numbered(&self) -> bool {
        !matches!(self.shape.repeat, Repeat::Once) && !self.repeated
    }
}

/// How a field gets its value from the row.
#[derive(Clone, Copy, Debug)]
pub enum FieldForm {
    /// Through `Field`, from one column or from one for each item.
    Column,
    /// From one column's text, through the user's module.
    With,
    /// From one column's text, which a `separator` parts into items of this shape.
    List(&'static Shape),
    /// From the header's unclaimed columns.
    Rest,
    /// As the bytes of a choice, for its `other` variant.
    Area,
    /// From the columns of a flattened struct or choice.
    Nested(&'static Layout),
}

/// A field that is not in the file, and that the reader fills in.
#[derive(Clone, Copy, Debug)]
pub struct Filled {
    pub name: &'static str,
    /// The option that asks for it.
    pub option: &'static str,
    pub members_before: usize,
    pub shape: Shape,
}

/// The names on the way to a field, which may begin with `super`. It is empty where there is none.
pub type Path = &'static [&'static str];

#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub counter: Path,
    pub max: usize,
}
