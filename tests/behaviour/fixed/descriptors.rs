//! Variable mainframe records behind record and block descriptor words.

use super::{assert_unreadable, hex, survivors};
use crate::support::{assert_both_ways, assert_refused, assert_row, read};
use flatfile::FlatFile;

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, encoding = "ibm037", rdw)]
struct Record(#[flatfile(width = 2)] String);

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, encoding = "ibm037", rdw, bdw)]
struct Blocked(#[flatfile(width = 2)] String);

#[test]
fn a_descriptor_counts_itself() {
    assert_row(Record("AB".into()), hex("0006 0000 C1C2"));
    assert_row(Record("\n\r".into()), hex("0006 0000 250D"));
    assert_eq!(read::<Record>(""), []);
}

#[test]
fn a_descriptor_may_be_little_endian_or_leave_itself_out() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, rdw(little_endian))]
    struct Little(#[flatfile(width = 2)] u8);
    assert_row(Little(12), hex("0000 0600 3132"));
    assert_unreadable::<Little>(hex("0006 0000 3132"), &["00 06 00 00", "little_endian"]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, rdw(excludes_header))]
    struct Bare(#[flatfile(width = 2)] u8);
    assert_row(Bare(12), hex("0002 0000 3132"));
}

#[test]
fn a_bad_descriptor_is_an_error_at_its_offset() {
    let after_one = |bad: &str| hex(&format!("0006 0000 C1C2 {bad}"));
    assert_unreadable::<Record>(after_one("0003 0000 C1"), &["offset 6", "00 03 00 00", "under"]);
    assert_unreadable::<Record>(after_one("0007 0000 C1C2"), &["offset 6", "00 07 00 00"]);
    assert_unreadable::<Record>(after_one("0006 0100 C1C2"), &["offset 6", "spanned"]);
    assert_unreadable::<Record>(after_one("0006"), &["2 bytes left at offset 6"]);
    assert_eq!(survivors::<Record>(after_one("0003 0000 C1")), [Some(Record("AB".into())), None]);
}

#[test]
fn a_record_of_the_wrong_length_spoils_only_itself() {
    let file = hex("0005 0000 C1  0007 0000 C1C2C3  0006 0000 C1C2");
    assert_eq!(survivors::<Record>(file), [None, None, Some(Record("AB".into()))]);
}

#[test]
fn described_records_may_end_early_or_vary() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, rdw, line_sequential)]
    struct Short(#[flatfile(width = 1)] u8, #[flatfile(width = 4)] String);
    assert_eq!(read::<Short>(b"\0\x07\0\x001ab"), [Short(1, "ab".into())]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, rdw)]
    struct Counted {
        #[flatfile(pic = "9(4) COMP")]
        len: u16,
        #[flatfile(width = 1000, count = len, max = 70)]
        pages: Vec<String>,
    }
    let counted = |len: u16| Counted { len, pages: vec![String::new(); len.into()] };
    assert_row(counted(0), hex("0006 0000 0000"));
    assert_refused(counted(65), counted(66), &["66002 bytes", "descriptor"]);
}

#[test]
fn a_block_descriptor_counts_its_records() {
    let rows = || ["AB", "CD"].map(|text| Blocked(text.into()));
    assert_both_ways(&rows(), hex("0010 0000  0006 0000 C1C2  0006 0000 C3C4"));
    let apart = hex("000A 0000 0006 0000 C1C2  8000 000A 0006 0000 C3C4");
    assert_eq!(read::<Blocked>(apart), rows());
}

#[test]
fn blocks_stay_within_what_a_disk_holds() {
    let rows: Vec<_> = (0..12_000).map(|_| Blocked("AB".into())).collect();
    let file = flatfile::to_vec(&rows).unwrap();
    let (mut rest, mut records) = (&file[..], 0);
    while let [high, low, 0, 0, ..] = *rest {
        let len = usize::from(u16::from_be_bytes([high, low]));
        assert!(len <= 32_760 && (len - 4) % 6 == 0, "a block of {len}");
        (rest, records) = (&rest[len..], records + (len - 4) / 6);
    }
    assert_eq!((rest.len(), records), (0, rows.len()));
    assert_eq!(flatfile::from_slice::<Blocked>(file).unwrap(), rows);
}

#[test]
fn a_block_that_disagrees_with_its_records_is_an_error() {
    assert_unreadable::<Blocked>(hex("0009 0000 0006 0000 C1C2"), &["past its block's end"]);
    assert_unreadable::<Blocked>(hex("0010 0000 0006 0000 C1C2"), &["6 bytes before"]);
    assert_unreadable::<Blocked>(hex("000A 0000"), &["4 bytes left"]);
}

#[test]
fn a_blocked_file_read_without_bdw_is_not_misread() {
    assert_eq!(survivors::<Record>(hex("000A 0000 0006 0000 C1C2")), [None]);
}
