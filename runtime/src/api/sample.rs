//! What `cargo flatfile suggest` needs to try options that no type declares.
//!
//! Declarations are `'static`, so each one that is made here is leaked.

use crate::io::{IoOptions, Retrying, Source};
use crate::layout::{Context, FieldDecl, Placement, ResolvedField, Shape};
use crate::value::FastCell;
use crate::{Compression, Field, FlatFile, Input, Layout, Options, Output, Result};
use flatfile_dialect::{FileOptions, ValueOptions};
use std::io::Read;
use std::path::Path;

/// The options of `T` with other delimiters, quotes, escapes and encoding.
pub fn with_dialect<T: FlatFile>(dialect: FileOptions<'static>) -> Options<'static, T> {
    let mut options = T::options();
    let layout = Layout { dialect: Box::leak(Box::new(dialect)), ..*T::LAYOUT };
    options.setup.settings.layout = Box::leak(Box::new(layout));
    options
}

/// The bytes that a reader would get from the file.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    Source::open(path, &IoOptions::default())
}

/// How a reader would take the file to be packed.
pub fn compression_of(path: &Path) -> Result<Compression> {
    Compression::choose(None, Some(path))
}

/// The bytes that a reader would get from the stream.
pub fn unpack(stream: impl Read, compression: Compression) -> impl Read {
    Source::new(Retrying::new(stream), compression)
}

/// The usual date and time patterns that read the text.
pub fn date_patterns(text: &str) -> Vec<String> {
    crate::value::patterns_for(text, true, &ValueOptions::DEFAULT)
}

/// A column's text, which it keeps even where an `Option` would be `None`.
pub struct Cell<'r> {
    /// Without quotes and escapes.
    pub text: &'r str,
    /// Whether it is a null token outside quotes.
    pub is_null: bool,
}

impl<'r> Field<'r> for Cell<'r> {
    const __SHAPE: Shape = <Option<&str>>::__SHAPE;

    fn parse(input: Input<'r>) -> Result<Self> {
        Ok(Cell { text: input.text()?, is_null: input.is_null })
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.text(self.text)
    }

    #[inline(always)]
    fn __parse_fast(cell: FastCell<'r>, _: &ResolvedField) -> Option<Self> {
        Some(Cell { text: cell.text, is_null: false })
    }
}

/// A field of some type, with its value options.
pub struct Parser {
    field: ResolvedField,
    accepts: fn(Input<'_>) -> bool,
}

impl Parser {
    /// As a field of type `T` that declares these options.
    pub fn of<T: for<'r> Field<'r>>(options: ValueOptions) -> Parser {
        let options = Box::leak(Box::new(options));
        let decl =
            Box::leak(Box::new(FieldDecl { shape: T::__SHAPE, options, ..FieldDecl::PLAIN }));
        let context = Context::of(&Layout::EMPTY);
        Parser {
            field: ResolvedField::new(decl, Placement::NOWHERE, &ValueOptions::DEFAULT, context),
            accepts: |input| T::parse(input).is_ok(),
        }
    }

    /// Whether the field reads a column with this text.
    pub fn accepts(&self, text: &str) -> bool {
        let (bytes, field) = (text.as_bytes(), &self.field);
        (self.accepts)(Input { text: Some(text), bytes, is_null: false, field })
    }
}
