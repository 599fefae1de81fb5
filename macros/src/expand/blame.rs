//! Code that bears the span of the user's token, so that a type error in it points there.
//!
//! Reader and writer often need the same thing of a type. The compiler prints identical errors
//! once, and one error for each span in a function, so both use the same tokens from here.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ExprPath;
use syn::spanned::Spanned;

fn last_span(path: &ExprPath) -> Span {
    path.path.segments.last().map_or_else(|| path.span(), |last| last.ident.span())
}

/// A function of a `with` module.
pub fn function(module: &ExprPath, name: &str) -> TokenStream {
    let name = Ident::new(name, last_span(module));
    quote_spanned!(name.span()=> #module::#name)
}

/// What the `validate` function says of the value.
pub fn verdict(check: &ExprPath, value: TokenStream) -> TokenStream {
    let checked = Ident::new("__checked", last_span(check));
    let call = quote_spanned!(checked.span()=> #check(#checked));
    quote!({
        let #checked = #value;
        let __verdict: __flatfile::Result<(), _> = #call;
        __verdict
    })
}

/// The local that holds a reference to a total or a count.
pub fn addend(span: Span) -> Ident {
    Ident::new("__addend", span)
}

/// The amount in that local. Where it goes unused, it keeps a later call from adding an error.
pub fn amount(span: Span) -> TokenStream {
    let addend = addend(span);
    quote_spanned!(span=> __flatfile::Addend::amount(#addend))
}
