//! The rules that the macro can apply by itself. Those that need types are asserted by the
//! generated code.

use crate::attr::Settings;
use crate::attr::record::Access;
use crate::errors::{Errors, unknown};
use crate::model::{Field, File, Record, Role, member_name};
use flatfile_dialect::{Problem, ShiftState, Style, Unit, Usage};
use syn::ext::IdentExt;

pub fn file(file: &File, errors: &Errors) {
    has_records(file, errors);
    options_agree(file, errors);
    for record in &file.records {
        if let Some(settings) = &record.variant_settings {
            style_agrees(file, settings, &record.style, None);
            variant_has_a_form(record, errors);
        }
        has_columns(file, record, errors);
        header_can_name(file, record, errors);
        constants_fit(file, record, errors);
        names_are_unique(record, errors);
        totals_name_fields(file, record, errors);
        for field in
            record.fields.iter().filter(|field| !field.settings.is_flawed() && !record.is_newtype)
        {
            if options_suit_role(field, errors) {
                has_width(file, field, errors);
                picture_fits(file, field, errors);
                count_is_complete(record, field, errors);
                field_style_agrees(file, record, field);
            }
        }
    }
}

fn has_records(file: &File, errors: &Errors) {
    if file.records.is_empty() || file.records.len() >= usize::from(u16::MAX) {
        errors.on(
            &file.input.ident,
            "`FlatFile` takes a struct, or an enum with a variant for each record type",
        );
    }
}

fn options_agree(file: &File, errors: &Errors) {
    if file.settings.is_flawed() {
        return;
    }
    let problems = file.dialect.problems();
    for problem in problems.iter().filter(|problem| !file.settings.report(problem)) {
        errors.on(&file.input.ident, &problem.message);
    }
    if problems.is_empty() {
        style_agrees(file, &file.settings, &file.style, None);
    }
}

/// Reports the problems of `style` that involve an option of these settings.
fn style_agrees(file: &File, settings: &Settings, style: &Style, width: Option<usize>) {
    let Some(encoding) =
        file.encoding.as_ref().filter(|_| !settings.is_flawed() && !file.settings.is_flawed())
    else {
        return;
    };
    // An inherited option that is too wide matters only for an `Option`, which the macro cannot see.
    let is_ours = |problem: &&Problem| {
        settings.has(problem.options[0]) || !problem.options.contains(&"width")
    };
    style
        .problems(&file.dialect, encoding, width)
        .iter()
        .filter(is_ours)
        .for_each(|problem| _ = settings.report(problem));
}

fn field_style_agrees(file: &File, record: &Record, field: &Field) {
    if field.settings.iter().next().is_some() {
        let inherited = Style { decimals: None, scale: None, ..record.style };
        style_agrees(file, &field.settings, &field.style.within(&inherited), field.width);
    }
}

fn variant_has_a_form(record: &Record, errors: &Errors) {
    match &record.fields[..] {
        _ if !record.is_newtype => {}
        [field] => field.settings.iter().for_each(|setting| {
            errors.on(
                &setting.ident,
                "a newtype variant takes its options on the variant or on its struct",
            )
        }),
        _ => errors
            .on(record.ident, "a variant holds one `FlatFile` struct, or has named fields or none"),
    }
}

fn has_columns(file: &File, record: &Record, errors: &Errors) {
    let is_flawed = record.variant_settings.as_ref().unwrap_or(&file.settings).is_flawed();
    if record.members().next().is_none()
        && record.constants.is_empty()
        && record.length.is_none()
        && !record.is_newtype
        && !is_flawed
    {
        errors.on(
            record.ident,
            format!("`{}` has no columns; give it a field or a `tag`", record.ident),
        );
    }
}

