use super::digits;
use super::numeral::{self, Numeral};
use super::{Field, Input, Output, Quick, Scaled, Spelled};
use crate::layout::{Kind, Spec};
use crate::{Error, Result};
use std::fmt::Display;

/// The powers of ten that an `f32` holds exactly, and those of an `f64` as far as they are needed.
const EXACT_POWERS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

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

/// The digits that give exactly `number` at this scale, if they are fifteen or fewer. No other
/// decimal that short does, so they are also what rounding and the shortest form would give.
#[inline(always)]
fn exact_digits(number: f64, scale: usize) -> Option<Scaled> {
    /// Adding it leaves the nearest integer in the low bits.
    const ROUNDER: f64 = (1_u64 << 52) as f64;
    let power = *EXACT_POWERS.get(scale)?;
    let shifted = number.abs() * power + ROUNDER;
    let is_exact = shifted < ROUNDER + 1e15 && (shifted - ROUNDER) / power == number.abs();
    is_exact.then(|| Scaled {
        is_negative: number.is_sign_negative(),
        digits: shifted.to_bits() - ROUNDER.to_bits(),
        scale,
    })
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
                let power = *EXACT_POWERS[..$exact_powers].get(number.scale)? as $type;
                let size = (number.digits <= 1 << $type::MANTISSA_DIGITS).then_some(number.digits as i64 as $type / power)?;
                Some($type::from_bits(size.to_bits() | if number.is_negative { (-0.0 as $type).to_bits() } else { 0 }))
            }

            fn __default() -> Option<Self> {
                Some(0.0)
            }

            #[inline(always)]
            fn __spelled(&self, spec: &Spec) -> Spelled<'_> {
                #[inline(never)]
                fn shortest(number: $type) -> Spelled<'static> {
                    Spelled::short(zmij::Buffer::new().format_finite(number))
                }
                match (spelled(f64::from(*self), size_of::<$type>() == 8, spec), spec.style.decimals.or(spec.style.scale)) {
                    (Some(number), _) => number,
                    (None, None) if self.is_finite() && spec.is_unpunctuated => shortest(*self),
                    _ => Spelled::Slowly,
                }
            }
        }
    )*};
}

float_field!(f32 with 11, f64 with 16);

#[inline(always)]
fn spelled(number: f64, is_double: bool, spec: &Spec) -> Option<Spelled<'static>> {
    match (spec.style.decimals, spec.style.scale) {
        (Some(scale), _) | (_, Some(scale)) => {
            let exact = exact_digits(number, scale)
                .filter(|exact| exact.digits > 0 || !exact.is_negative)?;
            Some(Spelled::Number(Scaled {
                scale: if spec.style.scale.is_some() { 0 } else { scale },
                ..exact
            }))
        }
        // Below 0.00001 the shortest form has an exponent.
        _ if is_double => exact_digits(number, 6)
            .filter(|exact| exact.digits.wrapping_sub(1) >= 9)
            .map(Spelled::Millionths),
        _ => None,
    }
}
