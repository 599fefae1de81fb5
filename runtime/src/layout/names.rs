//! The names that a header may give a column.

use super::FieldDecl;
use std::borrow::Cow;
use std::ops::Deref;

/// A column's name, then its aliases. Most columns have only their field's, which is not copied.
#[derive(Clone)]
pub(crate) enum ColumnNames {
    Declared(Cow<'static, str>),
    Composed(Vec<Cow<'static, str>>),
}

impl ColumnNames {
    pub const NONE: ColumnNames = ColumnNames::Composed(Vec::new());

    pub fn of(decl: &FieldDecl, prefix: &str, suffix: &str) -> ColumnNames {
        if prefix.is_empty() && suffix.is_empty() && decl.aliases.is_empty() {
            return ColumnNames::Declared(Cow::Borrowed(decl.name));
        }
        let compose = |name: &str| Cow::Owned(format!("{prefix}{name}{suffix}"));
        let mut names = vec![compose(decl.name)];
        for alias in decl.aliases {
            names.push(compose(alias));
        }
        ColumnNames::Composed(names)
    }
}

impl Deref for ColumnNames {
    type Target = [Cow<'static, str>];

    fn deref(&self) -> &[Cow<'static, str>] {
        match self {
            ColumnNames::Declared(name) => std::slice::from_ref(name),
            ColumnNames::Composed(names) => names,
        }
    }
}
