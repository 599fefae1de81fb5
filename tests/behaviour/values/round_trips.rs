//! Every type reads back equal under every value option, and a writer's later rows, which take
//! the tuned path, have the bytes of its first.

use fastrand::Rng;
use flatfile::{Field, FlatFile, Owned};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time, date, time};
use rust_decimal::Decimal;
use std::fmt::Debug;

#[derive(Field, Clone, Copy, Debug, PartialEq)]
enum Side {
    Buy,
    #[flatfile(rename = "S,1")]
    Sell,
}

/// One of each type, taking its options from the struct that it is flattened into.
#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
#[rustfmt::skip]
struct Everything {
    #[flatfile(width = 8)] tiny: i8,
    #[flatfile(width = 20)] count: Option<u32>,
    #[flatfile(width = 48)] long: i64,
    #[flatfile(width = 96)] huge: u128,
    #[flatfile(width = 64)] single: f32,
    #[flatfile(width = 64)] double: Option<f64>,
    #[flatfile(width = 64)] money: Decimal,
    #[flatfile(width = 5)] flag: bool,
    #[flatfile(width = 4)] letter: Option<char>,
    #[flatfile(width = 4)] side: Option<Side>,
    #[flatfile(width = 24)] text: Option<String>,
    #[flatfile(width = 48)] day: Option<Date>,
    #[flatfile(width = 48)] clock: Time,
    #[flatfile(width = 48)] moment: DateTime,
    #[flatfile(width = 48)] instant: Timestamp,
    #[flatfile(width = 48)] other_day: time::Date,
}

/// Sizes of every length are equally likely.
fn size(rng: &mut Rng, bits: u32) -> u128 {
    rng.u128(..) >> (128 - rng.u32(1..=bits))
}

fn signed(rng: &mut Rng, bits: u32) -> i128 {
    size(rng, bits) as i128 * [1, -1][rng.usize(..2)]
}

fn sometimes<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.usize(..6) > 0).then(|| make(rng))
}

/// With `has_cents`, numbers have two decimals at most, so that none has to round.
fn everything(rng: &mut Rng, has_cents: bool) -> Everything {
    let places = |rng: &mut Rng, most| rng.u32(..=if has_cents { 2 } else { most });
    let day = date(rng.i16(1..9999), rng.i8(1..=12), rng.i8(1..=28));
    let nanosecond = [0, 0, 500_000_000, rng.i32(0..1_000_000_000)][rng.usize(..4)];
    let clock = time(rng.i8(0..24), rng.i8(0..60), rng.i8(0..60), nanosecond);
    let letters = ['a', 'Z', 'é', '語', ',', '"', '7', '.'];
    let letter = |rng: &mut Rng| rng.choice(letters).unwrap();
    Everything {
        tiny: rng.i8(..),
        count: sometimes(rng, |rng| size(rng, 32) as u32),
        long: signed(rng, 63) as i64,
        huge: size(rng, 128),
        single: signed(rng, 20) as f32 / 10_f32.powi(places(rng, 9) as i32),
        double: sometimes(rng, |rng| {
            signed(rng, if has_cents { 48 } else { 70 }) as f64
                / 10_f64.powi(places(rng, 12) as i32)
        }),
        money: Decimal::from_i128_with_scale(signed(rng, 88), places(rng, 28)),
        flag: rng.bool(),
        letter: sometimes(rng, letter),
        side: sometimes(rng, |rng| [Side::Buy, Side::Sell][rng.usize(..2)]),
        text: sometimes(rng, |rng| (0..rng.usize(1..8)).map(|_| letter(rng)).collect()),
        day: sometimes(rng, |_| day),
        clock,
        moment: day.to_datetime(clock),
        instant: Timestamp::new(rng.i64(0..1 << 36), nanosecond).unwrap(),
        other_day: time::Date::from_ordinal_date(rng.i32(0..=9999), rng.u16(1..=365)).unwrap(),
    }
}

#[track_caller]
fn assert_round_trips<T: Owned + Debug + PartialEq>(records: &[T]) {
    let together = flatfile::to_vec(records).unwrap();
    let rows = together.split_inclusive(|&byte| byte == b'\n');
    let read: Vec<T> = flatfile::from_slice(&together).unwrap();
    assert_eq!(read.len(), records.len());
    for ((record, row), read) in records.iter().zip(rows).zip(read) {
        let alone = flatfile::to_vec(std::slice::from_ref(record)).unwrap();
        assert_eq!(String::from_utf8_lossy(row), String::from_utf8_lossy(&alone));
        assert_eq!(&read, record);
    }
}

macro_rules! round_trips {
    ($($test:ident($($option:tt)*), has_cents: $has_cents:literal;)*) => {$(
        #[test]
        fn $test() {
            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile($($option)*)]
            struct Row(#[flatfile(flatten)] Everything);

            let rng = &mut Rng::with_seed(4);
            assert_round_trips(&Vec::from_iter((0..300).map(|_| Row(everything(rng, $has_cents)))));
        }
    )*};
}

