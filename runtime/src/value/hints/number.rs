//! Remedies for text that is no number. Each set of changes has been tried on the text.

use super::{LONGEST, for_placeholder};
use crate::error::{Change, Remedy};
use crate::value::number::affixes::SPACES;
use crate::value::number::numeral::Numeral;
use flatfile_dialect::{Grouping, Sign, ValueOptions};

/// The words that follow amounts on statements, each debit with its credit.
const SIDES: [[&str; 2]; 7] =
    [["DR", "CR"], ["DB", "CR"], ["Dr", "Cr"], ["dr", "cr"], ["D", "C"], ["S", "H"], ["Af", "Bij"]];
/// The units that are known without a blank before them.
const UNITS: [&str; 10] = ["kg", "mg", "km", "cm", "mm", "ms", "ml", "px", "°C", "°F"];

const CURRENCY_SIGNS: &str = "$¢£¤¥￥₹₩₪₫€₱₴₺₽฿円元";
const CURRENCY_WORDS: [&str; 7] = ["kr", "kr.", "Kč", "zł", "Ft", "Fr.", "Rs."];

/// The usual pairs of `decimal` and `thousands`.
const MARKS: [(char, Option<char>); 8] = [
    ('.', None),
    (',', None),
    ('.', Some(',')),
    (',', Some('.')),
    ('.', Some(' ')),
    (',', Some(' ')),
    ('.', Some('\'')),
    (',', Some('\'')),
];

/// What a text comes to under some options.
struct Trial {
    decimals: usize,
    is_whole: bool,
    has_exponent: bool,
}

/// Reads the text as it would be read once the changes were made.
fn try_changes(text: &str, declared: &ValueOptions, changes: &[Change]) -> Option<Trial> {
    let (mut text, mut options) = (String::from(text), *declared);
    for change in changes {
        match change {
            // Options hold only static text, so the sign is taken off here.
            Change::Currency(sign) => text = text.replacen(sign, "", 1).trim_matches(SPACES).into(),
            Change::Thousands(mark) => options.thousands = *mark,
            Change::Decimal(mark) => options.decimal = Some(*mark),
            Change::Suffix(suffix) => text = text.replacen(suffix, "", 1),
            Change::Percent => options.percent = Some(true),
            Change::IndianGrouping => options.grouping = Some(Grouping::Indian),
            Change::Sign(signs) => options.sign = *signs,
            Change::NoScale => options.scale = None,
            _ => return None,
        }
    }
    let numeral = Numeral::try_parse(&text, &options)?;
    Some(Trial {
        decimals: numeral.fraction.len(),
        is_whole: numeral.is_whole(),
        has_exponent: numeral.exponent.is_some(),
    })
}

pub(super) fn for_number(text: &str, options: &ValueOptions) -> Option<Remedy> {
    if let Some(remedy) = for_placeholder(text, options) {
        return Some(remedy);
    }
    match notations(text, options, false) {
        Some(alternatives) => Some(declare(alternatives)),
        None => for_word(text, options, false).or_else(|| beyond_options(text, options)),
    }
}

pub(super) fn for_integer(text: &str, options: &ValueOptions) -> Option<Remedy> {
    const DECIMALS: Remedy = Remedy::note("for decimals use a float or a `Decimal`");
    if let Some(remedy) = for_placeholder(text, options) {
        return Some(remedy);
    }
    Some(match (try_changes(text, options, &[]), notations(text, options, true)) {
        (Some(Trial { has_exponent: true, .. }), _) => {
            Remedy::note("an exponent may stand for digits that were rounded away")
        }
        (Some(_), Some(alternatives)) => {
            DECIMALS.or(Remedy::Declare { condition: "for grouping", alternatives })
        }
        (Some(_), None) => DECIMALS,
        (None, Some(alternatives)) => declare(alternatives),
        (None, None) if text.ends_with('%') => {
            return for_word(text, options, true).or(Some(Remedy::note(
                "for a fraction use a float or a `Decimal` with `percent`",
            )));
        }
        (None, None) => match notations(text, options, false) {
            Some(alternatives) => Remedy::Declare {
                condition: "for decimals use a float or a `Decimal`, and",
                alternatives,
            },
            None => return for_word(text, options, true).or_else(|| beyond_options(text, options)),
        },
    })
}

