//! `f32` and `f64`.

use super::digits::{self, EXACT_POWERS};
use super::notated;
use super::numeral::Numeral;
use super::punctuate::{declared_decimals, punctuate};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::raw::{Padded, usually};
use crate::value::{FastCell, FastValue, Field, Input, Native, Output, Scaled};
use crate::{Error, Result};
use std::fmt::Display;
use std::io::Write;

/// The parsers of floats cap an exponent, which is harmless unless as many digits make up for it.
const LONGEST_DIRECT: usize = 1000;

/// The nearest float to a number of any length. It is respelled as `0.123e4`, whose exponent alone
/// tells its size.
fn nearest<T: fast_float2::FastFloat>(numeral: &Numeral<'_>) -> Option<T> {
    /// A minus, a zero, a point, an `e` and an exponent.
    const MOST_ADDED: usize = 24;
    let (len, mut short, mut long) =
        (numeral.whole().count() + numeral.fraction.len() + MOST_ADDED, [0; 64], Vec::new());
    let text = short.get_mut(..len).unwrap_or_else(|| {
        long.resize(len, 0);
        &mut long
    });
    let mut room = &mut *text;
    room.write_all(if numeral.is_negative { b"-0." } else { b"0." }).ok()?;
    let zeros = numeral.all_digits().take_while(|&digit| digit == b'0').count();
    for digit in numeral.all_digits().skip(zeros) {
        room.write_all(&[digit]).ok()?;
    }
    let places = numeral.whole().count() as i64 - (zeros + numeral.implied) as i64;
    write!(room, "e{}", places + i64::from(numeral.exponent.unwrap_or(0))).ok()?;
    let len = len - room.len();
    fast_float2::parse(&text[..len]).ok()
}

/// The digits of a number such as `1.5e+07`, and the power of ten that they are to be multiplied by.
#[inline(always)]
fn scientific(text: Padded<'_>) -> Option<(Scaled, i32)> {
    let [b'e' | b'E', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = text.last()
    else {
        return None;
    };
    let number = digits::decimal(text.take(text.len().checked_sub(4)?), b'.', None)?;
    let size = i32::from(10 * (tens - b'0') + (ones - b'0'));
    let exponent = if sign == b'-' { -size } else { size } - number.scale as i32;
    Some((Scaled { scale: 0, ..number }, exponent))
}

fn is_word(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_digit())
}

fn write(number: impl Display + zmij::Float, value: f64, output: &mut Output<'_>) -> Result<()> {
    match declared_decimals(&output.field.options) {
        _ if !value.is_finite() => write!(output, "{number}"),
        Some(decimals) => punctuate(output, |output| write_rounded(&number, decimals, output)),
        None => write_shortest(number, output),
    }
}

/// What rounds to zero has no minus.
fn write_rounded(number: &dyn Display, decimals: usize, output: &mut Output<'_>) -> Result<()> {
    let start = output.written.text.len();
    write!(output, "{number:.decimals$}")?;
    let text = &mut output.written.text;
    if text[start..].starts_with('-') && text[start..].trim_matches(['-', '0', '.']).is_empty() {
        text.remove(start);
    }
    Ok(())
}

fn write_shortest(number: impl Display + zmij::Float, output: &mut Output<'_>) -> Result<()> {
    let (field, start) = (output.field, output.written.text.len());
    let mut buffer = zmij::Buffer::new();
    let shortest = buffer.format_finite(number);
    let allows_exponent =
        field.fast.is_unpunctuated && field.picture().is_none_or(|picture| picture.digits == 0);
    if shortest.contains('e') && !allows_exponent {
        return punctuate(output, |output| write!(output, "{number}"));
    }
    punctuate(output, |output| output.text(shortest))?;
    let is_too_wide = field.is_fixed && output.written.text.chars().count() > field.place.width;
    match shortest.strip_suffix(".0") {
        Some(whole) if is_too_wide => {
            output.written.text.truncate(start);
            punctuate(output, |output| output.text(whole))
        }
        _ => Ok(()),
    }
}

