//! The notations of numbers, and which of them read a text.

use super::values::LONGEST_VALUE;
use flatfile::__sample::Parser;
use flatfile_dialect::{Sign, ValueOptions};
use rust_decimal::Decimal;
use std::collections::HashMap;

/// The decimal mark with the mark of thousands.
const MARKS: [(char, Option<char>); 8] = [
    ('.', None),
    ('.', Some(',')),
    (',', None),
    (',', Some('.')),
    ('.', Some(' ')),
    (',', Some(' ')),
    ('.', Some('\'')),
    (',', Some('\u{A0}')),
];
const SIGNS: [Option<&[Sign]>; 3] = [None, Some(&[Sign::Trailing]), Some(&[Sign::Parentheses])];
/// The currency with the suffix.
const AFFIXES: [(Option<&str>, Option<&str>); 5] =
    [(None, None), (Some("$"), None), (Some("£"), None), (Some("€"), None), (None, Some(" €"))];

/// A longer run of bare digits is taken for a code, such as that of an article or an account.
const MOST_BARE_DIGITS: usize = 11;
const MOST_FLOAT_DIGITS: usize = 17;
const MOST_SHAPES: usize = 1 << 14;

/// One bit for each of `notations`.
pub type NotationSet = u128;

/// The plainest come first.
pub fn notations() -> impl Iterator<Item = ValueOptions> {
    let marked = |others: ValueOptions| {
        MARKS.map(|(mark, thousands)| ValueOptions {
            decimal: (mark != '.').then_some(mark),
            thousands,
            ..others
        })
    };
    let signed = |(currency, suffix)| {
        SIGNS.map(|sign| ValueOptions { currency, suffix, sign, ..ValueOptions::DEFAULT })
    };
    let percent = ValueOptions { percent: Some(true), ..ValueOptions::DEFAULT };
    AFFIXES.into_iter().flat_map(signed).chain([percent]).flat_map(marked)
}

/// What holds for a text, or for all the texts of a column.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    /// The notations in which each type has the exact value.
    pub integers: NotationSet,
    pub decimals: NotationSet,
    pub floats: NotationSet,
    /// Whether it looks like a number, be it a code.
    pub is_numeric: bool,
    pub has_mark: bool,
    pub has_exponent: bool,
    /// A point or a sign, without which `12E3` is rather a code.
    pub has_punctuation: bool,
}

impl Verdict {
    pub fn and(self, other: Verdict) -> Verdict {
        Verdict {
            integers: self.integers & other.integers,
            decimals: self.decimals & other.decimals,
            floats: self.floats & other.floats,
            is_numeric: self.is_numeric && other.is_numeric,
            has_mark: self.has_mark || other.has_mark,
            has_exponent: self.has_exponent || other.has_exponent,
            has_punctuation: self.has_punctuation || other.has_punctuation,
        }
    }
}

struct Notation {
    options: ValueOptions,
    integer: Parser,
    decimal: Parser,
    float: Parser,
}

/// Judges texts by their shapes, so that the parsers see each shape once. In a shape every
/// significant digit is 9, so a type that holds the shape holds the text.
pub struct Numbers {
    notations: Vec<Notation>,
    verdicts: HashMap<String, Verdict>,
    shape: String,
}

impl Default for Numbers {
    fn default() -> Numbers {
        let notation = |options| Notation {
            options,
            integer: Parser::of::<i64>(options),
            decimal: Parser::of::<Decimal>(options),
            float: Parser::of::<f64>(options),
        };
        let notations = notations().map(notation).collect();
        Numbers { notations, verdicts: HashMap::new(), shape: String::new() }
    }
}

impl Numbers {
    pub fn judge(&mut self, word: &str) -> Verdict {
        self.shape.clear();
        let (mut has_begun, mut is_exponent) = (false, false);
        for character in word.chars() {
            match character {
                _ if word.len() > LONGEST_VALUE => return Verdict::default(),
                'e' | 'E' => is_exponent = true,
                '1'..='9' => has_begun = true,
                // This also leaves out `inf` and `NaN`.
                _ if character.is_alphabetic() => return Verdict::default(),
                _ => {}
            }
            let is_significant = character.is_ascii_digit() && has_begun && !is_exponent;
            self.shape.push(if is_significant { '9' } else { character });
        }
        if let Some(verdict) = self.verdicts.get(&self.shape) {
            return *verdict;
        } else if self.verdicts.len() == MOST_SHAPES {
            self.verdicts.clear();
        }
        let verdict = self.judge_shape();
        self.verdicts.insert(self.shape.clone(), verdict);
        verdict
    }

    fn judge_shape(&self) -> Verdict {
        let shape = &self.shape[..];
        let is_digit = |character: char| character.is_ascii_digit();
        let mut verdict = Verdict {
            has_mark: shape.contains(['.', ',']),
            has_exponent: shape.contains(['e', 'E']),
            has_punctuation: shape.contains(['.', ',', '+', '-']),
            ..Verdict::default()
        };
        let unsigned = shape.trim_start_matches(['+', '-']);
        // With a plus, fewer digits make a telephone number.
        let most_digits = if shape.starts_with('+') { 6 } else { MOST_BARE_DIGITS };
        let is_long = unsigned.len() > most_digits && unsigned.chars().all(is_digit);
        let is_address = shape.matches('.').count() == 3 && !shape.contains(',');
        let after_zero = shape.trim_start_matches(|first| !is_digit(first)).strip_prefix('0');
        let mantissa = shape.split(['e', 'E']).next().unwrap_or_default();
        let fits_float = mantissa.matches('9').count() <= MOST_FLOAT_DIGITS;

        for (index, notation) in self.notations.iter().enumerate() {
            let decimal_mark = notation.options.decimal.unwrap_or('.');
            if !notation.float.accepts(shape) {
                continue;
            }
            verdict.is_numeric = true;
            let is_fraction = mantissa
                .split(is_digit)
                .next()
                .is_some_and(|before| before.ends_with(decimal_mark));
            let continues = |next| is_digit(next) || Some(next) == notation.options.thousands;
            if is_long
                || is_address
                || (!is_fraction && after_zero.is_some_and(|rest| rest.starts_with(continues)))
            {
                continue;
            }
            let is_whole = !shape.contains([decimal_mark, '%']) && !verdict.has_exponent;
            verdict.integers |= u128::from(is_whole && notation.integer.accepts(shape)) << index;
            verdict.decimals |= u128::from(notation.decimal.accepts(shape)) << index;
            verdict.floats |= u128::from(fits_float) << index;
        }
        verdict
    }
}
