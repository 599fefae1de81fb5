//! Rust names for what a file names in its own way.

use heck::{ToPascalCase, ToSnakeCase};
use proc_macro2::{Ident, Span};
use std::collections::HashSet;

/// A type of one of these names would hide one that the declarations use.
const RESERVED_TYPES: [&str; 7] = ["Box", "Option", "Self", "String", "Vec", "None", "Some"];

pub fn given_type(name: &str) -> Result<String, String> {
    match syn::parse_str::<Ident>(name) {
        Ok(ident) if ident == name && !RESERVED_TYPES.contains(&name) => Ok(name.to_owned()),
        _ => Err("it cannot be the name of a type".into()),
    }
}

/// The names in one struct or module, each of which is given out once.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// `fallback` serves for a text that has no ASCII letter or digit.
    pub fn of_field(&mut self, text: &str, fallback: &str) -> Ident {
        self.unique(words(text, fallback).to_snake_case(), "column_", "_")
    }

    pub fn of_type(&mut self, text: &str, fallback: &str) -> Ident {
        self.unique(words(text, fallback).to_pascal_case(), "Record", "")
    }

    fn unique(&mut self, mut stem: String, before_digit: &str, joint: &str) -> Ident {
        if stem.starts_with(|first: char| first.is_ascii_digit()) {
            stem.insert_str(0, before_digit);
        } else if stem == "gen" || given_type(&stem).is_err() {
            stem += if joint.is_empty() { "Record" } else { joint };
        }
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{}{joint}{number}", stem.trim_end_matches('_'));
        }
        Ident::new(&name, Span::call_site())
    }
}

/// Only ASCII is kept, as the compiler warns of many other letters in a name.
fn words(text: &str, fallback: &str) -> String {
    let words = text.replace(|character: char| !character.is_ascii_alphanumeric(), " ");
    if words.trim().is_empty() { fallback.to_owned() } else { words }
}
