//! Where a record's columns come from and where they go, as a `Field` sees it.

use super::{Addend, Field, Native, Output};
use crate::Result;
use crate::layout::{Reference, ResolvedField};
use std::fmt::Display;
use std::path::Path;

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

/// Takes a record's values in the order of its fields. The provided methods suit a file, which has
/// columns and no structure.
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

    /// Takes the variant of any enum that has been entered.
    #[inline(always)]
    fn variant(&mut self, _index: usize, _is_wrapper: bool) {}

    /// Takes a `row_number` or `line_number`. The slots of such fields follow the members'.
    #[inline(always)]
    fn number(&mut self, _slot: usize, _number: Native<'_>) {}

    #[inline(always)]
    fn file_name(&mut self, _slot: usize, _path: Option<&Path>) {}

    /// Takes an array, of which `put` gives the item with an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn array<T>(
        &mut self,
        items: &[T],
        _field: &ResolvedField,
        put: impl Fn(&T, &mut Self, usize),
    ) {
        for (index, item) in items.iter().enumerate() {
            put(item, self, index);
        }
    }

    /// Takes a `Vec` that has a `separator`, which `put_joined` gives as one column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list<'r, T: Field<'r>>(
        &mut self,
        _items: &[T],
        _field: &ResolvedField,
        put_joined: impl FnOnce(&mut Self),
    ) {
        put_joined(self);
    }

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

    /// Takes the check of a field, or without one of the whole record.
    fn validate<E: Display>(
        &mut self,
        field: Option<&'static ResolvedField>,
        check: impl FnOnce() -> Result<(), E>,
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
