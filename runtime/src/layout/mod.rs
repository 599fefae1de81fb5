//! What the derive knows of a type, as constant data, and what follows from it.

pub(crate) mod check;
mod choice;
mod context;
pub(crate) mod dates;
mod decl;
mod fast;
mod field;
mod group;
mod kind;
mod message;
mod names;
mod place;
mod question;
mod segments;
mod site;
mod suit;
#[warn(missing_docs)]
mod table;
#[cfg_attr(not(any(feature = "jiff", feature = "time")), expect(dead_code, reason = "for dates"))]
pub(crate) mod templates;
mod totals;
mod tree;

pub use context::Context;
pub use decl::{Count, FieldDecl, FieldForm, Filled, Path};
pub use field::ResolvedField;
pub(crate) use field::Storage;
use flatfile_dialect::{Compiler, FileOptions, ValueOptions, When};
pub(crate) use group::opener;
pub use group::{GroupShape, check_group};
pub use kind::{Codes, Kind, Repeat, Shape};
pub use message::Message;
use message::each;
pub(crate) use place::Base;
#[cfg(feature = "__sample")]
pub(crate) use place::Placement;
pub(crate) use question::{Question, Topic};
pub(crate) use segments::{Role, Segment};
pub use site::{Reference, Site};
pub use table::Column;
pub use totals::{Since, Term, TermKind, Total};
pub(crate) use tree::Tree;

/// The columns of a record type, or the record types of an enum.
///
/// `Display` prints a table to lay beside a partner's specification.
#[derive(Clone, Copy)]
pub struct Layout {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub dialect: &'static FileOptions<'static>,
    #[doc(hidden)]
    pub options: &'static ValueOptions,
    #[doc(hidden)]
    pub declared_length: Option<usize>,
    #[doc(hidden)]
    pub compiler: Compiler,
    /// Whether any member has a `start` or a `column`.
    #[doc(hidden)]
    pub has_starts: bool,
    #[doc(hidden)]
    pub fields: &'static [FieldDecl],
    #[doc(hidden)]
    pub filled: &'static [Filled],
    #[doc(hidden)]
    pub constants: &'static [Constant],
    #[doc(hidden)]
    pub variants: &'static [Layout],
    #[doc(hidden)]
    pub order: Option<Order>,
    #[doc(hidden)]
    pub totals: &'static [Total],
    #[doc(hidden)]
    pub terms: &'static [Term],
    /// Whether this variant yields to any other whose tags match.
    #[doc(hidden)]
    pub is_other: bool,
    /// Whether it is a variant that only holds one struct, or bytes.
    #[doc(hidden)]
    pub is_wrapper: bool,
    #[doc(hidden)]
    pub when: &'static [When],
    /// The selector in each variant of an enum that is a whole file.
    #[doc(hidden)]
    pub by: Path,
}

impl Layout {
    #[doc(hidden)]
    pub const EMPTY: Layout = Layout {
        name: "",
        dialect: &FileOptions::DEFAULT,
        options: &ValueOptions::DEFAULT,
        declared_length: None,
        compiler: Compiler::Ibm,
        has_starts: false,
        fields: &[],
        filled: &[],
        constants: &[],
        variants: &[],
        order: None,
        totals: &[],
        terms: &[],
        is_other: false,
        is_wrapper: false,
        when: &[],
        by: &[],
    };

    /// For a type whose attributes have errors. Checks pass over it, so that they add no more.
    #[doc(hidden)]
    pub const STAND_IN: Layout = Layout::EMPTY;

    /// Whether this or a struct in it is a stand-in, which alone has no name.
    pub(crate) const fn has_stand_in(&self) -> bool {
        let mut found = self.name.is_empty();
        each!(decl in self.fields => {
            found |= matches!(decl.nested(), Some(nested) if nested.has_stand_in());
        });
        each!(variant in self.variants => { found |= variant.has_stand_in(); });
        found
    }

    /// The index of the member that has this name in Rust.
    const fn member_named(&self, name: &str) -> Option<usize> {
        let mut index = 0;
        each!(decl in self.fields => {
            let own = if decl.ident.is_empty() { decl.name } else { decl.ident };
            if are_equal(own.as_bytes(), name.as_bytes()) {
                return Some(index);
            }
            index += 1;
        });
        None
    }

    /// Whether it is a choice, or has one anywhere in it.
    pub(crate) const fn has_choices(&self) -> bool {
        let mut found = self.is_choice();
        each!(record in self.records() => {
            each!(decl in record.fields => {
                found |= matches!(decl.nested(), Some(nested) if nested.has_choices());
            });
        });
        found
    }

    pub(crate) const fn has_views(&self) -> bool {
        let mut found = false;
        each!(record in self.records() => {
            each!(decl in record.fields => {
                found |=
                    decl.is_view() || matches!(decl.nested(), Some(nested) if nested.has_views());
            });
        });
        found
    }

    /// The kinds of record in a file: the variants, or the struct itself.
    pub(crate) const fn records(&self) -> &[Layout] {
        if self.variants.is_empty() { std::slice::from_ref(self) } else { self.variants }
    }
}

const fn strip_prefix<'a>(mut text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    each!(byte in prefix => {
        match text {
            [first, rest @ ..] if *first == *byte => text = rest,
            _ => return None,
        }
    });
    Some(text)
}

const fn are_equal(first: &[u8], second: &[u8]) -> bool {
    first.len() == second.len() && strip_prefix(first, second).is_some()
}

/// A tag or a literal.
#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub start: usize,
    pub width: usize,
    pub value: Value,
    pub is_tag: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Text(&'static str),
    Bytes(&'static [u8]),
}

impl Value {
    pub(crate) const fn as_bytes(self) -> &'static [u8] {
        match self {
            Value::Text(text) => text.as_bytes(),
            Value::Bytes(bytes) => bytes,
        }
    }
}

/// An `order` pattern as a state table. A file begins in state 0.
#[derive(Clone, Copy)]
pub struct Order {
    pub pattern: &'static str,
    /// For each state, the state after each variant, or `NOWHERE`.
    pub next: &'static [&'static [u16]],
    pub may_end: &'static [bool],
}

impl Order {
    pub const NOWHERE: u16 = u16::MAX;
}
