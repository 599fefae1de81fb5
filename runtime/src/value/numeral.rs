//! Numbers as people write them: signs, currency, grouping and decimal marks.

use super::Output;
use crate::layout::Spec;
use crate::{Error, Result};
use flatfile_dialect::{Sign, Style};

const MINUS: [char; 2] = ['-', '\u{2212}'];
const SPACES: [char; 3] = [' ', '\u{A0}', '\u{202F}'];

pub(super) struct Numeral<'t> {
    pub is_negative: bool,
    /// With its grouping marks.
    whole: &'t str,
    pub fraction: &'t str,
    pub exponent: Option<i32>,
}

impl<'t> Numeral<'t> {
    /// `what` ends the message "is not …".
    pub fn parse(text: &'t str, style: &Style, what: &str) -> Result<Numeral<'t>> {
        let numeral = Numeral::try_parse(text, style);
        numeral.ok_or_else(|| {
            Error::value(format_args!("is not {what}")).maybe_remedy(remedy(text, style))
        })
    }

    fn try_parse(text: &'t str, style: &Style) -> Option<Numeral<'t>> {
        let mut currency = style.currency.map(str::trim);
        let text = strip_currency(text, &mut currency);
        let (is_negative, text) = strip_sign(text, style.sign)?;
        let text = strip_currency(text, &mut currency);
        let (text, exponent) = match text.split_once(['e', 'E']) {
            Some((text, exponent)) => (text, Some(parse_exponent(exponent)?)),
            None => (text, None),
        };
        let has_mark = style.scale.is_none() && style.thousands != Some(style.decimal_mark());
        let (whole, fraction) =
            text.split_once(style.decimal_mark()).filter(|_| has_mark).unwrap_or((text, ""));
        let is_whole =
            all_digits(whole) || style.thousands.is_some_and(|mark| is_grouped(whole, mark));
        let is_number = is_whole && all_digits(fraction) && whole.len() + fraction.len() > 0;
        (is_number && exponent.and(style.scale).is_none()).then_some(Numeral {
            is_negative,
            whole,
            fraction,
            exponent,
        })
    }

    pub fn whole(&self) -> impl Iterator<Item = u8> + use<'t> {
        self.whole.bytes().filter(u8::is_ascii_digit)
    }
}

/// The number that ASCII digits spell.
pub(super) fn fold(mut digits: impl Iterator<Item = u8>) -> Option<u128> {
    digits.try_fold(0_u128, |number, digit| {
        number.checked_mul(10)?.checked_add(u128::from(digit - b'0'))
    })
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_grouped(whole: &str, mark: char) -> bool {
    let mut groups = whole.split(|c| c == mark || (SPACES.contains(&mark) && SPACES.contains(&c)));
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
    let Some(rest) = currency.and_then(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)))
    else {
        return text;
    };
    *currency = None;
    rest.trim_matches(SPACES)
}

fn strip_sign(text: &str, sign: Option<Sign>) -> Option<(bool, &str)> {
    let (negative, positive) = match sign {
        None => (text.strip_prefix(MINUS), text.strip_prefix('+').or(Some(text))),
        Some(Sign::Always) => (text.strip_prefix(MINUS), text.strip_prefix('+')),
        Some(Sign::Trailing) => (text.strip_suffix(MINUS), text.strip_suffix('+').or(Some(text))),
        Some(Sign::Parentheses) => {
            (text.strip_prefix('(').and_then(|text| text.strip_suffix(')')), Some(text))
        }
    };
    Some((negative.is_some(), negative.or(positive)?.trim_matches(SPACES)))
}

