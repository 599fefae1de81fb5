//! Gathers mistakes, so that one build reports them all.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use std::cell::RefCell;
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
    pub fn push(&self, error: syn::Error) {
        self.0.borrow_mut().push(error);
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

/// The known name that `wrong` is likeliest a slip for.
pub fn nearest<'n>(wrong: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let wrong = wrong.to_lowercase();
    let scored = names.into_iter().map(|name| (distance(&wrong, &name.to_lowercase()), name));
    scored
        .filter(|(distance, name)| *distance <= name.len().max(wrong.len()).div_ceil(3))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// "`x` is no …", with the nearest name or else all of them.
pub fn unknown(wrong: &str, what: &str, names: &[String]) -> String {
    match nearest(wrong, names.iter().map(String::as_str)) {
        Some(name) => format!("`{wrong}` is no {what}; did you mean `{name}`?"),
        None if names.is_empty() => format!("`{wrong}` is no {what}"),
        None => format!("`{wrong}` is no {what}; there are `{}`", names.join("`, `")),
    }
}

/// The characters that have to be added, dropped or changed.
fn distance(first: &str, second: &str) -> usize {
    let mut row: Vec<usize> = (0..=second.chars().count()).collect();
    for left in first.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, right) in second.chars().enumerate() {
            let best =
                (diagonal + usize::from(left != right)).min(row[index] + 1).min(row[index + 1] + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[row.len() - 1]
}
