//! Where columns stand: widths, starts, fillers, gaps, literals and the unit of width.

use super::{assert_unreadable, hex, survivors};
use crate::support::{assert_both_ways, assert_refused, assert_row, read, read_error};
use flatfile::{ErrorKind, FlatFile};

#[test]
fn text_is_flush_left_and_numbers_flush_right_unless_declared() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(
        #[flatfile(width = 4)] String,
        #[flatfile(width = 4)] i32,
        #[flatfile(width = 4, align = "right")] String,
        #[flatfile(width = 4, align = "left")] i32,
    );
    assert_row(Row("ab".into(), -7, "cd".into(), 12), "ab    -7  cd12  \n");
    assert_eq!(read::<Row>("ab  -7  cd    12"), [Row("ab".into(), -7, "cd  ".into(), 12)]);
}

#[test]
fn what_a_start_steps_over_is_filler() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, record_length = 10)]
    struct Row {
        #[flatfile(start = 6, width = 2)]
        second: u8,
        #[flatfile(start = 2, width = 2)]
        first: u8,
    }
    assert_row(Row { first: 12, second: 34 }, " 12  34   \n");
    assert_eq!(read::<Row>(b"x12\xFFx34xxx\n"), [Row { first: 12, second: 34 }]);
}

#[test]
fn fillers_are_written_with_their_pad_and_never_read() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, filler_pad = '.')]
    struct Row(
        #[flatfile(width = 2, filler_before = 1, filler_after = 2)] u8,
        #[flatfile(width = 1, filler_after = 2, filler_pad = '0')] char,
    );
    assert_row(Row(12, 'a'), ".12..a00\n");
    assert_eq!(read::<Row>("x12yyazz\n"), [Row(12, 'a')]);
}

#[test]
fn a_gap_must_be_blank() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1)]
    struct Row(#[flatfile(width = 2)] String, #[flatfile(width = 2)] String);
    assert_row(Row("ab".into(), "cd".into()), "ab cd\n");
    assert_unreadable::<Row>("ab cd\nabxcd\n", &["line 2", "column 3", "\"x\"", "slipped"]);
}

#[test]
fn gaps_separate_array_elements_and_flattened_columns() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Pair(#[flatfile(width = 1)] char, #[flatfile(width = 1)] u8);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 2, record_length = 12)]
    struct Row(#[flatfile(width = 2)] [u8; 2], #[flatfile(flatten)] Pair);
    assert_row(Row([1, 23], Pair('a', 4)), " 1  23  a  4\n");
}

#[test]
fn fields_flow_around_literals() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, literal(start = 1, value = "ID"), literal(start = 5, value = "-"))]
    #[allow(clippy::duplicated_attributes, reason = "`literal` may repeat")]
    struct Row(#[flatfile(width = 2)] u8, #[flatfile(width = 2)] u8);
    assert_row(Row(12, 34), "ID12-34\n");
    assert_unreadable::<Row>("ID12+34\n", &["column 5", "\"+\"", "literal \"-\""]);
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct InBytes {
    #[flatfile(width = 4)]
    name: String,
    #[flatfile(width = 2)]
    age: u8,
}

#[test]
fn widths_count_bytes_by_default() {
    assert_row(InBytes { name: "Zoë".into(), age: 42 }, "Zoë42\n");
    assert_unreadable::<InBytes>("José42\n", &["unit = \"chars\""]);
    let [bad, good] = ["José", "Jo"].map(|name| InBytes { name: name.into(), age: 1 });
    assert_refused(good, bad, &["`name`", "\"José\"", "5 bytes", "only 4"]);
}

#[test]
fn a_line_padded_in_characters_is_not_misread_in_bytes() {
    assert_unreadable::<InBytes>("Zoë 4 \n", &["unit = \"chars\""]);
}

#[test]
fn a_character_cut_by_a_boundary_spoils_one_row() {
    let error = read_error::<InBytes>("José4\n");
    assert_eq!((error.kind(), error.field()), (ErrorKind::Encoding, Some("name")));
    assert_unreadable::<InBytes>("José 4\n", &["unit = \"chars\""]);
    assert_unreadable::<InBytes>("José4\n", &["cut", "4A 6F 73 C3"]);
    let good = InBytes { name: "Ann".into(), age: 7 };
    assert_eq!(survivors::<InBytes>("José4\nAnn  7\n"), [None, Some(good)]);
}

#[test]
fn widths_may_count_characters() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, unit = "chars")]
    struct Row(#[flatfile(width = 4)] String, #[flatfile(width = 2)] u8);
    assert_row(Row("José".into(), 42), "José42\n");
    assert_row(Row("日🦀".into(), 4), "日🦀   4\n");
    assert_unreadable::<Row>("Zoë42\n", &["5 characters", "6"]);
}

#[test]
fn characters_are_counted_without_line_ends_too() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, unit = "chars", terminator = "", encoding = "shift_jis")]
    struct Row(#[flatfile(width = 2)] String, #[flatfile(width = 1)] u8);
    assert_both_ways(&[Row("東京".into(), 1), Row("a".into(), 2)], hex("938C 8B9E 31 61 20 32"));
}

#[test]
fn utf_16_always_counts_characters() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "utf-16be", gap = 1)]
    struct Row(#[flatfile(width = 2)] String, #[flatfile(pic = "S99")] i8);
    let bytes = hex("FEFF D83EDD80 0020 0020 0031 004B 000A");
    assert_both_ways(&[Row("🦀".into(), -12)], bytes);
}

#[test]
fn text_is_borrowed_from_any_encoding() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Row<'a>(#[flatfile(width = 3)] &'a str, #[flatfile(width = 2)] &'a [u8]);
    let bytes = hex("C1 51 40 00 FF  C2 C3 C4 25 40");
    let mut reader = Row::reader(&bytes[..]);
    assert_eq!(reader.read().unwrap(), Some(Row("Aé", &[0x00, 0xFF])));
    assert_eq!(reader.read().unwrap(), Some(Row("BCD", &[0x25, 0x40])));
    assert_eq!(reader.read().unwrap(), None);
}