/// Finds the options under which the text would be a number.
#[cold]
fn remedy(text: &str, style: &Style) -> Option<String> {
    let reads = |style: Style| Numeral::try_parse(text, &style).is_some();
    if text.len() > 100 {
        return None;
    } else if style.scale.is_some() && reads(Style { scale: None, ..*style }) {
        return Some("`scale` implies the decimals, so the digits stand alone; for a written mark use `decimals`".into());
    }
    let marks = [
        (',', None),
        ('.', Some(',')),
        (',', Some('.')),
        ('.', Some(' ')),
        (',', Some(' ')),
        ('.', Some('\'')),
        ('.', None),
    ];
    let mut fits = marks.into_iter().filter(|&(decimal, thousands)| {
        reads(Style { decimal: Some(decimal), thousands, ..*style })
    });
    let spell = |(decimal, thousands): (char, Option<char>)| match thousands {
        Some(mark) if !text.contains(decimal) => format!("`thousands = {mark:?}`"),
        Some(mark) => format!("`thousands = {mark:?}, decimal = {decimal:?}`"),
        None => format!("`decimal = {decimal:?}`"),
    };
    if let Some(first) = fits.next().map(spell) {
        let second = fits.map(spell).find(|second| {
            *second != first && !first.contains("thousands") && !second.contains("decimal")
        });
        let grouping = if style.thousands.is_some_and(|mark| text.contains(mark)) {
            "`thousands` marks groups of three; "
        } else {
            ""
        };
        return Some(format!(
            "{grouping}declare {first}{}",
            second.map_or(String::new(), |second| format!(" or {second}"))
        ));
    }
    let signs = [
        (None, "no `sign`"),
        (Some(Sign::Trailing), "`sign = \"trailing\"`"),
        (Some(Sign::Parentheses), "`sign = \"parentheses\"`"),
    ];
    if let Some((_, option)) = signs.into_iter().find(|&(sign, _)| reads(Style { sign, ..*style }))
    {
        return Some(format!("declare {option}"));
    }
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    match text.chars().find(|c| "$€£¥￥₹₩".contains(*c)) {
        Some(sign)
            if has_digit && style.currency.is_none_or(|declared| !declared.contains(sign)) =>
        {
            Some(format!("declare `currency = \"{sign}\"`"))
        }
        _ if has_digit
            && text.contains(',')
            && text.chars().all(|c| c.is_ascii_digit() || ",.-".contains(c)) =>
        {
            Some("its marks fit no `thousands` and `decimal`: groups have three digits".into())
        }
        _ => ["NA", "N/A", "#N/A", "NULL", "NONE", "\\N", "-"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text))
            .then(|| format!("if it means no value, declare `null = {text:?}` on an `Option`")),
    }
}

/// Writes a number that `plain` spells as `-1234.50`, with the field's punctuation.
pub(super) fn punctuate(
    output: &mut Output<'_>,
    plain: impl FnOnce(&mut Output<'_>) -> Result<()>,
) -> Result<()> {
    let start = output.written.text.len();
    plain(output)?;
    let Spec { style, is_unpunctuated, .. } = output.spec;
    if *is_unpunctuated && style.scale.is_none() {
        return Ok(());
    }
    let text = &mut output.written.text;
    let mut plain = text.split_off(start);
    let is_negative = plain.starts_with('-');
    if style.scale.is_some() {
        plain.retain(|c| c.is_ascii_digit());
        plain.drain(..plain.len() - plain.trim_start_matches('0').len().max(1));
    }
    let digits = plain.trim_start_matches('-');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (before, after) = match (style.sign, is_negative) {
        (Some(Sign::Trailing), true) => ("", "-"),
        (Some(Sign::Parentheses), true) => ("(", ")"),
        (Some(Sign::Always), false) => ("+", ""),
        (_, true) => ("-", ""),
        (_, false) => ("", ""),
    };
    text.extend([before, style.currency.unwrap_or("")]);
    for (index, digit) in whole.char_indices() {
        text.extend(style.thousands.filter(|_| index > 0 && (whole.len() - index) % 3 == 0));
        text.push(digit);
    }
    text.extend((!fraction.is_empty()).then_some(style.decimal_mark()));
    text.extend([fraction, after]);
    Ok(())
}

/// The decimal mark, if the field's numbers can go through `digits::decimal`. Grouping and the
/// currency sign are optional on read, so they are no obstacle.
#[inline(always)]
pub(super) fn quick_mark(spec: &Spec) -> Option<u8> {
    let mark = spec.style.decimal_mark();
    (spec.style.sign.is_none() && mark.is_ascii()).then_some(mark as u8)
}
