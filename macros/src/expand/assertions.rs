//! Asserting the checks that need types, each at the token that it is about.

use super::generics::Target;
use super::scope;
use crate::model::{Field, File, Record};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

/// Returns the items, and a statement that forces them where they are generic. Those are
/// evaluated only once the type is used, and so on `cargo build` but not on `cargo check`.
pub fn assertions(
    file: &File,
    target: &Target,
    bounds: &[TokenStream],
) -> (TokenStream, TokenStream) {
    if !target.is_generic() {
        let lasting = target.with_lifetime(&quote!('static));
        let asserts = asserts(file, &quote!(__flatfile::Root<#lasting>));
        return (quote!(#(const _: () = #asserts;)*), TokenStream::new());
    }
    // `Root` needs `FlatFile`, which a type that is only flattened may not implement.
    let own_scope = quote! {
        const SITE: &'static __flatfile::Site<'static> =
            &__flatfile::Site::root(<Self as __flatfile::Nested<'__r>>::LAYOUT);
    };
    let own_scope = target.impl_for_reading(quote!(__flatfile::Scope), bounds, own_scope);
    let asserts = asserts(file, &quote!(Self));
    let checked = quote!(const CHECKED: () = { #(#asserts)* };);
    let checked = target.impl_for_reading(quote!(__Checked), bounds, checked);
    (
        quote!(trait __Checked { const CHECKED: (); } #own_scope #checked),
        quote!(let () = <Self as __Checked>::CHECKED;),
    )
}

fn asserts(file: &File, root: &TokenStream) -> Vec<TokenStream> {
    let whole = quote!(<#root as __flatfile::Scope>::LAYOUT);
    let mut checks = Vec::new();
    let dropping = ["header", "skip_rows", "footer_rows", "skip_until", "footer_from"];
    if let Some(span) = dropping.into_iter().find_map(|option| file.settings.span(option))
        && !file.dialect.has_lines()
    {
        checks.push((span, quote!(check_file(#whole))));
    }
    checks.extend(file.settings.span("block").map(|span| (span, quote!(check_block(#whole)))));
    checks.extend(file.settings.span("by").map(|span| (span, quote!(check_file_selector(#whole)))));
    for (index, record) in file.records.iter().enumerate() {
        checks.extend(record_checks(file, record, &scope(file, index, root.clone())));
        if index > 0 && !file.is_choice() {
            checks.push((record.ident.span(), quote!(check_variant(#whole, #index))));
        }
    }
    checks.into_iter().map(|(span, check)| assertion(span, check)).collect()
}

/// A statement that panics at this span if the call of the runtime's check finds a problem.
pub fn assertion(span: Span, check: TokenStream) -> TokenStream {
    let problem = quote!(__problem);
    let panic = quote_spanned!(span=> ::core::panic!("{}", #problem.as_str()));
    quote!(if let __flatfile::Some(#problem) = __flatfile::#check { #panic })
}

fn record_checks(file: &File, record: &Record, scope: &TokenStream) -> Vec<(Span, TokenStream)> {
    let (count, layout) = (record.members().count(), quote!(<#scope as __flatfile::Scope>::LAYOUT));
    let resolved_fields = quote!(__flatfile::ResolvedFields::<#scope, #count>::ALL);
    let (mut checks, mut plain) = (Vec::new(), Vec::new());
    for (index, field) in record.members().enumerate() {
        match likely_culprit(record, field) {
            Some(span) => {
                checks.push((span, quote!(check_member(#layout, #resolved_fields, #index))))
            }
            None => plain.push(index),
        }
    }
    if !plain.is_empty() {
        checks.push((
            record.ident.span(),
            quote!(check_members(#layout, #resolved_fields, &[#(#plain),*])),
        ));
    }
    if record.length.is_some() {
        let own = record.settings(file).span("record_length");
        checks.push((own.unwrap_or(record.ident.span()), quote!(check_length(#layout))));
    }
    checks
}

/// Where to point for a field that is likely to have a problem. The rest share one assertion,
/// which builds faster, and whose message names the field.
fn likely_culprit(record: &Record, field: &Field) -> Option<Span> {
    let option = ["pic", "format", "start", "column", "count", "by", "redefines"]
        .into_iter()
        .find_map(|option| field.settings.find(option));
    let has_options =
        !field.settings.is_empty() || record.is_newtype || !record.constants.is_empty();
    let is_container = || {
        let spelling = field.syntax.ty.to_token_stream().to_string();
        spelling.contains('[') || spelling.contains("Vec") || spelling.matches("Option").count() > 1
    };
    option
        .map(|option| option.culprit().span())
        .or_else(|| (has_options || is_container()).then(|| field.culprit().span()))
}
