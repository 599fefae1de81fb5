//! Numbers of every length, punctuated as their field's options allow.

use super::Choose;
use crate::harness::Attributes;
use fastrand::Rng;

/// Where a float's parser must round with care, or give up.
const HARD_FLOATS: &[&str] = &[
    "9007199254740992",
    "9007199254740993",
    "9007199254740993.0000000000000000001",
    "16777217",
    "1.00000005960464477539062500001",
    "7.038531e-26",
    "3.4028235e38",
    "1e22",
    "1e23",
    "4.9e-324",
    "2.2250738585072011e-308",
    "0.30000000000000004",
    "18446744073709551616",
    "0.000000000000000000000001",
];
const DOUBTFUL: &[&str] = &[
    "",
    ".",
    "e5",
    "1e",
    "1e+",
    "1e309",
    "3.4028236e38",
    "1.7976931348623157e308",
    "1e-400",
    "1e4294967297",
    "0e999",
    "inf",
    "NaN",
    "infinity",
    "0x10",
    "1_000",
    "1.2.3",
    "-1",
    "0",
    "1.5",
    "1e2",
    "79228162514264337593543950335",
    "79228162514264337593543950336",
    "0.00000000000000000000000000001",
    "7.92281625142643375935439503355",
];

/// `digits` is how many the type always holds. An `is_doubtful` number may lie beyond the type.
pub fn integer(
    is_signed: bool,
    digits: usize,
    options: &Attributes,
    is_doubtful: bool,
    rng: &mut Rng,
) -> String {
    let is_negative = (is_signed || is_doubtful) && rng.one_in(3);
    let bits = [8, 16, 32, 64, 128][[2, 4, 9, 19].iter().filter(|&&most| digits > most).count()];
    let largest =
        (u128::MAX >> (128 - bits + u32::from(is_signed))) + u128::from(is_negative && is_signed);
    let mut size = match (is_doubtful, rng.u8(..8)) {
        (false, 0) => (largest - rng.u128(..2)).to_string(),
        (false, 1..4) => whole(digits.min(4), rng),
        (false, _) => whole(digits, rng),
        (true, 0..3) => plus(largest, rng.u128(1..3)),
        // These wrap around to a small number.
        (true, 3 | 4) => plus(u128::MAX >> rng.pick(&[0, 64, 96, 112, 120]), rng.u128(1..9)),
        (true, 5) => rng.pick(DOUBTFUL).into(),
        (true, _) => whole(digits + 3, rng),
    };
    if rng.one_in(25) {
        size += rng.pick(&[".0", ".", ".000"]);
    }
    if size.bytes().all(|byte| byte.is_ascii_digit()) && size.len() > 1 && rng.one_in(40) {
        size = format!("{}.{}E+{:02}", &size[..1], &size[1..], size.len() - 1);
    }
    punctuate(is_negative, &size, options, is_doubtful, rng)
}

/// A count since an epoch, of up to `digits` digits.
pub fn count(digits: usize, rng: &mut Rng) -> String {
    format!("{}{}", rng.pick(&["", "", "", "", "-", "+", "00"]), whole(digits, rng))
}

/// A float or a `Decimal`, of up to `most` digits.
pub fn fractional(
    most: usize,
    is_float: bool,
    options: &Attributes,
    is_doubtful: bool,
    rng: &mut Rng,
) -> String {
    let most = if is_doubtful { most + 12 } else { rng.pick(&[4, 8, 8, 17, most]) };
    let size = match rng.u8(..16) {
        0..6 if is_doubtful => rng.pick(DOUBTFUL).into(),
        _ if options.has("scale") && !is_doubtful => whole(most, rng),
        0 if is_float => rng.pick(HARD_FLOATS).into(),
        1 | 2 => {
            let size = decimal(if is_float { most.min(20) } else { 8 }, options, rng);
            let exponent = rng.u32(..if is_doubtful { 330 } else { 18 });
            format!("{size}{}{exponent}", rng.pick(&["e", "E", "e+", "e-", "E-0"]))
        }
        3 | 4 => whole(most, rng),
        _ => decimal(most, options, rng),
    };
    punctuate(rng.one_in(3), &size, options, is_doubtful, rng)
}

fn whole(most: usize, rng: &mut Rng) -> String {
    match rng.usize(..most) {
        0 => rng.digits(1),
        more => format!("{}{}", rng.u8(1..10), rng.digits(more)),
    }
}

