//! Arrow's type for a column of one value.

use arrow::datatypes::{DECIMAL128_MAX_PRECISION, DataType, TimeUnit};
use flatfile::__outline::Value;
use flatfile::__private::dialect::{Epoch, PatternPart, Picture, Usage, ValueOptions};
use flatfile::Kind;

/// It leaves room for the 28 whole digits of a `Decimal`, and for SQL to multiply two columns.
const DEFAULT_SCALE: usize = 10;
const LARGEST_SCALE: usize = 28;

pub fn data_type(value: &Value) -> DataType {
    match value.kind {
        Kind::Bool => DataType::Boolean,
        Kind::Integer { digits, signed } => integer(digits, signed),
        Kind::Float { digits } if u32::from(digits) == f32::DIGITS => DataType::Float32,
        Kind::Float { .. } => DataType::Float64,
        Kind::Decimal { .. } => decimal(value),
        Kind::Date => DataType::Date32,
        Kind::Time => DataType::Time64(unit(&value.options)),
        Kind::DateTime => DataType::Timestamp(unit(&value.options), None),
        // A zone's name would need arrow's feature `chrono-tz`.
        Kind::Timestamp => DataType::Timestamp(unit(&value.options), Some("+00:00".into())),
        Kind::Bytes => DataType::Binary,
        _ => DataType::Utf8,
    }
}

/// How many more decimals the column has than `decimals` says, if that option sets its scale.
pub fn decimals_added(Value { picture, options, .. }: &Value) -> Option<usize> {
    (picture.is_none() && options.scale.is_none()).then(|| options.implied_decimals())
}

fn integer(digits: u8, is_signed: bool) -> DataType {
    match (digits, is_signed) {
        (..=2, true) => DataType::Int8,
        (..=2, false) => DataType::UInt8,
        (..=4, true) => DataType::Int16,
        (..=4, false) => DataType::UInt16,
        (..=9, true) => DataType::Int32,
        (..=9, false) => DataType::UInt32,
        (..=19, true) => DataType::Int64,
        (..=19, false) => DataType::UInt64,
        _ => DataType::Decimal128(DECIMAL128_MAX_PRECISION, 0),
    }
}

fn decimal(Value { picture, options, .. }: &Value) -> DataType {
    let most = usize::from(DECIMAL128_MAX_PRECISION);
    let (precision, scale) = match picture.filter(|picture| picture.usage != Usage::Float) {
        Some(picture) => {
            let (scale, zeros) = (picture.scale.max(0) as usize, (-picture.scale).max(0) as usize);
            ((stored_digits(&picture) + zeros).max(scale), scale)
        }
        None => {
            let written = options.scale.or(options.decimals);
            let percent = if options.is_percent() { 2 } else { 0 };
            (most, written.map_or(DEFAULT_SCALE, |written| written + percent))
        }
    };
    DataType::Decimal128(precision.min(most) as u8, scale.min(LARGEST_SCALE) as i8)
}

/// A binary number is read whatever its bytes hold.
fn stored_digits(picture: &Picture) -> usize {
    if !matches!(picture.usage, Usage::Binary | Usage::FullBinary) {
        return picture.digits;
    }
    let bits = 8 * picture.width - usize::from(picture.sign.is_some());
    (u128::MAX >> (128 - bits)).ilog10() as usize + 1
}

fn unit(options: &ValueOptions) -> TimeUnit {
    let mut parts = options.format.into_iter().flatten().flat_map(|pattern| pattern.parts);
    let is_fine = options.epoch == Some(Epoch::Nanos)
        || parts.any(|part| matches!(part, PatternPart::Fraction { digits: Some(7..), .. }));
    if is_fine { TimeUnit::Nanosecond } else { TimeUnit::Microsecond }
}
