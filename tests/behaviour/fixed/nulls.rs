//! Null characters and null tokens in fixed-width columns.

use super::{assert_unreadable, hex, some};
use crate::support::{assert_refused, assert_row, read};
use flatfile::{FlatFile, to_vec};

#[test]
fn a_blank_column_is_null() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(width = 2)] Option<String>,
        #[flatfile(width = 2)] Option<u8>,
        #[flatfile(width = 1)] String,
    );
    assert_row(Row(None, None, "x".into()), "    x\n");
    assert_row(Row(None, None, String::new()), "     \n");
    let row = |text| Row(text, None, "x".into());
    assert_refused(row(None), row(some("")), &["read back as null"]);
    assert_refused(row(None), row(some(" ")), &["read back as null"]);
}

#[test]
fn a_column_that_begins_with_the_null_character_is_null() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, null_char = '*')]
    struct Row(#[flatfile(width = 3)] Option<String>);
    assert_eq!(read::<Row>("*ab\n"), [Row(None)]);
    assert_row(Row(None), "*  \n");
    assert_row(Row(some("a**")), "a**\n");
    assert_row(Row(some("")), "   \n");
    assert_refused(Row(None), Row(some("*ab")), &["\"*ab\"", "null"]);
}

#[test]
fn a_null_character_is_an_error_where_there_is_no_option() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, null_char = '*')]
    struct Row(#[flatfile(width = 3)] u8, #[flatfile(width = 2, default = 7)] u8);
    assert_eq!(read::<Row>("  1* \n"), [Row(1, 7)]);
    assert_unreadable::<Row>("*   1\n", &["\"*  \"", "null", "`Option`"]);
}

#[test]
fn a_repeated_null_character_must_fill_the_column() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, null_char = '*', repeat_null, line_sequential)]
    struct Row(#[flatfile(width = 3)] Option<String>);
    assert_row(Row(None), "***\n");
    assert_row(Row(some("**")), "** \n");
    assert_eq!(read::<Row>("**\n"), [Row(some("**"))]);
    assert_refused(Row(None), Row(some("***")), &["null"]);
}

#[test]
fn a_null_character_may_be_a_raw_byte() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, null_char = 0xFF, repeat_null)]
    struct Row(#[flatfile(width = 3)] Option<String>);
    assert_row(Row(None), b"\xFF\xFF\xFF\n");
    assert_unreadable::<Row>(b"\xFF\xFF \n", &["FF FF 20"]);
}

#[test]
fn a_double_byte_null_character_must_divide_its_column() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis", terminator = "", null_char = '＊', repeat_null)]
    struct Row(#[flatfile(width = 4)] Option<String>, #[flatfile(width = 5)] Option<String>);
    let bytes = hex("8196 8196  8196 8196 20");
    assert_eq!(to_vec(&[Row(None, None)]).unwrap(), bytes);
    assert_eq!(read::<Row>(bytes), [Row(None, some("＊＊"))]);
}

#[test]
fn a_null_character_is_never_half_of_another() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm939", terminator = "", null_char = 'ｱ')]
    struct Row(#[flatfile(width = 3)] Option<String>, #[flatfile(width = 3)] Option<String>);
    let null = to_vec(&[Row(None, None)]).unwrap()[0];
    let rows = read::<Row>([0x0E, 0x45, 0x62, null, 0x41, 0x0F]);
    assert!(matches!(&rows[..], [Row(Some(_), Some(_))]), "{rows:?}");
}

#[test]
fn a_null_token_is_padded_like_a_value() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, null = ["NA", "-"])]
    struct Row(
        #[flatfile(width = 4)] Option<String>,
        #[flatfile(width = 4)] Option<i32>,
        #[flatfile(width = 4, align = "right", trim = false)] Option<String>,
    );
    assert_row(Row(None, None, None), "NA    NA  NA\n");
    assert_row(Row(some(""), Some(-1), some("    ")), "      -1    \n");
    assert_row(Row(some("NA\t"), Some(1), some("NA\t\t")), "NA\t    1NA\t\t\n");
    assert_eq!(read::<Row>("-          -"), [Row(None, None, None)]);
    assert_refused(Row(None, None, None), Row(some("NA"), None, None), &["\"NA\"", "null"]);
}

#[test]
fn a_null_token_may_be_blanks() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 2, null = "  ")] Option<String>, #[flatfile(width = 1)] u8);
    assert_row(Row(None, 1), "  1\n");
}

#[test]
fn zeros_may_stand_for_null() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(width = 3, pad = '0', null = "000")] Option<u8>,
        #[flatfile(pic = "9(8)", format = "%Y%m%d", null = "00000000")] Option<jiff::civil::Date>,
    );
    assert_row(Row(None, None), "00000000000\n");
    assert_row(Row(Some(10), Some(jiff::civil::date(2024, 1, 31))), "01020240131\n");
    assert_refused(Row(None, None), Row(Some(0), None), &["null"]);
}

#[test]
fn binary_and_packed_fields_are_null_only_through_a_null_character() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Plain(#[flatfile(pic = "9(4) COMP")] Option<u16>);
    assert_eq!(read::<Plain>(hex("4040")), [Plain(Some(16448))]);
    assert_refused(Plain(Some(1)), Plain(None), &["`null_char`"]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", null_char = 0x40)]
    struct Declared(
        #[flatfile(pic = "9(4) COMP")] Option<u16>,
        #[flatfile(pic = "S9(3) COMP-3")] Option<i16>,
    );
    assert_row(Declared(None, None), hex("4040 4040"));
    assert_row(Declared(Some(64), Some(400)), hex("0040 400C"));
}

/// It is measured as it is stored, without shift bytes.
#[test]
fn a_double_byte_null_character_fits_a_column_of_one() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm930", terminator = "")]
    struct Row(
        #[flatfile(pic = "N", null_char = '＊')] Option<String>,
        #[flatfile(width = 2, shift_state = "out", null_char = '＊')] Option<String>,
    );

    assert_row(Row(None, None), b"\x42\x5C\x42\x5C");
}
