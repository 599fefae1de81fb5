//! The values of one column, on their way to an array.
//!
//! They are kept in plain `Vec`s, since Arrow's builders cost a call and a null check for each.

use crate::convert::{count_units, rescale};
use arrow::array::{
    ArrayData, ArrayRef, BinaryArray, BooleanArray, NullBufferBuilder, StringArray, make_array,
};
use arrow::buffer::{Buffer, OffsetBuffer};
use arrow::datatypes::DataType;
use arrow::error::ArrowError;
use flatfile::__outline::misfit;
use flatfile::__private::Native;
use flatfile::Error;
use std::sync::Arc;

const SECONDS_PER_DAY: i64 = 86_400;

pub struct Builder {
    values: Values,
    /// It reaches only as far as the last null.
    nulls: NullBufferBuilder,
    data_type: DataType,
    /// What the column's scale has beyond `decimals`, if an error may advise that option.
    decimals_added: Option<usize>,
}

/// An unsigned integer is kept as the signed one with the same bits.
enum Values {
    Bool(Vec<bool>),
    Int8(Vec<i8>),
    Int16(Vec<i16>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int128(Vec<i128>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bytes { bytes: Vec<u8>, offsets: Vec<i32> },
}

/// Evaluates `$numbers` for any variant that is one `Vec` of numbers, or else one of the other arms.
macro_rules! match_values {
    ($values:expr, $own:ident => $numbers:expr, $($others:tt)*) => {
        match $values {
            Values::Int8($own) => $numbers,
            Values::Int16($own) => $numbers,
            Values::Int32($own) => $numbers,
            Values::Int64($own) => $numbers,
            Values::Int128($own) => $numbers,
            Values::Float($own) => $numbers,
            Values::Double($own) => $numbers,
            $($others)*
        }
    };
}

impl Builder {
    pub fn new(data_type: DataType, decimals_added: Option<usize>) -> Builder {
        let values = match (&data_type, data_type.primitive_width()) {
            (DataType::Boolean, _) => Values::Bool(Vec::new()),
            (DataType::Float32, _) => Values::Float(Vec::new()),
            (DataType::Float64, _) => Values::Double(Vec::new()),
            (_, Some(1)) => Values::Int8(Vec::new()),
            (_, Some(2)) => Values::Int16(Vec::new()),
            (_, Some(4)) => Values::Int32(Vec::new()),
            (_, Some(8)) => Values::Int64(Vec::new()),
            (_, Some(_)) => Values::Int128(Vec::new()),
            (_, None) => Values::Bytes { bytes: Vec::new(), offsets: vec![0] },
        };
        Builder { values, nulls: NullBufferBuilder::new(0), data_type, decimals_added }
    }

    pub fn len(&self) -> usize {
        match_values!(&self.values, numbers => numbers.len(),
            Values::Bool(flags) => flags.len(),
            Values::Bytes { offsets, .. } => offsets.len() - 1,
        )
    }

    pub fn append_nulls(&mut self, count: usize) {
        self.nulls.append_n_non_nulls(self.len() - self.nulls.len());
        self.nulls.append_n_nulls(count);
        let len = self.nulls.len();
        match_values!(&mut self.values, numbers => numbers.resize(len, 0 as _),
            Values::Bool(flags) => flags.resize(len, false),
            Values::Bytes { bytes, offsets } => offsets.resize(len + 1, bytes.len() as i32),
        )
    }

    /// A value that fails leaves a stand-in, so that the columns keep one length.
    #[inline(always)]
    pub fn append(&mut self, value: Native<'_>) -> Result<(), Error> {
        // Each integer has come from a type of its column's width.
        let value =
            if let Native::Unsigned(bits) = value { Native::Signed(bits as i64) } else { value };
        match (value, &mut self.values) {
            (Native::Text(text), _) => self.append_bytes(text.as_bytes()),
            (Native::Null, _) => self.append_nulls(1),
            (Native::Bool(value), Values::Bool(values)) => values.push(value),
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

    #[inline(always)]
    fn append_bytes(&mut self, value: &[u8]) {
        let Values::Bytes { bytes, offsets } = &mut self.values else { return };
        match value {
            // Flags are common, and a call to copy one would take longer than reading it.
            [only] => bytes.push(*only),
            _ => bytes.extend_from_slice(value),
        }
        offsets.push(bytes.len() as i32);
    }

    /// Takes what a `Field` has written.
    pub fn append_written(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let fits = self.data_type == DataType::Binary || str::from_utf8(bytes).is_ok();
        self.append_bytes(if fits { bytes } else { &[] });
        if fits { Ok(()) } else { Err(misfit("is written as bytes that are no text", None)) }
    }

    /// Takes the values, and makes room for about as many again.
    pub fn finish(&mut self) -> Result<ArrayRef, ArrowError> {
        let len = self.len();
        self.nulls.append_n_non_nulls(len - self.nulls.len());
        let nulls = self.nulls.finish();
        let numbers = match_values!(&mut self.values, numbers => Buffer::from_vec(renew(numbers, 0)),
            Values::Bool(flags) => return Ok(Arc::new(BooleanArray::new(renew(flags, 0).into(), nulls))),
            Values::Bytes { bytes, offsets } => {
                let too_long = ArrowError::OffsetOverflowError(bytes.len());
                i32::try_from(bytes.len()).map_err(|_| too_long)?;
                let slack = bytes.len() / 8;
                let (bytes, ends) = (Buffer::from_vec(renew(bytes, slack)), renew(offsets, 0));
                offsets.push(0);
                let ends = OffsetBuffer::new(ends.into());
                return Ok(match self.data_type {
                    DataType::Binary => Arc::new(BinaryArray::try_new(ends, bytes, nulls)?),
                    _ => Arc::new(StringArray::try_new(ends, bytes, nulls)?),
                });
            }
        );
        let data = ArrayData::builder(self.data_type.clone()).len(len).nulls(nulls);
        data.add_buffer(numbers).build().map(make_array)
    }
}

/// Takes the items, and leaves room for as many and `more`.
fn renew<T>(items: &mut Vec<T>, more: usize) -> Vec<T> {
    std::mem::replace(items, Vec::with_capacity(items.len() + more))
}
