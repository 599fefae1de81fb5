//! From a survey to a struct, with a comment wherever the sample could not decide.

use super::column::{Column, Type};
use super::doubts;
use super::rows::{Row, Separation};
use super::sample::Sample;
use super::survey::Survey;
use crate::names::Names;
use crate::rust::{attribute, comment, number};
use flatfile::Compression;
use flatfile_dialect::{Sign, ValueOptions};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::{BTreeSet, HashSet};

/// These are null in text as well. Others, such as `NA`, may be words.
const CERTAIN_NULLS: [&str; 3] = ["\\N", "NULL", "(null)"];

/// The options and comments of the struct or of a field.
#[derive(Default)]
struct Notes {
    options: Vec<TokenStream>,
    comments: Vec<String>,
}

impl Notes {
    fn tokens(&self) -> (TokenStream, Option<TokenStream>) {
        (self.comments.iter().map(|text| comment(text)).collect(), attribute(&self.options))
    }
}

pub fn declaration(sample: &Sample, survey: &Survey, name: &str) -> TokenStream {
    let mut file = Notes::default();
    let names = column_names(survey, &mut file);
    let goes_by_names = goes_by_names(survey, &names);
    dialect_options(sample, survey, &mut file);
    margin_options(survey, goes_by_names, &mut file);

    let types = types(survey, &names);
    let typed = survey
        .columns
        .iter()
        .zip(&types)
        .filter(|(_, own)| !matches!(own, Type::Text | Type::Code));
    let is_wordlike = |token: &&str| token.contains(char::is_alphabetic);
    let nulls_of_values: HashSet<_> =
        typed.flat_map(|(column, _)| column.nulls.clone()).filter(is_wordlike).collect();

    let (mut idents, mut crates, mut fields) = (Names::default(), BTreeSet::new(), Vec::new());
    for (index, (column, own)) in survey.columns.iter().zip(&types).enumerate() {
        let (name, mut field) = (names[index], Notes::default());
        let ident = idents.of_field(name, &format!("column_{}", index + 1));
        if goes_by_names && ident != name {
            field.options.push(quote!(rename = #name));
        } else if !name.is_empty() && !name.eq_ignore_ascii_case(&ident.to_string()) {
            field.comments.push(format!("In the header: {name}"));
        }
        field.options.extend(
            survey
                .widths
                .get(index)
                .map(|&width| number(width))
                .map(|width| quote!(width = #width)),
        );
        if let Some(turns) = survey.turns.get(index).filter(|turns| !turns.is_empty()) {
            let turns = Vec::from_iter(turns.iter().map(usize::to_string)).join(", ");
            field.comments.push(format!(
                "This may be several columns. Letters meet digits in every line after character {turns}."
            ));
        }
        let type_name = type_options(column, own, &mut field);
        crates.extend(type_name.split_once("::").map(|(home, _)| home));
        let is_text = type_name == "String";
        if is_text && column.has_leading_blank && !survey.widths.is_empty() {
            field.options.push(quote!(trim));
        }
        let (nulls, words): (Vec<_>, Vec<_>) =
            column.nulls.iter().partition(|token| !is_text || CERTAIN_NULLS.contains(token));
        for word in words.iter().filter(|word| nulls_of_values.contains(*word)) {
            field.comments.push(format!(
                "{word} is kept as text. If it means no value, use an `Option` with `null = {word:?}`."
            ));
        }
        let has_nulls = null_options(column, nulls, is_text, &mut field);
        let path = type_name.split("::").map(|part| format_ident!("{part}"));
        let mut own = quote!(#(#path)::*);
        if has_nulls || column.is_ever_absent || (column.has_empty && !is_text) {
            own = quote!(Option<#own>);
        }
        let (comments, attribute) = field.tokens();
        fields.push(quote!(#comments #attribute pub #ident: #own));
    }
    report(sample, survey, &crates);

    let ((comments, attribute), name) = (file.tokens(), format_ident!("{name}"));
    quote! {
        #comments
        #[derive(Debug, Clone, PartialEq, flatfile::FlatFile)]
        #attribute
        pub struct #name { #(#fields),* }
    }
}

fn report(sample: &Sample, survey: &Survey, crates: &BTreeSet<&str>) {
    eprintln!("Rows of data: {}. Columns: {}.", survey.records, survey.columns.len());
    let archive: &[&str] = match sample.compression {
        Compression::Gzip => &["gzip"],
        Compression::Zip => &["zip"],
        _ => &[],
    };
    crate::needs::report(&Vec::from_iter(crates.iter().copied()), archive);
}

/// A name for each column, which is empty where the file gives none.
fn column_names<'s>(survey: &'s Survey, file: &mut Notes) -> Vec<&'s str> {
    let count = survey.columns.len();
    let mut names: Vec<_> = survey.top.header.iter().flat_map(Row::words).collect();
    let is_last_filled =
        survey.columns.last().is_some_and(|last| !last.has_empty && !last.is_ever_absent);
    if !names.is_empty() && names.len() + 1 == count && is_last_filled {
        file.comments.push(
            "The header lacks a name, which is taken to be the first, as R writes it.".into(),
        );
        names.insert(0, "");
    }
    names.resize(count, "");
    names
}

/// Whether a reader can tell the columns apart by their names.
fn goes_by_names(survey: &Survey, names: &[&str]) -> bool {
    let mut keys = HashSet::new();
    let is_distinct = |name: &&str| {
        let key = name.replace(|character: char| !character.is_alphanumeric(), "").to_lowercase();
        !key.is_empty() && !name.contains(char::is_control) && keys.insert(key)
    };
    let is_complete = survey.top.header.as_ref().is_some_and(|header| header.len() == names.len());
    survey.widths.is_empty() && is_complete && names.iter().all(is_distinct)
}

fn symbol(text: &str) -> Literal {
    text.parse().map_or_else(|_| Literal::string(text), Literal::character)
}

fn dialect_options(sample: &Sample, survey: &Survey, file: &mut Notes) {
    let (dialect, encoding) = (survey.dialect, sample.encoding);
    let is_fixed = dialect.separation == Separation::Fixed;
    file.options.push(match dialect.separation {
        Separation::Delimiter(text) => {
            let delimiter = symbol(text);
            quote!(delimiter = #delimiter)
        }
        Separation::Blanks => quote!(delimiter = blanks),
        Separation::OneColumn => quote!(delimiter = false),
        Separation::Fixed => quote!(fixed),
    });
    let is_ragged = survey.columns.iter().any(|column| column.is_ever_absent);
    let options = [
        (dialect.quote.is_none() && !is_fixed, quote!(quote = false)),
        (dialect.quote == Some("'"), quote!(quote = '\'')),
        (dialect.has_escape, quote!(escape = '\\')),
        (dialect.has_loose_quotes, quote!(loose_quotes)),
        (encoding != "utf-8", quote!(encoding = #encoding)),
        (encoding == "utf-8" && sample.has_mark, quote!(bom)),
        (is_fixed && !survey.is_ascii, quote!(unit = "chars")),
        (survey.has_short_lines, quote!(line_sequential)),
        (is_ragged, quote!(missing_columns = "null")),
    ];
    file.options
        .extend(options.into_iter().filter(|(applies, _)| *applies).map(|(_, option)| option));

    if sample.is_encoding_guessed {
        file.comments
            .push("The encoding is a guess. If letters look wrong, give `--encoding`.".into());
    }
    if dialect.has_escape {
        file.comments
            .push("A backslash is taken for an escape. If it is text, remove `escape`.".into());
    }
    if dialect.quote == Some("'") {
        file.comments.push(
            "Apostrophes around a cell are taken for quotes. If they are text, remove `quote`."
                .into(),
        );
    }
    if survey.may_be_one_number {
        file.comments.push("Each line may be one number. If so, declare one field, with `delimiter = false` and the comma as `decimal` or `thousands`.".into());
    }
    if is_fixed && !survey.is_ascii {
        file.comments.push(
            "The widths count characters. If the file's columns count bytes, they are misplaced."
                .into(),
        );
    }
    if is_fixed {
        let doubt = "The columns follow the sample's blanks. Two that touch may have become one, and one with a blank in every line two.";
        file.comments.push(doubt.into());
    }
    if is_ragged {
        let place = survey
            .first_ragged_line
            .map(|line| format!(", first on line {line}"))
            .unwrap_or_default();
        file.comments.push(format!(
            "The number of columns varies{place}. So that nothing is lost, the longest row sets the fields, and those that a row lacks are `None`."
        ));
    }
}

fn margin_options(survey: &Survey, goes_by_names: bool, file: &mut Notes) {
    let top = &survey.top;
    let header = top.header.as_ref().filter(|header| header.len() == survey.columns.len());
    let mut count = |name: TokenStream, lines: u64| {
        let literal = Literal::u64_unsuffixed(lines);
        file.options.extend((lines > 0).then(|| quote!(#name = #literal)));
    };
    count(quote!(skip_rows), header.map_or(top.last_line, |header| header.line - 1));
    count(quote!(skip_after_header), header.map_or(0, |header| top.last_line - header.last_line()));
    if let (Some(first), Some(last)) = (survey.footer.first(), survey.footer.last()) {
        count(quote!(footer_rows), last.line - first.line + 1);
    }
    if header.is_some() {
        file.options
            .insert(1, if goes_by_names { quote!(header) } else { quote!(header = "ignore") });
    }
    file.comments.extend(doubts::about_margins(survey));
}

/// Where a column's decimal mark or order of day and month is in doubt, the others settle it.
fn types(survey: &Survey, names: &[&str]) -> Vec<Type> {
    let choose = |prefers_comma| -> Vec<Type> {
        let columns = survey.columns.iter().zip(names).enumerate();
        let room = |index| survey.widths.get(index).copied();
        columns
            .map(|(index, (column, name))| column.choose(name, room(index), prefers_comma))
            .collect()
    };
    let mut votes = i32::from(survey.dialect.separation == Separation::Delimiter(";"));
    for (column, own) in survey.columns.iter().zip(choose(false)) {
        if let (true, Type::Number { notation, other: None, .. }) = (column.has_mark(), own) {
            votes += if notation.decimal.is_some() { 2 } else { -2 };
        }
    }
    let mut types = choose(votes > 0);
    let certain_day_order = |own: &Type| match own {
        Type::Date(formats)
            if formats.iter().all(|format| format.order() == formats[0].order()) =>
        {
            Some(formats[0].order())
        }
        _ => None,
    };
    let certain: Vec<_> = types.iter().filter_map(certain_day_order).collect();
    for own in &mut types {
        if let Type::Date(formats) = own {
            formats.sort_by_key(|format| !certain.contains(&format.order()));
        }
    }
    types
}

/// Gives the type's name.
fn type_options(column: &Column, own: &Type, field: &mut Notes) -> &'static str {
    match own {
        Type::Text => {
            let odd = column.odd_cell.iter();
            field.comments.extend(
                odd.map(|(line, text)| format!("This is text because line {line} has: {text}")),
            );
            "String"
        }
        Type::Code => {
            field.comments.push(
                "This is text because a number could lose zeros or digits, or the notation varies."
                    .into(),
            );
            "String"
        }
        Type::Bool => "bool",
        Type::Number { name, notation, other } => {
            field.options.extend(notation_options(notation));
            if notation.percent.is_some() {
                field.comments.push("A percentage is read as a fraction, so 5% is 0.05.".into());
            }
            if let Some(other) = other {
                let marks = |own: &ValueOptions| {
                    let thousands = own.thousands.map(|mark| format!(", thousands = {mark:?}"));
                    format!(
                        "decimal = {:?}{}",
                        own.decimal.unwrap_or('.'),
                        thousands.unwrap_or_default()
                    )
                };
                field
                    .comments
                    .push("The sample cannot tell a decimal mark from a mark of thousands.".into());
                field.comments.push(format!("The other reading is `{}`.", marks(other)));
            }
            let format = column.possible_format();
            field.comments.extend(
                format.map(|format| format!("These may be dates, with `format = {format:?}`.")),
            );
            name
        }
        Type::Date(formats) => {
            let (format, mut orders) = (formats[0].pattern.text, vec![formats[0].order()]);
            field.options.extend((format != "%Y-%m-%d").then(|| quote!(format = #format)));
            for other in formats {
                if !orders.contains(&other.order()) {
                    orders.push(other.order());
                    field.comments.push(format!(
                        "The sample cannot decide. Another reading is `format = {:?}`.",
                        other.pattern.text
                    ));
                }
            }
            if format.contains("%y") {
                field.comments.push(
                    "The years are read as 1969 to 2068, unless you add `first_year`.".into(),
                );
            }
            if formats[0].pattern.has_offset() {
                field.comments.push("This keeps the instant, but not the offset from UTC.".into());
            }
            formats[0].type_name
        }
    }
}

fn notation_options(notation: &ValueOptions) -> impl Iterator<Item = TokenStream> {
    let sign = Sign::WORDS.into_iter().find(|(_, sign)| notation.sign == Some(&[*sign]));
    let options = [
        notation.decimal.map(|mark| quote!(decimal = #mark)),
        notation.thousands.map(|mark| quote!(thousands = #mark)),
        notation.currency.map(|text| quote!(currency = #text)),
        notation.suffix.map(|text| quote!(suffix = #text)),
        notation.percent.map(|_| quote!(percent)),
        sign.map(|(word, _)| quote!(sign = #word)),
    ];
    options.into_iter().flatten()
}

/// Says whether there are any.
fn null_options(column: &Column, nulls: Vec<&str>, is_text: bool, field: &mut Notes) -> bool {
    match &nulls[..] {
        [] => return false,
        [token] => field.options.push(quote!(null = #token)),
        tokens => field.options.push(quote!(null = [#(#tokens),*])),
    }
    field.options.extend((column.has_quoted_null && !is_text).then(|| quote!(quoted_null)));
    let is_doubtful = |token: &&str| {
        if is_text { *token != "\\N" } else { Some(*token) == column.sentinel() }
    };
    for token in nulls.into_iter().filter(is_doubtful) {
        field
            .comments
            .push(format!("{token} is taken for no value. If it is one, remove it from `null`."));
    }
    true
}
