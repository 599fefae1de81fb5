//! The zip archives that are written, as other programs see them.

use super::archives::{items, read_both_ways, run, written};
use super::{Item, many_items};
use crate::support::Folder;
use flatfile::{Compression, FlatFile};
use time::{Date, OffsetDateTime};

#[test]
fn a_small_archive_is_dated_and_has_no_wide_sizes() {
    let today = || OffsetDateTime::now_utc().date();
    let (before, archive, after) = (today(), written(Compression::Zip, &items()), today());
    let short = |at: usize| u16::from_le_bytes([archive[at], archive[at + 1]]);
    let (version, date) = (short(4), short(12));
    let month = ((date >> 5 & 15) as u8).try_into().unwrap();
    let date =
        Date::from_calendar_date(1980 + i32::from(date >> 9), month, date as u8 & 31).unwrap();
    assert!((before..=after).contains(&date), "{date}");
    let find = |signature: &[u8]| archive.windows(4).position(|bytes| bytes == signature).unwrap();
    assert_eq!((version, find(b"PK\x01\x02") - find(b"PK\x07\x08")), (20, 16));
}

#[test]
fn an_archive_of_the_first_release_reads() {
    let archive = b"\
        PK\x03\x04\x2D\0\x08\0\x08\0\0\0\x21\0\0\0\0\0\0\0\0\0\0\0\0\0\x04\0\x14\0data\x01\0\x10\
        \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xCBL\xD1\xC9K\xCCM\xE5\x32\xD4I\xE4\x32\xD2I\xE2\x02\
        \0PK\x07\x08\xA5\xC2\x19M\x12\0\0\0\0\0\0\0\x10\0\0\0\0\0\0\0PK\x01\x02\x2D\x03\x2D\0\
        \x08\0\x08\0\0\0\x21\0\xA5\xC2\x19M\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x04\0\x14\0\0\0\0\0\
        \0\0\0\0\xA4\x81\0\0\0\0data\x01\0\x10\0\x10\0\0\0\0\0\0\0\x12\0\0\0\0\0\0\0PK\x05\x06\0\
        \0\0\0\x01\0\x01\0F\0\0\0\x60\0\0\0\0\0";
    for outcome in read_both_ways(archive, Compression::Zip) {
        assert_eq!(outcome.unwrap(), items());
    }
}

const READERS: [&str; 4] = [
    concat!("java '", env!("CARGO_MANIFEST_DIR"), "/tests/behaviour/files/Unzip.java' < $0"),
    "funzip < $0",
    "unzip -p $0",
    "python3 -c 'import sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
sys.stdout.buffer.write(archive.read(*archive.namelist()))' $0",
];

#[test]
#[ignore = "needs the programs java, funzip, unzip and python3"]
fn java_funzip_unzip_and_python_read_our_archives() {
    let (folder, (items, text)) = (Folder::new(), many_items(8000));
    let mut writer = Item::create(folder.path("path.zip")).unwrap();
    writer.flush().unwrap();
    items.iter().for_each(|item| writer.write(item).unwrap());
    writer.finish().unwrap();
    folder.file("stream.zip", written(Compression::Zip, &items));
    Item::options().header(false).create(folder.path("empty.zip")).unwrap().finish().unwrap();
    for (name, text) in [("path.zip", &text[..]), ("stream.zip", &text), ("empty.zip", "")] {
        for reader in READERS {
            let found = run(&folder, "sh", &["-c", reader, name]);
            assert!(found == text.as_bytes(), "{name}: {reader}");
        }
    }
}
