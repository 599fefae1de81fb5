//! `Option`, arrays and `Vec`.

use super::{
    ColumnSink, ColumnSource, FastCell, FastValue, Field, Input, Native, Output, Scaled,
    all_or_none, several_columns,
};
use crate::Result;
use crate::layout::{Kind, Repeat, ResolvedField, Shape};

#[diagnostic::do_not_recommend]
impl<'r, T: Field<'r>> Field<'r> for Option<T> {
    const KIND: Kind = T::KIND;
    const __SHAPE: Shape = T::__SHAPE.optional();

    fn parse(input: Input<'r>) -> Result<Self> {
        if input.is_null { Ok(None) } else { T::parse(input).map(Some) }
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.written.is_null = self.is_none();
        self.iter().try_for_each(|value| value.write(output))
    }

    #[inline(always)]
    fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
        T::__parse_fast(cell, field).map(Some)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
        T::__parse_word(word, field).map(Some)
    }

    #[inline(always)]
    fn __from_scaled(number: Scaled, field: &ResolvedField) -> Option<Self> {
        T::__from_scaled(number, field).map(Some)
    }

    #[inline(always)]
    fn __null() -> Option<Self> {
        Some(None)
    }

    fn __default() -> Option<Self> {
        Some(None)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read(
        reader: &mut impl ColumnSource<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        T::__read_optional(
            reader,
            field,
            element,
            if let Some(Some(spare)) = spare { Some(spare) } else { None },
        )
    }

    #[inline(always)]
    fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
        match self {
            Some(value) => value.__fast_value(field),
            None => FastValue::Null,
        }
    }

    #[inline(always)]
    fn __native(&self) -> Native<'_> {
        self.as_ref().map_or(Native::Null, T::__native)
    }
}

#[diagnostic::do_not_recommend]
impl<'r, T: Field<'r>, const N: usize> Field<'r> for [T; N] {
    const KIND: Kind = T::KIND;
    const __SHAPE: Shape = T::__SHAPE.array(N);

    fn parse(_: Input<'r>) -> Result<Self> {
        Err(several_columns())
    }

    fn write(&self, _: &mut Output<'_>) -> Result<()> {
        Err(several_columns())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read(
        reader: &mut impl ColumnSource<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        all_or_none(spare, |item, spare| {
            T::__read(reader, field, element + item * T::__SHAPE.elements, spare)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField, element: usize) {
        writer.array(self, field, |value, writer, item| {
            value.__put(writer, field, element + item * T::__SHAPE.elements);
        });
    }
}

#[diagnostic::do_not_recommend]
impl<'r, T: Field<'r>> Field<'r> for Vec<T> {
    const KIND: Kind = T::__VEC_SHAPE.kind;
    const __SHAPE: Shape = T::__VEC_SHAPE;

    fn parse(input: Input<'r>) -> Result<Self> {
        T::__vec_of(input.bytes(), None).ok_or_else(several_columns)
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        T::__write_vec(self, output)
    }

    fn __default() -> Option<Self> {
        Some(Vec::new())
    }

    #[inline]
    fn __read(
        reader: &mut impl ColumnSource<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        match Self::__SHAPE.repeat {
            Repeat::Vec => reader.items(field, Some(reader.remaining(field)), spare, T::__read),
            _ => T::__vec_of(reader.value(field, element)?, spare),
        }
    }

    fn __put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField, element: usize) {
        match Self::__SHAPE.repeat {
            Repeat::Vec => writer.items(self, field, T::__put),
            _ => writer.value(self, field, element),
        }
    }
}
