//! Adding records to the end of a file.

use super::archives::gzip;
use super::{Item, Word, item, read_path};
use crate::support::{Folder, assert_mentions, read};
use flatfile::{Error, ErrorKind, FlatFile, Options};
use std::fs;

/// The file after the record has been appended. A refusal must leave it as it was.
fn appended<T: FlatFile>(
    options: Options<T>,
    old: impl AsRef<[u8]>,
    record: T,
) -> Result<Vec<u8>, Error> {
    let folder = Folder::new();
    let path = folder.file("file", &old);
    let outcome = options.append(&path).and_then(|mut writer| {
        writer.write(&record)?;
        writer.finish()
    });
    let new = fs::read(&path).unwrap();
    assert!(outcome.is_ok() || new == old.as_ref(), "{}", new.escape_ascii());
    outcome.map(|_| new)
}

fn with_item(old: impl AsRef<[u8]>) -> Result<String, Error> {
    appended(Item::options(), old, item(2, "b")).map(|new| String::from_utf8(new).unwrap())
}

#[test]
fn a_missing_or_empty_file_gets_its_header() {
    let folder = Folder::new();
    for id in [1, 2] {
        let mut writer = Item::options().append(folder.path("new")).unwrap();
        writer.write(&item(id, "a")).unwrap();
        writer.finish().unwrap();
    }
    assert_eq!(folder.text("new"), "id,name\n1,a\n2,a\n");
    assert_eq!(with_item("").unwrap(), "id,name\n2,b\n");
}

#[test]
fn a_missing_line_end_is_supplied() {
    assert_eq!(with_item("id,name\n1,a").unwrap(), "id,name\n1,a\n2,b\n");
    assert_eq!(with_item("id,name").unwrap(), "id,name\n2,b\n");
    assert_eq!(with_item("id,name\r\n").unwrap(), "id,name\r\n2,b\n");
}

#[test]
fn there_is_no_second_byte_order_mark() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let with_word = |options, old| appended(options, utf16(old), Word("b".into()));
    let options = || Word::options().encoding("utf-16le");
    assert_eq!(with_word(options(), "\u{FEFF}a").unwrap(), utf16("\u{FEFF}a\nb\n"));
    assert_eq!(with_word(options(), "\u{FEFF}").unwrap(), utf16("\u{FEFF}b\n"));
    assert_eq!(with_word(Word::options(), "\u{FEFF}a\n").unwrap_err().kind(), ErrorKind::Encoding);
}

#[test]
fn the_skipped_lines_are_there_already() {
    let new = appended(Item::options().skip_rows(1), "title\nid,name\n", item(2, "b"));
    assert_eq!(new.unwrap(), b"title\nid,name\n2,b\n");
}

#[test]
fn another_header_is_refused() {
    for old in ["name,id\na,1\n", "id;name\n1;a\n", "id,name,note\n", "id\n", "1,a"] {
        assert_eq!(with_item(old).unwrap_err().kind(), ErrorKind::Header, "{old:?}");
    }
    assert_mentions(&with_item("name,id").unwrap_err(), &["name,id", "id,name"]);
}

#[test]
fn unknown_columns_must_be_those_of_the_file() {
    #[derive(FlatFile)]
    #[flatfile(header)]
    struct Row {
        id: u8,
        #[flatfile(rest)]
        others: Vec<(String, String)>,
    }

    let row = |name: &str| Row { id: 2, others: vec![(name.into(), "b".into())] };
    assert_eq!(appended(Row::options(), "id,x\n1,a\n", row("x")).unwrap(), b"id,x\n1,a\n2,b\n");
    let error = appended(Row::options(), "id,x\n1,a\n", row("y")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Header);

    let folder = Folder::new();
    Row::options().append(folder.file("a", "id,x\n1,a\n")).unwrap().finish().unwrap();
    assert_eq!(folder.text("a"), "id,x\n1,a\n");
}

