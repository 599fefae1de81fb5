//! One set of record types in each way that a file can be cut into records.

use crate::support::{assert_both_ways, assert_mentions, outcomes, read_error};
use flatfile::{ErrorKind, FlatFile, Owned};
use std::fmt::Debug;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, tag = "D")]
struct Detail {
    #[flatfile(width = 2)]
    name: String,
    #[flatfile(width = 3, pad = '0')]
    cents: u32,
}

/// Declares the enum with these file options, and checks it on these four framed records.
macro_rules! assert_framing {
    ([$($options:tt)*], $rows:expr) => {{
        #[derive(FlatFile, Debug, PartialEq)]
        #[flatfile(fixed, order = "Header Detail* Trailer", $($options)*)]
        enum File {
            #[flatfile(tag = "H")]
            Header,
            Detail(Detail),
            #[flatfile(tag = "T", totals(cents = sum(Detail.cents)))]
            Trailer {
                #[flatfile(width = 2)]
                cents: u32,
            },
        }

        let detail = |name: &str, cents| File::Detail(Detail { name: name.into(), cents });
        let records = [File::Header, detail("A", 5), detail("BC", 7), File::Trailer { cents: 12 }];
        assert_whole_or_error(&records, $rows);
    }};
}

#[track_caller]
fn assert_whole_or_error<T: Owned + Debug + PartialEq>(records: &[T], rows: [&[u8]; 4]) {
    let whole = rows.concat();
    assert_both_ways(records, &whole);
    for count in 0..rows.len() {
        assert_eq!(read_error::<T>(rows[..count].concat()).kind(), ErrorKind::Order);
    }
    for len in 0..whole.trim_ascii_end().len() {
        let results = outcomes::<T>(&whole[..len]);
        assert!(results.iter().any(Result::is_err), "cut at {len}: {results:?}");
    }
    assert_eq!(read_error::<T>([rows[0], rows[1], rows[3]].concat()).kind(), ErrorKind::Totals);
}

#[test]
fn lines_may_differ_in_length() {
    assert_framing!([], [b"H\n", b"DA 005\n", b"DBC007\n", b"T12\n"]);
}

#[test]
fn records_with_no_terminator_are_measured_by_their_tags() {
    assert_framing!([terminator = ""], [b"H", b"DA 005", b"DBC007", b"T12"]);
    assert_framing!([record_gap = 2], [b"H\r\n", b"DA 005\r\n", b"DBC007\r\n", b"T12\r\n"]);
    assert_framing!([terminator = "", unit = "chars"], [b"H", b"DA 005", b"DBC007", b"T12"]);
}

#[test]
fn tags_are_text_in_the_files_encoding_behind_a_descriptor() {
    assert_framing!(
        [rdw, encoding = "ibm037"],
        [
            b"\0\x05\0\0\xC8",
            b"\0\x0A\0\0\xC4\xC1\x40\xF0\xF0\xF5",
            b"\0\x0A\0\0\xC4\xC2\xC3\xF0\xF0\xF7",
            b"\0\x07\0\0\xE3\xF1\xF2",
        ]
    );
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, terminator = "")]
enum Binary {
    #[flatfile(tag(start = 2, value = b"\x00\xFF"))]
    Small {
        #[flatfile(width = 1)]
        id: u8,
    },
    #[flatfile(tag(start = 2, value = b"\x00\x0A"))]
    List {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 2, count = len, max = 3)]
        items: Vec<u8>,
    },
}

#[test]
fn a_tag_may_be_bytes_and_a_count_may_set_the_length() {
    let list = |items: &[u8]| Binary::List { len: items.len() as u8, items: items.into() };
    let records = [list(&[10, 20]), Binary::Small { id: 7 }, list(&[]), Binary::Small { id: 8 }];
    assert_both_ways(&records, b"2\x00\x0A10207\x00\xFF0\x00\x0A8\x00\xFF");
}

#[test]
fn an_unknown_tag_ends_a_file_that_only_tags_can_cut() {
    let input = b"7\x00\xFF8\x00\x019\x00\xFF";
    let options = Binary::options().rejects(std::io::sink());
    let results: Vec<_> = options.reader(&input[..]).unwrap().collect();
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(error.byte(), Some(3));
    assert_mentions(error, &["unknown", "Small", "List", "nothing after it"]);
}

#[test]
fn borrowed_records_are_checked_and_can_be_written_in_the_same_loop() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(tag = "D")]
    struct Entry<'a> {
        name: &'a str,
        cents: u32,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(order = "Entry+ End", encoding = "latin1")]
    enum File<'a> {
        Entry(Entry<'a>),
        #[flatfile(tag = "E", totals(cents = sum(Entry.cents)))]
        End {
            by: &'a str,
            cents: u32,
        },
    }

    let input = b"D,\"a \"\"b\"\"\",1\nD,caf\xE9,2\nE,me,3\n";
    let mut reader = File::reader(&input[..]);
    let mut writer = File::options().encoding("utf-8").writer(Vec::new()).unwrap();
    while let Some(record) = reader.read().unwrap() {
        writer.write(&record).unwrap();
    }
    assert_eq!(writer.finish().unwrap(), "D,\"a \"\"b\"\"\",1\nD,café,2\nE,me,3\n".as_bytes());

    let mut reader = File::reader(&b"D,a,1\nE,me,2\n"[..]);
    assert_eq!(reader.read().unwrap(), Some(File::Entry(Entry { name: "a", cents: 1 })));
    assert_eq!(reader.read().unwrap_err().kind(), ErrorKind::Totals);
}
