//! The rules for `totals`: every name in them is that of a record type or of its field.

use crate::attr::totals::{Access, Since, Term};
use crate::errors::{Errors, unknown};
use crate::model::{File, Record, member_name};
use syn::Ident;
use syn::ext::IdentExt;

pub fn check(file: &File, record: &Record, errors: &Errors) {
    for (index, total) in record.totals.iter().enumerate() {
        has_field(record, &total.field, errors);
        if record.totals[..index].iter().any(|other| other.field == total.field) {
            errors.on(&total.field.0[0].0, "this field has two totals");
        }
        for term in total.expression.terms() {
            check_term(file, term, errors);
        }
    }
}

fn check_term(file: &File, term: &Term, errors: &Errors) {
    for (index, source) in term.sources.iter().enumerate() {
        if term.sources[..index].contains(source) {
            errors.on(&source.variant, "this is in the total twice");
        } else if let (Some(record), Some(access)) =
            (find_record(file, &source.variant, &[], errors), &source.access)
        {
            has_field(record, access, errors);
        }
    }
    if let Since::Latest(name) = &term.since {
        find_record(file, name, &["start"], errors);
    }
}

/// `words` are what else may stand in the name's place.
fn find_record<'f>(
    file: &'f File,
    name: &Ident,
    words: &[&str],
    errors: &Errors,
) -> Option<&'f Record<'f>> {
    let record = file.record_named(name);
    if record.is_none() {
        let names = file.records.iter().map(|record| record.ident.unraw().to_string());
        let names: Vec<_> = names.chain(words.iter().map(|&word| word.into())).collect();
        let what = if file.is_enum() { "variant of this enum" } else { "record type of this file" };
        errors.on(name, unknown(&name.to_string(), what, &names));
    }
    record
}

/// The fields of a newtype's struct are the compiler's to check.
fn has_field(record: &Record, access: &Access, errors: &Errors) {
    let (member, is_call) = &access.0[0];
    if !record.is_newtype && !is_call && record.fields.iter().all(|field| field.member != *member) {
        let names: Vec<_> = record.fields.iter().map(|field| member_name(&field.member)).collect();
        let what = format!("field of `{}`", record.ident);
        errors.on(member, unknown(&member_name(member), &what, &names));
    }
}
