//! The forms that an option's value takes.
//!
//! Texts are leaked. The option types borrow theirs so that generated code can hold them as
//! constants, and what a derive leaks is a few bytes for each option.

use flatfile_dialect::{Choice, Symbol};
use syn::parse::ParseStream;
use syn::{Error, Lit, Result, Token};

/// In a message, stands for the option's name.
pub const OPTION: &str = "<option>";

/// Widths and counts up to this leave room to add and multiply them.
const LARGEST: usize = i32::MAX as usize;

fn literal<T>(input: ParseStream, wanted: &str, convert: &dyn Fn(Lit) -> Option<T>) -> Result<T> {
    let span = input.span();
    if let Ok(literal) = input.parse()
        && let Some(value) = convert(literal)
    {
        return Ok(value);
    }
    Err(Error::new(span, format!("{OPTION} takes {wanted}")))
}

pub fn boolean(input: ParseStream) -> Result<bool> {
    literal(input, "`true` or `false`", &|literal| {
        if let Lit::Bool(flag) = literal { Some(flag.value) } else { None }
    })
}

pub fn text(input: ParseStream) -> Result<&'static str> {
    literal(input, "a string", &as_text)
}

fn as_text(literal: Lit) -> Option<&'static str> {
    match literal {
        Lit::Str(text) => Some(text.value().leak()),
        Lit::Char(character) => Some(character.value().to_string().leak()),
        _ => None,
    }
}

pub fn character(input: ParseStream) -> Result<char> {
    literal(input, "one character", &|literal| as_text(literal)?.parse().ok())
}

fn number_from(least: usize, input: ParseStream) -> Result<usize> {
    literal(input, &format!("a number from {least} to {LARGEST}"), &|literal| {
        let Lit::Int(number) = literal else { return None };
        number.base10_parse().ok().filter(|number| (least..=LARGEST).contains(number))
    })
}

pub fn number(input: ParseStream) -> Result<usize> {
    number_from(0, input)
}

pub fn positive(input: ParseStream) -> Result<usize> {
    number_from(1, input)
}

/// A position counted from 1, as one counted from 0.
pub fn position(input: ParseStream) -> Result<usize> {
    let counted_from_one =
        |error: Error| Error::new(error.span(), format!("{error}: columns are counted from 1"));
    Ok(positive(input).map_err(counted_from_one)? - 1)
}

pub fn word<T: Copy>(words: &[(&str, T)]) -> impl Fn(ParseStream) -> Result<T> {
    move |input| Ok(words[word_index(input, words.len(), &|index| words[index].0)?].1)
}

/// Which of `count` words is given. This is not generic, so that it is compiled once.
fn word_index<'w>(
    input: ParseStream,
    count: usize,
    word: &dyn Fn(usize) -> &'w str,
) -> Result<usize> {
    let mut wanted = String::new();
    for index in 0..count {
        let joint = match index {
            0 => "",
            _ if index + 1 == count => " or ",
            _ => ", ",
        };
        wanted += &format!("{joint}{:?}", word(index));
    }
    literal(input, &wanted, &|literal| {
        let given = as_text(literal)?;
        (0..count).find(|&index| word(index) == given)
    })
}

/// Text that `parse` gives a meaning, or a reason why it has none.
pub fn parsed<T>(
    parse: impl Fn(&'static str) -> std::result::Result<T, String>,
) -> impl Fn(ParseStream) -> Result<T> {
    move |input| {
        let span = input.span();
        parse(text(input)?).map_err(|message| Error::new(span, message))
    }
}

pub fn symbol(input: ParseStream) -> Result<Symbol<'static>> {
    if input.fork().parse::<syn::Ident>().is_ok_and(|name| name == "byte") {
        let code;
        input.parse::<syn::Ident>()?;
        syn::parenthesized!(code in input);
        let spellings =
            "write a byte as \"&h1F\", \"0X1F\", \"#1F\", \"\\\\037\" (octal) or \"31\" (decimal)";
        return parsed(|code| Symbol::parse_code(code).map(Symbol::Byte).ok_or(spellings.into()))(
            &code,
        );
    }
    literal(input, "a char, a string, a byte such as `0x1F`, or `byte(\"…\")`", &|literal| {
        match literal {
            Lit::Byte(byte) => Some(Symbol::Byte(byte.value())),
            Lit::Int(number) => number.base10_parse().ok().map(Symbol::Byte),
            literal => as_text(literal).map(Symbol::Text),
        }
    })
}

/// A symbol or `false`, which ETL tools spell as the code zero.
pub fn choice(input: ParseStream) -> Result<Choice<'static>> {
    if input.fork().parse::<syn::LitBool>().is_ok_and(|flag| !flag.value) {
        return boolean(input).map(|_| Choice::Off);
    }
    let is_code = input.peek(syn::Ident);
    symbol(input).map(|symbol| {
        if is_code && symbol == Symbol::Byte(0) { Choice::Off } else { Choice::Is(symbol) }
    })
}

pub fn one_or_list<T>(
    parse: impl Fn(ParseStream) -> Result<T>,
) -> impl Fn(ParseStream) -> Result<&'static [T]> {
    move |input| {
        if !input.peek(syn::token::Bracket) {
            return Ok(vec![parse(input)?].leak());
        }
        let span = input.span();
        let content;
        syn::bracketed!(content in input);
        let items = items(&content, &parse)?;
        if items.is_empty() {
            Err(Error::new(span, format!("{OPTION} needs at least one item")))
        } else {
            Ok(items.leak())
        }
    }
}

/// All of the input, as items with commas between them and perhaps after the last.
pub fn items<T>(input: ParseStream, parse: &dyn Fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(parse(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}

pub fn member(input: ParseStream) -> Result<syn::Member> {
    let span = input.span();
    let misuse = |_| Error::new(span, format!("{OPTION} takes a field's name, without quotes"));
    input.parse().map_err(misuse)
}

pub fn member_name(member: &syn::Member) -> String {
    match member {
        syn::Member::Named(ident) => syn::ext::IdentExt::unraw(ident).to_string(),
        syn::Member::Unnamed(index) => index.index.to_string(),
    }
}

pub fn path(input: ParseStream) -> Result<syn::ExprPath> {
    let span = input.span();
    input.parse().map_err(|_| Error::new(span, format!("{OPTION} takes a path, without quotes")))
}
