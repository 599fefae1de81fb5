//! Remedies for text that is no number. Each names options that have been tried on the text.

use super::number::numeral::{Numeral, SPACES};
use flatfile_dialect::{Sign, ValueOptions};

/// Longer text is taken for no number or date under any options.
pub(super) const LONGEST: usize = 100;

const NULL_WORDS: [&str; 10] = ["NA", "NAN", "N/A", "#N/A", "NULL", "NONE", "NIL", "\\N", "-", "?"];
const CURRENCY_SIGNS: &str = "$¢£¤¥￥₹₩₪₫€₱₴₺₽฿円元";
const CURRENCY_WORDS: [&str; 7] = ["kr", "kr.", "Kč", "zł", "Ft", "Fr.", "Rs."];
const SIGNS: [Option<Sign>; 3] = [None, Some(Sign::Trailing), Some(Sign::Parentheses)];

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

/// For a word that stands where a value is lacking, in a field of any kind but text.
#[cold]
pub(super) fn for_placeholder(text: &str, options: &ValueOptions) -> Option<String> {
    if options.null_tokens().contains(&text) {
        let is_hidden_by_quotes = options.quoted_null != Some(true);
        return is_hidden_by_quotes
            .then(|| "in quotes it is no null; declare `quoted_null`".into());
    }
    // `#DIV/0!`, `#NAME?`, or the `####` of a column that was too narrow.
    if text.starts_with('#') && text.ends_with(['!', '?', '#']) {
        return Some("a spreadsheet has left its error in this cell".into());
    }
    let is_null_word = NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    is_null_word.then(|| declare_null(text))
}

pub(super) fn declare_null(text: &str) -> String {
    format!("if it means no value, declare `null = {text:?}` on an `Option`")
}

#[cold]
pub(super) fn for_number(text: &str, options: &ValueOptions) -> Option<String> {
    for_placeholder(text, options)
        .or_else(|| other_options(text, options, |_| true))
        .or_else(|| beyond_options(text, options))
}

#[cold]
pub(super) fn for_integer(text: &str, options: &ValueOptions) -> Option<String> {
    const DECIMALS: &str = "for decimals use a float or a `Decimal`";
    let as_whole = other_options(text, options, |numeral| numeral.is_whole());
    for_placeholder(text, options).or_else(|| match (Numeral::try_parse(text, options), as_whole) {
        (Some(Numeral { exponent: Some(_), .. }), _) => {
            Some("an exponent may stand for digits that were rounded away".into())
        }
        (Some(_), Some(options)) => Some(format!("{DECIMALS}; for grouping {options}")),
        (Some(_), None) => Some(DECIMALS.into()),
        (None, Some(options)) => Some(options),
        (None, None) => other_options(text, options, |_| true)
            .map(|options| format!("{DECIMALS}, and {options}"))
            .or_else(|| beyond_options(text, options)),
    })
}

/// The options nearest to the declared ones under which the text is a number that suits the type.
fn other_options(
    text: &str,
    declared: &ValueOptions,
    suits: fn(&Numeral<'_>) -> bool,
) -> Option<String> {
    if text.len() > LONGEST || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let currency = currency(text).filter(|&sign| declared.currency.map(str::trim) != Some(sign));
    let bare = currency.map_or(text.into(), |sign| text.replacen(sign, "", 1));
    let bare = bare.trim_matches(SPACES);
    let decimals_under = |options: &ValueOptions| {
        Numeral::try_parse(bare, options).filter(suits).map(|numeral| numeral.fraction.len())
    };
    let signs = [declared.sign].into_iter().chain(SIGNS);
    let mut styles = signs.flat_map(|sign| {
        [declared.scale, None].map(|scale| ValueOptions { sign, scale, ..*declared })
    });
    styles.find_map(|options| {
        let readings = readings(options, decimals_under).into_iter();
        let options: Vec<_> =
            readings.map(|options| changes(declared, &options, currency)).collect();
        (!options.concat().is_empty()).then(|| format!("declare {}", options.join(" or ")))
    })
}

/// The style itself if it reads the text; else one with other marks for each value that the text
/// could have, as `1,234` has two.
fn readings(
    options: ValueOptions,
    decimals_under: impl Fn(&ValueOptions) -> Option<usize>,
) -> Vec<ValueOptions> {
    if decimals_under(&options).is_some() {
        return vec![options];
    }
    let mut readings: Vec<ValueOptions> = Vec::new();
    for (decimal, thousands) in MARKS {
        let options = ValueOptions { decimal: Some(decimal), thousands, ..options };
        let decimals = decimals_under(&options);
        if decimals.is_some() && readings.iter().all(|other| decimals_under(other) != decimals) {
            readings.push(options);
        }
    }
    readings
}

/// The attributes that turn `declared` into `wanted`.
fn changes(declared: &ValueOptions, wanted: &ValueOptions, currency: Option<&str>) -> String {
    let (mut added, mut dropped) = (Vec::new(), Vec::new());
    added.extend(currency.map(|sign| format!("currency = {sign:?}")));
    match wanted.thousands {
        mark if mark == declared.thousands => {}
        Some(mark) => added.push(format!("thousands = {mark:?}")),
        None => dropped.push("no `thousands`".into()),
    }
    if wanted.decimal_mark() != declared.decimal_mark() {
        added.push(format!("decimal = {:?}", wanted.decimal_mark()));
    }
    match wanted.sign {
        sign if sign == declared.sign => {}
        Some(sign) => added.push(format!("sign = \"{sign:?}\"").to_lowercase()),
        None => dropped.push("no `sign`".into()),
    }
    if wanted.scale != declared.scale {
        dropped.push("no `scale`, under which the digits stand alone".into());
    }
    let added = (!added.is_empty()).then(|| format!("`{}`", added.join(", ")));
    added.into_iter().chain(dropped).collect::<Vec<_>>().join(" and ")
}

/// The sign or code of a currency, before or after the digits.
fn currency(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let affixes = [text.split(is_digit).next()?, text.rsplit(is_digit).next()?];
    // `USD 12` is money, and `INV12` is not.
    let is_code = |word: &str| {
        word.len() == 3
            && word.bytes().all(|byte| byte.is_ascii_uppercase())
            && text.contains(SPACES)
    };
    let is_currency = |word: &&str| {
        word.contains(|c| CURRENCY_SIGNS.contains(c))
            || CURRENCY_WORDS.contains(word)
            || is_code(word)
    };
    let is_around = |c: char| c.is_whitespace() || "+-\u{2212}()".contains(c);
    affixes.into_iter().map(|affix| affix.trim_matches(is_around)).find(is_currency)
}

/// The cause, where no options would read the text.
fn beyond_options(text: &str, options: &ValueOptions) -> Option<String> {
    let is_percentage = text.strip_suffix('%').is_some_and(|number| {
        number.ends_with(|c: char| c.is_ascii_digit() || SPACES.contains(&c))
    });
    let is_mark = |c| c == ',' || Some(c) == options.thousands;
    let is_misgrouped = text.contains(is_mark)
        && text.chars().all(|c| c.is_ascii_digit() || is_mark(c) || ".-".contains(c));
    let cause = match text {
        _ if is_percentage => "a percentage needs a `with` module or a `Field` of its own",
        _ if is_misgrouped => "`thousands` marks groups of three digits, before the decimals",
        _ if text.contains(|c: char| c.is_numeric() && !c.is_ascii()) => "its digits must be ASCII",
        _ => return None,
    };
    Some(cause.into())
}
