//! `skip_bytes` and `footer_bytes`.

use crate::support::{Folder, Trickle, assert_mentions, block_on, outcomes, read, read_error};
use flatfile::{FlatFile, Owned};
use std::fmt::Debug;

macro_rules! layout {
    ($name:ident, $($options:tt)*) => {
        #[derive(Debug, PartialEq, FlatFile)]
        #[flatfile(fixed, $($options)*)]
        struct $name(#[flatfile(width = 2)] u8);
    };
}

layout!(Lined, skip_bytes = 3, footer_bytes = 2);
layout!(Topped, skip_bytes = 3);
layout!(Footed, footer_bytes = 2);

/// They would be a mark, line ends and bad text, if anything looked at them.
const TOP: &[u8] = b"\xFF\xFE\n";
const BOTTOM: &[u8] = b"\n\xFF";

fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [TOP, body.as_ref(), BOTTOM].concat()
}

#[track_caller]
fn assert_framed<T: Owned + Debug + PartialEq>(records: &[T], body: impl AsRef<[u8]>) {
    let (file, mut writer) = (framed(body), T::writer(Vec::new()));
    for byte in TOP.chunks(1) {
        writer.flush().unwrap();
        writer.write_bytes(byte).unwrap();
    }
    records.iter().for_each(|record| writer.write(record).unwrap());
    writer.write_bytes(BOTTOM).unwrap();
    writer.flush().unwrap();
    assert_eq!(
        writer.finish().unwrap().escape_ascii().to_string(),
        file.escape_ascii().to_string()
    );
    assert_eq!(read::<T>(&file), records);
    for size in 1..=file.len() {
        let mut reader = T::reader(Trickle { bytes: &file, size });
        for record in records {
            assert_eq!(&reader.next().unwrap().unwrap(), record);
            assert_eq!((reader.skipped_bytes(), reader.footer_bytes()), (TOP, &[][..]));
        }
        assert!(reader.next().is_none());
        assert_eq!((reader.skipped_bytes(), reader.footer_bytes()), (TOP, BOTTOM));
    }
}

#[test]
fn they_stand_outside_every_kind_of_framing() {
    layout!(Bare, skip_bytes = 3, footer_bytes = 2, terminator = "");
    layout!(Blocked, skip_bytes = 3, footer_bytes = 2, rdw, bdw);
    layout!(Wide, skip_bytes = 3, footer_bytes = 2, encoding = "utf-16le");
    layout!(Open, skip_bytes = 3, footer_bytes = 2, file_end = "");
    layout!(Filled, skip_bytes = 3, footer_bytes = 2, block(records = 2, fill = '9'));
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(skip_bytes = 3, footer_bytes = 2, header, bom)]
    struct Named {
        id: u8,
    }
    assert_framed::<Lined>(&[], "");
    assert_framed(&[Lined(1), Lined(23)], " 1\n23\n");
    assert_framed(&[Bare(1), Bare(23)], " 123");
    assert_framed(&[Blocked(1), Blocked(23)], "\0\x10\0\0\0\x06\0\0 1\0\x06\0\x0023");
    assert_framed(&[Wide(12)], b"\xFF\xFE1\x002\0\n\0");
    assert_framed(&[Open(1), Open(23)], " 1\n23");
    assert_framed(&[Filled(1)], " 1\n99\n");
    assert_framed(&[Named { id: 1 }], "\u{FEFF}id\n1\n");
}

#[test]
fn dropped_lines_and_pages_stand_within_them() {
    layout!(Both, skip_bytes = 3, footer_bytes = 2, skip_rows = 1, footer_rows = 1);
    let mut writer = Both::writer(Vec::new());
    assert_mentions(&writer.write_line("title").unwrap_err(), &["`skip_bytes` is 3"]);
    writer.write_bytes(TOP).unwrap();
    writer.write_line("title").unwrap();
    writer.write(&Both(1)).unwrap();
    writer.write_line("end").unwrap();
    writer.write_bytes(BOTTOM).unwrap();
    assert_mentions(&writer.write_line("more").unwrap_err(), &["follow the `footer_bytes`"]);
    assert_eq!(writer.finish().unwrap(), framed("title\n 1\nend\n"));
    assert_eq!(read::<Both>(framed("title\n 1\n\n\n\n 2\nend\n\n\n\n")), [Both(1), Both(2)]);

    layout!(Paged, skip_bytes = 3, footer_bytes = 2, page(records = 1, header = 1, footer = 1));
    assert_eq!(read::<Paged>(framed("top\n 1\nend\ntop\n 2\nend\n")), [Paged(1), Paged(2)]);
}

#[test]
fn a_file_that_is_shorter_is_an_error() {
    assert_mentions(&read_error::<Lined>(""), &["0 of the 3 bytes", "`skip_bytes`"]);
    assert_mentions(&read_error::<Topped>("ab"), &["2 of the 3 bytes", "`skip_bytes`"]);
    assert_mentions(&read_error::<Lined>("abcd"), &["1 of the 2 bytes", "`footer_bytes`"]);
}

