//! Whether `by` and `count` name fields that can do the job, and whether views fit.

use super::pass;
use crate::layout::message::{each, problem};
use crate::layout::site::Dangling;
use crate::layout::{
    FieldDecl, Kind, Layout, Message, Path, Repeat, ResolvedField, Site, are_equal,
};
use flatfile_dialect::{Usage, When};

/// Checks the paths of one member. One that leaves the outermost struct passes, as that struct may
/// be flattened into another.
pub(super) const fn check_paths(site: &Site<'_>, field: &ResolvedField) -> Option<Message> {
    let (decl, index) = (field.decl, field.place.index);
    if let path @ [_, ..] = decl.counter() {
        match site.find(index, path) {
            Ok(counter) => pass!(check_counter(&counter.field, decl, path)),
            Err(dangling) => pass!(explain(dangling, "count", decl.name)),
        }
    }
    let Some(nested) = decl.nested() else { return None };
    match (decl.by, nested.variants) {
        ([], []) => None,
        ([], _) if nested.is_choice() => {
            problem!("`{}` is a choice, so `{}` needs `by = field`", nested.name, decl.name)
        }
        ([], _) => {
            problem!("`{}` is an enum, and only a struct can be part of a record", nested.name)
        }
        _ if !nested.is_choice() => {
            problem!("`{}` has `by`, so it needs an enum whose variants have `when`", decl.name)
        }
        _ if nested.order.is_some() => {
            problem!("`{}` has an `order`, so it must be a whole file", nested.name)
        }
        _ if !nested.by.is_empty() => {
            problem!("`{}` has a `by` of its own, so it must be a whole file", nested.name)
        }
        (path, _) => match site.find(index, path) {
            Ok(selector) => check_selector(&selector.field, nested),
            Err(dangling) => explain(dangling, "by", decl.name),
        },
    }
}

/// For the type that a file is opened with, which no struct is around.
pub(super) const fn check_reach(site: &Site<'_>, index: usize) -> Option<Message> {
    let decl = &site.layout.fields[index];
    each!(path in &[decl.by, decl.counter()] => {
        if !path.is_empty() && matches!(site.find(index, path), Err(Dangling::Outside)) {
            return problem!(
                "`{}` names a field in `super`, and no struct is around it there",
                decl.name
            );
        }
    });
    None
}

const fn explain(dangling: Dangling, option: &str, name: &str) -> Option<Message> {
    let (step, flaw) = match dangling {
        Dangling::Outside => return None,
        Dangling::Unknown(step) => (step, "is no field there"),
        Dangling::Later(step) => (step, "does not come before it"),
        Dangling::NoStruct(step) => (step, "is no single flattened struct"),
        Dangling::NoColumn(step) => (step, "is no single column"),
    };
    problem!("the `{}` of `{}` names `{}`, which {}", option, name, step, flaw)
}

/// A sibling that is no exact number at all fails the bound on `FieldReader::count`.
const fn check_counter(counter: &ResolvedField, items: &FieldDecl, path: Path) -> Option<Message> {
    let (decl, is_sibling) = (counter.decl, path.len() == 1);
    match decl.shape.kind {
        Kind::Integer { .. } if !is_sibling && decl.has_default => {
            problem!(
                "`{}` counts `{}` from another struct, so it takes no `default`",
                decl.name,
                items.name
            )
        }
        Kind::Integer { .. } => None,
        kind if is_sibling && !matches!(kind, Kind::Decimal { .. }) => None,
        _ => problem!("`{}` counts `{}`, so it must be an integer", decl.name, items.name),
    }
}

const fn check_selector(selector: &ResolvedField, choice: &Layout) -> Option<Message> {
    let (name, kind) = (selector.decl.name, selector.decl.shape.kind);
    if !kind.is_textual() && !matches!(kind, Kind::Integer { .. }) {
        return problem!(
            "`{}` is a selector, so it must be text, an integer or an enum of codes",
            name
        );
    } else if selector.decl.has_default {
        return problem!("`{}` is a selector, so it takes no `default`", name);
    }
    each!(variant in choice.variants => {
        each!(when in variant.when => {
            let flaw = match *when {
                When::Number(..) if kind.is_textual() => "is text, so write the values as strings",
                When::Text(..) if !kind.is_textual() => {
                    "is an integer, so write the values as numbers"
                }
                When::Number(first, last)
                    if holds_number(selector, first) && holds_number(selector, last) =>
                {
                    continue;
                }
                When::Text(first, last) if holds_text(selector, first, last) => continue,
                _ => "cannot hold one of its values",
            };
            return problem!(
                "the `when` of `{}` does not suit `{}`, which {}",
                variant.name,
                name,
                flaw
            );
        });
    });
    None
}

