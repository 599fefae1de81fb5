//! Each kind of output stays on the fast path, and has the bytes and refusals of the general one.

use super::decimal;
use crate::support::{assert_mentions, utf16};
use flatfile::{FlatFile, Options, QuoteStyle};
use rust_decimal::Decimal;

/// The bytes that the record adds after a `first`, or its refusal, and the detours that it takes.
fn added<T: FlatFile>(
    options: impl Fn() -> Options<'static, T>,
    first: &T,
    record: &T,
) -> (Result<Vec<u8>, String>, u64) {
    let file = |options: Options<'static, T>, record: Option<&T>| {
        let mut writer = options.writer(Vec::new()).unwrap();
        writer.write(first).unwrap();
        let outcome = record.map_or(Ok(()), |record| writer.write(record));
        let detours = writer.__detours();
        (outcome.map_err(|error| error.to_string()), writer.finish().unwrap(), detours)
    };
    let (_, before, detours_before) = file(options(), None);
    let (outcome, bytes, detours) = file(options(), Some(record));
    let (general_outcome, general_bytes, _) = file(options().__general_path(), Some(record));
    assert_eq!((&outcome, &bytes), (&general_outcome, &general_bytes));
    assert!(outcome.is_ok() || bytes == before, "a refused record has left bytes");
    (outcome.map(|()| bytes[before.len()..].to_vec()), detours - detours_before)
}

/// The record is this row, and only so many of its `values` leave the fast path.
#[track_caller]
fn assert_row<T: FlatFile>(
    options: impl Fn() -> Options<'static, T>,
    record: T,
    row: impl AsRef<[u8]>,
    values: u64,
) {
    let (bytes, detours) = added(options, &record, &record);
    assert_eq!(bytes.unwrap().escape_ascii().to_string(), row.as_ref().escape_ascii().to_string());
    assert_eq!(detours, values);
}

#[track_caller]
fn assert_refused<T: FlatFile>(
    options: impl Fn() -> Options<'static, T>,
    good: T,
    bad: T,
    words: &str,
) {
    let message = added(options, &good, &bad).0.unwrap_err();
    assert!(message.contains(words), "{message}");
}

#[derive(FlatFile)]
struct Item(String, i32, Option<f64>);

fn item(name: &str) -> Item {
    Item(name.into(), -7, Some(2.5))
}

#[test]
fn every_quote_style_of_a_file() {
    let styled = |style| move || Item::options().quote_style(style);
    assert_row(styled(QuoteStyle::Always), item("a\"b"), "\"a\"\"b\",\"-7\",\"2.5\"\n", 0);
    assert_row(styled(QuoteStyle::Always), Item(String::new(), 1, None), "\"\",\"1\",\n", 0);
    assert_row(styled(QuoteStyle::Text), item("nut"), "\"nut\",-7,2.5\n", 0);
    assert_row(|| styled(QuoteStyle::Never)().escape('\\'), item("a,\"b"), "a\\,\\\"b,-7,2.5\n", 0);
    assert_refused(styled(QuoteStyle::Never), item("a"), item("a,b"), "holds the delimiter");
}

#[test]
fn quote_styles_of_fields_and_tags() {
    #[derive(FlatFile)]
    #[flatfile(quote_style = "always")]
    enum Row {
        #[flatfile(tag = "A")]
        Only {
            a: u8,
            #[flatfile(quote_style = "never")]
            b: u8,
            #[flatfile(quote_style = "needed")]
            c: String,
            d: u8,
        },
    }
    let row = |c: &str| Row::Only { a: 1, b: 2, c: c.into(), d: 3 };
    assert_row(Row::options, row("x"), "\"A\",\"1\",2,x,\"3\"\n", 0);
    assert_row(Row::options, row("x,"), "\"A\",\"1\",2,\"x,\",\"3\"\n", 0);
}

#[test]
fn delimiters_of_several_bytes() {
    let by = |delimiter: &'static str| move || Item::options().delimiter(delimiter);
    assert_row(by("||"), item("a|b"), "a|b||-7||2.5\n", 0);
    assert_row(by("||"), item("a||b"), "\"a||b\"||-7||2.5\n", 0);
    assert_row(by("¦"), item("£5"), "£5¦-7¦2.5\n", 0);
    assert_row(|| by("|~|")().escape('\\'), item("a \\ b"), "a \\\\ b|~|-7|~|2.5\n", 0);
    // Its last byte would begin the delimiter, so the value and then the row are handed on.
    assert_row(by("||"), item("a|"), "\"a|\"||\"-7\"||\"2.5\"\n", 2);
}

