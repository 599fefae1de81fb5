//! Fields that the reader fills in: a record's number, its line and its file.

use crate::layout::{Kind, Shape};
use crate::read::{FieldReader, explain};
use crate::value::Native;
use crate::{Error, Field};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The type of a `row_number` or `line_number`. For a `Field` the inherent items are chosen, and
/// for any other type those of `Opaque`.
pub struct NumberOf<T>(PhantomData<T>);

impl<T: for<'r> Field<'r>> NumberOf<T> {
    pub const SHAPE: Shape = T::__SHAPE;

    #[inline(always)]
    pub fn native(number: &T) -> Native<'_> {
        number.__native()
    }
}

pub trait Opaque<T> {
    const SHAPE: Shape = Shape::of(Kind::Text);

    #[inline(always)]
    fn native(_: &T) -> Native<'_> {
        Native::Written
    }
}

impl<T> Opaque<T> for NumberOf<T> {}

#[diagnostic::on_unimplemented(
    message = "`file_name` needs text or a path, or an `Option` of one",
    label = "neither"
)]
pub trait FileName<'r> {
    const SHAPE: Shape = Shape::built_in(Kind::Text);

    fn new(path: Option<&'r Path>, text: &'r str) -> Self;

    fn path(&self) -> Option<&Path>;
}

macro_rules! file_name {
    ($($type:ty $(where $borrow:lifetime)? = |$path:pat_param, $text:pat_param| $value:expr;)*) => {$(
        impl<'r $(: $borrow, $borrow)?> FileName<'r> for $type {
            fn new($path: Option<&'r Path>, $text: &'r str) -> Self {
                $value
            }

            #[inline]
            fn path(&self) -> Option<&Path> {
                Some(Path::new(&**self))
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
    const SHAPE: Shape = T::SHAPE.optional();

    fn new(path: Option<&'r Path>, text: &'r str) -> Self {
        path.map(|_| T::new(path, text))
    }

    fn path(&self) -> Option<&Path> {
        self.as_ref()?.path()
    }
}

impl<'r> FieldReader<'r> {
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
