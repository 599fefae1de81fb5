//! Rust's names for COBOL's, and the copybook's comments as docs.

use crate::tree::Item;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use std::collections::{HashMap, HashSet};

/// What declarations and patches name, and a generated type must not hide.
pub const TAKEN_TYPES: [&str; 9] =
    ["Self", "String", "Vec", "Option", "Some", "None", "Default", "Result", "Box"];

pub struct Naming<'s>(pub &'s [String]);

impl Naming<'_> {
    /// In small letters, and without the longest prefix that is to be stripped.
    fn words(&self, name: &str) -> Vec<String> {
        let name = name.to_lowercase();
        let rests = self.0.iter().filter_map(|prefix| name.strip_prefix(&prefix.to_lowercase()));
        let rest =
            rests.filter(|rest| rest.contains(char::is_alphanumeric)).min_by_key(|rest| rest.len());
        // The test also drops the few letters that Rust allows in no name.
        let is_letter = |letter: char| {
            letter.is_ascii_alphanumeric()
                || (letter.is_alphanumeric()
                    && syn::parse_str::<Ident>(&format!("{letter}_")).is_ok())
        };
        let words = rest
            .unwrap_or(&name)
            .split(['-', '_'])
            .map(|word| word.replace(|it| !is_letter(it), ""));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() { vec!["item".into()] } else { words }
    }

    pub fn snake(&self, name: &str) -> String {
        self.words(name).join("_")
    }

    pub fn field(&self, item: &Item) -> String {
        let name = guarded(self.snake(&spelling(item)));
        // These keywords cannot be raw.
        if ["self", "super", "crate"].contains(&name.as_str()) { name + "_" } else { name }
    }

    pub fn pascal(&self, item: &Item) -> String {
        let capitalized = |word: &String| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        };
        guarded(self.words(&spelling(item)).iter().map(capitalized).collect())
    }
}

fn spelling(item: &Item) -> String {
    match (&item.entry.name, &item.entry.clauses.redefines) {
        (None, Some(target)) => format!("{target}-VIEW"),
        _ => item.name().into(),
    }
}

fn guarded(name: String) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) { format!("_{name}") } else { name }
}

/// The names that have been given out in one scope.
#[derive(Default)]
pub struct Taken {
    names: HashSet<String>,
    /// The last number that each name has had, so that many namesakes need no search each.
    numbers: HashMap<String, usize>,
}

impl Taken {
    pub fn of(names: impl IntoIterator<Item = String>) -> Taken {
        Taken { names: names.into_iter().collect(), ..Taken::default() }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn into_names(self) -> Vec<String> {
        self.names.into_iter().collect()
    }

    /// Takes the name, or else the first that is free of `name_2`, `name_3` and so on.
    pub fn claim(&mut self, name: &str, separator: &str) -> String {
        self.claim_avoiding(name, separator, &HashSet::new())
    }

    pub fn claim_avoiding(
        &mut self,
        name: &str,
        separator: &str,
        kept: &HashSet<String>,
    ) -> String {
        let (mut free, number) = (name.to_owned(), self.numbers.entry(name.into()).or_insert(1));
        while kept.contains(&free) || !self.names.insert(free.clone()) {
            *number += 1;
            free = format!("{name}{separator}{number}");
        }
        free
    }
}

/// Raw, if it is a keyword.
pub fn ident(name: &str) -> Ident {
    match name {
        "Self" => Ident::new("Self_", Span::call_site()),
        _ if name == "gen" || syn::parse_str::<Ident>(name).is_err() => {
            Ident::new_raw(name, Span::call_site())
        }
        _ => Ident::new(name, Span::call_site()),
    }
}

/// The comments as plain text, in which Markdown finds nothing, and then the COBOL name.
pub fn docs(name: &str, comments: &[String]) -> TokenStream {
    let lines = comments.iter().filter(|line| line.contains(char::is_alphanumeric));
    let mut lines: Vec<_> = lines.map(|line| plain(line)).collect();
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push(format!(" `{name}`"));
    quote!(#(#[doc = #lines])*)
}

fn plain(comment: &str) -> String {
    let is_ornament = |letter: char| letter.is_whitespace() || "*-=".contains(letter);
    // The compiler refuses the characters that turn the direction of text.
    let is_hidden = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let mut text = String::new();
    for word in comment.replace(is_hidden, " ").trim_matches(is_ornament).split_whitespace() {
        text.push(' ');
        for letter in word.chars() {
            let ends_list_number =
                ".)".contains(letter) && text.trim_start().bytes().all(|it| it.is_ascii_digit());
            if ends_list_number || "\\`*_[]<>&~#|:@+".contains(letter) {
                text.push('\\');
            }
            text.push(letter);
        }
    }
    text
}