#[test]
fn delimited_rows_in_other_encodings() {
    let encoded = |name: &'static str| move || Item::options().encoding(name);
    assert_row(encoded("windows-1252"), item("é, 5 €"), b"\"\xE9, 5 \x80\",-7,2.5\n", 0);
    assert_row(encoded("ibm037"), item("Aé"), b"\xC1\x51\x6B\x60\xF7\x6B\xF2\x4B\xF5\x25", 0);
    // The second byte of this character is the delimiter's.
    assert_row(|| encoded("shift_jis")().delimiter('|'), item("ポ"), b"\x83\x7C|-7|2.5\n", 0);
    let name = "more than sixteen bytes, é日😀";
    let row = format!("\"{name}\",-7,2.5\n");
    assert_row(encoded("utf-16le"), item(name), utf16(&row, u16::to_le_bytes), 0);
    assert_row(encoded("utf-16be"), item(name), utf16(&row, u16::to_be_bytes), 0);
    // NL ends a line in EBCDIC, and so needs quotes.
    assert_row(
        encoded("ibm037"),
        Item("\u{85}".into(), 1, None),
        b"\x7F\x15\x7F\x6B\xF1\x6B\x25",
        1,
    );
    assert_refused(encoded("windows-1252"), item("é"), item("é日"), "lacks");
    assert_refused(encoded("shift_jis"), item("日"), item("日¥"), "lacks");
}

#[test]
fn fixed_widths_in_bytes_of_other_encodings() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Row<'a>(#[flatfile(width = 4)] &'a str, #[flatfile(width = 3, align = "right")] &'a str);
    let encoded = |name: &'static str| move || Row::options().encoding(name);
    assert_row(encoded("windows-1252"), Row("éééé", "€"), b"\xE9\xE9\xE9\xE9  \x80\n", 0);
    assert_row(encoded("ibm037"), Row("Aé", "1"), b"\xC1\x51\x40\x40\x40\x40\xF1\x25", 0);
    assert_row(encoded("shift_jis"), Row("ポa", "ポ"), b"\x83\x7Ca  \x83\x7C\n", 0);
    assert_refused(encoded("shift_jis"), Row("a", ""), Row("a", "ポポ"), "4 bytes wide");
    assert_refused(encoded("ibm037"), Row("a", ""), Row("a\u{85}", ""), "line end");
}

#[test]
fn fixed_widths_in_characters() {
    #[derive(FlatFile)]
    #[flatfile(fixed, unit = "chars")]
    struct Row<'a>(
        #[flatfile(width = 3)] &'a str,
        #[flatfile(width = 2)] u8,
        #[flatfile(width = 2, align = "right")] &'a str,
    );
    assert_row(Row::options, Row("ab", 1, "c"), "ab  1 c\n", 0);
    assert_row(Row::options, Row("é日😀", 1, "ß"), "é日😀 1 ß\n", 0);
    let wide = || Row::options().encoding("utf-16le");
    assert_row(wide, Row("😀", 1, "ß"), utf16("😀   1 ß\n", u16::to_le_bytes), 0);

    let mut writer = Row::writer(Vec::new());
    writer.write(&Row("a", 1, "b")).unwrap();
    assert_mentions(&writer.write(&Row("é", 100, "b")).unwrap_err(), &["3 wide"]);
    writer.write(&Row("c", 2, "d")).unwrap();
    assert_eq!(writer.finish().unwrap(), b"a   1 b\nc   2 d\n");
}

