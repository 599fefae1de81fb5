//! Which file of a zip archive is read.

use super::archives::{DEFLATED, STORED, TEXT, items, read_both_ways, run, zip};
use super::{Item, Word, read_path};
use crate::support::{Folder, assert_mentions, read_with};
use flatfile::{Compression, FlatFile};

#[track_caller]
fn assert_reads(archive: &[u8]) {
    for outcome in read_both_ways(archive, Compression::Zip) {
        assert_eq!(outcome.unwrap(), items());
    }
}

#[test]
fn clutter_and_empty_files_are_passed_over() {
    let long = "x".repeat(100_000);
    for first in [
        ("__MACOSX/._x", "\0\x05\x16\x07"),
        ("in/._a.csv", "\0\x05\x16\x07"),
        (".DS_Store", &long),
        ("in\\Thumbs.db", "x"),
        ("in/.a.csv.crc", "crc"),
        ("_SUCCESS", ""),
        ("_SUCCESS", "{}"),
        ("part-0", ""),
    ] {
        for method in [STORED, DEFLATED] {
            assert_reads(&zip(
                method,
                &[first, ("in/", ""), ("desktop.ini", "x"), ("a.csv", TEXT)],
            ));
        }
    }
}

#[test]
fn an_archive_of_an_empty_file_is_empty_and_one_of_clutter_is_refused() {
    let (empty, clutter) = (("a.csv", ""), ("__MACOSX/._a.csv", "x"));
    let (folder, options) = (Folder::new(), || Word::options().compression(Compression::Zip));
    for method in [STORED, DEFLATED] {
        for entries in [&[empty][..], &[empty, clutter], &[clutter, empty]] {
            let archive = zip(method, entries);
            assert_eq!(read_path::<Word>(folder.file("a.zip", &archive)).unwrap(), []);
            assert_eq!(read_with(options(), &archive).unwrap(), []);
            assert!(read_with(options(), &archive[..archive.len() - 1]).is_err());
        }
        for outcome in read_both_ways(&zip(method, &[clutter]), Compression::Zip) {
            assert_mentions(&outcome.unwrap_err(), &["no file of data"]);
        }
    }
    let ours = options().writer(Vec::new()).unwrap().finish().unwrap();
    assert_eq!(read_path::<Word>(folder.file("a.zip", &ours)).unwrap(), []);
    assert_eq!(read_with(options(), &ours).unwrap(), []);
}

#[test]
fn a_warning_names_a_file_that_is_not_read() {
    let (folder, data) = (Folder::new(), ("a.csv", TEXT));
    for (entries, named) in [
        (&[data, ("__MACOSX/._a.csv", "x"), ("b.csv", TEXT)][..], Some("b.csv")),
        (&[data, data], Some("a.csv")),
        (&[("first.csv", ""), data], Some("first.csv")),
        (&[("in/", ""), ("_SUCCESS", ""), data, (".DS_Store", "x"), ("last.csv", "")], None),
    ] {
        let archive = zip(DEFLATED, entries);
        let [mut by_path, mut as_stream] = [Vec::new(), Vec::new()];
        let options = Item::options().on_warning(|warning| by_path.push(warning.to_string()));
        assert_eq!(options.open(folder.file("a.zip", &archive)).unwrap().count(), 2);
        let options = Item::options().on_warning(|warning| as_stream.push(warning.to_string()));
        assert_eq!(read_with(options.compression(Compression::Zip), &archive).unwrap(), items());
        for warnings in [by_path, as_stream] {
            assert_eq!(warnings.len(), usize::from(named.is_some()), "{warnings:?}");
            assert!(named.is_none_or(|name| warnings[0].contains(name)), "{warnings:?}");
        }
    }
}

#[test]
fn a_file_of_ours_is_never_taken_for_clutter() {
    let folder = Folder::new();
    let mut writer = Item::create(folder.path("._a.zip")).unwrap();
    items().iter().for_each(|item| writer.write(item).unwrap());
    writer.finish().unwrap();
    assert_eq!(read_path::<Item>(folder.path("._a.zip")).unwrap(), items());
}

#[test]
fn the_mark_of_a_split_archive_and_padding_are_passed_over() {
    let archive = zip(DEFLATED, &[("a.csv", TEXT)]);
    assert_reads(&[b"PK\x07\x08", &archive[..]].concat());
    assert_reads(&[b"PK00", &archive[..]].concat());
    assert_reads(&[&archive[..], &[0; 10_240]].concat());
}

#[test]
fn deflate64_is_refused() {
    for outcome in read_both_ways(&zip(9, &[("a.csv", TEXT)]), Compression::Zip) {
        assert_mentions(&outcome.unwrap_err(), &["other than deflate"]);
    }
}

#[test]
#[ignore = "needs the program zip"]
fn clutter_with_its_sizes_after_it_is_passed_over() {
    let folder = Folder::new();
    // The size begins with the byte that a signature begins with.
    folder.file(".DS_Store", [b'x'; b'P' as usize]);
    folder.file("_SUCCESS", "");
    // What does not shrink is stored, and a stream cannot tell where that ends.
    folder.file("a.csv", TEXT.to_owned() + &"\n".repeat(100));
    let names = [".DS_Store", "_SUCCESS", "a.csv"];
    assert_reads(&run(&folder, "zip", &[&["-"], &names[..]].concat()));
    for flag in ["-fd", "-fz", "-s1m"] {
        let name = format!("a{flag}.zip");
        run(&folder, "zip", &[&[flag, &name], &names[..]].concat());
        assert_reads(&std::fs::read(folder.path(&name)).unwrap());
    }
}
