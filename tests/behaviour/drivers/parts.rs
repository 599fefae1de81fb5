//! The parts of a file together give what a serial read does.

use super::inputs::{Balance, Batch, Case, Note, Sample};
use super::{Transcript, show};
use crate::support::{Folder, assert_mentions};
use flatfile::{ErrorKind, FlatFile, Owned, Part};
use std::fmt::Debug;
use std::io::Cursor;

fn assert_parts_are_serial<T: Owned + Debug + Sample>() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(5));
    for case in T::cases() {
        // Each part counts its own errors.
        let case = Case { max_errors: None, limit: None, ..case };
        let (path, count) = (folder.file("file", &case.input), random.usize(1..9));
        let serial =
            Transcript::of::<T>(&case, |options| options.open(&path).unwrap().map(show).collect());
        let parts = match T::options().split(&path, count) {
            Ok(parts) => parts,
            Err(error) => {
                assert_eq!(serial.outcomes.last(), Some(&super::describe(&error)), "{case}");
                continue;
            }
        };
        assert!(parts.len() <= count);
        let source = || Cursor::new(&case.input);
        assert_eq!(T::options().split_from(&path, source(), count).unwrap(), parts, "{case}");
        let whole = Transcript::of::<T>(&case, |options| {
            options.open_from(&path, source()).unwrap().map(show).collect()
        });
        whole.assert_same(&serial, &case);
        let mut joined = Transcript::default();
        for &part in &parts {
            let one = Transcript::of::<T>(&case, |options| {
                options.open_part(&path, part).unwrap().map(show).collect()
            });
            let from_source = Transcript::of::<T>(&case, |options| {
                options.open_part_from(&path, source(), part).unwrap().map(show).collect()
            });
            from_source.assert_same(&one, &case);
            joined.outcomes.extend(one.outcomes);
            joined.warnings.extend(one.warnings);
            joined.rejects.extend(one.rejects);
        }
        if parts.is_empty() {
            assert!(serial.outcomes.is_empty() && serial.rejects.is_empty(), "{case}");
        } else {
            joined.assert_same(&serial, &case);
        }
    }
}

#[test]
fn parts_give_the_records_errors_warnings_and_rejects_of_a_serial_read() {
    assert_parts_are_serial::<Note>();
    assert_parts_are_serial::<Balance>();
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Text {
    text: String,
}

#[test]
fn parts_are_of_about_equal_size_and_begin_at_records() {
    let folder = Folder::new();
    let path = folder.file("a", format!("text\n{}", "\"a\nb\"\n".repeat(10)));
    assert_eq!(
        Text::options().split(&path, 2).unwrap(),
        [
            Part { byte: 5, len: 30, line: 2, record: 1 },
            Part { byte: 35, len: 30, line: 12, record: 6 }
        ]
    );
    assert_eq!(Text::options().split(&path, usize::MAX).unwrap().len(), 10);
    assert_eq!(Text::options().split(&path, 0).unwrap_err().kind(), ErrorKind::Options);
}

#[test]
fn the_name_of_a_source_tells_its_compression_and_stands_in_errors() {
    let mut writer =
        Text::options().compression(flatfile::Compression::Gzip).writer(Vec::new()).unwrap();
    writer.write(&Text { text: "a".into() }).unwrap();
    let packed = writer.finish().unwrap();
    let mut reader = Text::options().open_from("s3://in/a.csv.gz", &packed[..]).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().text, "a");

    let error = Text::options().split_from("s3://in/a.csv.gz", Cursor::new(packed), 2).unwrap_err();
    assert_mentions(&error, &["s3://in/a.csv.gz: the file cannot be split", "compressed"]);
}

#[test]
fn a_part_is_read_in_the_encoding_that_the_files_mark_gives() {
    let folder = Folder::new();
    let utf16: Vec<_> =
        "\u{FEFF}text\né\n\u{FEFF}ü\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let path = folder.file("a", utf16);
    let last = *Text::options().split(&path, 9).unwrap().last().unwrap();
    let mut reader = Text::options().open_part(&path, last).unwrap();
    assert_eq!(reader.headers().unwrap(), ["text"]);
    assert_eq!(
        reader.by_ref().map(Result::unwrap).collect::<Vec<_>>(),
        [Text { text: "\u{FEFF}ü".into() }]
    );
    assert_eq!((reader.progress().bytes, reader.progress().total_bytes), (6, Some(6)));
}

#[test]
fn a_part_that_is_not_of_the_file_is_refused() {
    let folder = Folder::new();
    let (path, part) =
        (folder.file("a", "text\na\n"), Part { byte: 5, len: 2, line: 2, record: 1 });
    assert_eq!(Text::options().open_part(&path, part).unwrap().count(), 1);
    for wrong in [
        Part { len: 3, ..part },
        Part { byte: u64::MAX, ..part },
        Part { line: 0, ..part },
        Part { record: u64::MAX, ..part },
    ] {
        assert_mentions(
            &Text::options().open_part(&path, wrong).unwrap_err(),
            &["within the file"],
        );
    }
}

#[test]
fn a_file_that_shrinks_under_its_part_is_an_error() {
    let folder = Folder::new();
    let path = folder.file("a", "text\na\nbc\n");
    let part = Text::options().split(&path, 1).unwrap()[0];
    let reader = Text::options().open_part(&path, part).unwrap();
    folder.file("a", "text\na\nb");
    let results: Vec<_> = reader.collect();
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_mentions(error, &["before its part"]);
}

#[test]
fn what_can_be_read_only_from_its_start_is_refused_with_the_reason() {
    #[derive(FlatFile)]
    enum Counted {
        #[flatfile(tag = "E")]
        Entry,
        #[flatfile(tag = "C", totals(count = count(Entry)))]
        Close { count: u8 },
    }

    #[derive(FlatFile)]
    #[flatfile(page(records = 2, header = 1, footer = 1))]
    struct Paged(u8);

    let folder = Folder::new();
    let (plain, packed) = (folder.file("a", "E\nC,1\n"), folder.file("a.gz", ""));
    let part = Part { byte: 0, len: 0, line: 1, record: 1 };
    for (error, reason) in [
        (Text::options().split(&packed, 2).unwrap_err(), "compressed"),
        (Text::options().open_part(&packed, part).unwrap_err(), "compressed"),
        (Text::options().split(folder.path(""), 2).unwrap_err(), "regular file"),
        (Batch::options().split(&plain, 2).unwrap_err(), "`order`"),
        (Counted::options().split(&plain, 2).unwrap_err(), "`totals`"),
        (Paged::options().split(&plain, 2).unwrap_err(), "`page`"),
    ] {
        assert_eq!(error.kind(), ErrorKind::Options);
        assert_mentions(&error, &["cannot be split", reason]);
    }
    assert_eq!(Counted::options().check_totals(false).split(&plain, 9).unwrap().len(), 2);
}

#[test]
fn splitting_warns_of_a_record_in_the_footer() {
    #[derive(FlatFile)]
    #[flatfile(footer_rows = 2)]
    struct Row(u8);

    let mut warnings = Vec::new();
    let options = Row::options().on_warning(|warning| warnings.push(warning.to_string()));
    assert_eq!(options.split_from("a", Cursor::new("1\n2\n3\nend\n"), 1).unwrap()[0].len, 4);
    crate::support::assert_warns(&warnings, &["a:3: `footer_rows` drops \"3\""]);
}
