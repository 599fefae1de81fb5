//! VALUE clauses as `Default`, and literals as the values of Rust types.

use super::Declarer;
use super::column::{Column, DECIMAL_DIGITS, Kind};
use super::group::Member;
use crate::parse::Literal;
use crate::tree::{Item, is_display};
use flatfile_dialect::{Encoding, Usage};
use proc_macro2::{Literal as Token, TokenStream};
use quote::quote;

/// The longest value that is spelled out.
pub const LONGEST_VALUE: usize = 1 << 16;

/// An expression, and the types from patches that must have a `Default` for it.
#[derive(Clone)]
pub struct Initial {
    pub value: TokenStream,
    pub bounds: Vec<TokenStream>,
}

impl Initial {
    pub fn of(value: TokenStream) -> Initial {
        Initial { value, bounds: Vec::new() }
    }

    pub fn map(self, wrap: impl FnOnce(TokenStream) -> TokenStream) -> Initial {
        Initial { value: wrap(self.value), ..self }
    }

    pub fn implementation(&self, generics: &TokenStream, ty: &TokenStream) -> TokenStream {
        let Initial { value, bounds } = self;
        // With the `for`, a bound that does not hold withdraws the impl, and is no error.
        let bounds = (!bounds.is_empty()).then(|| quote!(where #(for<'any> #bounds: Default),*));
        quote!(impl #generics Default for #ty #bounds { fn default() -> Self { #value } })
    }
}

/// The initial values of the fields, in the braces of a struct expression.
pub fn of_fields(members: &[Member]) -> Option<Initial> {
    let (mut fields, mut bounds) = (TokenStream::new(), Vec::<TokenStream>::new());
    for Member { field, initial, .. } in members {
        let (name, Initial { value, bounds: own }) = (&field.ident, initial.as_ref()?);
        fields.extend(quote!(#name: #value,));
        bounds.extend(own.iter().cloned());
    }
    bounds.sort_by_cached_key(TokenStream::to_string);
    bounds.dedup_by_key(|bound| bound.to_string());
    Some(Initial { value: quote!({ #fields }), bounds })
}

pub fn has_value(item: &Item) -> bool {
    item.entry.clauses.value.is_some()
}

/// Whether its VALUE is other than what a field without one starts as.
pub fn has_notable_value(item: &Item) -> bool {
    let is_empty = |value: &Literal| value.is_void() || number(value).is_some_and(|it| it.0 == 0);
    !item.entry.clauses.value.as_ref().is_none_or(is_empty)
}

/// The item's VALUE, or its part of that of a group around it. Absent if that cannot be told.
pub fn value_of(item: &Item, groups: &[&Item]) -> Option<Option<Literal>> {
    let with_value = groups.iter().position(|group| has_value(group));
    let Some(index) = with_value.filter(|_| !has_value(item)) else {
        return Some(item.entry.clauses.value.clone());
    };
    let (group, value) = (groups[index], groups[index].entry.clauses.value.as_ref()?);
    let repeats = groups[index + 1..].iter().chain([&item]).any(|it| it.table().is_some());
    let is_characters = item.picture.as_ref().is_none_or(|(_, it)| is_display(it) && it.scale == 0);
    match value {
        Literal::All(unit) => match &**unit {
            Literal::Text(text) | Literal::Number(text) if text.chars().count() != 1 => None,
            _ => Some(Some(value.clone())),
        },
        Literal::Text(text) if text.is_ascii() && !repeats && is_characters => {
            let part: String =
                text.chars().skip(item.offset - group.offset).take(item.size).collect();
            Some(Some(Literal::Text(part)))
        }
        _ => None,
    }
}

/// The text that fills so many characters, without the blanks at its end.
pub fn text(literal: &Literal, usage: Usage, width: usize, encoding: &Encoding) -> Option<String> {
    let spelled = |literal: &Literal| match literal {
        Literal::Text(text) | Literal::Number(text) => Some(text.clone()),
        Literal::Bytes(bytes) if usage == Usage::Text => encoding.text(bytes),
        Literal::Bytes(bytes) if usage == Usage::National && *bytes == [0] => Some("\0".into()),
        Literal::Bytes(_) | Literal::All(_) => None,
    };
    let whole: String = match literal {
        Literal::All(unit) => {
            let is_highest_unit = usage == Usage::National && literal.is_high();
            let unit = if is_highest_unit { "\u{FFFF}".into() } else { spelled(unit)? };
            let width = if unit == " " { 0 } else { width };
            (width <= LONGEST_VALUE).then(|| unit.chars().cycle().take(width).collect())?
        }
        _ => spelled(literal)?,
    };
    Some(whole.trim_end_matches(' ').into())
}

/// The digits of a number, and how many of them are decimals.
pub fn number(literal: &Literal) -> Option<(i128, u32)> {
    match literal {
        Literal::Number(text) | Literal::Text(text) => {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            Some((format!("{whole}{fraction}").parse().ok()?, fraction.len() as u32))
        }
        Literal::All(unit) => number(unit).filter(|number| number.0 == 0),
        Literal::Bytes(_) => None,
    }
}

/// A number as the text that is read from the column, with all its decimals.
fn numeral(literal: &Literal, column: &Column) -> Option<TokenStream> {
    let ((digits, own_scale), scale) = (number(literal)?, column.picture.scale.unsigned_abs());
    let size = digits.unsigned_abs().checked_mul(10_u128.pow(scale.checked_sub(own_scale)?))?;
    let (sign, one) = (if digits < 0 { "-" } else { "" }, 10_u128.pow(scale));
    let text = format!("{sign}{}.{:02$}", size / one, size % one, scale as usize);
    Some(quote!(#text.into()))
}

impl Column {
    pub fn characters(&self) -> usize {
        self.picture.width / if self.picture.usage == Usage::Text { 1 } else { 2 }
    }

    /// Whether it is stored as the digits of a whole number, and nothing else.
    pub fn is_plain_digits(&self) -> bool {
        let picture = &self.picture;
        picture.usage == Usage::Zoned
            && picture.sign.is_none()
            && picture.scale == 0
            && !picture.point
    }
}

impl Declarer<'_> {
    /// A number in the column's type, if that can spell it.
    pub fn number_as(&self, literal: &Literal, column: &Column) -> Option<TokenStream> {
        if let (Kind::Float, Literal::Number(text)) = (column.kind, literal) {
            let value = text.parse::<f64>().ok().filter(|value| (*value as f32).is_finite())?;
            let value = Token::f64_unsuffixed(value);
            return Some(quote!(#value));
        }
        let (digits, scale) = match literal {
            Literal::All(_) if column.is_plain_digits() => {
                let width = column.picture.width;
                let digits = text(literal, Usage::Text, width, &self.file.encoding)?;
                number(&Literal::Text(digits))?
            }
            _ => number(literal)?,
        };
        let power = 10_i128.checked_pow(scale)?;
        let token = match column.kind {
            Kind::Integer if digits % power == 0 => Token::i128_unsuffixed(digits / power),
            Kind::Float => Token::f64_unsuffixed(digits as f64 / power as f64),
            Kind::Decimal
                if scale as usize <= DECIMAL_DIGITS && digits.unsigned_abs() < 1 << 96 =>
            {
                let (ty, digits, scale) =
                    (&column.ty, Token::i128_unsuffixed(digits), Token::u32_unsuffixed(scale));
                return Some(quote!(#ty::from_i128_with_scale(#digits, #scale)));
            }
            _ => return None,
        };
        Some(quote!(#token))
    }

    pub fn initial(&self, item: &Item, column: &Column, groups: &[&Item]) -> Option<Initial> {
        let value = value_of(item, groups)?;
        let is_absent = |value: &Literal| {
            let is_blank =
                || text(value, Usage::Text, 1, &self.file.encoding).is_some_and(|it| it.is_empty());
            (column.picture.is_number() && value.is_void()) || is_blank()
        };
        let Some(literal) = value.filter(|value| !is_absent(value)) else {
            return Some(match column.kind {
                _ if column.is_optional => Initial::of(quote!(None)),
                Kind::Numeral => Initial::of(numeral(&Literal::Number("0".into()), column)?),
                Kind::Foreign => {
                    Initial { value: quote!(Default::default()), bounds: vec![column.ty.clone()] }
                }
                _ => Initial::of(quote!(Default::default())),
            });
        };
        let value = match column.kind {
            // The value of edited text has the inserted characters, which the field has not.
            Kind::Text if column.picture.mask.is_none() => {
                let width = column.characters();
                let mut text = text(&literal, column.picture.usage, width, &self.file.encoding)?;
                // JUSTIFIED does not move a VALUE, so the blanks after it are part of the text.
                if column.picture.is_justified {
                    let blanks = width.saturating_sub(text.chars().count());
                    text += &" ".repeat((blanks <= LONGEST_VALUE).then_some(blanks)?);
                    text = text.trim_start_matches(' ').into();
                }
                quote!(#text.into())
            }
            Kind::Numeral => numeral(&literal, column)?,
            Kind::Integer => {
                let value = self.number_as(&literal, column)?;
                column.picture.store(&value.to_string().replace(' ', "")).map(|_| value)?
            }
            _ => self.number_as(&literal, column)?,
        };
        Some(Initial::of(if column.is_optional { quote!(Some(#value)) } else { value }))
    }
}
