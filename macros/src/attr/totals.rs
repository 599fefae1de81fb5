//! The syntax of `totals`: control fields, and the expressions that they must equal.

use super::Settings;
use super::values::{items, member_name};
use proc_macro2::{Span, TokenStream};
use std::fmt::{self, Display, Formatter};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::token::Paren;
use syn::{Error, Ident, LitInt, Member, Token};

/// `field = expression`.
pub struct Total {
    pub field: Access,
    pub expression: Expression,
}

pub enum Expression {
    Number(i128),
    Term(Term),
    /// With `+`, `-` or `*`.
    Binary(Box<Expression>, char, Box<Expression>),
    Remainder(Box<Expression>, u64),
    DivCeil(Box<Expression>, u64),
    Abs(Box<Expression>),
    Parenthesized(Box<Expression>),
}

#[derive(PartialEq)]
pub struct Term {
    pub kind: Kind,
    /// Empty for `*`.
    pub sources: Vec<Source>,
    pub since: Since,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Count,
    Sum,
    Field,
}

#[derive(PartialEq)]
pub enum Since {
    /// Since the variant that has the total.
    Control,
    Latest(Ident),
    Start,
}

#[derive(PartialEq)]
pub struct Source {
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

impl Parse for Source {
    fn parse(input: ParseStream) -> syn::Result<Source> {
        let variant = input.parse()?;
        Ok(Source {
            variant,
            access: input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?,
        })
    }
}

impl Parse for Total {
    fn parse(input: ParseStream) -> syn::Result<Total> {
        let field: Access = input.parse()?;
        if let Some((method, _)) = field.0.iter().find(|&&(_, is_call)| is_call) {
            return Err(Error::new_spanned(method, "a total is set in a field, not in a method"));
        }
        input.parse::<Token![=]>()?;
        Ok(Total { field, expression: input.parse()? })
    }
}

impl Parse for Expression {
    /// Reads up to a comma, or to the end.
    fn parse(input: ParseStream) -> syn::Result<Expression> {
        let mut left = product(input)?;
        while !input.is_empty() && !input.peek(Token![,]) {
            let operator = if input.parse::<Option<Token![+]>>()?.is_some() {
                '+'
            } else if input.parse::<Option<Token![-]>>()?.is_some() {
                '-'
            } else {
                return Err(input.error("expected `+`, `-`, `*`, `%` or `,`"));
            };
            left = Expression::Binary(left.into(), operator, product(input)?.into());
        }
        Ok(left)
    }
}

fn product(input: ParseStream) -> syn::Result<Expression> {
    let mut left = operand(input)?;
    loop {
        left = if input.parse::<Option<Token![*]>>()?.is_some() {
            Expression::Binary(left.into(), '*', operand(input)?.into())
        } else if input.parse::<Option<Token![%]>>()?.is_some() {
            Expression::Remainder(left.into(), divisor(input, "`%` takes")?)
        } else {
            return Ok(left);
        };
    }
}

fn operand(input: ParseStream) -> syn::Result<Expression> {
    const OPERANDS: &str = "a total is made of `count(A, …)`, `sum(A.field, …)`, `A.field`, \
        whole numbers, `abs(a)` and `div_ceil(a, n)`";
    let inside;
    if input.peek(LitInt) {
        return input.parse::<LitInt>()?.base10_parse().map(Expression::Number);
    } else if input.peek(Paren) {
        syn::parenthesized!(inside in input);
        return Ok(Expression::Parenthesized(Box::new(inside.parse()?)));
    } else if input.peek(Ident) && input.peek2(Token![.]) {
        let sources = vec![input.parse()?];
        return Ok(Expression::Term(Term { kind: Kind::Field, sources, since: Since::Start }));
    } else if !(input.peek(Ident) && input.peek2(Paren)) {
        return Err(input.error(OPERANDS));
    }
    let function: Ident = input.parse()?;
    syn::parenthesized!(inside in input);
    match function.to_string().as_str() {
        "count" => term(&inside, &function, Kind::Count).map(Expression::Term),
        "sum" => term(&inside, &function, Kind::Sum).map(Expression::Term),
        "abs" => Ok(Expression::Abs(Box::new(inside.parse()?))),
        "div_ceil" => {
            let dividend = Box::new(inside.parse()?);
            inside.parse::<Option<Token![,]>>()?;
            let divisor = divisor(&inside, "`div_ceil` divides by")?;
            inside.parse::<Option<Token![,]>>()?;
            Ok(Expression::DivCeil(dividend, divisor))
        }
        _ => Err(Error::new(function.span(), OPERANDS)),
    }
}

/// What stands between the parentheses of `count` or `sum`.
fn term(input: ParseStream, function: &Ident, kind: Kind) -> syn::Result<Term> {
    const USAGE: &str = "`count` takes variants, as in `count(A, B)`, and `sum` their fields, \
        as in `sum(A.cents)`";
    let mut sources = Vec::new();
    if input.is_empty() {
        return Err(Error::new(function.span(), USAGE));
    } else if kind == Kind::Sum || input.parse::<Option<Token![*]>>()?.is_none() {
        loop {
            if !input.peek(Ident) {
                return Err(input.error(USAGE));
            }
            let source: Source = input.parse()?;
            if source.access.is_some() != (kind == Kind::Sum) {
                return Err(Error::new(source.variant.span(), USAGE));
            }
            sources.push(source);
            if input.parse::<Option<Token![,]>>()?.is_none() || input.is_empty() {
                break;
            }
        }
    }
    Ok(Term { kind, sources, since: since(input)? })
}

fn since(input: ParseStream) -> syn::Result<Since> {
    if input.is_empty() {
        return Ok(Since::Control);
    }
    let span = input.span();
    if !input.parse::<Ident>().is_ok_and(|word| word == "since") {
        return Err(Error::new(span, "expected `since` or `)`"));
    } else if !input.peek(Ident) {
        return Err(input.error("`since` takes a variant, or `start`"));
    }
    let name: Ident = input.parse()?;
    Ok(if name == "start" { Since::Start } else { Since::Latest(name) })
}

fn divisor(input: ParseStream, subject: &str) -> syn::Result<u64> {
    let span = input.span();
    let number = input.parse::<LitInt>().and_then(|number| number.base10_parse());
    let misuse = || Error::new(span, format!("{subject} a number from 1 to {}", u64::MAX));
    number.ok().filter(|&number| number > 0).ok_or_else(misuse)
}

/// Puts parentheses around the list, so that an early end is reported at its last token.
fn enclosed(list: TokenStream) -> TokenStream {
    let last = list.clone().into_iter().last().map_or(Span::call_site(), |token| token.span());
    quote::quote_spanned!(last=> (#list))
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
    let parse = |input: ParseStream| {
        let inside;
        syn::parenthesized!(inside in input);
        items(&inside, &Total::parse)
    };
    list.and_then(|list| parse.parse2(enclosed(list)))
        .map_err(|error| settings.fail(error))
        .unwrap_or_default()
}

impl Expression {
    /// From left to right.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Expression::Number(_) => Vec::new(),
            Expression::Term(term) => vec![term],
            Expression::Binary(left, _, right) => [left.terms(), right.terms()].concat(),
            Expression::Remainder(inner, _)
            | Expression::DivCeil(inner, _)
            | Expression::Abs(inner)
            | Expression::Parenthesized(inner) => inner.terms(),
        }
    }

    /// The field of an earlier record, if that stands alone.
    pub fn lone_field(&self) -> Option<&Source> {
        match self {
            Expression::Term(Term { kind: Kind::Field, sources, .. }) => sources.first(),
            Expression::Parenthesized(inner) => inner.lone_field(),
            _ => None,
        }
    }
}

impl Display for Expression {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Expression::Number(number) => write!(formatter, "{number}"),
            Expression::Term(term) => write!(formatter, "{term}"),
            Expression::Binary(left, sign, right) => write!(formatter, "{left} {sign} {right}"),
            Expression::Remainder(inner, divisor) => write!(formatter, "{inner} % {divisor}"),
            Expression::DivCeil(inner, divisor) => {
                write!(formatter, "div_ceil({inner}, {divisor})")
            }
            Expression::Abs(inner) => write!(formatter, "abs({inner})"),
            Expression::Parenthesized(inner) => write!(formatter, "({inner})"),
        }
    }
}

impl Display for Term {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let spell = |Source { variant, access }: &Source| match access {
            Some(access) => format!("{}.{access}", variant.unraw()),
            None => variant.unraw().to_string(),
        };
        let sources = self.sources.iter().map(spell).collect::<Vec<_>>().join(", ");
        let since = match &self.since {
            Since::Control => String::new(),
            Since::Latest(variant) => format!(" since {}", variant.unraw()),
            Since::Start => " since start".into(),
        };
        match self.kind {
            Kind::Count if sources.is_empty() => write!(formatter, "count(*{since})"),
            Kind::Count => write!(formatter, "count({sources}{since})"),
            Kind::Sum => write!(formatter, "sum({sources}{since})"),
            Kind::Field => write!(formatter, "{sources}"),
        }
    }
}

impl Display for Access {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let spell = |(member, is_call): &(Member, bool)| {
            member_name(member) + if *is_call { "()" } else { "" }
        };
        formatter.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join("."))
    }
}
