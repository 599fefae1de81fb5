//! Each ordinary notation gives the right value, and stays on the fast path.

use super::{Plain, assert_fast, decimal};
use flatfile::FlatFile;
use jiff::Timestamp;
use jiff::civil::{Date, date};

columns! {
    Trimmed(trim);
    Money(delimiter = "|", currency = "$", thousands = ',', sign = "parentheses");
    German(delimiter = ";", encoding = "windows-1252", decimal = ',', thousands = '.', currency = "€", sign = "trailing");
    Signed(sign = "always");
    Dated(delimiter = "|", format = ["%-d/%-m/%Y", "%d-%b-%y", "%A, %B %e, %Y"]);
    Starred(fixed, pad = '*') in 8;
    Accented(fixed, encoding = "windows-1252") in 6;
    Column(fixed) in 8;
}

#[test]
fn quotes_and_blanks_around_values() {
    for row in ["\"-12\"", " -12", "-12  ", "\" -12 \""] {
        assert_fast(row, Plain(-12));
    }
    assert_fast("\"1.5\"", Plain(1.5));
    assert_fast("\"Yes\"", Plain(true));
    assert_fast("\"2024-01-05\"", Plain(date(2024, 1, 5)));
    assert_fast("  two words ", Trimmed(String::from("two words")));
}

#[test]
fn nulls_and_absent_columns() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(null = ["", "NA"], missing_columns = "null")]
    struct Row(u8, Option<u8>, Option<Date>);

    for row in ["1,\"\",\"\"", "1, NA , ", "1,", "1"] {
        assert_fast(row, Row(1, None, None));
    }
}

#[test]
fn notations_of_numbers() {
    assert_fast("($1,234.50)", Money(decimal("-1234.50")));
    assert_fast("$1,234,567.25", Money(1_234_567.25));
    assert_fast("1,234.00", Money(1234));
    assert_fast(b"1.234,50- \x80", German(decimal("-1234.50")));
    assert_fast("+7", Signed(7));
    assert_fast("1.234567e+05", Plain(123_456.7));
    assert_fast("-2.5E-03", Plain(-0.0025));
    assert_fast(
        "1,234.5678901234567890123",
        Money("1234.5678901234567890123".parse::<f64>().unwrap()),
    );
}

#[test]
fn patterns_of_dates() {
    for row in ["5/1/2024", "05-JAN-24", "friday, January  5th, 2024"] {
        assert_fast(row, Dated(date(2024, 1, 5)));
    }
    assert_fast("20240105", Plain(date(2024, 1, 5)));
    assert_fast("2024-01-05 06:07:08.25", Plain(date(2024, 1, 5).at(6, 7, 8, 250_000_000)));
    assert_fast("1970-01-01T00:01:00Z", Plain(Timestamp::new(60, 0).unwrap()));
    assert_fast("1970-01-01T05:31:00.5+05:30", Plain(Timestamp::new(60, 500_000_000).unwrap()));
}

#[test]
fn any_pattern_is_written_fast() {
    let detours = [10, 20].map(|count| {
        let mut writer = Dated::<Date>::writer(Vec::new());
        (0..count).for_each(|_| writer.write(&Dated(date(2024, 1, 5))).unwrap());
        let detours = writer.__detours();
        assert_eq!(writer.finish().unwrap(), "5/1/2024\n".repeat(count).as_bytes());
        detours
    });
    assert_eq!(detours[0], detours[1]);
}

#[test]
fn pads_and_accents_in_fixed_columns() {
    assert_fast("***12.50", Starred(decimal("12.50")));
    assert_fast(" 12.50  ", Column(decimal("12.50")));
    assert_fast("Zoë    ", Column(String::from("Zoë")));
    assert_fast(b"Zo\xEB   ", Accented(String::from("Zoë")));
}

#[test]
fn null_characters_and_signs_of_pictures() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Row {
        #[flatfile(width = 3, null_char = '*')]
        count: Option<u8>,
        #[flatfile(pic = "S9(3) SIGN LEADING")]
        punched: i16,
        #[flatfile(pic = "S9(3) SIGN TRAILING SEPARATE")]
        separate: Option<i16>,
    }

    assert_fast("*  J23045-", Row { count: None, punched: -123, separate: Some(-45) });
    assert_fast("  7A23 45+", Row { count: Some(7), punched: 123, separate: Some(45) });
    assert_fast("  7A23    ", Row { count: Some(7), punched: 123, separate: None });
}

#[test]
fn stripped_lines() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, line_sequential)]
    struct Row(
        #[flatfile(width = 6)] String,
        #[flatfile(width = 6)] String,
        #[flatfile(width = 3)] Option<u8>,
    );

    assert_fast("ab", Row("ab".into(), String::new(), None));
    assert_fast("ab    cd", Row("ab".into(), "cd".into(), None));
}
