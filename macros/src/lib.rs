//! The derives of `flatfile`. Depend on that crate instead.
//!
//! Each derive is a small compiler: `attr` reads the attributes, `model` gathers them, `check`
//! applies the rules between them, and `expand` emits code, which cannot fail.

mod attr;
mod check;
#[cfg(feature = "copybook")]
mod copybook;
mod errors;
mod expand;
mod field;
mod group;
mod model;

use errors::Errors;
use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Compiles a struct, or an enum of record types, into a reader and a writer.
///
#[doc = include_str!("../attributes.md")]
#[proc_macro_derive(FlatFile, attributes(flatfile))]
pub fn derive_flat_file(input: TokenStream) -> TokenStream {
    let (input, errors) = (parse_macro_input!(input as DeriveInput), Errors::default());
    let file = model::File::new(&input, &errors);
    check::file(&file, &errors);
    match errors.tokens() {
        None => expand::flat_file(&file),
        Some(errors) => expand::flat_file_stand_in(&file, errors),
    }
    .into()
}

/// Makes a newtype or an enum of codes a column's type.
///
#[doc = include_str!("../field.md")]
#[proc_macro_derive(Field, attributes(flatfile))]
pub fn derive_field(input: TokenStream) -> TokenStream {
    let (input, errors) = (parse_macro_input!(input as DeriveInput), Errors::default());
    let field = field::Field::new(&input, &errors);
    match errors.tokens() {
        None => expand::field(&field),
        Some(errors) => expand::field_stand_in(&field, errors),
    }
    .into()
}

/// Makes a struct or an enum a tree of records, for `Reader::read_group` and `Writer::write_group`.
///
#[doc = include_str!("../group.md")]
#[proc_macro_derive(Group, attributes(flatfile))]
pub fn derive_group(input: TokenStream) -> TokenStream {
    let (input, errors) = (parse_macro_input!(input as DeriveInput), Errors::default());
    let group = group::Group::new(&input, &errors);
    match errors.tokens() {
        None => expand::group(&group),
        Some(errors) => expand::group_stand_in(&group, errors),
    }
    .into()
}

/// Fills a module with the record types of a COBOL copybook.
///
#[doc = include_str!("../copybook.md")]
#[cfg(feature = "copybook")]
#[proc_macro_attribute]
pub fn copybook(arguments: TokenStream, module: TokenStream) -> TokenStream {
    copybook::expand(arguments.into(), module.into()).into()
}
