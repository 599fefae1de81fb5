//! A `Vec` whose items share one column, under `separator`, or one name, under `repeated`.

use crate::error::quoted;
use crate::layout::{Kind, Repeat, ResolvedField, Shape};
use crate::raw::Padded;
use crate::read::{FieldReader, explain};
use crate::value::{ColumnSink, ColumnSource, FastCell, FastValue, Written};
use crate::{Error, Field, Input, Output, Result};
use std::fmt::Write;

#[diagnostic::on_unimplemented(
    message = "`separator` needs a `Vec` of values, or an `Option` of one",
    label = "neither"
)]
pub trait Separated<'r>: Sized {
    const ITEM: Shape;
    const SHAPE: Shape;

    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        item: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self>;

    fn put(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        item: &ResolvedField,
    );
}

impl<'r, T: Field<'r>> Separated<'r> for Vec<T> {
    const ITEM: Shape = T::__SHAPE;
    const SHAPE: Shape = T::__SHAPE.separated();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        item: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.value::<List<'r>>(field, 0)?.read(reader, field, item, spare)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        item: &ResolvedField,
    ) {
        writer.list(self, field, |writer| match join(self, item) {
            Ok(text) => writer.value(&List { text: &text, bytes: None }, field, 0),
            Err(_) => writer.general(field, 0, &|_| join(self, item).map(drop)),
        });
    }
}

impl<'r, T: Field<'r>> Separated<'r> for Option<Vec<T>> {
    const ITEM: Shape = T::__SHAPE;
    const SHAPE: Shape = T::__SHAPE.separated().optional();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        item: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        match reader.value::<Option<List<'r>>>(field, 0)? {
            Some(list) => list.read(reader, field, item, spare.and_then(Option::as_mut)).map(Some),
            None => Some(None),
        }
    }

    fn put(
        &self,
        writer: &mut impl ColumnSink,
        field: &'static ResolvedField,
        item: &ResolvedField,
    ) {
        match self {
            Some(items) => Separated::put(items, writer, field, item),
            None => writer.value(&None::<&str>, field, 0),
        }
    }
}

/// The text of a whole column, with its bytes if the fast path has found it.
struct List<'r> {
    text: &'r str,
    bytes: Option<Padded<'r>>,
}

impl<'r> Field<'r> for List<'r> {
    fn parse(input: Input<'r>) -> Result<Self> {
        Ok(List { text: input.text()?, bytes: None })
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.text(self.text)
    }

    #[inline(always)]
    fn __parse_fast(FastCell { bytes, text }: FastCell<'r>, _: &ResolvedField) -> Option<Self> {
        // Text that has been unescaped or decoded comes with bytes that are not its own.
        Some(List { text, bytes: std::ptr::eq(bytes.bytes(), text.as_bytes()).then_some(bytes) })
    }

    #[inline(always)]
    fn __fast_value(&self, _: &ResolvedField) -> FastValue<'_> {
        FastValue::Text(self.text)
    }
}

impl<'r> List<'r> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T: Field<'r>>(
        self,
        reader: &FieldReader<'r>,
        field: &'static ResolvedField,
        item: &'static ResolvedField,
        spare: Option<&mut Vec<T>>,
    ) -> Option<Vec<T>> {
        let (mut items, mut start) = (spare.map(std::mem::take).unwrap_or_default(), 0);
        items.clear();
        if significant(self.text, item).is_empty() {
            return Some(items);
        } else if items.capacity() == 0 {
            // Growing from nothing is slower than this, and then stops at four.
            items = Vec::with_capacity(8);
        }
        let separator = item.decl.separator.unwrap_or_default();
        loop {
            let rest = &self.text[start..];
            let text = &rest[..find(rest, separator).unwrap_or(rest.len())];
            let is_plain = item.fast.reads
                && !is_null(text, item)
                && (!item.kind.is_textual() || significant(text, item).len() == text.len());
            let bytes = self.bytes.filter(|_| is_plain).map(|all| all.skip(start).take(text.len()));
            match bytes.and_then(|bytes| T::__parse_fast(FastCell { bytes, text }, item)) {
                Some(value) => items.push(value),
                None => match parse(text, item) {
                    Ok(value) => items.push(value),
                    Err(error) => {
                        let error = about_item(error, items.len(), text);
                        explain::fail(reader.view.aside(), field, reader.position(field, 0), error);
                        return None;
                    }
                },
            }
            if text.len() == rest.len() {
                return Some(items);
            }
            start += text.len() + separator.len();
        }
    }
}

#[inline(always)]
fn find(text: &str, separator: &str) -> Option<usize> {
    match separator.as_bytes() {
        [only] => text.bytes().position(|byte| byte == *only),
        _ => text.find(separator),
    }
}

