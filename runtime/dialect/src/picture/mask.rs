//! Edited pictures, such as `$$,$$9.99CR`, made into what each position of the column holds.

use super::clauses::{Clauses, Symbols};
use super::{MOST_DIGITS, Picture, SignPlace, Usage, scale};
use crate::{Encoding, Symbol, WidthUnit};

pub(super) const NUMBER_SYMBOLS: &str = "9VPZ*+-$,.B0/CD";

/// How an edited picture fills its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    /// A character for each position. Any that is not listed here stands for itself.
    ///
    /// | Character | Holds |
    /// |---|---|
    /// | `X` | A character of text |
    /// | `9` | A digit |
    /// | `Z` | A digit, unless it is a leading zero |
    /// | `F` | No digit: the first position of a floating symbol |
    /// | `+`, `-`, `$` | The sign or the currency |
    /// | `C`, `R`, `D`, `B` | That letter if the number is negative |
    pub positions: &'static str,
    /// The first position that is not left of the decimal point.
    pub point: usize,
    /// What stands for a leading zero.
    pub fill: u8,
    /// The `+`, `-` or `$` that moves up to the first digit.
    pub floating: Option<u8>,
    pub is_zero_blank: bool,
    pub currency: &'static str,
}

impl Mask {
    /// The most positions that an edited number has.
    pub const WIDEST_NUMBER: usize = 128;

    fn plain(positions: String) -> Mask {
        Mask {
            // Pictures are parsed at build time, and end up as constants.
            positions: positions.leak(),
            point: 0,
            fill: b' ',
            floating: None,
            is_zero_blank: false,
            currency: "$",
        }
    }

    pub const fn has_currency(&self) -> bool {
        let mut rest = self.positions.as_bytes();
        while let [first, others @ ..] = rest {
            if *first == b'$' {
                return true;
            }
            rest = others;
        }
        matches!(self.floating, Some(b'$'))
    }

    /// Why `currency` cannot stand for this picture's `$`. The encoding may not be known yet.
    pub fn currency_problem(
        &self,
        currency: &str,
        encoding: Option<&Encoding>,
        unit: WidthUnit,
    ) -> Option<String> {
        let takes_one_position = |encoding: &Encoding| {
            let bytes = Symbol::Text(currency).encode(encoding);
            bytes.is_ok_and(|bytes| encoding.width(&bytes, unit) == 1)
        };
        let is_taken = |sign: char| sign.is_ascii_digit() || " +-*,./".contains(sign);
        let rule = if !self.has_currency() {
            return None;
        } else if currency.chars().count() != 1 || currency.contains(is_taken) {
            "one character, and no digit, blank, sign or mark"
        } else if !encoding.is_none_or(takes_one_position) {
            "one position wide in the file's `encoding` and `unit`"
        } else {
            return None;
        };
        Some(format!("the `currency` of a picture is {rule}, unlike {currency:?}"))
    }
}

/// Text with `B`, `0` or `/` among its characters.
pub(super) fn text(symbols: &Symbols) -> Picture {
    let positions = symbols.spelled_out().replace(['A', '9'], "X").replace('B', " ");
    let plain = Picture::plain(Usage::Text, positions.len());
    Picture { mask: Some(Mask::plain(positions)), ..plain }
}

pub(super) fn number(symbols: &Symbols, clauses: &Clauses) -> Result<Picture, String> {
    if symbols.count(NUMBER_SYMBOLS) + symbols.count("CD") > Mask::WIDEST_NUMBER {
        return Err(format!("an edited number has {} symbols at most", Mask::WIDEST_NUMBER));
    }
    let floating = ["+", "-", "$"].into_iter().find(|symbol| symbols.count(symbol) > 1);
    let mut letters = symbols.spelled_out().replace('*', "Z");
    if let Some(symbol) = floating {
        letters = letters.replacen(symbol, "F", 1).replace(symbol, "Z");
    }
    check_symbols(symbols, clauses)?;
    check_order(&letters)?;
    let places = letters.replace('Z', "9").replace(|letter| !"9VP.".contains(letter), "");
    let digits = places.matches('9').count();
    if digits == 0 || digits + symbols.count("P") > MOST_DIGITS {
        return Err(format!("a number has 1 to {MOST_DIGITS} digits"));
    }
    let scale = scale(&places).ok_or("`V` or `.` stands once, and `P` at one end, without `.`")?;
    let whole = match letters.find(['V', '.', 'P']) {
        Some(point) if scale >= 0 => &letters[..point],
        _ => &letters,
    };
    let positions = |letters: &str| -> String {
        let position = |letter| match letter {
            'V' | 'P' => String::new(),
            'B' => " ".into(),
            'C' => "CR".into(),
            'D' => "DB".into(),
            '.' if clauses.has_decimal_comma => ",".into(),
            ',' if clauses.has_decimal_comma => ".".into(),
            _ => letter.into(),
        };
        letters.chars().map(position).collect()
    };
    let has_stars = symbols.count("*") > 0;
    let mask = Mask {
        point: positions(whole).len(),
        fill: if has_stars { b'*' } else { b' ' },
        floating: floating.map(|symbol| symbol.as_bytes()[0]),
        is_zero_blank: clauses.is_blank_when_zero || !(has_stars || letters.contains('9')),
        ..Mask::plain(positions(&letters))
    };
    let sign = (symbols.count("+-CD") > 0).then_some(SignPlace::EMBEDDED);
    let plain = Picture::plain(Usage::Edited, mask.positions.len());
    Ok(Picture { digits, scale, sign, mask: Some(mask), ..plain })
}

fn check_symbols(symbols: &Symbols, clauses: &Clauses) -> Result<(), &'static str> {
    let kinds_over = |count: usize, kinds: &[&str]| {
        kinds.iter().filter(|symbol| symbols.count(symbol) > count).count()
    };
    if kinds_over(0, &["+", "-"]) + symbols.count("CD") > 1 {
        Err("an edited number has one sign: `+`, `-`, `CR` or `DB`")
    } else if kinds_over(0, &["Z", "*"]) + kinds_over(1, &["+", "-", "$"]) > 1 {
        Err("only one of `Z`, `*` and a floating `+`, `-` or `$` may replace leading zeros")
    } else if clauses.is_blank_when_zero && symbols.count("*") > 0 {
        Err("`*` writes zero as asterisks, so it takes no `BLANK WHEN ZERO`")
    } else {
        Ok(())
    }
}

/// In `letters`, whatever replaces leading zeros is `F` and `Z`.
fn check_order(letters: &str) -> Result<(), &'static str> {
    let after = |symbols: &[char]| letters.split_once(symbols).map_or("", |(_, after)| after);
    let body = letters.trim_matches(|letter| !"9ZF".contains(letter));
    let decimals = after(&['V', '.']);
    if body.contains(['+', '-', '$']) {
        Err("a single `+`, `-` or `$` stands before all the digits or after them")
    } else if !after(&['C', 'D']).is_empty() {
        Err("`CR` or `DB` stands last")
    } else if after(&['9']).contains(['Z', 'F']) {
        Err("`Z`, `*` and a floating symbol replace leading zeros, so none follows a `9`")
    } else if after(&['V', '.', 'P']).contains('F') {
        Err("a floating symbol begins before the decimal point")
    } else if decimals.contains('Z') && decimals.contains('9') {
        Err("zeros after the point are replaced only in a picture that has no `9`")
    } else {
        Ok(())
    }
}
