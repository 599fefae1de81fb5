//! Reading `#[flatfile(…)]`: first as names with tokens, then each as what its name calls for.

pub mod dialect;
pub mod naming;
pub mod record;
pub mod style;
pub mod values;
mod vocabulary;

use crate::errors::{Errors, nearest};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::cell::Cell;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Token};
use vocabulary::Files;
pub use vocabulary::Place;

/// `name`, `name = value` or `name(list)`.
pub struct Setting {
    pub name: String,
    pub ident: Ident,
    pub value: Option<TokenStream>,
    pub list: Option<TokenStream>,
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
        } else if input.parse::<Option<Token![=]>>()?.is_some() {
            setting.value = Some(value_tokens(input)?);
        }
        Ok(setting)
    }
}

/// The tokens up to the next comma that is not between the angle brackets of a path.
fn value_tokens(input: ParseStream) -> syn::Result<TokenStream> {
    let (mut tokens, mut depth, mut may_open) = (TokenStream::new(), 0, true);
    while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
        let token: TokenTree = input.parse()?;
        let mark = if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' };
        depth +=
            i32::from(mark == '<' && (may_open || depth > 0)) - i32::from(mark == '>' && depth > 0);
        may_open = mark == ':';
        tokens.extend([token]);
    }
    if tokens.is_empty() { Err(input.error("expected a value after `=`")) } else { Ok(tokens) }
}

impl Setting {
    /// What an error about this option points at.
    pub fn culprit(&self) -> TokenStream {
        self.value.clone().unwrap_or_else(|| self.ident.to_token_stream())
    }
}

/// The options on one item.
pub struct Settings<'e> {
    all: Vec<Setting>,
    pub errors: &'e Errors,
    /// Whether some option could not be read, so that rules about the rest might mislead.
    is_flawed: Cell<bool>,
}

impl<'e> Settings<'e> {
    pub fn new(attributes: &[Attribute], place: Place, errors: &'e Errors) -> Settings<'e> {
        let mut settings = Settings { all: Vec::new(), errors, is_flawed: Cell::new(false) };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("flatfile"))
        {
            settings.add(attribute.meta.require_list().map(|list| list.tokens.clone()), place);
        }
        settings
    }

