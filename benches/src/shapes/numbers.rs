//! Notations of numbers, and bools.

use super::record;
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, amount, cents};
use rust_decimal::Decimal;
use serde::de::{Deserialize, Deserializer, Error};

pub const SHAPES: &[Shape] = &[
    Shape::against_csv("numbers: decimal comma", |recipe| {
        record!(Row, f64, file(delimiter = ';', decimal = ','), serde(deserialize_with = "comma"));
        let table = Table::new(recipe, amount);
        table
            .read_from(table.joined(";").replace('.', ","))
            .by_both::<Row>(|csv| csv.delimiter(b';'))
    }),
    Shape::against_csv("numbers: bools", |recipe| {
        record!(Row, bool);
        let table = Table::new(recipe, |rng| {
            let value = rng.bool();
            (value, value.to_string())
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("numbers: 17-digit floats", |recipe| {
        let table = Table::new(recipe, |rng| float(format!("{:.14}", 100.0 + 899.0 * rng.f64())));
        table.read_from(table.joined(",")).by_both::<Floats>(|csv| csv)
    }),
    Shape::against_csv("numbers: exponents", |recipe| {
        let table = Table::new(recipe, |rng| {
            float(format!("{:.6}e{:+03}", 1.0 + 8.9 * rng.f64(), rng.i32(-12..=12)))
        });
        table.read_from(table.joined(",")).by_both::<Floats>(|csv| csv)
    }),
    Shape::against_csv("numbers: thousands marks", |recipe| {
        record!(
            Row,
            f64,
            file(delimiter = '\t'),
            value(thousands = ','),
            serde(deserialize_with = "ungrouped")
        );
        let table = Table::new(recipe, |rng| {
            let cents = cents(rng) * 97;
            (cents as f64 / 100.0, grouped(cents))
        });
        table.read_from(table.joined("\t")).by_both::<Row>(|csv| csv.delimiter(b'\t'))
    }),
    Shape::against_csv("numbers: currency and parentheses", |recipe| {
        record!(
            Row,
            Decimal,
            value(currency = "$", thousands = ',', sign = "parentheses"),
            serde(deserialize_with = "money")
        );
        let table = Table::new(recipe, |rng| {
            let cents = cents(rng) + 1;
            let (cents, text) = match rng.u8(..4) {
                0 => (-cents, format!("(${})", grouped(cents))),
                _ => (cents, format!("${}", grouped(cents))),
            };
            (Decimal::new(cents, 2), if text.contains(',') { format!("\"{text}\"") } else { text })
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("numbers: percentages", |recipe| {
        record!(Row, Decimal, value(percent), serde(deserialize_with = "percentage"));
        let table = Table::new(recipe, |rng| {
            let points = rng.i64(1..10_000);
            (Decimal::new(points, 4), format!("{}%", Decimal::new(points, 2)))
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("numbers: a suffix", |recipe| {
        record!(Row, f64, value(suffix = " kg"), serde(deserialize_with = "kilograms"));
        let table = Table::new(recipe, |rng| {
            let (value, text) = amount(rng);
            (value, text + " kg")
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("numbers: Indian grouping", |recipe| {
        record!(
            Row,
            f64,
            file(delimiter = '\t'),
            value(thousands = ',', grouping = "indian"),
            serde(deserialize_with = "ungrouped")
        );
        let table = Table::new(recipe, |rng| {
            let cents = cents(rng) * 97;
            (cents as f64 / 100.0, in_groups_of(2, cents))
        });
        table.read_from(table.joined("\t")).by_both::<Row>(|csv| csv.delimiter(b'\t'))
    }),
    Shape::against_csv("numbers: CR and DR", |recipe| {
        record!(
            Row,
            f64,
            value(sign(negative = " DR", positive = " CR")),
            serde(deserialize_with = "sided")
        );
        let table = Table::new(recipe, |rng| {
            let size = (cents(rng) + 1) as f64 / 100.0;
            if rng.bool() {
                (-size, format!("{size:.2} DR"))
            } else {
                (size, format!("{size:.2} CR"))
            }
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
];

record!(Floats, f64);

fn float(text: String) -> (f64, String) {
    (text.parse().unwrap(), text)
}

fn grouped(cents: i64) -> String {
    in_groups_of(3, cents)
}

/// The last group has three digits, and the others `len`.
fn in_groups_of(len: usize, cents: i64) -> String {
    let mut text = format!("{}.{:02}", cents / 100, cents % 100);
    (1..text.len() - 3).rev().skip(2).step_by(len).for_each(|place| text.insert(place, ','));
    text
}

/// Parses what `keep` makes of each byte of the column, without allocating.
fn tidied<'de, D: Deserializer<'de>, T>(
    column: D,
    keep: impl Fn(u8) -> Option<u8>,
    parse: impl Fn(&[u8]) -> Option<T>,
) -> Result<T, D::Error> {
    let (text, mut buffer, mut len) = (<&[u8]>::deserialize(column)?, [0; 32], 0);
    for byte in text.iter().copied().filter_map(keep) {
        *buffer.get_mut(len).ok_or_else(|| D::Error::custom("too long for a number"))? = byte;
        len += 1;
    }
    parse(&buffer[..len]).ok_or_else(|| D::Error::custom("not a number"))
}

fn comma<'de, D: Deserializer<'de>>(column: D) -> Result<f64, D::Error> {
    let keep = |byte| Some(if byte == b',' { b'.' } else { byte });
    tidied(column, keep, |text| fast_float2::parse(text).ok())
}

fn ungrouped<'de, D: Deserializer<'de>>(column: D) -> Result<f64, D::Error> {
    tidied(column, |byte| (byte != b',').then_some(byte), |text| fast_float2::parse(text).ok())
}

fn money<'de, D: Deserializer<'de>>(column: D) -> Result<Decimal, D::Error> {
    let keep = |byte| match byte {
        b'$' | b',' | b')' => None,
        b'(' => Some(b'-'),
        _ => Some(byte),
    };
    tidied(column, keep, |text| str::from_utf8(text).ok()?.parse().ok())
}

fn percentage<'de, D: Deserializer<'de>>(column: D) -> Result<Decimal, D::Error> {
    let text = <&str>::deserialize(column)?.strip_suffix('%');
    let text = text.ok_or_else(|| D::Error::custom("not a percentage"))?;
    let mut number: Decimal = text.parse().map_err(D::Error::custom)?;
    number.set_scale(number.scale() + 2).map_err(D::Error::custom)?;
    Ok(number)
}

fn kilograms<'de, D: Deserializer<'de>>(column: D) -> Result<f64, D::Error> {
    let text = <&[u8]>::deserialize(column)?;
    fast_float2::parse(text.strip_suffix(b" kg").unwrap_or(text)).map_err(D::Error::custom)
}

fn sided<'de, D: Deserializer<'de>>(column: D) -> Result<f64, D::Error> {
    let (size, sign) = match <&[u8]>::deserialize(column)? {
        [size @ .., b' ', b'D', b'R'] => (size, -1.0),
        [size @ .., b' ', b'C', b'R'] => (size, 1.0),
        _ => return Err(D::Error::custom("neither a debit nor a credit")),
    };
    fast_float2::parse(size).map(|size: f64| sign * size).map_err(D::Error::custom)
}
