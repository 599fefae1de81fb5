//! Any values under any dialect: both paths write the same, and it reads back equal.

#![no_main]

use flatfile::{FlatFile, Owned};
use flatfile_fuzz::layouts::delimited::{Batch, Head, Item, Line, Tail};
use flatfile_fuzz::{Choices, Margins, write_and_read};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use rust_decimal::Decimal;
use std::fmt::Debug;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(null = "NA")]
struct Plain(Option<String>, String, Option<i64>, f64, Decimal);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(null = ["*", "NA"], comment = '#', escape_formulas, trailing_delimiter)]
struct Marked(Option<String>, Option<String>, Option<char>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(escape = '\\', escape_sequences, null = "\\N", multiline = false, keep_empty_rows)]
struct Dump(Option<String>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(merge_delimiters, quoted_null, escape = '\\', escape_escape = false)]
struct Merged(String, Vec<u8>, Vec<Option<String>>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(loose_quotes, escape = '\\', escape_only_delimiters)]
struct Loose(
    #[flatfile(text_formulas)] Option<String>,
    #[flatfile(separator = '/')] Vec<String>,
    #[flatfile(rest)] String,
);

#[derive(FlatFile, Debug, PartialEq)]
struct Notations(
    #[flatfile(percent, decimal = ',', sign = "parentheses")] Decimal,
    #[flatfile(thousands = ',', grouping = "indian", suffix = " kg")] i64,
    #[flatfile(scale = 2, sign(negative = " DR", positive = " CR"))] Decimal,
    #[flatfile(epoch = "excel")] Option<DateTime>,
    #[flatfile(format = "%d%b%y", first_year = 1930)] Option<Date>,
);

#[derive(FlatFile, Debug, PartialEq)]
enum Tagged {
    #[flatfile(tag = "A")]
    Known {
        text: String,
    },
    Other {
        first: String,
        second: String,
    },
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, null = "NA")]
struct Fixed(
    #[flatfile(width = 8)] Option<String>,
    #[flatfile(width = 6, pad = '_', align = "right")] String,
    #[flatfile(width = 20, pad = '0')] Option<i64>,
    #[flatfile(width = 24)] f64,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Pictures(
    #[flatfile(pic = "$$,$$9.99CR")] Decimal,
    #[flatfile(pic = "ZZZ-")] Option<i16>,
    #[flatfile(pic = "S9(5)V99 COMP-3", null_char = [0x40, 0x00])] Option<Decimal>,
    #[flatfile(pic = "S9(4) COMP")] i16,
    #[flatfile(pic = "S9(3)P")] i16,
    #[flatfile(pic = "N(3) NATIONAL")] String,
);

fn values<'a, V: Arbitrary<'a>>(bytes: &'a [u8]) -> impl Iterator<Item = V> {
    Unstructured::new(bytes).arbitrary_take_rest_iter().into_iter().flatten().flatten().take(8)
}