round_trips! {
    with_no_options(), has_cents: false;
    with_fixed_columns(fixed), has_cents: false;
    with_decimals_and_null_tokens(decimals = 2, null = ["NULL", ""], trim), has_cents: true;
    with_a_scale_and_digits_for_dates(scale = 2, format = "%Y%m%d"), has_cents: true;
    with_european_marks_in_quotes(
        decimal = ',', thousands = '.', currency = "kr.", quote_style = "always", quoted_null,
        true_value = "ja", false_value = "nej", locale = "da_DK", format = "%A %-d. %B %Y"
    ), has_cents: false;
    with_accounting_signs(
        sign = "parentheses", currency = "$", thousands = ',', lenient_dates, null = "0x"
    ), has_cents: false;
    with_zeros_and_a_leading_sign(fixed, pad = '0', decimals = 2, null = "?"), has_cents: true;
    with_zeros_and_a_trailing_sign(fixed, pad = '0', scale = 2, sign = "trailing", null = "?"), has_cents: true;
    with_zeros_and_punctuation(
        fixed, pad = '0', sign = "parentheses", currency = "$", thousands = ',', null = "?"
    ), has_cents: false;
    with_other_pads_and_null_characters(
        fixed, pad = '_', null_char = '*', repeat_null, sign = "always", thousands = '\u{202F}',
        locale = "ru_RU", format = "%a %e %b %Y"
    ), has_cents: false;
    with_percentages_and_epochs(percent, suffix = " p.a.", epoch = "nanos", strict), has_cents: false;
    with_indian_groups_and_formulas(
        thousands = ',', grouping = "indian", sign = ["parentheses", "always"], text_formulas,
        charset = "a-zA-Z0-9,.\"é語"
    ), has_cents: false;
    with_marks_in_strict_columns(
        fixed, strict, decimals = 2, sign(negative = " DR", positive = " CR"), epoch = "nanos"
    ), has_cents: true;
    with_leading_marks_between_blanks(
        delimiter = blanks, null = "?", sign(negative = "D ", leading), currency = "$"
    ), has_cents: false;
}

#[test]
fn any_float_reads_back_bit_for_bit() {
    columns! {
        Comma(decimal = ',');
    }
    let rng = &mut Rng::with_seed(5);
    let doubles = (0..600).map(|_| f64::from_bits(rng.u64(..))).filter(|it| !it.is_nan());
    let doubles: Vec<_> = doubles.chain([0.0, -0.0, 1e-5, 9e-6, 1e15, 1e16, f64::MAX]).collect();
    assert_round_trips(&Vec::from_iter(doubles.iter().copied().map(super::Plain)));
    assert_round_trips(&Vec::from_iter(doubles.iter().copied().map(Comma)));
    let singles = (0..600).map(|_| f32::from_bits(rng.u32(..))).filter(|it| !it.is_nan());
    assert_round_trips(&Vec::from_iter(singles.map(super::Plain)));
}

#[test]
fn floats_round_as_std_formats_them() {
    columns! {
        Rounded(decimals = 3);
    }
    let rng = &mut Rng::with_seed(6);
    let numbers = (0..3000).map(|_| size(rng, 60) as f64 / 10_f64.powi(rng.i32(0..6)));
    let rows: Vec<_> = numbers.map(Rounded).collect();
    let written = String::from_utf8(flatfile::to_vec(&rows).unwrap()).unwrap();
    let expected: Vec<_> = rows.iter().map(|Rounded(number)| format!("{number:.3}")).collect();
    assert_eq!(Vec::from_iter(written.lines()), expected);
}

/// A row of nothing but numbers takes the tuned path under any pad.
#[test]
fn padded_numbers_are_written_as_std_pads_them_or_refused() {
    columns! {
        One(fixed, pad = '0') in 1;
        Eight(fixed, pad = '0') in 8;
        Nine(fixed, pad = '0') in 9;
        Eighteen(fixed, pad = '0') in 18;
        Cents(fixed, pad = '0', scale = 2) in 12;
        Blanks(fixed) in 17;
    }
    fn check<T: Owned>(record: fn(i64) -> T, width: usize, by_std: fn(i64) -> String) {
        let rng = &mut Rng::with_seed(7);
        let (mut writer, mut expected) = (T::writer(Vec::new()), String::new());
        for number in (0..1000).map(|_| signed(rng, 63) as i64) {
            let text = by_std(number);
            assert_eq!(writer.write(&record(number)).is_ok(), text.len() == width, "{number}");
            expected.extend((text.len() == width).then(|| text + "\n"));
        }
        assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), expected);
    }
    check(One, 1, |number| format!("{number}"));
    check(Eight, 8, |number| format!("{number:08}"));
    check(Nine, 9, |number| format!("{number:09}"));
    check(Eighteen, 18, |number| format!("{number:018}"));
    check(Blanks, 17, |number| format!("{number:17}"));
    check(|cents| Cents(Decimal::new(cents, 2)), 12, |cents| format!("{cents:012}"));
    check(|cents| Cents(cents as f64 / 100.0), 12, |cents| format!("{cents:012}"));
}