fn header_can_name(file: &File, record: &Record, errors: &Errors) {
    let rests = record.members().filter_map(|field| field.settings.span("rest"));
    for (index, span) in rests.enumerate().filter(|_| !file.settings.is_flawed()) {
        if !file.dialect.finds_columns_by_name() || file.dialect.deny_unknown_columns || index > 0 {
            errors.at(span, "`rest` stands once, in a struct with a `header` and without `deny_unknown_columns`");
        }
    }
    if !file.dialect.finds_columns_by_name() {
        return;
    }
    let by_position = "so it needs `header = \"ignore\"`, under which columns go by position";
    if let Some(span) =
        file.settings.span("header").filter(|_| file.is_enum() || !record.constants.is_empty())
    {
        if std::ptr::eq(record, &file.records[0]) {
            errors.at(
                span,
                format!("this type has tags, literals or several kinds of record, {by_position}"),
            );
        }
        return;
    }
    for field in record.members() {
        if let Some(span) = field.settings.span("column") {
            errors.at(span, format!("`column` gives a position, {by_position}"));
        } else if field.syntax.ident.is_none()
            && matches!(field.role, Role::Column | Role::With(_))
            && !field.settings.has("rename")
            && !field.settings.is_flawed()
        {
            errors.on(
                field.culprit(),
                format!("this field has no name and no `rename`, {by_position}"),
            );
        }
    }
}

fn constants_fit(file: &File, record: &Record, errors: &Errors) {
    let mut taken: Vec<std::ops::Range<usize>> = Vec::new();
    for constant in &record.constants {
        match file.constant_width(constant) {
            Err(missing) => errors.on(
                &constant.culprit,
                format!(
                    "this holds {missing:?}, which {} lacks",
                    file.dialect.encoding.unwrap_or_default()
                ),
            ),
            Ok(width)
                if taken.iter().any(|other| {
                    other.start < constant.start + width && constant.start < other.end
                }) =>
            {
                errors.on(&constant.culprit, "this overlaps an earlier tag or literal");
            }
            Ok(width) => taken.push(constant.start..constant.start + width),
        }
    }
}

fn names_are_unique(record: &Record, errors: &Errors) {
    let mut owners = std::collections::HashMap::new();
    for field in record.members().filter(|field| matches!(field.role, Role::Column | Role::With(_)))
    {
        for (option, name) in [("rename", field.name.as_str())]
            .into_iter()
            .chain(field.aliases.iter().map(|alias| ("alias", *alias)))
        {
            if let Some(owner) =
                owners.insert(name, &field.member).filter(|owner| **owner != field.member)
            {
                let culprit = field
                    .settings
                    .find(option)
                    .map_or_else(|| field.culprit(), |setting| setting.culprit());
                errors.on(
                    culprit,
                    format!("the column name {name:?} already belongs to `{}`", member_name(owner)),
                );
            }
        }
    }
}

fn totals_name_fields(file: &File, record: &Record, errors: &Errors) {
    // The fields of a newtype's struct are the compiler's to check.
    let has_field = |record: &Record, access: &Access| {
        let (member, is_call) = &access.0[0];
        if !record.is_newtype
            && !is_call
            && record.fields.iter().all(|field| field.member != *member)
        {
            let names: Vec<_> =
                record.fields.iter().map(|field| member_name(&field.member)).collect();
            let what = format!("field of `{}`", record.ident);
            errors.on(member, unknown(&member_name(member), &what, &names));
        }
    };
    let variants: Vec<_> =
        file.records.iter().map(|record| record.ident.unraw().to_string()).collect();
    for (index, total) in record.totals.iter().enumerate() {
        has_field(record, &total.field);
        if record.totals[..index].iter().any(|other| other.field.0 == total.field.0) {
            errors.on(&total.field.0[0].0, "this field has two totals");
        }
        for term in &total.terms {
            match file.record_named(&term.variant) {
                Some(source) => term.access.iter().for_each(|access| has_field(source, access)),
                None => errors.on(
                    &term.variant,
                    unknown(&term.variant.to_string(), "variant of this enum", &variants),
                ),
            }
        }
    }
}

