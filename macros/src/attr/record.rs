//! The options of one record type: tags, literals and totals.

use super::values::{OPTION, items, position};
use super::{Setting, Settings};
use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};

use syn::{Ident, Lit, Member, Token};

pub struct Constant {
    pub start: usize,
    pub value: Value,
    pub is_tag: bool,
    pub culprit: TokenStream,
}

pub enum Value {
    Text(String),
    Bytes(Vec<u8>),
}

pub fn constants(settings: &Settings) -> Vec<Constant> {
    let constant = |setting: &Setting| {
        let is_tag = setting.name == "tag";
        if is_tag && setting.list.is_none() {
            return Some(Constant {
                start: 0,
                value: settings.value(setting, &value)?,
                is_tag,
                culprit: setting.culprit(),
            });
        }
        let parts = settings.inside(setting, &["start", "value"]);
        if !(parts.is_flawed() || parts.has("start") && parts.has("value")) {
            settings.fail(syn::Error::new(
                setting.ident.span(),
                format!("write `{}(start = n, value = \"…\")`", setting.name),
            ));
        }
        let (start, value) = (parts.get("start", position), parts.get("value", value));
        Some(Constant {
            start: start?,
            value: value?,
            is_tag,
            culprit: parts.find("value")?.culprit(),
        })
    };
    settings
        .iter()
        .filter(|setting| setting.name == "tag" || setting.name == "literal")
        .filter_map(constant)
        .collect()
}

fn value(input: ParseStream) -> syn::Result<Value> {
    let span = input.span();
    match input.parse() {
        Ok(Lit::Str(text)) if !text.value().is_empty() => Ok(Value::Text(text.value())),
        Ok(Lit::Char(character)) => Ok(Value::Text(character.value().into())),
        Ok(Lit::ByteStr(bytes)) if !bytes.value().is_empty() => Ok(Value::Bytes(bytes.value())),
        Ok(Lit::Byte(byte)) => Ok(Value::Bytes(vec![byte.value()])),
        _ => Err(syn::Error::new(
            span,
            format!("{OPTION} takes a string or a byte string that is not empty"),
        )),
    }
}

/// `field = count(A, B)` or `field = sum(A.x, B.y()) % n`.
pub struct Total {
    pub field: Access,
    pub is_count: bool,
    pub terms: Vec<Term>,
    pub modulus: Option<u64>,
}

#[derive(PartialEq)]
pub struct Term {
    pub variant: Ident,
    /// Absent in a count.
    pub access: Option<Access>,
}

/// Fields and method calls, joined by dots.
#[derive(PartialEq)]
pub struct Access(pub Vec<(Member, bool)>);

impl Parse for Access {
    fn parse(input: ParseStream) -> syn::Result<Access> {
        let step = |input: ParseStream| {
            let (member, is_call) = (input.parse()?, input.peek(syn::token::Paren));
            if is_call {
                let _arguments;
                syn::parenthesized!(_arguments in input);
            }
            Ok((member, is_call))
        };
        let mut steps = vec![step(input)?];
        while input.peek(Token![.]) {
            input.parse::<Token![.]>()?;
            steps.push(step(input)?);
        }
        Ok(Access(steps))
    }
}

impl Parse for Term {
    fn parse(input: ParseStream) -> syn::Result<Term> {
        let variant = input.parse()?;
        Ok(Term {
            variant,
            access: input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?,
        })
    }
}

impl Parse for Total {
    fn parse(input: ParseStream) -> syn::Result<Total> {
        let field: Access = input.parse()?;
        input.parse::<Token![=]>()?;
        let function: Ident = input.parse()?;
        let is_count = function == "count";
        if (!is_count && function != "sum") || field.0.iter().any(|&(_, is_call)| is_call) {
            return Err(syn::Error::new(
                function.span(),
                "a total is `field = count(A, …)` or `field = sum(A.field, …)`",
            ));
        }
        let list;
        syn::parenthesized!(list in input);
        let terms = items(&list, &Term::parse)?;
        let misfit =
            terms.iter().find(|term| term.access.is_some() == is_count).map(|term| &term.variant);
        if let Some(culprit) = misfit.or(terms.is_empty().then_some(&function)) {
            return Err(syn::Error::new(
                culprit.span(),
                "`count` takes variants, as in `count(A, B)`, and `sum` their fields, as in `sum(A.cents)`",
            ));
        }
        let modulus = input.parse::<Option<Token![%]>>()?.map(|_| modulus(input)).transpose()?;
        Ok(Total { field, is_count, terms, modulus })
    }
}

fn modulus(input: ParseStream) -> syn::Result<u64> {
    let span = input.span();
    let number = input.parse::<syn::LitInt>().and_then(|number| number.base10_parse());
    let misuse = || syn::Error::new(span, format!("`%` takes a number from 1 to {}", u64::MAX));
    number.ok().filter(|&number| number > 0).ok_or_else(misuse)
}

pub fn totals(settings: &Settings) -> Vec<Total> {
    let Some(setting) = settings.find("totals") else { return Vec::new() };
    let misuse = || {
        syn::Error::new(
            setting.ident.span(),
            "write `totals(field = count(A), other = sum(A.field))`",
        )
    };
    let list = setting.list.clone().filter(|list| !list.is_empty()).ok_or_else(misuse);
    let parse = |input: ParseStream| items(input, &Total::parse);
    list.and_then(|list| parse.parse2(list))
        .map_err(|error| settings.fail(error))
        .unwrap_or_default()
}
