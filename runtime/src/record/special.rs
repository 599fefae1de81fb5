//! Fields that are no plain `Field`: `with`, `rest`, and those that the reader fills in.

use super::Cursor;
use crate::fields::cell;
use crate::layout::{Kind, Shape, Spec};
use crate::write::Sink;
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
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        parse: impl FnOnce(&'r str) -> Result<T, E>,
    ) -> Option<Option<T>> {
        match cursor.value::<Option<&str>>(spec, 0)? {
            Some(text) => cursor.parsed(spec, parse(text)).map(Some),
            None => Some(None),
        }
    }

    pub fn put(
        value: &Option<T>,
        sink: &mut Sink<'_>,
        spec: &'static Spec,
        write: impl Fn(&T, &mut String),
    ) {
        match value {
            Some(value) => <With<T> as Required<T>>::put(value, sink, spec, write),
            None => sink.value(&None::<&str>, spec, 0),
        }
    }
}

pub trait Required<T> {
    const SHAPE: Shape = Shape::of(Kind::Text);

    #[inline(always)]
    fn read<'r, E: Display>(
        cursor: &mut Cursor<'r>,
        spec: &'static Spec,
        parse: impl FnOnce(&'r str) -> Result<T, E>,
    ) -> Option<T> {
        let text = cursor.value::<&str>(spec, 0)?;
        cursor.parsed(spec, parse(text))
    }

    fn put(value: &T, sink: &mut Sink<'_>, spec: &'static Spec, write: impl Fn(&T, &mut String)) {
        sink.slowly(spec, 0, &|output: &mut Output<'_>| {
            write(value, &mut output.written.text);
            Ok(())
        });
    }
}

impl<T> Required<T> for With<T> {}

#[diagnostic::on_unimplemented(
    message = "`rest` needs a `Vec<(String, String)>`",
    label = "not that type"
)]
pub trait Rest: Sized {
    const SHAPE: Shape = Shape::of(Kind::Text);

    fn read(cursor: &mut Cursor<'_>, spec: &'static Spec) -> Option<Self>;
    fn put(&self, sink: &mut Sink<'_>, spec: &'static Spec);
}

impl Rest for Vec<(String, String)> {
    fn read(cursor: &mut Cursor<'_>, spec: &'static Spec) -> Option<Self> {
        let (reading, plan) = (cursor.reading, cursor.reading.plan());
        let pair = |&column: &usize| {
            let name = plan.names[column].clone();
            let Some(cell) = reading.cell(column) else { return Some((name, String::new())) };
            let input =
                cell::content(plan, &reading.scratch.arena, reading.source(), cell, spec).input;
            if input.text.is_none() {
                let message = format_args!(
                    "the bytes {} are not {}",
                    crate::error::hex(input.bytes),
                    plan.encoding.name()
                );
                let error = Error::new(ErrorKind::Encoding, message)
                    .remedy("declare the file's `encoding`")
                    .in_field(&name);
                reading.report(reading.locate(error, Some(cell.range())));
            }
            Some((name, input.text?.to_owned()))
        };
        plan.columns.iter().flat_map(|columns| &columns.unknown).map(pair).collect()
    }

    fn put(&self, sink: &mut Sink<'_>, spec: &'static Spec) {
        sink.rest(self, spec);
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

impl<'r> Cursor<'r> {
    #[inline(always)]
    fn parsed<T>(&self, spec: &'static Spec, value: Result<T, impl Display>) -> Option<T> {
        value
            .map_err(|why| self.reading.fail(spec, self.position(spec, 0), Error::invalid(why)))
            .ok()
    }

    pub fn file_name<T: FileName<'r>>(&self) -> Option<T> {
        let path = self.reading.block.origin.path.as_deref();
        let text = match path.map(Path::to_string_lossy) {
            Some(Cow::Borrowed(text)) => text,
            Some(Cow::Owned(lossy)) => self.reading.scratch.arena.text(|text| *text += &lossy),
            None => "",
        };
        Some(T::new(path, text))
    }

    pub fn row_number<T: TryFrom<u64>>(&self, field: &str, is_per_file: bool) -> Option<T> {
        let origin = &self.reading.block.origin;
        self.number(
            field,
            origin.records
                + self.reading.index as u64
                + 1
                + if is_per_file { 0 } else { origin.records_of_earlier_files },
        )
    }

    /// Where there are no lines, records stand for them.
    pub fn line_number<T: TryFrom<u64>>(&self, field: &str) -> Option<T> {
        if self.reading.plan().lines.exist() {
            self.number(field, self.reading.line())
        } else {
            self.row_number(field, true)
        }
    }

    fn number<T: TryFrom<u64>>(&self, field: &str, number: u64) -> Option<T> {
        let error = || Error::value("does not fit the field's type").about(number).in_field(field);
        T::try_from(number)
            .map_err(|_| self.reading.report(self.reading.locate(error(), None)))
            .ok()
    }
}
