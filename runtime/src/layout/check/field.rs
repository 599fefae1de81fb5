//! Whether a field's options suit its type.

use super::pass;
use crate::layout::dates;
use crate::layout::message::{each, problem};
use crate::layout::{Kind, Message, Repeat, ResolvedField, Storage};
use flatfile_dialect::{Picture, Suits, Usage, ValueOptions};

pub(super) const fn check(field: &ResolvedField) -> Option<Message> {
    pass!(check_shape(field));
    pass!(check_role(field));
    pass!(check_options(&if field.decl.separator.is_some() { field.item() } else { *field }));
    if let Some(picture) = field.picture() {
        pass!(check_picture(field, &picture));
    } else if matches!(field.kind, Kind::Bytes) && !matches!(field.storage, Storage::Text) {
        return problem!(
            "`{}` holds raw bytes, so it takes a `width` and no edited or `NATIONAL` picture",
            field.decl.name
        );
    }
    if field.is_fixed && field.kind.is_temporal() && field.options.format.is_some() {
        pass!(check_date(field));
    }
    if field.is_fixed { check_width(field) } else { None }
}

/// Whether the type suits `separator`, `repeated` or `rest`.
const fn check_role(field: &ResolvedField) -> Option<Message> {
    let decl = field.decl;
    let is_one_text = matches!((field.kind, decl.shape.repeat), (Kind::Text, Repeat::Once));
    let is_of_arrays = matches!(decl.shape.repeat, Repeat::Vec) && decl.shape.elements > 1;
    let misfit = if decl.takes_remainder && !is_one_text {
        "has `rest`, which needs text or a `Vec<(String, String)>`"
    } else if decl.repeated && is_of_arrays {
        "is `repeated`, so each of its items must be one column"
    } else if decl.separator.is_some() && field.picture().is_some() {
        "has a `separator`, so it is text and takes no picture of digits"
    } else if has_separator_in_numbers(field) {
        "has a `separator` that is also its numbers' `decimal` or `thousands` mark"
    } else {
        return None;
    };
    problem!("`{}` {}", decl.name, misfit)
}

const fn has_separator_in_numbers(field: &ResolvedField) -> bool {
    let (kind, options) = (field.decl.value_shape().kind, &field.options);
    let Some(separator) = field.decl.separator else { return false };
    let [byte] = separator.as_bytes() else { return false };
    let has_decimals = !matches!(kind, Kind::Integer { .. }) && options.scale.is_none();
    kind.is_number()
        && (matches!(options.thousands, Some(mark) if mark == *byte as char)
            || (has_decimals && options.decimal_mark() == *byte as char))
}

pub(super) const fn check_shape(field: &ResolvedField) -> Option<Message> {
    let decl = field.decl;
    match (decl.shape.flaw, decl.shape.repeat, decl.count) {
        (Some(flaw), ..) => problem!("`{}` {}", decl.name, flaw),
        (_, Repeat::Once | Repeat::Array, None) if decl.min > 0 => {
            problem!("`{}` is no `Vec`, so it takes no `min`", decl.name)
        }
        (_, Repeat::Vec, None) if field.is_fixed => {
            problem!(
                "`{}` is a `Vec` in a fixed-width record, so it needs `count = field, max = n`",
                decl.name
            )
        }
        _ => None,
    }
}

const fn check_options(field: &ResolvedField) -> Option<Message> {
    let (decl, options, kind) = (field.decl, field.decl.options, field.kind);
    // A user's own text type may hand its text on to a number or a date.
    if matches!(kind, Kind::Text) && !decl.has_with() && !decl.shape.is_built_in {
        return None;
    }
    let has_epoch = decl.value_shape().kind.is_temporal() && field.options.epoch.is_some();
    let is_as_declared =
        !has_epoch || !ValueOptions { decimal: None, ..*options }.has_any(Suits::Numbers);
    pass!(check_kind(field, Suits::Numbers, kind.is_number() && is_as_declared, "number"));
    let misfit = if has_notation_beside_picture(field) {
        "has a `pic`, which gives its sign and scale and allows no punctuation"
    } else if options.scale.is_some() && matches!(kind, Kind::Integer { .. }) {
        "is an integer, which has no implied decimals; use a `Decimal` or a float, \
         or drop `scale` to read cents"
    } else if options.is_percent() && matches!(kind, Kind::Integer { .. }) {
        "is an integer, and a `percent` is a fraction; use a `Decimal` or a float, or declare `suffix = \"%\"`"
    } else if options.grouping.is_some() && field.options.thousands.is_none() {
        "has a `grouping`, which needs `thousands`"
    } else if has_one_mark_for_both(field) {
        "has one mark for thousands and for decimals; declare another `decimal`"
    } else if has_pad_like_a_digit(field) {
        "is a number, and stripping its `pad` would strip its own sign, mark or digits"
    } else {
        return check_other_kinds(field);
    };
    problem!("`{}` {}", decl.name, misfit)
}

const fn has_notation_beside_picture(field: &ResolvedField) -> bool {
    let Some(picture) = field.picture() else { return false };
    let mut options = *field.decl.options;
    if matches!(picture.mask, Some(mask) if mask.has_currency()) {
        options.currency = None;
    }
    options.has_any(Suits::Numbers)
}

