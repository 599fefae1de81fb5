//! Shift-out and shift-in bytes, and columns whose state is declared in their place.

use super::{assert_unreadable, hex, some, survivors};
use crate::support::{assert_refused, assert_row, read};
use flatfile::{FlatFile, to_vec};

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, encoding = "ibm939", terminator = "")]
struct Six {
    #[flatfile(width = 6)]
    name: String,
}

fn six(name: &str) -> Six {
    Six { name: name.into() }
}

#[test]
fn shifts_take_width_and_are_not_in_the_value() {
    assert_row(six("A日"), hex("C1 0E 4562 0F 40"));
    assert_row(six("日本"), hex("0E 4562 4566 0F"));
    assert_eq!(read::<Six>(hex("0E 0F C1 404040")), [six("A")]);
    assert_refused(six("A"), six("A日本"), &["7 bytes", "only 6"]);
    assert_refused(six("A"), six("\u{0E}"), &["ibm939"]);
}

#[test]
fn an_unbalanced_shift_is_an_error_for_its_record() {
    assert_unreadable::<Six>(hex("C1 0E 4562 4566"), &["`name`", "open", "offset 1", "0E 45 62"]);
    assert_unreadable::<Six>(hex("0E 4562 0E 0F 40"), &["`name`", "0E at offset 3", "unbalanced"]);
    assert_unreadable::<Six>(hex("C1 0F 40404040"), &["`name`", "0F at offset 1", "unbalanced"]);
    assert_unreadable::<Six>(hex("0E 4562 45 0F 40"), &["`name`", "0E 45 62 45 0F"]);
    assert_unreadable::<Six>(hex("0E FEFE 0F 4040"), &["`name`", "FE FE at offset 1"]);
    assert_eq!(survivors::<Six>(hex("C1 0E 4562 4566  C2 4040404040")), [None, Some(six("B"))]);
}

#[test]
fn the_state_runs_on_from_column_to_column() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "")]
    struct Row(#[flatfile(width = 3)] String, #[flatfile(width = 3)] String);
    assert_eq!(read::<Row>(hex("0E 4562  4566 0F")), [Row("日".into(), "本".into())]);
    assert_unreadable::<Row>(hex("C1 0E 45  62 0F 40"), &["cut"]);
}

#[test]
fn a_double_byte_character_is_never_read_as_digits() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "")]
    struct Row(
        #[flatfile(width = 1)] String,
        #[flatfile(pic = "S99")] i8,
        #[flatfile(width = 1)] String,
    );
    assert_row(Row("A".into(), -12, "B".into()), hex("C1 F1D2 C2"));
    assert_unreadable::<Row>(hex("0E F1C2 0F"), &["F1 C2"]);
}

#[test]
fn binary_fields_and_unused_slots_hold_no_shifts() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "")]
    struct Row {
        #[flatfile(pic = "9(4) COMP")]
        number: u16,
        #[flatfile(pic = "9 COMP-3")]
        len: u8,
        #[flatfile(width = 4, count = len, max = 2, reserve)]
        names: Vec<String>,
    }
    let row = || Row { number: 14, len: 1, names: vec!["日".into()] };
    assert_row(row(), hex("000E 1F 0E45620F 40404040"));
    assert_eq!(read::<Row>(hex("000E 1F 0E45620F 0E000000")), [row()]);
}

#[test]
fn a_shifted_out_column_is_all_double_byte_without_shifts() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "")]
    struct Row(
        #[flatfile(width = 6, shift_state = "out")] Option<String>,
        #[flatfile(width = 4, shift_state = "in")] String,
    );
    let row = |wide, narrow: &str| Row(wide, narrow.into());
    assert_row(row(some("日本"), "A"), hex("4562 4566 4040  C1404040"));
    assert_row(row(None, "A"), hex("4040 4040 4040  C1404040"));
    assert_refused(row(None, "A"), row(some("A"), "A"), &["\"A\"", "double-byte"]);
    assert_refused(row(None, "A"), row(some("日A本"), "A"), &["double-byte"]);
    assert_refused(row(None, "A"), row(None, "日"), &["\"日\"", "single-byte"]);
    assert_unreadable::<Row>(hex("4562 4566 4040  0E45620F"), &["0E 45 62 0F at offset 6"]);
    assert_unreadable::<Row>(hex("0E 4562 0F 4040  C1404040"), &["0E 45 62 0F"]);
}

#[test]
fn a_graphic_picture_is_a_shifted_out_column() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm930", terminator = "")]
    struct Row(
        #[flatfile(pic = "G(2)")] String,
        #[flatfile(pic = "NN", null_char = '＊')] Option<String>,
    );
    assert_row(Row("日".into(), None), hex("4562 4040 425C 4040"));
}

#[test]
fn shift_states_are_checked_in_pages_without_shifts() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis", terminator = "")]
    struct Row(
        #[flatfile(width = 4, shift_state = "out")] String,
        #[flatfile(width = 2, shift_state = "in")] String,
    );
    assert_row(Row("東".into(), "ｱ".into()), hex("938C 8140  B1 20"));
    assert_unreadable::<Row>(hex("938C 4142  B1 20"), &["double-byte"]);
    assert_unreadable::<Row>(hex("938C B1B1  B1 20"), &["double-byte"]);
    assert_unreadable::<Row>(hex("938C 8140  938C"), &["single-byte"]);
}

#[test]
fn truncation_leaves_room_to_close_the_shift() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "")]
    struct Row(#[flatfile(width = 7, truncate)] String);
    assert_eq!(to_vec(&[Row("日本語".into())]).unwrap(), hex("0E 4562 4566 0F 40"));
    assert_eq!(to_vec(&[Row("AAAA日".into())]).unwrap(), hex("C1C1C1C1 404040"));
}

#[test]
fn adjacent_iso_2022_columns_each_close_their_escape() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "iso-2022-jp")]
    struct Row(#[flatfile(width = 8)] String, #[flatfile(width = 8)] String);
    assert_row(Row("日".into(), "本".into()), "\x1B$BF|\x1B(B\x1B$BK\\\x1B(B\n");
    assert_eq!(read::<Row>("a  \x1B$BF|K\\\x1B(B   \n"), [Row("a  日".into(), "本".into())]);
    assert_unreadable::<Row>("a  \x1B$BF|K\\K\\K\\K\\\n", &["open"]);
}

#[test]
fn a_delimiter_inside_a_shift_is_half_of_a_character() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(encoding = "ibm939")]
    struct Row(String, String);
    // 6B is the comma, and 7F the quote.
    assert_row(Row("，＂".into(), "日".into()), hex("0E 426B 427F 0F 6B 0E 4562 0F 25"));
    assert_unreadable::<Row>(hex("C1 6B 0E 4562 25"), &["shift"]);
}
