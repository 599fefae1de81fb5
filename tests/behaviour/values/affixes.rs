//! What stands around and between a number's digits: suffixes, percent signs, groups and sign marks.

use super::{Plain, assert_bad, assert_fast, assert_reads, assert_spelled, decimal};
use crate::support::{assert_mentions, assert_refused, read, read_error};
use flatfile::FlatFile;
use rust_decimal::Decimal;

columns! {
    Euros(delimiter = ';', suffix = " €", decimal = ',', thousands = '.');
    Share(percent);
    Rounded(percent, decimals = 1);
    BasisPoints(percent, scale = 2);
    Indian(delimiter = '|', thousands = ',', grouping = "indian");
    Listed(currency = "$", sign = ["parentheses", "always"]);
    Sides(sign(negative = " DR", positive = " CR"));
    Credit(sign(negative = "CR"));
    Leading(sign(negative = "S ", positive = "H ", leading));
    FixedSides(fixed, sign(negative = " DR", positive = " CR")) in 8;
    ZeroSides(fixed, pad = '0', sign(negative = "D", positive = "C")) in 6;
    ZeroLeading(fixed, pad = '0', sign(negative = "D", positive = "C", leading)) in 6;
    BlankPositive(fixed, sign(negative = "CR", positive = "  ")) in 6;
    FixedShare(fixed, percent, pad = '0', encoding = "latin1") in 7;
    FixedKilos(fixed, suffix = " kg", strict) in 7;
}

#[test]
fn a_suffix_is_written_and_is_optional_on_input() {
    assert_spelled(Euros(decimal("-1234.50")), "-1.234,50 €");
    assert_spelled(Euros(1234_u32), "1.234 €");
    assert_spelled(Euros(Some(0.5)), "0,5 €");
    assert_reads(&["12,5 €", "12,5€", "12,5", " 12,5\u{A0}€ "], Euros(12.5));
    for row in ["12 $", "12 € €", "€ 12", "€", "1 €2"] {
        assert_bad::<Euros<f64>>(row, &["line 1", row, "not a number"]);
    }
    assert_spelled(FixedKilos(-12_i16), " -12 kg");
    assert_refused(FixedKilos(9999_i16), FixedKilos(10_000), &["10000 kg", "7"]);
}

#[test]
fn a_percentage_is_its_fraction() {
    for (value, row) in [("0.125", "12.5%"), ("-0.0007", "-0.07%"), ("3", "300%"), ("0", "0%")] {
        assert_spelled(Share(decimal(value)), row);
        assert_spelled(Share(value.parse::<f64>().unwrap()), row);
        assert_spelled(Share(value.parse::<f32>().ok()), row);
    }
    // Multiplying the float by a hundred would give 7.000000000000001.
    assert_spelled(Share(0.07), "7%");
    assert_reads(&["12.5 %", "+12.50%", "1.25e1%"], Share(decimal("0.125")));
    assert_reads(&["12.5 %", "+12.50%", "1.25e1%"], Share(0.125));
    assert_spelled(FixedShare(decimal("-0.125")), "-012.5%");
}

#[test]
fn a_percentage_needs_its_sign_once() {
    assert_bad::<Share<f64>>("1%\n12.5", &["line 2", "12.5", "needs its `%`"]);
    assert_bad::<Share<Decimal>>("1%\n12", &["line 2", "needs its `%`"]);
    assert_bad::<FixedShare<f64>>("000001%\n0000012", &["line 2", "needs its `%`"]);
    for row in ["%", "12%%", "%12"] {
        assert_bad::<Share<f64>>(row, &["not a number"]);
    }
    assert_bad::<Share<Decimal>>("0.000000000000000000000000001%", &["does not fit"]);
}

#[test]
fn decimals_and_scale_count_the_written_digits_of_a_percentage() {
    assert_spelled(Rounded(decimal("0.12")), "12.0%");
    assert_eq!(flatfile::to_vec(&[Rounded(0.12345), Rounded(0.12345)]).unwrap(), b"12.3%\n12.3%\n");
    assert_refused(Rounded(Decimal::ONE), Rounded(decimal("0.1234")), &["1 decimal"]);
    assert_spelled(BasisPoints(decimal("0.125")), "1250%");
    assert_spelled(BasisPoints(0.125), "1250%");
}

#[test]
fn indian_groups_have_two_digits_but_for_the_last() {
    for (number, row) in [
        (999, "999"),
        (1_000, "1,000"),
        (99_999, "99,999"),
        (100_000, "1,00,000"),
        (-1_234_567, "-12,34,567"),
    ] {
        assert_spelled(Indian::<i64>(number), row);
    }
    assert_spelled(Indian(decimal("123456789.05")), "12,34,56,789.05");
    assert_reads(&["1234567", "12,34,567"], Indian(1_234_567.0));
    for row in ["1,234,567", "123,456", "12,34", "1,2,345", "1234,567"] {
        assert_bad::<Indian<u32>>(row, &["line 1", row]);
    }
}

#[test]
fn each_sign_of_a_list_is_read_and_the_first_is_written() {
    assert_spelled(Listed(decimal("-9.10")), "($9.10)");
    assert_spelled(Listed(15_i8), "$15");
    assert_reads(&["$+15", "+$15", "15"], Listed(15.0));
    assert_reads(&["($15)", "$(15)", "-$15", "$-15"], Listed(-15_i8));
    for row in ["(-15)", "-(15)", "15-", "(15", "+-15"] {
        assert_bad::<Listed<f64>>(row, &["not a number"]);
    }
}

