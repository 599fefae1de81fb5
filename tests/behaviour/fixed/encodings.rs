//! Code pages, in both kinds of file, as attributes and as overrides.

use super::{assert_unreadable, hex};
use crate::support::{
    assert_both_ways, assert_mentions, assert_refused, assert_row, read, read_with, write_with,
};
use flatfile::{ErrorKind, FlatFile, Owned, Result};

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(delimiter = "|", quote = '\'', escape = '\\', null = "*")]
struct Delimited(String, i32);

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct Fixed(#[flatfile(width = 16)] String, #[flatfile(width = 3, pad = '0')] i32);

fn read_as<T: Owned>(encoding: &str, bytes: &[u8]) -> Result<Vec<T>> {
    read_with(T::options().encoding(encoding), bytes)
}

fn write_as<T: Owned>(encoding: &str, records: &[T]) -> Result<Vec<u8>> {
    write_with(T::options().encoding(encoding), records)
}

/// A name, some text, and its bytes by the page's published chart.
const SAMPLES: &[(&str, &str, &str)] = &[
    ("utf-8", "é", "C3A9"),
    ("UTF-16LE", "籜", "5C7C"),
    ("utf-16be", "籜", "7C5C"),
    ("us-ascii", "~", "7E"),
    ("latin1", "é\u{80}", "E9 80"),
    ("Windows-1252", "€", "80"),
    ("windows-1251", "Я", "DF"),
    ("iso-8859-15", "€", "A4"),
    ("koi8-r", "Я", "F1"),
    ("macintosh", "é", "8E"),
    ("ibm437", "é░", "82 B0"),
    ("cp850", "ø", "9B"),
    ("ibm866", "Я", "9F"),
    ("shift_jis", "ポソ", "837C 835C"),
    ("euc-jp", "日ｱ", "C6FC 8EB1"),
    ("iso-2022-jp", "ポボ", "1B2442 255D 255C 1B2842"),
    ("euc-kr", "한", "C7D1"),
    ("gbk", "亅乗", "817C 815C"),
    ("gb18030", "\u{80}", "81308130"),
    ("big5", "四功", "A57C A55C"),
    ("ibm037", "[é", "BA 51"),
    ("cp037", "A", "C1"),
    ("IBM-037", "A", "C1"),
    ("ibm273", "Ä", "4A"),
    ("ibm500", "[", "4A"),
    ("ibm1047", "[", "AD"),
    ("ibm1140", "€", "9F"),
    ("ibm930", "日", "0E 4562 0F"),
    ("ibm939", "a日", "81 0E 4562 0F"),
    ("ibm1399", "日本", "0E 4562 4566 0F"),
];

#[test]
fn every_family_of_encodings_serves_both_kinds_of_file() {
    for &(name, text, bytes) in SAMPLES {
        let bytes = hex(bytes);
        let has_sample = |file: &[u8]| file.windows(bytes.len()).any(|window| window == bytes);

        let rows = [1, -2].map(|number| Delimited(format!("{text}|'"), number));
        let file = write_as(name, &rows).unwrap();
        assert!(has_sample(&file), "{name}: {file:02X?}");
        assert_eq!(read_as::<Delimited>(name, &file).unwrap(), rows, "{name}");

        let rows = [1, -2].map(|number| Fixed(text.into(), number));
        let file = write_as(name, &rows).unwrap();
        assert!(has_sample(&file), "{name}: {file:02X?}");
        assert_eq!(read_as::<Fixed>(name, &file).unwrap(), rows, "{name}");
    }
}

#[test]
fn long_text_reads_back_wherever_its_characters_fall() {
    for name in ["shift_jis", "euc-jp", "gb18030", "iso-2022-jp", "utf-16be"] {
        let text = |lead| "a".repeat(lead) + &"東京".repeat(100) + &"b".repeat(200);
        let rows = [0, 1, 2, 3].map(|lead| Delimited(text(lead), 1));
        let file = write_as(name, &rows).unwrap();
        assert_eq!(read_as::<Delimited>(name, &file).unwrap(), rows, "{name}");
    }
}

#[test]
fn the_two_dos_pages_differ() {
    let text = |name| read_as::<Delimited>(name, b"\x9B|1").unwrap().remove(0).0;
    assert_eq!([text("ibm437"), text("ibm850")], ["¢", "ø"]);
}

#[test]
fn ascii_and_latin_1_are_not_windows_1252() {
    let text = |name| read_as::<Delimited>(name, b"\x80|1").map(|mut rows| rows.remove(0).0);
    assert_eq!(text("iso-8859-1").unwrap(), "\u{80}");
    assert_eq!(text("windows-1252").unwrap(), "€");
    let error = text("ascii").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Encoding);
    assert_mentions(&error, &["80 at offset 0", "ASCII"]);
    let error = write_as("iso-8859-1", &[Fixed("€".into(), 1)]).unwrap_err();
    assert_mentions(&error, &["'€'", "ISO-8859-1"]);
}

