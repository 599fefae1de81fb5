//! The values of one column, on their way to an array.

use arrow::array::{
    Array, ArrayBuilder, ArrayRef, BinaryBuilder, BooleanBuilder, Date32Builder, Decimal128Builder,
    Float32Builder, Float64Builder, Int8Builder, Int16Builder, Int32Builder, Int64Builder,
    StringBuilder, UInt8Builder, UInt16Builder, UInt32Builder, UInt64Builder, make_array,
};
use arrow::datatypes::{DataType, TimeUnit};
use arrow::error::ArrowError;
use flatfile::__outline::misfit;
use flatfile::__private::Native;
use flatfile::Error;

const SECONDS_PER_DAY: i64 = 86_400;
const NANOS_PER_SECOND: i64 = 1_000_000_000;

pub struct Builder {
    values: Values,
    data_type: DataType,
    /// What the column's scale has beyond `decimals`, if an error may advise that option.
    decimals_added: Option<usize>,
}

macro_rules! values {
    ($($variant:ident($builder:ident $(, $bytes:ident)?) for $data_type:pat,)*) => {
        enum Values {
            $($variant($builder),)*
        }

        impl Values {
            fn new(data_type: &DataType, len: usize, bytes: usize) -> Values {
                match data_type {
                    $($data_type => Values::$variant(
                        $builder::with_capacity(len $(, { let $bytes = bytes; $bytes })?)
                    ),)*
                }
            }

            fn any(&mut self) -> &mut dyn ArrayBuilder {
                match self {
                    $(Values::$variant(values) => values,)*
                }
            }

            fn append_nulls(&mut self, count: usize) {
                match self {
                    $(Values::$variant(values) => values.append_nulls(count),)*
                }
            }
        }
    };
}

values! {
    Bool(BooleanBuilder) for DataType::Boolean,
    Int8(Int8Builder) for DataType::Int8,
    Int16(Int16Builder) for DataType::Int16,
    Int32(Int32Builder) for DataType::Int32,
    Int64(Int64Builder) for DataType::Int64 | DataType::Time64(_) | DataType::Timestamp(..),
    UInt8(UInt8Builder) for DataType::UInt8,
    UInt16(UInt16Builder) for DataType::UInt16,
    UInt32(UInt32Builder) for DataType::UInt32,
    UInt64(UInt64Builder) for DataType::UInt64,
    Float(Float32Builder) for DataType::Float32,
    Double(Float64Builder) for DataType::Float64,
    Decimal(Decimal128Builder) for DataType::Decimal128(..),
    Date(Date32Builder) for DataType::Date32,
    Bytes(BinaryBuilder, bytes) for DataType::Binary,
    Text(StringBuilder, bytes) for _,
}

impl Builder {
    pub fn new(data_type: DataType, decimals_added: Option<usize>) -> Builder {
        Builder { values: Values::new(&data_type, 0, 0), data_type, decimals_added }
    }

    pub fn len(&mut self) -> usize {
        self.values.any().len()
    }

    pub fn append_nulls(&mut self, count: usize) {
        self.values.append_nulls(count);
    }

    /// A value that fails leaves a stand-in, so that the columns keep one length.
    #[inline(always)]
    pub fn append(&mut self, value: Native<'_>) -> Result<(), Error> {
        // Each integer has come from a type of its column's width.
        match (value, &mut self.values) {
            (Native::Text(text), Values::Text(values)) => values.append_value(text),
            (Native::Bool(value), Values::Bool(values)) => values.append_value(value),
            (Native::Signed(number), Values::Int8(values)) => values.append_value(number as _),
            (Native::Signed(number), Values::Int16(values)) => values.append_value(number as _),
            (Native::Signed(number), Values::Int32(values)) => values.append_value(number as _),
            (Native::Signed(number), Values::Int64(values)) => values.append_value(number),
            (Native::Unsigned(number), Values::UInt8(values)) => values.append_value(number as _),
            (Native::Unsigned(number), Values::UInt16(values)) => values.append_value(number as _),
            (Native::Unsigned(number), Values::UInt32(values)) => values.append_value(number as _),
            (Native::Unsigned(number), Values::UInt64(values)) => values.append_value(number),
            (Native::Float(number), Values::Float(values)) => values.append_value(number),
            (Native::Double(number), Values::Double(values)) => values.append_value(number),
            (Native::Elapsed { seconds, .. }, Values::Date(values)) => {
                values.append_value(seconds.div_euclid(SECONDS_PER_DAY) as i32);
            }
            (Native::Elapsed { seconds, nanosecond }, Values::Int64(values)) => {
                let count = count_units(seconds, nanosecond.into(), &self.data_type);
                values.append_value(*count.as_ref().unwrap_or(&0));
                count?;
            }
            (Native::Decimal { mantissa, scale }, Values::Decimal(values)) => {
                let digits = rescale(mantissa, scale, &self.data_type, self.decimals_added);
                values.append_value(*digits.as_ref().unwrap_or(&0));
                digits?;
            }
            (Native::Null, values) => values.append_nulls(1),
            _ => unreachable!("a column's type comes from the same shape as its values"),
        }
        Ok(())
    }

    /// Takes what a `Field` has written.
    pub fn append_written(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if let Values::Bytes(values) = &mut self.values {
            values.append_value(bytes);
            return Ok(());
        }
        let text = str::from_utf8(bytes);
        self.append(Native::Text(text.unwrap_or_default()))?;
        text.map(drop).map_err(|_| misfit("is written as bytes that are no text", None))
    }

    /// Takes the values, and makes room for about as many again.
    pub fn finish(&mut self) -> Result<ArrayRef, ArrowError> {
        let bytes = match &self.values {
            Values::Text(values) => values.values_slice().len(),
            Values::Bytes(values) => values.values_slice().len(),
            _ => 0,
        };
        let array = self.values.any().finish();
        self.values = Values::new(&self.data_type, array.len(), bytes + bytes / 8);
        if *array.data_type() == self.data_type {
            return Ok(array);
        }
        array.to_data().into_builder().data_type(self.data_type.clone()).build().map(make_array)
    }
}

#[inline]
fn count_units(seconds: i64, nanosecond: i64, data_type: &DataType) -> Result<i64, Error> {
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
fn rescale(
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
