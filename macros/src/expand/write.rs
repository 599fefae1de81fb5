//! The body of the writer: one call for each field.

use super::{
    bind_resolved, blame, constructor, counter, field_trait, resolved, resolved_item, scope, value,
    variant_index,
};
use crate::model::{Field, File, Record, Role};
use proc_macro2::TokenStream;
use quote::quote;

pub fn body(file: &File) -> TokenStream {
    let arms = file.records.iter().enumerate().map(|(index, record)| arm(file, record, index));
    let validate = validate_record(&file.validate);
    let choose = file.is_choice().then(|| {
        let variant = variant_index(file);
        quote!(__writer.choose(__field, __flatfile::References::<__S>::SELECTOR, #variant);)
    });
    quote! {
        #choose
        let __entered = __writer.enter(__field, __element);
        match self { #(#arms)* }
        #validate
        __writer.leave(__field, __entered);
    }
}

fn validate_record(validate: &Option<syn::ExprPath>) -> Option<TokenStream> {
    let verdict = blame::verdict(validate.as_ref()?, quote!(self));
    Some(quote!(__writer.validate(__flatfile::None, || #verdict);))
}

fn arm(file: &File, record: &Record, variant: usize) -> TokenStream {
    let scope = &scope(file, variant, quote!(__S));
    let (resolved_fields, constructor, validate) = (
        bind_resolved(record, scope),
        constructor(file, record),
        validate_record(&record.validate),
    );
    let members = record.members().chain(record.filled()).map(|field| &field.member);
    let values = (0..record.fields.len()).map(value);
    let puts =
        record.members().enumerate().map(|(index, field)| member(record, field, index, scope));
    let filled = (record.members().count()..).zip(record.filled()).map(filled);
    let is_wrapper = record.is_newtype;
    let variant = file.is_enum().then(|| quote!(__writer.variant(#variant, #is_wrapper);));
    quote!(#constructor { #(#members: #values,)* .. } => {
        #resolved_fields #variant #(#puts)* #(#filled)* #validate
    })
}

fn filled((slot, field): (usize, &Field)) -> TokenStream {
    let (ty, value) = (&field.syntax.ty, value(slot));
    match field.role {
        Role::FileName => {
            quote!(__writer.file_name(#slot, <#ty as __flatfile::FileName<'__r>>::path(#value));)
        }
        _ => quote!(__writer.number(#slot, <__flatfile::NumberOf<#ty>>::native(#value));),
    }
}

fn member(record: &Record, field: &Field, index: usize, scope: &TokenStream) -> TokenStream {
    let (ty, own, bound) = (field.value_type(), resolved(index), field_trait(field));
    let value = super::value(index);
    let count = counter(record, field).map(|(counter, span)| {
        let (addend, amount) = (blame::addend(span), blame::amount(span));
        let (counter, count) = (resolved(counter), super::value(counter));
        quote! {
            let #addend = #count;
            let _ = #amount;
            __writer.count(#own, #counter, #addend, #value);
        }
    });
    let validate = field.validate.as_ref().map(|check| {
        let verdict = blame::verdict(check, quote!(#value));
        quote!(__writer.validate(__flatfile::Some(#own), || #verdict);)
    });
    let put = match (&field.role, &field.count) {
        (Role::With(module), _) => {
            let write = blame::function(module, "write");
            let write = quote!(|__value, __text| #write(__value, __text));
            quote!(<__flatfile::With<#ty>>::put(#value, __writer, #own, #write))
        }
        (Role::Flatten, _) => {
            let inner = quote!(__flatfile::Inner<#scope, #index>);
            quote!(<#ty as __flatfile::Nested<'__r>>::put::<#inner>(#value, __writer, #own, 0))
        }
        (Role::Area, _) => quote!(__writer.area(#value, #own)),
        (Role::Separated, _) => {
            let item = resolved_item(record, index, scope);
            quote!(<#ty as #bound>::put(#value, __writer, #own, #item))
        }
        (Role::Column | Role::Remainder, None) => {
            quote!(<#ty as #bound>::__put(#value, __writer, #own, 0))
        }
        _ => quote!(<#ty as #bound>::put(#value, __writer, #own)),
    };
    if field.redefines.is_none() {
        return quote!(#count #validate #put;);
    }
    let view = &field.syntax.ty;
    let inner = quote!(<#view as __flatfile::View>::inner(#value));
    quote!(__writer.view(#inner, #own, |#value, __writer| { #validate #put; });)
}
