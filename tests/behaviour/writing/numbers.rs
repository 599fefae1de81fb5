//! Extreme numbers and dates read back equal but for the manual's losses, or are refused.

use super::harness::{Layout, Overrides, layout};
use jiff::civil::{Date, date};
use rust_decimal::Decimal;
use std::fmt::Debug;

pub fn check<V: Clone + Debug>(layout: Layout<V>, values: &[V], model: &dyn Fn(&V) -> Option<V>) {
    for encoding in ["utf-8", "ibm037"] {
        layout.check(Overrides::encoding(encoding), &values[0], values, &|value, _| model(value));
    }
}

pub fn floats() -> Vec<f64> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sizes =
        vec![1.0, 0.0, 1.1, 1.239, 0.004, 0.125, 999.99, 999.995, 1000.0, 1e15, 1e16, 1e-7, 5e-324];
    sizes.extend([
        1e-80,
        1e-90,
        7.2e75,
        7.3e75,
        f64::MIN_POSITIVE,
        f64::MAX,
        f64::INFINITY,
        f64::NAN,
    ]);
    for _ in 0..100 {
        sizes.extend([
            f64::from_bits(rng.u64(..)),
            rng.f64() * 2e3,
            f64::from(rng.u32(..200_000)) / 100.0,
        ]);
    }
    sizes.iter().flat_map(|&size| [size, -size]).collect()
}

/// Adding zero takes the sign from a negative zero.
fn to_cents(number: f64) -> f64 {
    format!("{number:.2}").parse::<f64>().unwrap() + 0.0
}

/// The nearest fraction of `bits` bits times a power of sixteen.
fn hexadecimal(number: f64, bits: i32) -> Option<f64> {
    let exponent = (-64..64).find(|&exponent| number.abs() < 16_f64.powi(exponent))?;
    let unit = 16_f64.powi(exponent) / 2_f64.powi(bits);
    Some((number / unit).round_ties_even() * unit).filter(|&near| near != 0.0 || number == 0.0)
}

#[test]
fn floats_are_exact_in_any_punctuation() {
    check(layout!(f64, (), ()), &floats(), &|&number| Some(number));
    let punctuated =
        layout!(f64, (decimal = ',', thousands = '.', currency = "$"), (sign = "parentheses"));
    check(punctuated, &floats(), &|&number| Some(number));
    let padded = layout!(f64, (fixed), (width = 26, pad = '0'));
    check(padded, &floats(), &|&number| Some(number));
}

#[test]
fn decimals_and_scale_round_a_float() {
    check(layout!(f64, (), (decimals = 2)), &floats(), &|&number| Some(to_cents(number)));
    check(layout!(f64, (), (scale = 2)), &floats(), &|&number| Some(to_cents(number)));
}

#[test]
fn a_picture_of_digits_rounds_a_float_and_refuses_one_too_large() {
    let model = |&number: &f64| Some(to_cents(number)).filter(|near| near.abs() < 1e3);
    check(layout!(f64, (fixed), (pic = "S9(3)V99")), &floats(), &model);
}

#[test]
fn stored_floats_are_the_nearest_that_the_storage_has() {
    let singles: Vec<f32> = floats().iter().map(|&number| number as f32).collect();
    check(layout!(f32, (fixed, terminator = ""), (pic = "COMP-1")), &singles, &|&number| {
        hexadecimal(number.into(), 24).map(|near| near as f32)
    });
    check(layout!(f64, (fixed, rdw), (pic = "COMP-2")), &floats(), &|&number| {
        hexadecimal(number, 56)
    });
    let ieee = layout!(f32, (fixed, rdw, ieee_floats), (pic = "COMP-1"));
    check(ieee, &singles, &|&number| Some(number));
}

