//! What a `Field` is written to.

use crate::layout::ResolvedField;
use crate::{Error, Field, Result};
use std::fmt::{self, Debug, Formatter, Write};

/// Where [`Field::write`] puts a value. The writer then quotes, escapes, pads and encodes it.
///
/// `write!(output, …)` works too.
pub struct Output<'w> {
    pub(crate) written: &'w mut Written,
    pub(crate) field: &'w ResolvedField,
}

/// One field's value.
#[derive(Default)]
pub(crate) struct Written {
    pub text: String,
    pub bytes: Vec<u8>,
    pub is_null: bool,
    /// Holds a number's plain form while it is punctuated.
    pub spare: String,
}

impl Written {
    pub fn set(
        &mut self,
        field: &ResolvedField,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) -> Result<()> {
        self.text.clear();
        self.bytes.clear();
        self.is_null = false;
        write(&mut Output { written: self, field })?;
        if !self.text.is_empty() && !self.bytes.is_empty() {
            return Err(Error::invalid("a field is written as text or as bytes, not as both"));
        }
        super::text::check_charset(&self.text, field)
    }
}

impl Output<'_> {
    /// Adds text.
    #[inline]
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.written.text.push_str(text);
        Ok(())
    }

    /// Adds bytes, which are not encoded.
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.written.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Adds a value of another type, under the same options.
    pub fn field<'r>(&mut self, value: &impl Field<'r>) -> Result<()> {
        value.write(self)
    }

    /// Adds formatted text, for `write!`.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
        self.written.text.write_fmt(arguments).map_err(Error::invalid)
    }
}

impl Debug for Output<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Output").field("text", &self.written.text).finish_non_exhaustive()
    }
}
