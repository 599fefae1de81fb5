//! No answer depends on the way that a file is read, or on how its bytes arrive.

use super::{describe, show};
use crate::support::{Trickle, assert_mentions, outcomes, read, read_error};
use flatfile::{ErrorKind, FlatFile, Options, Owned};
use std::fmt::Debug;
use std::io::{self, Read};
use std::sync::Mutex;

/// The records, errors and warnings that `drive` gets, in the order that they came.
fn events<T: FlatFile>(drive: impl FnOnce(Options<T>, &mut dyn FnMut(String))) -> Vec<String> {
    let events = Mutex::new(Vec::new());
    let note = |event| events.lock().unwrap().push(event);
    drive(T::options().on_warning(|warning| note(describe(warning))), &mut |event| note(event));
    events.into_inner().unwrap()
}

fn assert_all_ways_agree<T: Owned + Debug + Send>(pieces: &[&[u8]], can_split: bool) {
    let (folder, runtime) = (
        tempfile::tempdir().unwrap(),
        tokio::runtime::Builder::new_current_thread().build().unwrap(),
    );
    let path = folder.path().join("file");
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..random.usize(1..60))
            .flat_map(|_| random.choice(pieces).unwrap().to_vec())
            .collect();
        std::fs::write(&path, &bytes).unwrap();
        let size = random.usize(1..20);
        let serial = events::<T>(|options, note| {
            options.reader(&bytes[..]).unwrap().map(show).for_each(note)
        });
        let trickled = events::<T>(|options, note| {
            options.reader(Trickle { bytes: &bytes, size }).unwrap().map(show).for_each(note)
        });
        let general = events::<T>(|options, note| {
            options.__general_path().reader(&bytes[..]).unwrap().map(show).for_each(note)
        });
        let parallel = events::<T>(|options, note| {
            options
                .reader(&bytes[..])
                .unwrap()
                .par_map(|record| format!("{record:?}"))
                .for_each(|outcome| note(outcome.unwrap_or_else(|error| describe(&error))))
        });
        let awaited = events::<T>(|options, note| {
            let mut reader = options.async_reader(&bytes[..]).unwrap();
            while let Some(outcome) = runtime.block_on(reader.read()).transpose() {
                note(show(outcome));
            }
        });
        for (way, events) in [
            ("trickled", trickled),
            ("general", general),
            ("parallel", parallel),
            ("async", awaited),
        ] {
            assert_eq!(events, serial, "{way}, seed {seed}: {}", bytes.escape_ascii());
        }
        if can_split {
            let whole =
                events::<T>(|options, note| options.open(&path).unwrap().map(show).for_each(note));
            let parts = T::options().split(&path, random.usize(1..6)).unwrap();
            let read_part = |part| {
                events::<T>(|options, note| {
                    options.open_part(&path, part).unwrap().map(show).for_each(note)
                })
            };
            assert_eq!(
                parts.into_iter().flat_map(read_part).collect::<Vec<_>>(),
                whole,
                "split, seed {seed}: {}",
                bytes.escape_ascii()
            );
        }
    }
}

const TEXT: &[&[u8]] = &[
    b"1,a\n",
    b"2,\"b\nc\"\r\n",
    b"x,y\n",
    b"3,a,b\n",
    b"\n",
    b"#c\n",
    b" ,\n",
    b"4",
    b"\"",
    b"\r",
];

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Binary(#[flatfile(pic = "X(2)")] String, #[flatfile(pic = "9(4) COMP-5")] u16);

#[test]
fn all_ways_of_reading_agree_on_records_errors_and_warnings() {
    #[derive(FlatFile, Debug)]
    #[flatfile(comment = '#', extra_columns = "warn")]
    #[allow(dead_code, reason = "compared through `Debug`")]
    struct Pair(u8, String, #[flatfile(line_number)] u64, #[flatfile(row_number)] u64);
    #[derive(FlatFile, Debug)]
    #[flatfile(delimiter = false, null = "NA")]
    struct Lone(Option<String>);
    #[derive(FlatFile, Debug)]
    #[flatfile(skip_rows = 2, footer_rows = 2)]
    struct Framed(u8, String);
    #[derive(FlatFile, Debug)]
    #[flatfile(page(records = 2, header = 1, footer = 1))]
    struct Paged(u8, String);
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, record_gap = 1)]
    struct Gapped(#[flatfile(width = 2)] u8);

    assert_all_ways_agree::<Pair>(TEXT, true);
    assert_all_ways_agree::<Lone>(TEXT, true);
    assert_all_ways_agree::<Framed>(TEXT, false);
    assert_all_ways_agree::<Paged>(TEXT, false);
    assert_all_ways_agree::<Gapped>(&[b"12\n", b"  \n", b"3\n", b"45;"], true);
    assert_all_ways_agree::<Binary>(
        &[b"aa\0\x01\n", b"bb\x02\n", b"cc\n\n\n", b"dd\0\x03\r\n", b"\n", b" "],
        true,
    );
}

#[test]
fn a_null_token_is_null_whatever_else_is_in_the_row() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, encoding = "shift_jis", null = "NA")]
    struct Row(
        #[flatfile(width = 4, align = "right")] Option<String>,
        #[flatfile(width = 2)] String,
    );

    let rows = read::<Row>(b"NA  ab\nNA  \x93\xFA\n");
    assert_eq!(
        rows.iter().map(|row| (row.0.as_deref(), &row.1[..])).collect::<Vec<_>>(),
        [(None, "ab"), (None, "日")]
    );
}

