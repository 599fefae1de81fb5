//! Numbers as people write them: signs, currency, grouping and decimal marks.

use crate::Result;
use crate::value::{Scaled, hints, strip_character};
use flatfile_dialect::{Sign, ValueOptions};

/// The typographer's minus, which counts as `-` does.
const MINUS: char = '\u{2212}';
pub(in crate::value) const SPACES: [char; 3] = [' ', '\u{A0}', '\u{202F}'];
const APOSTROPHES: [char; 2] = ['\'', '\u{2019}'];

pub(in crate::value) struct Numeral<'t> {
    pub is_negative: bool,
    /// With its grouping marks.
    whole: &'t [u8],
    pub fraction: &'t [u8],
    pub exponent: Option<i32>,
    digits: Digits,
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

    /// The one reader of notations, for both paths. What stands around the digits is taken off
    /// from the outside in, and the digits are then read in one pass.
    #[inline(never)]
    pub fn try_parse(text: &'t str, options: &ValueOptions) -> Option<Numeral<'t>> {
        Numeral::scan(text, options)
    }

    /// The number, if it has no exponent and nineteen digits at most.
    #[inline(never)]
    pub fn short(text: &str, options: &ValueOptions) -> Option<Scaled> {
        Numeral::scan(text, options)?.scaled(options.scale)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(text: &'t str, options: &ValueOptions) -> Option<Numeral<'t>> {
        // The currency sign may stand outside the sign or inside it.
        let mut currency = options.currency.map(without_blanks);
        let text = strip_currency(text, &mut currency);
        let (is_negative, text) = strip_sign(text, options.sign)?;
        let text = strip_currency(text, &mut currency);

        let (mut digits, mark) = (Digits::default(), fraction_mark(options));
        let mut rest = digits.take(text.as_bytes());
        let after_mark = |rest| strip_character(rest, mark?);
        if let (Some(thousands), 1..=3) = (options.thousands, digits.count)
            && text.as_bytes()[0] != b'0'
        {
            while let (None, Some(group)) = (after_mark(rest), strip_group_mark(rest, thousands)) {
                rest = digits.take(group);
                (group.len() - rest.len() == 3).then_some(())?;
            }
        }
        let (whole, mut fraction) = (&text.as_bytes()[..text.len() - rest.len()], &[][..]);
        if let Some(decimals) = after_mark(rest) {
            rest = digits.take(decimals);
            fraction = &decimals[..decimals.len() - rest.len()];
        }
        let exponent = match rest {
            [] => None,
            [b'e' | b'E', exponent @ ..] if options.scale.is_none() => {
                Some(parse_exponent(exponent)?)
            }
            _ => return None,
        };
        (digits.count > 0).then_some(Numeral { is_negative, whole, fraction, exponent, digits })
    }

    #[inline(always)]
    pub fn scaled(&self, implied: Option<usize>) -> Option<Scaled> {
        (self.exponent.is_none() && self.digits.count <= 19).then_some(Scaled {
            is_negative: self.is_negative,
            digits: self.digits.number,
            scale: implied.unwrap_or(self.fraction.len()),
        })
    }

    pub fn is_whole(&self) -> bool {
        self.exponent.is_none() && self.fraction.iter().all(|&digit| digit == b'0')
    }

    pub fn whole(&self) -> impl Iterator<Item = u8> + use<'t> {
        self.whole.iter().copied().filter(u8::is_ascii_digit)
    }
}

/// There is none where decimals are implied, or where `thousands` has taken the default mark.
#[inline(always)]
pub(super) fn fraction_mark(options: &ValueOptions) -> Option<char> {
    Some(options.decimal_mark())
        .filter(|&mark| options.scale.is_none() && options.thousands != Some(mark))
}

/// The digits that have been read so far.
#[derive(Clone, Copy, Default)]
struct Digits {
    count: usize,
    /// It means nothing once there are more than nineteen.
    number: u64,
}

impl Digits {
    /// Adds the digits that `text` begins with, and returns what follows them.
    #[inline(always)]
    fn take<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        let mut rest = text;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            self.number = self.number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            rest = after;
        }
        self.count += text.len() - rest.len();
        rest
    }
}

#[inline(always)]
fn strip_group_mark(text: &[u8], mark: char) -> Option<&[u8]> {
    let look_alikes: &[char] = match mark {
        _ if SPACES.contains(&mark) => &SPACES,
        _ if APOSTROPHES.contains(&mark) => &APOSTROPHES,
        _ => return strip_character(text, mark),
    };
    look_alikes.iter().find_map(|&mark| strip_character(text, mark))
}

/// An exponent too large for any type is capped.
fn parse_exponent(text: &[u8]) -> Option<i32> {
    let digits = if let [b'+' | b'-', digits @ ..] = text { digits } else { text };
    let mut size = 0_i32;
    for &digit in digits {
        size = size.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)? as i32);
    }
    (!digits.is_empty()).then_some(if text.starts_with(b"-") { -size } else { size })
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

/// Whether the number is negative, and the text inside its sign.
#[inline(always)]
fn strip_sign(text: &str, sign: Option<Sign>) -> Option<(bool, &str)> {
    let len = text.len();
    let (is_negative, inside) = match (sign, text.as_bytes()) {
        (None | Some(Sign::Always), [b'-', ..]) => (true, 1..len),
        (None | Some(Sign::Always), [b'+', ..]) => (false, 1..len),
        (None | Some(Sign::Always), [0xE2, ..]) if text.starts_with(MINUS) => {
            (true, MINUS.len_utf8()..len)
        }
        (Some(Sign::Always), bytes) if bytes.iter().any(|byte| matches!(byte, b'1'..=b'9')) => {
            return None;
        }
        (Some(Sign::Trailing), [.., b'-']) => (true, 0..len - 1),
        (Some(Sign::Trailing), [.., b'+']) => (false, 0..len - 1),
        (Some(Sign::Trailing), [.., 0x80..=0xFF]) if text.ends_with(MINUS) => {
            (true, 0..len - MINUS.len_utf8())
        }
        (Some(Sign::Parentheses), [b'(', .., b')']) => (true, 1..len - 1),
        _ => (false, 0..len),
    };
    Some((is_negative, without_spaces(text.get(inside)?)))
}
