//! Patterns against jiff's own `strftime`.

use fastrand::Rng;
use flatfile::FlatFile;
use jiff::Timestamp;
use jiff::civil::{DateTime, date};

fn moment(rng: &mut Rng) -> DateTime {
    let month = date(rng.i16(1969..=2068), rng.i8(1..=12), 1);
    let nanosecond = [0, rng.i32(..).rem_euclid(1000) * 1_000_000, rng.i32(0..1_000_000_000)];
    let day = date(month.year(), month.month(), rng.i8(1..=month.days_in_month()));
    day.at(rng.i8(0..24), rng.i8(0..60), rng.i8(0..60), nanosecond[rng.usize(..3)])
}

/// Each pattern writes what jiff writes, and reads that as jiff does.
macro_rules! agree_with_jiff {
    ($($test:ident: $pattern:literal, $type:ty = $make:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile(delimiter = "|")]
            struct Row(#[flatfile(format = $pattern)] $type);

            let mut rng = Rng::with_seed(1);
            let rows: Vec<_> = (0..500).map(|_| Row($make(moment(&mut rng)))).collect();
            let written = String::from_utf8(flatfile::to_vec(&rows).unwrap()).unwrap();
            let read: Vec<Row> = flatfile::from_slice(&written).unwrap();
            assert_eq!((written.lines().count(), read.len()), (rows.len(), rows.len()));
            for ((row, line), read) in rows.iter().zip(written.lines()).zip(read) {
                assert_eq!(line, row.0.strftime($pattern).to_string());
                assert_eq!(read.0, <$type>::strptime($pattern, line).unwrap(), "from {line}");
            }
        }
    )*};
}

fn in_utc(moment: DateTime) -> Timestamp {
    jiff::tz::Offset::UTC.to_timestamp(moment).unwrap()
}

agree_with_jiff! {
    all_digits: "%Y%m%d%H%M%S", DateTime = DateTime::from;
    digits_in_fixed_places: "%d.%m.%Y %H:%M", DateTime = DateTime::from;
    shorthands: "%F %T%.f", DateTime = DateTime::from;
    short_years_and_milliseconds: "%D %R:%S%.3f", DateTime = DateTime::from;
    twelve_hours: "%-m/%-d/%Y %-I:%M:%S %p", DateTime = DateTime::from;
    full_names: "%A, %B %e, %Y", jiff::civil::Date = jiff::civil::Date::from;
    short_names: "%a %d%b%y", jiff::civil::Date = jiff::civil::Date::from;
    day_of_year: "%Y%j", jiff::civil::Date = jiff::civil::Date::from;
    other_scripts: "%Y年%m月%d日", jiff::civil::Date = jiff::civil::Date::from;
    undivided_fraction: "%H%M%S%6f", jiff::civil::Time = jiff::civil::Time::from;
    blank_padded_hours: "%k.%M.%S,%f", jiff::civil::Time = jiff::civil::Time::from;
    offsets: "%d/%b/%Y:%T %z", Timestamp = in_utc;
    offsets_with_a_colon: "%FT%T%.9f%:z", Timestamp = in_utc;
}
