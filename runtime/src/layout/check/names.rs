//! Whether two fields would share a column name once arrays and structs are laid flat. The macro
//! has compared the plain fields with each other.

use super::pass;
use crate::layout::message::{each, problem};
use crate::layout::{FieldDecl, Layout, Message, strip_prefix};

pub(super) const fn is_plain(decl: &FieldDecl) -> bool {
    decl.nested().is_none() && !decl.is_numbered()
}

/// What surrounds a column's own name. Repeated columns are compared by their first.
#[derive(Clone, Copy)]
struct Affixes {
    prefix: Message,
    repeats: usize,
}

impl Affixes {
    const NONE: Affixes = Affixes { prefix: Message::new(), repeats: 0 };

    const fn enter(self, decl: &FieldDecl) -> Affixes {
        let repeats = self.repeats + decl.is_numbered() as usize;
        Affixes { prefix: self.prefix.text(decl.prefix), repeats }
    }

    const fn name(self, decl: &FieldDecl) -> Message {
        let (mut name, mut repeats) = (self.prefix.text(decl.name), self.repeats);
        while repeats > 0 {
            (name, repeats) = (name.text("_1"), repeats - 1);
        }
        name
    }
}

pub(super) const fn check_unique(layout: &Layout, index: usize) -> Option<Message> {
    check_columns(layout, index, &layout.fields[index], Affixes::NONE)
}

const fn check_columns(
    layout: &Layout,
    owner: usize,
    decl: &FieldDecl,
    outer: Affixes,
) -> Option<Message> {
    let affixes = outer.enter(decl);
    if decl.is_view() {
        return None;
    } else if let Some(nested) = decl.nested() {
        pass!(check_variants(nested));
        each!(record in nested.records() => {
            each!(inner in record.fields => {
                pass!(check_columns(layout, owner, inner, affixes));
            });
        });
        return None;
    }
    let (name, mut index) = (affixes.name(decl), 0);
    each!(other in layout.fields => {
        let is_ours_to_report = index < owner || is_plain(other);
        if is_ours_to_report && !decl.is_rest() && has_column(other, name.as_str().as_bytes(), 0) {
            let owner = layout.fields[owner].name;
            return problem!(
                "`{}` and `{}` both have a column `{}`; use `prefix` or `rename`",
                owner,
                other.name,
                name.as_str()
            );
        }
        index += 1;
    });
    None
}

/// The columns of all the variants of a choice stand side by side.
const fn check_variants(choice: &Layout) -> Option<Message> {
    let mut later = choice.variants;
    while let [variant, rest @ ..] = later {
        later = rest;
        each!(other in rest => {
            each!(decl in variant.fields => {
                pass!(check_against(decl, Affixes::NONE, variant, other));
            });
        });
    }
    None
}

const fn check_against(
    decl: &FieldDecl,
    outer: Affixes,
    variant: &Layout,
    other: &Layout,
) -> Option<Message> {
    let affixes = outer.enter(decl);
    match decl.nested() {
        _ if decl.is_view() => {}
        Some(nested) => {
            each!(record in nested.records() => {
                each!(inner in record.fields => {
                    pass!(check_against(inner, affixes, variant, other));
                });
            });
        }
        None => {
            let name = affixes.name(decl);
            each!(theirs in other.fields => {
                if has_column(theirs, name.as_str().as_bytes(), 0) {
                    return problem!(
                        "`{}` and `{}` both have a column `{}`; `rename` one",
                        variant.name,
                        other.name,
                        name.as_str()
                    );
                }
            });
        }
    }
    None
}

const fn has_column(decl: &FieldDecl, name: &[u8], repeats: usize) -> bool {
    if decl.is_view() {
        return false;
    }
    let repeats = repeats + decl.is_numbered() as usize;
    let Some(nested) = decl.nested() else {
        let (mut rest, mut repeats) = (strip_prefix(name, decl.name.as_bytes()), repeats);
        while let (Some(suffix), 1..) = (rest, repeats) {
            (rest, repeats) = (strip_prefix(suffix, b"_1"), repeats - 1);
        }
        return !decl.is_rest() && matches!(rest, Some([]));
    };
    let Some(name) = strip_prefix(name, decl.prefix.as_bytes()) else { return false };
    each!(record in nested.records() => {
        each!(inner in record.fields => {
            if has_column(inner, name, repeats) {
                return true;
            }
        });
    });
    false
}
