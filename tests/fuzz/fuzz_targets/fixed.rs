//! Any bytes as fixed-width records: no panic, one result for any read size and either path, and
//! what reads can be written again.

#![no_main]

use flatfile::{FlatFile, Owned};
use flatfile_fuzz::{Choices, read_in_pieces, write_and_read};
use jiff::civil::Date;
use rust_decimal::Decimal;
use std::fmt::Debug;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, line_sequential, gap = 1)]
struct Text(
    #[flatfile(width = 4)] Option<String>,
    #[flatfile(width = 5, pad = '0')] Option<i32>,
    #[flatfile(width = 4, align = "right", null_char = '*')] Option<String>,
    #[flatfile(width = 5, scale = 2)] Option<Decimal>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, encoding = "ibm939")]
struct Shifted(
    #[flatfile(width = 6)] String,
    #[flatfile(width = 4, shift_state = "out")] Option<String>,
    #[flatfile(width = 2, shift_state = "in", filler_before = 1)] String,
    #[flatfile(width = 5)] String,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, encoding = "ibm037")]
struct Stored(
    #[flatfile(pic = "S9(3)V9 COMP-3", null_char = 0x40)] Option<Decimal>,
    #[flatfile(pic = "S9(4) COMP-5")] i16,
    #[flatfile(pic = "S9V9 SIGN LEADING SEPARATE")] Option<Decimal>,
    #[flatfile(pic = "S99PP")] Option<i32>,
    #[flatfile(pic = "9(6)", format = "%y%m%d")] Option<Date>,
    #[flatfile(width = 2)] String,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, terminator = "", unit = "chars")]
struct Counted {
    #[flatfile(width = 1)]
    count: u8,
    #[flatfile(width = 2, count = count, max = 5)]
    items: Vec<Option<String>>,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, rdw, bdw)]
enum Described {
    #[flatfile(tag = "A")]
    Floats {
        #[flatfile(pic = "COMP-1")]
        number: f64,
        #[flatfile(width = 2)]
        raw: Vec<u8>,
    },
    #[flatfile(tag = "B")]
    Counted(Counted),
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, record_gap = 1)]
enum Uneven {
    #[flatfile(tag = "1")]
    Short,
    #[flatfile(tag = "11")]
    Long {
        #[flatfile(pic = "9(2) COMP-5")]
        number: u16,
    },
}

fn check<T: Owned + Debug + PartialEq>(choices: Choices, bytes: &[u8], ordinary: T) {
    read_in_pieces::<T>(choices, bytes);
    let records: Vec<T> = choices.options().reader(bytes).into_iter().flatten().flatten().collect();
    write_and_read(choices, &ordinary, &records);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choices, bytes)) = Choices::split(input) else { return };
    let word = || String::from("ab");
    match choices.layout % 6 {
        0 => check(choices, bytes, Text(Some(word()), Some(-7), Some(word()), None)),
        1 => check(choices, bytes, Shifted(word(), Some("日本".into()), word(), word())),
        2 => check(choices, bytes, Stored(Some(Decimal::ONE), 1, None, Some(100), None, word())),
        3 => check(choices, bytes, Counted { count: 1, items: vec![Some(word())] }),
        4 => check(choices, bytes, Described::Floats { number: 0.5, raw: word().into() }),
        _ => check(choices, bytes, Uneven::Long { number: 7 }),
    }
});