#[test]
fn marks_stand_after_or_before_a_number() {
    assert_spelled(Sides(decimal("-12.50")), "12.50 DR");
    assert_spelled(Sides(Some(12.5)), "12.5 CR");
    assert_spelled(Sides(i64::MIN), "9223372036854775808 DR");
    assert_spelled(Credit(-5_i8), "5CR");
    assert_spelled(Credit(5_i8), "5");
    assert_spelled(Leading(-5.5), "S 5.5");
    assert_spelled(Leading(5_u8), "H 5");
    assert_reads(&["5DR", "5  DR "], Sides(-5_i8));
}

#[test]
fn a_number_with_marks_has_no_other_sign() {
    assert_bad::<Sides<i8>>("5 CR\n5", &["line 2", "one of the marks"]);
    assert_bad::<Credit<i8>>("5\n-5", &["line 2", "one of the marks"]);
    for row in ["-5 DR", "5 DR CR", "5 dr", "DR 5", "DR"] {
        assert_bad::<Sides<f64>>(row, &["not a number"]);
    }
    assert_bad::<Sides<u8>>("5 DR", &["does not fit"]);
}

#[test]
fn marks_count_towards_a_width() {
    assert_spelled(FixedSides(-1.5), "  1.5 DR");
    assert_refused(FixedSides(99_999), FixedSides(100_000), &["100000 CR", "8"]);
    assert_spelled(ZeroSides(-12), "00012D");
    assert_spelled(ZeroSides(0), "00000C");
    assert_spelled(ZeroLeading(-12), "D00012");
    assert_spelled(ZeroLeading(0), "C00000");
    assert_spelled(BlankPositive(12), "  12  ");
    assert_spelled(BlankPositive(-12), "  12CR");
}

#[test]
fn units_stand_inside_the_sign_and_reach_only_what_they_suit() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Inner(Decimal, u32, String);

    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(delimiter = '|', percent, suffix = " pa", thousands = ',', grouping = "indian")]
    #[flatfile(sign(negative = " DR"))]
    struct Outer(#[flatfile(flatten)] Inner, #[flatfile(sign = "parentheses", suffix = " pm")] f64);

    let outer = Outer(Inner(decimal("-1234.5"), 100_000, "5".into()), -0.5);
    assert_spelled(outer, "1,23,450% pa DR|1,00,000 pa|5|(50% pm)");
}

#[test]
fn a_list_holds_numbers_in_any_notation() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Shares(u8, #[flatfile(separator = ';', percent, sign = "trailing")] Vec<f64>);

    assert_spelled(Shares(1, vec![0.5, -0.125]), "1,50%;12.5%-");
    assert_mentions(&read_error::<Shares>("1,50%;12"), &["line 1", "needs its `%`"]);
}

#[test]
fn an_integer_may_have_an_exponent_if_all_its_digits_are_spelled_out() {
    assert_reads(&["1.041E+03", "1.0410e3", "10410e-1", "1041e0"], Plain(1041_u16));
    assert_reads(&["-1.28E+02"], Plain(i8::MIN));
    for row in ["1.23457E+11", "1e3", "1.0415E+03", "1e-1"] {
        assert_bad::<Plain<u64>>(row, &["line 1", row, "not a whole number"]);
    }
    assert_bad::<Plain<u8>>("2.56E+02", &["does not fit"]);
}

/// Dividing by 100 would round twice, and make 0.011000000000000001 of 1.1%.
#[test]
fn a_percentage_is_the_float_nearest_to_its_fraction() {
    let file: String =
        (0..2000).map(|tenths| format!("{}.{}%\n", tenths / 10, tenths % 10)).collect();
    let expected = (0..2000).map(|tenths| Share(format!("{tenths}e-3").parse::<f64>().unwrap()));
    assert_eq!(read::<Share<f64>>(file), Vec::from_iter(expected));
}

#[test]
fn a_mark_may_be_part_of_the_other_or_of_a_unit() {
    columns! {
        Nested(sign(negative = "R", positive = "CR"));
        Dollars(suffix = " CAD", sign(negative = "D"));
        Kroner(currency = "DKK", sign(negative = "D", leading));
    }
    for (number, nested, dollars, kroner) in
        [(5, "5CR", "5 CAD", "DKK5"), (-5, "5R", "5 CADD", "DDKK5")]
    {
        assert_spelled(Nested(number), nested);
        assert_spelled(Dollars(number), dollars);
        assert_spelled(Kroner(number), kroner);
        assert_reads(&[&dollars.replace(' ', "")], Dollars(number));
        assert_reads(&[&kroner.replace('5', " 5")], Kroner(number));
    }
}

#[test]
fn these_notations_stay_on_the_fast_path() {
    assert_fast("-1.234,50 €", Euros(decimal("-1234.50")));
    assert_fast("12.5%", Share(0.125));
    assert_fast("12.5%", Share(Some(decimal("0.125"))));
    assert_fast("12,34,567", Indian(1_234_567));
    assert_fast("12,34,567.5", Indian(1_234_567.5));
    assert_fast("($9.10)", Listed(-9.1));
    assert_fast("$+15", Listed(15));
    assert_fast("1234.50 DR", Sides(-1234.5));
    assert_fast(" 12.5 CR", FixedSides(12.5));
}
