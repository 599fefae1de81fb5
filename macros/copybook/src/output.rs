//! The declarations, and how they are spelled as Rust.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::path::PathBuf;

/// The contents of the module.
pub struct Declarations {
    /// In the copybook's order, each before those that it holds.
    pub types: Vec<Type>,
    /// The user's own items, and any function that the types share.
    pub others: TokenStream,
    /// The copybook and all that it copies.
    pub files: Vec<PathBuf>,
}

/// A struct or an enum.
pub struct Type {
    /// Its docs, derives and options.
    pub attributes: TokenStream,
    /// Its name.
    pub ident: Ident,
    /// `<'a>`, or nothing.
    pub generics: TokenStream,
    /// Its fields or variants.
    pub body: Body,
    /// The `impl`s for its conditions and its values.
    pub implementations: TokenStream,
}

/// What stands between a type's braces.
pub enum Body {
    /// The fields of a struct.
    Struct(Vec<Field>),
    /// The variants of an enum.
    Enum(Vec<Variant>),
}

/// A variant of an enum.
pub struct Variant {
    /// Its docs and options.
    pub attributes: TokenStream,
    /// Its name.
    pub ident: Ident,
    /// The type that it wraps, if it has no fields.
    pub wrapped: Option<TokenStream>,
    /// Its named fields.
    pub fields: Vec<Field>,
}

/// A field of a struct or a variant.
pub struct Field {
    /// Its docs and options.
    pub attributes: TokenStream,
    /// Its name.
    pub ident: Ident,
    /// Its type.
    pub ty: TokenStream,
    /// The item's name in the copybook.
    pub name: String,
    /// Counted from 0 at the record's start, for the first occurrence, with all tables full.
    pub offset: usize,
    /// What all its occurrences take.
    pub length: usize,
}

impl ToTokens for Declarations {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Declarations { types, others, .. } = self;
        tokens.extend(quote!(#(#types)* #others));
    }
}

impl ToTokens for Type {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Type { attributes, ident, generics, body, implementations } = self;
        let item = match body {
            Body::Struct(fields) => {
                let fields = fields
                    .iter()
                    .map(|Field { attributes, ident, ty, .. }| quote!(#attributes pub #ident: #ty));
                quote!(struct #ident #generics { #(#fields,)* })
            }
            Body::Enum(variants) => quote!(enum #ident #generics { #(#variants,)* }),
        };
        tokens.extend(quote!(#attributes pub #item #implementations));
    }
}

impl ToTokens for Variant {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Variant { attributes, ident, wrapped, fields } = self;
        let fields = fields
            .iter()
            .map(|Field { attributes, ident, ty, .. }| quote!(#attributes #ident: #ty));
        tokens.extend(match wrapped {
            Some(ty) => quote!(#attributes #ident(#ty)),
            None => quote!(#attributes #ident { #(#fields,)* }),
        });
    }
}
