//! Every option's name, where it may stand, and in which kind of file.

use super::options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Struct,
    Enum,
    Variant,
    Field,
    Newtype,
    CodeEnum,
    Code,
    Group,
    GroupMember,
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

/// Some options, and the places where they may stand.
type Section = (&'static [Place], &'static [(&'static str, Files)]);

/// The options of the table, and those that shape the generated code and so are the derive's alone.
#[rustfmt::skip]
const OPTIONS: &[Section] = &[
    (FILE, options::FILE),
    (&[Place::Struct, Place::Enum, Place::Newtype, Place::CodeEnum, Place::Group], &[("crate", Any)]),
    (&[Place::Group], &[("of", Any)]),
    (&[Place::GroupMember], &[("variant", Any)]),
    (&[Place::Struct, Place::Enum, Place::Variant, Place::CodeEnum], &[("rename_all", Any)]),
    (&[Place::Enum], &[("order", Any)]),
    (&[Place::Enum, Place::Field], &[("by", Any)]),
    (&[Place::Variant], &[("when", Any)]),
    (RECORD, &[("totals", Any)]),
    (RECORD, &[("tag", Any), ("literal", Any)]),
    (TYPE_OR_VARIANT, &[("record_length", Fixed), ("compiler", Fixed)]),
    (VALUE, options::VALUE),
    (VALUE, &[("validate", Any)]),
    (&[Place::Field, Place::Code], &[("rename", Any), ("alias", Any)]),
    (FIELD, &[
        ("count", Any), ("max", Any), ("flatten", Any), ("default", Any),
        ("skip", Any), ("with", Any), ("row_number", Any), ("line_number", Any), ("file_name", Any),
        ("column", Delimited), ("rest", Delimited), ("pic", Fixed), ("redefines", Fixed),
    ]),
    (FIELD, options::FIELD),
    (&[Place::Variant, Place::Code], &[("other", Any)]),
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
        if let Place::Inside(names) = self {
            return names.to_vec();
        }
        let mut names = Vec::new();
        for (places, options) in OPTIONS {
            for (name, _) in *options {
                if places.contains(&self) {
                    names.push(*name);
                }
            }
        }
        names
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
            Place::Group => "a group",
            Place::GroupMember => "a group's field or variant",
            Place::Inside(_) => "this list",
        }
    }
}

/// An option that is listed twice, as a file option and as a value option, counts as the latter.
pub fn find(name: &str) -> Option<(&'static [Place], Files)> {
    let mut found = None;
    for &(places, options) in OPTIONS {
        for &(option, files) in options {
            if option == name {
                found = Some((places, files));
            }
        }
    }
    found
}
