//! The rules between the options of one field.

use super::{choice, value_options_agree};
use crate::errors::Errors;
use crate::model::{Field, File, Record, Role, member_name};
use flatfile_dialect::{Align, Picture, ShiftState, Symbol, Usage, ValueOptions, WidthUnit};

pub fn check(file: &File, record: &Record, field: &Field, errors: &Errors) {
    if field.settings.is_flawed() || !options_suit_role(field, errors) {
        return;
    }
    has_width(file, field, errors);
    has_one_start(field, errors);
    repeated_has_a_header(file, field, errors);
    separator_is_not_empty(field, errors);
    picture_fits(file, record, field, errors);
    null_can_repeat(record, field, errors);
    count_is_complete(record, field, errors);
    choice::check_field(record, field, errors);
    own_options_agree(file, record, field);
}

/// Returns whether every option goes with the field's role, and reports the first that does not.
fn options_suit_role(field: &Field, errors: &Errors) -> bool {
    const ROLES: [&str; 9] = [
        "separator",
        "repeated",
        "with",
        "flatten",
        "rest",
        "skip",
        "row_number",
        "line_number",
        "file_name",
    ];
    let role = field.role.option();
    let suits = |name: &str| match field.role {
        _ if ROLES.contains(&name) => name == role,
        Role::Column | Role::Area => !["prefix", "by"].contains(&name),
        Role::With(_) | Role::Remainder => {
            !["prefix", "by", "count", "min", "max", "reserve"].contains(&name)
        }
        Role::Repeated => !["prefix", "by", "count", "max", "reserve"].contains(&name),
        Role::Separated => {
            !["prefix", "by", "count", "min", "max", "reserve", "truncate"].contains(&name)
        }
        Role::Flatten => {
            !["rename", "alias", "width", "align", "shift_state", "pic"].contains(&name)
        }
        Role::Rest => ["validate", "trim", "quote_style"].contains(&name),
        Role::Skip => name == "default",
        Role::RowNumber { .. } | Role::LineNumber | Role::FileName => false,
    };
    let Some(misfit) = field.settings.iter().find(|setting| !suits(&setting.name)) else {
        return true;
    };
    match misfit.name.as_str() {
        name @ ("prefix" | "by") => errors.on(&misfit.ident, format!("`{name}` needs `flatten`")),
        name => errors.on(&misfit.ident, format!("`{name}` does not go with `{role}`")),
    }
    false
}

fn has_one_start(field: &Field, errors: &Errors) {
    if let Some(span) =
        field.settings.span("filler_before").filter(|_| field.options.start.is_some())
    {
        errors.at(span, "`start` says where the field begins, so it takes no `filler_before`");
    }
}

fn repeated_has_a_header(file: &File, field: &Field, errors: &Errors) {
    if let Some(span) = field.settings.span("repeated")
        && !file.settings.is_flawed()
        && !file.dialect.finds_columns_by_name()
    {
        errors.at(span, "`repeated` needs a `header` that names the columns");
    }
}

fn separator_is_not_empty(field: &Field, errors: &Errors) {
    if let Some(span) = field.settings.span("separator")
        && field.options.separator == Some("")
    {
        errors.at(span, "`separator` cannot be empty");
    }
}

fn null_can_repeat(record: &Record, field: &Field, errors: &Errors) {
    if let Some(span) = field.settings.span("repeat_null")
        && field.has_own_column()
        && field.value_options.repeat_null == Some(true)
        && record.value_options_of(field).null_char.is_none()
    {
        errors.at(span, "`repeat_null` needs a `null_char`, on this field or on its type");
    }
}

fn has_width(file: &File, field: &Field, errors: &Errors) {
    if file.dialect.fixed && field.has_own_column() && field.options.width.is_none() {
        errors.on(
            field.culprit(),
            format!(
                "`{}` needs a `width` or a `pic` in a fixed-width record",
                member_name(&field.member)
            ),
        );
    }
}

fn picture_fits(file: &File, record: &Record, field: &Field, errors: &Errors) {
    let report = |option, message: String| {
        errors.on(field.settings.find(option).map(|setting| setting.culprit()), message)
    };
    let is_double = field.picture.is_some_and(|(_, picture)| picture.usage == Usage::DoubleByte);
    // A struct with no encoding may get one from the type around it, or at run time.
    let encoding = file.encoding.as_ref().filter(|_| file.dialect.encoding.is_some());
    let state = field.shift_state();
    if let Some(message) = state
        .zip(field.options.width)
        .and_then(|(state, width)| state.problem(encoding, width, is_double))
    {
        report(if is_double { "pic" } else { "shift_state" }, message);
    }
    let Some((_, picture)) = field.picture else { return };
    let counts_chars = encoding.map_or(file.dialect.unit == WidthUnit::Chars, |encoding| {
        encoding.counts_chars(file.dialect.unit)
    });
    if field.options.width != Some(picture.width) {
        report("width", format!("the picture is {} wide; leave `width` out", picture.width));
    } else if picture.is_binary() && (counts_chars || file.dialect.bom) {
        report(
            "pic",
            "a binary or packed field needs widths that count bytes, and no `bom`".into(),
        );
    } else if picture.usage == Usage::National && (counts_chars || file.dialect.bom) {
        report("pic", "a `NATIONAL` field needs widths that count bytes, and no `bom`".into());
    } else if let Some((mask, currency)) = picture.mask.zip(record.value_options_of(field).currency)
        && let Some(problem) = mask.currency_problem(currency, encoding, file.dialect.unit)
    {
        report(if field.settings.has("currency") { "currency" } else { "pic" }, problem);
    } else if let Some((option, reason)) = overruled(field, &picture) {
        report(option, format!("{reason}, so it takes no `{option}`"));
    } else if let Some(token) = unstorable_null(field, &picture) {
        let rule = "the `null` of a binary or packed field is a number that its picture holds";
        report("null", format!("{rule}, and {token:?} is none; for a byte, declare `null_char`"));
    }
}

