//! Where fixed-width rows end: lengths, terminators, ragged lines and the header.

use super::{assert_unreadable, hex, some, survivors};
use crate::support::{
    assert_both_ways, assert_mentions, assert_refused, assert_row, outcomes, read, read_error,
    read_warned,
};
use flatfile::FlatFile;

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct Five(#[flatfile(width = 5)] String);

#[test]
fn any_line_end_closes_a_row() {
    assert_eq!(read::<Five>("aaaaa\nbbbbb\r\nccccc\r\n\nddddd\reeeee").len(), 5);
    assert_eq!(read::<Five>("aaaaa\r\n\x1A").len(), 1);
}

#[test]
fn a_line_end_inside_a_record_is_a_wrong_length() {
    assert_eq!(survivors::<Five>("ab\ncd\nvwxyz\n"), [None, None, Some(Five("vwxyz".into()))]);
    assert_unreadable::<Five>("abcd\r\n", &["line 1", "4 bytes", "5", "`line_sequential`"]);
}

#[test]
fn only_blanks_may_follow_the_last_column() {
    assert_eq!(read::<Five>("abcde   \n"), [Five("abcde".into())]);
    assert_unreadable::<Five>("abcde  x\n", &["8 bytes", "`extra_columns`"]);
    assert_unreadable::<Five>("abcdeabcde", &["terminator = \"\""]);
}

#[test]
fn a_sequential_line_may_end_early() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, line_sequential)]
    struct Row(
        #[flatfile(width = 2)] Option<String>,
        #[flatfile(width = 3)] Option<String>,
        #[flatfile(width = 2)] Option<String>,
        #[flatfile(width = 1)] String,
    );
    assert_eq!(read::<Row>("abc\n"), [Row(some("ab"), some("c"), None, String::new())]);
    assert_row(Row(some("ab"), some("c"), None, String::new()), "abc     \n");
}

#[test]
fn a_line_that_ends_in_or_before_a_number_is_an_error() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, line_sequential)]
    struct Row {
        #[flatfile(width = 5, pad = '0')]
        id: u32,
        #[flatfile(pic = "99")]
        code: u8,
    }
    assert_unreadable::<Row>("001\n", &["`id`", "\"001\"", "cut short"]);
    assert_unreadable::<Row>("000011\n", &["`code`", "cut short"]);
    assert_unreadable::<Row>("00001\n", &["`code`", "ends before"]);
}

#[test]
fn missing_columns_follow_their_policy() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, missing_columns = "null")]
    struct Null(
        #[flatfile(width = 1)] char,
        #[flatfile(width = 2)] String,
        #[flatfile(width = 2)] Option<u8>,
    );
    assert_eq!(survivors::<Null>("abc\na\n"), [Some(Null('a', "bc".into(), None)), None]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, missing_columns = "default", line_sequential)]
    struct Default(
        #[flatfile(width = 1)] char,
        #[flatfile(width = 2)] String,
        #[flatfile(pic = "99")] u8,
    );
    assert_eq!(read::<Default>("a\n"), [Default('a', String::new(), 0)]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, missing_columns = "pad")]
    struct Pad(
        #[flatfile(width = 1)] char,
        #[flatfile(width = 3)] String,
        #[flatfile(width = 2, missing_pad = '?')] String,
        #[flatfile(width = 2)] Option<u8>,
    );
    assert_eq!(read::<Pad>("a\n"), [Pad('a', "###".into(), "??".into(), None)]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, missing_columns = "discard")]
    struct Discard(#[flatfile(width = 2)] u8);
    let (records, warnings) = read_warned::<Discard>("1\n22\n");
    assert_eq!((records, warnings.len()), (vec![Discard(22)], 1));
}

#[test]
fn extra_columns_are_cut_with_or_without_a_warning() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, extra_columns = "warn")]
    struct Warn(#[flatfile(width = 2)] u8);
    let (records, warnings) = read_warned::<Warn>("123\n45  \n");
    assert_eq!((records, warnings.len()), (vec![Warn(12), Warn(45)], 1));

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, extra_columns = "ignore")]
    struct Ignore(#[flatfile(width = 2)] u8);
    assert_eq!(read_warned::<Ignore>("123\n"), (vec![Ignore(12)], vec![]));
}

