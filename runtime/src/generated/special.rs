//! Fields that are no plain `Field`: `with`, `rest`, and those that the reader fills in.

use crate::column::delimited::cell;
use crate::layout::{Kind, ResolvedField, Shape};
use crate::read::{FieldReader, explain};
use crate::value::ColumnSink;
use crate::value::ColumnSource;
use crate::{Error, ErrorKind, Output};
use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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

#[diagnostic::on_unimplemented(
    message = "`file_name` needs text or a path, or an `Option` of one",
    label = "neither"
)]
pub trait FileName<'r> {
    fn new(path: Option<&'r Path>, text: &'r str) -> Self;
}

macro_rules! file_name {
    ($($type:ty $(where $borrow:lifetime)? = |$path:pat_param, $text:pat_param| $value:expr;)*) => {$(
        impl<'r $(: $borrow, $borrow)?> FileName<'r> for $type {
            fn new($path: Option<&'r Path>, $text: &'r str) -> Self {
                $value
            }
        }
    )*};
}

file_name! {
    String = |_, text| text.into();
    Box<str> = |_, text| text.into();
    Arc<str> = |_, text| text.into();
    &'a str where 'a = |_, text| text;
    Cow<'a, str> where 'a = |_, text| text.into();
    PathBuf = |path, _| path.map(Path::to_path_buf).unwrap_or_default();
    &'a Path where 'a = |path, _| path.unwrap_or(Path::new(""));
}

impl<'r, T: FileName<'r>> FileName<'r> for Option<T> {
    fn new(path: Option<&'r Path>, text: &'r str) -> Self {
        path.map(|_| T::new(path, text))
    }
}

impl<'r> FieldReader<'r> {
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

    pub fn file_name<T: FileName<'r>>(&self) -> Option<T> {
        let path = self.view.block.origin.path.as_deref();
        let text = match path.map(Path::to_string_lossy) {
            Some(Cow::Borrowed(text)) => text,
            Some(Cow::Owned(lossy)) => self.view.scratch.arena.text(|text| *text += &lossy),
            None => "",
        };
        Some(T::new(path, text))
    }

    pub fn row_number<T: TryFrom<u64>>(&self, field: &str, is_per_file: bool) -> Option<T> {
        let origin = &self.view.block.origin;
        self.number(
            field,
            origin.records
                + self.view.index as u64
                + 1
                + if is_per_file { 0 } else { origin.records_of_earlier_files },
        )
    }

    /// Where there are no lines, records stand for them.
    pub fn line_number<T: TryFrom<u64>>(&self, field: &str) -> Option<T> {
        if self.view.plan().lines.exist() {
            self.number(field, self.view.aside().line())
        } else {
            self.row_number(field, true)
        }
    }

    fn number<T: TryFrom<u64>>(&self, field: &str, number: u64) -> Option<T> {
        let error = || Error::value("does not fit the field's type").about(number).in_field(field);
        T::try_from(number).map_err(|_| explain::report(self.view.aside(), error(), None)).ok()
    }
}