    /// The options between the parentheses of `outer`.
    pub fn inside(&self, outer: &Setting, names: &'static [&'static str]) -> Settings<'e> {
        let mut settings =
            Settings { all: Vec::new(), errors: self.errors, is_flawed: Cell::new(false) };
        let misuse = || {
            syn::Error::new(
                outer.ident.span(),
                format!("`{}` takes `{}` in parentheses", outer.name, names.join("`, `")),
            )
        };
        settings.add(
            if outer.value.is_some() {
                Err(misuse())
            } else {
                Ok(outer.list.clone().unwrap_or_default())
            },
            Place::Inside(names),
        );
        self.is_flawed.set(self.is_flawed() || settings.is_flawed());
        settings
    }

    fn add(&mut self, tokens: syn::Result<TokenStream>, place: Place) {
        let known = place.options();
        let parsed = tokens
            .and_then(|tokens| Punctuated::<Setting, Token![,]>::parse_terminated.parse2(tokens));
        for setting in parsed.map_err(|error| self.fail(error)).unwrap_or_default() {
            let (name, span) = (setting.name.as_str(), setting.ident.span());
            if !known.contains(&name) {
                self.fail(syn::Error::new(span, misplaced(name, place, &known)));
                // What was meant still decides the kind of file, or every width would be an error.
                if nearest(name, ["fixed", "fixed_width"]).is_some() && known.contains(&"fixed") {
                    self.all.push(Setting {
                        name: "fixed".into(),
                        value: None,
                        list: None,
                        ..setting
                    });
                }
            } else if self.has(name) && !vocabulary::REPEATABLE.contains(&name) {
                self.errors.at(span, format!("`{name}` is given twice"));
            } else {
                self.all.push(setting);
            }
        }
    }

    /// Drops the options of the other kind of file, each with an error.
    pub fn keep_those_for(&mut self, is_fixed: bool) {
        let other = if is_fixed { Files::Delimited } else { Files::Fixed };
        let is_other = |setting: &mut Setting| {
            vocabulary::find(&setting.name).is_some_and(|(_, files)| files == other)
        };
        for Setting { name, ident, .. } in self.all.extract_if(.., is_other).collect::<Vec<_>>() {
            let message = match is_fixed {
                true => format!("`{name}` is for delimited files, and this type is `fixed`"),
                false => {
                    format!("`{name}` is for fixed-width files; add `fixed` to the type's options")
                }
            };
            self.fail(syn::Error::new(ident.span(), message));
        }
    }

    pub fn fail(&self, error: syn::Error) {
        self.is_flawed.set(true);
        self.errors.push(error);
    }

    pub fn is_flawed(&self) -> bool {
        self.is_flawed.get()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.all.iter()
    }

    pub fn find(&self, name: &str) -> Option<&Setting> {
        self.all.iter().find(|setting| setting.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn span(&self, name: &str) -> Option<Span> {
        self.find(name).map(|setting| setting.ident.span())
    }

    /// An option that takes no value.
    pub fn flag(&self, name: &str) -> bool {
        let setting = self.find(name);
        if let Some(setting) =
            setting.filter(|setting| setting.value.is_some() || setting.list.is_some())
        {
            self.fail(syn::Error::new_spanned(
                setting.culprit(),
                format!("`{name}` takes no value"),
            ));
        }
        setting.is_some()
    }

    /// An option that is on by its name alone, and also takes `true` or `false`.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.flag_or(name, true, values::boolean)
    }

    pub fn flag_or<T>(
        &self,
        name: &str,
        bare: T,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        let setting = self.find(name)?;
        if setting.value.is_none() && setting.list.is_none() {
            Some(bare)
        } else {
            self.value(setting, parse)
        }
    }

    pub fn get<T>(
        &self,
        name: &str,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        self.value(self.find(name)?, parse)
    }

    pub fn value<T>(
        &self,
        setting: &Setting,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        let name = &setting.name;
        let outcome = match setting.value.clone() {
            None => Err(syn::Error::new(
                setting.ident.span(),
                format!("`{name}` needs a value, as in `{name} = …`"),
            )),
            Some(tokens) => parse.parse2(tokens).map_err(|error| {
                syn::Error::new(
                    error.span(),
                    error.to_string().replace(values::OPTION, &format!("`{name}`")),
                )
            }),
        };
        outcome.map_err(|error| self.fail(error)).ok()
    }

    /// Reports a broken rule at the first of its options that stands here.
    pub fn report(&self, problem: &flatfile_dialect::Problem) -> bool {
        let setting = problem.options.iter().find_map(|option| self.find(option));
        setting.map(|setting| self.errors.on(setting.culprit(), &problem.message)).is_some()
    }
}

fn misplaced(name: &str, place: Place, known: &[&str]) -> String {
    let synonym = vocabulary::SYNONYMS
        .iter()
        .find(|(other, ours)| *other == name && known.contains(ours))
        .map(|(_, ours)| *ours);
    match (vocabulary::find(name), synonym.or_else(|| nearest(name, known.iter().copied())), place)
    {
        (_, None, Place::Inside(_)) => {
            format!("unknown option `{name}`; here there are `{}`", known.join("`, `"))
        }
        (Some((places, _)), _, place) if !matches!(place, Place::Inside(_)) => {
            let places: Vec<_> = places.iter().take(2).map(|place| place.noun()).collect();
            format!("`{name}` belongs on {}, not on {}", places.join(" or "), place.noun())
        }
        (_, Some(nearest), _) => format!("unknown option `{name}`; did you mean `{nearest}`?"),
        (_, None, _) => format!("unknown option `{name}`"),
    }
}
