use super::digits::{self, EXACT_POWERS};
use super::numeral::{self, Numeral};
use super::{Field, Input, Output, Quick, Scaled, Spelled};
use crate::layout::{Kind, Spec};
use crate::raw::usually;
use crate::{Error, Result};
use std::fmt::Display;

/// The number as std reads it, whatever its punctuation.
fn canonical(text: &str, spec: &Spec) -> Result<String> {
    let numeral = Numeral::parse(text, &spec.style)?;
    let sign = if numeral.is_negative { "-" } else { "" };
    let whole: String = numeral.whole().map(char::from).collect();
    let exponent = numeral.exponent.unwrap_or(0) - spec.style.scale.unwrap_or(0) as i32;
    Ok(format!("{sign}0{whole}.{}e{exponent}", numeral.fraction))
}

fn is_word(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_digit())
}

fn write(number: impl Display + zmij::Float, value: f64, output: &mut Output<'_>) -> Result<()> {
    match output.spec.style.decimals.or(output.spec.style.scale) {
        _ if !value.is_finite() => write!(output, "{number}"),
        Some(decimals) => {
            numeral::punctuate(output, |output| write_rounded(&number, decimals, output))
        }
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
    let (spec, start) = (output.spec, output.written.text.len());
    let mut buffer = zmij::Buffer::new();
    let shortest = buffer.format_finite(number);
    let allows_exponent =
        spec.is_unpunctuated && spec.storage.is_none_or(|picture| picture.digits == 0);
    if shortest.contains('e') && !allows_exponent {
        return numeral::punctuate(output, |output| write!(output, "{number}"));
    }
    numeral::punctuate(output, |output| output.text(shortest))?;
    let is_too_wide = spec.is_fixed && output.written.text.chars().count() > spec.place.width;
    match shortest.strip_suffix(".0") {
        Some(whole) if is_too_wide => {
            output.written.text.truncate(start);
            numeral::punctuate(output, |output| output.text(whole))
        }
        _ => Ok(()),
    }
}

macro_rules! float_field {
    ($($type:ident with $exact_powers:literal),*) => {$(
        impl<'r> Field<'r> for $type {
            const KIND: Kind = Kind::Float { digits: $type::DIGITS as u8 };

            fn parse(input: Input<'r>) -> Result<Self> {
                let (text, spec) = (input.word()?, input.spec);
                let number: $type = match text.parse() {
                    Ok(number) if is_word(text) => return Ok(number),
                    Ok(number) if spec.is_unpunctuated && spec.style.scale.is_none() => number,
                    _ => canonical(text, spec)?.parse().map_err(Error::invalid)?,
                };
                if number.is_finite() { Ok(number) } else { Err(Error::value(concat!("does not fit `", stringify!($type), "`"))) }
            }

            fn write(&self, output: &mut Output<'_>) -> Result<()> {
                write(*self, f64::from(*self), output)
            }

            #[inline(always)]
            fn __quick(cell: Quick<'r>, spec: &Spec) -> Option<Self> {
                #[cold]
                #[inline(never)]
                fn long(text: &[u8]) -> Option<$type> {
                    fast_float2::parse(text).ok().filter(|number: &$type| number.is_finite())
                }
                match digits::decimal(cell.bytes, numeral::quick_mark(spec)?, spec.style.scale).and_then(Self::__from_scaled) {
                    None if spec.is_unpunctuated && spec.style.scale.is_none() => long(cell.bytes.bytes()),
                    short => short,
                }
            }

            /// Both operands are exact, so the division rounds as parsing does.
            #[inline(always)]
            fn __from_scaled(number: Scaled) -> Option<Self> {
                /// From a table, as the optimiser would turn a choice into an unpredictable branch.
                const POWERS: &[[$type; 2]; $exact_powers] = &{
                    let (mut powers, mut scale) = ([[1.0; 2]; $exact_powers], 0);
                    while scale < powers.len() {
                        powers[scale] = [EXACT_POWERS[scale] as $type, -EXACT_POWERS[scale] as $type];
                        scale += 1;
                    }
                    powers
                };
                let is_exact = usually(number.scale < POWERS.len() && number.digits <= 1 << $type::MANTISSA_DIGITS);
                is_exact.then(|| number.digits as i64 as $type / POWERS[number.scale][usize::from(number.is_negative)])
            }

            #[inline]
            fn __default() -> Option<Self> {
                Some(0.0)
            }

            #[inline(always)]
            fn __spelled(&self, spec: &Spec) -> Spelled<'_> {
                #[inline(never)]
                fn shortest(number: $type) -> Spelled<'static> {
                    Spelled::short(zmij::Buffer::new().format_finite(number))
                }
                match spec.style.decimals.or(spec.style.scale) {
                    Some(decimals) => with_decimals(f64::from(*self), decimals, spec).map_or(Spelled::Slowly, Spelled::Number),
                    None if size_of::<$type>() == 8 => Spelled::Double(f64::from(*self)),
                    None if self.is_finite() && spec.is_unpunctuated => shortest(*self),
                    None => Spelled::Slowly,
                }
            }
        }
    )*};
}

float_field!(f32 with 11, f64 with 17);

/// The number with exactly the declared decimals, if that takes no rounding.
#[inline(always)]
fn with_decimals(number: f64, decimals: usize, spec: &Spec) -> Option<Scaled> {
    let exact = Scaled::of_float(number, decimals, 15)
        .filter(|exact| exact.digits > 0 || !exact.is_negative)?;
    Some(Scaled { scale: if spec.style.scale.is_some() { 0 } else { decimals }, ..exact })
}
