//! `rust_decimal`, with no detour through floats.

use super::numeral::Numeral;
use super::punctuate::{declared_decimals, punctuate};
use super::{digits, notated};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::value::{FastCell, FastValue, Field, Input, Native, Output, Scaled};
use crate::{Error, Result};
use rust_decimal::Decimal;

const MOST_DIGITS: u128 = (1 << 96) - 1;

/// Keeps the written scale as far as the type allows, and gives up only zeros.
fn exact(numeral: &Numeral<'_>) -> Option<Decimal> {
    if let Some(number) =
        numeral.scaled().and_then(|number| Decimal::__from_scaled(number, &ResolvedField::ROOT))
    {
        return Some(number);
    }
    let all = || numeral.all_digits();
    let last_zeros = all().fold(0, |zeros, digit| if digit == b'0' { zeros + 1 } else { 0 });
    let mut digits =
        digits::fold(all().take(all().count() - last_zeros).map(|digit| digit - b'0'))?;
    let written_scale = (numeral.fraction.len() + numeral.implied) as i64
        - i64::from(numeral.exponent.unwrap_or(0));
    let wanted_scale = written_scale.clamp(0, Decimal::MAX_SCALE.into());
    let mut scale = if digits == 0 { wanted_scale } else { written_scale - last_zeros as i64 };
    while scale < wanted_scale && digits <= MOST_DIGITS / 10 {
        (digits, scale) = (digits * 10, scale + 1);
    }
    let size = i128::try_from(digits).ok()?;
    let mantissa = if numeral.is_negative { -size } else { size };
    Decimal::try_from_i128_with_scale(mantissa, scale.try_into().ok()?).ok()
}

impl<'r> Field<'r> for Decimal {
    const KIND: Kind = Kind::Decimal { digits: 28 };
    const __SHAPE: Shape = Shape::built_in(Self::KIND);

    fn parse(input: Input<'r>) -> Result<Self> {
        let numeral = Numeral::parse(input.word()?, &input.field.options)?;
        let number = exact(&numeral);
        number.ok_or_else(|| Error::value("does not fit `Decimal`, which holds 28 digits"))
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        let options = &output.field.options;
        let decimals = declared_decimals(options).unwrap_or(self.scale() as usize);
        let normal = self.normalize();
        let Some(zeros) = decimals.checked_sub(normal.scale() as usize) else {
            write!(output, "{self}")?;
            let decimals = options.decimals.or(options.scale).unwrap_or(decimals);
            return Err(Error::value(format_args!(
                "has more than the column's {decimals} decimals"
            ))
            .remedy("round it first"));
        };
        let point = if zeros > 0 && normal.scale() == 0 { "." } else { "" };
        punctuate(output, |output| write!(output, "{normal}{point}{:0<zeros$}", ""))
    }

    #[inline(always)]
    fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
        Self::__from_scaled(notated::fraction(cell.bytes, field)?, field)
    }

    #[inline]
    fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
        match Numeral::short(word, &field.options)
            .and_then(|number| Self::__from_scaled(number, field))
        {
            None => exact(&Numeral::try_parse(word, &field.options)?),
            short => short,
        }
    }

    #[inline(always)]
    fn __from_scaled(number: Scaled, _: &ResolvedField) -> Option<Self> {
        let Scaled { is_negative, digits, scale } = number;
        let fits = scale <= Decimal::MAX_SCALE as usize;
        fits.then(|| {
            Decimal::from_parts(digits as u32, (digits >> 32) as u32, 0, is_negative, scale as u32)
        })
    }

    #[inline(always)]
    fn __native(&self) -> Native<'_> {
        Native::Decimal { mantissa: self.mantissa(), scale: self.scale() }
    }

    fn __default() -> Option<Self> {
        Some(Decimal::ZERO)
    }

    #[inline(always)]
    fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
        let Ok(digits) = self.mantissa().unsigned_abs().try_into() else {
            return FastValue::General;
        };
        let own = Scaled { is_negative: self.mantissa() < 0, digits, scale: self.scale() as usize };
        let number = match (field.options.decimals, field.options.scale) {
            (Some(decimals), _) => own.with_scale(decimals),
            (_, Some(implied)) => {
                own.with_scale(implied).map(|number| Scaled { scale: 0, ..number })
            }
            _ => Some(own),
        };
        number.map_or(FastValue::General, FastValue::Number)
    }
}
