//! Edited pictures. The expected columns follow the COBOL standard's rules for MOVE.

use super::{assert_unreadable, hex, survivors};
use crate::support::{assert_both_ways, assert_mentions, assert_refused, assert_row, read};
use flatfile::FlatFile;
use jiff::civil::{Date, date};
use rust_decimal::Decimal;

/// Declares a record of one field.
macro_rules! record {
    ($name:ident($type:ty, $($field:tt)+) $($file:tt)*) => {
        #[derive(Debug, PartialEq, FlatFile)]
        #[flatfile(fixed, $($file)*)]
        struct $name(#[flatfile($($field)+)] $type);
    };
}

fn number(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn numbers_are_edited_as_move_does() {
    macro_rules! check {
        ($($picture:literal: $($number:literal => $column:literal),+;)+) => {$({
            record!(Edited(Decimal, pic = $picture));
            $(assert_row(Edited(number($number)), concat!($column, "\n"));)+
        })+};
    }
    check! {
        "ZZ,ZZ9.99-": "1234.5" => " 1,234.50 ", "-0.05" => "     0.05-", "999" => "   999.00 ";
        "$$,$$9.99CR": "-1234" => "$1,234.00CR", "123" => "  $123.00  ", "0" => "    $0.00  ";
        "$**,***.**BDB": "-12.3" => "$****12.30 DB", "0" => "*******.*****";
        "++++.++": "0.05" => "   +.05", "-123" => "-123.00", "0" => "       ";
        "-$$$V99": "-0.5" => "-  $50", "12" => " $1200";
        "+$Z.99": "-9.99" => "-$9.99", "0" => "+$ .00";
        "$$$+": "99" => "$99+", "-1" => " $1-";
        "ZZVZZ": "0.05" => "  05", "0" => "    ";
        "ZZ9PP+": "1200" => " 12+";
        "-VPP99": "-0.0012" => "-12";
        "ZZ/ZZ/Z9": "102" => "    1/02";
        "99B99/000": "1234" => "12 34/000";
        "9(3)V9 BLANK WHEN ZERO": "0" => "    ", "0.1" => "0001";
        "Z.ZZ9,99 DECIMAL-POINT IS COMMA": "1234.5" => "1.234,50";
        "pic 99,9. decimal-point is comma.": "1.5" => "01,5";
    }
}

record!(Amount(Decimal, pic = "Z,ZZ9.99-"));

#[test]
fn what_move_would_lose_is_refused() {
    record!(Unsigned(i32, pic = "$$9"));
    assert_refused(Amount(Decimal::ONE), Amount(number("10000")), &["Z,ZZ9.99-"]);
    assert_refused(Amount(Decimal::ONE), Amount(number("0.001")), &["2 decimals"]);
    assert_refused(Unsigned(1), Unsigned(-1), &["does not fit"]);
    assert_refused(Unsigned(99), Unsigned(100), &["does not fit"]);
}

#[test]
fn input_may_have_zeros_under_z_and_a_plus_under_minus_unless_strict() {
    for (row, value) in [("0,012.50 \n", "12.5"), ("   12.50+\n", "12.5"), ("  012.50-\n", "-12.5")]
    {
        assert_eq!(read::<Amount>(row), [Amount(number(value))]);
        let mut strict = Amount::options().strict(true).reader(row.as_bytes()).unwrap();
        assert_mentions(&strict.next().unwrap().unwrap_err(), &["not edited", "`strict`"]);
    }
    let mut strict = Amount::options().strict(true).reader(&b"   12.50 \n"[..]).unwrap();
    assert_eq!(strict.next().unwrap().unwrap(), Amount(number("12.5")));
}

#[test]
fn a_malformed_number_is_an_error_and_the_next_record_reads() {
    for bad in
        ["1 234.50 ", "  1 2.50 ", " ,123.50 ", "   12,50 ", "  -12.50 ", "   12.5  ", "     .50 "]
    {
        let found = survivors::<Amount>(format!("{bad}\n    1.00 \n"));
        assert_eq!(found, [None, Some(Amount(Decimal::ONE))], "{bad:?}");
    }
    let words = ["`0`", "offset 10", "20 20 20 31 78", "Z,ZZ9.99-"];
    assert_unreadable::<Amount>("    1.00 \n   1x.00 \n", &words);
    record!(Floating(i32, pic = "$$$9CR"));
    assert_eq!(survivors::<Floating>("$ 12  \n  12  \n $12C \n $12DB\n"), [None, None, None, None]);
}

#[test]
fn blanks_are_zero_or_none() {
    record!(Count(u16, pic = "ZZZ"));
    assert_eq!(read::<Count>("  1\n   \n\n  2\n"), [Count(1), Count(0), Count(2)]);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Maybe(#[flatfile(pic = "9")] u8, #[flatfile(pic = "ZZZ")] Option<u16>);
    assert_row(Maybe(1, None), "1   \n");
    assert_refused(Maybe(1, Some(1)), Maybe(1, Some(0)), &["null"]);
}

#[test]
fn only_a_line_sequential_row_may_lose_its_last_blanks() {
    record!(Trimmed(i32, pic = "ZZZCR") line_sequential);
    assert_eq!(read::<Trimmed>("  5\n\n  5CR\n"), [Trimmed(5), Trimmed(0), Trimmed(-5)]);
    assert_unreadable::<Trimmed>("  5C\n", &["ZZZCR"]);
    record!(Short(Option<i32>, pic = "ZZ9CR") missing_columns = "null");
    assert_unreadable::<Short>("  5\n", &["cut short"]);
}

#[test]
fn currency_replaces_the_dollar_in_any_encoding() {
    record!(Euros(u16, pic = "$$$9", currency = "€") unit = "chars");
    assert_row(Euros(12), " €12\n");
    assert_unreadable::<Euros>(" $12\n", &["$$$9"]);
    record!(Pounds(i16, pic = "$$9CR") encoding = "ibm285", terminator = "", currency = "£");
    assert_row(Pounds(-7), hex("40 5B F7 C3 D9"));
    record!(Dollars(i16, pic = "$*9-") encoding = "ibm037", terminator = "");
    assert_row(Dollars(-7), hex("5B 5C F7 60"));
    record!(Wide(i16, pic = "Z9-") encoding = "utf-16be");
    assert_both_ways(&[Wide(-7), Wide(12)], hex("FEFF 0020 0037 002D 000A 0031 0032 0020 000A"));
}

#[test]
fn the_files_decimal_mark_does_not_reach_a_picture() {
    record!(Price(Decimal, pic = "Z,ZZ9.99") decimal = ',');
    assert_row(Price(number("1234.5")), "1,234.50\n");
}

#[test]
fn a_date_may_be_edited() {
    record!(Day(Date, pic = "99/99/9999", format = "%d%m%Y"));
    assert_row(Day(date(2024, 1, 5)), "05/01/2024\n");
}

#[test]
fn text_takes_insertions() {
    record!(Code(String, pic = "XXBXX/X0"));
    assert_row(Code("ABCDE".into()), "AB CD/E0\n");
    assert_row(Code("ABC".into()), "AB C / 0\n");
    assert_refused(Code("A".into()), Code("ABCDEF".into()), &["9 bytes wide"]);
    assert_unreadable::<Code>("AB-CD/E0\n", &["offset 0", "41 42 2D", "XXBXX/X0"]);
    record!(Cut(Option<String>, pic = "X/X", truncate));
    assert_eq!(flatfile::to_vec(&[Cut(Some("abc".into())), Cut(None)]).unwrap(), b"a/b\n / \n");
}

#[test]
fn justified_text_stands_right() {
    record!(Name(String, pic = "X(5) JUSTIFIED RIGHT"));
    assert_row(Name("ab".into()), "   ab\n");
}

#[test]
fn zoned_digits_may_stand_left() {
    record!(Left(u32, pic = "9(5)", align = "left") pad = '0');
    assert_row(Left(120), "120  \n");
    assert_row(Left(0), "0    \n");
    assert_eq!(survivors::<Left>("00120\n1 2  \n"), [Some(Left(120)), None]);
    record!(Signed(Decimal, pic = "S9(3)V99", align = "left") encoding = "ibm037", terminator = "");
    assert_row(Signed(number("-0.05")), hex("F0 F0 D5 40 40"));
}

#[test]
fn national_text_is_utf_16_in_any_file() {
    record!(Name(String, pic = "N(4) USAGE NATIONAL"));
    // The second character holds the byte of a line feed.
    assert_row(Name("é\u{10A}".into()), hex("00E9 010A 0020 0020 0A"));
    assert_row(Name("😀".into()), hex("D83D DE00 0020 0020 0A"));
    assert_refused(Name("a".into()), Name("abcde".into()), &["10 bytes wide"]);
    assert_unreadable::<Name>(hex("D83D 0020 0020 0020 0A"), &["D8 3D", "offset 0", "UTF-16BE"]);
    record!(Host(Option<String>, pic = "N(2) NATIONAL", truncate) encoding = "ibm037", terminator = "");
    assert_row(Host(Some("A".into())), hex("0041 0020"));
    assert_row(Host(None), hex("0020 0020"));
    assert_eq!(flatfile::to_vec(&[Host(Some("ABC".into()))]).unwrap(), hex("0041 0042"));
}