fn decimal(most: usize, options: &Attributes, rng: &mut Rng) -> String {
    let places = options.number("decimals").filter(|_| !rng.one_in(8));
    let places = places.unwrap_or(rng.usize(..most)).min(most - 1);
    let whole = match rng.u8(..12) {
        0 if places > 0 => String::new(),
        1 => "0".into(),
        _ => whole(most - places, rng),
    };
    format!("{whole}.{}", rng.digits(places))
}

/// A sum that may pass `u128::MAX`.
fn plus(number: u128, more: u128) -> String {
    let last = number % 100 + more;
    format!("{}{:02}", number / 100 + last / 100, last % 100)
}

fn punctuate(
    is_negative: bool,
    size: &str,
    options: &Attributes,
    is_doubtful: bool,
    rng: &mut Rng,
) -> String {
    // A doubtful number may follow another field's options.
    let mut option = |name, others: &[&'static str]| match options.list(name) {
        _ if is_doubtful && rng.one_in(8) => Some(rng.pick(others)),
        several @ [_, _, ..] => Some(rng.pick(several)),
        _ => options.get(name),
    };
    let sign = option("sign", &["", "always", "trailing", "parentheses"]);
    let thousands = option("thousands", &[",", ".", " ", "\u{A0}", "'", "’"]);
    let currency = option("currency", &["$", "€", "$$"]);
    let point = option("decimal", &[".", ","]).unwrap_or(".");
    let is_indian = option("grouping", &["", "indian"]) == Some("indian");
    let suffix = option("suffix", &["%", " €", "kg"]).filter(|_| !rng.one_in(4));
    let currency = currency.filter(|_| !rng.one_in(4));

    let (whole, rest) = size.split_at(size.bytes().take_while(u8::is_ascii_digit).count());
    let mut text = match thousands.filter(|_| !rng.one_in(4)) {
        Some(mark) => grouped(whole, mark, is_indian, is_doubtful, rng),
        None if rng.one_in(8) => {
            let zeros = rng.pick(&[1, 2, 3, 7, 8, 16, 19, 40]);
            "0".repeat(zeros) + whole
        }
        None => whole.into(),
    };
    text += &rest.replace('.', point);
    if options.has("percent") && !(is_doubtful && rng.one_in(8)) {
        text += rng.pick(&["%", "%", "%", " %"]);
    }
    text += suffix.unwrap_or("");

    let minus = if is_doubtful && rng.one_in(6) { "−" } else { "-" };
    let plus = if rng.one_in(10) { "+" } else { "" };
    let mark = options.get(if is_negative { "negative" } else { "positive" }).unwrap_or("");
    let mark = if rng.one_in(8) { mark.trim() } else { mark };
    let (before, after) = match (sign, is_negative) {
        (None, _) if options.has("leading") => (mark, ""),
        (None, _) if options.has("negative") => ("", mark),
        (Some("parentheses"), true) => ("(", ")"),
        (Some("parentheses"), false) => ("", ""),
        (Some("trailing"), true) => ("", minus),
        (Some("trailing"), false) => ("", plus),
        (Some("always"), false) => ("+", ""),
        (_, true) => (minus, ""),
        (_, false) => (plus, ""),
    };
    let gap = if rng.one_in(12) { " " } else { "" };
    match (currency.unwrap_or(""), rng.u8(..6)) {
        ("", _) => [before, if before.is_empty() { "" } else { gap }, &text, after].concat(),
        (currency, 0) => [currency, gap, before, &text, after].concat(),
        (currency, 1) => [before, &text, gap, currency, after].concat(),
        (currency, 2) => [before, &text, after, gap, currency].concat(),
        (currency, _) => [before, currency, gap, &text, after].concat(),
    }
}

fn grouped(whole: &str, mark: &str, is_indian: bool, is_doubtful: bool, rng: &mut Rng) -> String {
    let flaw = if is_doubtful { rng.u8(..8) } else { u8::MAX };
    let whole = if flaw == 0 { format!("0{whole}") } else { whole.into() };
    let odd_place = (flaw < 4).then(|| rng.usize(..=whole.len()));
    let mut text = String::new();
    for (index, digit) in whole.char_indices() {
        let left = whole.len() - index;
        let is_due =
            index > 0 && if is_indian { left >= 3 && left % 2 == 1 } else { left % 3 == 0 };
        if is_due != (flaw > 0 && odd_place == Some(index)) {
            text += mark;
        }
        text.push(digit);
    }
    text
}
