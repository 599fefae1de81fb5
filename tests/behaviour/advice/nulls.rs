//! Remedies for columns that may mean no value, and the nulls of packed and binary fields.

use crate::support::{assert_both_ways, assert_mentions, read, read_error, write_error};
use flatfile::{Field, FlatFile, Input, Output};
use jiff::civil::{Date, date};
use rust_decimal::Decimal;

/// A text type, as far as its options go, that hands its text on to a number.
#[derive(Debug)]
struct Id(u8);

impl Field<'_> for Id {
    fn parse(input: Input<'_>) -> flatfile::Result<Id> {
        input.parse().map(Id)
    }

    fn write(&self, output: &mut Output<'_>) -> flatfile::Result<()> {
        output.field(&self.0)
    }
}

reading! {
    a_placeholder_becomes_a_token: "NA\n4",
        [] (u8) says "declare `null = \"NA\"` on an `Option`"
        => [null = "NA"] (Option<u8>) gives "R(None) R(Some(4))";
    a_new_token_joins_the_declared_ones: "-1\nNA\n4",
        [null = "-1"] (Option<i8>) says "declare `null = [\"-1\", \"NA\"]`"
        => [null = ["-1", "NA"]] (Option<i8>) gives "R(None) R(None) R(Some(4))";
    a_quoted_placeholder_needs_two_options: "\"NA\"\n4",
        [] (u8) says "declare `null = \"NA\", quoted_null` on an `Option`"
        => [null = "NA", quoted_null] (Option<u8>) gives "R(None) R(Some(4))";
    a_quoted_token_needs_one: "\"NA\"",
        [null = "NA"] (u8) says "declare `quoted_null` on an `Option`"
        => [null = "NA", quoted_null] (Option<u8>) gives "R(None)";
    a_token_that_holds_the_delimiter_is_withheld: "\"N/A\"",
        [delimiter = '/'] (u8) omits "declare";
    an_empty_column_needs_an_option_or_a_default: "1,",
        [] (u8, u8) says "make the field an `Option`, or give it a `default`"
        => [] (u8, Option<u8>) gives "R(1, None)"
        => [] (u8, #[flatfile(default = 7)] u8) gives "R(1, 7)";
    a_null_item_needs_optional_items: "1,NA",
        [null = "NA"] (Vec<u16>) says "make each item an `Option`" omits "`default`"
        => [null = "NA"] (Vec<Option<u16>>) gives "R([Some(1), None])";
    a_missing_item_needs_optional_items: "1",
        [missing_columns = "null"] ([u8; 2]) says "make each item an `Option`"
        => [missing_columns = "null"] ([Option<u8>; 2]) gives "R([Some(1), None])";
    empty_text_joins_the_tokens: "1,",
        [null = "NA"] (u8, Option<Id>) says "add \"\" to `null`"
        => [null = ["NA", ""]] (u8, Option<Id>) gives "R(1, None)";
    a_date_of_nines_is_a_null_and_is_not_carried_over: "9999-99-99",
        [] (Date) says "`null = \"9999-99-99\"`" omits "lenient"
        => [null = "9999-99-99"] (Option<Date>) gives "R(None)";
    a_zoned_date_of_zeros_is_named_as_it_is_stored: "00000000{\n02024013A",
        [fixed] (#[flatfile(pic = "S9(9)", format = "%Y%m%d")] Date) says "`null = \"00000000{\"`"
        => [fixed] (#[flatfile(pic = "S9(9)", format = "%Y%m%d", null = "00000000{")] Option<Date>)
        gives "R(None) R(Some(2024-01-31))";
    a_packed_date_of_zeros_takes_a_number: b"\0\0\0\0\x0C\n\x02\x02\x40\x13\x1C",
        [fixed] (#[flatfile(pic = "S9(9) COMP-3", format = "%Y%m%d")] Option<Date>)
        says "declare `null = \"0\"`"
        => [fixed] (#[flatfile(pic = "S9(9) COMP-3", format = "%Y%m%d", null = "0")] Option<Date>)
        gives "R(None) R(Some(2024-01-31))";
    a_filled_packed_field_takes_a_null_character: b"\x40\x40\n\x40\x1C",
        [fixed] (#[flatfile(pic = "S9(3) COMP-3")] i16) says "`null_char = 0x40` on"
        => [fixed] (#[flatfile(pic = "S9(3) COMP-3", null_char = 0x40)] Option<i16>)
        gives "R(None) R(Some(401))";
    a_second_null_character_makes_a_list: b"\x40\x40",
        [fixed] (#[flatfile(pic = "S9(3) COMP-3", null_char = 0x00)] Option<i16>)
        says "declare `null_char = [0x00, 0x40]` on"
        => [fixed] (#[flatfile(pic = "S9(3) COMP-3", null_char = [0x00, 0x40])] Option<i16>)
        gives "R(None)";
}

#[test]
fn a_filled_zoned_field_takes_a_null_character_that_hides_no_damage() {
    record!([fixed, encoding = "ibm037"](
        #[flatfile(pic = "9(3)")]
        u16
    ));
    assert_mentions(&read_error::<R>([0; 3]), &["`null_char = 0x00, repeat_null` on an `Option`"]);

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Mended(#[flatfile(pic = "9(3)", null_char = 0x00, repeat_null)] Option<u16>);
    assert_eq!(read::<Mended>(b"\0\0\0\xF0\xF1\xF2"), [Mended(None), Mended(Some(12))]);
    assert_mentions(&read_error::<Mended>(b"\0\xF1\xF2"), &["00 F1 F2"]);
}

#[derive(Debug, Default, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "")]
struct Stored {
    #[flatfile(pic = "S9(9) COMP-3", format = "%Y%m%d", null = "0")]
    day: Option<Date>,
    #[flatfile(pic = "S9V99 COMP-3", null = ["-9.9", "0"])]
    rate: Option<Decimal>,
    #[flatfile(pic = "9(4) COMP-5", null = "65535")]
    count: Option<u16>,
    #[flatfile(pic = "COMP-1", null = "0")]
    ratio: Option<f32>,
}

#[test]
fn a_stored_null_is_written_as_its_number_and_compared_by_value() {
    let (day, rate) = (Some(date(2024, 1, 31)), Some(Decimal::new(990, 2)));
    assert_both_ways(
        &[Stored::default(), Stored { day, rate, count: Some(0), ratio: Some(1.0) }],
        b"\0\0\0\0\x0C\x99\x0D\xFF\xFF\0\0\0\0\x02\x02\x40\x13\x1C\x99\x0C\0\0\x41\x10\0\0",
    );
    let other_signs = b"\0\0\0\0\x0F\0\x0D\xFF\xFF\x80\0\0\0";
    assert_eq!(read::<Stored>(other_signs), [Stored::default()]);
}

#[test]
fn a_value_that_equals_the_stored_null_is_refused() {
    let error = write_error(Stored { rate: Some(Decimal::ZERO), ..Stored::default() });
    assert_mentions(&error, &["`rate`", "read back as null"]);
}

#[test]
fn only_a_null_on_the_field_reaches_a_packed_number() {
    record!([fixed, null = "0"] (#[flatfile(pic = "9 COMP-3")] Option<u8>));
    assert_eq!(super::records::<R>(b"\x0F").unwrap(), "R(Some(0))");

    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    struct Required(#[flatfile(pic = "9 COMP-3", null = "0")] u8);
    assert_mentions(&read_error::<Required>(b"\x0F"), &["means null"]);
}
