//! The syntax of `when`, and of the paths that `by` and `count` take.

use super::values::{OPTION, member, member_name};
use flatfile_dialect::When;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Error, Lit, Member, Result, Token};

pub struct FieldPath {
    /// How often it begins with `super`.
    pub supers: usize,
    /// At least one.
    pub members: Vec<Member>,
}

impl FieldPath {
    pub fn parse(input: ParseStream) -> Result<FieldPath> {
        let mut supers = 0;
        while input.parse::<Option<Token![super]>>()?.is_some() {
            input.parse::<Token![.]>()?;
            supers += 1;
        }
        let mut members = vec![member(input)?];
        while input.parse::<Option<Token![.]>>()?.is_some() {
            members.push(member(input)?);
        }
        Ok(FieldPath { supers, members })
    }

    /// The member that it begins with, if that is in the same struct.
    pub fn first(&self) -> Option<&Member> {
        self.members.first().filter(|_| self.supers == 0)
    }

    /// The member that it names, if that is in the same struct.
    pub fn sibling(&self) -> Option<&Member> {
        self.first().filter(|_| self.members.len() == 1)
    }

    pub fn names(&self) -> Vec<String> {
        let supers = std::iter::repeat_n("super".to_owned(), self.supers);
        supers.chain(self.members.iter().map(member_name)).collect()
    }
}

/// A value or a range, with the span of its start.
pub fn when(input: ParseStream) -> Result<(When, Span)> {
    let span = input.span();
    let first = value(input)?;
    if !input.peek(Token![..]) {
        return Ok((first, span));
    }
    let dots = input.parse::<Token![..=]>().map_err(|error| {
        Error::new(error.span(), "write a range with both its ends, as `1..=5`")
    })?;
    match (first, value(input)?) {
        (When::Text(first, _), When::Text(last, _)) => Ok((When::Text(first, last), span)),
        (When::Number(first, _), When::Number(last, _)) => Ok((When::Number(first, last), span)),
        _ => Err(Error::new(dots.span(), "the ends of a range are both strings or both integers")),
    }
}

fn value(input: ParseStream) -> Result<When> {
    let span = input.span();
    let text = |text: String| {
        let text = text.leak().trim_end_matches(' ');
        When::Text(text, text)
    };
    match input.parse() {
        Ok(Lit::Str(literal)) => Ok(text(literal.value())),
        Ok(Lit::Char(literal)) => Ok(text(literal.value().into())),
        Ok(Lit::Int(literal)) => literal.base10_parse().map(|number| When::Number(number, number)),
        _ => {
            Err(Error::new(span, format!("{OPTION} takes strings or integers, or ranges of them")))
        }
    }
}
