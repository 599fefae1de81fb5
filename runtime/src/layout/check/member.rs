//! Whether a field's options suit its type.

use super::pass;
use crate::layout::message::{each, problem};
use crate::layout::{Kind, Message, Repeat, Spec};
use crate::value::date;
use flatfile_dialect::{Picture, Usage};

pub(super) const fn check(spec: &Spec) -> Option<Message> {
    pass!(check_shape(spec));
    pass!(check_options(spec));
    if let Some(picture) = spec.storage {
        pass!(check_picture(spec, &picture));
    }
    if spec.is_fixed && spec.kind.is_temporal() && spec.style.format.is_some() {
        pass!(check_date(spec));
    }
    if spec.is_fixed { check_width(spec) } else { None }
}

pub(super) const fn check_shape(spec: &Spec) -> Option<Message> {
    let member = spec.member;
    match (member.shape.flaw, member.shape.repeat, member.count) {
        (Some(flaw), ..) => problem!("`{}` {}", member.name, flaw),
        (_, Repeat::Vec, None) if spec.is_fixed => {
            problem!(
                "`{}` is a `Vec` in a fixed-width record, so it needs `count = field, max = n`",
                member.name
            )
        }
        _ => None,
    }
}

/// A type that is no exact number at all fails the bound on `Cursor::count`.
pub(super) const fn check_counter(counter: &Spec, items: &Spec) -> Option<Message> {
    let (counter_name, name) = (counter.member.name, items.member.name);
    match counter.kind {
        Kind::Decimal { .. } => {
            problem!("`{}` counts `{}`, so it must be an integer", counter_name, name)
        }
        _ => None,
    }
}

const fn check_options(spec: &Spec) -> Option<Message> {
    let (member, style, kind) = (spec.member, spec.member.style, spec.kind);
    // A user's own text type may hand its text on to a number or a date.
    let is_opaque = matches!(kind, Kind::Text) && !member.has_with && !member.shape.is_built_in;
    let is_punctuated =
        style.decimal.is_some() || style.thousands.is_some() || style.currency.is_some();
    let is_numeric =
        is_punctuated || style.sign.is_some() || style.decimals.is_some() || style.scale.is_some();
    let is_dated =
        style.format.is_some() || style.locale.is_some() || style.lenient_dates.is_some();
    let misfit = if is_opaque {
        return None;
    } else if is_numeric && !kind.is_number() {
        "is no number, so it takes no `decimal`, `thousands`, `currency`, `decimals`, `scale` \
         or `sign`"
    } else if is_numeric && spec.storage.is_some() {
        "has a `pic`, which gives its sign and scale and allows no punctuation"
    } else if style.scale.is_some() && matches!(kind, Kind::Integer { .. }) {
        "is an integer, which has no implied decimals; use a `Decimal` or a float, \
         or drop `scale` to read cents"
    } else if has_one_mark_for_both(spec) {
        "has one mark for thousands and for decimals; declare another `decimal`"
    } else if has_pad_like_a_digit(spec) {
        "is a number, and stripping its `pad` would strip its own sign, mark or digits"
    } else if is_dated && !kind.is_temporal() {
        "is no date or time, so it takes no `format`, `locale` or `lenient_dates`"
    } else if (style.true_value.is_some() || style.false_value.is_some())
        && !matches!(kind, Kind::Bool)
    {
        "is no `bool`, so it takes no `true_value` or `false_value`"
    } else if style.truncate.is_some() && !kind.is_verbatim() {
        "is no text, and only text can be truncated"
    } else if let (Some(patterns), true) = (style.format, kind.is_temporal())
        && let Some(misfit) = date::misfit(kind, patterns)
    {
        misfit
    } else {
        return None;
    };
    problem!("`{}` {}", member.name, misfit)
}

const fn has_pad_like_a_digit(spec: &Spec) -> bool {
    let mut found = false;
    each!(pad in spec.style.pads() => {
        let is_mark = matches!(pad.ascii(), Some(pad) if pad as char == spec.style.decimal_mark());
        found |= is_mark || matches!(pad.ascii(), Some(b'1'..=b'9' | b'-' | b'(' | b')'));
    });
    found && spec.kind.is_number() && spec.storage.is_none()
}

const fn has_one_mark_for_both(spec: &Spec) -> bool {
    matches!(spec.kind, Kind::Float { .. } | Kind::Decimal { .. })
        && spec.style.scale.is_none()
        && matches!(spec.style.thousands, Some(mark) if mark == spec.style.decimal_mark())
}

