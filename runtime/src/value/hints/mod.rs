//! Errors for text that is no value of its type. The remedies are plain functions of the text and
//! the declared options, and are called only when an error is shown.

mod number;

use crate::Error;
use crate::error::{Change, KeptText, Remedy, Wording, list, quoted};
use flatfile_dialect::ValueOptions;

/// Longer text is taken for no number or date under any options.
pub(super) const LONGEST: usize = 100;

const NULL_WORDS: [&str; 10] = ["NA", "NAN", "N/A", "#N/A", "NULL", "NONE", "NIL", "\\N", "-", "?"];

/// An error about the text, which `write` puts into words if it is ever shown.
#[inline(always)]
pub(super) fn deferred(
    text: &str,
    options: &ValueOptions,
    write: impl Fn(&str, &ValueOptions) -> Wording + Send + Sync + 'static,
) -> Error {
    let (text, options) = (KeptText::new(text), *options);
    Error::deferred_value(Box::new(move || write(text.as_str(), &options)))
}

#[inline(never)]
pub(super) fn not_a_number(text: &str, options: &ValueOptions) -> Error {
    deferred(text, options, |text, options| Wording {
        message: "is not a number".into(),
        remedy: number::for_number(text, options),
    })
}

#[inline(never)]
pub(super) fn not_a_whole_number(text: &str, options: &ValueOptions) -> Error {
    deferred(text, options, |text, options| Wording {
        message: "is not a whole number".into(),
        remedy: number::for_integer(text, options),
    })
}

#[inline(never)]
pub(super) fn not_a_bool(
    text: &str,
    options: &ValueOptions,
    [yes, no]: [&'static str; 2],
) -> Error {
    deferred(text, options, move |text, options| {
        let mut remedy = for_placeholder(text, options);
        if remedy.is_none() && options.true_value.and(options.false_value).is_none() {
            remedy = Some(Remedy::note("declare `true_value` and `false_value`"));
        }
        Wording { message: format!("is neither {} nor {}", quoted(yes), quoted(no)), remedy }
    })
}

#[inline(never)]
pub(super) fn not_a_code(text: &str, options: &ValueOptions, codes: &'static [&str]) -> Error {
    deferred(text, options, move |text, options| Wording {
        message: format!("is not one of {}", list(codes.iter().map(|code| quoted(code)))),
        remedy: for_placeholder(text, options),
    })
}

/// For a word that stands where a value is lacking, in a field of any kind but text.
pub(super) fn for_placeholder(text: &str, options: &ValueOptions) -> Option<Remedy> {
    if options.null_tokens().contains(&text) {
        if options.quoted_null == Some(true) {
            return None;
        }
        return Some(Remedy::declare("in quotes it is no null;", Change::QuotedNull));
    }
    if text.starts_with("=\"") && text.ends_with('"') {
        return Some(Remedy::declare(
            "it is a spreadsheet's way to keep text, so make the field a `String` and",
            Change::Named("text_formulas"),
        ));
    }
    // `#DIV/0!`, `#NAME?`, or the `####` of a column that was too narrow.
    if text.starts_with('#') && text.ends_with(['!', '?', '#']) {
        return Some(Remedy::note("a spreadsheet has left its error in this cell"));
    }
    for word in NULL_WORDS {
        if word.eq_ignore_ascii_case(text) {
            return Some(declare_null(text, options));
        }
    }
    None
}

/// The declared tokens stay, or what they stand for would be read as values.
pub(super) fn declare_null(text: &str, options: &ValueOptions) -> Remedy {
    let mut tokens = Vec::new();
    for &token in options.null.unwrap_or_default() {
        tokens.push(token.into());
    }
    tokens.push(text.into());
    Remedy::declare("if it means no value,", Change::Null(tokens))
}