#[test]
fn a_minus_within_a_long_zero_fill_is_no_sign() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Amount(#[flatfile(width = 20, pad = '0')] i64);

    assert_eq!(read_error::<Amount>("00-00000000000000005\n").kind(), ErrorKind::Value);
    assert_eq!(read::<Amount>("-0000000000000000005\n"), [Amount(-5)]);
}

#[test]
fn a_short_binary_row_at_the_end_of_a_part_or_before_a_footer_is_refused() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), b"aa\0\x01\nbb\x02\ncc\0\x03\n");
    let path = folder.path().join("file");
    std::fs::write(&path, bytes).unwrap();
    let parts = Binary::options().split(&path, 2).unwrap();
    let read = parts.into_iter().flat_map(|part| Binary::options().open_part(&path, part).unwrap());
    assert_eq!(
        read.map(|row| row.ok().map(|row| row.1)).collect::<Vec<_>>(),
        [Some(1), None, Some(3)]
    );
    assert!(outcomes::<Binary>(bytes)[1].is_err());
    assert!(Binary::options().footer_rows(1).reader(&bytes[..]).unwrap().nth(1).unwrap().is_err());
}

#[test]
fn a_part_of_a_file_that_has_changed_is_refused() {
    #[derive(FlatFile, Debug)]
    struct Pair(u32, u32);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    std::fs::write(&path, "1001,500\n1002,600\n1003,700\n1004,800\n").unwrap();
    let parts = Pair::options().split(&path, 2).unwrap();
    std::fs::write(&path, "1,50000\n1002,60\n1003,70000\n1004,80000\n").unwrap();
    assert_eq!(parts.len(), 2);
    for part in parts {
        assert_mentions(
            &Pair::options().open_part(&path, part).unwrap_err(),
            &["begin and end at rows"],
        );
    }
}

#[test]
fn a_long_wrapped_comment_is_refused_for_any_size_of_read() {
    #[derive(FlatFile, Debug)]
    #[flatfile(wrapped_lines = 1, comment = '#')]
    struct Wrapped(u32);

    let file = format!("#{}\n\n1\n2\n", "x".repeat(200));
    for size in [1, 50, 1000] {
        let options = Wrapped::options().max_record_bytes(40);
        let first = options.reader(Trickle { bytes: file.as_bytes(), size }).unwrap().next();
        assert_eq!(first.unwrap().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn progress_counts_the_lines_up_to_the_last_record() {
    #[derive(FlatFile, Debug)]
    #[flatfile(comment = '#')]
    struct Number(u32);

    for size in [1, 6, 1000] {
        let source = || Trickle { bytes: b"#a\n1\n#b\n\n2\n#c\n", size };
        let mut limited = Number::options().limit(1).reader(source()).unwrap();
        assert_eq!((limited.by_ref().count(), limited.progress().lines), (1, 2));
        let mut reader = Number::reader(source());
        let lines = [(); 3].map(|()| (reader.next().is_some(), reader.progress().lines));
        assert_eq!(lines, [(true, 2), (true, 5), (false, 6)]);
    }
}

/// Stands for a live stream on which nothing more has come.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits, though it has a whole row");
    }
}

#[test]
fn a_long_row_is_given_as_soon_as_it_has_arrived() {
    #[derive(FlatFile)]
    struct Text(String);
    #[derive(FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Wide(#[flatfile(width = 10_000)] String);
    #[derive(FlatFile)]
    #[flatfile(fixed, rdw)]
    struct Described(#[flatfile(width = 10_000)] String);

    let live = |bytes: Vec<u8>| Trickle { bytes: bytes.leak(), size: 64 }.chain(Silent);
    for text in ["x".repeat(10_000), "line of text\n".repeat(800)] {
        let row = flatfile::to_vec(&[Text(text.clone())]).unwrap();
        assert_eq!(Text::reader(live(row)).next().unwrap().unwrap().0, text);
    }
    let text = "x".repeat(10_000);
    assert_eq!(Wide::reader(live(text.clone().into())).next().unwrap().unwrap().0, text);
    let row = [b"\x27\x14\0\0", text.as_bytes()].concat();
    assert_eq!(Described::reader(live(row)).next().unwrap().unwrap().0, text);
}
