//! What stands around a number's digits: its sign, currency, percent sign and suffix.

use flatfile_dialect::{Sign, ValueOptions};

/// The typographer's minus, which counts as `-` does.
const MINUS: char = '\u{2212}';
pub(in crate::value) const SPACES: [char; 3] = [' ', '\u{A0}', '\u{202F}'];

/// Whether the number is negative, and its digits with their marks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn strip_affixes<'t>(text: &'t str, options: &ValueOptions) -> Option<(bool, &'t str)> {
    let mut units = Units {
        currency: options.currency.map(without_blanks),
        suffix: options.suffix.map(without_blanks),
        percent: options.is_percent().then_some("%"),
    };
    // Units may stand outside the sign or inside it. A mark comes off first, as it may end like one.
    let (is_negative, text) = match *options.signs() {
        [sign @ Sign::Marks { .. }] => match strip_sign(text, sign) {
            Some(signed) if !is_within_unit(text, signed.1, options) => signed,
            _ => strip_any_sign(units.strip(text), &[sign])?,
        },
        _ => strip_any_sign(units.strip(text), options.signs())?,
    };
    let text = units.strip(without_spaces(text));
    units.percent.is_none().then_some((is_negative, text))
}

/// Whether the mark that was taken off to leave `rest` is only part of a unit, as `D` is of `CAD`.
fn is_within_unit(text: &str, rest: &str, options: &ValueOptions) -> bool {
    let is_leading = matches!(options.signs(), [Sign::Marks { leading: true, .. }]);
    let has =
        |text: &str, unit| if is_leading { text.starts_with(unit) } else { text.ends_with(unit) };
    [options.currency, options.suffix].into_iter().flatten().map(without_blanks).any(|unit| {
        unit.len() > text.len() - rest.len() && has(text, unit) && !has(without_spaces(rest), unit)
    })
}

/// The declared units that have not been found in the text yet.
struct Units {
    currency: Option<&'static str>,
    suffix: Option<&'static str>,
    percent: Option<&'static str>,
}

impl Units {
    #[inline(always)]
    fn strip<'t>(&mut self, text: &'t str) -> &'t str {
        let text = strip_currency(strip_ending(text, &mut self.suffix), &mut self.currency);
        strip_ending(text, &mut self.percent)
    }
}

#[inline(always)]
fn strip_ending<'t>(text: &'t str, ending: &mut Option<&str>) -> &'t str {
    let Some(wanted) = *ending else { return text };
    let Some(rest) = text.strip_suffix(wanted) else { return text };
    *ending = None;
    without_spaces(rest)
}

#[inline(always)]
fn has_solid_edges(text: &str) -> bool {
    matches!(text.as_bytes(), [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'])
}

#[inline(always)]
fn without_blanks(text: &str) -> &str {
    if has_solid_edges(text) { text } else { text.trim() }
}

#[inline(always)]
fn without_spaces(text: &str) -> &str {
    #[inline(never)]
    fn trim(text: &str) -> &str {
        text.trim_matches(SPACES)
    }
    if has_solid_edges(text) { text } else { trim(text) }
}

/// Takes the currency sign off either end, once.
#[inline(always)]
fn strip_currency<'t>(text: &'t str, currency: &mut Option<&str>) -> &'t str {
    let Some(sign) = *currency else { return text };
    // The point of `Rs.500` ends an abbreviation, and is no decimal mark.
    let is_abbreviated = |rest: &str| rest.starts_with('.') && sign.ends_with(char::is_alphabetic);
    // One byte mostly tells, and spares a comparison of unknown length.
    let (bytes, wanted) = (text.as_bytes(), sign.as_bytes());
    let after_sign = match wanted {
        [first, ..] if bytes.first() != Some(first) => None,
        [_] => text.get(1..),
        _ => text.strip_prefix(sign),
    };
    let rest = match (after_sign, wanted) {
        (Some(rest), _) if !is_abbreviated(rest) => rest,
        (_, [.., last]) if bytes.last() != Some(last) => return text,
        _ => match text.strip_suffix(sign) {
            Some(rest) => rest,
            None => return text,
        },
    };
    *currency = None;
    without_spaces(rest)
}

/// Whether the number is negative, and the text inside its sign, if that is one of the `signs`.
#[inline(always)]
fn strip_any_sign<'t>(text: &'t str, signs: &[Sign]) -> Option<(bool, &'t str)> {
    if signs.is_empty() {
        return Some(strip_sign(text, Sign::Always).unwrap_or((false, text)));
    }
    let mut needs_sign = true;
    for &sign in signs {
        if let Some(signed) = strip_sign(text, sign) {
            return Some(signed);
        }
        needs_sign &= sign.marks_positive();
    }
    let is_zero = || !text.contains(|c| matches!(c, '1'..='9'));
    (!needs_sign || is_zero()).then_some((false, text))
}

/// Gives nothing unless the text shows a sign of this sort.
#[inline(always)]
fn strip_sign(text: &str, sign: Sign) -> Option<(bool, &str)> {
    let len = text.len();
    let (is_negative, inside) = match (sign, text.as_bytes()) {
        (Sign::Always, [first @ (b'-' | b'+'), ..]) => (*first == b'-', 1..len),
        (Sign::Always, [0xE2, ..]) if text.starts_with(MINUS) => (true, MINUS.len_utf8()..len),
        (Sign::Trailing, [.., last @ (b'-' | b'+')]) => (*last == b'-', 0..len - 1),
        (Sign::Trailing, [.., 0x80..=0xFF]) if text.ends_with(MINUS) => {
            (true, 0..len - MINUS.len_utf8())
        }
        (Sign::Parentheses, [b'(', .., b')']) => (true, 1..len - 1),
        (Sign::Marks { negative, positive, leading }, _) => {
            return strip_mark(text, [negative, positive], leading);
        }
        _ => return None,
    };
    Some((is_negative, text.get(inside)?))
}

/// Where one mark is part of the other, the longer counts.
fn strip_mark<'t>(text: &'t str, marks: [&str; 2], is_leading: bool) -> Option<(bool, &'t str)> {
    let strip = |mark: &str| match mark.trim() {
        "" => None,
        mark if is_leading => text.strip_prefix(mark),
        mark => text.strip_suffix(mark),
    };
    match (strip(marks[0]), strip(marks[1])) {
        (Some(negative), Some(positive)) if positive.len() < negative.len() => {
            Some((false, positive))
        }
        (Some(negative), _) => Some((true, negative)),
        (None, positive) => Some((false, positive?)),
    }
}
