//! Several null characters on one column, as mainframe extracts need.

use super::{assert_unreadable, hex, some};
use crate::support::{assert_mentions, assert_refused, assert_row, read, read_error};
use flatfile::FlatFile;

#[derive(Clone, Debug, Default, PartialEq, FlatFile)]
#[flatfile(fixed, encoding = "ibm037", terminator = "", null_char = [0x00, 0x40, 0xFF])]
struct Extract {
    #[flatfile(pic = "S9(3) COMP-3")]
    packed: Option<i16>,
    #[flatfile(pic = "S9(4) COMP")]
    binary: Option<i16>,
    #[flatfile(pic = "9(2)")]
    zoned: Option<u8>,
    #[flatfile(pic = "X(2)")]
    text: Option<String>,
}

/// Each column but the zoned one begins or ends with a null character.
fn near_nulls() -> Extract {
    Extract { packed: Some(1), binary: Some(0x2000), zoned: Some(0), text: some("A") }
}

#[test]
fn a_column_wholly_of_any_one_is_null_and_the_first_is_written() {
    assert_row(Extract::default(), [0; 8]);
    assert_row(near_nulls(), hex("001C 2000 F0F0 C140"));
    for row in ["4040 4040 4040 4040", "FFFF FFFF FFFF FFFF", "0000 4040 FFFF 4040"] {
        assert_eq!(read::<Extract>(hex(row)), [Extract::default()]);
    }
}

#[test]
fn a_mixture_of_them_is_no_null() {
    assert_unreadable::<Extract>(hex("0040 0000 0000 0000"), &["`packed`", "00 40"]);
    assert_unreadable::<Extract>(hex("0000 0000 00F1 0000"), &["`zoned`", "00 F1"]);
    let expected = Extract { binary: Some(0x00FF), ..Extract::default() };
    assert_eq!(read::<Extract>(hex("0000 00FF 0000 0000")), [expected]);
}

#[test]
fn a_value_that_is_stored_as_any_of_them_is_refused() {
    for binary in [Some(0), Some(-1)] {
        assert_refused(near_nulls(), Extract { binary, ..near_nulls() }, &["`binary`", "null"]);
    }
    assert_refused(near_nulls(), Extract { text: some(""), ..near_nulls() }, &["`text`", "null"]);
}

#[test]
fn characters_may_be_listed_too() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 2, null_char = ['*', '?'])] Option<String>);
    assert_row(Row(None), "**\n");
    assert_row(Row(some("*?")), "*?\n");
    assert_eq!(read::<Row>("??\n"), [Row(None)]);
    assert_refused(Row(None), Row(some("??")), &["null"]);
}

#[test]
fn values_and_nulls_stay_on_the_fast_paths() {
    let rows = "001C 2000 F0F0 C140  0000 4040 FFFF 4040  FFFF 0000 4040 0000  123D 0001 F1F2 C1C2";
    let bytes = hex(rows).repeat(50);
    let (mut reader, mut writer) = (Extract::reader(&bytes[..]), Extract::writer(Vec::new()));
    for record in &mut reader {
        writer.write(&record.unwrap()).unwrap();
    }
    // A writer's first row always takes the general path.
    assert_eq!((writer.records(), reader.__detours(), writer.__detours()), (200, 0, 1));
    writer.finish().unwrap();
}

#[test]
fn another_filling_is_added_to_the_list_in_the_remedy() {
    let error = read_error::<Extract>(hex("0000 0000 5C5C 0000"));
    assert_mentions(&error, &["[0x00, 0x40, 0xFF, 0x5C]"]);
}

#[test]
fn no_list_is_offered_for_a_character_that_only_begins_its_column() {
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(pic = "9(2)", null_char = '*')] Option<u8>);
    assert!(!read_error::<Row>("??\n").to_string().contains("null_char"));
}
