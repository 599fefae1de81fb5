//! What to do about an error, as data. It becomes words only when it is shown.

use super::excerpt::{list, quoted};
use flatfile_dialect::Sign;
use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

#[derive(Clone)]
pub(crate) enum Remedy {
    /// A cause or a piece of advice that no change of options stands for.
    Note(Cow<'static, str>),
    Declare {
        /// The words that lead up to "declare", such as "if it is a title,". It may be empty.
        condition: &'static str,
        /// Each is a set of changes to make together. There are several where the text is
        /// ambiguous, one for each value that it could have.
        alternatives: Vec<Vec<Change>>,
    },
    /// Remedies for different causes, any of which may be the true one.
    Several(Vec<Remedy>),
}

/// One option with its new value. `None` takes the option away.
#[derive(Clone)]
pub(crate) enum Change {
    Currency(String),
    Thousands(Option<char>),
    Decimal(char),
    Sign(Option<&'static [Sign]>),
    Suffix(String),
    Percent,
    IndianGrouping,
    NoScale,
    /// The tokens that are declared, and then the new one.
    Null(Vec<String>),
    QuotedNull,
    #[cfg(any(feature = "jiff", feature = "time"))]
    Format(String),
    Delimiter(&'static str),
    CountCharacters,
    NoTerminator,
    /// A flag, or an option whose value only the user can tell.
    Named(&'static str),
}

impl Remedy {
    pub const fn note(words: &'static str) -> Remedy {
        Remedy::Note(Cow::Borrowed(words))
    }

    pub fn declare(condition: &'static str, change: Change) -> Remedy {
        Remedy::Declare { condition, alternatives: vec![vec![change]] }
    }

    pub fn or(self, other: Remedy) -> Remedy {
        Remedy::Several(vec![self, other])
    }
}

impl Display for Remedy {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Remedy::Note(words) => formatter.write_str(words)?,
            Remedy::Several(remedies) => {
                let mut joint = "";
                for remedy in remedies {
                    write!(formatter, "{joint}{remedy}")?;
                    joint = "; ";
                }
            }
            Remedy::Declare { condition, alternatives } => {
                if let [changes] = &alternatives[..]
                    && let [Change::Delimiter(delimiter)] = changes[..]
                {
                    return write!(formatter, "the `delimiter` seems to be {}", quoted(delimiter));
                }
                formatter.write_str(condition)?;
                let mut joint = if condition.is_empty() { "declare " } else { " declare " };
                for changes in alternatives {
                    write!(formatter, "{joint}{}", attribute(changes))?;
                    joint = " or ";
                }
            }
        }
        Ok(())
    }
}

/// The options to add as they would be typed, and then those to take away.
fn attribute(changes: &[Change]) -> String {
    let (mut added, mut phrases, mut place) = (Vec::new(), Vec::new(), "");
    for change in changes {
        match change {
            Change::Currency(sign) => added.push(format!("currency = {sign:?}")),
            Change::Thousands(Some(mark)) => added.push(format!("thousands = {mark:?}")),
            Change::Thousands(None) => phrases.push("no `thousands`".into()),
            Change::Decimal(mark) => added.push(format!("decimal = {mark:?}")),
            Change::Sign(Some([sign])) => added.push(format!("sign = \"{sign:?}\"").to_lowercase()),
            Change::Sign(Some(signs)) => {
                let words = list(signs.iter().map(|sign| format!("\"{sign:?}\"")));
                added.push(format!("sign = [{words}]").to_lowercase());
            }
            Change::Suffix(suffix) => added.push(format!("suffix = {suffix:?}")),
            Change::Percent => added.push("percent".into()),
            Change::IndianGrouping => added.push("grouping = \"indian\"".into()),
            Change::Sign(None) => phrases.push("no `sign`".into()),
            Change::NoScale => {
                phrases.push("no `scale`, under which the digits stand alone".into())
            }
            Change::Null(tokens) => {
                added.push(match &tokens[..] {
                    [token] => format!("null = {token:?}"),
                    _ => format!("null = {tokens:?}"),
                });
                place = " on an `Option`";
            }
            Change::QuotedNull => {
                added.push("quoted_null".into());
                place = " on an `Option`";
            }
            #[cfg(any(feature = "jiff", feature = "time"))]
            Change::Format(pattern) => added.push(format!("format = {pattern:?}")),
            Change::Delimiter(delimiter) => added.push(format!("delimiter = {delimiter:?}")),
            Change::CountCharacters => added.push("unit = \"chars\"".into()),
            Change::NoTerminator => added.push("terminator = \"\"".into()),
            Change::Named(option) => added.push(String::from(*option)),
        }
    }
    if !added.is_empty() {
        phrases.insert(0, format!("`{}`{place}", added.join(", ")));
    }
    phrases.join(" and ")
}
