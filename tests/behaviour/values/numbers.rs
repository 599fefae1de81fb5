//! Punctuation, signs, scales and limits of numbers, and the remedies for a wrong one.

use super::{Plain, assert_bad, assert_reads, assert_spelled, decimal};
use crate::support::{assert_refused, read, read_error};
use flatfile::FlatFile;
use rust_decimal::Decimal;

columns! {
    Dollars(delimiter = "|", thousands = ',', currency = "$");
    German(delimiter = ";", decimal = ',', thousands = '.');
    French(delimiter = ";", decimal = ',', thousands = ' ', currency = "€");
    Swiss(thousands = '\'');
    Comma(decimal = ',');
    Cents(decimals = 2);
    Always(sign = "always");
    Accounting(delimiter = "|", sign = "parentheses", currency = "$", thousands = ',');
    Implied(fixed, pad = '0', scale = 2) in 6;
    Trailing(fixed, pad = '0', scale = 2, sign = "trailing") in 6;
    Narrow(fixed) in 3;
    Missing(null = "NA");
}

#[test]
fn implied_decimals_are_zero_filled_behind_the_sign() {
    assert_spelled(Implied(0.07), "000007");
    assert_spelled(Implied(-3.5), "-00350");
    assert_spelled(Trailing(-3.5), "00350-");
    assert_spelled(Implied(decimal("0.07")), "000007");
    assert_spelled(Implied(decimal("-3.5")), "-00350");
    assert_spelled(Trailing(decimal("-3.5")), "00350-");
    assert_spelled(Trailing(decimal("0")), "000000");
    assert_eq!(read::<Implied<Decimal>>("000700")[0].0.to_string(), "7.00");
}

#[test]
fn a_decimal_mark_among_implied_decimals_is_an_error() {
    assert_bad::<Implied<f64>>("003.50", &["3.50", "no `scale`"]);
    assert_bad::<Implied<Decimal>>("003.50", &["3.50", "no `scale`"]);
    assert_bad::<Implied<f64>>("0003e2", &["3e2"]);
}

#[test]
fn an_integer_never_wraps() {
    macro_rules! check_limits {
        ($($type:ty: $below:literal, $above:literal;)*) => {$(
            assert_spelled(Plain(<$type>::MIN), &<$type>::MIN.to_string());
            assert_spelled(Plain(<$type>::MAX), &<$type>::MAX.to_string());
            for beyond in [$below, $above, &"9".repeat(60)] {
                assert_bad::<Plain<$type>>(beyond, &["does not fit", stringify!($type)]);
            }
        )*};
    }
    check_limits! {
        u8: "-1", "256";
        i8: "-129", "128";
        u16: "-1", "65536";
        i16: "-32769", "32768";
        u32: "-1", "4294967296";
        i32: "-2147483649", "2147483648";
        u64: "-1", "18446744073709551616";
        i64: "-9223372036854775809", "9223372036854775808";
        usize: "-1", "18446744073709551616";
        isize: "-9223372036854775809", "9223372036854775808";
        u128: "-1", "340282366920938463463374607431768211456";
        i128: "-170141183460469231731687303715884105729", "170141183460469231731687303715884105728";
    }
}

#[test]
fn an_integer_takes_a_fraction_of_zeros_and_nothing_else_inexact() {
    assert_reads(&["12.0", "12.00", "12.", "+12", "012", " 12\t", "\"12\"", "\" 12 \""], Plain(12));
    assert_bad::<Plain<i32>>("12.5", &["\"12.5\" is not a whole number", "a float or a `Decimal`"]);
    assert_bad::<Plain<i32>>("12.0000000000000000000001", &["not a whole number"]);
    assert_bad::<Plain<i32>>("1.2E+07", &["exponent"]);
}

#[test]
fn malformed_numbers_are_errors() {
    for text in ["--1", "+-1", "1-1", ".", "+", "1..2", "1.2.3", "0x1F", "1_000", "1e", "e5", "١٢"]
    {
        assert_bad::<Plain<i32>>(text, &[text]);
        assert_bad::<Plain<f64>>(text, &[text]);
        assert_bad::<Plain<Decimal>>(text, &[text]);
    }
}

#[test]
fn floats_and_decimals_take_exponents() {
    assert_reads(&["1.5e3", "15E+2", "150000e-2"], Plain(1500.0));
    assert_reads(&["1.5e3", "15E+2", "150000e-2"], Plain(decimal("1500")));
    assert_reads(&["1,5e3"], German(1500.0));
    assert_reads(&["0e99999999999", "0e-99999999999"], Plain(Decimal::ZERO));
}