/// Gives the refusals. `ordinary` goes before and after the other records, and must be accepted
/// unless the choices give a reason not to, so that a writer cannot pass by refusing everything.
fn check<'a, V: Arbitrary<'a>, T: Owned + Debug + PartialEq>(
    (choices, bytes): (Choices, &'a [u8]),
    ordinary: T,
    make: impl Fn(V) -> T,
) -> Vec<String> {
    let records: Vec<T> = values(bytes).map(make).collect();
    let all: Vec<&T> = [&ordinary].into_iter().chain(&records).chain([&ordinary]).collect();
    let Some(written) = write_and_read(choices, Margins::default(), &all) else {
        return Vec::new();
    };
    // Quotes protect any short text or number. Fixed-width fields may need their own encoding.
    if choices.is_as_declared::<T>() || choices.has_quotes::<T>() {
        let ends = [&written.refusals[0], &written.refusals[all.len() - 1]];
        assert!(ends == [&None; 2] && written.file.is_ok(), "{choices:?}: {written:?}");
    }
    written.refusals.into_iter().flatten().collect()
}

/// A group that is refused must leave no trace.
fn check_groups((choices, bytes): (Choices, &[u8])) {
    let Ok(mut writer) = choices.options::<Line>().writer(Vec::new()) else {
        return assert!(!choices.is_as_declared::<Line>());
    };
    let batch = |(account, amounts): (String, Vec<(i64, u8)>)| Batch {
        head: Head { account },
        items: amounts.into_iter().map(|amount| Item { amount: decimal(amount) }).collect(),
        tail: Tail::default(),
    };
    let ordinary = ("ab".into(), vec![(-7, 1)]);
    let mut batches: Vec<Batch> = values(bytes).chain([ordinary]).map(batch).collect();
    let mut is_accepted = false;
    batches.retain_mut(|batch| {
        is_accepted = writer.write_group(batch).is_ok();
        is_accepted
    });
    assert!(is_accepted || !choices.has_quotes::<Line>(), "{choices:?}");
    let Ok(file) = writer.finish() else { return assert!(batches.is_empty(), "{choices:?}") };
    let mut reader = choices.options::<Line>().reader(&file[..]).unwrap();
    let read: Vec<Batch> = std::iter::from_fn(|| reader.read_group().unwrap()).collect();
    assert_eq!(read, batches, "{choices:?} wrote {}", file.escape_ascii());
}

fn float(bits: u64) -> f64 {
    let number = if bits.is_multiple_of(2) {
        (bits as i32 / 2) as f64 / 1000.0
    } else {
        f64::from_bits(bits)
    };
    if number.is_nan() { 0.0 } else { number }
}

fn decimal((digits, scale): (impl Into<i64>, u8)) -> Decimal {
    Decimal::new(digits.into(), u32::from(scale % 29))
}

fn moment(milliseconds: i64) -> DateTime {
    Offset::UTC.to_datetime(Timestamp::from_millisecond(milliseconds >> 20).unwrap())
}

type Short = (i16, u8);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(case @ (choices, _)) = Choices::split(input) else { return };
    let unpadded = |text: String| text.trim_matches(' ').to_owned();
    let (word, one) = (|| String::from("ab"), Decimal::ONE);
    match choices.layout % 10 {
        0 => {
            let make =
                |(a, b, c, d, e): (_, _, _, _, (i64, u8))| Plain(a, b, c, float(d), decimal(e));
            let refusals = check(case, Plain(None, word(), Some(-7), 0.5, one), make);
            // As it is declared, this file can carry every value.
            assert!(refusals.is_empty() || !choices.is_as_declared::<Plain>(), "{refusals:?}");
        }
        1 => _ = check(case, Marked(Some(word()), None, Some('c')), |(a, b, c)| Marked(a, b, c)),
        2 => _ = check(case, Dump(Some(word())), Dump),
        3 => {
            let ordinary = Merged(word(), word().into(), vec![Some(word())]);
            check(case, ordinary, |(a, b, c)| Merged(a, b, c));
        }
        4 => _ = check(case, Loose(None, vec![word()], word()), |(a, b, c)| Loose(a, b, c)),
        5 => {
            let make = |(a, b, c, d, e): ((i64, u8), _, Short, Option<_>, Option<_>)| {
                let date = e.map(|milliseconds| moment(milliseconds).date());
                Notations(decimal(a), b, decimal(c), d.map(moment), date)
            };
            check(case, Notations(one, -7, one, None, None), make);
        }
        6 => {
            let make = |(first, second): (_, Option<_>)| match second {
                Some(second) => Tagged::Other { first, second },
                None => Tagged::Known { text: first },
            };
            check(case, Tagged::Known { text: word() }, make);
        }
        7 => {
            let make = |(a, b, c, d): (Option<_>, _, _, _)| {
                Fixed(a.map(unpadded), unpadded(b), c, float(d))
            };
            check(case, Fixed(None, word(), Some(-7), 0.5), make);
        }
        8 => {
            let make = |(a, b, c, d, e, f): (Short, _, Option<Short>, _, _, _)| {
                Pictures(decimal(a), b, c.map(decimal), d, e, unpadded(f))
            };
            check(case, Pictures(one, Some(-7), Some(one), 7, 70, word()), make);
        }
        _ => check_groups(case),
    }
});
