//! Symbols as `Options` takes them.

use crate::{Error, Result};
use flatfile_dialect::{self as dialect, Choice};

/// A delimiter, quote, escape or terminator for [`Options`](crate::Options).
///
/// It converts from a `char` or a string, which is text in the file's encoding; from a `u8`, which
/// is a raw byte; from `false`, for none; and from an array of those, for several delimiters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol(Vec<Alternative>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Alternative {
    Text(String),
    Byte(u8),
    True,
}

impl Symbol {
    pub(crate) fn list(&self, option: &str) -> Result<Vec<dialect::Symbol<'_>>> {
        let symbols = self.0.iter().map(|part| match part {
            Alternative::Text(text) => Ok(dialect::Symbol::Text(text)),
            Alternative::Byte(byte) => Ok(dialect::Symbol::Byte(*byte)),
            Alternative::True => Err(Error::options(format_args!(
                "`{option}` takes a symbol or `false`, not `true`"
            ))),
        });
        symbols.collect()
    }

    pub(crate) fn choice(&self, option: &str) -> Result<Choice<'_>> {
        match self.list(option)?[..] {
            [] => Ok(Choice::Off),
            [symbol] => Ok(Choice::Is(symbol)),
            _ => Err(Error::options(format_args!("`{option}` takes one symbol, not a list"))),
        }
    }
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl From<$type> for Symbol {
            fn from(text: $type) -> Symbol {
                Symbol(vec![Alternative::Text(text.into())])
            }
        }
    )*};
}

from_text!(char, &str, String, &String);

impl From<u8> for Symbol {
    fn from(byte: u8) -> Symbol {
        Symbol(vec![Alternative::Byte(byte)])
    }
}

impl From<bool> for Symbol {
    fn from(is_on: bool) -> Symbol {
        Symbol(Vec::from_iter(is_on.then_some(Alternative::True)))
    }
}

impl<S: Into<Symbol>, const N: usize> From<[S; N]> for Symbol {
    fn from(symbols: [S; N]) -> Symbol {
        Symbol(symbols.into_iter().flat_map(|symbol| symbol.into().0).collect())
    }
}
