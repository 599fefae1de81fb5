//! Types that say where a struct stands among those around it, so that its generated code gets
//! its inherited options as constants.

use crate::FlatFile;
use crate::layout::{Layout, Reference, ResolvedField, Site};
use std::marker::PhantomData;

pub trait Scope {
    const SITE: &'static Site<'static>;
    const LAYOUT: &'static Layout = Self::SITE.layout;
}

pub struct Root<T>(PhantomData<T>);

/// The struct or choice that is flattened as member `I`.
pub struct Inner<S, const I: usize>(PhantomData<S>);

pub struct Variant<S, const I: usize>(PhantomData<S>);

impl<T: FlatFile> Scope for Root<T> {
    const SITE: &'static Site<'static> = &Site::root(T::LAYOUT);
}

impl<S: Scope, const I: usize> Scope for Inner<S, I> {
    const SITE: &'static Site<'static> = &S::SITE.inside(I);
}

impl<S: Scope, const I: usize> Scope for Variant<S, I> {
    const SITE: &'static Site<'static> = &S::SITE.record(I);
}

pub struct ResolvedFields<S, const N: usize>(PhantomData<S>);

impl<S: Scope, const N: usize> ResolvedFields<S, N> {
    pub const ALL: &'static [ResolvedField; N] = &{
        let (mut fields, mut placer, mut index) = ([ResolvedField::ROOT; N], S::SITE.placer(), 0);
        while index < N {
            fields[index] = S::SITE.resolve(placer.next_place());
            fields[index].place.offset += S::SITE.start;
            index += 1;
        }
        fields
    };
}

/// The columns that `by` and `count` name.
pub struct References<S, const I: usize = 0>(PhantomData<S>);

impl<S: Scope, const I: usize> References<S, I> {
    /// That of the choice `S`.
    pub const SELECTOR: &'static Option<Reference> = &S::SITE.selector();
    /// That of the member `I` of `S`.
    pub const COUNTER: &'static Option<Reference> =
        &S::SITE.column(I, S::LAYOUT.fields[I].counter());
}
