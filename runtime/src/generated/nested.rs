//! Fields that take the columns of another struct, or a counted number of columns.

use super::Scope;
use crate::Field;
use crate::layout::{Layout, Repeat, ResolvedField, Shape};
use crate::read::FieldReader;
use crate::value::{ColumnSink, ColumnSource, all_or_none};

/// A derived type, or an array or `Vec` of them. `S` says where the type stands, and `spare` is an
/// earlier value whose memory may be taken.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a record, as it does not derive `FlatFile`",
    label = "not a `FlatFile` struct, nor an array or `Vec` of them"
)]
pub trait Nested<'r>: Sized {
    const LAYOUT: &'static Layout;
    const SHAPE: Shape = Shape::of(crate::Kind::Text);

    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self>;
    fn put<S: Scope>(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        element: usize,
    );
}

#[diagnostic::do_not_recommend]
impl<'r, G: Nested<'r>, const N: usize> Nested<'r> for [G; N] {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE.array(N);

    #[inline]
    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        all_or_none(spare, |item, spare| {
            G::read::<S>(reader, field, element + item * G::SHAPE.elements, spare)
        })
    }

    #[inline]
    fn put<S: Scope>(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        element: usize,
    ) {
        writer.array(self, field, |nested, writer, item| {
            nested.put::<S>(writer, field, element + item * G::SHAPE.elements);
        });
    }
}

#[diagnostic::do_not_recommend]
impl<'r, G: Nested<'r>> Nested<'r> for Vec<G> {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE.repeated(Repeat::Vec);

    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        _: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.items(field, Some(reader.remaining(field)), spare, G::read::<S>)
    }

    fn put<S: Scope>(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField, _: usize) {
        writer.items(self, field, G::put::<S>);
    }
}

#[diagnostic::on_unimplemented(
    message = "`count` needs a `Vec` of `Field`s, or with `flatten` of `FlatFile` structs",
    label = "no such `Vec`"
)]
pub trait Counted<'r>: Sized {
    const SHAPE: Shape;

    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Self>,
    ) -> Option<Self>;
    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField);
}

impl<'r, T: Field<'r>> Counted<'r> for Vec<T> {
    const SHAPE: Shape = T::__SHAPE.repeated(Repeat::Vec);

    #[inline]
    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.items(field, count, spare, T::__read)
    }

    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField) {
        writer.items(self, field, T::__put);
    }
}

#[diagnostic::on_unimplemented(
    message = "`count` with `flatten` needs a `Vec` of `FlatFile` structs",
    label = "no such `Vec`"
)]
pub trait CountedNested<'r>: Nested<'r> {
    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Self>,
    ) -> Option<Self>;
}

impl<'r, G: Nested<'r>> CountedNested<'r> for Vec<G> {
    #[inline]
    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.items(field, count, spare, G::read::<S>)
    }
}

#[diagnostic::do_not_recommend]
impl<'r, G: Nested<'r>> Nested<'r> for Box<G> {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE;

    fn read<S: Scope>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        element: usize,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        G::read::<S>(reader, field, element, spare.map(Box::as_mut)).map(Box::new)
    }

    fn put<S: Scope>(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        element: usize,
    ) {
        G::put::<S>(self, writer, field, element);
    }
}
