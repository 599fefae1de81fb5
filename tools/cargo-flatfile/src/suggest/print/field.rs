//! A field's options and comments: its width, its type's notation and its nulls.

use super::Notes;
use crate::rust::number;
use crate::suggest::column::{Column, Type};
use crate::suggest::survey::Survey;
use flatfile_dialect::{Sign, ValueOptions};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;

/// These are null in text as well. Others, such as `NA`, may be words.
const CERTAIN_NULLS: [&str; 3] = ["\\N", "NULL", "(null)"];

pub fn width_options(survey: &Survey, index: usize, field: &mut Notes) {
    let width = survey.widths.get(index).map(|&width| number(width));
    field.options.extend(width.map(|width| quote!(width = #width)));
    if let Some(turns) = survey.turns.get(index).filter(|turns| !turns.is_empty()) {
        let turns = Vec::from_iter(turns.iter().map(usize::to_string)).join(", ");
        field.comments.push(format!(
            "This may be several columns. Letters meet digits in every line after character {turns}."
        ));
    }
}

/// Notes what the type needs, and returns its name.
pub fn type_options(column: &Column, own: &Type, field: &mut Notes) -> &'static str {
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

/// The words that stand for no value in the columns of numbers, dates and bools.
pub fn nulls_of_values(survey: &Survey, types: &[Type]) -> HashSet<&'static str> {
    let columns = survey.columns.iter().zip(types);
    let typed = columns.filter(|(_, own)| !matches!(own, Type::Text | Type::Code));
    let is_wordlike = |token: &&str| token.contains(char::is_alphabetic);
    typed.flat_map(|(column, _)| column.nulls.clone()).filter(is_wordlike).collect()
}

/// Notes the column's null tokens, and returns whether it has any.
pub fn null_options(
    column: &Column,
    is_text: bool,
    nulls_of_values: &HashSet<&str>,
    field: &mut Notes,
) -> bool {
    let (nulls, words): (Vec<&str>, Vec<&str>) =
        column.nulls.iter().partition(|token| !is_text || CERTAIN_NULLS.contains(token));
    for word in words.iter().filter(|word| nulls_of_values.contains(*word)) {
        field.comments.push(format!(
            "{word} is kept as text. If it means no value, use an `Option` with `null = {word:?}`."
        ));
    }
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
