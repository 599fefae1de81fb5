//! Pads, trimming and truncation.

use super::{assert_unreadable, hex, some};
use crate::support::{assert_refused, assert_row, read};
use flatfile::{FlatFile, to_vec};

#[test]
fn only_the_padded_side_of_text_is_stripped() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(width = 4)] String,
        #[flatfile(width = 4, trim = false)] String,
        #[flatfile(width = 4, trim)] String,
    );
    assert_eq!(read::<Row>(" a   a   a  "), [Row(" a".into(), " a  ".into(), "a".into())]);
}

#[test]
fn a_pad_fills_the_column_and_is_stripped() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(width = 4, pad = '_')] Option<String>,
        #[flatfile(width = 4, pad = '*')] i32,
    );
    assert_row(Row(some("ab"), -12), "ab__*-12\n");
    assert_row(Row(some("_a "), 0), "_a _***0\n");
    assert_row(Row(None, 1), "____***1\n");
    assert_refused(Row(None, 1), Row(some("ab_"), 1), &["\"ab_\"", "read back as \"ab\""]);
}

#[test]
fn any_pad_of_a_list_is_stripped_and_the_first_is_written() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 5, pad = [0x00, ' ', 0xFF])] String);
    assert_row(Row("ab".into()), "ab\0\0\0\n");
    assert_eq!(read::<Row>(b"ab \0 \ncd\xFF \xFF\n"), [Row("ab".into()), Row("cd".into())]);
}

#[test]
fn a_bad_byte_after_raw_pads_is_found_at_its_offset() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 4, pad = 0xFF, align = "right")] String);
    assert_unreadable::<Row>(b"\xFF\xFF\xE9a\n", &["E9 at offset 2"]);
}

#[test]
fn zeros_stand_between_sign_and_digits() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 4, pad = '0')] i32);
    assert_row(Row(0), "0000\n");
    assert_row(Row(-8), "-008\n");
    assert_row(Row(1200), "1200\n");
    assert_eq!(read::<Row>("+008\n  08\n"), [Row(8), Row(8)]);
    assert_unreadable::<Row>("00-8\n", &["-8"]);
    assert_unreadable::<Row>("    \n0001\n0x01\n", &["line 3"]);
    assert_refused(Row(1), Row(70001), &["70001", "5 wide", "only 4"]);
    assert_refused(Row(1), Row(-1000), &["-1000"]);
}

#[test]
fn zeros_do_not_touch_a_fraction_or_a_currency() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, pad = '0')]
    struct Row(#[flatfile(width = 6)] f64, #[flatfile(width = 9, currency = "Rs.")] f64);
    assert_row(Row(-0.05, 12.5), "-00.05Rs.0012.5\n");
    assert_eq!(read::<Row>("  .005000000001"), [Row(0.005, 1.0)]);
}

#[test]
fn a_null_number_is_blank_even_where_zeros_pad() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 3, pad = '0')] Option<u8>, #[flatfile(width = 1)] char);
    assert_row(Row(None, 'x'), "   x\n");
    assert_row(Row(Some(0), 'x'), "000x\n");
}

#[test]
fn text_that_ends_in_its_pad_is_refused() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 5, pad = '0')] String);
    assert_row(Row("A1".into()), "A1000\n");
    assert_refused(Row("A1".into()), Row("A10".into()), &["\"A10\"", "read back as \"A1\""]);
}

#[test]
fn blanks_make_up_what_a_double_byte_pad_leaves() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis", terminator = "", pad = '\u{3000}')]
    struct Row(#[flatfile(width = 6)] String, #[flatfile(width = 4, align = "right")] String);
    assert_row(Row("東".into(), "京".into()), hex("938C 8140 8140  8140 8B9E"));
    assert_row(Row("a".into(), "b".into()), hex("61 8140 8140 20  8140 20 62"));
}

#[test]
fn long_text_is_refused_with_the_remedy() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 3)] String);
    assert_refused(Row("abc".into()), Row("abcd".into()), &["\"abcd\"", "`truncate`"]);
    assert_refused(Row("abc".into()), Row("a\nb".into()), &["line end"]);
}

#[test]
fn truncation_cuts_text_at_a_character_and_never_a_number() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, truncate)]
    struct Row(#[flatfile(width = 4)] String, #[flatfile(width = 2)] u16);
    let rows = [Row("abcdef".into(), 1), Row("abcé".into(), 2), Row("日本".into(), 3)];
    assert_eq!(to_vec(&rows).unwrap(), "abcd 1\nabc  2\n日  3\n".as_bytes());
    assert_refused(Row("a".into(), 1), Row("a".into(), 100), &["100", "only 2"]);
}

#[test]
fn truncation_hides_no_character_that_the_page_lacks() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "latin1")]
    struct Row(#[flatfile(width = 3, truncate)] String);
    assert_refused(Row("a".into()), Row("a€bcd".into()), &["'€'"]);
    assert_refused(Row("a".into()), Row("a€".into()), &["'€'"]);
    assert_eq!(to_vec(&[Row("abc€".into())]).unwrap(), b"abc\n");
}

#[test]
fn raw_bytes_fill_their_column_unless_they_have_a_pad() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(width = 2)] Vec<u8>, #[flatfile(width = 3, pad = 0x00)] Vec<u8>);
    assert_row(Row(vec![0xFF, b' '], vec![b'\n']), b"\xFF \n\0\0\n");
    let good = || Row(vec![1, 2], vec![3]);
    assert_refused(good(), Row(vec![1], vec![3]), &["`pad`"]);
    assert_refused(good(), Row(vec![1, 2], vec![3, 0]), &["03 00", "read back"]);
}