#[test]
fn a_decimal_is_never_rounded() {
    let mut numbers = vec![Decimal::ONE, Decimal::MAX, Decimal::MIN];
    for digits in [0, 5, -1_239, 1_500, 99_999, -100_000, i64::MAX] {
        numbers.extend([0, 1, 2, 3, 28].map(|scale| Decimal::new(digits, scale)));
    }
    let check = |layout: Layout<Decimal>, is_held: &dyn Fn(&Decimal) -> bool| {
        let model = |number: &Decimal, _| is_held(number).then_some(*number);
        let essence = |number: &Decimal| number.normalize().to_string();
        layout.check_by(Overrides::encoding("utf-8"), &numbers[0], &numbers, &model, &essence);
    };
    let is_cents = |number: &Decimal| number.round_dp(2) == *number;
    check(layout!(Decimal, (), ()), &|_| true);
    check(layout!(Decimal, (), (scale = 2)), &is_cents);
    check(layout!(Decimal, (), (decimals = 2)), &is_cents);
    check(layout!(Decimal, (fixed, rdw), (pic = "S9(3)V99 COMP-3")), &|number| {
        is_cents(number) && number.abs() < Decimal::ONE_THOUSAND
    });
}

#[test]
fn a_number_that_is_spelt_like_a_null_is_refused_unless_quotes_tell_them_apart() {
    let numbers = [Some(1), None, Some(0), Some(-1), Some(-10), Some(99)];
    let all_but =
        |lost: i16| move |number: &Option<i16>| (*number != Some(lost)).then_some(*number);
    check(layout!(Option<i16>, (), (null = "-1")), &numbers, &|&number| Some(number));
    check(layout!(Option<i16>, (quote = false), (null = "-1")), &numbers, &all_but(-1));
    check(layout!(Option<i16>, (fixed), (width = 4, pad = '0', null = "0")), &numbers, &all_but(0));
    check(
        layout!(Option<i16>, (fixed, rdw), (pic = "S9(4) COMP", null_char = 0x00)),
        &numbers,
        &all_but(0),
    );
}

#[test]
fn integers_are_exact_or_refused() {
    let mut numbers = vec![1, 0, i64::MIN, i64::MAX, 32_767, 32_768, -32_768, -32_769];
    for power in (0..19).map(|exponent| 10_i64.pow(exponent)) {
        numbers.extend([power, power - 1, -power, 1 - power]);
    }
    let within =
        |low: i64, high: i64| move |number: &i64| (low..=high).contains(number).then_some(*number);
    let grouped = layout!(i64, (), (thousands = ',', sign = "trailing"));
    check(grouped, &numbers, &within(i64::MIN, i64::MAX));
    check(layout!(i64, (fixed), (width = 5, pad = '0')), &numbers, &within(-9_999, 99_999));
    check(layout!(i64, (fixed, rdw), (pic = "9(5) COMP-3")), &numbers, &within(0, 99_999));
    check(layout!(i64, (fixed, rdw), (pic = "S9(4) COMP-5")), &numbers, &within(-32_768, 32_767));
}

#[test]
fn dates_lose_only_what_their_format_leaves_out() {
    let mut dates = vec![date(2000, 2, 29), Date::MIN, Date::MAX];
    for year in [-1, 0, 1, 999, 1968, 1969, 1999, 2068, 2069] {
        dates.extend([date(year, 1, 1), date(year, 12, 31)]);
    }
    let within =
        |low: i16, high: i16| move |day: &Date| (low..=high).contains(&day.year()).then_some(*day);
    check(layout!(Date, (), ()), &dates, &within(0, 9999));
    check(layout!(Date, (fixed), (width = 6, format = "%d%m%y")), &dates, &within(1969, 2068));
    let packed = layout!(Date, (fixed, rdw), (pic = "9(7) COMP-3", format = "%Y%j"));
    check(packed, &dates, &within(0, 9999));
    check(layout!(Date, (), (format = "%b, %Y")), &dates, &|day| {
        within(0, 9999)(&day.first_of_month())
    });
}
