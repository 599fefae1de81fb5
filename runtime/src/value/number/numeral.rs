//! Numbers as people write them: signs, currency, grouping and decimal marks.

use super::affixes::{SPACES, strip_affixes};
use crate::Result;
use crate::value::{Scaled, hints, strip_character};
use flatfile_dialect::ValueOptions;

const APOSTROPHES: [char; 2] = ['\'', '\u{2019}'];

pub(in crate::value) struct Numeral<'t> {
    pub is_negative: bool,
    /// With its grouping marks.
    whole: &'t [u8],
    pub fraction: &'t [u8],
    pub exponent: Option<i32>,
    /// The places that `scale` and `percent` move the point to the left.
    pub implied: usize,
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
        Numeral::scan(text, options)?.scaled()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(text: &'t str, options: &ValueOptions) -> Option<Numeral<'t>> {
        let (is_negative, text) = strip_affixes(text, options)?;
        let (mut digits, mark) = (Digits::default(), fraction_mark(options));
        let mut rest = digits.take(text.as_bytes());
        let after_mark = |rest| strip_character(rest, mark?);
        if let (Some(thousands), 1..=3) = (options.thousands, digits.count)
            && text.as_bytes()[0] != b'0'
        {
            // Only the last group of an Indian number has three digits.
            let (inner_len, mut len, mut groups) =
                (3 - usize::from(options.grouping.is_some()), digits.count, 0);
            while let (None, Some(group)) = (after_mark(rest), strip_group_mark(rest, thousands)) {
                (len == inner_len || (groups == 0 && len < inner_len)).then_some(())?;
                rest = digits.take(group);
                (len, groups) = (group.len() - rest.len(), groups + 1);
            }
            (groups == 0 || len == 3).then_some(())?;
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
        (digits.count > 0).then_some(Numeral {
            is_negative,
            whole,
            fraction,
            exponent,
            implied: options.implied_decimals(),
            digits,
        })
    }

    #[inline(always)]
    pub fn scaled(&self) -> Option<Scaled> {
        (self.exponent.is_none() && self.digits.count <= 19).then_some(Scaled {
            is_negative: self.is_negative,
            digits: self.digits.number,
            scale: self.implied + self.fraction.len(),
        })
    }

    /// How many of the digits stand before the point, unless the exponent adds some.
    fn whole_len(&self) -> Option<usize> {
        let exponent = self.exponent.unwrap_or(0) as isize;
        let len = (self.digits.count - self.fraction.len()).saturating_add_signed(exponent);
        (len <= self.digits.count).then_some(len)
    }

    pub fn all_digits(&self) -> impl Iterator<Item = u8> + use<'t> {
        self.whole().chain(self.fraction.iter().copied())
    }

    /// Whether it is an integer whose every digit is spelled out.
    pub fn is_whole(&self) -> bool {
        self.whole_len().is_some_and(|len| self.all_digits().skip(len).all(|digit| digit == b'0'))
    }

    /// The size of a number that `is_whole`, unless it overflows.
    pub fn whole_size(&self) -> Option<u128> {
        super::digits::fold(self.all_digits().take(self.whole_len()?).map(|digit| digit - b'0'))
    }

    /// The number with exactly so many decimals, and those after them dropped.
    #[cfg(any(feature = "jiff", feature = "time"))]
    pub fn to_decimals(&self, scale: usize) -> Option<Scaled> {
        let shift = i64::from(self.exponent.unwrap_or(0)) + scale as i64;
        let len = (self.digits.count - self.fraction.len()).saturating_add_signed(shift as isize);
        // Forty zeros more overflow any number but 0.
        let len = len.min(self.digits.count + 40);
        let digits = self.all_digits().chain(std::iter::repeat(b'0')).take(len);
        let digits = super::digits::fold(digits.map(|digit| digit - b'0'))?.try_into().ok()?;
        Some(Scaled { is_negative: self.is_negative, digits, scale })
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
