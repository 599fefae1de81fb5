//! The body of the reader: one call for each field, all made even if one fails.

use super::{
    bind_resolved, blame, constructor, counter, field_trait, resolved, resolved_item, scope, value,
};
use crate::model::{Count, Field, File, Record, Role, member_name};
use flatfile_dialect::Missing;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub fn body(file: &File) -> TokenStream {
    let mut records = file
        .records
        .iter()
        .enumerate()
        .map(|(index, record)| record_body(file, record, &scope(file, index, quote!(__S))));
    let last = records.next_back();
    let indices = 0..records.len();
    let (choose, record) = if file.is_choice() {
        let selector = quote!(__flatfile::References::<__S>::SELECTOR);
        (
            quote!(let __variant = __reader.choose(__field, __element, #selector)?;),
            quote!(match __variant { #(#indices => #records,)* _ => #last }),
        )
    } else if file.records.len() > 1 {
        (quote!(), quote!(match __reader.variant() { #(#indices => #records,)* _ => #last }))
    } else {
        (quote!(), quote!(#last))
    };
    let record = validated(record, &file.validate);
    quote! {
        #choose
        let __entered = __reader.enter(__field, __element);
        let __record = #record;
        __reader.leave(__field, __entered);
        __record
    }
}

fn validated(record: TokenStream, validate: &Option<syn::ExprPath>) -> TokenStream {
    let Some(check) = validate else { return record };
    let verdict = blame::verdict(check, quote!(__record));
    quote!({
        let __record: __flatfile::Option<Self> = #record;
        __reader.validate_record(__record, |__record| #verdict)
    })
}

fn record_body(file: &File, record: &Record, scope: &TokenStream) -> TokenStream {
    let (resolved_fields, constructor) = (bind_resolved(record, scope), constructor(file, record));
    let (in_file, others): (Vec<_>, Vec<_>) =
        record.fields.iter().partition(|field| field.is_in_file());
    let reads =
        in_file.iter().enumerate().map(|(index, field)| member(file, record, field, index, scope));
    let reads = reads.chain(others.iter().map(|field| filled_in(field)));
    let values: Vec<_> = (0..record.fields.len()).map(value).collect();
    let members = in_file.iter().chain(&others).map(|field| &field.member);
    let whole = quote!(__flatfile::Some(#constructor { #(#members: #values),* }));
    let whole = match values.is_empty() {
        true => whole,
        false => quote!(match (#(#values,)*) {
            (#(__flatfile::Some(#values),)*) => #whole,
            _ => __flatfile::None,
        }),
    };
    let spares = bind_spares(record, &constructor);
    validated(
        quote!({ #resolved_fields #spares #(let #values = #reads;)* #whole }),
        &record.validate,
    )
}

fn spare(index: usize) -> Ident {
    format_ident!("__spare{index}")
}

/// Each member of the earlier record, if that is of this variant.
fn bind_spares(record: &Record, constructor: &TokenStream) -> TokenStream {
    let members = record.members().map(|field| &field.member);
    let spares: Vec<_> = (0..record.members().count()).map(spare).collect();
    let nones = spares.iter().map(|_| quote!(__flatfile::None));
    quote! {
        let (#(#spares,)*) = match __spare {
            __flatfile::Some(#constructor { #(#members: #spares,)* .. }) =>
                (#(__flatfile::Some(#spares),)*),
            _ => (#(#nones,)*),
        };
    }
}

fn default_value(field: &Field) -> TokenStream {
    let ty = &field.syntax.ty;
    match field.default.clone().flatten() {
        Some(text) if syn::parse2::<syn::LitStr>(text.clone()).is_ok() => {
            quote!(__flatfile::Some(<#ty as __flatfile::From<_>>::from(#text)))
        }
        Some(expression) => {
            quote!({ let __default: #ty = #expression; __flatfile::Some(__default) })
        }
        None => quote!(__flatfile::Some(<#ty as __flatfile::Default>::default())),
    }
}

fn member(
    file: &File,
    record: &Record,
    field: &Field,
    index: usize,
    scope: &TokenStream,
) -> TokenStream {
    let (ty, own, spare, bound) =
        (field.value_type(), resolved(index), spare(index), field_trait(field));
    let spare = if field.redefines.is_some() {
        quote!({ let _ = #spare; __flatfile::None })
    } else {
        quote!(#spare)
    };
    let inner =
        matches!(field.role, Role::Flatten).then(|| quote!(::<__flatfile::Inner<#scope, #index>>));
    let mut read = match (&field.role, counter(record, field)) {
        (_, Some((counter, span))) => {
            let (addend, amount) = (blame::addend(span), blame::amount(span));
            let (counter, count) = (resolved(counter), value(counter));
            quote!({
                if let __flatfile::Some(#addend) = &#count { let _ = #amount; }
                let #addend = &#count;
                let __count = __reader.count(#own, #counter, #addend);
                <#ty as #bound>::read #inner(__reader, #own, __count, #spare)
            })
        }
        _ if field.count.is_some() => {
            let count = match &field.count {
                Some(Count { counter: None, max }) => quote!(__flatfile::Some(#max)),
                _ => {
                    let counter = quote!(__flatfile::References::<#scope, #index>::COUNTER);
                    quote!(__reader.count_by(#own, #counter))
                }
            };
            quote!({
                let __count = #count;
                <#ty as #bound>::read #inner(__reader, #own, __count, #spare)
            })
        }
        (Role::Area, _) => quote!(__reader.area(#own).map(<#ty as __flatfile::From<_>>::from)),
        (Role::With(module), _) => {
            let parse = blame::function(module, "parse");
            quote!(<__flatfile::With<#ty>>::read(__reader, #own, #parse))
        }
        (Role::Flatten, _) => quote!(<#ty as #bound>::read #inner(__reader, #own, 0, #spare)),
        (Role::Separated, _) => {
            let item = resolved_item(record, index, scope);
            quote!(<#ty as #bound>::read(__reader, #own, #item, #spare))
        }
        (Role::Rest, _) => quote!(<#ty as #bound>::read(__reader, #own)),
        (Role::Repeated, _) => quote!(<#ty as #bound>::read(__reader, #own, #spare)),
        _ => quote!(<#ty as #bound>::__read(__reader, #own, 0, #spare)),
    };
    if field.default.is_some() {
        let default = default_value(field);
        read = quote!(if __reader.is_absent(#own) { #default } else { #read });
    } else if file.dialect.missing_columns == Some(Missing::Default) && field.has_own_column() {
        read = quote!(match __reader.is_missing(#own).then(__flatfile::DefaultOf::<#ty>::get) {
            __flatfile::Some(__default @ __flatfile::Some(_)) => __default,
            _ => #read,
        });
    }
    if let Some(check) = &field.validate {
        let verdict = blame::verdict(check, quote!(__value));
        read = quote!({
            let (__start, __value) = (__reader.start(#own), #read);
            __reader.validate::<#ty, _>(#own, __start, __value, |__value| #verdict)
        });
    }
    if field.redefines.is_none() {
        return read;
    }
    let view = &field.syntax.ty;
    quote!(__flatfile::Some(<#view as __flatfile::View>::wrap(match __reader.begin_view(#own) {
        __flatfile::Some(__start) => {
            let __value = #read;
            __reader.end_view(#own, __start, __value)
        }
        __flatfile::None => __flatfile::None,
    })))
}

fn filled_in(field: &Field) -> TokenStream {
    let (ty, name) = (&field.syntax.ty, member_name(&field.member));
    match field.role {
        Role::RowNumber { is_per_file } => quote!(__reader.row_number::<#ty>(#name, #is_per_file)),
        Role::LineNumber => quote!(__reader.line_number::<#ty>(#name)),
        Role::FileName => quote!(__reader.file_name::<#ty>()),
        _ => default_value(field),
    }
}