const fn check_picture(spec: &Spec, picture: &Picture) -> Option<Message> {
    let (name, type_name) = (spec.member.name, spec.member.type_name);
    let places =
        picture.digits + if picture.scale < 0 { picture.scale.unsigned_abs() as usize } else { 0 };
    let holds = match (spec.kind, picture.usage) {
        (Kind::Float { digits }, Usage::Float) if picture.width == 4 || digits > 6 => return None,
        (Kind::Text, Usage::Float) if spec.member.has_with => return None,
        (_, Usage::Float) => {
            return problem!("`{}` needs an `f64`, or for COMP-1 an `f32`", name);
        }
        (Kind::Integer { signed: false, .. }, _) if picture.sign.is_some() => {
            return problem!(
                "the picture of `{}` has a sign, which `{}` cannot hold; use a signed type",
                name,
                type_name
            );
        }
        (Kind::Integer { .. }, _) if picture.scale > 0 => {
            return problem!(
                "the picture of `{}` has decimals, which `{}` cannot hold; use a `Decimal`",
                name,
                type_name
            );
        }
        (Kind::Decimal { digits }, _) if picture.scale > digits as i32 => {
            return problem!(
                "the picture of `{}` has more decimals than `{}` can hold",
                name,
                type_name
            );
        }
        (Kind::Integer { digits, .. } | Kind::Float { digits } | Kind::Decimal { digits }, _) => {
            digits as usize
        }
        (Kind::Bytes, _) => {
            return problem!(
                "`{}` holds raw bytes, so it takes a `width` and no picture of digits",
                name
            );
        }
        _ => return None,
    };
    if places <= holds {
        return None;
    }
    problem!(
        "the picture of `{}` has {} digits, and `{}` holds only {}; use a wider type",
        name,
        places,
        type_name,
        holds
    )
}

/// Whether a date or time, as it is written, fits its fixed-width column.
pub(super) const fn check_date(spec: &Spec) -> Option<Message> {
    if let Some(picture) = &spec.storage {
        return check_stored_date(spec, picture);
    }
    let (name, width) = (spec.member.name, spec.place.width);
    let needed = match (spec.kind, spec.style.format) {
        (Kind::Timestamp, None) => "2000-01-01T00:00:00Z".len(),
        (kind, _) => date::patterns(kind, &spec.style)[0].width(),
    };
    if needed <= width {
        None
    } else if spec.style.format.is_some() {
        problem!("the `format` of `{}` is {} wide, and its column only {}", name, needed, width)
    } else {
        problem!(
            "`{}` is {} wide in ISO 8601, and its column only {}; declare its `format`",
            name,
            needed,
            width
        )
    }
}

const fn check_stored_date(spec: &Spec, picture: &Picture) -> Option<Message> {
    let pattern = &date::patterns(spec.kind, &spec.style)[0];
    let mut is_all_digits = picture.scale == 0;
    each!(part in pattern.parts => {
        is_all_digits &= part.begins_with_digit();
    });
    if is_all_digits && pattern.width() <= picture.digits {
        return None;
    }
    problem!(
        "`{}` is stored as {} digits, so it needs a `format` of that many and nothing else",
        spec.member.name,
        picture.digits
    )
}

const fn check_width(spec: &Spec) -> Option<Message> {
    let (name, width) = (spec.member.name, spec.place.width);
    let mut null_width = spec.member.null_width;
    each!(token in spec.style.null_tokens() => {
        null_width = larger(null_width, characters(token));
    });
    let (what, needed) = match spec.kind {
        _ if spec.is_optional && !spec.is_binary() && null_width > width => ("null", null_width),
        _ if spec.storage.is_some() => return None,
        Kind::Code { width } => ("longest code", width),
        Kind::Bool => {
            let (yes, no) = (spec.style.true_value, spec.style.false_value);
            let [yes, no] = [characters_of(yes), characters_of(no)];
            if yes > no { ("`true_value`", yes) } else { ("`false_value`", no) }
        }
        _ => return None,
    };
    if needed <= width {
        return None;
    }
    problem!("the {} of `{}` is {} wide, and its column only {}", what, name, needed, width)
}

const fn larger(first: usize, second: usize) -> usize {
    if first > second { first } else { second }
}

const fn characters_of(text: Option<&str>) -> usize {
    if let Some(text) = text { characters(text) } else { 0 }
}

const fn characters(text: &str) -> usize {
    let mut count = 0;
    each!(byte in text.as_bytes() => {
        count += (*byte & 0xC0 != 0x80) as usize;
    });
    count
}
