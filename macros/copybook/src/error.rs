//! The one error, and the places in a copybook that it quotes.

use proc_macro2::Span;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

/// The most characters of a line that an error quotes.
const LONGEST_QUOTATION: usize = 200;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What is wrong with a copybook, a setting or a patch.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    pub(crate) place: Option<Place>,
    span: Option<Span>,
}

/// A line of a file, with its tabs expanded.
#[derive(Debug)]
pub(crate) struct SourceLine {
    pub file: Rc<str>,
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub line: Rc<SourceLine>,
    /// From 1.
    pub column: usize,
}

impl Place {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error { place: Some(self.clone()), ..Error::new(message) }
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), place: None, span: None }
    }

    pub(crate) fn at(span: Span, message: impl Into<String>) -> Error {
        Error { span: Some(span), ..Error::new(message) }
    }

    /// The Rust code at fault, if the fault is not the copybook's.
    pub fn span(&self) -> Option<Span> {
        self.span
    }
}

impl From<syn::Error> for Error {
    fn from(error: syn::Error) -> Error {
        Error::at(error.span(), error.to_string())
    }
}

/// The quotation follows the message's first line, and any further lines follow it.
impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(Place { line, column }) = &self.place else { return out.write_str(&self.message) };
        let (cause, advice) =
            self.message.split_at(self.message.find('\n').unwrap_or(self.message.len()));
        let visible = |text: &str| text.replace(char::is_control, "\u{FFFD}");
        let quotation: String = line.text.trim_end().chars().take(LONGEST_QUOTATION).collect();
        writeln!(out, "{}:{}:{column}: {}", line.file, line.number, visible(cause))?;
        write!(out, "{:5} | {}{advice}", line.number, visible(&quotation))
    }
}

impl std::error::Error for Error {}

/// A question that offers the nearest name, or nothing if none is near.
pub(crate) fn suggestion<'n>(wrong: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    flatfile_dialect::nearest(wrong, names)
        .map_or(String::new(), |name| format!("; did you mean {name}?"))
}
