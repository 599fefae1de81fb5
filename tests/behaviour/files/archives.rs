//! gzip and zip, read and written.

use super::{Item, item, many_items, read_path};
use crate::support::{Folder, Trickle, assert_mentions, read_with};
use flate2::write::{DeflateEncoder, GzEncoder};
use flatfile::{Compression, Error, ErrorKind, FlatFile};
use std::fs;
use std::io::{Read, Write};
use std::process::Command;

pub(super) const TEXT: &str = "id,name\n1,a\n2,b\n";

pub(super) fn items() -> [Item; 2] {
    [item(1, "a"), item(2, "b")]
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub(super) const STORED: u16 = 0;
pub(super) const DEFLATED: u16 = 8;

/// An archive of these names and contents, laid out by hand as the format's specification says.
pub fn zip(method: u16, entries: &[(&str, &str)]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    let long = |number: usize| (number as u32).to_le_bytes();
    for (name, text) in entries {
        let mut encoder = DeflateEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text.as_bytes()).unwrap();
        let data =
            if method == STORED { text.as_bytes().into() } else { encoder.finish().unwrap() };
        let mut crc = flate2::Crc::new();
        crc.update(text.as_bytes());
        let (version_and_flags, time_and_date) = ([20, 0, 0, 0], [0, 0, 0x21, 0]);
        let numbers = [crc.sum() as usize, data.len(), text.len(), name.len()].map(long).concat();
        let common =
            [&version_and_flags[..], &method.to_le_bytes(), &time_and_date, &numbers].concat();
        let (name, offset) = (name.as_bytes(), long(archive.len()));
        directory.extend([b"PK\x01\x02\x14\0", &common[..], &[0; 10], &offset, name].concat());
        archive.extend([b"PK\x03\x04", &common[..], name, &data].concat());
    }
    let (count, len, offset) = (entries.len() as u8, long(directory.len()), long(archive.len()));
    let counts = [0, 0, 0, 0, count, 0, count, 0];
    [&archive[..], &directory, b"PK\x05\x06", &counts, &len, &offset, &[0, 0]].concat()
}

/// The outcomes of reading the archive by its path, and as a stream.
pub(super) fn read_both_ways(
    archive: &[u8],
    compression: Compression,
) -> [Result<Vec<Item>, Error>; 2] {
    let (folder, options) = (Folder::new(), || Item::options().compression(compression));
    let by_path = options().open(folder.file("archive", archive));
    let as_stream = options().reader(Trickle { bytes: archive, size: 3 + archive.len() / 100 });
    [by_path.and_then(Iterator::collect), as_stream.and_then(Iterator::collect)]
}

#[test]
fn the_extension_decides_in_any_letter_case() {
    let folder = Folder::new();
    let archive = zip(DEFLATED, &[("a.csv", TEXT)]);
    for (name, bytes) in [("a.csv.gz", &gzip(TEXT)), ("A.GZ", &gzip(TEXT)), ("a.Zip", &archive)] {
        assert_eq!(read_path::<Item>(folder.file(name, bytes)).unwrap(), items());
    }
    let plain = folder.file("plain.gz", TEXT);
    assert_mentions(&read_path::<Item>(&plain).unwrap_err(), &["plain.gz", "gzip"]);
    let reader = Item::options().compression(Compression::None).open(plain).unwrap();
    assert!(reader.map(Result::unwrap).eq(items()));
}

#[test]
fn a_gzip_of_several_members_is_read_whole() {
    let archive = [gzip("id,name\n1,"), gzip(""), gzip("a\n2,b\n")].concat();
    for outcome in read_both_ways(&archive, Compression::Gzip) {
        assert_eq!(outcome.unwrap(), items());
    }
}

