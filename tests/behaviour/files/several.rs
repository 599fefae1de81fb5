//! Reading one file after another, and knowing where a record came from.

use super::{Item, item, many_items};
use crate::support::{Folder, assert_mentions, outcomes};
use flatfile::{ErrorKind, FlatFile};
use std::path::PathBuf;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Traced {
    id: u32,
    #[flatfile(row_number)]
    row: u64,
    #[flatfile(row_number = "per_file")]
    row_in_file: u32,
    #[flatfile(line_number)]
    line: usize,
    #[flatfile(file_name)]
    file: PathBuf,
}

#[test]
fn rows_are_numbered_across_files_and_within_each() {
    let folder = Folder::new();
    let paths = [folder.file("a.csv", "id\n7\n\n8"), folder.file("b.csv", "x;id\ny;9\n")];
    let mut reader = Traced::options().open_all(&paths).unwrap();
    assert_eq!(reader.files(), &paths[..1]);
    let traced = |id, row, row_in_file, line, file: &PathBuf| Traced {
        id,
        row,
        row_in_file,
        line,
        file: file.clone(),
    };
    assert_eq!(
        reader.by_ref().map(Result::unwrap).collect::<Vec<_>>(),
        [
            traced(7, 1, 1, 2, &paths[0]),
            traced(8, 2, 2, 4, &paths[0]),
            traced(9, 3, 1, 2, &paths[1])
        ]
    );
    assert_eq!(reader.files(), paths);
    assert_eq!(reader.headers().unwrap(), ["x", "id"]);
}

#[test]
fn bad_records_are_numbered_too() {
    let results = outcomes::<Traced>("id,note\nx,\"a\nb\"\n5,c\n");
    let [Err(_), Ok(good)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((good.row, good.line, &good.file), (2, 4, &PathBuf::new()));
}

#[test]
fn filled_in_fields_are_never_written() {
    let record = Traced { id: 1, row: 2, row_in_file: 3, line: 4, file: "five".into() };
    assert_eq!(flatfile::to_vec(&[record]).unwrap(), b"id\n1\n");
}

#[test]
fn a_row_number_that_outgrows_its_type_is_an_error() {
    #[derive(FlatFile, Debug)]
    struct Row(u8, #[flatfile(row_number)] u8);

    let results = outcomes::<Row>("1\n".repeat(256));
    assert!(matches!(results[254], Ok(Row(1, 255))));
    assert_mentions(results[255].as_ref().unwrap_err(), &["256"]);
}

#[test]
fn each_file_has_its_own_mark_and_footer() {
    let folder = Folder::new();
    let utf16: Vec<u8> =
        "\u{FEFF}name,id\né,1\nend\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let paths = [folder.file("a", utf16), folder.file("b", "id,name\n2,ü\nfin\n")];
    let mut reader = Item::options().footer_rows(1).open_all(paths).unwrap();
    assert_eq!(
        reader.by_ref().map(Result::unwrap).collect::<Vec<_>>(),
        [item(1, "é"), item(2, "ü")]
    );
    assert_eq!(reader.footer_lines(), ["end", "fin"]);
}

#[test]
fn an_error_names_its_own_file_and_line() {
    let folder = Folder::new();
    let paths = [folder.file("a", "id,name\n1,a\n"), folder.file("b", "id,name\nx,b\n3,c\n")];
    let results: Vec<_> = Item::options().open_all(&paths).unwrap().collect();
    let [Ok(_), Err(error), Ok(_)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.path(), error.line(), error.record()), (Some(&*paths[1]), Some(2), Some(1)));
    assert!(error.to_string().starts_with(&format!("{}:2: field `id`", paths[1].display())));
}

#[test]
fn a_bad_header_ends_the_reading() {
    let folder = Folder::new();
    let good = folder.file("good", "id,name\n1,a\n");
    for content in ["", "id,colour\n2,b\n"] {
        let bad = folder.file("bad", content);
        let results: Vec<_> = Item::options().open_all([&good, &bad, &good]).unwrap().collect();
        let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
        assert_eq!((error.kind(), error.path()), (ErrorKind::Header, Some(&*bad)));
    }
}

#[test]
fn a_missing_file_is_named_before_any_is_read() {
    let folder = Folder::new();
    let paths = [folder.file("here", "id,name\n"), folder.path("gone")];
    let error = Item::options().open_all(&paths).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some(&*paths[1])));
    assert_mentions(&Item::open(&paths[1]).unwrap_err(), &["gone"]);
    assert_eq!(Item::open(folder.path("")).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_file_that_vanishes_before_its_turn_is_an_error() {
    let folder = Folder::new();
    let paths = ["a", "b", "c"].map(|name| folder.file(name, "id,name\n1,a\n"));
    let reader = Item::options().open_all(&paths).unwrap();
    std::fs::remove_file(&paths[1]).unwrap();
    let results: Vec<_> = reader.collect();
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some(&*paths[1])));
}

#[test]
fn no_paths_give_no_records() {
    assert_eq!(Item::options().open_all([""; 0]).unwrap().count(), 0);
}

#[test]
fn progress_counts_across_files_and_reaches_the_total() {
    let (folder, (_, text)) = (Folder::new(), many_items(5000));
    let paths = [folder.file("a", &text), folder.file("b", &text)];
    let mut reader = Item::options().open_all(paths).unwrap();
    let total = 2 * text.len() as u64;
    let (mut records, mut bytes) = (0, 0);
    while reader.read().unwrap().is_some() {
        let progress = reader.progress();
        records += 1;
        let headers = if records <= 5000 { 1 } else { 2 };
        assert_eq!((progress.records, progress.lines), (records, records + headers));
        assert!(progress.bytes >= bytes && progress.total_bytes == Some(total));
        assert!(records > 1 || progress.bytes < total / 2);
        bytes = progress.bytes;
    }
    let progress = reader.progress();
    assert_eq!((progress.records, progress.lines, progress.bytes), (10_000, 10_002, total));
    assert_eq!(Item::reader(text.as_bytes()).progress().total_bytes, None);
}