/// The text without the blanks that are no part of an item.
#[inline(always)]
fn significant<'t>(text: &'t str, item: &ResolvedField) -> &'t str {
    let keeps_blanks = !item.ignores_blanks() || (item.kind == Kind::Char && text.len() == 1);
    let is_edge = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
    let has_blanks = is_edge(text.as_bytes().first()) || is_edge(text.as_bytes().last());
    if keeps_blanks || !has_blanks { text } else { text.trim_matches([' ', '\t']) }
}

#[inline(always)]
fn is_null(text: &str, item: &ResolvedField) -> bool {
    let word = significant(text, item);
    item.is_null_word(word.as_bytes())
        || item.is_null_word(text.as_bytes())
        || (item.is_optional && item.is_empty_null && word.is_empty())
}

#[inline(never)]
fn parse<'r, T: Field<'r>>(text: &'r str, item: &'r ResolvedField) -> Result<T> {
    let (is_null, text) = (is_null(text, item), significant(text, item));
    let remedy = "if that means no value, make the items `Option`s";
    if !item.is_optional && is_null {
        return Err(Error::plain_value("means null", Some(remedy)));
    } else if !item.is_optional && text.is_empty() && !item.kind.is_verbatim() {
        return Err(Error::plain_value("is empty", Some(remedy)));
    }
    T::parse(Input { text: Some(text), bytes: text.as_bytes(), is_null, field: item })
}

#[cold]
fn about_item(error: Error, index: usize, text: &str) -> Error {
    error.about(format_args!("item {}, {},", index + 1, quoted(text)))
}

/// The column's text, if it reads back as these items.
#[cfg_attr(not(debug_assertions), inline(always))]
fn join<'r, T: Field<'r>>(items: &[T], item: &ResolvedField) -> Result<String> {
    let separator = item.decl.separator.unwrap_or_default();
    let (mut text, mut written) = (String::with_capacity(64), Written::default());
    for (index, value) in items.iter().enumerate() {
        let start = text.len();
        let means_null = spell(value, item, &mut written, &mut text)
            .map_err(|error| error.about(format_args!("item {}", index + 1)))?;
        let len = text.len() - start;
        if index + 1 < items.len() {
            text.push_str(separator);
        }
        let own = &text[start..start + len];
        let flaw = if find(&text[start..], separator).is_some_and(|at| at < len) {
            "holds the `separator`"
        } else if items.len() == 1 && significant(own, item).is_empty() {
            "would read back as no items"
        } else if is_null(own, item) && !means_null {
            "would read back as null"
        } else if item.kind.is_verbatim() && !means_null && significant(own, item).len() < len {
            "would lose its blanks to `trim`"
        } else {
            continue;
        };
        return Err(about_item(Error::value(flaw), index, own));
    }
    Ok(text)
}

/// Adds an item to the text, and says whether it is a null.
#[cfg_attr(not(debug_assertions), inline(always))]
fn spell<'r, T: Field<'r>>(
    value: &T,
    item: &ResolvedField,
    written: &mut Written,
    text: &mut String,
) -> Result<bool> {
    match if item.fast.writes { value.__fast_value(item) } else { FastValue::General } {
        FastValue::Text(own) => text.push_str(own),
        FastValue::Number(number) if item.fast.is_unpunctuated && number.scale == 0 => {
            text.push_str(if number.is_negative { "-" } else { "" });
            _ = write!(text, "{}", number.digits);
        }
        _ => {
            written.set(item, &|output| value.write(output))?;
            if !written.bytes.is_empty() {
                return Err(Error::value("is written as bytes, but a list is text"));
            }
            text.push_str(if written.is_null {
                item.options.null_tokens()[0]
            } else {
                &written.text
            });
            return Ok(written.is_null);
        }
    }
    Ok(false)
}

#[diagnostic::on_unimplemented(
    message = "`repeated` needs a `Vec` or an array of values",
    label = "neither"
)]
pub trait Repeated<'r>: Sized {
    const SHAPE: Shape;

    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self>;

    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField);
}

impl<'r, T: Field<'r>> Repeated<'r> for Vec<T> {
    const SHAPE: Shape = T::__SHAPE.repeated(Repeat::Vec);

    #[inline]
    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        reader.items(field, Some(reader.remaining(field)), spare, T::__read)
    }

    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField) {
        writer.items(self, field, T::__put);
    }
}

impl<'r, T: Field<'r>, const N: usize> Repeated<'r> for [T; N] {
    const SHAPE: Shape = Self::__SHAPE;

    #[inline]
    fn read(
        reader: &mut FieldReader<'r>,
        field: &'static ResolvedField,
        spare: Option<&mut Self>,
    ) -> Option<Self> {
        Self::__read(reader, field, 0, spare)
    }

    #[inline]
    fn put(&self, writer: &mut impl ColumnSink, field: &'static ResolvedField) {
        self.__put(writer, field, 0);
    }
}
