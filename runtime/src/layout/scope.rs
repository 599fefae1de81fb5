//! Types that say where a struct stands among those around it, so that its generated code gets
//! its inherited options as constants.

use super::place::Placer;
use super::{Context, Layout, Spec};
use crate::FlatFile;
use flatfile_dialect::Style;
use std::marker::PhantomData;

pub trait Scope {
    const LAYOUT: &'static Layout;
    const CONTEXT: Context;
    /// The struct's own value options, within those around it.
    const STYLE: &'static Style;
}

pub struct Root<T>(PhantomData<T>);

/// The struct that is flattened as member `I`.
pub struct Inner<S, const I: usize>(PhantomData<S>);

pub struct Variant<S, const I: usize>(PhantomData<S>);

impl<T: FlatFile> Scope for Root<T> {
    const LAYOUT: &'static Layout = T::LAYOUT;
    const CONTEXT: Context = Context::of(T::LAYOUT);
    const STYLE: &'static Style = T::LAYOUT.style;
}

impl<S: Scope, const I: usize> Scope for Inner<S, I> {
    const LAYOUT: &'static Layout = S::LAYOUT.members[I].group.unwrap();
    const CONTEXT: Context = S::CONTEXT;
    const STYLE: &'static Style =
        &Self::LAYOUT.style.within(&S::LAYOUT.members[I].style.within(S::STYLE));
}

impl<S: Scope, const I: usize> Scope for Variant<S, I> {
    const LAYOUT: &'static Layout = &S::LAYOUT.variants[I];
    const CONTEXT: Context = S::CONTEXT;
    const STYLE: &'static Style = Self::LAYOUT.style;
}

pub struct Specs<S, const N: usize>(PhantomData<S>);

impl<S: Scope, const N: usize> Specs<S, N> {
    pub const ALL: &'static [Spec; N] = &{
        let mut specs = [Spec::ROOT; N];
        let mut placer = Placer::new(S::LAYOUT, S::CONTEXT);
        let mut index = 0;
        while index < N {
            let member = &S::LAYOUT.members[index];
            specs[index] = Spec::new(member, placer.place(member), S::STYLE, S::CONTEXT);
            index += 1;
        }
        specs
    };
}