#[test]
fn zeros_after_a_gzip_member_are_padding_and_other_bytes_are_damage() {
    let (head, rest) = (gzip("id,name\n1,a\n"), gzip("2,b\n"));
    for zeros in [1, 9, 512, 100_000].map(|len| vec![0; len]) {
        let archive = [&head[..], &zeros, &rest, &zeros].concat();
        for outcome in read_both_ways(&archive, Compression::Gzip) {
            assert_eq!(outcome.unwrap(), items());
        }
        for damaged in [[&archive[..], b"3,c\n"].concat(), zeros] {
            for outcome in read_both_ways(&damaged, Compression::Gzip) {
                assert_mentions(&outcome.unwrap_err(), &["gzip"]);
            }
        }
    }
}

#[test]
fn the_first_entry_that_is_a_file_is_read() {
    for (method, folder) in [(STORED, "in/"), (DEFLATED, "in/"), (STORED, "in\\")] {
        let archive = zip(method, &[(folder, ""), ("in/a.csv", TEXT), ("in/b.csv", "other")]);
        for outcome in read_both_ways(&archive, Compression::Zip) {
            assert_eq!(outcome.unwrap(), items());
        }
    }
}

#[test]
fn a_zip_with_nothing_to_read_says_why() {
    let bzip2 = 12;
    for (archive, cause) in [
        (zip(STORED, &[]), "no file"),
        (zip(STORED, &[("in/", "")]), "no file"),
        (zip(bzip2, &[("a", TEXT)]), "method"),
        (TEXT.into(), "zip"),
    ] {
        for outcome in read_both_ways(&archive, Compression::Zip) {
            assert_mentions(&outcome.unwrap_err(), &[cause]);
        }
    }
}

pub(super) fn written(compression: Compression, items: &[Item]) -> Vec<u8> {
    let mut writer = Item::options().compression(compression).writer(Vec::new()).unwrap();
    items.iter().for_each(|item| writer.write(item).unwrap());
    writer.finish().unwrap()
}

fn archives() -> [(Vec<u8>, Compression); 4] {
    [
        (gzip(TEXT), Compression::Gzip),
        (zip(STORED, &[("a", TEXT)]), Compression::Zip),
        (zip(DEFLATED, &[("a", TEXT)]), Compression::Zip),
        (written(Compression::Zip, &items()), Compression::Zip),
    ]
}

#[test]
fn an_archive_cut_anywhere_is_an_error() {
    for (archive, compression) in archives() {
        for len in 0..archive.len() {
            for outcome in read_both_ways(&archive[..len], compression) {
                let kind = outcome.map_err(|error| error.kind());
                assert_eq!(kind, Err(ErrorKind::Io), "{compression:?}: {len} of {}", archive.len());
            }
        }
    }
}

#[test]
fn a_changed_byte_never_gives_other_records_and_a_clean_end() {
    for (archive, compression) in archives() {
        let mut errors = 0;
        for at in 0..archive.len() {
            let mut changed = archive.clone();
            changed[at] ^= 4;
            for outcome in read_both_ways(&changed, compression) {
                match outcome {
                    Ok(found) => assert_eq!(found, items(), "{compression:?} at {at}"),
                    Err(_) => errors += 1,
                }
            }
        }
        assert!(errors > TEXT.len());
    }
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut gzipped = gzip(TEXT);
    let crc = gzipped.len() - 8;
    gzipped[crc] ^= 1;
    let mut zipped = zip(STORED, &[("a", TEXT)]);
    zipped[31 + TEXT.find('b').unwrap()] = b'c';
    for (archive, compression) in [(gzipped, Compression::Gzip), (zipped, Compression::Zip)] {
        for outcome in read_both_ways(&archive, compression) {
            assert_mentions(&outcome.unwrap_err(), &["damaged", "checksum"]);
        }
    }
}

#[test]
fn what_is_written_reads_back() {
    let (items, text) = many_items(8000);
    let mut unpacked = String::new();
    let gzipped = written(Compression::Gzip, &items);
    flate2::read::GzDecoder::new(&gzipped[..]).read_to_string(&mut unpacked).unwrap();
    assert!(unpacked == text);
    for outcome in read_both_ways(&written(Compression::Zip, &items), Compression::Zip) {
        assert!(outcome.unwrap() == items);
    }
}

