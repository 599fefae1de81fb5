//! Types that say where a struct stands among those around it, so that its generated code gets
//! its inherited options as constants.

use crate::FlatFile;
use crate::layout::{Context, Layout, Placer, ResolvedField};
use flatfile_dialect::ValueOptions;
use std::marker::PhantomData;

pub trait Scope {
    const LAYOUT: &'static Layout;
    const CONTEXT: Context;
    /// The struct's own value options, within those around it.
    const OPTIONS: &'static ValueOptions;
}

pub struct Root<T>(PhantomData<T>);

/// The struct that is flattened as member `I`.
pub struct Inner<S, const I: usize>(PhantomData<S>);

pub struct Variant<S, const I: usize>(PhantomData<S>);

impl<T: FlatFile> Scope for Root<T> {
    const LAYOUT: &'static Layout = T::LAYOUT;
    const CONTEXT: Context = Context::of(T::LAYOUT);
    const OPTIONS: &'static ValueOptions = T::LAYOUT.options;
}

impl<S: Scope, const I: usize> Scope for Inner<S, I> {
    const LAYOUT: &'static Layout = S::LAYOUT.fields[I].nested().unwrap();
    const CONTEXT: Context = S::CONTEXT;
    const OPTIONS: &'static ValueOptions =
        &Self::LAYOUT.options.within(&S::LAYOUT.fields[I].options.within(S::OPTIONS));
}

impl<S: Scope, const I: usize> Scope for Variant<S, I> {
    const LAYOUT: &'static Layout = &S::LAYOUT.variants[I];
    const CONTEXT: Context = S::CONTEXT;
    const OPTIONS: &'static ValueOptions = Self::LAYOUT.options;
}

pub struct ResolvedFields<S, const N: usize>(PhantomData<S>);

impl<S: Scope, const N: usize> ResolvedFields<S, N> {
    pub const ALL: &'static [ResolvedField; N] = &{
        let mut fields = [ResolvedField::ROOT; N];
        let mut placer = Placer::new(S::LAYOUT, S::CONTEXT);
        let mut index = 0;
        while index < N {
            let decl = &S::LAYOUT.fields[index];
            fields[index] = ResolvedField::new(decl, placer.place(decl), S::OPTIONS, S::CONTEXT);
            index += 1;
        }
        fields
    };
}
