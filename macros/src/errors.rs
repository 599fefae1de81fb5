//! Gathers mistakes, so that one build reports them all.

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

/// The known name that `wrong` is likeliest a slip for.
pub fn nearest<'n>(wrong: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let wrong = wrong.to_lowercase();
    let (mut least, mut nearest) = (usize::MAX, None);
    for name in names {
        let distance = distance(&wrong, &name.to_lowercase());
        if distance < least && distance <= name.len().max(wrong.len()).max(3) / 3 {
            (least, nearest) = (distance, Some(name));
        }
    }
    nearest
}

/// "`x` is no …", with the nearest name or else all of them.
pub fn unknown(wrong: &str, what: &str, names: &[String]) -> String {
    match nearest(wrong, names.iter().map(String::as_str)) {
        Some(name) => format!("`{wrong}` is no {what}; did you mean `{name}`?"),
        None if names.is_empty() => format!("`{wrong}` is no {what}"),
        None => format!("`{wrong}` is no {what}; there are `{}`", names.join("`, `")),
    }
}

/// The characters that have to be added, dropped, changed or swapped with their neighbour.
fn distance(first: &str, second: &str) -> usize {
    let [first, second] = [first, second].map(|text| text.chars().collect::<Vec<_>>());
    let mut table = vec![vec![0; second.len() + 1]; first.len() + 1];
    for i in 0..=first.len() {
        for j in 0..=second.len() {
            if i == 0 || j == 0 {
                table[i][j] = i + j;
                continue;
            }
            let changed = table[i - 1][j - 1] + usize::from(first[i - 1] != second[j - 1]);
            table[i][j] = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
            if i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1] {
                table[i][j] = table[i][j].min(table[i - 2][j - 2] + 1);
            }
        }
    }
    table[first.len()][second.len()]
}