const fn holds_number(selector: &ResolvedField, number: i128) -> bool {
    let Kind::Integer { digits, signed } = selector.kind else { return false };
    // The least power of two that has more digits than the type always holds is its limit.
    let bits = (10_u128.pow(digits as u32).ilog2() + 1 + signed as u32).next_power_of_two()
        - signed as u32;
    let (size, is_negative) = (number.unsigned_abs(), number < 0);
    let is_of_type =
        (signed || !is_negative) && (bits == 128 || (size - is_negative as u128) >> bits == 0);
    let length = if size == 0 { 1 } else { size.ilog10() as usize + 1 };
    is_of_type
        && match selector.picture() {
            Some(picture) if is_negative && picture.sign.is_none() => false,
            Some(picture) if picture.is_binary() && !matches!(picture.usage, Usage::Packed) => {
                picture.width >= 16
                    || (size - is_negative as u128)
                        >> (8 * picture.width - picture.sign.is_some() as usize)
                        == 0
            }
            Some(picture) => length <= picture.digits + picture.scale.unsigned_abs() as usize,
            None => !selector.is_fixed || length + is_negative as usize <= selector.place.width,
        }
}

const fn holds_text(selector: &ResolvedField, first: &str, last: &str) -> bool {
    let width = match (selector.kind, selector.picture()) {
        (Kind::Char, _) => 1,
        (_, Some(picture)) => picture.digits,
        _ if selector.is_fixed => selector.place.width,
        _ => usize::MAX,
    };
    let mut is_known = true;
    if let Some(codes) = selector.decl.shape.codes
        && are_equal(first.as_bytes(), last.as_bytes())
    {
        is_known = codes.has_other || (first.is_empty() && selector.is_optional);
        each!(code in codes.written => {
            is_known |= are_equal(code.as_bytes(), first.as_bytes());
        });
        each!(alias in codes.aliases => {
            is_known &= !are_equal(alias.0.as_bytes(), first.as_bytes());
        });
    }
    is_known && super::field::characters(first) <= width && super::field::characters(last) <= width
}

/// For an enum that is a whole file and has `by`.
pub const fn check_file_selector(layout: &Layout) -> Option<Message> {
    let (mut index, mut first): (_, Option<(&Layout, usize, ResolvedField)>) = (0, None);
    each!(variant in layout.variants => {
        index += 1;
        let reference = match layout.selector_in(index - 1) {
            _ if variant.has_stand_in() => return None,
            Ok(reference) => reference,
            Err(_) if variant.is_other => continue,
            Err(Dangling::Outside) => {
                return problem!("nothing is around a whole file, so its `by` cannot name `super`");
            }
            Err(dangling) => return explain(dangling, "by", variant.name),
        };
        let (field, Some(position)) = (reference.field, reference.position(0)) else {
            return problem!(
                "the selector of `{}` follows a field whose length varies",
                variant.name
            );
        };
        pass!(check_selector(&field, layout));
        match first {
            Some((other, place, model)) if place != position || !is_alike(&model, &field) => {
                return problem!(
                    "`{}` and `{}` differ in the place or the form of `{}`",
                    other.name,
                    variant.name,
                    field.decl.name
                );
            }
            Some(_) => {}
            None => first = Some((variant, position, field)),
        }
    });
    None
}

const fn is_alike(one: &ResolvedField, other: &ResolvedField) -> bool {
    let has_same_storage = match (one.picture(), other.picture()) {
        (Some(one), Some(other)) => {
            one.usage as u8 == other.usage as u8
                && one.scale == other.scale
                && one.sign.is_some() == other.sign.is_some()
        }
        (one, other) => one.is_none() && other.is_none(),
    };
    has_same_storage && one.place.width == other.place.width && one.align as u8 == other.align as u8
}

/// `earlier` are the members before the view.
pub(super) const fn check_view(
    earlier: &[ResolvedField],
    view: &ResolvedField,
    target: usize,
) -> Option<Message> {
    let (name, (_, between)) = (view.decl.name, earlier.split_at(target));
    each!(field in between => {
        if field.place.varies {
            return problem!(
                "`{}` varies in length, so the view `{}` has no fixed position",
                field.decl.name,
                name
            );
        }
    });
    let (room, width) = (
        between[0].place.end() - view.place.offset,
        view.place.end().saturating_sub(view.place.offset),
    );
    if is_decided_by_row(view.decl) {
        problem!("`{}` is a view, so it can hold no choice and no `Vec` with a `count`", name)
    } else if width > room {
        problem!(
            "the view `{}` is {} wide, and `{}` only {}",
            name,
            width,
            between[0].decl.name,
            room
        )
    } else {
        None
    }
}

const fn is_decided_by_row(decl: &FieldDecl) -> bool {
    let mut found = !decl.by.is_empty()
        || (matches!(decl.shape.repeat, Repeat::Vec) && !decl.has_constant_length());
    if let Some(nested) = decl.nested() {
        each!(inner in nested.fields => { found |= is_decided_by_row(inner); });
    }
    found
}
