//! Values: the `Field` trait, and its implementations.

mod boolean;
#[doc(hidden)]
pub(crate) mod code;
mod columns;
mod containers;
#[cfg(any(feature = "jiff", feature = "time"))]
mod date;
mod hints;
mod input;
mod native;
pub(crate) mod number;
mod output;
mod text;
pub mod via_str;

use crate::layout::{Kind, Repeat, ResolvedField, Shape};
use crate::raw::Padded;
use crate::{Error, Result};
pub(crate) use columns::all_or_none;
pub use columns::{ColumnSink, ColumnSource};
#[cfg(feature = "__sample")]
pub(crate) use date::patterns_for;
pub use input::Input;
pub(crate) use input::remedy_for_null;
pub use native::Native;
pub use number::amount::{Addend, Amount, Summand};
pub use number::digits::Scaled;
pub use output::Output;
pub(crate) use output::Written;

/// A type that a column can hold.
///
/// `#[derive(Field)]` covers newtypes and enums of codes. An implementation by hand sees the
/// field's text after quotes, escapes, padding and the encoding have been dealt with. It never
/// sees a null: wrap the type in an `Option` for that.
///
/// ```
/// use flatfile::{Error, Field, Input, Kind, Output, Result};
///
/// struct Percent(u8);
///
/// impl Field<'_> for Percent {
///     const KIND: Kind = Kind::Integer { digits: 2, signed: false };
///
///     fn parse(input: Input<'_>) -> Result<Self> {
///         match input.parse()? {
///             share @ 0..=100 => Ok(Percent(share)),
///             _ => Err(Error::invalid("a share is at most 100")),
///         }
///     }
///
///     fn write(&self, output: &mut Output<'_>) -> Result<()> {
///         output.field(&self.0)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a column, as it is no `flatfile::Field`",
    label = "not a `Field`",
    note = "for a `FlatFile` struct add `#[flatfile(flatten)]`; for a newtype or an enum of codes, `#[derive(flatfile::Field)]`",
    note = "for any type with `FromStr` and `Display`, add `#[flatfile(with = flatfile::via_str)]`",
    note = "`Decimal` needs flatfile's feature `rust_decimal`, and dates and times need `jiff` or `time`"
)]
pub trait Field<'r>: Sized {
    /// The sort of value, for the compile-time checks and the defaults that depend on it.
    const KIND: Kind = Kind::Text;

    /// Reads a value.
    fn parse(input: Input<'r>) -> Result<Self>;

    /// Writes the value, in a form that `parse` reads back.
    fn write(&self, output: &mut Output<'_>) -> Result<()>;

    #[doc(hidden)]
    const __SHAPE: Shape = Shape::of(Self::KIND);

    /// The fast twin of `parse`. `None` leaves the answer to `parse`.
    #[doc(hidden)]
    #[inline(always)]
    fn __parse_fast(_cell: FastCell<'r>, _field: &ResolvedField) -> Option<Self> {
        None
    }

    /// The second attempt for a kind that is not textual: any notation that the field allows, in a
    /// text that is not empty and has no blanks around it.
    #[doc(hidden)]
    fn __parse_word(_word: &str, _field: &ResolvedField) -> Option<Self> {
        None
    }

    /// As `__parse_fast`, for a zoned, packed or binary number.
    #[doc(hidden)]
    #[inline(always)]
    fn __from_scaled(_number: Scaled, _field: &ResolvedField) -> Option<Self> {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __null() -> Option<Self> {
        None
    }

    /// For `missing_columns = "default"` where generated code cannot name `Default`.
    #[doc(hidden)]
    fn __default() -> Option<Self> {
        None
    }

    /// The fast twin of `write`.
    #[doc(hidden)]
    #[inline(always)]
    fn __fast_value(&self, _field: &ResolvedField) -> FastValue<'_> {
        FastValue::General
    }

    /// The value without any notation, if the shape `is_native`.
    #[doc(hidden)]
    #[inline(always)]
    fn __native(&self) -> Native<'_> {
        Native::Written
    }

    /// Reads the field's columns, from its element of this index on. It may take the memory of `spare`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read(
        reader: &mut impl ColumnSource<'r>,
        field: &'static ResolvedField,
        element: usize,
        _spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.value(field, element)
    }

    /// The same for an `Option` of this type.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_optional(
        reader: &mut impl ColumnSource<'r>,
        field: &'static ResolvedField,
        element: usize,
        _spare: Option<&mut Self>,
    ) -> Option<Option<Self>> {
        reader.value(field, element)
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField, element: usize) {
        writer.value(self, field, element);
    }

    /// This and the next two let `u8` make `Vec<u8>` one column of raw bytes.
    #[doc(hidden)]
    const __VEC_SHAPE: Shape = Self::__SHAPE.repeated(Repeat::Vec);

    #[doc(hidden)]
    fn __vec_of(_bytes: &[u8], _spare: Option<&mut Vec<Self>>) -> Option<Vec<Self>> {
        None
    }

    #[doc(hidden)]
    fn __write_vec(_items: &[Self], _output: &mut Output<'_>) -> Result<()> {
        Err(several_columns())
    }
}

fn several_columns() -> Error {
    Error::invalid("an array or a `Vec` takes several columns, and cannot stand for one")
}

/// A column that is not null, without its quotes and padding.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct FastCell<'r> {
    pub bytes: Padded<'r>,
    /// The same bytes, for the kinds that are textual.
    pub text: &'r str,
}

/// What follows the character, if the text begins with it.
#[inline(always)]
fn strip_character(text: &[u8], character: char) -> Option<&[u8]> {
    match text {
        _ if !character.is_ascii() => {
            text.strip_prefix(character.encode_utf8(&mut [0; 4]).as_bytes())
        }
        [first, rest @ ..] if *first == character as u8 => Some(rest),
        _ => None,
    }
}

/// Room for a timestamp with nanoseconds and an offset, or a date with its names in full.
const SHORT_LEN: usize = 48;

/// A value in a form that the fast writer can place.
#[doc(hidden)]
pub enum FastValue<'v> {
    Text(&'v str),
    /// The first so many of these bytes, which are UTF-8.
    Short([u8; SHORT_LEN], usize),
    Number(Scaled),
    /// To be written in its shortest form.
    Double(f64),
    Null,
    General,
}

impl FastValue<'_> {
    #[inline(always)]
    fn short(text: &str) -> Self {
        let mut bytes = [0; SHORT_LEN];
        let Some(room) = bytes.get_mut(..text.len()) else { return FastValue::General };
        room.copy_from_slice(text.as_bytes());
        FastValue::Short(bytes, text.len())
    }
}