const fn check_other_kinds(field: &ResolvedField) -> Option<Message> {
    let (name, options, kind) =
        (field.decl.name, field.decl.options, field.decl.value_shape().kind);
    pass!(check_kind(field, Suits::Dates, kind.is_temporal(), "date or time"));
    pass!(check_kind(field, Suits::Bools, matches!(kind, Kind::Bool), "`bool`"));
    if options.truncate.is_some() && !kind.is_verbatim() {
        return problem!("`{}` is no text, and only text can be truncated", name);
    }
    if options.text_formulas.is_some() && !matches!(field.decl.shape.kind, Kind::Text) {
        return problem!("`{}` is no text, so it takes no `text_formulas`", name);
    } else if options.charset.is_some() && !matches!(kind, Kind::Text | Kind::Char) {
        return problem!("`{}` is no text, so it takes no `charset`", name);
    } else if options.first_year.is_some() && !may_have_open_century(&field.options) {
        return problem!("`{}` has a `first_year`, so its `format` needs `%y` and no `%1C`", name);
    } else if field.options.epoch.is_some()
        && (options.locale.is_some() || options.lenient_dates.is_some())
    {
        return problem!("`{}` has an `epoch`, so it takes no `locale` or `lenient_dates`", name);
    } else if let Some(misfit) = dates::epoch_misfit(kind, options) {
        return problem!("`{}` {}", name, misfit);
    }
    if let Some(patterns) = options.format
        && let Some(misfit) = dates::misfit(kind, patterns)
    {
        return problem!("`{}` {}", name, misfit);
    }
    None
}

const fn may_have_open_century(options: &ValueOptions) -> bool {
    let Some(patterns) = options.format else { return false };
    let mut found = false;
    each!(pattern in patterns => {
        found |= pattern.has_open_century();
    });
    found
}

/// Refuses the options that are meant for a kind of field which this one is not.
const fn check_kind(
    field: &ResolvedField,
    suits: Suits,
    is_of_kind: bool,
    noun: &str,
) -> Option<Message> {
    if is_of_kind || !field.decl.options.has_any(suits) {
        return None;
    }
    let options = Message::alternatives(suits.options());
    problem!("`{}` is no {}, so it takes no {}", field.decl.name, noun, options.as_str())
}

const fn has_pad_like_a_digit(field: &ResolvedField) -> bool {
    let mut found = false;
    each!(pad in field.options.pads() => {
        let is_mark =
            matches!(pad.ascii(), Some(pad) if pad as char == field.options.decimal_mark());
        found |= is_mark || matches!(pad.ascii(), Some(b'1'..=b'9' | b'-' | b'(' | b')'));
    });
    found && field.kind.is_number() && field.picture().is_none()
}

const fn has_one_mark_for_both(field: &ResolvedField) -> bool {
    matches!(field.kind, Kind::Float { .. } | Kind::Decimal { .. })
        && field.options.scale.is_none()
        && matches!(field.options.thousands, Some(mark) if mark == field.options.decimal_mark())
}

const fn check_picture(field: &ResolvedField, picture: &Picture) -> Option<Message> {
    let (name, type_name) = (field.decl.name, field.decl.type_name);
    let places =
        picture.digits + if picture.scale < 0 { picture.scale.unsigned_abs() as usize } else { 0 };
    let holds = match (field.kind, picture.usage) {
        (Kind::Float { digits }, Usage::Float) if picture.width == 4 || digits > 6 => return None,
        (Kind::Text, Usage::Float) if field.decl.has_with() => return None,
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
pub(super) const fn check_date(field: &ResolvedField) -> Option<Message> {
    if let Some(picture) = &field.picture() {
        return check_stored_date(field, picture);
    }
    let (name, width) = (field.decl.name, field.place.width);
    let needed = match (field.kind, field.options.format) {
        (Kind::Timestamp, None) => "2000-01-01T00:00:00Z".len(),
        (kind, _) => dates::patterns(kind, &field.options)[0].width(),
    };
    if needed <= width {
        None
    } else if field.options.format.is_some() {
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

const fn check_stored_date(field: &ResolvedField, picture: &Picture) -> Option<Message> {
    let pattern = &dates::patterns(field.kind, &field.options)[0];
    let mut is_all_digits = picture.scale == 0;
    each!(part in pattern.parts => {
        is_all_digits &= part.begins_with_digit();
    });
    if is_all_digits && pattern.width() <= picture.digits {
        return None;
    }
    problem!(
        "`{}` is stored as {} digits, so it needs a `format` of that many and nothing else",
        field.decl.name,
        picture.digits
    )
}

const fn check_width(field: &ResolvedField) -> Option<Message> {
    let (name, width) = (field.decl.name, field.place.width);
    let mut null_width = field.decl.null_width;
    each!(token in field.options.null_tokens() => {
        null_width = larger(null_width, characters(token));
    });
    let (what, needed) = match field.kind {
        _ if field.is_optional && !field.is_binary() && null_width > width => ("null", null_width),
        _ if field.picture().is_some() => return None,
        Kind::Code { width } => ("longest code", width),
        Kind::Bool => {
            let (yes, no) = (field.options.true_value, field.options.false_value);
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

pub(super) const fn characters(text: &str) -> usize {
    let mut count = 0;
    each!(byte in text.as_bytes() => {
        count += (*byte & 0xC0 != 0x80) as usize;
    });
    count
}
