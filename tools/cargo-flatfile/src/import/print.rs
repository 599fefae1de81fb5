//! From a checked declaration to tokens.

use super::model::{Column, Counter, Declaration, Kind, Record};
use super::options::{Options, Spelled};
use crate::names::Names;
use crate::rust::{attribute, comment, number};
use flatfile_dialect::{Suits, ValueOptions};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashSet;

pub fn declaration(mut declaration: Declaration, item: &str, name: Option<&str>) -> TokenStream {
    let name = match name {
        Some(name) => format_ident!("{name}"),
        None => Names::default().of_type(item, "Record"),
    };
    let mut options = tokens(&declaration.file);
    options.extend(take_shared_options(&mut declaration.records));
    let remarks = comments(declaration.remarks.iter().chain(&declaration.unused.remark()));
    let (own_remarks, body) = match &declaration.records[..] {
        [record] => {
            options.extend(record_options(record));
            let fields = fields(record, &quote!(pub));
            (comments(&record.remarks), quote!(struct #name { #fields }))
        }
        records => {
            let mut names = Names::default();
            let variants = records.iter().map(|record| {
                let name = names.of_type(&record.name, "Record");
                let (remarks, fields) = (comments(&record.remarks), fields(record, &quote!()));
                let options = attribute(&record_options(record));
                quote!(#remarks #options #name { #fields })
            });
            (quote!(), quote!(enum #name { #(#variants,)* }))
        }
    };
    let options = attribute(&options);
    quote! {
        #remarks #own_remarks
        #[derive(Debug, Clone, PartialEq, flatfile::FlatFile)]
        #options
        pub #body
    }
}

/// What a package must depend on to compile the declaration, beyond flatfile itself.
pub fn crates(declaration: &Declaration) -> Vec<&'static str> {
    let columns = || declaration.records.iter().flat_map(|record| &record.columns);
    let crates = [(Kind::Moment, "jiff"), (Kind::Decimal, "rust_decimal")].into_iter();
    let crates = crates.filter(|(kind, _)| columns().any(|column| column.kind == *kind));
    crates.map(|(_, name)| name).collect()
}

fn tokens(options: &impl Options) -> Vec<TokenStream> {
    options.declared().into_iter().map(|option| option.1).collect()
}

fn comments<'a>(remarks: impl IntoIterator<Item = &'a String>) -> TokenStream {
    remarks.into_iter().map(|remark| comment(remark)).collect()
}

/// An option that suits every type, and that every column has, is said once.
fn take_shared_options(records: &mut [Record]) -> Vec<TokenStream> {
    let columns = records.iter_mut().flat_map(|record| &mut record.columns);
    let mut values: Vec<&mut ValueOptions> = columns.map(|column| &mut column.value).collect();
    let mut shared = values.first().map(|value| value.declared()).unwrap_or_default();
    shared.retain(|(name, option)| {
        let is_same = |other: &TokenStream| other.to_string() == option.to_string();
        Suits::All.options().contains(name)
            && values.iter().all(|value| tokens(&**value).iter().any(is_same))
    });
    // On the type, this one would need `null_char` there too.
    if !shared.iter().any(|option| option.0 == "null_char") {
        shared.retain(|option| option.0 != "repeat_null");
    }
    for (name, _) in &shared {
        values.iter_mut().for_each(|value| value.reset(name));
    }
    shared.into_iter().map(|option| option.1).collect()
}

fn record_options(record: &Record) -> Vec<TokenStream> {
    let tags = record.tags.iter().map(|(start, value)| {
        let start = number(start + 1);
        quote!(tag(start = #start, value = #value))
    });
    tags.chain(record.length.map(number).map(|length| quote!(record_length = #length))).collect()
}

fn fields(record: &Record, visibility: &TokenStream) -> TokenStream {
    let mut names = Names::default();
    let idents: Vec<_> =
        record.columns.iter().map(|column| names.of_field(&column.name, "column")).collect();
    let mut taken: HashSet<_> = idents.iter().map(Ident::to_string).collect();
    let mut fields = TokenStream::new();
    for (column, ident) in record.columns.iter().zip(&idents) {
        let (name, mut remarks, mut options) = (&column.name, column.remarks.clone(), Vec::new());
        if ident != name && !name.is_empty() {
            match taken.insert(name.clone()) {
                true => options.push(quote!(rename = #name)),
                false => remarks.push(format!("The export names this column {name:?} too.")),
            }
        }
        options.extend(place(column, &idents).into_iter().flatten());
        options.extend(tokens(&column.value));
        match column.default.map(|text| default(column, text).ok_or(text)) {
            Some(Ok(value)) if column.is_optional => options.push(quote!(default = Some(#value))),
            Some(Ok(value)) => options.push(quote!(default = #value)),
            Some(Err(text)) => remarks.push(format!("No attribute for the default {text:?}.")),
            None => {}
        }
        remarks.extend(column.unused.remark());
        let (remarks, options, plain) = (comments(&remarks), attribute(&options), type_of(column));
        let full = if column.is_optional { quote!(Option<#plain>) } else { plain };
        fields.extend(quote!(#remarks #options #visibility #ident: #full,));
    }
    for (name, counter) in &record.counters {
        let (option, plain) = match counter {
            Counter::Row => (quote!(row_number), quote!(u64)),
            Counter::RowOfFile => (quote!(row_number = "per_file"), quote!(u64)),
            Counter::FileName => (quote!(file_name), quote!(String)),
        };
        let ident = names.of_field(name, "origin");
        fields.extend(quote!(#[flatfile(#option)] #visibility #ident: #plain,));
    }
    fields
}

fn place(column: &Column, idents: &[Ident]) -> [Option<TokenStream>; 4] {
    let width = column.width.map(number).map(|width| quote!(width = #width));
    [
        column.redefines.map(|index| &idents[index]).map(|field| quote!(redefines = #field)),
        column.start.map(|start| number(start + 1)).map(|start| quote!(start = #start)),
        column.picture.as_ref().map(|picture| quote!(pic = #picture)).or(width),
        column.align.map(|align| align.spelled()).map(|align| quote!(align = #align)),
    ]
}

fn type_of(column: &Column) -> TokenStream {
    match (column.kind, column.value.format) {
        (Kind::Bytes, _) => quote!(Vec<u8>),
        (Kind::Bool, _) => quote!(bool),
        (Kind::Integer(name) | Kind::Float(name), _) => {
            let name = format_ident!("{name}");
            quote!(#name)
        }
        (Kind::Decimal, _) => quote!(rust_decimal::Decimal),
        (Kind::Moment, Some([pattern])) => match (pattern.has_date(), pattern.has_time()) {
            _ if pattern.has_offset() => quote!(jiff::Timestamp),
            (true, true) => quote!(jiff::civil::DateTime),
            (true, false) => quote!(jiff::civil::Date),
            (false, _) => quote!(jiff::civil::Time),
        },
        (Kind::Text | Kind::Moment, _) => quote!(String),
    }
}

/// The expression for a default, if it is text or a number whose notation leaves no doubt.
fn default(column: &Column, text: &str) -> Option<TokenStream> {
    let (mark, digits) = (column.value.decimal_mark(), text.trim());
    let is_plain = digits.chars().all(|c| c.is_ascii_digit() || c == '-' || c == mark);
    let digits = is_plain.then(|| digits.replace(mark, "."));
    let literal = match column.kind {
        _ if column.redefines.is_some() => return None,
        Kind::Text => return Some(quote!(String::from(#text))),
        Kind::Integer("i64") => Literal::i64_unsuffixed(digits?.parse().ok()?),
        Kind::Float("f64") => {
            Literal::f64_unsuffixed(digits?.parse().ok().filter(|number: &f64| number.is_finite())?)
        }
        _ => return None,
    };
    Some(quote!(#literal))
}
