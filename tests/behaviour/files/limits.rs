//! `limit` and `max_record_bytes`.

use super::{Item, Word, item, words};
use crate::support::{Folder, Trickle, assert_mentions, read_with};
use flatfile::{ErrorKind, FlatFile, Options, Owned};
use std::fmt::Debug;
use std::io::{self, Read};

#[test]
fn the_header_does_not_count_towards_the_limit() {
    let limited =
        |count| read_with(Item::options().limit(count), "id,name\n1,a\n2,b\nx\n").unwrap();
    assert_eq!(limited(2), [item(1, "a"), item(2, "b")]);
    assert_eq!(limited(0), []);
}

#[test]
fn the_limit_counts_bad_records_and_spans_files() {
    let folder = Folder::new();
    let path = folder.file("a", "id,name\nx,a\n2,b\n");
    let mut reader = Item::options().limit(3).open_all([&path, &path, &path]).unwrap();
    let are_good: Vec<_> = reader.by_ref().map(|record| record.is_ok()).collect();
    assert_eq!(are_good, [false, true, false]);
    assert_eq!((reader.files().len(), reader.progress().records), (2, 3));
}

#[test]
fn a_limit_ends_an_endless_source() {
    let source = b"a\nb\n".chain(io::repeat(b'x'));
    let found: Vec<_> =
        Word::options().limit(2).reader(source).unwrap().map(Result::unwrap).collect();
    assert_eq!(found, words(&["a", "b"]));
}

#[test]
fn a_record_may_be_exactly_as_long_as_the_limit() {
    for size in [1, 3, 100] {
        let source = Trickle { bytes: b"abcd\r\nabcde\r\nab\r\n", size };
        let results: Vec<_> = Word::options().max_record_bytes(4).reader(source).unwrap().collect();
        let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
        assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(2)));
        assert_mentions(error, &["4 bytes", "max_record_bytes"]);
    }
}

#[track_caller]
fn assert_refuses_endless<T: Owned + Debug>(options: Options<T>, start: &str, byte: u8) {
    // The source does end, so that a missing check fails the test and does not hang it.
    let mut source = start.as_bytes().chain(io::repeat(byte)).take(4 << 20);
    let error = options.max_record_bytes(1000).reader(&mut source).unwrap().find_map(Result::err);
    assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Limit));
    assert!(source.limit() > 3 << 20, "the reader went on for too long");
}

#[test]
fn whatever_never_ends_is_refused_early() {
    #[derive(FlatFile, Debug)]
    #[flatfile(page(records = 2, header = 1, footer = 1))]
    struct Paged(u8);

    #[derive(FlatFile, Debug)]
    #[flatfile(wrapped_lines = 2_000_000_000, comment = '#')]
    struct Wrapped(u8);

    assert_refuses_endless(Word::options(), "a\n", b'x');
    assert_refuses_endless(Word::options(), "a\n", b',');
    assert_refuses_endless(Word::options(), "\"", b'\n');
    assert_refuses_endless(Word::options().skip_rows(1), "", b'x');
    assert_refuses_endless(Word::options().footer_rows(1), "a\n", b'x');
    assert_refuses_endless(Word::options().footer_rows(1), "a\n", b'\n');
    assert_refuses_endless(Item::options(), "", b'x');
    assert_refuses_endless(Item::options(), "\"", b'\n');
    assert_refuses_endless(Paged::options(), "H\n", b'x');
    assert_refuses_endless(Paged::options(), "", b'\n');
    assert_refuses_endless(Wrapped::options(), "", b'x');
    assert_refuses_endless(Wrapped::options(), "", b'\n');
}

#[test]
fn a_record_longer_than_a_block_reads_and_writes() {
    let records = words(&["a", &"x\n".repeat(150_000), &"y".repeat(300_000), "b"]);
    let bytes = flatfile::to_vec(&records).unwrap();
    assert_eq!(bytes.len(), 600_000 + "a\n\"\"\n\nb\n".len());
    let source = Trickle { bytes: &bytes, size: 20_000 };
    assert!(Word::reader(source).map(Result::unwrap).eq(records));
}

#[test]
fn the_limit_applies_on_write_too() {
    let mut writer = Word::options().max_record_bytes(4).footer_rows(2).writer(Vec::new()).unwrap();
    for _ in 0..2 {
        assert_eq!(writer.write(&Word("abcde".into())).unwrap_err().kind(), ErrorKind::Limit);
        writer.write(&Word("abcd".into())).unwrap();
    }
    assert_eq!(writer.write_line("abcde").unwrap_err().kind(), ErrorKind::Limit);
    writer.write_line("ab").unwrap();
    assert_mentions(&writer.write_line("cd").unwrap_err(), &["footer", "4 bytes"]);
    writer.write_line("c").unwrap();
    assert_eq!(writer.finish().unwrap(), b"abcd\nabcd\nab\nc\n");
}

#[test]
fn an_ignored_header_and_a_comment_above_it_are_held_to_the_limit() {
    #[derive(FlatFile, Debug)]
    #[flatfile(header = "ignore", comment = '#')]
    struct Row(u8);

    let long = "x".repeat(100);
    for file in [format!("{long}\n1\n"), format!("#{long}\nn\n1\n")] {
        let error = read_with(Row::options().max_record_bytes(40), &file).unwrap_err();
        assert_mentions(&error, &["line 1: the header is longer than 40 bytes"]);
        assert_eq!(read_with(Row::options().max_record_bytes(101), &file).unwrap()[0].0, 1);
    }
}

#[test]
fn a_reading_that_ends_at_its_limit_has_no_footer() {
    for file in ["id,name\n1,a\nend", "id,name\n1,a\nend\n"] {
        let mut reader = Item::options().footer_rows(1).limit(1).reader(file.as_bytes()).unwrap();
        assert_eq!(reader.by_ref().count(), 1);
        assert_eq!(reader.footer_lines(), [""; 0]);
    }
}

#[test]
fn the_records_before_an_overlong_line_are_no_footer() {
    let file = format!("id,name\n1,a\n\n\n{}\nend\n", "x".repeat(200));
    let options = Item::options().footer_rows(1).max_record_bytes(100);
    let mut reader = options.reader(file.as_bytes()).unwrap();
    assert_eq!(reader.next().unwrap().unwrap(), item(1, "a"));
    assert_mentions(&reader.next().unwrap().unwrap_err(), &["line 5: a record is longer than 100"]);
}
