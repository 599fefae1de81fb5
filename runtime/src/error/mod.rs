//! The one error type.

mod display;
mod excerpt;

pub(crate) use excerpt::{hex, list, one_line, quoted, quoted_bytes, readable};
use flatfile_dialect::Encoding;
use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it.
///
/// `{}` gives one line that ends in the remedy, if there is one. `{:#}` and `{:?}` add the row,
/// with a caret under the field.
pub struct Error(pub(crate) Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source or destination failed, or an archive is damaged.
    Io,
    /// The other end of a named pipe did not connect or keep up in time.
    TimedOut,
    /// The options contradict each other, the layout or the operation.
    Options,
    /// Bytes or characters are outside the encoding.
    Encoding,
    /// The header is missing or does not fit the record type.
    Header,
    /// A row has the wrong shape: its length, columns, quotes, tag or line end.
    Row,
    /// A field does not hold a value of its type, or a value does not fit its field.
    Value,
    /// A record stands where `order` does not allow it, or the file ends too soon.
    Order,
    /// A control record disagrees with the records before it.
    Totals,
    /// `max_record_bytes` or `max_errors` was passed.
    Limit,
}

pub(crate) struct Details {
    pub kind: ErrorKind,
    pub message: String,
    /// Whether the message continues a sentence that begins with the value.
    pub lacks_subject: bool,
    pub remedy: Option<String>,
    pub place: Place,
    pub field: Option<String>,
    pub row: Option<Evidence>,
    pub others: Vec<Error>,
    pub source: Option<io::Error>,
}

#[derive(Clone, Default)]
pub(crate) struct Place {
    pub path: Option<Arc<Path>>,
    pub line: Option<u64>,
    pub record: Option<u64>,
    pub byte: Option<u64>,
}

/// The row that an error is about.
#[derive(Clone)]
pub(crate) struct Evidence {
    pub raw: Arc<[u8]>,
    pub encoding: Encoding,
    pub culprit: Option<Range<usize>>,
}

impl Error {
    /// The error for a [`Field`](crate::Field) to return when a value is not acceptable. The
    /// reader or writer adds the place, the field and the text.
    #[cold]
    pub fn invalid(why: impl Display) -> Error {
        Error::value(format_args!("is invalid: {}", one_line(&why.to_string())))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file, if it was opened by path.
    pub fn path(&self) -> Option<&Path> {
        self.0.place.path.as_deref()
    }

    /// The physical line, counted from 1. Files without line ends have none.
    pub fn line(&self) -> Option<u64> {
        self.0.place.line
    }

    /// The record's number in its file, counted from 1, bad records included.
    pub fn record(&self) -> Option<u64> {
        self.0.place.record
    }

    /// The offset of the record's first byte, after decompression.
    pub fn byte(&self) -> Option<u64> {
        self.0.place.byte
    }

    /// The field's column name.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The record's bytes with its line end, after decompression and before decoding.
    pub fn raw(&self) -> Option<&[u8]> {
        self.0.row.as_ref().map(|row| &*row.raw)
    }

    /// The errors of the same row's other bad fields, 100 at most.
    pub fn others(&self) -> &[Error] {
        &self.0.others
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error(Box::new(Details {
            kind,
            message: message.to_string(),
            lacks_subject: false,
            remedy: None,
            place: Place::default(),
            field: None,
            row: None,
            others: Vec::new(),
            source: None,
        }))
    }

    /// An error whose message follows the value: "is not a whole number".
    #[cold]
    pub(crate) fn value(predicate: impl Display) -> Error {
        let mut error = Error::new(ErrorKind::Value, predicate);
        error.0.lacks_subject = true;
        error
    }

    #[cold]
    pub(crate) fn options(message: impl Display) -> Error {
        Error::new(ErrorKind::Options, message)
    }

    #[cold]
    pub(crate) fn row(message: impl Display) -> Error {
        Error::new(ErrorKind::Row, message)
    }

    #[cold]
    pub(crate) fn too_long(what: &str, limit: usize) -> Error {
        Error::new(ErrorKind::Limit, format_args!("{what} is longer than {limit} bytes"))
            .remedy("look for an unclosed quote or a wrong terminator, or raise `max_record_bytes`")
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Error {
        self.0.kind = kind;
        self
    }

    pub(crate) fn about(mut self, subject: impl Display) -> Error {
        if std::mem::take(&mut self.0.lacks_subject) {
            self.0.message = format!("{subject} {}", self.0.message);
        }
        self
    }

    pub(crate) fn remedy(mut self, remedy: impl Display) -> Error {
        self.0.remedy = Some(remedy.to_string());
        self
    }

    pub(crate) fn maybe_remedy(self, remedy: Option<impl Display>) -> Error {
        match remedy {
            Some(remedy) => self.remedy(remedy),
            None => self,
        }
    }

    pub(crate) fn in_field(mut self, name: impl Into<String>) -> Error {
        self.0.field = Some(name.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Error {
        self.0.place = place;
        self
    }

    pub(crate) fn without_place(self) -> Error {
        self.at(Place::default())
    }

    pub(crate) fn in_file(mut self, path: Option<&Arc<Path>>) -> Error {
        self.0.place.path = path.cloned();
        self
    }

    pub(crate) fn has_room(first: &Option<Error>) -> bool {
        first.as_ref().is_none_or(|first| first.others().len() < 100)
    }

    /// Makes this the row's error, or one of its others.
    pub(crate) fn join(self, first: &mut Option<Error>) {
        match first {
            None => *first = Some(self),
            Some(_) if !Error::has_room(first) => {}
            Some(first) => first.0.others.push(self),
        }
    }
}

impl From<io::Error> for Error {
    #[cold]
    fn from(source: io::Error) -> Error {
        let source = match source.downcast::<Error>() {
            Ok(error) => return error,
            Err(source) => source,
        };
        let is_timeout = source.kind() == io::ErrorKind::TimedOut;
        let kind = if is_timeout { ErrorKind::TimedOut } else { ErrorKind::Io };
        let mut error = Error::new(kind, one_line(&source.to_string()));
        error.0.source = Some(source);
        error
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> io::Error {
        let kind = error.0.source.as_ref().map_or(io::ErrorKind::InvalidData, io::Error::kind);
        io::Error::new(kind, error)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}
