//! The Rust type of an elementary item, and what a patch makes of it.

use super::Declarer;
use super::names::ident;
use crate::error::{Error, Result};
use crate::module::FieldPatch;
use crate::options::Options;
use crate::tree::Item;
use flatfile_dialect::{Picture, Usage};
use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// What a `Decimal` always holds, and its greatest scale.
pub const DECIMAL_DIGITS: usize = 28;

#[derive(Clone)]
pub struct Column {
    pub picture: Picture,
    pub kind: Kind,
    pub is_optional: bool,
    /// Without the `Option`.
    pub ty: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Integer,
    Decimal,
    Float,
    /// A number that is too long for a `Decimal`, as text.
    Numeral,
    /// A type from a patch, of which nothing is known.
    Foreign,
}

impl Column {
    pub fn whole_type(&self) -> TokenStream {
        let ty = &self.ty;
        if self.is_optional { quote!(Option<#ty>) } else { ty.clone() }
    }

    pub fn may_count(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Foreign)
    }
}

impl Declarer<'_> {
    /// `ty` is the patch's type for one occurrence.
    pub fn column(
        &self,
        item: &Item,
        width: usize,
        patch: Option<&FieldPatch>,
        ty: &TokenStream,
        options: &mut Options,
    ) -> Result<Column> {
        let text = match (patch.and_then(|patch| patch.options.text("pic")), &item.picture) {
            (Some(text), _) => text,
            (_, Some((text, _))) if width == item.size => text.clone(),
            _ => format!("X({width})"),
        };
        let error = |message| match patch {
            Some(patch) => Error::at(patch.ident.span(), message),
            None => item.entry.place.error(message),
        };
        let picture = Picture::parse(&text, self.file.compiler).map_err(error)?;
        let own_width = patch.and_then(|patch| patch.options.number("width"));
        let found = own_width.unwrap_or(picture.width);
        if found != width {
            return Err(error(format!(
                "the patch makes {} {found} wide, and in the copybook it is {width}, so later offsets would move",
                item.name()
            )));
        }
        options.add(if own_width.is_none() { quote!(pic = #text) } else { quote!() });
        let (kind, own) = self.natural_type(&picture);
        let is_nullable = !self.settings.nullable.is_empty()
            && matches!(picture.usage, Usage::Zoned | Usage::Packed | Usage::BarePacked)
            && !self.is_counter(item);
        let inner = inside_option(ty);
        let is_optional = inner.is_some() || (is_nullable && is_blank(ty));
        let ty = inner.as_ref().unwrap_or(ty);
        if is_nullable && is_optional {
            let bytes = self
                .settings
                .nullable
                .iter()
                .map(|byte| format!("{byte:#04X}").parse::<Literal>().ok());
            options.add(match self.settings.nullable.len() {
                1 => quote!(null_char = #(#bytes)*, repeat_null),
                _ => quote!(null_char = [#(#bytes),*]),
            });
        }
        let spelling = ty.to_string();
        let kind = match spelling.split_at_checked(1) {
            _ if is_blank(ty) || spelling == own.to_string() => kind,
            Some(("i" | "u", "8" | "16" | "32" | "64" | "128" | "size")) if picture.is_number() => {
                Kind::Integer
            }
            _ if spelling == "String" && kind == Kind::Text => kind,
            _ => Kind::Foreign,
        };
        Ok(Column { picture, kind, is_optional, ty: fill(ty, &own) })
    }

    fn is_counter(&self, item: &Item) -> bool {
        self.counters.contains(&item.name().to_ascii_uppercase())
    }

    fn natural_type(&self, picture: &Picture) -> (Kind, TokenStream) {
        match picture.usage {
            _ if !picture.is_number() && self.settings.borrow => (Kind::Text, quote!(&'a str)),
            _ if !picture.is_number() => (Kind::Text, quote!(String)),
            Usage::Float if picture.width == 4 => (Kind::Float, quote!(f32)),
            Usage::Float => (Kind::Float, quote!(f64)),
            _ if picture.scale <= 0 => {
                (Kind::Integer, ident(&integer(picture)).into_token_stream())
            }
            _ if picture.digits.max(picture.scale as usize) > DECIMAL_DIGITS => {
                (Kind::Numeral, quote!(String))
            }
            _ => (Kind::Decimal, self.settings.decimal.clone()),
        }
    }
}

/// The smallest integer that holds all the digits, and all that a binary number's bytes can.
fn integer(picture: &Picture) -> String {
    let (sign_bits, zeros) = (u32::from(picture.sign.is_some()), picture.scale.unsigned_abs());
    let greatest = |bits: u32| u128::MAX >> (128 - bits.min(128) + sign_bits);
    let stored = match picture.usage {
        Usage::Binary | Usage::FullBinary => greatest(8 * picture.width as u32),
        _ => 0,
    };
    let holds = |&bits: &u32| {
        greatest(bits).ilog10() >= picture.digits as u32 + zeros
            && greatest(bits) >= stored.saturating_mul(10_u128.pow(zeros))
    };
    let bits = [8, 16, 32, 64].into_iter().find(holds).unwrap_or(128);
    format!("{}{bits}", if picture.sign.is_some() { 'i' } else { 'u' })
}

/// Whether the type is `_`.
pub fn is_blank(ty: &TokenStream) -> bool {
    ty.to_string() == "_"
}

/// The type with another in place of each `_`.
pub fn fill(ty: &TokenStream, generated: &TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "_" => generated.clone(),
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), fill(&group.stream(), generated)).into_token_stream()
        }
        token => token.into(),
    };
    ty.clone().into_iter().map(replace).collect()
}

pub fn inside_option(ty: &TokenStream) -> Option<TokenStream> {
    argument("Option", ty)
}

/// The `T` of `Wrapper<T>`.
pub fn argument(wrapper: &str, ty: &TokenStream) -> Option<TokenStream> {
    match &ty.clone().into_iter().collect::<Vec<_>>()[..] {
        [TokenTree::Ident(name), _, inner @ .., _] if name == wrapper => Some(quote!(#(#inner)*)),
        _ => None,
    }
}
