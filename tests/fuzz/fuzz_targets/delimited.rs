//! Any bytes under any dialect: no panic, and one result for any read size and either path.

#![no_main]

use flatfile::{FlatFile, Owned};
use flatfile_fuzz::{Choices, outcomes, read_in_pieces};
use jiff::civil::{Date, DateTime};
use rust_decimal::Decimal;
use std::fmt::Debug;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(null = "*")]
struct Plain(Option<String>, String, Option<i64>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(missing_columns = "null", extra_columns = "warn", comment = '#', multiline = false)]
struct Numbers(
    Option<f64>,
    Option<Decimal>,
    Option<u8>,
    Option<Date>,
    Option<DateTime>,
    Option<char>,
    Option<f32>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header, trim, escape_formulas)]
struct Named {
    a: String,
    #[flatfile(default, thousands = '.', decimal = ',', currency = "€", sign = "parentheses")]
    b: Decimal,
    #[flatfile(rest)]
    rest: Vec<(String, String)>,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(escape = '\\', escape_sequences, null = "\\N", trailing_delimiter, keep_empty_rows)]
struct Dump(Option<String>, Vec<Option<String>>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(merge_delimiters, wrapped_lines = 1, page(records = 2, header = 1, footer = 1))]
struct Printout(String, Vec<u8>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(order = "(Head Item* Tail)+")]
enum Batch {
    #[flatfile(tag = "H")]
    Head,
    #[flatfile(tag = "I")]
    Item { amount: Decimal },
    #[flatfile(tag = "T", totals(rows = count(Item), sum = sum(Item.amount)))]
    Tail { rows: u8, sum: Decimal },
}

fn check<T: Owned + Debug>(choices: Choices, bytes: &[u8]) {
    let scanned = read_in_pieces::<T>(choices, bytes);
    // The vector scanner takes no list of delimiters.
    let options = choices.reading_options::<T>().delimiter([choices.delimiter(); 2]);
    assert_eq!(outcomes(options, bytes, usize::MAX), scanned, "{choices:?}");
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let checks = [
        check::<Plain>,
        check::<Numbers>,
        check::<Named>,
        check::<Dump>,
        check::<Printout>,
        check::<Batch>,
    ];
    if let Some((choices, bytes)) = Choices::split(input) {
        checks[usize::from(choices.layout) % checks.len()](choices, bytes);
    }
});