#[test]
fn a_long_run_of_zeros_makes_up_for_an_exponent_of_any_size() {
    let zeros = "0".repeat(700_000);
    let [small, large] = [format!("0.{zeros}15e700001"), format!("15{zeros}e-700001")];
    assert_reads(&[&small, &large], Plain(1.5));
    assert_reads(&[&small.replace('.', ",")], German(1.5));
}

#[test]
fn a_float_too_large_is_an_error_and_not_infinity() {
    assert_bad::<Plain<f32>>("1e39", &["does not fit `f32`"]);
    assert_bad::<Plain<f64>>("-1e309", &["does not fit `f64`"]);
    assert_bad::<German<f64>>("1e99999999999", &["does not fit `f64`"]);
    assert_spelled(Plain(f64::NEG_INFINITY), "-inf");
    assert_spelled(Accounting(f64::NEG_INFINITY), "-inf");
    assert!(read::<Plain<f64>>("NaN")[0].0.is_nan());
}

#[test]
fn a_decimal_keeps_its_scale_and_every_digit() {
    let texts = [
        "1.50",
        "0.000",
        "-0.1",
        "1234567890.123456789012345678",
        "79228162514264337593543950335",
        "0.0000000000000000000000000001",
    ];
    for text in texts {
        assert_spelled(Plain(decimal(text)), text);
        assert_eq!(read::<Plain<Decimal>>(text)[0].0.to_string(), text);
    }
    assert_reads(&[&format!("1.5{}", "0".repeat(60))], Plain(decimal("1.5")));
}

#[test]
fn a_decimal_never_loses_a_digit() {
    let texts = [
        "79228162514264337593543950336",
        "0.00000000000000000000000000001",
        "12345678901.1234567890123456789",
        "1e29",
        "1e99999999999",
        "1e-99999999999",
    ];
    for text in texts {
        assert_bad::<Plain<Decimal>>(text, &["does not fit `Decimal`"]);
    }
    assert_refused(Cents(decimal("1")), Cents(decimal("1.005")), &["1.005", "2 decimals"]);
    assert_refused(Implied(decimal("1")), Implied(decimal("1.005")), &["1.005", "2 decimals"]);
}

#[test]
fn decimals_are_written_exactly_and_floats_round() {
    assert_spelled(Cents(decimal("7")), "7.00");
    assert_spelled(Cents(decimal("7.5000")), "7.50");
    assert_spelled(Cents(7.5), "7.50");
    let rounded = flatfile::to_vec(&[2.678, 2.678, -0.001, 99.999].map(Cents)).unwrap();
    assert_eq!(rounded, b"2.68\n2.68\n0.00\n100.00\n");
    assert_eq!(flatfile::to_vec(&[Implied(2.678)]).unwrap(), b"000268\n");
    assert_reads(&["2.678"], Cents(2.678));
}

#[test]
fn a_float_is_written_in_its_shortest_exact_form() {
    assert_spelled(Plain(0.1), "0.1");
    assert_spelled(Plain(0.1_f32), "0.1");
    assert_spelled(Plain(0.1 + 0.2), "0.30000000000000004");
    assert_spelled(Plain(17.0), "17.0");
    assert_spelled(Narrow(170.0), "170");
}

#[test]
fn a_number_too_wide_for_its_column_is_refused() {
    assert_refused(Narrow(1), Narrow(-100), &["-100"]);
    assert_refused(Narrow(1.0), Narrow(1.25), &["1.25"]);
    assert_refused(Implied(1.0), Implied(9999.999), &["1000000"]);
}

#[test]
fn grouping_and_currency_are_always_written_and_optional_on_read() {
    assert_spelled(Dollars(decimal("-1234567.50")), "-$1,234,567.50");
    assert_spelled(Dollars(123), "$123");
    assert_spelled(German(1234.5), "1.234,5");
    assert_spelled(German(1_000_000), "1.000.000");
    assert_spelled(Swiss(1234.5), "1'234.5");
    assert_spelled(Comma(1.5), "\"1,5\"");
    assert_reads(
        &["-1234.5", "-1,234.50", "$-1234.5", "-$ 1,234.5", "-1234.5 $"],
        Dollars(-1234.5),
    );
    assert_reads(&["1 234,5 €", "1\u{A0}234,5\u{A0}€", "1\u{202F}234,5"], French(1234.5));
    assert_reads(&["1\u{2019}234.5"], Swiss(1234.5));
}

#[test]
fn grouping_is_checked() {
    for text in ["1,5", "12,34", "1,2345", "1234,567", ",123", "123,", "0,123", "1,,234", "1.234,5"]
    {
        assert_bad::<Dollars<f64>>(text, &[text]);
        assert_bad::<Dollars<i32>>(text, &[text]);
    }
    assert_bad::<Dollars<f64>>("1,2,456", &["groups of three"]);
    assert_bad::<Dollars<f64>>("1,23,456", &["`grouping = \"indian\"`"]);
    assert_bad::<Dollars<f64>>("$5$", &["$5$"]);
    assert_bad::<German<Decimal>>("1.5", &["1.5", "decimal = '.'"]);
}

