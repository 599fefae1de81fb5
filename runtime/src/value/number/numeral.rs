//! Numbers as people write them: signs, currency, grouping and decimal marks.

use crate::layout::ResolvedField;
use crate::value::{Output, hints};
use crate::{Error, Result};
use flatfile_dialect::{Sign, ValueOptions};

const MINUS: [char; 2] = ['-', '\u{2212}'];
pub(in crate::value) const SPACES: [char; 3] = [' ', '\u{A0}', '\u{202F}'];
const APOSTROPHES: [char; 2] = ['\'', '\u{2019}'];

pub(in crate::value) struct Numeral<'t> {
    pub is_negative: bool,
    /// With its grouping marks.
    whole: &'t str,
    pub fraction: &'t str,
    pub exponent: Option<i32>,
}

impl<'t> Numeral<'t> {
    /// Reads a number that may have decimals.
    pub fn parse(text: &'t str, options: &ValueOptions) -> Result<Numeral<'t>> {
        Numeral::try_parse(text, options).ok_or_else(|| hints::not_a_number(text, options))
    }

    pub fn parse_whole(text: &'t str, options: &ValueOptions) -> Result<Numeral<'t>> {
        Numeral::try_parse(text, options)
            .filter(Numeral::is_whole)
            .ok_or_else(|| hints::not_a_whole_number(text, options))
    }

    pub fn try_parse(text: &'t str, options: &ValueOptions) -> Option<Numeral<'t>> {
        // The currency sign may stand outside the sign or inside it.
        let mut currency = options.currency.map(str::trim);
        let text = strip_currency(text, &mut currency);
        let (is_negative, text) = strip_sign(text, options.sign)?;
        let text = strip_currency(text, &mut currency);
        let (text, exponent) = match text.split_once(['e', 'E']) {
            Some(_) if options.scale.is_some() => return None,
            Some((text, exponent)) => (text, Some(parse_exponent(exponent)?)),
            None => (text, None),
        };
        let (whole, fraction) =
            fraction_mark(options).and_then(|mark| text.split_once(mark)).unwrap_or((text, ""));
        let has_sound_whole =
            all_digits(whole) || options.thousands.is_some_and(|mark| is_grouped(whole, mark));
        let is_number = has_sound_whole && all_digits(fraction) && whole.len() + fraction.len() > 0;
        is_number.then_some(Numeral { is_negative, whole, fraction, exponent })
    }

    pub fn is_whole(&self) -> bool {
        self.exponent.is_none() && self.fraction.bytes().all(|digit| digit == b'0')
    }

    pub fn whole(&self) -> impl Iterator<Item = u8> + use<'t> {
        self.whole.bytes().filter(u8::is_ascii_digit)
    }
}

/// There is none where decimals are implied, or where `thousands` has taken the default mark.
fn fraction_mark(options: &ValueOptions) -> Option<char> {
    Some(options.decimal_mark())
        .filter(|&mark| options.scale.is_none() && options.thousands != Some(mark))
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_grouped(whole: &str, mark: char) -> bool {
    let look_alikes = [&SPACES[..], &APOSTROPHES].into_iter().find(|marks| marks.contains(&mark));
    let mut groups =
        whole.split(|c| c == mark || look_alikes.is_some_and(|marks| marks.contains(&c)));
    let is_first = |group: &str| {
        (1..=3).contains(&group.len()) && all_digits(group) && !group.starts_with('0')
    };
    groups.next().is_some_and(is_first) && groups.all(|group| group.len() == 3 && all_digits(group))
}

/// An exponent too large for any type is capped.
fn parse_exponent(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let size =
        (all_digits(digits) && !digits.is_empty()).then(|| digits.parse().unwrap_or(i32::MAX))?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// Takes the currency sign off either end, once.
fn strip_currency<'t>(text: &'t str, currency: &mut Option<&str>) -> &'t str {
    let Some(sign) = *currency else { return text };
    // The point of `Rs.500` ends an abbreviation, and is no decimal mark.
    let is_abbreviated = |rest: &&str| sign.ends_with(char::is_alphabetic) && rest.starts_with('.');
    let after_sign = text.strip_prefix(sign).filter(|rest| !is_abbreviated(rest));
    let Some(rest) = after_sign.or(text.strip_suffix(sign)) else { return text };
    *currency = None;
    rest.trim_matches(SPACES)
}

fn strip_sign(text: &str, sign: Option<Sign>) -> Option<(bool, &str)> {
    let (negative, positive) = match sign {
        None => (text.strip_prefix(MINUS), text.strip_prefix('+').or(Some(text))),
        Some(Sign::Always) => {
            let zero = Some(text).filter(|text| !text.contains(|c| ('1'..='9').contains(&c)));
            (text.strip_prefix(MINUS), text.strip_prefix('+').or(zero))
        }
        Some(Sign::Trailing) => (text.strip_suffix(MINUS), text.strip_suffix('+').or(Some(text))),
        Some(Sign::Parentheses) => {
            (text.strip_prefix('(').and_then(|text| text.strip_suffix(')')), Some(text))
        }
    };
    Some((negative.is_some(), negative.or(positive)?.trim_matches(SPACES)))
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
    let text = &mut output.written.text;
    let plain = text.split_off(start);
    let (is_negative, size) = (plain.starts_with('-'), plain.trim_start_matches('-'));
    let implied = options.scale.map(|_| without_point(size));
    let size = implied.as_deref().unwrap_or(size);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    if !fraction.is_empty() && fraction_mark(options).is_none() {
        *text += &plain;
        return Err(Error::value("has decimals, whose mark is also the `thousands` mark")
            .remedy("declare another `decimal`"));
    }
    let (before, after) = match (options.sign, is_negative) {
        (Some(Sign::Trailing), true) => ("", "-"),
        (Some(Sign::Parentheses), true) => ("(", ")"),
        (Some(Sign::Always), false) => ("+", ""),
        (_, true) => ("-", ""),
        (_, false) => ("", ""),
    };
    text.extend([before, options.currency.unwrap_or("")]);
    for (index, digit) in whole.char_indices() {
        text.extend(options.thousands.filter(|_| index > 0 && (whole.len() - index) % 3 == 0));
        text.push(digit);
    }
    text.extend((!fraction.is_empty()).then_some(options.decimal_mark()));
    text.extend([fraction, after]);
    Ok(())
}

/// `0.07` as `7`.
fn without_point(size: &str) -> String {
    match size.trim_start_matches(['0', '.']) {
        "" => "0".into(),
        digits => digits.replace('.', ""),
    }
}
