//! What a `Field` is read from.

use crate::layout::{Repeat, ResolvedField};
use crate::{Error, ErrorKind, Field, Result};
use std::fmt::{self, Debug, Formatter};

/// One field of a record, as [`Field::parse`] gets it.
#[derive(Clone, Copy)]
pub struct Input<'r> {
    /// Absent if the bytes are no text in the file's encoding.
    pub(crate) text: Option<&'r str>,
    pub(crate) bytes: &'r [u8],
    /// Whether an `Option` takes this for `None`.
    pub(crate) is_null: bool,
    pub(crate) field: &'r ResolvedField,
}

impl<'r> Input<'r> {
    /// The text without quotes, escapes or padding. A `pic` number comes as plain digits, with a
    /// minus and a point where it has them.
    ///
    /// Fails if the bytes are not text in the file's encoding, or the text is outside its `charset`.
    #[inline]
    pub fn text(&self) -> Result<&'r str> {
        let text =
            self.text.ok_or_else(|| Error::new(ErrorKind::Encoding, "the bytes are not text"))?;
        super::text::check_charset(text, self.field).map(|()| text)
    }

    /// The bytes, not decoded: a delimited field without quotes and escapes, or a fixed-width
    /// column as it is stored.
    #[inline]
    pub fn bytes(&self) -> &'r [u8] {
        self.bytes
    }

    /// Reads the field as another type, under the same options.
    #[inline]
    pub fn parse<T: Field<'r>>(&self) -> Result<T> {
        T::parse(*self)
    }

    /// The text without the blanks that a number, date or code may have around it.
    pub(crate) fn word(&self) -> Result<&'r str> {
        match self.text()?.trim_matches([' ', '\t']) {
            "" => Err(Error::plain_value("is empty", self.remedy_for_empty())),
            word => Ok(word),
        }
    }

    fn remedy_for_empty(&self) -> Option<&'static str> {
        match (self.field.is_optional, self.field.is_empty_null) {
            (true, true) => None,
            (true, false) => Some("if that means no value, add \"\" to `null`"),
            (false, _) => Some(remedy_for_null(self.field)),
        }
    }
}

/// How a field that has no room for a null can be given some.
pub(crate) fn remedy_for_null(field: &ResolvedField) -> &'static str {
    match field.decl.shape.repeat {
        Repeat::Once => "make the field an `Option`, or give it a `default`",
        // An `Option` cannot hold several columns, and a `default` stands for all of them or none.
        Repeat::Array | Repeat::Vec => "make each item an `Option`",
    }
}

impl Debug for Input<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Input")
            .field("text", &self.text)
            .field("bytes", &self.bytes)
            .finish()
    }
}