fn unstorable_null(field: &Field, picture: &Picture) -> Option<&'static str> {
    let is_storable = |token: &&str| match picture.usage {
        // Every kind of stored float has the range of an `f32`.
        Usage::Float => {
            token.parse::<f64>().is_ok_and(|number| number == 0.0 || (number as f32).is_normal())
        }
        _ => picture.store(token).is_some(),
    };
    let tokens = field.value_options.null.filter(|_| picture.is_binary())?;
    tokens.iter().copied().find(|token| !is_storable(token))
}

/// An option of the field that its picture leaves without effect, and why.
fn overruled(field: &Field, picture: &Picture) -> Option<(&'static str, &'static str)> {
    let (is_number, is_binary) = (picture.is_number(), picture.is_binary());
    let (is_zoned, is_left) =
        (picture.usage == Usage::Zoned, field.options.align == Some(Align::Left));
    let pads_with_zeros = field.value_options.pad == Some(&[Symbol::Text("0")]) && is_zoned;
    let has_own_characters = picture.usage == Usage::National || picture.mask.is_some();
    let has_byte_pad = field
        .value_options
        .pad
        .unwrap_or_default()
        .iter()
        .any(|pad| matches!(pad, Symbol::Byte(_)));
    let is_double = picture.usage == Usage::DoubleByte;
    let fills = "a picture of digits fills its column";
    let rules = [
        ("align", is_number && !(is_zoned && is_left), fills),
        ("align", picture.is_justified && is_left, "`JUSTIFIED` aligns text to the right"),
        ("pad", is_zoned && is_left, "blanks follow digits that are aligned to the left"),
        ("pad", is_number && !pads_with_zeros, fills),
        (
            "pad",
            has_own_characters && has_byte_pad,
            "this picture is padded with characters, not bytes",
        ),
        ("shift_state", is_number, fills),
        ("shift_state", has_own_characters, "this picture says how its characters are stored"),
        (
            "shift_state",
            is_double && field.options.shift_state == Some(ShiftState::In),
            "this picture is double-byte",
        ),
        ("trim", is_binary, "a binary or packed field holds no text"),
    ];
    let broken =
        rules.into_iter().find(|(option, applies, _)| *applies && field.settings.has(option));
    broken.map(|(option, _, reason)| (option, reason))
}

fn count_is_complete(record: &Record, field: &Field, errors: &Errors) {
    let Some(count) = &field.count else {
        // A choice takes `reserve` without a count.
        let options: &[&str] =
            if field.by.is_some() { &["count", "max"] } else { &["count", "max", "reserve"] };
        if let Some(span) = options.iter().find_map(|option| field.settings.span(option)) {
            let message = if field.options.min > 0 && !field.settings.has("count") {
                "without `count`, a `Vec` has a constant length, so `min` and `max` are the same"
            } else {
                "a counted `Vec` needs both `count = field` and `max = n`"
            };
            errors.at(span, message);
        }
        return;
    };
    if let Some(span) = field.settings.span("min").filter(|_| field.options.min > count.max) {
        errors.at(span, "`min` is more than `max`");
    }
    let Some(first) = count.counter.as_ref().and_then(|path| path.first()) else { return };
    let is_plain = |counter: &Field| {
        matches!((&counter.role, &counter.default), (Role::Column, None | Some(None)))
    };
    if choice::earlier(record, field, first, errors).is_some_and(|counter| !is_plain(counter))
        && field.sibling_counter().is_some()
    {
        errors.on(
            first,
            "a count is a plain integer column, without `with`, `flatten` or `default = …`",
        );
    }
}

fn own_options_agree(file: &File, record: &Record, field: &Field) {
    if !field.settings.is_empty() {
        let inherited = ValueOptions { decimals: None, scale: None, ..record.value_options };
        let mut options = field.value_options.within(&inherited);
        // In a binary or packed field a null is a number, whose digits take less room than its text.
        if field.picture.is_some_and(|(_, picture)| picture.is_binary()) {
            options.null = None;
        }
        value_options_agree(file, &field.settings, &options, field.options.width);
    }
}
