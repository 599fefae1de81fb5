//! Values: the `Field` trait, and its implementations.

mod advice;
mod boolean;
#[doc(hidden)]
pub(crate) mod code;
mod containers;
pub(crate) mod date;
#[cfg(feature = "rust_decimal")]
mod decimal;
pub(crate) mod digits;
mod float;
mod input;
mod integer;
mod numeral;
mod output;
mod text;
pub mod via_str;

use crate::layout::{Kind, Repeat, Shape, Spec};
use crate::raw::Padded;
use crate::record::Cursor;
use crate::write::Sink;
use crate::{Error, Result};
pub use digits::Scaled;
pub use input::Input;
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

    /// The tuned twin of `parse`. `None` leaves the answer to `parse`.
    #[doc(hidden)]
    #[inline(always)]
    fn __quick(_cell: Quick<'r>, _spec: &Spec) -> Option<Self> {
        None
    }

    /// As `__quick`, for a zoned, packed or binary number.
    #[doc(hidden)]
    #[inline(always)]
    fn __from_scaled(_number: Scaled) -> Option<Self> {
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

    /// The tuned twin of `write`.
    #[doc(hidden)]
    #[inline(always)]
    fn __spelled(&self, _spec: &Spec) -> Spelled<'_> {
        Spelled::Slowly
    }

    /// Reads the field's columns, from its element of this index on.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read(cursor: &mut Cursor<'r>, spec: &'static Spec, element: usize) -> Option<Self> {
        cursor.value(spec, element)
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __put(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize) {
        sink.value(self, spec, element);
    }

    /// This and the next two let `u8` make `Vec<u8>` one column of raw bytes.
    #[doc(hidden)]
    const __VEC_SHAPE: Shape = Self::__SHAPE.repeated(Repeat::Vec);

    #[doc(hidden)]
    fn __parse_vec(_input: Input<'r>) -> Result<Vec<Self>> {
        Err(several_columns())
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
pub struct Quick<'r> {
    pub bytes: Padded<'r>,
    /// The same bytes, for the kinds that are textual.
    pub text: &'r str,
}

/// A value in a form that the tuned writer can place.
#[doc(hidden)]
pub enum Spelled<'v> {
    Text(&'v str),
    /// The first so many of these bytes, which are UTF-8.
    Short([u8; 24], usize),
    Number(Scaled),
    /// To be written in its shortest form.
    Double(f64),
    Null,
    Slowly,
}

impl Spelled<'_> {
    #[inline(always)]
    fn short(text: &str) -> Self {
        let mut bytes = [0; 24];
        let Some(room) = bytes.get_mut(..text.len()) else { return Spelled::Slowly };
        room.copy_from_slice(text.as_bytes());
        Spelled::Short(bytes, text.len())
    }
}
