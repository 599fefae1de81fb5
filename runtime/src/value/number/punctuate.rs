//! Writing a number with its field's sign, currency, grouping and decimal mark.

use super::numeral::fraction_mark;
use crate::layout::ResolvedField;
use crate::value::{Output, Written};
use crate::{Error, Result};
use flatfile_dialect::ValueOptions;

/// The decimals of the value that the declared ones of its column stand for.
pub(super) fn declared_decimals(options: &ValueOptions) -> Option<usize> {
    Some(options.decimals.or(options.scale)? + 2 * usize::from(options.is_percent()))
}

/// Writes a number that `plain` spells as `-1234.50`, with the field's punctuation.
pub(super) fn punctuate(
    output: &mut Output<'_>,
    plain: impl FnOnce(&mut Output<'_>) -> Result<()>,
) -> Result<()> {
    let start = output.written.text.len();
    plain(output)?;
    let ResolvedField { options, fast, .. } = output.field;
    if fast.is_unpunctuated && options.scale.is_none() {
        return Ok(());
    }
    let Written { text, spare: plain, .. } = &mut *output.written;
    plain.clear();
    plain.push_str(&text[start..]);
    text.truncate(start);
    if options.scale.is_some() {
        drop_point(plain);
    } else if options.is_percent() {
        times_hundred(plain);
    }
    let (is_negative, size) = (plain.starts_with('-'), plain.trim_start_matches('-'));
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    if !fraction.is_empty() && fraction_mark(options).is_none() {
        *text += plain;
        return Err(Error::value("has decimals, whose mark is also the `thousands` mark")
            .remedy("declare another `decimal`"));
    }
    let (before, after) = match options.signs() {
        [first, ..] => first.affixes(is_negative),
        [] => (if is_negative { "-" } else { "" }, ""),
    };
    *text += before;
    *text += options.currency.unwrap_or("");
    let mut rest = whole;
    while let (Some(mark), 4..) = (options.thousands, rest.len()) {
        let group;
        let inner_len = 3 - usize::from(options.grouping.is_some());
        (group, rest) = rest.split_at((rest.len() - 4) % inner_len + 1);
        *text += group;
        text.push(mark);
    }
    *text += rest;
    if !fraction.is_empty() {
        text.push(options.decimal_mark());
        *text += fraction;
    }
    *text += if options.is_percent() { "%" } else { "" };
    *text += options.suffix.unwrap_or("");
    *text += after;
    Ok(())
}

/// Makes `-12.5` of `-0.125`.
fn times_hundred(plain: &mut String) {
    let point = plain.find('.').unwrap_or(plain.len());
    plain.retain(|character| character != '.');
    while plain.len() < point + 2 {
        plain.push('0');
    }
    if plain.len() > point + 2 {
        plain.insert(point + 2, '.');
    }
    let start = usize::from(plain.starts_with('-'));
    while matches!(plain.as_bytes()[start..], [b'0', b'0'..=b'9', ..]) {
        plain.remove(start);
    }
}

/// Makes `-7` of `-0.07`.
fn drop_point(plain: &mut String) {
    let mut has_begun = false;
    plain.retain(|character| {
        has_begun |= !matches!(character, '-' | '0' | '.');
        character == '-' || (has_begun && character != '.')
    });
    if !has_begun {
        plain.push('0');
    }
}