/// The rarer notations are named, as their options do not explain themselves.
fn declare(alternatives: Vec<Vec<Change>>) -> Remedy {
    let condition = alternatives.iter().flatten().find_map(|change| match change {
        Change::Percent => Some("to read a percentage as a fraction,"),
        Change::IndianGrouping => Some("if its digits are not meant to be in groups of three,"),
        _ => None,
    });
    Remedy::Declare { condition: condition.unwrap_or(""), alternatives }
}

/// The fewest changes under which the text is a number: one set for each value that it could have.
fn notations(text: &str, declared: &ValueOptions, must_be_whole: bool) -> Option<Vec<Vec<Change>>> {
    if text.len() > LONGEST || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let currency = currency(text).filter(|&sign| declared.currency.map(str::trim) != Some(sign));
    let text = text.trim_matches(SPACES);
    let is_percentage = text.contains('%') && !declared.is_percent() && !must_be_whole;
    for sign in wider_signs(declared) {
        for (scale, is_indian) in [(declared.scale, false), (None, false), (declared.scale, true)] {
            let with_marks = |(decimal, thousands): (char, Option<char>)| {
                let mut changes = Vec::new();
                if let Some(currency) = currency {
                    changes.push(Change::Currency(currency.into()));
                }
                if thousands != declared.thousands {
                    changes.push(Change::Thousands(thousands));
                }
                if is_indian && declared.grouping.is_none() {
                    changes.push(Change::IndianGrouping);
                }
                if is_percentage {
                    changes.push(Change::Percent);
                }
                if decimal != declared.decimal_mark() {
                    changes.push(Change::Decimal(decimal));
                }
                if sign != declared.sign {
                    changes.push(Change::Sign(sign));
                }
                if scale != declared.scale {
                    changes.push(Change::NoScale);
                }
                let trial = try_changes(text, declared, &changes)?;
                (trial.is_whole || !must_be_whole).then_some((changes, trial.decimals))
            };
            match with_marks((declared.decimal_mark(), declared.thousands)) {
                Some((changes, _)) if changes.is_empty() => continue,
                Some((changes, _)) => return Some(vec![changes]),
                None => {}
            }
            // Marks that leave as many decimals give the same value. `1,234` has two values.
            let (mut alternatives, mut seen) = (Vec::new(), Vec::new());
            for marks in MARKS {
                if let Some((changes, decimals)) = with_marks(marks)
                    && !seen.contains(&decimals)
                {
                    alternatives.push(changes);
                    seen.push(decimals);
                }
            }
            if !alternatives.is_empty() {
                return Some(alternatives);
            }
        }
    }
    None
}

/// The declared `sign`, and then those that read all that it does and more.
fn wider_signs(declared: &ValueOptions) -> Vec<Option<&'static [Sign]>> {
    use Sign::{Always, Parentheses, Trailing};
    let wider: &[Option<&[Sign]>] = match declared.signs() {
        [] => &[Some(&[Trailing]), Some(&[Parentheses])],
        [Always] => &[None, Some(&[Always, Trailing]), Some(&[Always, Parentheses])],
        [Trailing] => &[Some(&[Trailing, Always]), Some(&[Trailing, Parentheses])],
        [Parentheses] => &[Some(&[Parentheses, Always]), Some(&[Parentheses, Trailing])],
        [Always, ..] => &[Some(&[Always, Trailing, Parentheses])],
        [Trailing, ..] => &[Some(&[Trailing, Always, Parentheses])],
        [Parentheses, ..] => &[Some(&[Parentheses, Always, Trailing])],
        [Sign::Marks { .. }, ..] => &[],
    };
    [&[declared.sign], wider].concat()
}

