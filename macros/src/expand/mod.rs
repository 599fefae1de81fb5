//! Emitting code from a model that has been checked.
//!
//! All of it stands in an anonymous constant, and names everything through `__flatfile`, the
//! runtime's hidden module, so that nothing in the user's scope can change its meaning.

mod assertions;
mod blame;
mod constant;
mod field;
mod generics;
mod group;
mod layout;
mod read;
mod totals;
mod write;

use crate::model::{Field, File, Record, Role};
pub use field::{field, field_stand_in};
use generics::Target;
pub use group::{group, group_stand_in};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::spanned::Spanned;

fn sealed(runtime: &TokenStream, items: TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            use #runtime::__private as __flatfile;
            #items
        };
    }
}

fn inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// The local that holds a field's `ResolvedField`.
fn resolved(index: usize) -> Ident {
    format_ident!("__field{index}")
}

/// The local that holds a field's value.
fn value(index: usize) -> Ident {
    format_ident!("__value{index}")
}

/// The type that says where a record stands, given that of its file.
fn scope(file: &File, index: usize, outer: TokenStream) -> TokenStream {
    if file.is_enum() { quote!(__flatfile::Variant<#outer, #index>) } else { outer }
}

fn bind_resolved(record: &Record, scope: &TokenStream) -> TokenStream {
    let count = record.members().count();
    let locals = (0..count).map(resolved);
    quote!(let [#(#locals),*] = __flatfile::ResolvedFields::<#scope, #count>::ALL;)
}

/// The constant that describes the items of the member with this index, which has a `separator`.
fn resolved_item(record: &Record, index: usize, scope: &TokenStream) -> TokenStream {
    let count = record.members().count();
    quote!(const { &__flatfile::ResolvedFields::<#scope, #count>::ALL[#index].item() })
}

/// The path that builds or matches a record.
fn constructor(file: &File, record: &Record) -> TokenStream {
    let ident = record.ident;
    if file.is_enum() { quote!(Self::#ident) } else { quote!(Self) }
}

/// The expression for the index of the variant that `self` is.
fn variant_index(file: &File) -> TokenStream {
    let paths = file.records.iter().map(|record| constructor(file, record));
    let indices = 0..file.records.len();
    quote!(match self { #(#paths { .. } => #indices,)* })
}

/// The index of the member that counts a `Vec`, and the span that names it.
fn counter(record: &Record, field: &Field) -> Option<(usize, Span)> {
    let counter = field.sibling_counter()?;
    Some((record.member_index(counter)?, counter.span()))
}

/// The trait through which a field is read and written.
fn field_trait(field: &Field) -> Option<TokenStream> {
    Some(match (&field.role, &field.count) {
        (Role::Column | Role::Remainder, None) => quote!(__flatfile::Field<'__r>),
        (Role::Separated, _) => quote!(__flatfile::Separated<'__r>),
        (Role::Repeated, _) => quote!(__flatfile::Repeated<'__r>),
        (Role::Column, Some(_)) => quote!(__flatfile::Counted<'__r>),
        (Role::Flatten, None) => quote!(__flatfile::Nested<'__r>),
        (Role::Flatten, Some(_)) => quote!(__flatfile::CountedNested<'__r>),
        (Role::Rest, _) => quote!(__flatfile::Rest),
        _ => return None,
    })
}

/// What a generic type's fields must implement to be read and written.
fn field_bounds(file: &File, target: &Target) -> Vec<TokenStream> {
    let mut bounds = Vec::new();
    for record in &file.records {
        for field in record.fields.iter().filter(|field| target.is_generic_in(&field.syntax.ty)) {
            let is_skipped = matches!(field.role, Role::Skip);
            let takes_default = field.default.as_ref().map_or(is_skipped, Option::is_none);
            let is_counter =
                record.members().any(|other| other.sibling_counter() == Some(&field.member));
            let is_number = matches!(field.role, Role::RowNumber { .. } | Role::LineNumber);
            let traits = [
                field_trait(field),
                takes_default.then(|| quote!(__flatfile::Default)),
                is_counter.then(|| quote!(__flatfile::Addend)),
                is_number.then(|| quote!(::core::convert::TryFrom<::core::primitive::u64>)),
                matches!(field.role, Role::FileName).then(|| quote!(__flatfile::FileName<'__r>)),
            ];
            let ty = field.value_type();
            bounds.extend(traits.into_iter().flatten().map(|bound| quote!(#ty: #bound)));
        }
    }
    bounds
}

/// The implementation of `Nested`, through which the type is read and written wherever it stands.
fn nested_impl(
    target: &Target,
    bounds: &[TokenStream],
    layout: TokenStream,
    [read, put]: [TokenStream; 2],
) -> TokenStream {
    let inline = inline();
    let items = quote! {
        const LAYOUT: &'static __flatfile::Layout = &#layout;

        #inline
        fn read<__S: __flatfile::Scope>(
            __reader: &mut __flatfile::FieldReader<'__r>,
            __field: &'static __flatfile::ResolvedField,
            __element: __flatfile::usize,
            __spare: __flatfile::Option<&mut Self>,
        ) -> __flatfile::Option<Self> {
            #read
        }

        #inline
        fn put<__S: __flatfile::Scope>(
            &self,
            __writer: &mut impl __flatfile::ColumnSink,
            __field: &'static __flatfile::ResolvedField,
            __element: __flatfile::usize,
        ) {
            #put
        }
    };
    target.impl_for_reading(quote!(__flatfile::Nested<'__r>), bounds, items)
}

pub fn flat_file(file: &File) -> TokenStream {
    let target = Target::new(file.input);
    let (dialect, bounds) = (constant::Emit::emit(&file.dialect), field_bounds(file, &target));
    let (assertions, assert) = assertions::assertions(file, &target, &bounds);
    let bodies = [read::body(file), write::body(file)].map(|body| quote!(#assert #body));
    let nested = nested_impl(&target, &bounds, layout::layout(file), bodies);
    let methods = totals::methods(file).into_iter().chain(variant_method(file)).collect();
    let flat_file = flat_file_impl(&target, &totals::bounds(file, &target), methods);
    let (formulas, wrappers) = (totals::formulas(file), group::wrappers(file, &target));
    let items = quote! {
        use __flatfile::fallbacks::*;
        #formulas
        const __DIALECT: &__flatfile::dialect::FileOptions<'static> = &#dialect;
        #nested
        #flat_file
        #wrappers
        #assertions
    };
    sealed(&file.runtime, items)
}

fn variant_method(file: &File) -> Option<TokenStream> {
    let index = file.is_enum().then(|| variant_index(file))?;
    Some(quote! {
        #[inline]
        fn __variant(&self) -> __flatfile::usize {
            #index
        }
    })
}

fn flat_file_impl(target: &Target, bounds: &[TokenStream], methods: TokenStream) -> TokenStream {
    let [borrowed, lasting, any] =
        [quote!('__r), quote!('static), quote!('_)].map(|lifetime| target.with_lifetime(&lifetime));
    let (root, field) =
        (quote!(__flatfile::Root<#lasting>), quote!(&__flatfile::ResolvedField::ROOT));
    // With `inline`, a struct that only stands in others gets no reader and writer of its own.
    let inline = quote! {
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
    };
    let items = quote! {
        type Record<'__r> = #borrowed;
        const LAYOUT: &'static __flatfile::Layout =
            <#lasting as __flatfile::Nested<'static>>::LAYOUT;

        #inline
        fn __read<'__r>(
            __reader: &mut __flatfile::FieldReader<'__r>,
            __spare: __flatfile::Option<&mut #borrowed>,
        ) -> __flatfile::Option<#borrowed> {
            <#borrowed as __flatfile::Nested<'__r>>::read::<#root>(__reader, #field, 0, __spare)
        }

        #inline
        fn __write(&self, __writer: &mut impl __flatfile::ColumnSink) {
            <#any as __flatfile::Nested<'_>>::put::<#root>(self, __writer, #field, 0);
        }

        #methods
    };
    let flat_file = target.impl_for_any(quote!(__flatfile::FlatFile), bounds, items);
    let owned = || target.impl_for_any(quote!(__flatfile::Owned), bounds, quote!());
    let owned = target.is_owned().then(owned);
    quote!(#flat_file #owned)
}

/// Beside the errors, an implementation that lets the type's uses compile, so that they add none.
pub fn flat_file_stand_in(file: &File, errors: TokenStream) -> TokenStream {
    let target = Target::new(file.input);
    let (layout, bodies) =
        (quote!(__flatfile::Layout::STAND_IN), [quote!(__flatfile::None), quote!()]);
    let nested = nested_impl(&target, &[], layout, bodies);
    let flat_file = flat_file_impl(&target, &[], quote!());
    let wrappers = group::wrappers(file, &target);
    let stand_in = sealed(&file.runtime, quote!(#nested #flat_file #wrappers));
    quote!(#errors #stand_in)
}
