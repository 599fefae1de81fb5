//! A record type as a tree of typed values, for flatfile-arrow. It may change in any release.
//!
//! `FlatFile::__write` gives a `ColumnSink` the values that the tree describes.

#![allow(missing_docs, reason = "for flatfile-arrow")]

use super::Reader;
use crate::layout::{FieldForm, Repeat, ResolvedField, Shape, Site};
use crate::read::{RowView, explain};
use crate::value::Written;
use crate::{Error, FlatFile, Kind, Layout, Output, Result};
use flatfile_dialect::{Picture, ValueOptions};
use std::fmt::{self, Display, Write};

pub struct Outline {
    pub is_optional: bool,
    pub form: Form,
}

pub enum Form {
    Value(Box<Value>),
    List(Box<Outline>),
    Struct(Vec<Member>),
    /// A variant that wraps one value has the outline of that.
    Enum(Vec<Member>),
}

pub struct Member {
    pub name: &'static str,
    /// The number by which a sink is told of it. Those of one struct may have gaps.
    pub slot: usize,
    pub outline: Outline,
}

pub struct Value {
    /// Text or bytes for a value that is known only as it is written.
    pub kind: Kind,
    pub picture: Option<Picture>,
    pub options: ValueOptions,
}

impl Outline {
    pub fn of(layout: &'static Layout) -> Outline {
        Outline::required(form_of(&Site::root(layout)))
    }

    fn required(form: Form) -> Outline {
        Outline { is_optional: false, form }
    }

    fn list(self) -> Outline {
        Outline::required(Form::List(Box::new(self)))
    }

    fn value(shape: &Shape, field: &ResolvedField) -> Outline {
        let kind =
            if shape.is_native || shape.kind == Kind::Bytes { shape.kind } else { Kind::Text };
        let value = Value { kind, picture: field.picture(), options: field.options };
        Outline { is_optional: shape.is_optional, form: Form::Value(Box::new(value)) }
    }

    /// Within as many lists as the shape has arrays and `Vec`s.
    fn repeated(shape: &Shape, innermost: impl FnOnce(&Shape) -> Outline) -> Outline {
        match shape.item {
            Some(item) => Outline::repeated(item, innermost).list(),
            None => innermost(shape),
        }
    }
}

fn form_of(site: &Site<'_>) -> Form {
    if site.layout.variants.is_empty() {
        return Form::Struct(members(site));
    }
    let variant = |(slot, layout): (usize, &Layout)| {
        let mut members = members(&site.record(slot));
        let form = match members.pop_if(|_| layout.is_wrapper) {
            Some(only) => only.outline.form,
            None => Form::Struct(members),
        };
        Member { name: layout.name, slot, outline: Outline { is_optional: true, form } }
    };
    Form::Enum(site.layout.variants.iter().enumerate().map(variant).collect())
}

fn members(site: &Site<'_>) -> Vec<Member> {
    let (mut members, mut placer) = (Vec::new(), site.placer());
    for (slot, decl) in site.layout.fields.iter().enumerate() {
        let field = site.resolve(placer.next_place());
        let mut outline = match decl.form {
            FieldForm::Nested(_) => {
                Outline::repeated(&decl.shape, |_| Outline::required(form_of(&site.inside(slot))))
            }
            FieldForm::List(item) => Outline {
                is_optional: decl.shape.is_optional,
                ..Outline::value(item, &field.item()).list()
            },
            FieldForm::Rest => {
                let text = |name, slot| Member {
                    name,
                    slot,
                    outline: Outline::value(&decl.shape, &field),
                };
                Outline::required(Form::Struct(vec![text("name", 0), text("value", 1)])).list()
            }
            _ => Outline::repeated(&decl.shape, |shape| Outline::value(shape, &field)),
        };
        outline.is_optional |= decl.is_view();
        let name = if decl.ident.is_empty() { decl.name } else { decl.ident };
        members.push(Member { name, slot, outline });
    }
    let filled = site.layout.filled.iter().enumerate().rev();
    for (index, filled) in filled.filter(|(_, filled)| filled.shape.is_native) {
        let (slot, outline) =
            (site.layout.fields.len() + index, Outline::value(&filled.shape, &ResolvedField::ROOT));
        members.insert(filled.members_before, Member { name: filled.name, slot, outline });
    }
    members
}

/// All that the attributes declare, as text that is the same in every build of this version.
pub fn declaration(layout: &Layout) -> String {
    let mut text = String::new();
    _ = declare(layout, &mut text);
    text
}

fn declare(layout: &Layout, text: &mut String) -> fmt::Result {
    // Naming every part keeps a new one from being forgotten. The terms follow from the totals.
    let Layout {
        name,
        dialect,
        options,
        declared_length,
        compiler,
        has_starts,
        fields,
        filled,
        constants,
        variants,
        order,
        totals,
        terms: _,
        is_other,
        is_wrapper,
        when,
        by,
    } = layout;
    write!(text, "{:?}", (name, dialect, options, declared_length, compiler, has_starts, fields))?;
    write!(text, "{:?}", (filled, constants, is_other, is_wrapper, when, by))?;
    write!(text, "{:?}", order.map(|order| order.pattern))?;
    for total in *totals {
        write!(text, "{:?}", (total.variant, total.field, total.expression))?;
    }
    let nested = fields.iter().filter_map(|decl| decl.nested());
    variants.iter().chain(nested).try_for_each(|inner| declare(inner, text))
}

impl ResolvedField {
    #[inline(always)]
    pub fn slot(&self) -> usize {
        self.place.index
    }

    #[inline(always)]
    pub fn is_repeated(&self) -> bool {
        !matches!(self.decl.shape.repeat, Repeat::Once)
    }

    /// Whether it stands for the record itself, when it is entered.
    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.decl.nested().is_none()
    }
}

/// Room for what a `Field` writes.
#[derive(Default)]
pub struct Spelling(Written);

impl Spelling {
    /// The field's options are left out, as they would round a number, move its point or refuse it.
    pub fn of(&mut self, write: &dyn Fn(&mut Output<'_>) -> Result<()>) -> Result<&[u8]> {
        self.0.set(&ResolvedField::ROOT, write)?;
        Ok(if self.0.bytes.is_empty() { self.0.text.as_bytes() } else { &self.0.bytes })
    }
}

/// The error of a value that the other side cannot hold. `predicate` follows "the value".
pub fn misfit(predicate: impl Display, remedy: Option<String>) -> Error {
    let error = Error::value(predicate);
    match remedy {
        Some(remedy) => error.remedy(remedy),
        None => error,
    }
}

/// Gives the error the place of the record that was read last.
pub fn locate<T: FlatFile, R>(reader: &Reader<'_, T, R>, field: &str, error: Error) -> Error {
    let (block, rows) = (&reader.blocks.builder.block, &reader.decoder.rows);
    let (index, error) = (rows.next.wrapping_sub(1), error.in_field(field));
    let Some(row) = &block.row(index) else { return error };
    explain::locate(RowView { block, row, index, scratch: &rows.scratch }, error, None)
}
