//! The fast path for a number that is spelled just as its field would write it.

use super::digits::{self, Scaled};
use super::numeral::fraction_mark;
use crate::layout::ResolvedField;
use crate::raw::Padded;
use flatfile_dialect::Sign;

/// A number that may have decimals.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::value) fn fraction(text: Padded<'_>, field: &ResolvedField) -> Option<Scaled> {
    match field.fast.has_notation {
        true => read(text, field, false),
        false => digits::decimal(text, field.fast.mark?, field.options.scale),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read(text: Padded<'_>, field: &ResolvedField, is_whole: bool) -> Option<Scaled> {
    let options = &field.options;
    let (is_negative, mut text) = match options.signs() {
        [] => without(text, ("-", "")).map_or((false, text), |size| (true, size)),
        [first, ..] => strip_sign(text, *first)?,
    };
    text = without(text, (options.currency.unwrap_or(""), "")).unwrap_or(text);
    text = without(text, ("", options.suffix.unwrap_or(""))).unwrap_or(text);
    text = without(text, ("", if options.is_percent() { "%" } else { "" }))?;
    if !matches!(text.first(), [b'0'..=b'9']) {
        return None;
    }
    let mark =
        if is_whole || fraction_mark(options).is_none() { None } else { Some(field.fast.mark?) };
    let plain = || match mark {
        Some(mark) => digits::decimal(text, mark, None),
        None => digits::integer(text, false),
    };
    let size = match options.thousands {
        Some(thousands) if thousands.is_ascii() && thousands != options.decimal_mark() => {
            digits::grouped(text, thousands as u8, options.grouping.is_some(), mark).or_else(plain)
        }
        _ => plain(),
    }?;
    Some(Scaled {
        is_negative,
        digits: size.digits,
        scale: size.scale + options.implied_decimals(),
    })
}

#[inline(always)]
fn strip_sign(text: Padded<'_>, sign: Sign) -> Option<(bool, Padded<'_>)> {
    // One mark may be part of the other, but then no digit stands next to it.
    match without(text, sign.affixes(true)) {
        Some(size) => Some((true, size)),
        None => Some((false, without(text, sign.affixes(false))?)),
    }
}

/// What stands between the two texts.
#[inline(always)]
fn without<'t>(text: Padded<'t>, (before, after): (&str, &str)) -> Option<Padded<'t>> {
    let inside = text.bytes().strip_prefix(before.as_bytes())?.strip_suffix(after.as_bytes())?;
    Some(text.skip(before.len()).take(inside.len()))
}
