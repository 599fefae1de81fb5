//! Emitting code from a model that has been checked.
//!
//! All of it stands in an anonymous constant, and names everything through `__flatfile`, the
//! runtime's hidden module, so that nothing in the user's scope can change its meaning.

mod assertions;
mod constant;
mod field;
mod generics;
mod layout;
mod read;
mod totals;
mod write;

use crate::model::{File, Record, Role};
pub use field::{field, field_stand_in};
use generics::Target;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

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

fn spec(index: usize) -> Ident {
    format_ident!("__spec{index}")
}

fn value(index: usize) -> Ident {
    format_ident!("__value{index}")
}

/// The type that says where a record stands, given that of its file.
fn scope(file: &File, index: usize, outer: TokenStream) -> TokenStream {
    if file.is_enum() { quote!(__flatfile::Variant<#outer, #index>) } else { outer }
}

fn bind_specs(record: &Record, scope: &TokenStream) -> TokenStream {
    let (count, specs) = (record.members().count(), (0..record.members().count()).map(spec));
    quote!(let [#(#specs),*] = __flatfile::Specs::<#scope, #count>::ALL;)
}

/// The path that builds or matches a record.
fn constructor(file: &File, record: &Record) -> TokenStream {
    let ident = record.ident;
    if file.is_enum() { quote!(Self::#ident) } else { quote!(Self) }
}

/// The trait through which a field is read and written.
fn field_trait(field: &crate::model::Field) -> Option<TokenStream> {
    Some(match (&field.role, &field.count) {
        (Role::Column, None) => quote!(__flatfile::Field<'__r>),
        (Role::Column, Some(_)) => quote!(__flatfile::Counted<'__r>),
        (Role::Flatten, None) => quote!(__flatfile::Group<'__r>),
        (Role::Flatten, Some(_)) => quote!(__flatfile::CountedGroups<'__r>),
        (Role::Rest, _) => quote!(__flatfile::Rest),
        _ => return None,
    })
}

/// What a generic type's fields must implement.
fn bounds(file: &File, target: &Target) -> Vec<TokenStream> {
    let fields = file
        .records
        .iter()
        .flat_map(|record| &record.fields)
        .filter(|field| target.is_generic_in(&field.syntax.ty));
    let bounds = fields.flat_map(|field| {
        let takes_default = matches!(field.default, Some(None))
            || (matches!(field.role, Role::Skip) && field.default.is_none());
        let (ty, default) = (&field.syntax.ty, takes_default.then(|| quote!(__flatfile::Default)));
        field_trait(field).into_iter().chain(default).map(move |bound| quote!(#ty: #bound))
    });
    bounds.collect()
}

pub fn flat_file(file: &File) -> TokenStream {
    let target = Target::new(file.input);
    let (dialect, layout) = (constant::Emit::emit(&file.dialect), layout::layout(file));
    let (read, put, inline) = (read::body(file), write::body(file), inline());
    let has_with = file
        .records
        .iter()
        .flat_map(|record| &record.fields)
        .any(|field| matches!(field.role, Role::With(_)));
    let has_defaults = file.dialect.missing_columns.is_some();
    let imports = (has_with || has_defaults).then(|| {
        quote!(
            use __flatfile::fallbacks::*;
        )
    });
    let items = quote! {
        const LAYOUT: &'static __flatfile::Layout = &#layout;

        #inline
        fn read<__S: __flatfile::Scope>(__cursor: &mut __flatfile::Cursor<'__r>, __spec: &'static __flatfile::Spec, __element: __flatfile::usize) -> __flatfile::Option<Self> {
            #read
        }

        #inline
        fn put<__S: __flatfile::Scope>(&self, __sink: &mut __flatfile::Sink<'_>, __spec: &'static __flatfile::Spec, __element: __flatfile::usize) {
            #put
        }
    };
    let group =
        target.impl_for_reading(quote!(__flatfile::Group<'__r>), &bounds(file, &target), items);
    let (assertions, assert) = assertions::assertions(file, &target);
    let flat_file = flat_file_impl(&target, assert, totals::methods(file));
    sealed(
        &file.runtime,
        quote! {
            #imports
            const __DIALECT: &__flatfile::dialect::Dialect<'static> = &#dialect;
            #group
            #flat_file
            #assertions
        },
    )
}

fn flat_file_impl(target: &Target, assert: TokenStream, methods: TokenStream) -> TokenStream {
    let [borrowed, lasting, any] =
        [quote!('__r), quote!('static), quote!('_)].map(|lifetime| target.with_lifetime(&lifetime));
    let inline = inline();
    let flat_file = target.impl_for_any(quote!(__flatfile::FlatFile), quote! {
        type Record<'__r> = #borrowed;
        const LAYOUT: &'static __flatfile::Layout = <#lasting as __flatfile::Group<'static>>::LAYOUT;

        #inline
        fn __read<'__r>(__cursor: &mut __flatfile::Cursor<'__r>) -> __flatfile::Option<Self::Record<'__r>> {
            #assert
            <#borrowed as __flatfile::Group<'__r>>::read::<__flatfile::Root<#lasting>>(__cursor, &__flatfile::Spec::ROOT, 0)
        }

        #inline
        fn __write(&self, __sink: &mut __flatfile::Sink<'_>) {
            #assert
            <#any as __flatfile::Group<'_>>::put::<__flatfile::Root<#lasting>>(self, __sink, &__flatfile::Spec::ROOT, 0);
        }

        #methods
    });
    let owned = target.is_owned().then(|| target.impl_for_any(quote!(__flatfile::Owned), quote!()));
    quote!(#flat_file #owned)
}

/// Beside the errors, an implementation that lets the type's uses compile, so that they add none.
pub fn flat_file_stand_in(file: &File, errors: TokenStream) -> TokenStream {
    let target = Target::new(file.input);
    let items = quote! {
        const LAYOUT: &'static __flatfile::Layout = &__flatfile::Layout::STAND_IN;

        fn read<__S: __flatfile::Scope>(_: &mut __flatfile::Cursor<'__r>, _: &'static __flatfile::Spec, _: __flatfile::usize) -> __flatfile::Option<Self> {
            __flatfile::None
        }

        fn put<__S: __flatfile::Scope>(&self, _: &mut __flatfile::Sink<'_>, _: &'static __flatfile::Spec, _: __flatfile::usize) {}
    };
    let (group, flat_file) = (
        target.impl_for_reading(quote!(__flatfile::Group<'__r>), &[], items),
        flat_file_impl(&target, quote!(), quote!()),
    );
    let stand_in = sealed(&file.runtime, quote!(#group #flat_file));
    quote!(#errors #stand_in)
}
