//! Every option's name, where it may stand, and in which kind of file.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Struct,
    Enum,
    Variant,
    Field,
    Newtype,
    CodeEnum,
    Code,
    /// Between an option's parentheses.
    Inside(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Files {
    Any,
    Delimited,
    Fixed,
}

use Files::{Any, Delimited, Fixed};

const FILE: &[Place] = &[Place::Struct, Place::Enum];
const RECORD: &[Place] = &[Place::Struct, Place::Variant];
const TYPE_OR_VARIANT: &[Place] = &[Place::Struct, Place::Enum, Place::Variant];
const VALUE: &[Place] = &[Place::Struct, Place::Enum, Place::Variant, Place::Field];
const FIELD: &[Place] = &[Place::Field];

#[rustfmt::skip]
const OPTIONS: &[(&[Place], Files, &[&str])] = &[
    (FILE, Any, &[
        "fixed", "encoding", "bom", "terminator", "write_terminator", "skip_rows", "header",
        "skip_after_header", "footer_rows", "wrapped_lines", "page", "comment", "keep_empty_rows",
        "missing_columns", "extra_columns",
    ]),
    (FILE, Delimited, &[
        "delimiter", "merge_delimiters", "trailing_delimiter", "quote", "quote_escape", "escape",
        "escape_escape", "keep_escapes", "escape_sequences", "multiline", "escape_formulas",
        "deny_unknown_columns",
    ]),
    (FILE, Fixed, &["unit", "gap", "record_gap", "line_sequential", "rdw", "bdw", "ieee_floats"]),
    (&[Place::Struct, Place::Enum, Place::Newtype, Place::CodeEnum], Any, &["crate"]),
    (&[Place::Struct, Place::Enum, Place::Variant, Place::CodeEnum], Any, &["rename_all"]),
    (&[Place::Enum], Any, &["order"]),
    (&[Place::Variant], Any, &["totals"]),
    (RECORD, Any, &["tag", "literal"]),
    (TYPE_OR_VARIANT, Fixed, &["record_length"]),
    (VALUE, Any, &[
        "null", "trim", "missing_pad", "decimal", "thousands", "currency", "decimals", "scale", "sign",
        "format", "locale", "lenient_dates", "true_value", "false_value", "validate",
    ]),
    (VALUE, Delimited, &["quoted_null", "quote_style"]),
    (VALUE, Fixed, &["null_char", "repeat_null", "pad", "filler_pad", "truncate"]),
    (&[Place::Field, Place::Code], Any, &["rename", "alias"]),
    (FIELD, Any, &[
        "count", "max", "reserve", "flatten", "prefix", "default", "skip", "with", "row_number",
        "line_number", "file_name",
    ]),
    (FIELD, Delimited, &["column", "rest"]),
    (FIELD, Fixed, &["width", "start", "filler_before", "filler_after", "align", "shift_state", "pic"]),
    (&[Place::Code], Any, &["other"]),
];

pub const REPEATABLE: [&str; 3] = ["alias", "tag", "literal"];

/// What other tools call an option.
pub const SYNONYMS: [(&str, &str); 10] = [
    ("enclosure", "quote"),
    ("qualifier", "quote"),
    ("separator", "delimiter"),
    ("sep", "delimiter"),
    ("has_headers", "header"),
    ("fixed_width", "fixed"),
    ("length", "width"),
    ("len", "width"),
    ("picture", "pic"),
    ("name", "rename"),
];

impl Place {
    pub fn options(self) -> Vec<&'static str> {
        match self {
            Place::Inside(names) => names.to_vec(),
            _ => OPTIONS
                .iter()
                .filter(|(places, ..)| places.contains(&self))
                .flat_map(|(.., names)| names.iter().copied())
                .collect(),
        }
    }

    pub fn has_option(self, name: &str) -> bool {
        match self {
            Place::Inside(names) => names.contains(&name),
            _ => find(name).is_some_and(|(places, _)| places.contains(&self)),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Place::Struct => "a struct",
            Place::Enum => "an enum of records",
            Place::Variant => "a record's variant",
            Place::Field => "a record's field",
            Place::Newtype => "a newtype",
            Place::CodeEnum => "an enum of codes",
            Place::Code => "a code's variant",
            Place::Inside(_) => "this list",
        }
    }
}

pub fn find(name: &str) -> Option<(&'static [Place], Files)> {
    OPTIONS
        .iter()
        .find(|(.., names)| names.contains(&name))
        .map(|&(places, files, _)| (places, files))
}
