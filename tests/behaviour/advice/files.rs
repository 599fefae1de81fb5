//! Remedies for a file as a whole: its encoding, its packing, its limits and its totals.

use crate::support::{assert_mentions, read, read_error};
use flatfile::{Compression, FlatFile};

reading! {
    western_text_needs_its_encoding: b"K\xF6ln",
        [] (String) says "`encoding`, such as \"windows-1252\""
        => [encoding = "windows-1252"] (String) gives r#"R("Köln")"#;
    so_does_ebcdic: b"\xC1\xC2\x40\xF1",
        [] (String) says "such as \"ibm037\"" => [encoding = "ibm037"] (String) gives r#"R("AB 1")"#;
    so_does_a_header: b"n\xE4me\n1\n",
        [header] { #[flatfile(rename = "näme")] name: u8 } says "declare its `encoding`"
        => [header, encoding = "latin1"] { #[flatfile(rename = "näme")] name: u8 }
        gives "R { name: 1 }";
    so_does_utf_16_with_the_low_byte_first: b"1\x002\0\n\0",
        [] (u8) says "`encoding = \"utf-16le\"`" => [encoding = "utf-16le"] (u8) gives "R(12)";
    so_does_utf_16_with_the_high_byte_first: b"\x001\x002\0\n",
        [] (u8) says "`encoding = \"utf-16be\"`" => [encoding = "utf-16be"] (u8) gives "R(12)";
    any_line_end_may_be_read: "1\r\n2\n",
        [terminator = "\n"] (u8) says "`write_terminator`"
        => [write_terminator = "\n"] (u8) gives "R(1) R(2)";
}

#[derive(Debug, PartialEq, FlatFile)]
struct Number(u32);

#[test]
fn packed_data_needs_its_compression() {
    for compression in [Compression::Gzip, Compression::Zip] {
        let options = || Number::options().compression(compression);
        let mut writer = options().writer(Vec::new()).unwrap();
        writer.write(&Number(7)).unwrap();
        let file = writer.finish().unwrap();
        assert_mentions(&super::records::<Number>(&file).unwrap_err(), &["set `compression`"]);
        assert_eq!(options().reader(&file[..]).unwrap().read().unwrap(), Some(Number(7)));
    }
}

#[test]
fn a_long_record_needs_a_higher_limit() {
    let first = |limit| Number::options().max_record_bytes(limit).reader(&b"123456\n"[..])?.read();
    assert_mentions(&first(4).unwrap_err(), &["raise `max_record_bytes`"]);
    assert_eq!(first(8).unwrap(), Some(Number(123_456)));
}

#[test]
fn a_blank_total_is_called_blank() {
    #[derive(Debug, PartialEq, FlatFile)]
    enum Line {
        #[flatfile(tag = "I")]
        Item,
        #[flatfile(tag = "E", totals(items = count(Item)))]
        End { items: Option<u8> },
    }
    super::assert_words(&read_error::<Line>("I\nE,\n"), &["blank", "number 1"], &["says 0"]);
    assert_mentions(&read_error::<Line>("I\nE,0\n"), &["says 0"]);
    assert_eq!(read::<Line>("E,\n"), [Line::End { items: None }]);
}

#[test]
fn a_blank_record_is_read_once_empty_rows_are_kept() {
    record!([fixed, terminator = ""] (#[flatfile(width = 1)] Option<char>, #[flatfile(width = 1)] u8));
    let mut warnings = Vec::new();
    let options = R::options().on_warning(|warning| warnings.push(warning.to_string()));
    assert_eq!(options.reader(&b"a1  "[..]).unwrap().count(), 1);
    assert!(warnings[0].contains("read or refused, declare `keep_empty_rows`"), "{warnings:?}");
    {
        record!([fixed, terminator = "", keep_empty_rows] (#[flatfile(width = 1)] [Option<char>; 2]));
        let records = super::records::<R>(b"a1  ").unwrap();
        assert_eq!(records, "R([Some('a'), Some('1')]) R([None, None])");
    }
}

#[test]
fn joined_files_are_read_apart() {
    record!([header] { id: u8 });
    assert_mentions(&super::records::<R>(b"id\n1\nid\n2\n").unwrap_err(), &["`open_all`"]);
    let folder = tempfile::tempdir().unwrap();
    let paths = [1, 2].map(|id| {
        let path = folder.path().join(format!("{id}.csv"));
        std::fs::write(&path, format!("id\n{id}\n")).unwrap();
        path
    });
    let records = R::options().open_all(paths).unwrap();
    assert_eq!(Vec::from_iter(records.map(|record| record.unwrap().id)), [1, 2]);
}