#[test]
fn a_record_gap_is_skipped_unseen() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, record_gap = 1)]
    struct One(#[flatfile(width = 2)] String);
    for input in ["ab#cd#", "ab#cd"] {
        assert_eq!(read::<One>(input), [One("ab".into()), One("cd".into())]);
    }
    assert_row(One("ab".into()), "ab\n");

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, record_gap = 2)]
    struct Two(#[flatfile(width = 2)] u8);
    assert_row(Two(12), "12\r\n");

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, record_gap = 3, encoding = "ibm037")]
    struct Three(#[flatfile(width = 2)] u8);
    assert_row(Three(12), hex("F1F2 404040"));
}

#[test]
fn bytes_left_after_the_last_record_are_an_error() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(#[flatfile(width = 4)] String);
    assert_row(Row("a\r\nb".into()), "a\r\nb");
    let rows = outcomes::<Row>("aaaabbbbcc");
    assert!(matches!(rows[..], [Ok(_), Ok(_), Err(_)]));
    assert_mentions(rows[2].as_ref().unwrap_err(), &["2 bytes left at offset 8", "63 63"]);
}

#[test]
fn a_declared_terminator_is_enforced() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "\r\n")]
    struct Dos(#[flatfile(width = 2)] u8);
    assert_row(Dos(12), "12\r\n");
    assert_eq!(survivors::<Dos>("12\n34\r\n"), [None, Some(Dos(34))]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "~")]
    struct Tilde(#[flatfile(width = 3)] String);
    assert_row(Tilde("a\nb".into()), "a\nb~");
    assert_refused(Tilde("a".into()), Tilde("a~".into()), &["\"a~\""]);
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct Binary(#[flatfile(pic = "S9(4) COMP")] i16, #[flatfile(width = 2)] String);

#[test]
fn a_binary_field_may_hold_a_line_end_or_a_mark() {
    let rows = [-2, 10, 0x0D0A].map(|number| Binary(number, "ab".into()));
    assert_both_ways(&rows, b"\xFF\xFEab\n\0\nab\n\r\nab\n");
}

#[test]
fn after_a_wrong_length_a_binary_file_goes_on_at_the_next_line() {
    let good = || Some(Binary(10, "ab".into()));
    assert_eq!(survivors::<Binary>(b"\0\x01a\n\0\nab\n"), [None, good()]);
    assert_eq!(survivors::<Binary>(b"\0\x01abc\n\0\nab\n"), [None, good()]);
}

#[test]
fn a_binary_byte_is_no_part_of_the_terminator_before_it() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "\r")]
    struct Row(#[flatfile(pic = "9(4) COMP")] u16);
    assert_both_ways(&[Row(1), Row(0x0A01)], b"\0\x01\r\n\x01\r");
}

#[test]
fn an_empty_line_does_not_shift_a_binary_record() {
    assert_eq!(read::<Binary>(b"\n\0\x01a \n"), [Binary(1, "a".into())]);
}

#[test]
fn the_header_has_each_name_at_its_column_and_is_not_checked() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, header, gap = 1)]
    struct Row {
        #[flatfile(width = 4)]
        id: u8,
        #[flatfile(width = 5)]
        surname: String,
    }
    let rows = [Row { id: 1, surname: "Ito".into() }];
    assert_both_ways(&rows, "  id surna\n   1 Ito  \n");
    assert_both_ways::<Row>(&[], "  id surna\n");
    assert_eq!(read::<Row>("anything\n   1 Ito  \n"), rows);
}

#[test]
fn without_line_ends_a_header_and_skipped_rows_are_records() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, header, terminator = "", encoding = "ibm037")]
    struct Row {
        #[flatfile(pic = "9(3) COMP-3")]
        id: u16,
    }
    assert_both_ways(&[Row { id: 123 }], hex("8984 123F"));
    let bytes = hex("FFFF 8984 123F");
    let rows: Result<Vec<_>, _> = Row::options().skip_rows(1).reader(&bytes[..]).unwrap().collect();
    assert_eq!(rows.unwrap(), [Row { id: 123 }]);
}

#[test]
fn a_blank_record_with_a_packed_field_is_an_error_and_not_skipped() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Row(#[flatfile(pic = "9(4) COMP-3")] u16);

    let outcomes = outcomes::<Row>(b"\x01\x23\x4F\x40\x40\x40\x01\x23\x4F");
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_counted_record_of_the_wrong_length_points_at_its_count() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, rdw)]
    struct Row {
        #[flatfile(width = 1)]
        count: u8,
        #[flatfile(width = 2, count = count, max = 3)]
        codes: Vec<String>,
    }

    assert_mentions(&read_error::<Row>(b"\0\x07\0\x002aa"), &["`count` of `codes`"]);
}
