//! The macro's arguments.

use crate::error::{Error, Result};
use proc_macro2::TokenStream;
use quote::quote;
use std::path::PathBuf;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Ident, LitInt, LitStr, Token};

/// How a copybook is read and declared. Most fields are the macro's arguments of the same names.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The copybook.
    pub path: PathBuf,
    /// What `path` and `include` are relative to.
    pub directory: PathBuf,
    /// Where COPY looks, after the directory of the file that it stands in.
    pub include: Vec<PathBuf>,
    /// Texts of the source, each with its replacement.
    pub replacing: Vec<(String, String)>,
    /// The source's form, if it is not to be found out.
    pub form: Option<Form>,
    /// The only record to declare.
    pub record: Option<String>,
    /// What names lose at their start.
    pub strip_prefix: Vec<String>,
    /// How OCCURS DEPENDING ON is stored.
    pub occurs: Option<Occurs>,
    /// The boundary of a SYNC item of 8 bytes, which is 4 or 8.
    pub sync: Option<usize>,
    /// The bytes that make a zoned or packed number null.
    pub nullable: Vec<u8>,
    /// Whether a REDEFINES that nothing else settles becomes views over raw bytes.
    pub redefines_as_views: bool,
    /// Whether text is `&str`.
    pub borrow: bool,
    /// Whether fillers are fields of bytes.
    pub keep_fillers: bool,
    /// Whether point and comma change places in pictures and values.
    pub decimal_point_is_comma: bool,
    /// The path by which declarations name `Decimal`.
    pub decimal: TokenStream,
}

/// Where the code of a source line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// In columns 8 to 72.
    Fixed,
    /// Up to the end of the line.
    Free,
}

/// What becomes of the room that a table's absent items would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurs {
    /// It stays in the table.
    Reserve,
    /// Later fields move up, and the record is shorter.
    Shift,
    /// Later fields move up, and filler ends the record.
    Pad,
}

const ARGUMENTS: [&str; 12] = [
    "include",
    "replacing",
    "form",
    "record",
    "strip_prefix",
    "occurs",
    "sync",
    "nullable",
    "redefines",
    "borrow",
    "keep_fillers",
    "decimal_point_is_comma",
];

impl Settings {
    /// The defaults, for a copybook at this path.
    pub fn new(path: impl Into<PathBuf>) -> Settings {
        Settings {
            path: path.into(),
            decimal: quote!(rust_decimal::Decimal),
            ..Settings::default()
        }
    }

    /// Reads what stands between the macro's parentheses.
    pub fn parse(arguments: TokenStream) -> Result<Settings> {
        let parser = |input: ParseStream| {
            let path = text(input).map_err(|_| {
                input.error("name the copybook first, as in `copybook(\"copy/ACCOUNT.cpy\")`")
            })?;
            let (mut settings, mut given) = (Settings::new(path), Vec::new());
            while !input.is_empty() {
                input.parse::<Token![,]>()?;
                if input.is_empty() {
                    break;
                }
                let name: Ident = input.parse()?;
                if given.contains(&name) {
                    return Err(syn::Error::new(name.span(), format!("`{name}` is given twice")));
                }
                settings.set(&name, input)?;
                given.push(name);
            }
            Ok(settings)
        };
        parser.parse2(arguments).map_err(Error::from)
    }

    fn set(&mut self, name: &Ident, input: ParseStream) -> syn::Result<()> {
        let value = || input.parse::<Token![=]>().map(|_| input);
        match name.to_string().as_str() {
            "borrow" => self.borrow = true,
            "keep_fillers" => self.keep_fillers = true,
            "decimal_point_is_comma" => self.decimal_point_is_comma = true,
            "include" => self.include = list(value()?, |input| text(input).map(PathBuf::from))?,
            "replacing" => self.replacing = list(value()?, pair)?,
            "strip_prefix" => self.strip_prefix = list(value()?, text)?,
            "nullable" => {
                self.nullable = list(value()?, |input| LitInt::parse(input)?.base10_parse())?
            }
            "record" => self.record = Some(text(value()?)?),
            "redefines" => self.redefines_as_views = word(value()?, &[("views", true)])?,
            "form" => {
                self.form = Some(word(value()?, &[("fixed", Form::Fixed), ("free", Form::Free)])?)
            }
            "occurs" => {
                let words =
                    [("reserve", Occurs::Reserve), ("shift", Occurs::Shift), ("pad", Occurs::Pad)];
                self.occurs = Some(word(value()?, &words)?);
            }
            "sync" => {
                let number: LitInt = value()?.parse()?;
                self.sync = number.base10_parse().ok().filter(|bytes| [4, 8].contains(bytes));
                if self.sync.is_none() {
                    return Err(syn::Error::new(number.span(), "`sync` is 4 or 8"));
                }
            }
            other => {
                let message = match other {
                    "encoding" | "terminator" | "rdw" | "compiler" | "line_sequential" => {
                        format!("`{other}` belongs in a `#[flatfile(…)]` below this attribute")
                    }
                    _ => flatfile_dialect::unknown(
                        other,
                        "argument of `copybook`",
                        &ARGUMENTS.map(String::from),
                    ),
                };
                return Err(syn::Error::new(name.span(), message));
            }
        }
        Ok(())
    }
}

fn text(input: ParseStream) -> syn::Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn pair(input: ParseStream) -> syn::Result<(String, String)> {
    let inside;
    syn::parenthesized!(inside in input);
    let old = text(&inside)?;
    inside.parse::<Token![,]>()?;
    Ok((old, text(&inside)?))
}

fn word<T: Copy>(input: ParseStream, words: &[(&str, T)]) -> syn::Result<T> {
    let (span, given) = (input.span(), text(input)?);
    words.iter().find(|(word, _)| *word == given).map(|(_, value)| *value).ok_or_else(|| {
        let words: Vec<_> = words.iter().map(|(word, _)| format!("{word:?}")).collect();
        syn::Error::new(span, format!("write {}", words.join(" or ")))
    })
}

/// One value, or several in brackets.
fn list<T>(input: ParseStream, one: fn(ParseStream) -> syn::Result<T>) -> syn::Result<Vec<T>> {
    if !input.peek(syn::token::Bracket) {
        return Ok(vec![one(input)?]);
    }
    let inside;
    syn::bracketed!(inside in input);
    Ok(inside.parse_terminated(one, Token![,])?.into_iter().collect())
}
