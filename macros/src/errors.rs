//! Gathers mistakes, so that one build reports them all.

pub use flatfile_dialect::{nearest, unknown};
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use std::cell::RefCell;
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
    /// Keeps them sorted, so that they read from the top of the type to its bottom.
    pub fn push(&self, error: syn::Error) {
        let place = |error: &syn::Error| {
            let span = error.span().unwrap();
            (span.line(), span.column())
        };
        let mut errors = self.0.borrow_mut();
        let index = errors.partition_point(|earlier| place(earlier) <= place(&error));
        errors.insert(index, error);
    }

    pub fn at(&self, span: Span, message: impl Display) {
        self.push(syn::Error::new(span, message));
    }

    pub fn on(&self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn tokens(&self) -> Option<TokenStream> {
        let errors = self.0.borrow();
        (!errors.is_empty()).then(|| errors.iter().map(syn::Error::to_compile_error).collect())
    }
}
