//! The rules for a struct or variant as a whole.

use super::{naming_has_fields, value_options_agree};
use crate::attr::Setting;
use crate::errors::Errors;
use crate::model::{File, Record, Role, member_name};

pub fn check(file: &File, record: &Record, errors: &Errors) {
    if let Some(settings) = &record.variant_settings {
        value_options_agree(file, settings, &record.value_options, None);
        naming_has_fields(settings, std::slice::from_ref(record), errors);
        variant_has_a_form(record, errors);
    }
    has_columns(file, record, errors);
    rest_has_a_header(file, record, errors);
    header_can_name(file, record, errors);
    constants_fit(file, record, errors);
    names_are_unique(record, errors);
    super::totals::check(file, record, errors);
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
    let is_flawed = record.settings(file).is_flawed();
    if record.members().next().is_none()
        && record.constants.is_empty()
        && record.length.is_none()
        && !record.is_newtype
        && !is_flawed
        && !(file.is_choice() && (file.by.is_none() || record.is_other))
    {
        errors.on(
            record.ident,
            format!("`{}` has no columns; give it a field or a `tag`", record.ident),
        );
    }
}

fn rest_has_a_header(file: &File, record: &Record, errors: &Errors) {
    let rests = record
        .members()
        .filter(|field| matches!(field.role, Role::Rest))
        .filter_map(|field| field.settings.span("rest"));
    for (index, span) in rests.enumerate().filter(|_| !file.settings.is_flawed()) {
        if !file.dialect.finds_columns_by_name() {
            errors.at(span, "`rest` needs a `header` that names the columns");
        } else if file.dialect.deny_unknown_columns {
            errors.at(span, "`rest` takes the columns that `deny_unknown_columns` refuses");
        } else if index > 0 {
            errors.at(span, "an earlier field already takes the `rest`");
        }
    }
}

fn header_can_name(file: &File, record: &Record, errors: &Errors) {
    if !file.dialect.finds_columns_by_name() {
        return;
    }
    let by_position = "so it needs `header = \"ignore\"`, under which columns go by position";
    if let Some(span) =
        file.settings.span("header").filter(|_| file.is_enum() || !record.constants.is_empty())
    {
        if std::ptr::eq(record, &file.records[0]) {
            errors.at(span, format!("this type has tags, literals or variants, {by_position}"));
        }
        return;
    }
    for field in record.members() {
        if let Some(span) = field.settings.span("column") {
            errors.at(span, format!("`column` gives a position, {by_position}"));
        } else if field.syntax.ident.is_none()
            && field.has_own_column()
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
    // Sorted by name.
    let mut owners: Vec<(&str, &syn::Member)> = Vec::new();
    for field in record.members().filter(|field| field.has_own_column()) {
        let mut claim = |option, name| {
            let owner = match owners.binary_search_by_key(&name, |owner| owner.0) {
                Ok(index) => owners[index].1,
                Err(index) => return owners.insert(index, (name, &field.member)),
            };
            if *owner != field.member {
                let culprit = field.settings.find(option).map_or(field.culprit(), Setting::culprit);
                let owner = member_name(owner);
                errors
                    .on(culprit, format!("the column name {name:?} already belongs to `{owner}`"));
            }
        };
        claim("rename", field.name.as_str());
        for alias in &field.aliases {
            claim("alias", alias);
        }
    }
}
