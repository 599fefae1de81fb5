//! The one error type.

mod display;
mod excerpt;
mod remedy;
mod wording;

pub(crate) use excerpt::{abridged, hex, list, one_line, quoted, quoted_bytes, readable};
use flatfile_dialect::Encoding;
pub(crate) use remedy::{Change, Remedy};
use std::any::Any;
use std::borrow::Cow;
use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use wording::Words;
pub(crate) use wording::{KeptText, Wording};

const MOST_OTHERS: usize = 100;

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
    words: Words,
    /// Whether the message continues a sentence that begins with the value.
    pub lacks_subject: bool,
    pub place: Place,
    pub field: Option<Cow<'static, str>>,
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
pub(crate) struct Evidence {
    pub row: Arc<dyn RawRow>,
    pub culprit: Option<Range<usize>>,
}

/// A row as it stands in its file.
pub(crate) trait RawRow: Any + Send + Sync {
    fn raw(&self) -> &[u8];
    fn encoding(&self) -> &Encoding;
}

impl Error {
    /// The error for a [`Field`](crate::Field) to return when a value is not acceptable. The
    /// reader or writer adds the place, the field and the text.
    #[cold]
    pub fn invalid(why: impl Display) -> Error {
        Error::invalid_because(why.to_string())
    }

    fn invalid_because(why: String) -> Error {
        let why = excerpt::clipped(why);
        Error::deferred_value(Box::new(move || Wording {
            message: format!("is invalid: {}", one_line(&why)),
            remedy: None,
        }))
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
        self.0.row.as_ref().map(|evidence| evidence.row.raw())
    }

    /// The errors of the same row's other bad fields, 100 at most.
    pub fn others(&self) -> &[Error] {
        &self.0.others
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error::written(kind, &message)
    }

    fn written(kind: ErrorKind, message: &dyn Display) -> Error {
        Error::of(kind, Words::Written(Wording { message: message.to_string(), remedy: None }))
    }

    /// An error that `write` puts into words each time that it is shown.
    pub(crate) fn deferred(
        kind: ErrorKind,
        write: Box<dyn Fn() -> Wording + Send + Sync>,
    ) -> Error {
        Error::of(kind, Words::Deferred(write))
    }

    /// As `deferred`, where the message follows the value.
    pub(crate) fn deferred_value(write: Box<dyn Fn() -> Wording + Send + Sync>) -> Error {
        let mut error = Error::deferred(ErrorKind::Value, write);
        error.0.lacks_subject = true;
        error
    }

    /// As `value`, for words that are always the same.
    pub(crate) fn plain_value(predicate: &'static str, remedy: Option<&'static str>) -> Error {
        Error::deferred_value(Box::new(move || Wording {
            message: predicate.into(),
            remedy: remedy.map(Remedy::note),
        }))
    }

    fn of(kind: ErrorKind, words: Words) -> Error {
        Error(Box::new(Details {
            kind,
            words,
            lacks_subject: false,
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

    /// Puts the subject before a message that lacks one.
    pub(crate) fn about(mut self, subject: impl Display) -> Error {
        if std::mem::take(&mut self.0.lacks_subject) {
            let wording = self.0.words.written();
            wording.message = format!("{subject} {}", wording.message);
        }
        self
    }

    /// The message alone, without place, field or remedy.
    pub(crate) fn message(&self) -> String {
        self.0.words.wording().message
    }

    /// Has `change` applied to the words each time that they are shown.
    pub(crate) fn reword(mut self, change: impl Fn(&mut Wording) + Send + Sync + 'static) -> Error {
        let words = std::mem::replace(&mut self.0.words, Words::NONE);
        self.0.words = Words::Deferred(Box::new(move || {
            let mut wording = words.wording();
            change(&mut wording);
            wording
        }));
        self
    }

    /// Makes the remedy part of the message, so that another can follow it.
    pub(crate) fn with_remedy_in_message(mut self) -> Error {
        let wording = self.0.words.written();
        if let Some(remedy) = wording.remedy.take() {
            wording.message += &format!("; {remedy}");
        }
        self
    }

    pub(crate) fn advise(mut self, remedy: Option<Remedy>) -> Error {
        self.0.words.written().remedy = remedy;
        self
    }

    pub(crate) fn remedy(self, remedy: impl Display) -> Error {
        self.advise(Some(Remedy::Note(remedy.to_string().into())))
    }

    pub(crate) fn maybe_remedy(self, remedy: Option<impl Display>) -> Error {
        match remedy {
            Some(remedy) => self.remedy(remedy),
            None => self,
        }
    }

    pub(crate) fn in_field(mut self, name: impl Into<String>) -> Error {
        self.0.field = Some(Cow::Owned(name.into()));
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

    /// Whether `join` would keep one more error of this row.
    pub(crate) fn has_room(first: &Option<Error>) -> bool {
        first.as_ref().is_none_or(|first| first.others().len() < MOST_OTHERS)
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
