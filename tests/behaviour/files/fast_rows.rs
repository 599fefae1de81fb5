//! Ordinary shapes of row give the right records without leaving the fast path.

use crate::support::utf16;
use flatfile::{FlatFile, Options, Owned};
use std::fmt::Debug;

const REPEATS: usize = 200;

/// `rows` reads as `expected` over and over, with no more than `detours` for each repeat.
#[track_caller]
fn assert_fast<T: Owned + Debug + PartialEq>(
    options: Options<'_, T>,
    rows: &[u8],
    expected: &[T],
    detours: usize,
) {
    let file = rows.repeat(REPEATS);
    let mut reader = options.reader(&file[..]).unwrap();
    let records: Vec<T> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!(records.len(), expected.len() * REPEATS);
    records.chunks(expected.len()).for_each(|chunk| assert_eq!(chunk, expected));
    // The row at the end of each read may take the general path.
    let allowed = (detours * REPEATS + 10) as u64;
    assert!(reader.__detours() <= allowed, "{} detours", reader.__detours());
}

#[derive(FlatFile, Debug, PartialEq)]
struct Item(u32, String, Option<f64>);

fn items(first: &str, second: &str) -> [Item; 2] {
    [Item(1, first.into(), Some(2.5)), Item(2, second.into(), None)]
}

#[test]
fn a_quote_within_a_column_is_text() {
    let rows = b"1,12\" pipe 3 \"\",2.5\n2,\"a \"\"b\"\", c\",\n";
    assert_fast(Item::options(), rows, &items("12\" pipe 3 \"\"", "a \"b\", c"), 0);
}

#[test]
fn a_row_with_blanks_around_its_quotes_keeps_fast_conversion() {
    assert_fast(Item::options(), b"1, \"a,b\" ,2.5\n2,c,\n", &items("a,b", "c"), 1);
}

#[test]
fn long_delimiters_are_taken_from_the_left() {
    assert_fast(
        Item::options().delimiter("||"),
        b"1|||a||2.5\r\n2||\"b||\"||\r\n",
        &items("|a", "b||"),
        0,
    );
    assert_fast(
        Item::options().delimiter("~|~"),
        b"1~|~a~|b~|~2.5\n2~|~~|~\n",
        &items("a~|b", ""),
        0,
    );
}

#[test]
fn a_delimiter_outside_ascii_keeps_fast_conversion() {
    assert_fast(Item::options().delimiter('§'), "1§é§2.5\n2§b§\n".as_bytes(), &items("é", "b"), 2);
}

#[test]
fn utf16_is_cut_by_whole_units() {
    // The bytes of U+2C0A are those of a line feed and a comma.
    let rows = utf16("1,a\u{2C0A}é,2.5\r\n2,\"b\"\"\r\n\",\r\n", u16::to_le_bytes);
    assert_fast(Item::options().encoding("utf-16le"), &rows, &items("a\u{2C0A}é", "b\"\r\n"), 0);
}

#[test]
fn a_second_byte_is_no_delimiter() {
    let options = Item::options().encoding("shift_jis").delimiter('|');
    assert_fast(options, b"1|\x83\x7C|2.5\n2|b|\n", &items("ポ", "b"), 0);
}

#[test]
fn delimited_ebcdic_ends_its_lines_in_nl_or_lf() {
    let rows = b"\xF1\x6B\x81\x51\x6B\xF2\x4B\xF5\x15\xF2\x6B\x82\x6B\x25";
    assert_fast(Item::options().encoding("ibm037"), rows, &items("aé", "b"), 0);
}

#[test]
fn widths_may_count_characters() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, unit = "chars")]
    struct Town(#[flatfile(width = 5)] String, #[flatfile(width = 3)] u16);

    let plain = [Town("Bern".into(), 7)];
    assert_fast(Town::options(), b"Bern   7\n", &plain, 0);
    assert_fast(
        Town::options().encoding("utf-16le"),
        &utf16("Bern   7\r\n", u16::to_le_bytes),
        &plain,
        0,
    );
    assert_fast(Town::options(), "Łódź  12\n".as_bytes(), &[Town("Łódź".into(), 12)], 2);
}
