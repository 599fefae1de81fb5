//! `Option`, arrays and `Vec`.

use super::{Field, Input, Output, Quick, Scaled, Spelled, several_columns};
use crate::Result;
use crate::layout::{Kind, Repeat, Shape, Spec};
use crate::record::{Cursor, all_or_none};
use crate::write::Sink;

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
    fn __quick(cell: Quick<'r>, spec: &Spec) -> Option<Self> {
        T::__quick(cell, spec).map(Some)
    }

    #[inline(always)]
    fn __from_scaled(number: Scaled) -> Option<Self> {
        T::__from_scaled(number).map(Some)
    }

    #[inline(always)]
    fn __null() -> Option<Self> {
        Some(None)
    }

    fn __default() -> Option<Self> {
        Some(None)
    }

    #[inline(always)]
    fn __spelled(&self, spec: &Spec) -> Spelled<'_> {
        match self {
            Some(value) => value.__spelled(spec),
            None => Spelled::Null,
        }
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
    fn __read(cursor: &mut Cursor<'r>, spec: &'static Spec, element: usize) -> Option<Self> {
        all_or_none(|item| T::__read(cursor, spec, element + item * T::__SHAPE.elements))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __put(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize) {
        for (item, value) in self.iter().enumerate() {
            value.__put(sink, spec, element + item * T::__SHAPE.elements);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'r, T: Field<'r>> Field<'r> for Vec<T> {
    const KIND: Kind = T::__VEC_SHAPE.kind;
    const __SHAPE: Shape = T::__VEC_SHAPE;

    fn parse(input: Input<'r>) -> Result<Self> {
        T::__parse_vec(input)
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        T::__write_vec(self, output)
    }

    fn __default() -> Option<Self> {
        Some(Vec::new())
    }

    #[inline]
    fn __read(cursor: &mut Cursor<'r>, spec: &'static Spec, element: usize) -> Option<Self> {
        match Self::__SHAPE.repeat {
            Repeat::Vec => cursor.items(spec, Some(cursor.remaining(spec)), T::__read),
            _ => cursor.value(spec, element),
        }
    }

    fn __put(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize) {
        match Self::__SHAPE.repeat {
            Repeat::Vec => sink.items(self, spec, T::__put),
            _ => sink.value(self, spec, element),
        }
    }
}
