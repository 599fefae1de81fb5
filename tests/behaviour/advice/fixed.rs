//! Remedies for fixed-width records and their descriptors.

use crate::support::{assert_mentions, read_error};
use flatfile::FlatFile;
use rust_decimal::Decimal;

#[derive(FlatFile, Debug)]
#[flatfile(fixed)]
enum Size {
    #[flatfile(when = 1)]
    Short {
        #[flatfile(width = 1)]
        value: u8,
    },
    #[flatfile(when = 2)]
    Long {
        #[flatfile(width = 2)]
        value: u8,
    },
}

reading! {
    variants_may_all_take_the_same_room: "17.\n234\n",
        [fixed] (#[flatfile(width = 1)] u8, #[flatfile(flatten, by = 0)] Size) says "declare `reserve`"
        => [fixed] (#[flatfile(width = 1)] u8, #[flatfile(flatten, by = 0, reserve)] Size)
        gives "R(1, Short { value: 7 }) R(2, Long { value: 34 })";
    lines_may_end_early: "1ab\n",
        [fixed] (#[flatfile(width = 1)] u8, #[flatfile(width = 4)] String)
        says "end early, declare `line_sequential`"
        => [fixed, line_sequential] (#[flatfile(width = 1)] u8, #[flatfile(width = 4)] String)
        gives r#"R(1, "ab")"#;
    an_absent_number_must_be_optional_too: "1\n",
        [fixed] (#[flatfile(width = 1)] [u8; 2]) says "`Option`s and declare `line_sequential`"
        => [fixed, line_sequential] (#[flatfile(width = 1)] [Option<u8>; 2])
        gives "R([Some(1), None])";
    a_number_cut_in_two_has_no_option: "12\n",
        [fixed] { #[flatfile(width = 3)] id: u8 } says "inside `id`" omits "line_sequential";
    binary_records_do_not_go_by_line_ends: b"a\0\x0Axyz\n",
        [fixed] (#[flatfile(width = 1)] char, #[flatfile(pic = "9(4) COMP")] u16) omits "declare";
    a_surplus_is_dropped: "12x\n",
        [fixed] (#[flatfile(width = 2)] u8) says "`extra_columns`"
        => [fixed, extra_columns = "ignore"] (#[flatfile(width = 2)] u8) gives "R(12)";
    records_may_have_no_line_ends: "123456\n",
        [fixed] (#[flatfile(width = 2)] u8) says "`terminator = \"\"`"
        => [fixed, terminator = ""] (#[flatfile(width = 2)] u8) gives "R(12) R(34) R(56)";
    a_file_that_has_shown_line_ends_keeps_them: "12\n3456\n",
        [fixed] (#[flatfile(width = 2)] u8) omits "terminator";
        a_file_of_lines_has_no_record_gap: "\nAAABBB\nCCCDDD\n",
        [fixed, record_gap = 1, skip_rows = 1] (#[flatfile(width = 3)] [String; 2])
        says "declare neither `record_gap`"
        => [fixed, skip_rows = 1] (#[flatfile(width = 3)] [String; 2])
        gives r#"R(["AAA", "BBB"]) R(["CCC", "DDD"])"#;
    a_file_with_comments_keeps_its_line_ends: "3456",
        [fixed, comment = '#'] (#[flatfile(width = 2)] u8) omits "terminator";
    widths_may_count_characters: "éa1\n",
        [fixed] (#[flatfile(width = 2)] String, #[flatfile(width = 1)] u8) says "`unit = \"chars\"`"
        => [fixed, unit = "chars"] (#[flatfile(width = 2)] String, #[flatfile(width = 1)] u8)
        gives r#"R("éa", 1)"#;
    they_do_not_where_the_row_would_be_short: "aéb\n",
        [fixed] (#[flatfile(width = 2)] [String; 2]) says "is cut" omits "unit";
    ebcdic_may_have_ascii_line_ends: b"\xF1\x0A\xF2\x0A",
        [fixed, encoding = "ibm037"] (#[flatfile(width = 1)] u8) says "`terminator = 0x0A`"
        => [fixed, encoding = "ibm037", terminator = 0x0A] (#[flatfile(width = 1)] u8)
        gives "R(1) R(2)";
    an_overpunched_number_keeps_its_scale: "0012L",
        [fixed] (#[flatfile(width = 5, scale = 2)] Decimal) says "\"S9(3)V9(2)\"" omits "signed type"
        => [fixed] (#[flatfile(pic = "S9(3)V9(2)")] Decimal) gives "R(-1.23)";
    it_may_need_another_type: "12L",
        [fixed] (#[flatfile(width = 3)] u8) says "`pic` \"S9(3)\"" says "signed type that holds 3"
        => [fixed] (#[flatfile(pic = "S9(3)")] i16) gives "R(-123)";
    a_tiny_float_needs_more_bits: b"\x10\x10\0\0",
        [fixed] (#[flatfile(pic = "COMP-1")] f32) says "use an `f64`"
        => [fixed] (#[flatfile(pic = "COMP-1")] f64) gives "R(9.956824444577827e-60)";
    a_length_may_be_little_endian: b"\0\0\x06\x0012",
        [fixed, rdw] (#[flatfile(width = 2)] u8) says "declare `rdw(little_endian)`"
        => [fixed, rdw(little_endian)] (#[flatfile(width = 2)] u8) gives "R(12)";
    it_may_come_first_and_leave_its_descriptor_out: b"\x02\0\0\x0012",
        [fixed, rdw(little_endian)] (#[flatfile(width = 2)] u8)
        says "declare `rdw(little_endian, excludes_header)`"
        => [fixed, rdw(little_endian, excludes_header)] (#[flatfile(width = 2)] u8) gives "R(12)";
    a_described_record_may_be_short: b"\0\x05\0\x001",
        [fixed, rdw] (#[flatfile(width = 1)] [Option<u8>; 2]) says "`missing_columns`"
        => [fixed, rdw, missing_columns = "null"] (#[flatfile(width = 1)] [Option<u8>; 2])
        gives "R([Some(1), None])";
}

#[test]
fn little_endian_blocks_have_their_lengths_in_either_half() {
    record!([fixed, rdw(little_endian), bdw](
        #[flatfile(width = 2)]
        u8
    ));
    let (first_half, second_half) = (b"\x0A\0\0\0\x06\0\0\x0012", b"\0\0\x0A\0\0\0\x06\x0012");
    assert_eq!(super::records::<R>(first_half).unwrap(), "R(12)");
    assert_eq!(super::records::<R>(second_half).unwrap(), "R(12)");
    assert_eq!(flatfile::to_vec(&[R(12)]).unwrap(), second_half);
}

#[test]
fn a_double_byte_picture_is_blamed_by_its_own_name() {
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    struct Name(#[flatfile(pic = "N(2)")] String);
    super::assert_words(&read_error::<Name>("abcd"), &["picture", "NATIONAL"], &["shift_state"]);

    let mut reader = Name::options().encoding("shift_jis").reader(&b"abcd"[..]).unwrap();
    assert_mentions(&reader.read().unwrap_err(), &["as its picture declares"]);
}
