//! The integer types.

use super::numeral::Numeral;
use super::punctuate::punctuate;
use super::{digits, notated};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::value::{FastCell, FastValue, Field, Input, Native, Output, Scaled};
use crate::{Error, Result};
use flatfile_dialect::ValueOptions;
use std::fmt::Display;

/// The sign and, unless it overflows, the size.
fn parse(input: Input<'_>) -> Result<(bool, Option<u128>)> {
    let options = ValueOptions { scale: None, percent: None, ..input.field.options };
    let numeral = Numeral::parse_whole(input.word()?, &options)?;
    Ok((numeral.is_negative, numeral.whole_size()))
}

fn write(number: &dyn Display, output: &mut Output<'_>) -> Result<()> {
    let field = ResolvedField {
        options: ValueOptions { scale: None, percent: None, ..output.field.options },
        ..*output.field
    };
    punctuate(&mut Output { written: output.written, field: &field }, |output| {
        match field.options.decimals {
            Some(decimals @ 1..) => write!(output, "{number}.{:0<decimals$}", ""),
            _ => write!(output, "{number}"),
        }
    })
}

macro_rules! integer_field {
    ($($type:ident $({ $($vec_hooks:tt)* })?),*) => {$(
        impl<'r> Field<'r> for $type {
            const KIND: Kind =
                Kind::Integer { digits: $type::MAX.ilog10() as u8, signed: $type::MIN != 0 };
            const __SHAPE: Shape = Shape::built_in(Self::KIND);

            fn parse(input: Input<'r>) -> Result<Self> {
                if let (None, Some(Ok(number))) =
                    (input.field.options.sign, input.text.map(str::parse))
                {
                    return Ok(number);
                }
                let number = match parse(input)? {
                    (false, Some(size)) => size.try_into().ok(),
                    (true, Some(size)) if $type::MIN != 0 => {
                        0_i128.checked_sub_unsigned(size).and_then(|number| number.try_into().ok())
                    }
                    _ => None,
                };
                number.ok_or_else(|| out_of_range(stringify!($type), &$type::MIN, &$type::MAX))
            }

            fn write(&self, output: &mut Output<'_>) -> Result<()> {
                write(self, output)
            }

            #[inline(always)]
            fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
                let number = match field.fast.has_notation {
                    true => notated::read(cell.bytes, field, true),
                    false => digits::integer(cell.bytes, $type::MIN != 0),
                };
                Self::__from_scaled(number?, field)
            }

            #[inline]
            fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
                Self::__from_scaled(Numeral::short(word, &field.options)?.whole()?, field)
            }

            #[inline(always)]
            fn __from_scaled(number: Scaled, _: &ResolvedField) -> Option<Self> {
                match (number.scale, $type::MIN) {
                    (0, 0) if !number.is_negative => number.digits.try_into().ok(),
                    (1.., _) | (_, 0) => None,
                    _ => {
                        let size = i64::try_from(number.digits).ok()?;
                        (if number.is_negative { -size } else { size }).try_into().ok()
                    }
                }
            }

            #[inline(always)]
            fn __native(&self) -> Native<'_> {
                match ($type::BITS, $type::MIN) {
                    (128, _) => Native::Decimal {
                        mantissa: (*self).try_into().unwrap_or(i128::MAX),
                        scale: 0,
                    },
                    (_, 0) => Native::Unsigned(*self as u64),
                    _ => Native::Signed(*self as i64),
                }
            }

            fn __default() -> Option<Self> {
                Some(0)
            }

            #[inline(always)]
            fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
                match self.abs_diff(0).try_into() {
                    Ok(digits) if field.options.decimals.is_none() => {
                        FastValue::Number(Scaled { is_negative: self.lt(&0), digits, scale: 0 })
                    }
                    _ => FastValue::General,
                }
            }

            $($($vec_hooks)*)?
        }
    )*};
}

#[cold]
fn out_of_range(name: &str, least: &dyn Display, most: &dyn Display) -> Error {
    Error::value(format_args!("does not fit `{name}`, which holds {least} to {most}"))
}

integer_field!(i8, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize, u8 {
    const __VEC_SHAPE: Shape = Shape::of(Kind::Bytes);

    fn __vec_of(bytes: &[u8], spare: Option<&mut Vec<u8>>) -> Option<Vec<u8>> {
        let mut copy = spare.map(std::mem::take).unwrap_or_default();
        bytes.clone_into(&mut copy);
        Some(copy)
    }

    fn __write_vec(bytes: &[u8], output: &mut Output<'_>) -> Result<()> {
        output.bytes(bytes)
    }
});
