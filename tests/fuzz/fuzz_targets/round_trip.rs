//! Any values under any dialect: both paths write the same, and it reads back equal.

#![no_main]

use flatfile::{FlatFile, Owned};
use flatfile_fuzz::{Choices, write_and_read};
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use rust_decimal::Decimal;
use std::fmt::Debug;

#[derive(FlatFile, Debug, PartialEq)]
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

fn check<'a, V: Arbitrary<'a>, T: Owned + Debug + PartialEq>(
    choices: Choices,
    bytes: &'a [u8],
    ordinary: T,
    make: impl Fn(V) -> T,
) {
    let values =
        Unstructured::new(bytes).arbitrary_take_rest_iter().into_iter().flatten().flatten();
    write_and_read(choices, &ordinary, &values.take(8).map(make).collect::<Vec<_>>());
}

fn float(bits: u64) -> f64 {
    let number = if bits.is_multiple_of(2) {
        (bits as i32 / 2) as f64 / 1000.0
    } else {
        f64::from_bits(bits)
    };
    if number.is_nan() { 0.0 } else { number }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choices, bytes)) = Choices::split(input) else { return };
    let unpadded = |text: String| text.trim_matches(' ').to_owned();
    let word = || String::from("ab");
    match choices.layout % 6 {
        0 => check(
            choices,
            bytes,
            Plain(None, word(), Some(-7), 0.5, Decimal::ONE),
            |(a, b, c, d, e, scale): (_, _, _, _, _, u8)| {
                Plain(a, b, c, float(d), Decimal::new(e, u32::from(scale % 29)))
            },
        ),
        1 => check(choices, bytes, Marked(Some(word()), None, Some('c')), |(a, b, c)| {
            Marked(a, b, c)
        }),
        2 => check(choices, bytes, Dump(Some(word())), Dump),
        3 => check(choices, bytes, Merged(word(), vec![b'c'], vec![Some(word())]), |(a, b, c)| {
            Merged(a, b, c)
        }),
        4 => check(
            choices,
            bytes,
            Tagged::Known { text: word() },
            |(first, second): (_, Option<_>)| match second {
                Some(second) => Tagged::Other { first, second },
                None => Tagged::Known { text: first },
            },
        ),
        _ => check(
            choices,
            bytes,
            Fixed(None, word(), Some(-7), 0.5),
            |(a, b, c, d): (Option<_>, _, _, _)| Fixed(a.map(unpadded), unpadded(b), c, float(d)),
        ),
    }
});
