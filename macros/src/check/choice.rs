//! The rules for an enum whose variants have `when`, and for the fields that name other fields.

use crate::errors::{Errors, unknown};
use crate::model::{Field, File, Record, Role, member_name};
use flatfile_dialect::{Encoding, When};
use syn::Member;
use syn::ext::IdentExt;

pub fn check_enum(file: &File, errors: &Errors) {
    let settings = |record| Record::settings(record, file);
    if file.settings.is_flawed() || file.records.iter().any(|record| settings(record).is_flawed()) {
        return;
    }
    file.records.iter().for_each(|record| area_has_an_end(file, record, errors));
    if !file.is_choice() {
        if let Some(span) = file.settings.span("by") {
            errors.at(span, "`by` needs an enum whose variants have `when`");
        }
        return;
    }
    let mut has_other = false;
    for record in &file.records {
        let span = |option| settings(record).span(option);
        match (span("tag"), span("when"), span("other")) {
            (Some(span), ..) => errors.at(span, "this enum goes by `when`, so it takes no `tag`"),
            (_, Some(_), Some(span)) => {
                errors.at(span, "`other` takes what no `when` does, so it has none itself")
            }
            (_, None, None) => {
                errors.on(record.ident, format!("`{}` needs a `when`, or `other`", record.ident))
            }
            (_, _, Some(span)) if std::mem::replace(&mut has_other, true) => {
                errors.at(span, "an earlier variant is `other` already")
            }
            _ => {}
        }
        if let Some(span) = span("totals").filter(|_| file.by.is_none()) {
            errors.at(span, "`totals` is for a whole file, which this enum is only with `by`");
        }
    }
    if let Some(span) = file.settings.span("order").filter(|_| file.by.is_none()) {
        errors.at(span, "`order` is for a whole file, which this enum is only with `by`");
    }
    values_are_distinct(file, errors);
}

fn area_has_an_end(file: &File, record: &Record, errors: &Errors) {
    let is_whole_file = file.by.is_some() || !file.is_choice();
    let has_own_end = file.dialect.marks_row_ends();
    if !matches!(record.fields[..], [Field { role: Role::Area, .. }]) || !is_whole_file {
        return;
    }
    if !file.dialect.fixed || !record.constants.is_empty() {
        errors.on(record.ident, "only a fixed-width record with no tags can be kept as its bytes");
    } else if record.length.is_none() && !has_own_end {
        errors.on(record.ident, "without line ends or `rdw`, these bytes need a `record_length`");
    }
}

/// ASCII and EBCDIC sort text differently. What is wrong in only one of them is left until the
/// encoding is known.
fn values_are_distinct(file: &File, errors: &Errors) {
    let (mut all, mut spans) = (Vec::new(), Vec::new());
    for record in &file.records {
        let name = &*record.ident.unraw().to_string().leak();
        all.extend(record.when.iter().map(|&(when, _)| (name, when)));
        spans.extend(record.when.iter().map(|&(_, span)| span));
    }
    let is_text = |index: usize| matches!(all[index].1, When::Text(..));
    if let Some(index) = (0..all.len()).find(|&index| is_text(index) != is_text(0)) {
        return errors.at(spans[index], "the values of one enum are all strings or all integers");
    }
    let ebcdic = Encoding::find("ibm037").ok().and_then(|page| When::problem(&all, &page));
    if let (Some((index, message)), Some(_)) = (When::problem(&all, &Encoding::UTF_8), ebcdic) {
        errors.at(spans[index], message);
    }
}

pub fn check_field(record: &Record, field: &Field, errors: &Errors) {
    if let Some(first) = field.by.as_ref().and_then(|path| path.first()) {
        earlier(record, field, first, errors);
    }
    if let Some(span) = field.settings.span("default").filter(|_| field.by.is_some()) {
        errors.at(span, "a choice takes no `default`; give its enum an `other` variant");
    }
    let Some(target) = &field.redefines else { return };
    let misfits = ["start", "filler_before", "filler_after", "default", "by", "count", "reserve"];
    if let Some(setting) = misfits.into_iter().find_map(|option| field.settings.find(option)) {
        errors.on(&setting.ident, format!("`{}` does not go with `redefines`", setting.name));
    } else if let Some(Field { redefines: Some(original), .. }) =
        earlier(record, field, target, errors)
    {
        errors.on(target, format!("that is a view itself; name `{}`", member_name(original)));
    }
}

/// The field before `field` that has this name. If there is none, that is reported.
pub fn earlier<'r, 'a>(
    record: &'r Record<'a>,
    field: &Field,
    name: &Member,
    errors: &Errors,
) -> Option<&'r Field<'a>> {
    let earlier: Vec<_> =
        record.members().take_while(|other| other.member != field.member).collect();
    let found = record.member_index(name).and_then(|index| earlier.get(index).copied());
    if found.is_none() {
        let names: Vec<_> = earlier.iter().map(|field| member_name(&field.member)).collect();
        errors.on(name, unknown(&member_name(name), "earlier field", &names));
    }
    found
}
