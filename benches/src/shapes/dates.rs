//! Notations of dates and timestamps.

use super::record;
use flatfile_benches::Contender;
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, dates, pick};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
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
];

fn timestamps(table: Table<Timestamp>) -> Vec<Contender> {
    record!(Row, Timestamp);
    table.read_from(table.joined(",")).by_both::<Row>(|csv| csv)
}