#[test]
fn zoned_numbers_with_each_place_of_the_sign() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(pic = "9(3)")] Option<u32>,
        #[flatfile(pic = "S9(3)")] i32,
        #[flatfile(pic = "S999 SIGN LEADING")] i32,
        #[flatfile(pic = "S99.99 SIGN LEADING SEPARATE")] Decimal,
        #[flatfile(pic = "S9V9 SIGN TRAILING SEPARATE")] f64,
    );
    let row = |first, second| Row(first, second, 120, decimal("-1.5"), 0.5);
    assert_row(Row::options, row(Some(7), -120), "00712}A20-01.5005+\n", 0);
    assert_row(Row::options, row(None, 9), "   00IA20-01.5005+\n", 0);
    let ebcdic = b"\xF0\xF0\xF7\xF1\xF2\xD0\xC1\xF2\xF0\x60\xF0\xF1\x4B\xF5\xF0\xF0\xF5\x4E\x25";
    assert_row(|| Row::options().encoding("ibm037"), row(Some(7), -120), ebcdic, 0);
    assert_refused(Row::options, row(None, 1), row(None, 1000), "does not fit");
}

#[test]
fn packed_and_binary_numbers_behind_descriptors() {
    #[derive(FlatFile)]
    #[flatfile(fixed, rdw, encoding = "ibm037")]
    struct Row(
        #[flatfile(pic = "S9(9)V99 COMP-3")] Decimal,
        #[flatfile(pic = "9(4) COMP-3")] u16,
        #[flatfile(pic = "S9(4) COMP")] i16,
        #[flatfile(pic = "S9(4) COMP-5")] i32,
    );
    let row = |last| Row(decimal("-123456789.1"), 42, -2, last);
    let bytes = b"\0\x11\0\0\x12\x34\x56\x78\x91\x0D\x00\x04\x2F\xFF\xFE\x80\x00";
    assert_row(Row::options, row(-32768), bytes, 0);
    assert_refused(Row::options, row(1), row(32768), "does not fit");
}

#[test]
fn binary_bytes_that_equal_line_ends_blanks_and_nulls() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Exact(#[flatfile(pic = "9(4) COMP-5")] Option<u16>);
    #[derive(FlatFile)]
    #[flatfile(fixed, line_sequential)]
    struct Ragged(#[flatfile(pic = "9(4) COMP-5")] u16);
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Nullable(#[flatfile(pic = "9(4) COMP-5", null_char = 0xFF)] Option<u16>);
    assert_row(Exact::options, Exact(Some(10)), b"\0\n\n", 0);
    assert_row(Exact::options, Exact(Some(0x2020)), b"  \n", 0);
    assert_refused(Exact::options, Exact(Some(1)), Exact(None), "null_char");
    assert_refused(Ragged::options, Ragged(1), Ragged(10), "line end");
    assert_row(Nullable::options, Nullable(None), b"\xFF\xFF\n", 0);
    assert_refused(Nullable::options, Nullable(None), Nullable(Some(0xFFFF)), "as null");
}

#[test]
fn an_awkward_value_leaves_its_row_on_the_fast_path() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Fixed<'a>(
        #[flatfile(width = 4, pad = '*')] u8,
        #[flatfile(width = 2, truncate)] &'a str,
        #[flatfile(width = 2)] u8,
    );
    #[derive(FlatFile)]
    #[flatfile(quote_style = "text")]
    struct Delimited(
        #[flatfile(null = "-999")] Option<i32>,
        #[flatfile(with = flatfile::via_str)] std::net::Ipv4Addr,
        u8,
    );
    assert_row(Fixed::options, Fixed(1, "abc", 2), "***1ab 2\n", 2);
    let address = std::net::Ipv4Addr::LOCALHOST;
    assert_row(Delimited::options, Delimited(None, address, 1), "-999,\"127.0.0.1\",1\n", 2);
    assert_row(
        Delimited::options,
        Delimited(Some(-999), address, 1),
        "\"-999\",\"127.0.0.1\",1\n",
        2,
    );
}

#[test]
fn a_blank_row_that_a_reader_would_skip_is_refused() {
    mod word {
        pub fn parse(text: &str) -> Result<usize, &'static str> {
            if text.is_empty() { Err("is empty") } else { Ok(text.len()) }
        }

        pub fn write(len: &usize, text: &mut String) {
            *text += &"x".repeat(*len);
        }
    }
    #[derive(FlatFile)]
    struct Row(#[flatfile(with = word)] usize, Option<u8>);
    assert_refused(Row::options, Row(1, None), Row(0, None), "blank");
}