#[test]
fn an_unknown_name_is_refused_when_the_file_is_opened() {
    for name in ["ebcdic", "ibm038", "iso-2022-kr", "replacement", ""] {
        let error = read_as::<Fixed>(name, b"").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Options);
        assert_mentions(&error, &[&format!("unknown encoding {name:?}")]);
    }
}

#[test]
fn an_override_is_checked_against_the_layout() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, pad = '·')]
    struct Dotted(#[flatfile(width = 4)] String);
    assert_mentions(&read_as::<Dotted>("ascii", b"").unwrap_err(), &["`pad`", "'·'"]);
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(encoding = "shift_jis", delimiter = "|", quote = '\'', escape = '\\', null = "*")]
struct ShiftJis(String, String, String);

#[test]
fn a_trail_byte_is_no_delimiter_and_no_escape() {
    assert_row(ShiftJis("ポ".into(), "ソ".into(), "x".into()), hex("837C 7C 835C 7C 78 0A"));
}

#[test]
fn a_character_that_would_read_back_as_another_is_refused() {
    let row = |text: &str| ShiftJis(text.into(), "a".into(), "b".into());
    assert_refused(row("a"), row("¥"), &["'¥'", "Shift_JIS"]);
    assert_refused(row("a"), row("−"), &["'−'"]);
}

#[test]
fn double_byte_characters_take_two_columns_and_are_never_cut() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis")]
    struct Row {
        #[flatfile(width = 4)]
        city: String,
        #[flatfile(width = 2)]
        code: String,
    }
    assert_row(Row { city: "東京".into(), code: "42".into() }, hex("938C 8B9E 3432 0A"));
    assert_unreadable::<Row>(hex("414141 955C 41"), &["`city`", "cut", "41 41 41 95", "offset"]);
    assert_unreadable::<Row>(hex("41414141 41 95"), &["`code`", "41 95"]);
    assert_unreadable::<Row>(hex("41 8540 41 4141"), &["`city`", "85", "offset 1", "Shift_JIS"]);
}

#[test]
fn a_character_cut_by_a_filler_is_an_error_too() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis")]
    struct Row(#[flatfile(width = 1, filler_before = 1)] String);
    assert_unreadable::<Row>(hex("955C"), &["cut"]);
}

#[test]
fn ebcdic_lines_end_in_any_of_four_ways() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(encoding = "ibm037", header)]
    struct Csv {
        a: String,
        b: u8,
    }
    assert_both_ways(&[Csv { a: "A,".into(), b: 1 }], hex("81 6B 82 25  7F C1 6B 7F 6B F1 25"));
    assert_eq!(read::<Csv>(hex("816B82 15 C16BF1 0D25 C16BF2 0D C16BF3 25")).len(), 3);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037")]
    struct Digit(#[flatfile(width = 1)] u8);
    assert_eq!(read::<Digit>(hex("F1 15 F2 0D25 F3 0D F4 25")), [1, 2, 3, 4].map(Digit));
}

#[test]
fn a_byte_order_mark_overrides_only_unicode() {
    let row = format!("\u{FEFF}é{:15}001\n", "");
    let utf_16: Vec<u8> = row.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read::<Fixed>(&utf_16), [Fixed("é".into(), 1)]);
    assert_eq!(read::<Fixed>(format!("\u{FEFF}{:16}001", "a")), [Fixed("a".into(), 1)]);
    let error = read_as::<Fixed>("windows-1252", &utf_16).unwrap_err();
    assert_mentions(&error, &["byte-order mark", "UTF-16LE", "windows-1252"]);
}

#[test]
fn a_lone_surrogate_is_an_error_for_its_row() {
    let file = hex("00D8 7C00 3100 0A00  6100 7C00 3200");
    let mut reader = Delimited::options().encoding("utf-16le").reader(&file[..]).unwrap();
    assert_mentions(&reader.next().unwrap().unwrap_err(), &["00 D8", "UTF-16LE"]);
    assert_eq!(reader.next().unwrap().unwrap(), Delimited("a".into(), 2));
}

#[test]
fn windows_numbers_name_asian_code_pages() {
    for (name, bytes, text) in [
        ("cp874", "A1", "ก"),
        ("cp936", "D6D0", "中"),
        ("cp949", "B0A1", "가"),
        ("cp950", "A4A4", "中"),
    ] {
        let rows = read_as::<Delimited>(name, &hex(&format!("{bytes} 7C 31"))).unwrap();
        assert_eq!(rows, [Delimited(text.into(), 1)]);
    }
}
