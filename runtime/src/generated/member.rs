//! What a group's field can be. The derive cannot see types, so the compiler finds `Key` and `Way`.

use crate::layout::GroupShape;
use crate::raw::{as_whole, into_part};
use crate::{FlatFile, Group, Result};
use std::marker::PhantomData;
use std::vec::IntoIter;

/// Stands for the variant whose name has this hash.
pub struct Named<const HASH: u64>;

/// An enum of record types, whose variant `Key` holds a `T`.
pub trait Wraps<Key, T>: Sized {
    const VARIANT: usize;

    fn wrap(record: T) -> Self;
    fn inner(&mut self) -> Option<&mut T>;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a group of `{E}`",
    label = "no variant of `{E}` wraps this, and it is no `Group` of it",
    note = "an `Option` or a `Vec` of either will do too; with `variant`, that variant must wrap it"
)]
pub trait Member<E, Key, Way>: Sized {
    const SHAPE: &'static GroupShape;

    fn build(records: &mut IntoIter<E>) -> Option<Self>;
    fn visit(&mut self, visit: &mut impl FnMut(&mut E) -> Result<()>) -> Result<()>;
}

pub struct AsRecord;
pub struct AsGroup;
pub struct InOption<Way>(PhantomData<Way>);
pub struct InVec<Way>(PhantomData<Way>);

#[inline]
pub fn is_next<E: FlatFile>(shape: &GroupShape, records: &IntoIter<E>) -> bool {
    records.as_slice().first().is_some_and(|next| shape.opens_with(next.__variant()))
}

#[diagnostic::do_not_recommend]
impl<E: Wraps<Key, T>, Key, T> Member<E, Key, AsRecord> for T {
    const SHAPE: &'static GroupShape = &GroupShape::Record(E::VARIANT);

    fn build(records: &mut IntoIter<E>) -> Option<T> {
        into_part(records.next()?, E::inner)
    }

    fn visit(&mut self, visit: &mut impl FnMut(&mut E) -> Result<()>) -> Result<()> {
        as_whole(self, E::wrap, E::inner, visit)
    }
}

#[diagnostic::do_not_recommend]
impl<G: Group> Member<G::Of, AsGroup, AsGroup> for G {
    const SHAPE: &'static GroupShape = G::__SHAPE;

    fn build(records: &mut IntoIter<G::Of>) -> Option<G> {
        G::__build(records)
    }

    fn visit(&mut self, visit: &mut impl FnMut(&mut G::Of) -> Result<()>) -> Result<()> {
        self.__visit(visit)
    }
}

#[diagnostic::do_not_recommend]
impl<E: FlatFile, Key, Way, M: Member<E, Key, Way>> Member<E, Key, InOption<Way>> for Option<M> {
    const SHAPE: &'static GroupShape = &GroupShape::Maybe(M::SHAPE);

    fn build(records: &mut IntoIter<E>) -> Option<Self> {
        if is_next(M::SHAPE, records) { M::build(records).map(Some) } else { Some(None) }
    }

    fn visit(&mut self, visit: &mut impl FnMut(&mut E) -> Result<()>) -> Result<()> {
        self.as_mut().map_or(Ok(()), |member| M::visit(member, visit))
    }
}

#[diagnostic::do_not_recommend]
impl<E: FlatFile, Key, Way, M: Member<E, Key, Way>> Member<E, Key, InVec<Way>> for Vec<M> {
    const SHAPE: &'static GroupShape = &GroupShape::Many(M::SHAPE);

    fn build(records: &mut IntoIter<E>) -> Option<Self> {
        let mut members = Vec::new();
        while is_next(M::SHAPE, records) {
            members.push(M::build(records)?);
        }
        Some(members)
    }

    fn visit(&mut self, visit: &mut impl FnMut(&mut E) -> Result<()>) -> Result<()> {
        self.iter_mut().try_for_each(|member| M::visit(member, visit))
    }
}
