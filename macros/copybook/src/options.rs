//! The options of `#[flatfile(…)]`, kept as tokens, since it is the derive that judges them.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Meta};

#[derive(Clone, Default)]
pub struct Options(Vec<(String, Vec<TokenTree>)>);

impl Options {
    /// The options of this attribute, if it is `flatfile`'s.
    pub fn inside(attribute: &Attribute) -> Option<TokenStream> {
        match &attribute.meta {
            Meta::List(list) if list.path.is_ident("flatfile") => Some(list.tokens.clone()),
            _ => None,
        }
    }

    pub fn of(tokens: TokenStream) -> Options {
        let mut options = Options::default();
        options.add(tokens);
        options
    }

    /// Takes options that commas separate.
    pub fn add(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for option in
            tokens.split(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ','))
        {
            self.0.extend(option.first().map(|name| (name.to_string(), option.to_vec())));
        }
    }

    pub fn add_number(&mut self, name: &str, value: usize) {
        let (name, value) = (Ident::new(name, Span::call_site()), Literal::usize_unsuffixed(value));
        self.add(quote!(#name = #value));
    }

    /// Adds the others, in place of any of the same names.
    pub fn overlay(&mut self, others: &Options) {
        self.0.retain(|(name, _)| !others.has(name));
        self.0.extend(others.0.iter().cloned());
    }

    pub fn only(&self, names: &[&str]) -> Options {
        Options(self.0.iter().filter(|(name, _)| names.contains(&name.as_str())).cloned().collect())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|option| option.0 != name);
    }

    fn find(&self, name: &str) -> Option<&[TokenTree]> {
        self.0.iter().find(|option| option.0 == name).map(|option| &option.1[..])
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Whether it is given, and not as `false`.
    pub fn is_on(&self, name: &str) -> bool {
        self.value(name).is_some_and(|value| value.to_string() != "false")
    }

    pub fn span(&self, name: &str) -> Option<Span> {
        self.find(name).map(|tokens| tokens[0].span())
    }

    /// What follows its `=`.
    pub fn value(&self, name: &str) -> Option<TokenStream> {
        self.find(name).map(|tokens| tokens.iter().skip(2).cloned().collect())
    }

    pub fn text(&self, name: &str) -> Option<String> {
        syn::parse2::<syn::LitStr>(self.value(name)?).ok().map(|text| text.value())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        syn::parse2::<syn::LitInt>(self.value(name)?).ok()?.base10_parse().ok()
    }

    /// The attribute, or nothing if there are no options.
    pub fn attribute(&self) -> Option<TokenStream> {
        let options = self.0.iter().map(|(_, tokens)| quote!(#(#tokens)*));
        (!self.0.is_empty()).then(|| quote!(#[flatfile(#(#options),*)]))
    }
}