#[test]
fn a_file_that_is_complete_is_refused() {
    assert_mentions(&with_item("id,name\n1,a\n\x1A").unwrap_err(), &["Ctrl-Z"]);
    let footer = appended(Item::options().footer_rows(1), "id,name\nend\n", item(2, "b"));
    assert_mentions(&footer.unwrap_err(), &["footer_rows"]);
    let folder = Folder::new();
    assert_mentions(&Item::options().append(folder.path("a.zip")).unwrap_err(), &["zip"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_last_record_that_would_swallow_the_next_is_refused() {
    assert_eq!(with_item("id,name\n1,\"a\n").unwrap_err().kind(), ErrorKind::Row);
    let escaped = appended(Item::options().escape('\\'), "id,name\n1,a\\", item(2, "b"));
    assert_eq!(escaped.unwrap_err().kind(), ErrorKind::Row);
    assert_eq!(with_item("id,name\nx,\"a\"").unwrap(), "id,name\nx,\"a\"\n2,b\n");
}

#[test]
fn records_without_line_ends_must_be_whole() {
    #[derive(FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Packed(#[flatfile(width = 2)] u8);

    #[derive(FlatFile)]
    #[flatfile(fixed, record_gap = 2)]
    struct Spaced(#[flatfile(width = 2)] u8);

    assert_eq!(appended(Packed::options(), "1112", Packed(13)).unwrap(), b"111213");
    for old in ["111", "11\n"] {
        assert_mentions(
            &appended(Packed::options(), old, Packed(13)).unwrap_err(),
            &["whole record"],
        );
    }
    for old in ["11", "11\r", "11\r\n"] {
        assert_eq!(appended(Spaced::options(), old, Spaced(12)).unwrap(), b"11\r\n12\r\n");
    }
    for old in ["HH", "HH\r\n"] {
        let new = appended(Spaced::options().skip_rows(1), old, Spaced(12));
        assert_eq!(new.unwrap(), b"HH\r\n12\r\n");
    }
}

#[test]
fn a_gzip_file_gets_a_whole_member_even_from_a_dropped_writer() {
    let folder = Folder::new();
    let path = folder.file("a.gz", gzip("id,name\n1,a"));
    Item::options().append(&path).unwrap().write(&item(2, "b")).unwrap();
    let mut writer = Item::options().append(&path).unwrap();
    writer.write(&item(3, "c")).unwrap();
    writer.finish().unwrap();
    assert_eq!(read_path::<Item>(&path).unwrap(), [item(1, "a"), item(2, "b"), item(3, "c")]);

    let cut = folder.file("cut.gz", &gzip("id,name\n")[..20]);
    assert_mentions(&Item::options().append(cut).unwrap_err(), &["cut short"]);
}

#[test]
fn a_padded_gzip_file_is_refused() {
    let options = Item::options().compression(flatfile::Compression::Gzip);
    let old = [gzip("id,name\n"), vec![0; 100]].concat();
    assert_mentions(&appended(options, old, item(2, "b")).unwrap_err(), &["padded with zeros"]);
}

#[test]
fn a_final_cr_does_not_take_the_first_byte_of_a_new_row() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(keep_empty_rows)]
    struct Maybe(Option<String>);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Binary(#[flatfile(pic = "9(4) COMP-5")] u16);

    let new = appended(Maybe::options(), "a\r", Maybe(None)).unwrap();
    assert_eq!(read::<Maybe>(new), [Maybe(Some("a".into())), Maybe(None)]);
    let new = appended(Maybe::options().encoding("utf-16be"), b"\0a\0\r", Maybe(None));
    assert_eq!(new.unwrap(), b"\0a\0\r\0\n\0\n");
    let new = appended(Binary::options(), b"\0\x01\r", Binary(0x0A01)).unwrap();
    assert_eq!(read::<Binary>(new), [Binary(1), Binary(0x0A01)]);
}

#[test]
fn data_that_looks_like_a_line_end_still_gets_one() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Binary(#[flatfile(width = 2)] String, #[flatfile(pic = "9(4) COMP-5")] u16);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(terminator = "|", encoding = "shift_jis")]
    struct Kana(String);

    let new_record = || Binary("bb".into(), 1);
    for number in [0x000A, 0x000D, 0x0D0A, 0x0A1A] {
        let old = [*b"aa", u16::to_be_bytes(number)].concat();
        let new = appended(Binary::options(), old, new_record()).unwrap();
        assert_eq!(read::<Binary>(new), [Binary("aa".into(), number), new_record()]);
    }
    let new = appended(Binary::options(), b"aa\0\n\n", new_record());
    assert_eq!(new.unwrap(), b"aa\0\n\nbb\0\x01\n");
    let short = appended(Binary::options(), b"aa\x02", new_record());
    assert_mentions(&short.unwrap_err(), &["whole record"]);

    // The second byte of this character is that of `|`.
    let new = appended(Kana::options(), b"\x83\x7C", Kana("b".into())).unwrap();
    assert_eq!(read::<Kana>(new), [Kana("ポ".into()), Kana("b".into())]);
}

#[test]
fn half_a_terminator_is_refused() {
    #[derive(FlatFile)]
    #[flatfile(terminator = "||")]
    struct Barred(String);

    let half = appended(Barred::options(), "a|", Barred("b".into()));
    assert_mentions(&half.unwrap_err(), &["whole record"]);
    assert_eq!(appended(Barred::options(), "a", Barred("b".into())).unwrap(), b"a||b||");
}
