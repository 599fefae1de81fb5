//! Notations of dates and timestamps.

use super::record;
use flatfile_benches::Contender;
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, dates, pick};
use jiff::civil::{Date, date};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use serde::de::{Deserialize, Deserializer, Error};

/// Dates in a pattern, which the peer gives to jiff's `strptime`.
macro_rules! pattern {
    ($name:literal, $pattern:tt) => {
        Shape::against_csv($name, |recipe| {
            fn parse<'de, D: Deserializer<'de>>(column: D) -> Result<Date, D::Error> {
                Date::strptime($pattern, <&[u8]>::deserialize(column)?).map_err(D::Error::custom)
            }
            record!(Row, Date, value(format = $pattern), serde(deserialize_with = "parse"));
            let table = Table::new(recipe, dates($pattern));
            table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
        })
    };
}

pub const SHAPES: &[Shape] = &[
    Shape::against_csv("dates: ISO", |recipe| {
        record!(Row, Date);
        let table = Table::new(recipe, dates("%Y-%m-%d"));
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    pattern!("dates: zero-padded, 05/01/2024", "%d/%m/%Y"),
    pattern!("dates: unpadded, 5/1/2024", "%-d/%-m/%Y"),
    pattern!("dates: month names, 05-Jan-2024", "%d-%b-%Y"),
    Shape::against_csv("dates: timestamps with Z", |recipe| {
        timestamps(Table::new(recipe, |rng| {
            let instant = Timestamp::from_second(rng.i64(1_000_000_000..1_900_000_000)).unwrap();
            (instant, instant.to_string())
        }))
    }),
    Shape::against_csv("dates: timestamps with fraction and offset", |recipe| {
        timestamps(Table::new(recipe, |rng| {
            let (second, micros) = (rng.i64(1_000_000_000..1_900_000_000), rng.i32(0..1_000_000));
            let instant = Timestamp::new(second, micros * 1_000).unwrap();
            let offset = Offset::from_seconds(60 * pick(rng, &[-480, -300, 60, 120, 330])).unwrap();
            (instant, format!("{:.6}", instant.display_with_offset(offset)))
        }))
    }),
    Shape::against_csv("dates: epoch seconds", |recipe| {
        record!(
            Row,
            Timestamp,
            value(epoch = "seconds"),
            serde(with = "jiff::fmt::serde::timestamp::second::required")
        );
        let table = Table::new(recipe, |rng| {
            let second = rng.i64(1_000_000_000..1_900_000_000);
            (Timestamp::from_second(second).unwrap(), second.to_string())
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("dates: Excel days", |recipe| {
        fn parse<'de, D: Deserializer<'de>>(column: D) -> Result<Date, D::Error> {
            excel_day(u32::deserialize(column)?).map_err(D::Error::custom)
        }
        record!(Row, Date, value(epoch = "excel"), serde(deserialize_with = "parse"));
        let table = Table::new(recipe, |rng| {
            let day = rng.u32(33_000..47_000);
            (excel_day(day).unwrap(), day.to_string())
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
    Shape::against_csv("dates: two-digit years from 1930", |recipe| {
        fn parse<'de, D: Deserializer<'de>>(column: D) -> Result<Date, D::Error> {
            let day = Date::strptime("%d/%m/%y", <&[u8]>::deserialize(column)?);
            day.and_then(|day| match day.year() {
                year @ 2030.. => Date::new(year - 100, day.month(), day.day()),
                _ => Ok(day),
            })
            .map_err(D::Error::custom)
        }
        record!(
            Row,
            Date,
            value(format = "%d/%m/%y", first_year = 1930),
            serde(deserialize_with = "parse")
        );
        let table = Table::new(recipe, |rng| {
            let (year, month, day) = (rng.i16(1930..2030), rng.i8(1..=12), rng.i8(1..=28));
            (date(year, month, day), format!("{day:02}/{month:02}/{:02}", year % 100))
        });
        table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
    }),
];

fn excel_day(count: u32) -> Result<Date, jiff::Error> {
    date(1899, 12, 30).checked_add(SignedDuration::from_hours(24 * i64::from(count)))
}

fn timestamps(table: Table<Timestamp>) -> Vec<Contender> {
    record!(Row, Timestamp);
    table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
}
