//! A total that is one field of an earlier record. Fields of one type are compared as they are, and
//! those of two types as numbers. The derive cannot see types, so method resolution chooses.

use crate::Result;
use crate::control::{Claim, Formula, Key, Show, Tally, Totals};
use crate::value::{Addend, Amount};
use std::fmt::Debug;
use std::marker::PhantomData;

pub struct TypeOf<T>(PhantomData<T>);

impl<T> TypeOf<T> {
    pub const ANY: TypeOf<T> = TypeOf(PhantomData);

    #[inline(always)]
    pub fn value(_: &T) -> TypeOf<T> {
        TypeOf::ANY
    }
}

impl<T: Debug + 'static> TypeOf<T> {
    #[inline(always)]
    pub fn show(self) -> Show {
        |key| key.downcast_ref::<T>().map(|key| format!("{key:?}"))
    }
}

/// Serves for a type without `Debug`.
pub trait Unshown: Sized {
    #[inline(always)]
    fn show(self) -> Show {
        |_| None
    }
}

impl<T> Unshown for TypeOf<T> {}

/// The types of a control field and of the field that it repeats.
pub struct Pair<F, S>(PhantomData<(F, S)>);

impl<F, S> Pair<F, S> {
    /// The closures are never called.
    #[inline(always)]
    pub fn of(_: impl FnOnce() -> TypeOf<F>, _: impl FnOnce() -> TypeOf<S>) -> Pair<F, S> {
        Pair(PhantomData)
    }
}

impl<T> Pair<T, T> {
    #[inline(always)]
    pub fn link(self) -> Keys<T>
    where
        T: Key,
    {
        Keys(PhantomData)
    }
}

/// Serves for two different types.
pub trait Unlike<F, S>: Sized {
    #[inline(always)]
    fn link(self) -> Numbers<F, S>
    where
        F: Comparable<S>,
    {
        Numbers(PhantomData)
    }
}

impl<F, S> Unlike<F, S> for Pair<F, S> {}

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot repeat one of type `{S}`",
    label = "the types differ, and are not both integers or `Decimal`s"
)]
pub trait Comparable<S> {
    fn source(source: &S) -> Option<Amount>;
    fn claim(&self) -> Claim;
    fn fill(&mut self, totals: &Totals, total: usize, formula: Formula) -> Result<()>;
}

#[diagnostic::do_not_recommend]
impl<F: Addend, S: Addend> Comparable<S> for F {
    #[inline(always)]
    fn source(source: &S) -> Option<Amount> {
        source.amount()
    }

    #[inline(always)]
    fn claim(&self) -> Claim {
        Claim { amount: self.amount(), is_blank: self.is_blank() }
    }

    fn fill(&mut self, totals: &Totals, total: usize, formula: Formula) -> Result<()> {
        totals.fill(total, self, formula)
    }
}

/// Where a link stands in the layout.
#[derive(Clone, Copy)]
pub struct Link {
    pub total: usize,
    pub term: usize,
    pub formula: Formula,
}

pub struct Keys<T>(PhantomData<T>);

impl<T> Keys<T> {
    #[inline(always)]
    pub fn set(self, tally: &mut impl Tally, link: Link, source: &T)
    where
        T: Key,
    {
        tally.set_key(link.term, source);
    }

    #[inline(always)]
    pub fn claim(self, tally: &mut impl Tally, link: Link, field: &T, show: Show)
    where
        T: Key,
    {
        tally.claim_key(link.total, link.term, field, show);
    }

    pub fn fill(self, totals: &Totals, link: Link, field: &mut T) -> Result<()>
    where
        T: Key,
    {
        totals.fill_key(link.total, link.term, field)
    }
}

pub struct Numbers<F, S>(PhantomData<(F, S)>);

impl<F, S> Numbers<F, S> {
    #[inline(always)]
    pub fn set(self, tally: &mut impl Tally, link: Link, source: &S)
    where
        F: Comparable<S>,
    {
        tally.set(link.term, F::source(source));
    }

    #[inline(always)]
    pub fn claim(self, tally: &mut impl Tally, link: Link, field: &F, _: Show)
    where
        F: Comparable<S>,
    {
        tally.claim(link.total, field.claim(), link.formula);
    }

    pub fn fill(self, totals: &Totals, link: Link, field: &mut F) -> Result<()>
    where
        F: Comparable<S>,
    {
        field.fill(totals, link.total, link.formula)
    }
}
