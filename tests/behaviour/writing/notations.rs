//! Values in the notations of statements and spreadsheets read back equal, or are refused.

use super::harness::{Overrides, layout};
use super::numbers::{check, floats};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, date};
use rust_decimal::Decimal;

fn integers() -> Vec<i64> {
    let powers = (0..19).map(|exponent| 10_i64.pow(exponent));
    powers
        .flat_map(|power| [power, power - 1, -power, 1 - power])
        .chain([i64::MIN, i64::MAX])
        .collect()
}

/// Seeded instants from the year 68 on, of every fineness.
fn instants() -> Vec<Timestamp> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut instants = vec![Timestamp::UNIX_EPOCH];
    for unit in [1, 1_000, 1_000_000, 1_000_000_000].repeat(50) {
        let second = rng.i64(-60_000_000_000..250_000_000_000) / rng.choice([1, 100]).unwrap();
        instants.push(Timestamp::new(second, rng.i32(0..1_000_000_000) / unit * unit).unwrap());
    }
    instants
}

#[test]
fn floats_are_exact_as_percentages_and_between_marks() {
    let same = |number: &f64| Some(*number);
    check(layout!(f64, (), (percent)), &floats(), &same);
    check(
        layout!(
            f64,
            (strict),
            (percent, thousands = ',', grouping = "indian", sign = ["trailing", "always"])
        ),
        &floats(),
        &same,
    );
    check(
        layout!(f64, (), (suffix = " kg", sign(negative = " DR", positive = " CR"))),
        &floats(),
        &same,
    );
    check(
        layout!(
            f64,
            (fixed, strict),
            (width = 340, pad = '0', percent, sign(negative = "M", leading))
        ),
        &floats(),
        &same,
    );
}

#[test]
fn a_decimal_is_exact_as_a_percentage() {
    let mut numbers = vec![Decimal::ONE, Decimal::MAX, Decimal::MIN];
    for digits in integers() {
        numbers.extend([0, 1, 2, 3, 4, 28].map(|scale| Decimal::new(digits, scale)));
    }
    let (overrides, essence) =
        (Overrides::encoding("utf-8"), |number: &Decimal| number.normalize().to_string());
    layout!(Decimal, (), (percent)).check_by(
        overrides,
        &numbers[0],
        &numbers,
        &|number, _| Some(*number),
        &essence,
    );
    let model = |number: &Decimal, _| Some(*number).filter(|number| number.round_dp(3) == *number);
    layout!(Decimal, (), (percent, decimals = 1)).check_by(
        overrides,
        &numbers[0],
        &numbers,
        &model,
        &essence,
    );
}

#[test]
fn marks_and_suffixes_take_room() {
    let below =
        |limit: u64| move |number: &i64| Some(*number).filter(|_| number.unsigned_abs() < limit);
    let indian = layout!(i64, (), (thousands = ',', grouping = "indian", suffix = " Rs"));
    check(indian, &integers(), &|&number| Some(number));
    let marked = layout!(
        i64,
        (fixed, strict),
        (width = 9, suffix = "t", sign(negative = " DR", positive = " CR"))
    );
    check(marked, &integers(), &below(100_000));
    let blank = layout!(i64, (fixed, strict), (width = 6, sign(negative = "CR", positive = "  ")));
    check(blank, &integers(), &below(10_000));
    let zeros = layout!(
        i64,
        (fixed, strict),
        (width = 6, pad = '0', sign(negative = "S ", positive = "H ", leading))
    );
    check(zeros, &integers(), &below(10_000));
}

#[test]
fn an_epoch_carries_whole_units() {
    let whole = |unit: i32| {
        move |instant: &Timestamp| {
            Some(*instant).filter(|_| instant.subsec_nanosecond() % unit == 0)
        }
    };
    check(layout!(Timestamp, (), (epoch = "seconds")), &instants(), &whole(1_000_000_000));
    check(
        layout!(Timestamp, (fixed, rdw), (epoch = "millis", pic = "S9(15) COMP-3")),
        &instants(),
        &whole(1_000_000),
    );
    check(
        layout!(Timestamp, (fixed, strict), (epoch = "micros", width = 19, pad = '0')),
        &instants(),
        &whole(1_000),
    );
    check(layout!(Timestamp, (strict), (epoch = "nanos")), &instants(), &whole(1));
}

#[test]
fn excel_carries_milliseconds_from_march_1900() {
    let moments: Vec<_> =
        instants().iter().map(|&instant| jiff::tz::Offset::UTC.to_datetime(instant)).collect();
    let model = |moment: &DateTime| {
        Some(*moment).filter(|_| {
            moment.date() >= date(1900, 3, 1) && moment.subsec_nanosecond() % 1_000_000 == 0
        })
    };
    check(layout!(DateTime, (strict), (epoch = "excel", decimal = ',')), &moments, &model);
    check(layout!(DateTime, (fixed, strict), (epoch = "excel", width = 16)), &moments, &model);
}

#[test]
fn short_years_are_carried_within_their_range() {
    let dates = [2000, -1, 1899, 1900, 1929, 1930, 1999, 2029, 2030, 2899, 2900]
        .map(|year| date(year, 12, 31));
    let within = |low: i16, high: i16| {
        move |day: &Date| Some(*day).filter(|_| (low..=high).contains(&day.year()))
    };
    check(layout!(Date, (), (format = "%D", first_year = 1930)), &dates, &within(1930, 2029));
    check(
        layout!(Date, (fixed, rdw), (format = "%1C%y%m%d", pic = "9(7) COMP-3")),
        &dates,
        &within(1900, 2899),
    );
}