#[test]
fn offsets_count_them_and_lines_do_not() {
    let error = outcomes::<Lined>(framed(" 1\nxx\n")).remove(1).unwrap_err();
    assert_eq!((error.byte(), error.line(), error.record()), (Some(6), Some(2), Some(2)));
}

#[test]
fn the_writer_takes_exactly_the_declared_bytes_in_their_places() {
    let mut writer = Lined::writer(Vec::new());
    assert_mentions(&writer.write_bytes(b"abcde").unwrap_err(), &["`skip_bytes` is 3", "make 5"]);
    writer.write_bytes(b"ab").unwrap();
    assert_mentions(&writer.write(&Lined(9)).unwrap_err(), &["`skip_bytes`", "`write_bytes`"]);
    writer.write_bytes(b"c").unwrap();
    writer.write(&Lined(1)).unwrap();
    writer.write(&Lined(2)).unwrap();
    assert_mentions(&writer.write_bytes(b"xyz").unwrap_err(), &["`footer_bytes` is 2", "make 3"]);
    writer.write_bytes(b"y").unwrap();
    assert_mentions(&writer.write(&Lined(9)).unwrap_err(), &["follow the `footer_bytes`"]);
    writer.write_bytes(b"z").unwrap();
    assert_eq!(writer.finish().unwrap(), b"abc 1\n 2\nyz");

    assert_mentions(&Topped::writer(Vec::new()).finish().unwrap_err(), &["`skip_bytes` is 3"]);
    assert_mentions(&flatfile::to_vec(&[Footed(1)]).unwrap_err(), &["`footer_bytes` is 2"]);
    layout!(Plain,);
    assert_mentions(&Plain::writer(Vec::new()).write_bytes(b"a").unwrap_err(), &["neither"]);
}

#[test]
fn each_of_several_files_has_its_own() {
    let folder = Folder::new();
    let paths = [folder.file("a", "abc 1\nyz"), folder.file("b", "ABC 2\nYZ")];
    let mut reader = Lined::options().open_all(paths).unwrap();
    let mut step = || {
        let record = reader.next().transpose().unwrap();
        (record, [reader.skipped_bytes(), reader.footer_bytes()].concat())
    };
    assert_eq!(step(), (Some(Lined(1)), b"abc".into()));
    assert_eq!(step(), (Some(Lined(2)), b"ABCyz".into()));
    assert_eq!(step(), (None, b"ABCYZ".into()));
}

#[test]
fn split_and_append_refuse_them() {
    let folder = Folder::new();
    let path = folder.file("a", "abc 1\nyz");
    assert_mentions(&Topped::options().split(&path, 2).unwrap_err(), &["split", "`skip_bytes`"]);
    assert_mentions(&Footed::options().split(&path, 2).unwrap_err(), &["split", "`footer_bytes`"]);
    assert_mentions(&Topped::options().append(&path).unwrap_err(), &["append", "`skip_bytes`"]);
    assert_mentions(&Footed::options().append(&path).unwrap_err(), &["append", "`footer_bytes`"]);
    assert_eq!(folder.text("a"), "abc 1\nyz");
}

#[test]
fn threads_agree_with_a_serial_read_of_a_long_file() {
    layout!(Long, skip_bytes = 100_001, terminator = "");
    layout!(Longer, skip_bytes = 100_001, footer_bytes = 100_003, terminator = "");
    let numbers: Vec<u8> = (0..150_000).map(|index| (index % 97) as u8).collect();
    let body: String = numbers.iter().map(|number| format!("{number:2}")).collect();
    let folder = Folder::new();
    macro_rules! check {
        ($layout:ident, $footer:expr) => {
            let file = ["x".repeat(100_001), body.clone(), "y".repeat($footer)].concat();
            let (bytes, path) = (file.as_bytes(), folder.file("long", &file));
            let serial = $layout::reader(bytes).map(|row| row.unwrap().0);
            assert!(serial.eq(numbers.iter().copied()));
            let mapped = $layout::reader(bytes).par_map(|row| row.0).map(Result::unwrap);
            assert!(mapped.eq(numbers.iter().copied()));
            let reader = $layout::open(path).unwrap();
            let folded = reader.par_fold(Vec::new, |all, row| all.push(row.0), Extend::extend);
            assert!(folded.unwrap() == numbers);
        };
    }
    check!(Long, 0);
    check!(Longer, 100_003);
}

#[test]
fn the_async_reader_and_writer_have_them_too() {
    block_on(async {
        let mut writer = Lined::options().async_writer(Vec::new()).unwrap();
        writer.write_bytes(TOP).await.unwrap();
        writer.write(&Lined(1)).await.unwrap();
        writer.write_bytes(BOTTOM).await.unwrap();
        let file = writer.finish().await.unwrap();
        assert_eq!(file, framed(" 1\n"));

        let mut reader = Lined::options().async_reader(&file[..]).unwrap();
        assert_eq!(reader.read().await.unwrap(), Some(Lined(1)));
        assert_eq!(reader.read().await.unwrap(), None);
        assert_eq!((reader.skipped_bytes(), reader.footer_bytes()), (TOP, BOTTOM));
    });
}
