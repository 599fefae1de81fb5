//! Where a record's columns come from and where they go, as a `Field` sees it.

use super::{Addend, Field, Output};
use crate::Result;
use crate::layout::{Reference, ResolvedField};
use std::fmt::Display;

/// A row that is being read. An `element` counts the columns of an array or a `Vec`.
#[doc(hidden)]
pub trait ColumnSource<'r>: Sized {
    /// Gives nothing for a bad value, whose error the source keeps.
    fn value<T: Field<'r>>(&mut self, field: &'static ResolvedField, element: usize) -> Option<T>;

    /// The items of a trailing `Vec` that the row has room for.
    fn remaining(&self, field: &ResolvedField) -> usize;

    fn items<T>(
        &mut self,
        field: &'static ResolvedField,
        count: Option<usize>,
        spare: Option<&mut Vec<T>>,
        read: impl Fn(&mut Self, &'static ResolvedField, usize, Option<&mut T>) -> Option<T>,
    ) -> Option<Vec<T>>;
}

/// Takes a record's values in the order of its fields.
#[doc(hidden)]
pub trait ColumnSink: Sized {
    fn value<'r, T: Field<'r>>(&mut self, value: &T, field: &'static ResolvedField, element: usize);

    /// Takes a value that is known only by the text or bytes that it writes.
    fn general(
        &mut self,
        field: &'static ResolvedField,
        element: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    );

    /// Moves into a flattened struct, and returns what `leave` needs.
    fn enter(&mut self, field: &ResolvedField, element: usize) -> usize;

    fn leave(&mut self, field: &ResolvedField, entered: usize);

    /// Takes the variant of the choice that `field` holds, before its values.
    fn choose(&mut self, field: &ResolvedField, selector: &Option<Reference>, variant: usize);

    /// Takes the bytes of an `other` variant.
    fn area(&mut self, bytes: &[u8], field: &'static ResolvedField);

    /// Takes a view, whose values `put` gives.
    fn view<T>(
        &mut self,
        view: Option<&T>,
        field: &'static ResolvedField,
        put: impl FnOnce(&T, &mut Self),
    );

    fn items<T>(
        &mut self,
        items: &[T],
        field: &'static ResolvedField,
        put: impl Fn(&T, &mut Self, &'static ResolvedField, usize),
    );

    /// Takes what the `counter` says of the length of a `Vec`.
    fn count<T>(
        &mut self,
        field: &'static ResolvedField,
        counter: &'static ResolvedField,
        count: &impl Addend,
        items: &[T],
    );

    fn rest(&mut self, pairs: &[(String, String)], field: &'static ResolvedField);

    /// Takes the verdict on a field, or without one on the whole record.
    fn validate<E: Display>(
        &mut self,
        field: Option<&'static ResolvedField>,
        verdict: Result<(), E>,
    );
}

/// Reads all `N` items, so that each bad one is reported.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn all_or_none<T, const N: usize>(
    mut spare: Option<&mut [T; N]>,
    mut read: impl FnMut(usize, Option<&mut T>) -> Option<T>,
) -> Option<[T; N]> {
    let read = |item| read(item, spare.as_mut().map(|spare| &mut spare[item]));
    // A debug build would keep several copies of a large table on the stack.
    if const { size_of::<[T; N]>() > 4096 } {
        return Vec::from_iter((0..N).filter_map(read)).try_into().ok();
    }
    let items: [Option<T>; N] = std::array::from_fn(read);
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all items are there")))
}
