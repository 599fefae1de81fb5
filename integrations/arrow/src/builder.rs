//! The values of one column, on their way to an array.
//!
//! Numbers are kept in plain `Vec`s, since Arrow's builders cost a call and a null check for each.
//! Text has Arrow's builder, which alone makes an array without checking the UTF-8 again.

use crate::convert::{count_units, rescale};
use arrow::array::{
    ArrayBuilder, ArrayData, ArrayRef, BinaryBuilder, BooleanBuilder, NullBufferBuilder,
    StringBuilder, make_array,
};
use arrow::buffer::Buffer;
use arrow::datatypes::DataType;
use arrow::error::ArrowError;
use flatfile::__outline::misfit;
use flatfile::__private::Native;
use flatfile::Error;
use std::mem::replace;
use std::sync::Arc;

const SECONDS_PER_DAY: i64 = 86_400;

pub struct Builder {
    values: Values,
    /// Those among numbers. It reaches only as far as the last null.
    nulls: NullBufferBuilder,
    data_type: DataType,
    /// What the column's scale has beyond `decimals`, if an error may advise that option.
    decimals_added: Option<usize>,
}

/// An unsigned integer is kept as the signed one with the same bits.
enum Values {
    Int8(Vec<i8>),
    Int16(Vec<i16>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int128(Vec<i128>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bool(BooleanBuilder),
    Text(StringBuilder),
    Bytes(BinaryBuilder),
}

/// Evaluates one expression for a `Vec` of numbers, and another for a builder of Arrow's.
macro_rules! match_values {
    ($values:expr, $numbers:ident => $of_numbers:expr, $builder:ident => $of_builder:expr) => {
        match $values {
            Values::Int8($numbers) => $of_numbers,
            Values::Int16($numbers) => $of_numbers,
            Values::Int32($numbers) => $of_numbers,
            Values::Int64($numbers) => $of_numbers,
            Values::Int128($numbers) => $of_numbers,
            Values::Float($numbers) => $of_numbers,
            Values::Double($numbers) => $of_numbers,
            Values::Bool($builder) => $of_builder,
            Values::Text($builder) => $of_builder,
            Values::Bytes($builder) => $of_builder,
        }
    };
}

impl Builder {
    pub fn new(data_type: DataType, decimals_added: Option<usize>) -> Builder {
        let values = match (&data_type, data_type.primitive_width()) {
            (DataType::Boolean, _) => Values::Bool(BooleanBuilder::with_capacity(0)),
            (DataType::Binary, _) => Values::Bytes(BinaryBuilder::with_capacity(0, 0)),
            (DataType::Float32, _) => Values::Float(Vec::new()),
            (DataType::Float64, _) => Values::Double(Vec::new()),
            (_, Some(1)) => Values::Int8(Vec::new()),
            (_, Some(2)) => Values::Int16(Vec::new()),
            (_, Some(4)) => Values::Int32(Vec::new()),
            (_, Some(8)) => Values::Int64(Vec::new()),
            (_, Some(_)) => Values::Int128(Vec::new()),
            (_, None) => Values::Text(StringBuilder::with_capacity(0, 0)),
        };
        Builder { values, nulls: NullBufferBuilder::new(0), data_type, decimals_added }
    }

    pub fn len(&self) -> usize {
        match_values!(&self.values, numbers => numbers.len(), builder => builder.len())
    }

    pub fn append_nulls(&mut self, count: usize) {
        match_values!(&mut self.values, numbers => {
            self.nulls.append_n_non_nulls(numbers.len() - self.nulls.len());
            self.nulls.append_n_nulls(count);
            numbers.resize(self.nulls.len(), Default::default());
        }, builder => builder.append_nulls(count));
    }

    /// A value that fails leaves a stand-in, so that the columns keep one length.
    #[inline(always)]
    pub fn append(&mut self, value: Native<'_>) -> Result<(), Error> {
        // Each integer has come from a type of its column's width.
        let value =
            if let Native::Unsigned(bits) = value { Native::Signed(bits as i64) } else { value };
        match (value, &mut self.values) {
            (Native::Text(text), Values::Text(values)) => values.append_value(text),
            (Native::Null, _) => self.append_nulls(1),
            (Native::Bool(value), Values::Bool(values)) => values.append_value(value),
            (Native::Signed(number), Values::Int8(values)) => values.push(number as i8),
            (Native::Signed(number), Values::Int16(values)) => values.push(number as i16),
            (Native::Signed(number), Values::Int32(values)) => values.push(number as i32),
            (Native::Signed(number), Values::Int64(values)) => values.push(number),
            (Native::Float(number), Values::Float(values)) => values.push(number),
            (Native::Double(number), Values::Double(values)) => values.push(number),
            (Native::Elapsed { seconds, .. }, Values::Int32(days)) => {
                days.push(seconds.div_euclid(SECONDS_PER_DAY) as i32);
            }
            (Native::Elapsed { seconds, nanosecond }, Values::Int64(values)) => {
                let count = count_units(seconds, nanosecond.into(), &self.data_type);
                values.push(*count.as_ref().unwrap_or(&0));
                count?;
            }
            (Native::Decimal { mantissa, scale }, Values::Int128(values)) => {
                let digits = rescale(mantissa, scale, &self.data_type, self.decimals_added);
                values.push(*digits.as_ref().unwrap_or(&0));
                digits?;
            }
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
        let len = self.len();
        if let Values::Text(text) = &mut self.values {
            let bytes = text.values_slice().len();
            let next = StringBuilder::with_capacity(len, bytes + bytes / 8);
            return Ok(Arc::new(replace(text, next).finish()));
        }
        let numbers = match_values!(&mut self.values,
            numbers => Buffer::from_vec(replace(numbers, Vec::with_capacity(len))),
            builder => return Ok(Arc::new(builder.finish()))
        );
        self.nulls.append_n_non_nulls(len - self.nulls.len());
        let data = ArrayData::builder(self.data_type.clone()).len(len).nulls(self.nulls.finish());
        data.add_buffer(numbers).build().map(make_array)
    }
}