trait OfNumeral: Sized {
    /// Gives nothing for a number that is too large.
    fn of_numeral(numeral: &Numeral<'_>, field: &ResolvedField) -> Option<Self>;
}

macro_rules! float_field {
    ($($type:ident as $native:ident with $exact_powers:literal),*) => {$(
        impl OfNumeral for $type {
            #[inline(never)]
            fn of_numeral(numeral: &Numeral<'_>, field: &ResolvedField) -> Option<Self> {
                let short = numeral.scaled().and_then(|number| Self::__from_scaled(number, field));
                short.or_else(|| nearest(numeral)).filter(|number| number.is_finite())
            }
        }

        impl<'r> Field<'r> for $type {
            const KIND: Kind = Kind::Float { digits: $type::DIGITS as u8 };
            const __SHAPE: Shape = Shape::built_in(Self::KIND);

            fn parse(input: Input<'r>) -> Result<Self> {
                let (text, field) = (input.word()?, input.field);
                let number: $type = match text.parse() {
                    Ok(number) if is_word(text) => return Ok(number),
                    Ok(number)
                        if field.fast.is_unpunctuated
                            && field.options.scale.is_none()
                            && text.len() <= LONGEST_DIRECT =>
                    {
                        number
                    }
                    _ => Self::of_numeral(&Numeral::parse(text, &field.options)?, field)
                        .unwrap_or($type::INFINITY),
                };
                if number.is_finite() {
                    Ok(number)
                } else {
                    Err(Error::value(concat!("does not fit `", stringify!($type), "`")))
                }
            }

            fn write(&self, output: &mut Output<'_>) -> Result<()> {
                write(*self, f64::from(*self), output)
            }

            #[inline(always)]
            fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
                #[cold]
                #[inline(never)]
                fn long(text: Padded<'_>) -> Option<$type> {
                    // Where both operands are exact, one operation rounds as parsing does.
                    if let Some((digits, exponent)) = scientific(text)
                        && let Some(&power) =
                            EXACT_POWERS[..$exact_powers].get(exponent.unsigned_abs() as usize)
                        && let Some(number) = $type::__from_scaled(digits, &ResolvedField::ROOT)
                    {
                        return Some(if exponent < 0 {
                            number / power as $type
                        } else {
                            number * power as $type
                        });
                    }
                    fast_float2::parse(text.bytes())
                        .ok()
                        .filter(|number: &$type| number.is_finite() && text.len() <= LONGEST_DIRECT)
                }
                let short = match notated::fraction(cell.bytes, field) {
                    Some(number) => Self::__from_scaled(number, field),
                    None => None,
                };
                match short {
                    None if field.fast.is_unpunctuated
                        && field.options.scale.is_none()
                        && matches!(cell.bytes.first(), [b'+'..=b'9']) =>
                    {
                        long(cell.bytes)
                    }
                    short => short,
                }
            }

            #[inline]
            fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
                match Numeral::short(word, &field.options)
                    .and_then(|number| Self::__from_scaled(number, field))
                {
                    None => Self::of_numeral(&Numeral::try_parse(word, &field.options)?, field),
                    short => short,
                }
            }

            /// Both operands are exact, so the division rounds as parsing does.
            #[inline(always)]
            fn __from_scaled(number: Scaled, _: &ResolvedField) -> Option<Self> {
                /// From a table, as the optimiser would turn a choice into an unpredictable branch.
                const POWERS: &[[$type; 2]; $exact_powers] = &{
                    let (mut powers, mut scale) = ([[1.0; 2]; $exact_powers], 0);
                    while scale < powers.len() {
                        powers[scale] =
                            [EXACT_POWERS[scale] as $type, -EXACT_POWERS[scale] as $type];
                        scale += 1;
                    }
                    powers
                };
                let is_exact = usually(
                    number.scale < POWERS.len() && number.digits <= 1 << $type::MANTISSA_DIGITS,
                );
                if !is_exact {
                    return None;
                }
                Some(
                    number.digits as i64 as $type
                        / POWERS[number.scale][number.is_negative as usize],
                )
            }

            #[inline(always)]
            fn __native(&self) -> Native<'_> {
                Native::$native(*self)
            }

            #[inline]
            fn __default() -> Option<Self> {
                Some(0.0)
            }

            #[inline(always)]
            fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
                #[inline(never)]
                fn shortest(number: $type) -> FastValue<'static> {
                    FastValue::short(zmij::Buffer::new().format_finite(number))
                }
                match field.options.decimals.or(field.options.scale) {
                    Some(decimals) => with_decimals(f64::from(*self), decimals, field)
                        .map_or(FastValue::General, FastValue::Number),
                    None if size_of::<$type>() == 8 => FastValue::Double(f64::from(*self)),
                    None if self.is_finite() && field.fast.is_unpunctuated => shortest(*self),
                    None => FastValue::General,
                }
            }
        }
    )*};
}

float_field!(f32 as Float with 11, f64 as Double with 17);

/// The number with exactly the declared decimals, if that takes no rounding.
#[inline(always)]
fn with_decimals(number: f64, decimals: usize, field: &ResolvedField) -> Option<Scaled> {
    let exact = Scaled::of_float(number, decimals, 15)
        .filter(|exact| exact.digits > 0 || !exact.is_negative)?;
    Some(Scaled { scale: if field.options.scale.is_some() { 0 } else { decimals }, ..exact })
}
