//! COBOL pictures: zoned, packed, binary and floating storage.

use super::{assert_unreadable, hex, survivors};
use crate::support::{assert_refused, assert_row, read, read_error};
use flatfile::{ErrorKind, FlatFile};
use jiff::civil::{Date, date};
use rust_decimal::Decimal;

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn ascii_signs_are_punched_over_the_last_digit() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(pic = "S9(4)")] i16);
    assert_row(Row(120), "012{\n");
    assert_row(Row(-120), "012}\n");
    assert_row(Row(-121), "012J\n");
    assert_row(Row(9999), "999I\n");
    assert_eq!(read::<Row>("0121\n012q\n  1R\n000}\n"), [121, -121, -19, 0].map(Row));
    for bad in ["012S", "0A21", "12  ", "1 23", "-121"] {
        assert_unreadable::<Row>(bad, &[&format!("{bad:?}"), "S9(4)"]);
    }
    assert_unreadable::<Row>(b"01\xFF1", &["30 31 FF 31 at offset 0"]);
    assert_refused(Row(1), Row(10_000), &["10000", "S9(4)"]);
}

#[test]
fn ebcdic_signs_are_zones() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm273", terminator = "")]
    struct Row(#[flatfile(pic = "S99")] i8, #[flatfile(pic = "99")] u8);
    assert_row(Row(-10, 10), hex("F1D0 F1F0"));
    assert_row(Row(10, 0), hex("F1C0 F0F0"));
    assert_eq!(read::<Row>(hex("F1F2 F1C2")), [Row(12, 12)]);
    assert_unreadable::<Row>(hex("F1F2 F1D2"), &["F1 D2", "offset 2"]);
    assert_unreadable::<Row>(hex("0000 F1F2"), &["00 00", "null_char = 0x00"]);
}

#[test]
fn a_sign_may_lead_or_stand_apart() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1)]
    struct Row(
        #[flatfile(pic = "S999 SIGN LEADING")] i16,
        #[flatfile(pic = "S999 SIGN IS LEADING SEPARATE CHARACTER")] i16,
        #[flatfile(pic = "s999 trailing separate")] i16,
    );
    assert_row(Row(-12, -12, -12), "}12 -012 012-\n");
    assert_row(Row(112, 0, 12), "A12 +000 012+\n");
    assert_unreadable::<Row>("A12 0000 012+", &["\"0000\""]);
    assert_unreadable::<Row>("A12 +000    +", &["\"   +\""]);
}

#[test]
fn the_point_is_implied_scaled_or_stored() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1)]
    struct Row(
        #[flatfile(pic = "S9(3)V99")] Decimal,
        #[flatfile(pic = "99V9")] f64,
        #[flatfile(pic = "PP99")] Decimal,
        #[flatfile(pic = "99PPP")] u32,
        #[flatfile(pic = "999.99")] Decimal,
    );
    let row =
        |money, thousands| Row(decimal(money), 0.5, decimal("0.0012"), thousands, decimal("1.5"));
    assert_row(row("-1.5", 12_000), "0015} 005 12 12 001.50\n");
    assert_row(row("0", 0), "0000{ 005 12 00 001.50\n");
    assert_eq!(read::<Row>("0015} 005 12 12   1.50\n0015} 005 12 12 1.50  ").len(), 2);
    assert_eq!(read::<Row>("0015} 005 12 12 1.50  "), [row("-1.5", 12_000)]);
    assert_eq!(read::<Row>("0015} 005 12 12 001.50")[0].0.to_string(), "-1.50");
    assert_unreadable::<Row>("0015} 005 12 12 000150", &["999.99"]);
    assert_refused(row("0", 0), row("1.005", 0), &["1.005"]);
    assert_refused(row("0", 0), row("1000", 0), &["1000", "S9(3)V99"]);
    assert_refused(row("0", 0), row("0", 12_001), &["12001", "99PPP"]);
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "")]
struct Packed {
    #[flatfile(pic = "S9(3) COMP-3")]
    odd: i16,
    #[flatfile(pic = "9(2) PACKED-DECIMAL")]
    even: i16,
}

#[test]
fn packed_digits_end_in_a_sign_nibble() {
    assert_row(Packed { odd: -456, even: 12 }, hex("456D 012F"));
    assert_row(Packed { odd: 0, even: 0 }, hex("000C 000F"));
    let signs = read::<Packed>(hex("001A 001C  001B 001C  001E 001F  001F 001F  000D 001F"));
    assert_eq!(signs.iter().map(|row| row.odd).collect::<Vec<_>>(), [1, -1, 1, 1, 0]);
    assert_refused(Packed { odd: 1, even: 1 }, Packed { odd: 1, even: -1 }, &["`even`", "-1"]);
    assert_refused(Packed { odd: 1, even: 1 }, Packed { odd: 1, even: 100 }, &["`even`", "100"]);
}

#[test]
fn a_bad_nibble_is_an_error_with_field_offset_and_hex() {
    let file = hex("456D 012F  4567 012F  456C 012F");
    assert_eq!(read_error::<Packed>(&file).kind(), ErrorKind::Value);
    assert_unreadable::<Packed>(&file, &["record 2", "`odd`", "45 67 at offset 4"]);
    assert!(matches!(survivors::<Packed>(&file)[..], [Some(_), None, Some(_)]));
    assert_unreadable::<Packed>(hex("4A6C 012F"), &["4A 6C"]);
    assert_unreadable::<Packed>(hex("456C 012D"), &["`even`", "01 2D at offset 2"]);
    assert_unreadable::<Packed>(hex("456C 112F"), &["`even`", "11 2F"]);
    assert_unreadable::<Packed>(hex("456C 4040"), &["null_char = 0x40"]);
}