#[test]
fn a_declared_sign_is_written_and_enforced() {
    assert_spelled(Always(decimal("12.50")), "+12.50");
    assert_spelled(Always(-12), "-12");
    assert_spelled(Accounting(decimal("-1012.50")), "($1,012.50)");
    assert_spelled(Accounting(12), "$12");
    assert_reads(&["(12.5)", "$(12.5)", "$ (12.50)"], Accounting(-12.5));
    assert_reads(&["0", "+0", "0.00"], Always(0));
    assert_bad::<Always<i32>>("12", &["no `sign`"]);
    assert_bad::<Accounting<f64>>("-12.5", &["`sign = [\"parentheses\", \"always\"]`"]);
    assert_bad::<Accounting<f64>>("(-12.5)", &["(-12.5)"]);
    assert_bad::<Accounting<u8>>("(12)", &["does not fit"]);
}

#[test]
fn an_error_suggests_all_the_options_that_would_read_the_number() {
    let remedies = [
        ("1,234.50", "declare `thousands = ','`"),
        ("12,5", "declare `decimal = ','`"),
        ("1,234", "declare `decimal = ','` or `thousands = ','`"),
        ("1.234,50", "declare `thousands = '.', decimal = ','`"),
        ("1 234,50", "declare `thousands = ' ', decimal = ','`"),
        ("12.50-", "declare `sign = \"trailing\"`"),
        ("12,50 €", "declare `currency = \"€\", decimal = ','`"),
        ("USD 12.50", "declare `currency = \"USD\"`"),
        ("($1,234.50)", "declare `currency = \"$\", thousands = ',', sign = \"parentheses\"`"),
        ("N/A", "declare `null = \"N/A\"`"),
        ("12.5%", "declare `percent`"),
        ("#DIV/0!", "a spreadsheet has left its error"),
        ("１２", "ASCII"),
    ];
    for (text, remedy) in remedies {
        assert_bad::<Plain<f64>>(text, &[text, remedy]);
        assert_bad::<Plain<Decimal>>(text, &[text, remedy]);
    }
    assert_bad::<Dollars<f64>>("12,5", &["declare `decimal = ','` and no `thousands`"]);
    assert_bad::<Plain<i32>>("1,234", &["declare `thousands = ','`"]);
    assert_bad::<Plain<i32>>("1.234", &["a float", "thousands = '.'"]);
    assert_bad::<Plain<i32>>("12,5", &["a float", "decimal = ','"]);
    assert_bad::<Missing<Option<f64>>>("\"NA\"", &["`quoted_null`"]);
}

#[test]
fn text_that_no_option_would_read_gets_no_remedy() {
    for text in ["4x", "INV1001", "$", "twelve"] {
        let message = read_error::<Plain<u32>>(text).to_string();
        assert!(message.ends_with("is not a whole number"), "{message}");
    }
}

#[test]
fn a_number_that_spells_the_null_is_not_taken_for_it() {
    columns! {
        Quoted(null = "-99");
        Filled(fixed, null = "-99") in 4;
    }
    assert_spelled(Quoted(Some(-99)), "\"-99\"");
    assert_spelled(Quoted(None::<i32>), "-99");
    assert_spelled(Filled(None::<i32>), " -99");
    assert_refused(Filled(Some(1)), Filled(Some(-99)), &["null"]);
}

#[test]
fn an_integer_may_be_written_with_decimals() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Padded(#[flatfile(decimals = 2)] i32);
    assert_spelled(Padded(-12), "-12.00");
}

#[test]
fn the_point_of_an_abbreviated_currency_is_no_decimal_mark() {
    columns! {
        Rupees(currency = "Rs");
    }
    assert_bad::<Rupees<f64>>("Rs.500", &["currency = \"Rs.\""]);
    assert_reads(&["$.50"], Dollars(0.5));
}

#[test]
fn options_for_text_leave_other_values_whole() {
    columns! {
        Cut(fixed, truncate, trim = false) in 4;
    }
    assert_spelled(Cut(12), "  12");
    assert_spelled(Cut(true), "1   ");
    assert_refused(Cut(1), Cut(12345), &["12345"]);
    assert_refused(Cut(1.0), Cut(1.125), &["1.125"]);
}

#[test]
fn a_decimals_negative_zero_is_written_as_zero() {
    let mut zero = decimal("0.00");
    zero.set_sign_negative(true);
    assert_spelled(Plain(zero), "0.00");
}