#[test]
fn an_unfinished_archive_does_not_look_complete() {
    for compression in [Compression::Gzip, Compression::Zip] {
        let (mut bytes, options) = (Vec::new(), || Item::options().compression(compression));
        options().writer(&mut bytes).unwrap().write(&item(1, "a")).unwrap();
        assert_mentions(&read_with(options(), bytes).unwrap_err(), &["cut short"]);
    }
}

#[test]
fn progress_counts_packed_bytes_up_to_the_size_of_the_files() {
    let (folder, (_, filler)) = (Folder::new(), many_items(4000));
    let archives = [gzip(TEXT), zip(STORED, &[("a", TEXT), ("b", &filler)])];
    let paths = [folder.file("a.gz", &archives[0]), folder.file("a.zip", &archives[1])];
    let mut reader = Item::options().open_all(paths).unwrap();
    assert_eq!(reader.by_ref().map(Result::unwrap).count(), 4);
    let total = archives.concat().len() as u64;
    assert_eq!((reader.progress().bytes, reader.progress().total_bytes), (total, Some(total)));
}

pub(super) fn run(folder: &Folder, program: &str, arguments: &[&str]) -> Vec<u8> {
    let output =
        Command::new(program).args(arguments).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{program} {arguments:?}: {output:?}");
    output.stdout
}

#[test]
#[ignore = "needs the programs gzip and zip"]
fn archives_of_the_usual_programs_read() {
    let (folder, (items, text)) = (Folder::new(), many_items(8000));
    fs::create_dir(folder.path("in")).unwrap();
    folder.file("in/a.csv", text);
    for outcome in read_both_ways(&run(&folder, "gzip", &["-c", "in/a.csv"]), Compression::Gzip) {
        assert!(outcome.unwrap() == items);
    }
    // Deflated, stored, in the 64-bit format, and with sizes after the data.
    for flag in ["-9", "-0", "-fz", "-fd"] {
        let name = format!("a{flag}.zip");
        run(&folder, "zip", &["-r", flag, &name, "in"]);
        for outcome in read_both_ways(&fs::read(folder.path(&name)).unwrap(), Compression::Zip) {
            assert!(outcome.unwrap() == items, "zip {flag}");
        }
    }
    for outcome in read_both_ways(&run(&folder, "zip", &["-r", "-", "in"]), Compression::Zip) {
        assert!(outcome.unwrap() == items);
    }

    let unsized_entry = run(&folder, "zip", &["-0", "-", "in/a.csv"]);
    let [by_path, as_stream] = read_both_ways(&unsized_entry, Compression::Zip);
    assert!(by_path.unwrap() == items);
    assert_mentions(&as_stream.unwrap_err(), &["open it by path"]);

    run(&folder, "zip", &["-P", "word", "locked.zip", "in/a.csv"]);
    for outcome in read_both_ways(&fs::read(folder.path("locked.zip")).unwrap(), Compression::Zip) {
        assert_mentions(&outcome.unwrap_err(), &["encrypted"]);
    }
}

#[test]
#[ignore = "needs the programs gzip and unzip"]
fn the_usual_programs_accept_our_archives() {
    let (folder, (items, text)) = (Folder::new(), many_items(8000));
    for name in ["a.csv.gz", "a.csv.zip"] {
        let mut writer = Item::create(folder.path(name)).unwrap();
        writer.flush().unwrap();
        items.iter().for_each(|item| writer.write(item).unwrap());
        writer.finish().unwrap();
    }
    assert!(run(&folder, "gzip", &["-dc", "a.csv.gz"]) == text.as_bytes());
    run(&folder, "unzip", &["a.csv.zip"]);
    assert!(folder.text("a.csv") == text);
}