#[test]
fn long_numbers_lose_no_digit() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(
        #[flatfile(pic = "S9(18) COMP-3")] i64,
        #[flatfile(pic = "S9(38) COMP-3")] i128,
        #[flatfile(pic = "S9(38) COMP")] i128,
    );
    let most = 10_i128.pow(38) - 1;
    let bytes = format!("0123456789012345678D 0{}C {:032X}", "9".repeat(38), -most);
    assert_row(Row(-123_456_789_012_345_678, most, -most), hex(&bytes));
}

#[test]
fn binary_numbers_take_two_four_or_eight_bytes() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(
        #[flatfile(pic = "S9(4) COMP")] i16,
        #[flatfile(pic = "9(5) COMP-4")] u32,
        #[flatfile(pic = "S9(8)V99 BINARY")] Decimal,
    );
    assert_row(Row(-2, 65_536, decimal("-0.01")), hex("FFFE 00010000 FFFFFFFFFFFFFFFF"));
    assert_refused(Row(0, 0, decimal("0")), Row(10_000, 0, decimal("0")), &["S9(4) COMP"]);
}

#[test]
fn comp_5_is_limited_by_its_bytes() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(
        #[flatfile(pic = "S9(4) COMP-5")] i32,
        #[flatfile(pic = "9(18) COMP-5")] u64,
        #[flatfile(pic = "99 COMP-5")] u8,
    );
    assert_row(Row(-32_768, u64::MAX, 255), hex("8000 FFFFFFFFFFFFFFFF 00FF"));
    assert_refused(Row(32_767, 0, 0), Row(32_768, 0, 0), &["32768"]);
    assert_refused(Row(0, 0, 0), Row(-32_769, 0, 0), &["-32769"]);
    assert_unreadable::<Row>(hex("0000 0000000000000000 0100"), &["256", "`u8`"]);
}

#[test]
fn floats_are_hexadecimal_by_default() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(#[flatfile(pic = "COMP-1")] f32, #[flatfile(pic = "COMP-2")] f64);
    assert_row(Row(-118.625, 1.0), hex("C276A000 4110000000000000"));
    assert_row(Row(0.0, 0.1), hex("00000000 401999999999999A"));
    assert_refused(Row(0.0, 0.0), Row(f32::NAN, 0.0), &["COMP-1"]);
    assert_refused(Row(0.0, 0.0), Row(0.0, 1e80), &["COMP-2"]);
    assert_refused(Row(0.0, 0.0), Row(0.0, 1e-200), &["COMP-2"]);
    assert_unreadable::<Row>(hex("7FFFFFFF 0000000000000000"), &["f32"]);
    assert_unreadable::<Row>(hex("01100000 0000000000000000"), &["too small for `f32`"]);
}

#[test]
fn floats_may_be_ieee() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "", ieee_floats)]
    struct Row(
        #[flatfile(pic = "COMP-1")] f32,
        #[flatfile(pic = "COMP-2")] f64,
        #[flatfile(pic = "COMP-1")] f64,
    );
    assert_row(Row(0.1, -2.0, 1.5), hex("3DCCCCCD C000000000000000 3FC00000"));
    assert_refused(Row(0.0, 0.0, 0.0), Row(0.0, 0.0, 1e60), &["COMP-1"]);
    assert_refused(Row(0.0, 0.0, 0.0), Row(0.0, 0.0, 1e-60), &["COMP-1"]);
}

#[test]
fn stored_digits_may_be_a_date() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "", encoding = "ibm037", format = "%Y%m%d")]
    struct Row(
        #[flatfile(pic = "9(8)")] Date,
        #[flatfile(pic = "S9(9) COMP-3")] Date,
        #[flatfile(pic = "9(7) COMP-3", format = "%y%m%d")] Date,
        #[flatfile(pic = "9(8) COMP")] Date,
    );
    let day = date(2004, 1, 31);
    assert_row(Row(day, day, day, day), hex("F2F0F0F4F0F1F3F1 020040131C 0040131F 0131C9C3"));
    assert_unreadable::<Row>(hex("F2F0F0F4F0F1F3F1 020040231C 0040131F 0131C9C3"), &["20040231"]);
    assert_unreadable::<Row>(hex("F2F0F0F4F0F1F3F1 020040131D 0040131F 0131C9C3"), &["-20040131"]);
}

#[test]
fn text_on_a_picture_of_digits_keeps_its_zeros() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row(
        #[flatfile(pic = "9(5) COMP-3")] String,
        #[flatfile(pic = "XXA(2)9")] String,
        #[flatfile(pic = "9")] bool,
    );
    assert_row(Row("00123".into(), "ab".into(), true), b"\x00\x12\x3Fab   1");
    let row = |digits: &str| Row(digits.into(), String::new(), false);
    assert_refused(row("00123"), row("123"), &["read back as \"00123\""]);
    assert_refused(row("00123"), row("1234x"), &["9(5) COMP-3"]);
}

#[test]
fn a_blank_zoned_number_is_null_or_an_error_and_never_zero() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row(#[flatfile(pic = "S99")] Option<i8>, #[flatfile(pic = "99")] u8);
    assert_row(Row(None, 1), "  01\n");
    assert_unreadable::<Row>("1A  \n", &["empty", "`Option`"]);
}
