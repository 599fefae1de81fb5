//! Level 88 as methods. One whose answer the fields cannot give has no method.

use super::Declarer;
use super::column::{Column, Kind};
use super::group::{Members, Surroundings};
use super::names::{claim, docs, ident};
use super::values::{number, text};
use crate::parse::{Condition, Literal};
use crate::tree::Item;
use flatfile_dialect::{Encoding, Usage};
use proc_macro2::{Ident, Literal as Token, TokenStream};
use quote::quote;

impl<'c> Declarer<'c> {
    pub fn conditions(
        &mut self,
        item: &Item,
        column: &Column,
        field: &Ident,
        members: &mut Members<'c>,
    ) {
        let (index, field) = match item.table() {
            Some(_) => (quote!(, index: usize), quote!(self.#field[index])),
            None => (quote!(), quote!(self.#field)),
        };
        for condition in &item.entry.conditions {
            let body = match (column.kind, column.is_optional) {
                (Kind::Text, _) if column.picture.mask.is_some() => None,
                (Kind::Text, is_optional) => {
                    let value = if is_optional {
                        quote!(#field.as_deref().unwrap_or(""))
                    } else {
                        quote!(#field)
                    };
                    self.text_test(condition, &value, column.characters())
                }
                (Kind::Numeral | Kind::Foreign, _) => None,
                _ => self.number_test(condition, &field, column),
            };
            self.add_method(condition, &index, body, members);
        }
    }

    /// A group's condition is about the text of its columns, which are those from `first` on.
    pub fn group_conditions(
        &mut self,
        group: &Item,
        first: usize,
        members: &mut Members<'c>,
        from: &Surroundings<'c>,
    ) {
        if group.entry.conditions.is_empty() {
            return;
        }
        let (mut format, mut paths, mut length) = (String::new(), Vec::new(), 0);
        for known in &self.columns[first..] {
            let (Some(path), Column { picture, kind, is_optional: false, .. }) =
                (known.path_from(&from.path), &known.column)
            else {
                continue;
            };
            let is_plain_digits = picture.usage == Usage::Zoned
                && picture.sign.is_none()
                && picture.scale == 0
                && !picture.point;
            format += &match kind {
                Kind::Text
                    if picture.usage == Usage::Text
                        && picture.mask.is_none()
                        && !picture.is_justified =>
                {
                    format!("{{:<{}}}", picture.width)
                }
                Kind::Integer if is_plain_digits => format!("{{:0{}}}", picture.width),
                _ => continue,
            };
            paths.push(path);
            length += picture.width;
        }
        // A width in a format has 16 bits.
        if length != group.size || length > usize::from(u16::MAX) {
            return;
        }
        for condition in &group.entry.conditions {
            let test = self.text_test(condition, &quote!(text), length);
            let body =
                test.map(|test| quote!(let text = format!(#format, #(self.#paths),*); #test));
            self.add_method(condition, &quote!(), body, members);
        }
    }

    fn add_method(
        &self,
        condition: &Condition,
        index: &TokenStream,
        body: Option<TokenStream>,
        members: &mut Members<'c>,
    ) {
        let name = self.naming.snake(&condition.name);
        let name = format!("is_{}", name.strip_prefix("is_").unwrap_or(&name));
        let (name, docs) = (
            ident(&claim(&mut members.method_names, &name, "_")),
            docs(&condition.name, &condition.comments),
        );
        members
            .methods
            .extend(body.map(|body| quote!(#docs pub fn #name(&self #index) -> bool { #body })));
    }

    fn text_test(
        &mut self,
        condition: &Condition,
        value: &TokenStream,
        width: usize,
    ) -> Option<TokenStream> {
        let encoding = &self.file.encoding;
        // Where HIGH-VALUES is no character, it still is above all that are.
        let spelled = |literal: &Literal| {
            let is_high = *literal == Literal::All(Box::new(Literal::Bytes(vec![0xFF])));
            text(literal, width, encoding).or_else(|| is_high.then(|| char::MAX.into()))
        };
        let (mut singles, mut tests, width) =
            (Vec::new(), Vec::new(), Token::usize_unsuffixed(width));
        for (first, last) in &condition.values {
            let first = spelled(first)?;
            match last {
                None => singles.push(first),
                Some(last) => {
                    let last = spelled(last)?;
                    tests.push(quote!((sort_key(#first, #width)..=sort_key(#last, #width)).contains(&sort_key(value, #width))));
                }
            }
        }
        self.sorts_text |= !tests.is_empty();
        tests.extend((!singles.is_empty()).then(|| quote!([#(#singles),*].contains(&value))));
        Some(quote!(let value = #value.trim_end_matches(' '); #(#tests)||*))
    }

    fn number_test(
        &self,
        condition: &Condition,
        field: &TokenStream,
        column: &Column,
    ) -> Option<TokenStream> {
        let (mut tests, mut takes_null) = (Vec::new(), false);
        for (first, last) in &condition.values {
            if matches!((first, last), (Literal::All(_), None)) && number(first).is_none() {
                takes_null = true;
                continue;
            }
            let first = self.number_as(first, column)?;
            tests.push(match last {
                None => quote!(value == #first),
                Some(last) => {
                    let last = self.number_as(last, column)?;
                    quote!((#first..=#last).contains(&value))
                }
            });
        }
        // A condition may have values that the field's own type lacks.
        let widened =
            |value| if column.kind == Kind::Integer { quote!(#value as i128) } else { value };
        if column.is_optional && tests.is_empty() {
            Some(quote!(#field.is_none()))
        } else if column.is_optional {
            let value = widened(quote!(value));
            Some(
                quote!(let Some(value) = #field else { return #takes_null }; let value = #value; #(#tests)||*),
            )
        } else {
            let value = widened(field.clone());
            (!tests.is_empty()).then(|| quote!(let value = #value; #(#tests)||*))
        }
    }
}

/// The function by which THRU compares text in the order of the file's encoding.
pub fn sort_key(encoding: &Encoding) -> TokenStream {
    let order: String = (0..=u8::MAX).filter_map(|byte| encoding.character(byte)).collect();
    quote! {
        #[doc = " Puts text in the order of the file's encoding."]
        fn sort_key(text: &str, width: usize) -> Vec<usize> {
            const ORDER: &str = #order;
            let padded = text.chars().chain(std::iter::repeat(' ')).take(width);
            padded.map(|letter| ORDER.find(letter).unwrap_or(ORDER.len() + letter as usize)).collect()
        }
    }
}
