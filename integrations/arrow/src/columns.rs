//! A batch in the making: a tree of columns, kept in one list so that a field finds its own by a sum.

use crate::builder::Builder;
use crate::types::{data_type, decimals_added};
use arrow::array::{ArrayRef, ListArray, NullBufferBuilder, StructArray};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::{DataType, Field, FieldRef, Fields};
use arrow::error::ArrowError;
use flatfile::__outline::{Form, Member, Outline};
use std::sync::Arc;

/// The index of the record itself.
pub const ROOT: usize = 0;

/// The column that names an enum's variant.
const VARIANT: &str = "variant";

pub struct Columns(pub Vec<Column>);

pub enum Column {
    /// One that is not wanted, or that holds nothing.
    Absent,
    Values(Builder),
    Struct(Struct),
    List(List),
}

/// A struct, or an enum, whose first child names the variant.
pub struct Struct {
    /// The index of the child in slot 0.
    pub first: usize,
    pub nulls: NullBufferBuilder,
    pub variants: Vec<&'static str>,
    pub fields: Fields,
    /// The index of each of the `fields`.
    children: Vec<usize>,
}

pub struct List {
    pub item: usize,
    pub nulls: NullBufferBuilder,
    pub lengths: Vec<usize>,
    field: FieldRef,
}

impl Columns {
    pub fn new(outline: &Outline) -> Columns {
        let mut columns = Columns(vec![Column::Absent]);
        columns.build(ROOT, outline, false);
        columns
    }

    pub fn root(&mut self) -> &mut Struct {
        match &mut self.0[ROOT] {
            Column::Struct(root) => root,
            _ => unreachable!("a record is a struct or an enum"),
        }
    }

    /// Keeps only these of the record's columns, in this order.
    pub fn select(&mut self, names: &[&str]) -> Result<(), ArrowError> {
        let Struct { fields, children, .. } = self.root();
        let mut kept = Vec::new();
        for name in names {
            let Some((position, _)) = fields.find(name) else {
                let known = Vec::from_iter(fields.iter().map(|field| field.name()));
                let message = format!("there is no column {name:?} among {known:?}");
                return Err(ArrowError::SchemaError(message));
            };
            if kept.contains(&position) {
                return Err(ArrowError::SchemaError(format!("the column {name:?} is named twice")));
            }
            kept.push(position);
        }
        *fields = kept.iter().map(|&position| fields[position].clone()).collect();
        let kept = Vec::from_iter(kept.iter().map(|&position| children[position]));
        for index in std::mem::replace(children, kept.clone()) {
            if !kept.contains(&index) {
                self.0[index] = Column::Absent;
            }
        }
        Ok(())
    }

    /// Makes the column at this index. Gives no type if there is nothing to hold, as Parquet has no
    /// empty struct.
    fn build(&mut self, index: usize, outline: &Outline, is_nullable: bool) -> Option<DataType> {
        let (column, data_type) = match &outline.form {
            Form::Value(value) => {
                let builder = Builder::new(data_type(value), decimals_added(value));
                (Column::Values(builder), data_type(value))
            }
            Form::List(inner) => {
                let item = self.reserve(1);
                let item_type = self.build(item, inner, inner.is_optional)?;
                let field = Arc::new(Field::new_list_field(item_type, inner.is_optional));
                let (nulls, data_type) = (NullBufferBuilder::new(0), DataType::List(field.clone()));
                (Column::List(List { item, nulls, lengths: Vec::new(), field }), data_type)
            }
            Form::Struct(members) | Form::Enum(members) => {
                let is_enum = matches!(outline.form, Form::Enum(_));
                let own = self.build_struct(members, is_enum, is_nullable);
                if own.fields.is_empty() && index != ROOT {
                    return None;
                }
                let data_type = DataType::Struct(own.fields.clone());
                (Column::Struct(own), data_type)
            }
        };
        self.0[index] = column;
        Some(data_type)
    }

