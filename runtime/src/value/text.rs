//! Text, characters and borrowed bytes.

use super::{ColumnSource, FastCell, FastValue, Field, Input, Native, Output};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::{Error, Result};
use std::borrow::Cow;

pub(super) fn check_charset(text: &str, field: &ResolvedField) -> Result<()> {
    let Some(charset) = field.charset else { return Ok(()) };
    match charset.outsider(text) {
        Some(outsider) => Err(Error::value(format_args!(
            "holds {outsider:?}, which the `charset` {:?} lacks",
            charset.text
        ))),
        None => Ok(()),
    }
}

#[inline(always)]
fn is_in_charset(text: &str, field: &ResolvedField) -> bool {
    if let Some(charset) = field.charset { charset.outsider(text).is_none() } else { true }
}

/// The text in the memory of `spare`, which is left empty.
#[inline]
fn refill(spare: &mut String, text: &str) -> String {
    spare.clear();
    spare.push_str(text);
    std::mem::take(spare)
}

macro_rules! text_field {
    ($(
        $type:ty $(where $borrow:lifetime)? = |$cell:ident| $fast:expr $(; { $($reuse:tt)* })?
    ),*) => {$(
        impl<'r $(: $borrow, $borrow)?> Field<'r> for $type {
            const __SHAPE: Shape = Shape::built_in(Kind::Text);

            $($($reuse)*)?

            fn parse(input: Input<'r>) -> Result<Self> {
                input.text().map(Self::from)
            }

            fn write(&self, output: &mut Output<'_>) -> Result<()> {
                output.text(self)
            }

            #[inline(always)]
            fn __parse_fast($cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
                if is_in_charset($cell.text, field) { Some($fast) } else { None }
            }

            fn __default() -> Option<Self> {
                Some(Self::default())
            }

            #[inline(always)]
            fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
                if is_in_charset(self, field) { FastValue::Text(self) } else { FastValue::General }
            }

            #[inline(always)]
            fn __native(&self) -> Native<'_> {
                Native::Text(self)
            }
        }
    )*};
}

text_field! {
    String = |cell| cell.bytes.own(cell.text); {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read(
            reader: &mut impl ColumnSource<'r>,
            field: &'static ResolvedField,
            element: usize,
            spare: Option<&mut Self>,
        ) -> Option<Self> {
            match spare {
                Some(spare) => Some(refill(spare, reader.value(field, element)?)),
                None => reader.value(field, element),
            }
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read_optional(
            reader: &mut impl ColumnSource<'r>,
            field: &'static ResolvedField,
            element: usize,
            spare: Option<&mut Self>,
        ) -> Option<Option<Self>> {
            let Some(spare) = spare else { return reader.value(field, element) };
            Some(reader.value::<Option<&str>>(field, element)?.map(|text| refill(spare, text)))
        }
    },
    Box<str> = |cell| cell.text.into(),
    &'a str where 'a = |cell| cell.text,
    Cow<'a, str> where 'a = |cell| cell.text.into()
}

impl<'r: 'a, 'a> Field<'r> for &'a [u8] {
    const KIND: Kind = Kind::Bytes;

    fn parse(input: Input<'r>) -> Result<Self> {
        Ok(input.bytes())
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.bytes(self)
    }

    fn __default() -> Option<Self> {
        Some(&[])
    }
}

#[inline(always)]
fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}

impl<'r> Field<'r> for char {
    const KIND: Kind = Kind::Char;

    fn parse(input: Input<'r>) -> Result<Self> {
        match input.text()? {
            "" if input.field.is_fixed && !input.bytes.is_empty() => Ok(' '),
            text => match only_character(text) {
                Some(character) => Ok(character),
                None => only_character(input.word()?)
                    .ok_or_else(|| Error::value("is more than one character")),
            },
        }
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.text(self.encode_utf8(&mut [0; 4]))
    }

    #[inline(always)]
    fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
        if is_in_charset(cell.text, field) { only_character(cell.text) } else { None }
    }

    fn __default() -> Option<Self> {
        Some(char::default())
    }

    #[inline(always)]
    fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
        let mut room = [0; 4];
        let text = self.encode_utf8(&mut room);
        if is_in_charset(text, field) { FastValue::short(text) } else { FastValue::General }
    }
}
