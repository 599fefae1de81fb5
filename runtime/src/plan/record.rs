//! One record type, ready for rows to be measured against it.

use super::{choices, refuse};
use crate::layout::{Constant, Layout, ResolvedField, Role, Segment, Topic, Tree, Value};
use crate::{Error, Result};
use flatfile_dialect::{Encoding, FileOptions, Symbol, ValueOptions};
use std::ops::Range;

pub(crate) struct RecordPlan {
    pub name: &'static str,
    pub tree: Tree,
    /// With their names. A `Vec` that varies is left out.
    pub segments: Vec<Segment>,
    /// In columns or units of width, with every `Vec` that varies empty.
    pub length: usize,
    /// The columns that a delimited row needs if those after them may take their defaults.
    pub length_before_defaults: usize,
    /// The encoded value of each of the tree's constants.
    pub constants: Vec<Vec<u8>>,
    pub tags: Vec<Tag>,
    /// Whether rows have gaps or constants to check, besides the tags that chose the variant.
    pub has_checks: bool,
    /// Those gaps and constants, each with its position.
    pub fixtures: Vec<(usize, Vec<u8>)>,
    /// Whether there are others, whose places only the row tells.
    pub has_hidden_checks: bool,
    /// Those in views, each with its view's id and placed from that view's start.
    pub view_fixtures: Vec<(u64, Segment)>,
}

pub(crate) struct Tag {
    pub columns: Range<usize>,
    pub bytes: Vec<u8>,
    pub value: Value,
}

impl RecordPlan {
    pub fn new(
        layout: &Layout,
        goes_by_tags: bool,
        dialect: &FileOptions,
        encoding: &Encoding,
    ) -> Result<RecordPlan> {
        let tree = Tree::new(layout);
        tree.columns().try_for_each(|field| {
            check(field, dialect, encoding).map_err(|error| error.in_field(field.decl.name))
        })?;
        choices::check_choices(&tree, encoding)?;
        let encode = |constant| encode_constant(constant, layout, dialect, encoding);
        let constants = tree.constants.iter().map(encode).collect::<Result<Vec<_>>>()?;
        let mut segments = Vec::new();
        let length = tree
            .expand(&mut segments, true, &mut |question| {
                if question.field.is_compact && question.topic == Topic::Items {
                    Some(0)
                } else {
                    question.most(0)
                }
            })
            .unwrap_or(0);
        let tag = |segment: &Segment| match segment.role {
            Role::Constant(index) if tree.constants[index].is_tag => Some(Tag {
                columns: segment.start..segment.end(),
                bytes: constants[index].clone(),
                value: tree.constants[index].value,
            }),
            _ => None,
        };
        let tags: Vec<_> = segments.iter().filter_map(tag).collect();
        let fixture = |segment: &Segment| match segment.role {
            Role::Gap => Some((segment.start, encoding.spell(" ").repeat(segment.width))),
            Role::Constant(index) if !(goes_by_tags && tree.constants[index].is_tag) => {
                Some((segment.start, constants[index].clone()))
            }
            _ => None,
        };
        let fixtures: Vec<_> = segments.iter().filter_map(fixture).collect();
        let has_vacancies =
            !dialect.fixed && tree.fields.iter().any(|field| !field.decl.by.is_empty());
        let has_hidden_checks = has_vacancies
            || (tree.is_dynamic && (dialect.gap > 0 || tree.constants.len() > tags.len()));
        let has_checks = !fixtures.is_empty() || has_hidden_checks;
        let mut length_before_defaults = length;
        for segment in segments.iter().rev().filter(|_| !dialect.fixed) {
            if matches!(segment.role, Role::Column(_))
                && segment.has_default
                && segment.end() == length_before_defaults
            {
                length_before_defaults = segment.start;
            }
        }
        Ok(RecordPlan {
            length_before_defaults,
            has_hidden_checks,
            view_fixtures: choices::view_fixtures(&tree, dialect.gap > 0),
            name: layout.name,
            tree,
            segments,
            length,
            constants,
            tags,
            has_checks,
            fixtures,
        })
    }

    /// The bytes in all its tags.
    pub fn tags_len(&self) -> usize {
        self.tags.iter().map(|tag| tag.bytes.len()).sum()
    }

    pub fn has_raw_constants(&self) -> bool {
        self.tree.constants.iter().any(|constant| matches!(constant.value, Value::Bytes(_)))
    }

    /// Whether a picture's blank zero can leave the whole record blank.
    pub fn may_be_blank_zeros(&self) -> bool {
        let may_be_blank = |field: &ResolvedField| {
            field.reads_blanks_as_zero()
                || field.is_nullable()
                || (field.kind.is_textual() && field.picture().is_none())
        };
        self.tree.constants.is_empty()
            && self.tree.columns().any(ResolvedField::reads_blanks_as_zero)
            && self.tree.columns().all(may_be_blank)
    }

    pub fn has_rest(&self) -> bool {
        self.tree.fields.iter().any(|field| field.decl.is_rest())
    }

    /// The segments that are columns, each with its field.
    pub fn columns<'s>(
        &'s self,
        segments: &'s [Segment],
    ) -> impl Iterator<Item = (&'s Segment, &'s ResolvedField)> {
        segments.iter().filter_map(|segment| match segment.role {
            Role::Column(index) => Some((segment, &self.tree.fields[index])),
            _ => None,
        })
    }
}

fn encode_constant(
    constant: &Constant,
    layout: &Layout,
    dialect: &FileOptions,
    encoding: &Encoding,
) -> Result<Vec<u8>> {
    let bytes = match constant.value {
        Value::Text(text) => Symbol::Text(text).encode(encoding).ok(),
        Value::Bytes(bytes) => Some(bytes.to_vec()),
    };
    let fills = |bytes: &Vec<u8>| encoding.width(bytes, dialect.unit) == constant.width;
    bytes.filter(|bytes| !dialect.fixed || fills(bytes)).ok_or_else(|| {
        let (value, name, page) = (constant.value, layout.name, encoding.name());
        Error::options(format_args!("{value} in `{name}` does not fill its columns in {page}"))
    })
}

/// The rules that an override, or a file option of an outer type, can break.
fn check(field: &ResolvedField, dialect: &FileOptions, encoding: &Encoding) -> Result<()> {
    let width =
        (dialect.fixed && field.is_optional && !field.is_binary()).then_some(field.place.width);
    refuse(
        ValueOptions { decimals: None, decimal: None, ..field.options }
            .problems(dialect, encoding, width),
    )?;
    let mask = field.picture().and_then(|picture| picture.mask);
    if let Some(problem) =
        mask.and_then(|mask| mask.currency_problem(mask.currency, Some(encoding), dialect.unit))
    {
        return Err(Error::options(problem));
    }
    let is_by_picture = field.decl.shift_state.is_none();
    let problem = field
        .shift_state
        .and_then(|state| state.problem(Some(encoding), field.place.width, is_by_picture));
    problem.map_or(Ok(()), |problem| Err(Error::options(problem)))
}
