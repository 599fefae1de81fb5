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
        #[derive(Clone, Copy)]
        pub struct FieldDecl {
            /// The column's name, or a flattened field's own.
            pub name: &'static str,
            pub aliases: &'static [&'static str],
            pub type_name: &'static str,
            pub shape: Shape,
            pub form: FieldForm,
            pub options: &'static ValueOptions,
            pub picture: Option<Picture>,
            pub picture_text: &'static str,
            /// That of the record around it, if it is flattened.
            pub compiler: Compiler,
            pub count: Option<Count>,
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
                compiler: Compiler::Ibm,
                count: None,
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
#[derive(Clone, Copy)]
pub enum FieldForm {
    /// Through `Field`, from one column or from one for each item.
    Column,
    /// From one column's text, through the user's module.
    With,
    /// From one column's text, which a `separator` parts into items of this shape.
    List(&'static Shape),
    /// From the header's unclaimed columns.
    Rest,
    /// From the columns of a flattened struct.
    Nested(&'static Layout),
}

#[derive(Clone, Copy)]
pub struct Count {
    /// The index of the member that holds the count.
    pub decl: usize,
    pub max: usize,
    pub reserve: bool,
}
