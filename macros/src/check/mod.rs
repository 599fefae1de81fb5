//! The rules that the macro can apply by itself. Those that need types are asserted by the
//! generated code.

mod choice;
mod field;
mod record;
mod totals;

use crate::attr::Settings;
use crate::errors::Errors;
use crate::model::{File, Record};
use flatfile_dialect::{Missing, Problem, ValueOptions};

pub fn file(file: &File, errors: &Errors) {
    has_records(file, errors);
    file_options_agree(file, errors);
    choice::check_enum(file, errors);
    naming_has_fields(&file.settings, &file.records, errors);
    for record in &file.records {
        record::check(file, record, errors);
        for field in record.fields.iter().filter(|_| !record.is_newtype) {
            field::check(file, record, field, errors);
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

fn file_options_agree(file: &File, errors: &Errors) {
    if file.settings.is_flawed() {
        return;
    }
    let problems = file.dialect.problems();
    for problem in problems.iter().filter(|problem| !file.settings.report(problem)) {
        errors.on(&file.input.ident, &problem.message);
    }
    if problems.is_empty() {
        value_options_agree(file, &file.settings, &file.value_options, None);
    }
}

/// Reports the problems of `options` that involve an option of these settings.
fn value_options_agree(
    file: &File,
    settings: &Settings,
    options: &ValueOptions,
    width: Option<usize>,
) {
    let Some(encoding) =
        file.encoding.as_ref().filter(|_| !settings.is_flawed() && !file.settings.is_flawed())
    else {
        return;
    };
    // With no `missing_columns` here, an outer type may declare it.
    if let Some(span) = settings.span("missing_pad")
        && file.dialect.missing_columns.is_some_and(|missing| missing != Missing::Pad)
    {
        settings.errors.at(span, "`missing_pad` needs `missing_columns = \"pad\"`");
    }
    // An inherited option that is too wide matters only for an `Option`, which the macro cannot see.
    let is_ours = |problem: &&Problem| {
        settings.has(problem.options[0]) || !problem.options.contains(&"width")
    };
    options
        .problems(&file.dialect, encoding, width)
        .iter()
        .filter(is_ours)
        .for_each(|problem| _ = settings.report(problem));
}

fn naming_has_fields(settings: &Settings, records: &[Record], errors: &Errors) {
    let mut fields = records.iter().flat_map(Record::members);
    if let Some(span) = settings.span("rename_all")
        && !fields.any(|field| field.syntax.ident.is_some() && field.has_own_column())
    {
        let message =
            "`rename_all` has no field here to rename; it does not reach into other structs";
        errors.at(span, message);
    }
}
