//! From a survey to a struct, with a comment wherever the sample could not decide.

mod field;
mod file;

use super::rows::Row;
use super::sample::Sample;
use super::survey::Survey;
use super::types;
use crate::names::Names;
use crate::rust::{attribute, comment};
use flatfile::Compression;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::{BTreeSet, HashSet};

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
    file::dialect_options(sample, survey, &mut file);
    file::margin_options(survey, goes_by_names, &mut file);

    let types = types::settled(survey, &names);
    let nulls_of_values = field::nulls_of_values(survey, &types);
    let (mut idents, mut crates, mut fields) = (Names::default(), BTreeSet::new(), Vec::new());
    for (index, (column, own)) in survey.columns.iter().zip(&types).enumerate() {
        let (name, mut field) = (names[index], Notes::default());
        let ident = idents.of_field(name, &format!("column_{}", index + 1));
        if goes_by_names && ident != name {
            field.options.push(quote!(rename = #name));
        } else if !name.is_empty() && !name.eq_ignore_ascii_case(&ident.to_string()) {
            field.comments.push(format!("In the header: {name}"));
        }
        field::width_options(survey, index, &mut field);
        let type_name = field::type_options(column, own, &mut field);
        crates.extend(type_name.split_once("::").map(|(home, _)| home));
        let is_text = type_name == "String";
        if is_text && column.has_leading_blank && !survey.widths.is_empty() {
            field.options.push(quote!(trim));
        }
        let has_nulls = field::null_options(column, is_text, &nulls_of_values, &mut field);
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
