//! Takes a record's values, as its derived writer gives them, into their columns.

use crate::columns::{Column, Columns, ROOT};
use flatfile::__outline::Spelling;
use flatfile::__private::{Addend, ColumnSink, Native, Reference, ResolvedField};
use flatfile::{Error, Field, Output, Result};
use std::fmt::Display;
use std::path::Path;

/// Where the members of an absent struct are: beyond all columns, whatever their slots.
const NOWHERE: usize = usize::MAX / 2;

/// What an item of a list counts for in a batch's weight.
const ITEM_BYTES: usize = 16;

pub struct Sink {
    pub columns: Columns,
    /// Roughly the bytes of the text and lists in the columns.
    pub weight: usize,
    /// The first column that cannot hold its value in this record.
    pub fault: Option<(usize, Error)>,
    /// The index of the struct at hand, and of its member in slot 0.
    holder: usize,
    first: usize,
    /// The column of the list item that is about to be given.
    item: Option<usize>,
    spelling: Spelling,
}

impl Sink {
    pub fn new(columns: Columns) -> Sink {
        let spelling = Spelling::default();
        Sink { columns, weight: 0, fault: None, holder: ROOT, first: ROOT, item: None, spelling }
    }

    #[inline(always)]
    fn index_of(&mut self, field: &ResolvedField) -> usize {
        let own = self.first + field.slot();
        if field.is_repeated() { self.item.take().unwrap_or(own) } else { own }
    }

    #[inline(always)]
    fn append(&mut self, index: usize, value: Native<'_>) {
        let Some(Column::Values(builder)) = self.columns.0.get_mut(index) else {
            if let Native::Null = value {
                self.append_null(index);
            }
            return;
        };
        if let Native::Text(text) = value {
            self.weight += text.len();
        }
        if let Err(error) = builder.append(value) {
            self.fail(index, error);
        }
    }

    #[inline(always)]
    fn append_value<'r>(&mut self, index: usize, value: &impl Field<'r>) {
        match value.__native() {
            Native::Written => self.append_written(index, &|output| value.write(output)),
            native => self.append(index, native),
        }
    }

    fn append_written(&mut self, index: usize, write: &dyn Fn(&mut Output<'_>) -> Result<()>) {
        let Some(Column::Values(builder)) = self.columns.0.get_mut(index) else { return };
        let written = self.spelling.of(write);
        let bytes = *written.as_ref().unwrap_or(&&[][..]);
        self.weight += bytes.len();
        let appended = builder.append_written(bytes);
        if let Err(error) = written.and(appended) {
            self.fail(index, error);
        }
    }

    fn append_null(&mut self, index: usize) {
        let len = self.columns.len_of(index);
        self.columns.pad(index, len + 1);
    }

    /// Begins a list of this length, and returns the column of its items.
    #[inline]
    fn open_list(&mut self, index: usize, len: usize) -> Option<usize> {
        let Column::List(list) = self.columns.0.get_mut(index)? else { return None };
        list.nulls.append_non_null();
        list.lengths.push(len);
        self.weight += ITEM_BYTES * len;
        Some(list.item)
    }

    /// Begins a struct, and returns the index of its member in slot 0.
    #[inline(always)]
    fn open_struct(&mut self, index: usize) -> usize {
        let Some(Column::Struct(own)) = self.columns.0.get_mut(index) else { return NOWHERE };
        own.nulls.append_non_null();
        own.first
    }

    #[cold]
    fn fail(&mut self, index: usize, error: Error) {
        self.fault.get_or_insert((index, error));
    }
}

impl ColumnSink for Sink {
    #[inline(always)]
    fn value<'r, T: Field<'r>>(&mut self, value: &T, field: &'static ResolvedField, _: usize) {
        let index = self.index_of(field);
        self.append_value(index, value);
    }

    fn general(
        &mut self,
        field: &'static ResolvedField,
        _: usize,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) {
        let index = self.index_of(field);
        self.append_written(index, write);
    }

    #[inline(always)]
    fn enter(&mut self, field: &ResolvedField, _: usize) -> usize {
        let outer = self.first;
        self.holder = if field.is_root() { ROOT } else { self.index_of(field) };
        self.first = self.open_struct(self.holder);
        outer
    }

    #[inline(always)]
    fn leave(&mut self, _: &ResolvedField, outer: usize) {
        self.first = outer;
    }

    fn choose(&mut self, _: &ResolvedField, _: &Option<Reference>, _: usize) {}

    fn variant(&mut self, variant: usize, is_wrapper: bool) {
        let Some(Column::Struct(own)) = self.columns.0.get(self.holder) else { return };
        let (name, earlier) = (own.variants[variant], own.nulls.len() - 1);
        let index = self.first + variant;
        self.append(self.first - 1, Native::Text(name));
        self.columns.pad(index, earlier);
        // What a wrapper holds is in slot 0, and has the variant's column.
        self.first = if is_wrapper { index } else { self.open_struct(index) };
    }

    #[inline(always)]
    fn number(&mut self, slot: usize, number: Native<'_>) {
        if !matches!(number, Native::Written) {
            self.append(self.first + slot, number);
        }
    }

    fn file_name(&mut self, slot: usize, path: Option<&Path>) {
        let text = path.map(Path::to_string_lossy);
        let value = text.as_deref().map_or(Native::Null, Native::Text);
        self.append(self.first + slot, value);
    }

    #[inline]
    fn array<T>(&mut self, items: &[T], field: &ResolvedField, put: impl Fn(&T, &mut Self, usize)) {
        let index = self.index_of(field);
        let Some(column) = self.open_list(index, items.len()) else { return };
        for (index, item) in items.iter().enumerate() {
            self.item = Some(column);
            put(item, self, index);
        }
    }

    fn list<'r, T: Field<'r>>(
        &mut self,
        items: &[T],
        field: &ResolvedField,
        _: impl FnOnce(&mut Self),
    ) {
        let Some(column) = self.open_list(self.first + field.slot(), items.len()) else { return };
        items.iter().for_each(|value| self.append_value(column, value));
    }

    fn area(&mut self, bytes: &[u8], field: &'static ResolvedField) {
        self.value(&bytes, field, 0);
    }

    fn view<T>(
        &mut self,
        view: Option<&T>,
        field: &'static ResolvedField,
        put: impl FnOnce(&T, &mut Self),
    ) {
        match view {
            Some(view) => put(view, self),
            None => self.append_null(self.first + field.slot()),
        }
    }

    fn items<T>(
        &mut self,
        items: &[T],
        field: &'static ResolvedField,
        put: impl Fn(&T, &mut Self, &'static ResolvedField, usize),
    ) {
        self.array(items, field, |item, sink, _| put(item, sink, field, 0));
    }

    fn count<T>(
        &mut self,
        _: &'static ResolvedField,
        _: &'static ResolvedField,
        _: &impl Addend,
        _: &[T],
    ) {
    }

    fn rest(&mut self, pairs: &[(String, String)], field: &'static ResolvedField) {
        let Some(column) = self.open_list(self.first + field.slot(), pairs.len()) else { return };
        for (name, value) in pairs {
            let first = self.open_struct(column);
            self.append(first, Native::Text(name));
            self.append(first + 1, Native::Text(value));
        }
    }

    /// The reader has made the check.
    fn validate<E: Display>(
        &mut self,
        _: Option<&'static ResolvedField>,
        _: impl FnOnce() -> Result<(), E>,
    ) {
    }
}