/// Says whether they do.
fn options_suit_role(field: &Field, errors: &Errors) -> bool {
    const ROLES: [&str; 7] =
        ["with", "flatten", "rest", "skip", "row_number", "line_number", "file_name"];
    let role = field.role.option();
    let suits = |name: &str| match field.role {
        _ if ROLES.contains(&name) => name == role,
        Role::Column => name != "prefix",
        Role::With(_) => !["prefix", "count", "max", "reserve"].contains(&name),
        Role::Flatten => {
            !["rename", "alias", "width", "align", "shift_state", "pic"].contains(&name)
        }
        Role::Rest => ["validate", "trim", "quote_style"].contains(&name),
        Role::Skip => name == "default",
        Role::RowNumber { .. } | Role::LineNumber | Role::FileName => false,
    };
    let misfit = field.settings.iter().find(|setting| !suits(&setting.name)).map(|setting| {
        match setting.name.as_str() {
            "prefix" => (setting.ident.span(), "`prefix` needs `flatten`".to_owned()),
            name => (setting.ident.span(), format!("`{name}` does not go with `{role}`")),
        }
    });
    let clash = field.settings.span("filler_before").filter(|_| field.start.is_some());
    let clash = clash.map(|span| {
        (
            span,
            "`start` already says where the field begins, so it takes no `filler_before`"
                .to_owned(),
        )
    });
    misfit.or(clash).map(|(span, message)| errors.at(span, message)).is_none()
}

fn has_width(file: &File, field: &Field, errors: &Errors) {
    if file.dialect.fixed
        && matches!(field.role, Role::Column | Role::With(_))
        && field.width.is_none()
    {
        errors.on(
            field.culprit(),
            format!(
                "`{}` needs a `width` or a `pic` in a fixed-width record",
                member_name(&field.member)
            ),
        );
    }
}

fn picture_fits(file: &File, field: &Field, errors: &Errors) {
    let report = |option, message: String| {
        errors.on(field.settings.find(option).map(|setting| setting.culprit()), message)
    };
    let is_double = field.picture.is_some_and(|(_, picture)| picture.usage == Usage::DoubleByte);
    // A struct with no encoding may get one from the type around it, or at run time.
    let encoding = file.encoding.as_ref().filter(|_| file.dialect.encoding.is_some());
    let state = field.shift_state.or(is_double.then_some(ShiftState::Out));
    if let Some(message) =
        state.zip(field.width).and_then(|(state, width)| state.problem(encoding, width))
    {
        report(if is_double { "pic" } else { "shift_state" }, message);
    }
    let Some((_, picture)) = field.picture else { return };
    let counts_chars = encoding.map_or(file.dialect.unit == Unit::Chars, |encoding| {
        encoding.counts_chars(file.dialect.unit)
    });
    if field.width != Some(picture.width) {
        report("width", format!("the picture is {} wide; leave `width` out", picture.width));
    } else if picture.is_binary() && (counts_chars || file.dialect.bom) {
        report(
            "pic",
            "a binary or packed field needs widths that count bytes, and no `bom`".into(),
        );
    } else if let Some(option) = ["align", "shift_state"]
        .into_iter()
        .find(|option| picture.is_number() && field.settings.has(option))
    {
        report(option, format!("a picture of digits fills its column, so it takes no `{option}`"));
    }
}

fn count_is_complete(record: &Record, field: &Field, errors: &Errors) {
    let Some(count) = &field.count else {
        let span =
            ["count", "max", "reserve"].into_iter().find_map(|option| field.settings.span(option));
        return span.into_iter().for_each(|span| {
            errors.at(span, "a counted `Vec` needs both `count = field` and `max = n`")
        });
    };
    let earlier: Vec<_> =
        record.members().take_while(|other| other.member != field.member).collect();
    match record.member_index(&count.counter).and_then(|index| earlier.get(index)) {
        Some(counter)
            if matches!((&counter.role, &counter.default), (Role::Column, None | Some(None))) => {}
        Some(_) => errors.on(
            &count.counter,
            "a count is a plain integer column, without `with`, `flatten` or `default = …`",
        ),
        None => {
            let names: Vec<_> = earlier.iter().map(|field| member_name(&field.member)).collect();
            errors
                .on(&count.counter, unknown(&member_name(&count.counter), "earlier field", &names));
        }
    }
}
