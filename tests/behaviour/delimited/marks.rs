//! Byte-order marks, and files that are not what they are read as.

use crate::support::{
    assert_both_ways, assert_mentions, assert_row, outcomes, read, read_error, read_with, utf16,
    write_with,
};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(header)]
struct City {
    name: String,
    size: u8,
}

texts!(Pair[2] delimiter = ',');

fn cities() -> Vec<City> {
    vec![City { name: "Köln ⼬".into(), size: 1 }]
}

#[test]
fn a_mark_names_the_encoding_and_is_no_part_of_the_header() {
    let text = "\u{FEFF}\"name\";size\r\nKöln ⼬;1\r\n";
    for input in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        assert_eq!(read::<City>(&input), cities());
        assert_eq!(read_with(City::options().encoding("utf-16be"), input).unwrap(), cities());
    }
}

#[test]
fn a_mark_is_written_when_declared_and_for_utf16() {
    texts!(Marked[2] bom);
    assert_both_ways(&[Marked::of(["\u{FEFF}", "b"])], "\u{FEFF}\u{FEFF},b\n");
    let written = write_with(City::options().encoding("utf-16le"), &cities()).unwrap();
    assert_eq!(written, utf16("\u{FEFF}name,size\nKöln ⼬,1\n", u16::to_le_bytes));
}

#[test]
fn a_mark_under_another_encoding_is_an_error() {
    let error = read_with(Pair::options().encoding("latin1"), "\u{FEFF}a,b").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Encoding);
    assert_mentions(&error, &["byte-order mark of UTF-8"]);
}

#[test]
fn a_first_value_that_begins_like_a_mark_reads_back() {
    for text in ["\u{FEFF}a", "PK\x03\x04", "a\0b\0"] {
        let rows = [Pair::of([text, "b"]), Pair::of([text, "b"])];
        assert_eq!(read::<Pair>(flatfile::to_vec(&rows).unwrap()), rows);
    }
    let error = write_with(Pair::options().quote(false), &[Pair::of(["\u{FEFF}", "b"])]);
    assert_mentions(&error.unwrap_err(), &["byte-order mark"]);
}

#[test]
fn a_layout_with_raw_symbols_looks_for_no_mark() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(delimiter = 0xFF)]
    struct Raw(String, Vec<u8>);

    assert_row(Raw(String::new(), vec![0xFE]), b"\xFF\xFE\n");
}

#[test]
fn bytes_that_are_no_text_file_are_named() {
    let files: [(&[u8], &str); 8] = [
        (b"\x1F\x8B\x08\0\0\n\0\0", "gzip"),
        (b"PK\x03\x04\x14\0\n", "xlsx"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", "xls"),
        (b"\x28\xB5\x2F\xFD\x04", "zstd"),
        (b"\xFD7zXZ\0", "xz"),
        (b"a\0,\0b\0\n\0", "utf-16le"),
        (b"\0a\0,\0b\0\n", "utf-16be"),
        (b"\xFF\xFE\0\0a\0\0\0", "UTF-32"),
    ];
    for (bytes, name) in files {
        let [only] = outcomes::<Pair>(bytes).try_into().unwrap();
        assert_mentions(&only.unwrap_err(), &["look like", name]);
        assert_eq!(read_error::<City>(bytes).kind(), ErrorKind::Encoding);
    }
}

#[test]
fn a_row_in_another_encoding_is_an_error_and_the_next_reads() {
    let [first, second] = outcomes::<City>(b"name,size\nK\xF6ln,1\nBonn,2\n").try_into().unwrap();
    let error = first.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Encoding);
    assert_mentions(&error, &["line 2", "`name`", "F6 at offset 11", "`encoding`"]);
    assert_eq!(second.unwrap().name, "Bonn");
}

#[test]
fn a_header_in_another_encoding_suggests_declaring_it() {
    assert_mentions(&read_error::<City>(b"n\xE4me,size\n"), &["n<E4>me", "`encoding`"]);
}

#[test]
fn short_rows_that_together_resemble_utf_16_read_back() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Row(String);

    assert_both_ways(&[Row("\0".into()), Row("\0".into())], "\0\n\0\n");
}
