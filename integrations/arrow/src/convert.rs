//! Times and decimals in the units of their columns, exactly or not at all.

use arrow::datatypes::{DataType, TimeUnit};
use flatfile::__outline::misfit;
use flatfile::Error;

const NANOS_PER_SECOND: i64 = 1_000_000_000;

#[inline]
pub fn count_units(seconds: i64, nanosecond: i64, data_type: &DataType) -> Result<i64, Error> {
    use TimeUnit::Nanosecond;
    if let DataType::Time64(Nanosecond) | DataType::Timestamp(Nanosecond, _) = data_type {
        let count = i128::from(seconds) * i128::from(NANOS_PER_SECOND) + i128::from(nanosecond);
        let outside = "is outside the years 1677 to 2262, which Arrow's nanoseconds reach";
        count.try_into().map_err(|_| misfit(outside, None))
    } else if nanosecond % 1000 == 0 {
        Ok(seconds * 1_000_000 + nanosecond / 1000)
    } else {
        Err(misfit("is finer than the microseconds of its Arrow column", None))
    }
}

#[inline]
pub fn rescale(
    mantissa: i128,
    scale: u32,
    data_type: &DataType,
    decimals_added: Option<usize>,
) -> Result<i128, Error> {
    const POWERS: [i128; 39] = {
        let (mut powers, mut index) = ([1; 39], 1);
        while index < powers.len() {
            powers[index] = powers[index - 1] * 10;
            index += 1;
        }
        powers
    };
    let &DataType::Decimal128(precision, wanted) = data_type else { return Ok(mantissa) };
    let (scale, wanted) = (scale as usize, wanted as usize);
    let digits = if scale <= wanted {
        mantissa.checked_mul(POWERS[wanted - scale])
    } else if mantissa % POWERS[scale - wanted] == 0 {
        Some(mantissa / POWERS[scale - wanted])
    } else {
        let remedy =
            decimals_added.map(|added| format!("declare `decimals = {}` or more", scale - added));
        let predicate = format_args!("has more than the {wanted} decimals of its Arrow column");
        return Err(misfit(predicate, remedy));
    };
    digits
        .filter(|digits| digits.unsigned_abs() < POWERS[usize::from(precision)] as u128)
        .ok_or_else(|| misfit(format_args!("does not fit its Arrow column, {data_type}"), None))
}
