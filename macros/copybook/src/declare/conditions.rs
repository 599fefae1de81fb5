//! Level 88 as methods. One whose answer the fields cannot give has no method.

use super::Declarer;
use super::column::{Column, Kind};
use super::group::{Members, Surroundings};
use super::names::{docs, ident};
use super::values::text;
use crate::parse::{Condition, Literal};
use crate::tree::{Item, is_display};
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
        let (index, field) = access(item, Some(field));
        for condition in &item.entry.conditions {
            let body = match (column.kind, column.is_optional) {
                (Kind::Text, _) if column.picture.mask.is_some() => None,
                (Kind::Text, is_optional) => {
                    let value = if is_optional {
                        quote!(#field.as_deref().unwrap_or(""))
                    } else {
                        quote!(#field)
                    };
                    let (usage, width) = (column.picture.usage, column.characters());
                    if column.picture.is_justified {
                        let format = placeholder(column).unwrap_or_default();
                        self.formatted_test(condition, &format, &[value], usage, width)
                    } else {
                        self.text_test(condition, &value, usage, width)
                    }
                }
                (Kind::Numeral | Kind::Foreign, _) => None,
                _ => self.number_test(condition, &field, column),
            };
            self.add_method(condition, &index, body, members);
        }
    }

    /// A group's condition is about the text of its columns, which are those from `first` on.
    /// It has no `field` if its columns stand in the struct that gets the method.
    pub fn group_conditions(
        &mut self,
        group: &Item,
        field: Option<&Ident>,
        first: usize,
        members: &mut Members<'c>,
        from: &Surroundings<'c>,
    ) {
        if group.entry.conditions.is_empty() {
            return;
        }
        let (index, holder) = access(group, field);
        let (mut format, mut values, mut length) = (String::new(), Vec::new(), 0);
        for known in &self.columns[first..] {
            let column = &known.column;
            if let (Some(path), Some(placeholder)) =
                (known.path_from(&from.path), placeholder(column))
                && !column.is_optional
                && is_display(&column.picture)
            {
                format += &placeholder;
                values.push(quote!(#holder.#path));
                length += column.picture.width;
            }
        }
        if length != group.areas().map(super::area::room).sum() {
            return;
        }
        for condition in &group.entry.conditions {
            let body = self.formatted_test(condition, &format, &values, Usage::Text, length);
            self.add_method(condition, &index, body, members);
        }
    }

    fn formatted_test(
        &mut self,
        condition: &Condition,
        format: &str,
        values: &[TokenStream],
        usage: Usage,
        width: usize,
    ) -> Option<TokenStream> {
        // A width in a format has 16 bits.
        u16::try_from(width).ok()?;
        let test = self.text_test(condition, &quote!(text), usage, width)?;
        Some(quote!(let text = format!(#format, #(#values),*); #test))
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
            ident(&members.method_names.claim(&name, "_")),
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
        usage: Usage,
        width: usize,
    ) -> Option<TokenStream> {
        let encoding = &self.file.encoding;
        // Where HIGH-VALUES is no character, it still is above all that are.
        let spelled = |literal: &Literal| {
            text(literal, usage, width, encoding)
                .or_else(|| literal.is_high().then(|| char::MAX.into()))
        };
        let (mut singles, mut tests, width) =
            (Vec::new(), Vec::new(), Token::usize_unsuffixed(width));
        for (first, last) in &condition.values {
            let first = spelled(first)?;
            match last {
                None => singles.push(first),
                Some(last) => {
                    let last = spelled(last)?;
                    let key = |text: TokenStream| match usage {
                        Usage::Text => Some(quote!(sort_key(#text, #width))),
                        Usage::National => {
                            let padded = quote!(#text.encode_utf16().chain(std::iter::repeat(32)));
                            Some(quote!(Vec::from_iter(#padded.take(#width))))
                        }
                        _ => None,
                    };
                    let (first, last, value) =
                        (key(quote!(#first))?, key(quote!(#last))?, key(quote!(value))?);
                    tests.push(quote!((#first..=#last).contains(&#value)));
                }
            }
        }
        self.sorts_text |= usage == Usage::Text && !tests.is_empty();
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
            if first.is_void() && last.is_none() {
                // These bytes are a value of a binary number, and not the lack of one.
                let is_binary = matches!(
                    column.picture.usage,
                    Usage::Binary | Usage::FullBinary | Usage::Float
                );
                if is_binary && !column.is_optional {
                    return None;
                }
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
            Some(quote! {
                let Some(value) = #field else { return #takes_null };
                let value = #value;
                #(#tests)||*
            })
        } else {
            let value = widened(field.clone());
            (!tests.is_empty()).then(|| quote!(let value = #value; #(#tests)||*))
        }
    }
}

/// A method's parameter, if the item repeats, and the expression for the item.
fn access(item: &Item, field: Option<&Ident>) -> (TokenStream, TokenStream) {
    match (field, item.table()) {
        (None, _) => (quote!(), quote!(self)),
        (Some(field), None) => (quote!(), quote!(self.#field)),
        (Some(field), Some(_)) => (quote!(, index: usize), quote!(self.#field[index])),
    }
}

/// What `format!` takes to give the column's characters, if it can.
fn placeholder(column: &Column) -> Option<String> {
    match column.kind {
        Kind::Text if column.picture.mask.is_none() => {
            let side = if column.picture.is_justified { '>' } else { '<' };
            Some(format!("{{:{side}{}}}", column.characters()))
        }
        Kind::Integer if column.is_plain_digits() => {
            Some(format!("{{:0{}}}", column.picture.width))
        }
        _ => None,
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
