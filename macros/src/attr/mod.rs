//! Reading `#[flatfile(…)]`: first as names with tokens, then each as what its name calls for.

pub mod choice;
mod forms;
pub mod naming;
pub mod options;
pub mod record;
mod setting;
pub mod totals;
pub mod values;
mod vocabulary;

use crate::errors::{Errors, nearest};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
pub use setting::Setting;
use std::cell::Cell;
use syn::Attribute;
use syn::parse::{ParseStream, Parser};
use vocabulary::Files;
pub use vocabulary::Place;

type Reader<'r, T> = &'r dyn Fn(ParseStream) -> syn::Result<T>;

/// The options on one item.
pub struct Settings<'e> {
    all: Vec<Setting>,
    pub errors: &'e Errors,
    /// Whether some option could not be read, so that rules about the rest might mislead.
    is_flawed: Cell<bool>,
    /// The settings in whose parentheses these stand.
    outer: Option<&'e Settings<'e>>,
}

/// The kind of file that a type's own options declare.
pub enum FileKind {
    Fixed,
    Delimited,
    /// Delimited by default. Here all fixed-width options are one mistake, a forgotten `fixed`.
    Undeclared {
        is_reported: Cell<bool>,
    },
}

impl<'e> Settings<'e> {
    pub fn new(attributes: &[Attribute], place: Place, errors: &'e Errors) -> Settings<'e> {
        let mut settings = Settings::empty(errors, None);
        for attribute in attributes.iter().filter(|it| it.path().is_ident("flatfile")) {
            match attribute.meta.require_list() {
                Ok(list) => settings.add(list.tokens.clone(), place),
                Err(error) => settings.fail(error),
            }
        }
        settings
    }

    /// The options between the parentheses of `outer`.
    pub fn inside(&self, outer: &Setting, names: &'static [&'static str]) -> Settings<'_> {
        let mut settings = Settings::empty(self.errors, Some(self));
        if outer.value.is_some() {
            let message = format!("`{}` takes `{}` in parentheses", outer.name, names.join("`, `"));
            settings.fail(syn::Error::new(outer.ident.span(), message));
        }
        settings.add(outer.list.clone().unwrap_or_default(), Place::Inside(names));
        settings
    }

    /// Shows the `usage` of `outer` if one of these parts is missing, unless another is at fault.
    pub fn require(&self, outer: &Setting, parts: &[&str], usage: &str) {
        if !self.is_flawed() && !parts.iter().all(|part| self.has(part)) {
            self.fail(syn::Error::new(outer.ident.span(), format!("write `{usage}`")));
        }
    }

    fn empty(errors: &'e Errors, outer: Option<&'e Settings<'e>>) -> Settings<'e> {
        Settings { all: Vec::new(), errors, is_flawed: Cell::new(false), outer }
    }

    fn add(&mut self, tokens: TokenStream, place: Place) {
        for setting in Setting::parse_all(tokens) {
            match setting {
                Ok(setting) => self.admit(setting, place),
                Err(error) => self.fail(error),
            }
        }
    }

    fn admit(&mut self, setting: Setting, place: Place) {
        let (name, span) = (setting.name.as_str(), setting.ident.span());
        if !place.has_option(name) {
            self.fail(syn::Error::new(span, misplaced(name, place)));
            // What was meant still decides the kind of file, or a width would be an error.
            if nearest(name, ["fixed", "fixed_width"]).is_some() && place.has_option("fixed") {
                self.all.push(Setting { name: "fixed".into(), value: None, list: None, ..setting });
            }
        } else if self.has(name) && !vocabulary::REPEATABLE.contains(&name) {
            self.errors.at(span, format!("`{name}` is given twice"));
        } else {
            self.all.push(setting);
        }
    }

    pub fn file_kind(&self) -> FileKind {
        if self.has("fixed") {
            FileKind::Fixed
        } else if self.iter().any(|setting| is_for(Files::Delimited, setting)) {
            FileKind::Delimited
        } else {
            FileKind::Undeclared { is_reported: Cell::new(false) }
        }
    }

    /// Drops the options of the other kind of file, with an error.
    pub fn keep_those_for(&mut self, kind: &FileKind) {
        let other = if let FileKind::Fixed = kind { Files::Delimited } else { Files::Fixed };
        for Setting { name, ident, .. } in self.all.extract_if(.., |it| is_for(other, it)) {
            self.is_flawed.set(true);
            let reason = match kind {
                FileKind::Fixed => "delimited files, and this type is `fixed`",
                FileKind::Delimited => "fixed-width files, and this type is delimited",
                FileKind::Undeclared { is_reported } if is_reported.replace(true) => continue,
                FileKind::Undeclared { .. } => {
                    "fixed-width files; add `fixed` to the type's options"
                }
            };
            self.errors.at(ident.span(), format!("`{name}` is for {reason}"));
        }
    }

    pub fn fail(&self, error: syn::Error) {
        self.is_flawed.set(true);
        match self.outer {
            Some(outer) => outer.fail(error),
            None => self.errors.push(error),
        }
    }

    pub fn is_flawed(&self) -> bool {
        self.is_flawed.get()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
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
        if let Some(setting) = setting.filter(|setting| !setting.is_bare()) {
            let message = format!("`{name}` takes no value");
            self.fail(syn::Error::new_spanned(setting.culprit(), message));
        }
        setting.is_some()
    }

    /// An option that is on by its name alone, and also takes `true` or `false`.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.flag_or(name, true, &values::boolean)
    }

    /// An option that means `bare` by its name alone, and also takes a value.
    pub fn flag_or<T>(&self, name: &str, bare: T, parse: Reader<T>) -> Option<T> {
        let setting = self.find(name)?;
        let or_bare = |error: syn::Error| {
            syn::Error::new(
                error.span(),
                error.to_string().replacen("takes \"", "takes no value, or \"", 1),
            )
        };
        if setting.is_bare() {
            Some(bare)
        } else {
            self.value(setting, &|input| parse(input).map_err(or_bare))
        }
    }

    pub fn get<T>(&self, name: &str, parse: impl Fn(ParseStream) -> syn::Result<T>) -> Option<T> {
        self.value(self.find(name)?, &parse)
    }

    pub fn value<T>(&self, setting: &Setting, parse: Reader<T>) -> Option<T> {
        let mut value = None;
        let is_read = self.read(setting, &mut |input| {
            value = Some(parse(input)?);
            Ok(())
        });
        if is_read { value } else { None }
    }

    /// Whether `parse` takes the whole value. This is not generic, so that it is compiled once.
    fn read(
        &self,
        setting: &Setting,
        parse: &mut dyn FnMut(ParseStream) -> syn::Result<()>,
    ) -> bool {
        let name = &setting.name;
        let Some(tokens) = setting.value.clone() else {
            let message = format!("`{name}` needs a value, as in `{name} = …`");
            self.fail(syn::Error::new(setting.ident.span(), message));
            return false;
        };
        let whole = |input: ParseStream| {
            parse(input)?;
            match input.is_empty() {
                true => Ok(()),
                false => Err(input.error(format!("expected `,` after the value of `{name}`"))),
            }
        };
        let Err(error) = whole.parse2(tokens) else { return true };
        let message = error.to_string().replace(values::OPTION, &format!("`{name}`"));
        self.fail(syn::Error::new(error.span(), message));
        false
    }

    /// The path of the runtime crate.
    pub fn runtime(&self) -> TokenStream {
        let declared = self.get("crate", values::path);
        declared.map_or_else(|| quote!(::flatfile), ToTokens::into_token_stream)
    }

    /// Every name that `alias` gives.
    pub fn aliases(&self) -> Vec<&'static str> {
        let mut aliases = Vec::new();
        for setting in &self.all {
            if setting.name == "alias" {
                let names = self.value(setting, &values::one_or_list(values::text));
                aliases.extend_from_slice(names.unwrap_or_default());
            }
        }
        aliases
    }

    /// Reports a broken rule at the first of its options that stands here. Returns whether one does.
    pub fn report(&self, problem: &flatfile_dialect::Problem) -> bool {
        for option in &problem.options {
            if let Some(setting) = self.find(option) {
                self.errors.on(setting.culprit(), &problem.message);
                return true;
            }
        }
        false
    }
}

fn is_for(files: Files, setting: &Setting) -> bool {
    vocabulary::find(&setting.name).is_some_and(|(_, own)| own == files)
}

/// The message for a name that is no option of this place.
fn misplaced(name: &str, place: Place) -> String {
    let is_inside = matches!(place, Place::Inside(_));
    let synonym = vocabulary::SYNONYMS
        .into_iter()
        .find_map(|(other, ours)| (other == name && place.has_option(ours)).then_some(ours));
    if let Some((places, _)) = vocabulary::find(name).filter(|_| !is_inside) {
        let homes = match places {
            [first, second, ..] => format!("{} or {}", first.noun(), second.noun()),
            _ => places[0].noun().into(),
        };
        let guess = synonym.map_or(String::new(), |ours| format!("; did you mean `{ours}`?"));
        return format!("`{name}` belongs on {homes}, not on {}{guess}", place.noun());
    }
    match synonym.or_else(|| nearest(name, place.options())) {
        Some(nearest) => format!("unknown option `{name}`; did you mean `{nearest}`?"),
        None if is_inside => {
            format!("unknown option `{name}`; here there are `{}`", place.options().join("`, `"))
        }
        None => format!("unknown option `{name}`"),
    }
}
