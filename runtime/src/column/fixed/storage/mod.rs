//! COBOL's ways to store a number. Each converts to and from plain text such as `-12.50`, so any
//! `Field` can stand on any of them.

mod binary;
mod edited;
mod fast;
mod float;
mod packed;
mod zoned;

use crate::column::Arena;
use crate::layout::{Kind, ResolvedField, dates};
use crate::plan::Plan;
use crate::value::number::digits::fold;
use crate::{Error, Result};
pub(crate) use edited::{edit, takes_liberties};
pub(crate) use fast::fast;
use flatfile_dialect::{Align, Picture, Usage};
use std::fmt::Write;
pub(crate) use zoned::punch;

/// The stored digits as a whole number.
#[derive(Clone, Copy)]
struct Stored {
    is_negative: bool,
    digits: u128,
}

/// The number's text, if it is one. `bytes` is decoded, but for binary storage and EBCDIC's zones.
pub(super) fn read<'r>(
    plan: &Plan,
    arena: &'r Arena,
    picture: &Picture,
    bytes: &[u8],
    field: &ResolvedField,
) -> Option<&'r str> {
    let stored = match picture.usage {
        Usage::Float => {
            let is_ieee = plan.dialect.ieee_floats || picture.is_x86;
            let number = float::read(binary::bits(picture, bytes) as u64, bytes.len(), is_ieee);
            return Some(arena.text(|text| _ = write!(text, "{number:?}")));
        }
        Usage::Zoned => zoned::read(picture, field.align, bytes, plan.encoding.is_ebcdic())?,
        Usage::Edited => edited::read_text(picture.mask.as_ref()?, str::from_utf8(bytes).ok()?)?,
        Usage::Packed | Usage::BarePacked => packed::read(picture, bytes)?,
        _ => binary::read(picture, bytes),
    };
    let is_allowed = picture.sign.is_some() || !stored.is_negative;
    is_allowed.then(|| arena.text(|text| stored.spell(picture, field, text)))
}

/// Stores the number that `text` spells.
pub(crate) fn write(
    plan: &Plan,
    picture: &Picture,
    field: &ResolvedField,
    text: &str,
    bytes: &mut Vec<u8>,
) -> Result<()> {
    let misfit =
        || Error::value(format_args!("does not fit the picture {}", field.decl.picture_text));
    let stored = || {
        let (is_negative, digits) = picture.store(text).ok_or_else(misfit)?;
        Ok::<_, Error>(Stored { is_negative, digits })
    };
    match picture.usage {
        Usage::Float => {
            let number =
                if is_f32(field) { text.parse::<f32>().map(f64::from) } else { text.parse() };
            let number = number.map_err(|_| misfit())?;
            let is_ieee = plan.dialect.ieee_floats || picture.is_x86;
            let bits = float::bits(number, picture.width, is_ieee).ok_or_else(misfit)?;
            binary::put_bits(picture, bits.into(), bytes);
        }
        Usage::Zoned if field.align == Align::Left => {
            let number = stored()?;
            zoned::write(&zoned::shortened(picture, number), number, &plan.encoding, bytes)
        }
        Usage::Zoned => zoned::write(picture, stored()?, &plan.encoding, bytes),
        Usage::Edited => {
            let text = edited::spell(&picture.mask.ok_or_else(misfit)?, stored()?);
            plan.encoding.encode(&text, bytes).map_err(|_| misfit())?;
        }
        Usage::Packed | Usage::BarePacked => packed::write(picture, stored()?, bytes),
        _ => binary::write(picture, stored()?, bytes),
    }
    Ok(())
}

fn is_f32(field: &ResolvedField) -> bool {
    field.kind == Kind::Float { digits: f32::DIGITS as u8 }
}

/// Whether the field's type would make 0 of a stored float, as hexadecimal ones go far smaller.
pub(super) fn underflows(text: &str, field: &ResolvedField) -> bool {
    is_f32(field) && text.parse::<f32>() == Ok(0.0) && text.parse::<f64>() != Ok(0.0)
}

impl Stored {
    fn has_digits_of(self, picture: &Picture) -> bool {
        self.digits < 10_u128.pow(picture.digits as u32)
    }

    fn spell(self, picture: &Picture, field: &ResolvedField, text: &mut String) {
        let decimals = picture.scale.max(0) as usize;
        // The digits of a date, a code or a text keep their leading zeros.
        let width = match field.kind {
            kind if kind.is_temporal() => dates::patterns(kind, &field.options)[0].width(),
            kind if kind.is_textual() && !self.is_negative && decimals == 0 => picture.digits,
            _ => decimals + 1,
        };
        let sign = if self.is_negative && self.digits > 0 { "-" } else { "" };
        _ = write!(text, "{sign}{:0width$}", self.digits);
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }
        text.extend((picture.scale..0).map(|_| '0'));
    }

    /// Takes off the last digit.
    fn pop(&mut self) -> u8 {
        // Dividing a `u128` is a call, and most numbers are short.
        let rest = u64::try_from(self.digits)
            .map_or_else(|_| self.digits / 10, |short| (short / 10).into());
        (std::mem::replace(&mut self.digits, rest) - 10 * rest) as u8
    }
}

/// The nibble that ends a packed number.
#[inline(always)]
pub(crate) fn sign_nibble(picture: &Picture, is_negative: bool) -> u8 {
    if picture.sign.is_some() { 0xC + u8::from(is_negative) } else { 0xF }
}

/// Whether a sign nibble is negative.
#[inline(always)]
fn nibble_sign(nibble: u8) -> Option<bool> {
    (nibble >= 0xA).then_some(nibble == 0xB || nibble == 0xD)
}
