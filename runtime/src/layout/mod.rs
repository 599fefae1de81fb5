//! What the derive knows of a type, as constant data, and what follows from it.

pub(crate) mod check;
pub(crate) mod dates;
mod decl;
mod fast;
mod field;
mod group;
mod kind;
mod message;
mod names;
mod place;
mod segments;
#[warn(missing_docs)]
mod table;
#[cfg_attr(not(any(feature = "jiff", feature = "time")), expect(dead_code, reason = "for dates"))]
pub(crate) mod templates;
mod totals;

pub use decl::{Count, FieldDecl, FieldForm};
pub(crate) use field::Storage;
pub use field::{Context, ResolvedField};
use flatfile_dialect::{Compiler, FileOptions, ValueOptions};
pub(crate) use group::opener;
pub use group::{GroupShape, check_group};
pub use kind::{Kind, Repeat, Shape};
pub use message::Message;
use message::each;
pub(crate) use place::{Base, Placer};
pub(crate) use segments::{Items, Role, Segment, Tree};
pub use table::Column;
pub use totals::{Since, Term, TermKind, Total};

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
        constants: &[],
        variants: &[],
        order: None,
        totals: &[],
        terms: &[],
        is_other: false,
    };

    /// For a type whose attributes have errors. Checks pass over it, so that they add no more.
    #[doc(hidden)]
    pub const STAND_IN: Layout = Layout::EMPTY;

    #[doc(hidden)]
    pub const fn __context(&self) -> Context {
        Context::of(self)
    }

    /// Whether this or a struct in it is a stand-in, which alone has no name.
    pub(crate) const fn has_stand_in(&self) -> bool {
        let mut found = self.name.is_empty();
        each!(decl in self.fields => {
            found |= matches!(decl.nested(), Some(nested) if nested.has_stand_in());
        });
        found
    }

    /// The kinds of record in a file: the variants, or the struct itself.
    pub(crate) const fn records(&self) -> &[Layout] {
        if self.variants.is_empty() { std::slice::from_ref(self) } else { self.variants }
    }
}

/// A tag or a literal.
#[derive(Clone, Copy)]
pub struct Constant {
    pub start: usize,
    pub width: usize,
    pub value: Value,
    pub is_tag: bool,
}

#[derive(Clone, Copy)]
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
