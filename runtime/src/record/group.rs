//! Fields that take the columns of another struct, or a counted number of columns.

use super::{Cursor, all_or_none};
use crate::Field;
use crate::layout::{Layout, Repeat, Scope, Shape, Spec};
use crate::write::Sink;

/// A derived type, or an array or `Vec` of them. `S` says where the type stands.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a record, as it does not derive `FlatFile`",
    label = "not a `FlatFile` struct, nor an array or `Vec` of them"
)]
pub trait Group<'r>: Sized {
    const LAYOUT: &'static Layout;
    const SHAPE: Shape = Shape::of(crate::Kind::Text);

    fn read<S: Scope>(cursor: &mut Cursor<'r>, spec: &'static Spec, element: usize)
    -> Option<Self>;
    fn put<S: Scope>(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize);
}

#[diagnostic::do_not_recommend]
impl<'r, G: Group<'r>, const N: usize> Group<'r> for [G; N] {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE.array(N);

    #[inline]
    fn read<S: Scope>(
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        element: usize,
    ) -> Option<Self> {
        all_or_none(|item| G::read::<S>(cursor, spec, element + item * G::SHAPE.elements))
    }

    #[inline]
    fn put<S: Scope>(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize) {
        for (item, group) in self.iter().enumerate() {
            group.put::<S>(sink, spec, element + item * G::SHAPE.elements);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'r, G: Group<'r>> Group<'r> for Vec<G> {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE.repeated(Repeat::Vec);

    fn read<S: Scope>(cursor: &mut Cursor<'r>, spec: &'static Spec, _: usize) -> Option<Self> {
        cursor.items(spec, Some(cursor.remaining(spec)), G::read::<S>)
    }

    fn put<S: Scope>(&self, sink: &mut Sink<'_>, spec: &'static Spec, _: usize) {
        sink.items(self, spec, G::put::<S>);
    }
}

#[diagnostic::on_unimplemented(
    message = "`count` needs a `Vec` of `Field`s, or with `flatten` of `FlatFile` structs",
    label = "no such `Vec`"
)]
pub trait Counted<'r>: Sized {
    const SHAPE: Shape;

    fn read(cursor: &mut Cursor<'r>, spec: &'static Spec, count: Option<usize>) -> Option<Self>;
    fn put(&self, sink: &mut Sink<'_>, spec: &'static Spec);
}

impl<'r, T: Field<'r>> Counted<'r> for Vec<T> {
    const SHAPE: Shape = T::__SHAPE.repeated(Repeat::Vec);

    #[inline]
    fn read(cursor: &mut Cursor<'r>, spec: &'static Spec, count: Option<usize>) -> Option<Self> {
        cursor.items(spec, count, T::__read)
    }

    fn put(&self, sink: &mut Sink<'_>, spec: &'static Spec) {
        sink.items(self, spec, T::__put);
    }
}

#[diagnostic::on_unimplemented(
    message = "`count` with `flatten` needs a `Vec` of `FlatFile` structs",
    label = "no such `Vec`"
)]
pub trait CountedGroups<'r>: Group<'r> {
    fn read<S: Scope>(
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        count: Option<usize>,
    ) -> Option<Self>;
}

impl<'r, G: Group<'r>> CountedGroups<'r> for Vec<G> {
    #[inline]
    fn read<S: Scope>(
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        count: Option<usize>,
    ) -> Option<Self> {
        cursor.items(spec, count, G::read::<S>)
    }
}

#[diagnostic::do_not_recommend]
impl<'r, G: Group<'r>> Group<'r> for Box<G> {
    const LAYOUT: &'static Layout = G::LAYOUT;
    const SHAPE: Shape = G::SHAPE;

    fn read<S: Scope>(
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        element: usize,
    ) -> Option<Self> {
        G::read::<S>(cursor, spec, element).map(Box::new)
    }

    fn put<S: Scope>(&self, sink: &mut Sink<'_>, spec: &'static Spec, element: usize) {
        G::put::<S>(self, sink, spec, element);
    }
}
