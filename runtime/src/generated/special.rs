//! Fields that are no plain `Field`: `with`, `rest` and views.

use crate::column::delimited::cell;
use crate::layout::{Kind, ResolvedField, Shape};
use crate::read::{FieldReader, explain};
use crate::value::{ColumnSink, ColumnSource};
use crate::{Error, ErrorKind, Output};
use std::fmt::Display;
use std::marker::PhantomData;

/// A `with` field of type `T`. For an `Option`, under any alias, the inherent items are chosen;
/// for every other type, those of `Required`.
pub struct With<T>(PhantomData<T>);

impl<T> With<Option<T>> {
    pub const SHAPE: Shape = Shape::of(Kind::Text).optional();

    #[inline(always)]
    pub fn read<'r, E: Display>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        parse: impl FnOnce(&'r str) -> Result<T, E>,
    ) -> Option<Option<T>> {
        match reader.value::<Option<&str>>(field, 0)? {
            Some(text) => reader.parsed(field, parse(text)).map(Some),
            None => Some(None),
        }
    }

    pub fn put(
        value: &Option<T>,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        write: impl Fn(&T, &mut String),
    ) {
        match value {
            Some(value) => <With<T> as Required<T>>::put(value, writer, field, write),
            None => writer.value(&None::<&str>, field, 0),
        }
    }
}

pub trait Required<T> {
    const SHAPE: Shape = Shape::of(Kind::Text);

    #[inline(always)]
    fn read<'r, E: Display>(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        parse: impl FnOnce(&'r str) -> Result<T, E>,
    ) -> Option<T> {
        let text = reader.value::<&str>(field, 0)?;
        reader.parsed(field, parse(text))
    }

    fn put(
        value: &T,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        write: impl Fn(&T, &mut String),
    ) {
        writer.general(field, 0, &|output: &mut Output<'_>| {
            write(value, &mut output.written.text);
            Ok(())
        });
    }
}

impl<T> Required<T> for With<T> {}

#[diagnostic::on_unimplemented(
    message = "`rest` needs a `Vec<(String, String)>`, or text such as `String`",
    label = "not that type"
)]
pub trait Rest: Sized {
    const SHAPE: Shape = Shape::of(Kind::Text);

    fn read(reader: &mut FieldReader<'_>, field: &'static ResolvedField) -> Option<Self>;
    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField);
}

impl Rest for Vec<(String, String)> {
    fn read(reader: &mut FieldReader<'_>, field: &'static ResolvedField) -> Option<Self> {
        let (view, plan) = (reader.view.aside(), reader.view.plan());
        let pair = |&column: &usize| {
            let name = plan.names[column].clone();
            let Some(cell) = view.cell(column) else { return Some((name, String::new())) };
            let input = cell::content(plan, &view.scratch.arena, view.source(), cell, field).input;
            if input.text.is_none() {
                let message = format_args!(
                    "the bytes {} are not {}",
                    crate::error::hex(input.bytes),
                    plan.encoding.name()
                );
                let error = Error::new(ErrorKind::Encoding, message)
                    .remedy("declare the file's `encoding`")
                    .in_field(&name);
                explain::report(view, error, Some(cell.range()));
            }
            Some((name, input.text?.to_owned()))
        };
        plan.columns.iter().flat_map(|columns| &columns.unknown).map(pair).collect()
    }

    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField) {
        writer.rest(self, field);
    }
}

#[diagnostic::on_unimplemented(
    message = "`redefines` needs an `Option`, as the bytes may be of another type",
    label = "no `Option`"
)]
pub trait View {
    type Inner;

    fn wrap(value: Option<Self::Inner>) -> Self;

    fn inner(&self) -> Option<&Self::Inner>;
}

impl<T> View for Option<T> {
    type Inner = T;

    #[inline(always)]
    fn wrap(value: Option<T>) -> Self {
        value
    }

    #[inline(always)]
    fn inner(&self) -> Option<&T> {
        self.as_ref()
    }
}

impl FieldReader<'_> {
    #[inline(always)]
    fn parsed<T>(
        &self,
        field: &'static ResolvedField,
        value: Result<T, impl Display>,
    ) -> Option<T> {
        value
            .map_err(|why| {
                explain::fail(
                    self.view.aside(),
                    field,
                    self.position(field, 0),
                    Error::invalid(why),
                )
            })
            .ok()
    }
}