/// For a number with a word after it, which is a side of an account or else a unit.
fn for_word(text: &str, options: &ValueOptions, must_be_whole: bool) -> Option<Remedy> {
    let (number, affix) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let word = affix.trim_start_matches(SPACES);
    let is_number =
        try_changes(number, options, &[]).is_some_and(|trial| trial.is_whole || !must_be_whole);
    if text.len() > LONGEST || options.sign.is_some() || options.suffix.is_some() {
        return None;
    } else if let Some(sides) = SIDES.iter().find(|sides| sides.contains(&word)) {
        // Marks allow no other sign.
        if number.contains(['+', '-', '(']) {
            return None;
        }
        let [debit, credit] = sides.map(|side| affix.replace(word, side));
        let marks = Remedy::Note(format!(
            "if a debit is negative, declare `sign(negative = {debit:?}, positive = {credit:?})`, and if a credit is, swap the two"
        ).into());
        if is_number {
            return Some(marks);
        }
        let alternatives = notations(number, options, must_be_whole)?;
        return Some(marks.or(Remedy::Declare { condition: "also", alternatives }));
    } else if !is_number {
        return None;
    } else if word == "%" && must_be_whole {
        return Some(Remedy::declare(
            "for a fraction use a float or a `Decimal` with `percent`; for the number as it stands,",
            Change::Suffix(affix.into()),
        ));
    }
    let is_unit = UNITS.contains(&word)
        || (word.len() < affix.len()
            && word.chars().all(|c| c.is_alphabetic() || "°/²³".contains(c)));
    is_unit.then(|| {
        Remedy::declare(
            "if every value is in that unit, and is wanted in it,",
            Change::Suffix(affix.into()),
        )
    })
}

/// The sign or code of a currency, before or after the digits.
fn currency(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    for affix in [&text[..text.find(is_digit)?], &text[text.rfind(is_digit)? + 1..]] {
        let word = affix.trim_matches(|c: char| c.is_whitespace() || "+-\u{2212}()".contains(c));
        // `USD 12` is money, and `INV12` is not.
        let is_code = matches!(word.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z'])
            && text.contains(SPACES);
        // No `currency` may hold a sign.
        let is_symbol =
            word.contains(|c| CURRENCY_SIGNS.contains(c)) && !word.contains(['+', '-', '(', ')']);
        if is_code || is_symbol || CURRENCY_WORDS.contains(&word) {
            return Some(word);
        }
    }
    None
}

/// The cause, where no options would read the text.
fn beyond_options(text: &str, options: &ValueOptions) -> Option<Remedy> {
    let reads_without = |options: ValueOptions| Numeral::try_parse(text, &options).is_some();
    let (mut has_mark, mut has_other, mut has_foreign_digit) = (false, false, false);
    for character in text.chars() {
        let is_mark = character == ',' || Some(character) == options.thousands;
        has_mark |= is_mark;
        has_other |= !is_mark && !matches!(character, '0'..='9' | '.' | '-');
        has_foreign_digit |= character.is_numeric() && !character.is_ascii();
    }
    Some(Remedy::note(
        if options.is_percent() && reads_without(ValueOptions { percent: None, ..*options }) {
            "under `percent` it needs its `%`"
        } else if matches!(options.signs(), [Sign::Marks { .. }])
            && reads_without(ValueOptions { sign: None, ..*options })
        {
            "its sign must be one of the marks of `sign`"
        } else if has_mark && !has_other && options.grouping.is_some() {
            "under `grouping = \"indian\"` the last group has three digits, and the others two"
        } else if has_mark && !has_other {
            "`thousands` marks groups of three digits, before the decimals"
        } else if has_foreign_digit {
            "its digits must be ASCII"
        } else {
            return None;
        },
    ))
}