    /// Engines take a field from a struct without regard to the struct's nulls, so each has its own.
    fn build_struct(&mut self, members: &[Member], is_enum: bool, is_nullable: bool) -> Struct {
        let (mut fields, mut children) = (Vec::new(), Vec::new());
        let slots = members.iter().map(|member| member.slot + 1).max().unwrap_or(0);
        let first = self.reserve(usize::from(is_enum) + slots) + usize::from(is_enum);
        if is_enum {
            self.0[first - 1] = Column::Values(Builder::new(DataType::Utf8, None));
            fields.push(Field::new(VARIANT, DataType::Utf8, is_nullable));
            children.push(first - 1);
        }
        for Member { name, slot, outline } in members {
            let is_nullable = is_nullable || outline.is_optional;
            if let Some(data_type) = self.build(first + slot, outline, is_nullable) {
                fields.push(Field::new(*name, data_type, is_nullable));
                children.push(first + slot);
            }
        }
        let variants = members.iter().filter(|_| is_enum).map(|member| member.name).collect();
        Struct {
            first,
            nulls: NullBufferBuilder::new(0),
            variants,
            fields: fields.into(),
            children,
        }
    }

    fn reserve(&mut self, count: usize) -> usize {
        let first = self.0.len();
        self.0.resize_with(first + count, || Column::Absent);
        first
    }

    /// The names that lead from one column to another within it.
    pub fn path(&self, from: usize, to: usize) -> Option<Vec<&str>> {
        match &self.0[from] {
            Column::List(list) => self.path(list.item, to),
            Column::Struct(own) => {
                own.fields.iter().zip(&own.children).find_map(|(field, &child)| {
                    Some([vec![field.name().as_str()], self.path(child, to)?].concat())
                })
            }
            _ => (from == to).then(Vec::new),
        }
    }

    pub fn len_of(&self, index: usize) -> usize {
        match self.0.get(index) {
            Some(Column::Values(builder)) => builder.len(),
            Some(Column::Struct(Struct { nulls, .. }) | Column::List(List { nulls, .. })) => {
                nulls.len()
            }
            _ => 0,
        }
    }

    /// Adds nulls until the column has this length. A variant is padded only when it next has a
    /// value, so that a record costs nothing for the variants that it is not.
    pub fn pad(&mut self, index: usize, len: usize) {
        let missing = len - self.len_of(index);
        match self.0.get_mut(index).filter(|_| missing > 0) {
            Some(Column::Values(builder)) => builder.append_nulls(missing),
            Some(Column::List(list)) => {
                list.nulls.append_n_nulls(missing);
                list.lengths.resize(len, 0);
            }
            Some(Column::Struct(own)) => {
                own.nulls.append_n_nulls(missing);
                let children = std::mem::take(&mut own.children);
                children.iter().for_each(|&child| self.pad(child, len));
                if let Column::Struct(own) = &mut self.0[index] {
                    own.children = children;
                }
            }
            _ => {}
        }
    }

    /// Takes all that the column has.
    pub fn finish(&mut self, index: usize) -> Result<ArrayRef, ArrowError> {
        match &mut self.0[index] {
            Column::Absent => unreachable!("no struct or list has an absent column as its child"),
            Column::Values(builder) => builder.finish(),
            Column::List(list) => {
                let offsets = OffsetBuffer::from_lengths(list.lengths.drain(..));
                let (item, field, nulls) = (list.item, list.field.clone(), list.nulls.finish());
                Ok(Arc::new(ListArray::try_new(field, offsets, self.finish(item)?, nulls)?))
            }
            Column::Struct(own) => {
                let (len, nulls, fields) =
                    (own.nulls.len(), own.nulls.finish(), own.fields.clone());
                let mut arrays = Vec::new();
                for child in own.children.clone() {
                    self.pad(child, len);
                    arrays.push(self.finish(child)?);
                }
                Ok(Arc::new(StructArray::try_new_with_length(fields, arrays, nulls, len)?))
            }
        }
    }
}
