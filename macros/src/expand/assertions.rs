//! Asserting the checks that need types, each at the token that it is about.

use super::generics::Target;
use super::scope;
use crate::model::{Field, File, Record};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

/// Returns the items, and a statement that forces them where they are generic. Those are
/// evaluated only once the type is used, and so on `cargo build` but not on `cargo check`.
pub fn assertions(file: &File, target: &Target) -> (TokenStream, TokenStream) {
    let lasting = target.with_lifetime(&quote!('static));
    let (root, whole) =
        (quote!(__flatfile::Root<#lasting>), quote!(<#lasting as __flatfile::FlatFile>::LAYOUT));
    let mut checks = Vec::new();
    if !file.dialect.has_lines() {
        let span = ["header", "skip_rows", "footer_rows"]
            .into_iter()
            .find_map(|option| file.settings.span(option));
        checks.extend(span.map(|span| (span, quote!(check_file(#whole)))));
    }
    for (index, record) in file.records.iter().enumerate() {
        checks.extend(record_checks(file, record, &scope(file, index, root.clone())));
        checks.extend(
            (index > 0).then(|| (record.ident.span(), quote!(check_variant(#whole, #index)))),
        );
    }
    let asserts = checks.into_iter().map(|(span, check)| {
        let problem = quote!(__problem);
        let panic = quote_spanned!(span=> ::core::panic!("{}", #problem.as_str()));
        quote!(if let __flatfile::Some(#problem) = __flatfile::#check { #panic })
    });
    if !target.is_generic() {
        return (quote!(#(const _: () = #asserts;)*), TokenStream::new());
    }
    let checked =
        target.impl_for_any(quote!(__Checked), quote!(const CHECKED: () = { #(#asserts)* };));
    (
        quote!(trait __Checked { const CHECKED: (); } #checked),
        quote!(let () = <Self as __Checked>::CHECKED;),
    )
}

fn record_checks(file: &File, record: &Record, scope: &TokenStream) -> Vec<(Span, TokenStream)> {
    let (count, layout) = (record.members().count(), quote!(<#scope as __flatfile::Scope>::LAYOUT));
    let specs = quote!(__flatfile::Specs::<#scope, #count>::ALL);
    let (mut checks, mut plain) = (Vec::new(), Vec::new());
    for (index, field) in record.members().enumerate() {
        match likely_culprit(record, field) {
            Some(span) => checks.push((span, quote!(check_member(#layout, #specs, #index)))),
            None => plain.push(index),
        }
    }
    checks
        .extend((!plain.is_empty()).then(|| {
            (record.ident.span(), quote!(check_members(#layout, #specs, &[#(#plain),*])))
        }));
    if record.length.is_some() {
        let own = record.variant_settings.as_ref().unwrap_or(&file.settings).span("record_length");
        checks.push((own.unwrap_or(record.ident.span()), quote!(check_length(#layout))));
    }
    checks
}

/// Where to point for a field that is likely to have a problem. The rest share one assertion,
/// which builds faster, and whose message names the field.
fn likely_culprit(record: &Record, field: &Field) -> Option<Span> {
    let option = ["pic", "format", "start", "column", "count"]
        .into_iter()
        .find_map(|option| field.settings.find(option));
    let has_options =
        field.settings.iter().next().is_some() || record.is_newtype || !record.constants.is_empty();
    let is_nested = || {
        let spelling = field.syntax.ty.to_token_stream().to_string();
        spelling.contains('[') || spelling.contains("Vec") || spelling.matches("Option").count() > 1
    };
    option
        .map(|option| option.culprit().span())
        .or_else(|| (has_options || is_nested()).then(|| field.culprit().span()))
}
