//! The derived type's generics. A record borrows from one reader, so all its lifetimes are one.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ConstParam, DeriveInput, GenericParam, TypeParam};

pub struct Target<'a>(&'a DeriveInput);

impl<'a> Target<'a> {
    pub fn new(input: &'a DeriveInput) -> Target<'a> {
        Target(input)
    }

    pub fn is_owned(&self) -> bool {
        self.0.generics.lifetimes().next().is_none()
    }

    /// Whether it has type or const parameters.
    pub fn is_generic(&self) -> bool {
        self.0.generics.lifetimes().count() < self.0.generics.params.len()
    }

    pub fn is_generic_in(&self, ty: &syn::Type) -> bool {
        fn mentions(tokens: TokenStream, generics: &syn::Generics) -> bool {
            tokens.into_iter().any(|token| match token {
                TokenTree::Ident(ident) => {
                    generics.type_params().any(|parameter| parameter.ident == ident)
                }
                TokenTree::Group(group) => mentions(group.stream(), generics),
                _ => false,
            })
        }
        self.is_generic() && mentions(ty.to_token_stream(), &self.0.generics)
    }

    pub fn with_lifetime(&self, lifetime: &TokenStream) -> TokenStream {
        let (ident, (_, arguments, _)) = (&self.0.ident, self.0.generics.split_for_impl());
        self.replace_lifetimes(quote!(#ident #arguments), lifetime)
    }

    fn replace_lifetimes(&self, tokens: TokenStream, lifetime: &TokenStream) -> TokenStream {
        if self.is_owned() {
            return tokens;
        }
        let (mut replaced, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
        let is_ours = |token: &TokenTree| {
            let TokenTree::Ident(ident) = token else { return false };
            self.0.generics.lifetimes().any(|own| own.lifetime.ident == *ident)
        };
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Punct(mark)
                    if mark.as_char() == '\'' && tokens.next_if(is_ours).is_some() =>
                {
                    lifetime.to_tokens(&mut replaced)
                }
                TokenTree::Group(group) => {
                    let mut new = Group::new(
                        group.delimiter(),
                        self.replace_lifetimes(group.stream(), lifetime),
                    );
                    new.set_span(group.span());
                    new.to_tokens(&mut replaced);
                }
                token => token.to_tokens(&mut replaced),
            }
        }
        replaced
    }

    fn predicates(&self) -> impl Iterator<Item = &syn::WherePredicate> {
        self.0.generics.where_clause.iter().flat_map(|clause| &clause.predicates)
    }

    /// An implementation in which every lifetime is `'__r`.
    pub fn impl_for_reading(
        &self,
        name: TokenStream,
        bounds: &[TokenStream],
        items: TokenStream,
    ) -> TokenStream {
        let (mut parameters, predicates) = (TokenStream::new(), self.predicates());
        // The defaults are left out, which an implementation may not have.
        for parameter in &self.0.generics.params {
            parameters.extend(match parameter {
                GenericParam::Lifetime(_) => continue,
                GenericParam::Type(TypeParam { attrs, ident, bounds, .. }) => {
                    quote!(#(#attrs)* #ident: #bounds,)
                }
                GenericParam::Const(ConstParam { attrs, ident, ty, .. }) => {
                    quote!(#(#attrs)* const #ident: #ty,)
                }
            });
        }
        let (lifetime, ty) = (quote!('__r), self.with_lifetime(&quote!('__r)));
        let whole = quote! {
            #[automatically_derived]
            impl<'__r, #parameters> #name for #ty where #(#predicates,)* #(#bounds,)* { #items }
        };
        self.replace_lifetimes(whole, &lifetime)
    }

    /// An implementation for the type as declared, wherever it can be read.
    pub fn impl_for_any(
        &self,
        name: TokenStream,
        bounds: &[TokenStream],
        items: TokenStream,
    ) -> TokenStream {
        let (ident, (parameters, arguments, _)) = (&self.0.ident, self.0.generics.split_for_impl());
        let (borrowed, predicates) = (self.with_lifetime(&quote!('__any)), self.predicates());
        let readable =
            self.is_generic().then(|| quote!(for<'__any> #borrowed: __flatfile::Nested<'__any>,));
        let lasting = self
            .0
            .generics
            .type_params()
            .filter(|_| !self.is_owned())
            .map(|parameter| &parameter.ident);
        quote! {
            #[automatically_derived]
            impl #parameters #name for #ident #arguments
            where #(#predicates,)* #(#bounds,)* #readable #(#lasting: 'static,)*
            { #items }
        }
    }
}
