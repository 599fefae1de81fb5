//! The syntax of an attribute: a list of names, each with its tokens.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Ident, Token};

/// `name`, `name = value` or `name(list)`.
pub struct Setting {
    pub name: String,
    pub ident: Ident,
    pub value: Option<TokenStream>,
    pub list: Option<TokenStream>,
}

impl Setting {
    /// Goes on after a mistake, so that the other options still count.
    pub fn parse_all(tokens: TokenStream) -> Vec<syn::Result<Setting>> {
        let all = |input: ParseStream| {
            let mut all = Vec::new();
            while !input.is_empty() {
                all.push(input.parse::<Setting>());
                let is_read = all.last().is_some_and(Result::is_ok);
                if is_read && !input.is_empty() && !input.peek(Token![,]) {
                    all.push(Err(input.error("expected `,` or `=`")));
                }
                value_tokens(input)?;
                input.parse::<Option<Token![,]>>()?;
            }
            Ok(all)
        };
        all.parse2(tokens).unwrap_or_else(|error| vec![Err(error)])
    }

    pub fn is_bare(&self) -> bool {
        self.value.is_none() && self.list.is_none()
    }

    /// What an error about this option points at.
    pub fn culprit(&self) -> TokenStream {
        self.value.clone().unwrap_or_else(|| self.ident.to_token_stream())
    }
}

impl Parse for Setting {
    fn parse(input: ParseStream) -> syn::Result<Setting> {
        let ident = Ident::parse_any(input)
            .map_err(|error| syn::Error::new(error.span(), "expected an option's name"))?;
        let mut setting =
            Setting { name: ident.unraw().to_string(), ident, value: None, list: None };
        if input.peek(syn::token::Paren) {
            let list;
            syn::parenthesized!(list in input);
            setting.list = Some(list.parse()?);
        } else if let Some(equals) = input.parse::<Option<Token![=]>>()? {
            let value = value_tokens(input)?;
            if value.is_empty() {
                return Err(syn::Error::new(equals.span, "expected a value after `=`"));
            }
            setting.value = Some(value);
        }
        Ok(setting)
    }
}

/// The tokens up to the next comma that is not between the angle brackets of a path.
fn value_tokens(input: ParseStream) -> syn::Result<TokenStream> {
    let (mut tokens, mut depth, mut previous) = (TokenStream::new(), 0, ':');
    while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
        let token: TokenTree = input.parse()?;
        let mark = if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' };
        match mark {
            '<' if previous == ':' || depth > 0 => depth += 1,
            '>' if previous != '-' && depth > 0 => depth -= 1,
            _ => {}
        }
        previous = mark;
        tokens.extend([token]);
    }
    Ok(tokens)
}
