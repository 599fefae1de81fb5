//! Users' own types and rules: derived and hand-written `Field`s, `with`, `validate`, `default`,
//! `skip` and `literal`.

use super::{Plain, assert_bad, assert_reads, assert_spelled, decimal};
use crate::support::{assert_mentions, assert_refused, read_error};
use flatfile::{Error, Field, FlatFile, Input, Kind, Output, Result};
use jiff::civil::{Date, date};
use rust_decimal::Decimal;
use std::net::Ipv4Addr;

columns! {
    German(delimiter = ";", decimal = ',', thousands = '.');
    Zeros(fixed, pad = '0') in 4;
}

#[derive(Field, Clone, Debug, PartialEq)]
struct Newtype<T>(T);

#[derive(Field, Clone, Debug, PartialEq)]
enum Entry {
    #[flatfile(rename = "C", alias = "CR")]
    Credit,
    #[flatfile(rename = "D")]
    Debit,
    Void,
}

#[derive(Field, Clone, Debug, PartialEq)]
enum Country {
    #[flatfile(rename = "FR", alias = "FRA")]
    France,
    #[flatfile(other)]
    Other(String),
}

#[test]
fn a_newtype_is_its_inner_type_under_every_option() {
    assert_spelled(German(Newtype(decimal("1234.50"))), "1.234,50");
    assert_spelled(Zeros(Newtype(-8)), "-008");
    assert_spelled(Plain([Newtype(None), Newtype(Some(1))]), "|1");
    assert_spelled(Plain([None, Some(Newtype(String::new()))]), "|\"\"");
    assert_spelled(Plain(Newtype([1, 2])), "1|2");
    assert_spelled(Plain(vec![Newtype(1_u8), Newtype(2)]), "1|2");
}

#[test]
fn codes_are_read_by_name_or_alias() {
    assert_spelled(Plain([Entry::Credit, Entry::Debit, Entry::Void]), "C|D|Void");
    assert_spelled(Zeros(Entry::Credit), "C   ");
    assert_reads(&["CR", " C ", "\"C\""], Plain(Entry::Credit));
    assert_bad::<Plain<Entry>>("c", &["\"c\" is not one of", "\"C\"", "\"D\"", "\"Void\""]);
    assert_bad::<Plain<[Entry; 2]>>("C|", &["is empty"]);
}

#[test]
fn other_holds_unknown_codes_and_never_a_known_one() {
    let other = |text: &str| Plain(Country::Other(text.into()));
    assert_spelled(other("DE"), "DE");
    assert_reads(&[" DE "], other("DE"));
    for known in ["FR", "FRA"] {
        assert_refused(other("DE"), other(known), &[known, "named variant"]);
    }
    assert_refused(other("DE"), other(" FR"), &["blanks"]);
}

#[derive(Clone, Debug, PartialEq)]
struct Percent(u8);

impl Field<'_> for Percent {
    const KIND: Kind = Kind::Integer { digits: 2, signed: false };

    fn parse(input: Input<'_>) -> Result<Self> {
        match input.parse()? {
            share @ 0..=100 => Ok(Percent(share)),
            _ => Err(Error::invalid("a share is at most 100")),
        }
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.field(&self.0)
    }
}

/// Hands its text on without saying what kind it is.
#[derive(Clone, Debug, PartialEq)]
struct Opaque<T>(T);

impl<'r, T: Field<'r>> Field<'r> for Opaque<T> {
    fn parse(input: Input<'r>) -> Result<Self> {
        input.parse().map(Opaque)
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        output.field(&self.0)
    }
}

#[test]
fn a_hand_written_field_gets_the_columns_options_and_its_errors_a_place() {
    assert_spelled(Zeros(Percent(7)), "0007");
    assert_spelled(Zeros(Percent(0)), "0000");
    assert_spelled(Plain([Some(Percent(7)), None]), "7|");
    assert_spelled(German(Opaque(1234.5)), "1.234,5");
    let error = read_error::<Plain<Percent>>("1\n101\n");
    assert_mentions(&error, &["\"101\"", "a share is at most 100"]);
    assert_eq!(error.line(), Some(2));
}

#[test]
fn options_that_do_not_suit_a_hand_written_field_make_up_no_value() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(format = "%H:%M", thousands = '.')]
    struct Inherited<T>(Opaque<T>);
    #[derive(FlatFile, Debug)]
    struct Own(#[flatfile(format = "%H:%M")] Opaque<Date>);

    assert_spelled(Inherited(Opaque(date(2024, 1, 31))), "2024-01-31");
    assert_bad::<Inherited<Date>>("09:30", &["09:30"]);
    assert_bad::<Own>("09:30", &["would lose the time"]);
    let [whole, half] = ["1000", "1.500"].map(|text| Inherited::<Decimal>(Opaque(decimal(text))));
    assert_refused(whole, half, &["1.500", "`decimal`"]);
}

mod hex {
    pub fn parse(text: &str) -> Result<u32, std::num::ParseIntError> {
        u32::from_str_radix(text, 16)
    }

    pub fn write(number: &u32, text: &mut String) {
        *text += &format!("{number:x}");
    }
}

#[test]
fn with_reads_and_writes_text_and_never_sees_a_null() {
    type Mask = Option<u32>;
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(null = "f")]
    #[rustfmt::skip]
    struct Host(
        #[flatfile(with = hex)] u32,
        #[flatfile(with = hex)] Mask,
        #[flatfile(with = flatfile::via_str)] Option<Ipv4Addr>,
    );
    assert_spelled(Host(255, Some(16), Some(Ipv4Addr::BROADCAST)), "ff,10,255.255.255.255");
    assert_spelled(Host(15, None, None), "\"f\",f,f");
    assert_spelled(Host(1, Some(15), None), "1,\"f\",f");
    assert_bad::<Host>("1,zz,f", &["\"zz\"", "invalid digit"]);
    assert_bad::<Host>("1,1,1.2.3", &["\"1.2.3\"", "invalid IPv4"]);
}

#[test]
fn a_with_column_is_aligned_as_text() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Colour(#[flatfile(width = 4, with = hex)] u32);
    assert_spelled(Colour(255), "ff  ");
    assert_refused(Colour(1), Colour(0xFFFFF), &["fffff"]);
}

#[test]
fn validate_runs_on_fields_and_records_both_ways() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(validate = ordered)]
    struct Range {
        #[flatfile(validate = even)]
        low: u8,
        high: u8,
    }
    fn even(number: &u8) -> Result<(), String> {
        if number.is_multiple_of(2) { Ok(()) } else { Err(format!("{number} is odd")) }
    }
    fn ordered(range: &Range) -> Result<(), &'static str> {
        if range.low <= range.high { Ok(()) } else { Err("the ends are swapped") }
    }
    let range = |low, high| Range { low, high };
    assert_spelled(range(2, 3), "2,3");
    assert_bad::<Range>("1,3", &["`low`", "1 is odd"]);
    assert_bad::<Range>("4,3", &["the ends are swapped"]);
    assert_refused(range(2, 3), range(1, 3), &["`low`", "1 is odd"]);
    assert_refused(range(2, 3), range(4, 3), &["the ends are swapped"]);
}

#[test]
fn default_stands_for_a_null_and_never_for_a_bad_value() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(null = ["", "NA"])]
    #[rustfmt::skip]
    struct Line(
        u8,
        #[flatfile(default = 1)] u32,
        #[flatfile(default = "EUR")] String,
        #[flatfile(default)] f64,
        #[flatfile(default = Some(9))] Option<u8>,
    );
    assert_reads(&["7,,,,", "7,NA,NA,NA,NA", "7, ,,\"\","], Line(7, 1, "EUR".into(), 0.0, Some(9)));
    assert_spelled(Line(7, 0, String::new(), 0.5, Some(0)), "7,0,\"\",0.5,0");
    assert_spelled(Line(7, 0, "NA".into(), 0.5, Some(0)), "7,0,\"NA\",0.5,0");
    assert_bad::<Line>("7,x,,,", &["\"x\""]);

    #[derive(FlatFile, Debug, PartialEq)]
    struct Size(u8, #[flatfile(default)] [u8; 2]);
    assert_reads(&["1,,"], Size(1, [0, 0]));
    assert_bad::<Size>("1,2,", &["is empty", "make each item an `Option`"]);
}

#[test]
fn a_skipped_field_is_not_in_the_file() {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct NoField;
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Cached(u8, #[flatfile(skip)] NoField, #[flatfile(skip, default = 5)] u8, u8);
    assert_spelled(Cached(1, NoField, 5, 2), "1,2");
}

#[test]
fn a_literal_is_written_and_checked() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[allow(clippy::duplicated_attributes, reason = "`literal` may repeat")]
    #[flatfile(fixed, literal(start = 3, value = "--"), literal(start = 7, value = "!"))]
    struct Fixed(#[flatfile(width = 2)] u8, #[flatfile(width = 2)] u8);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(literal(start = 2, value = "v,1"))]
    struct Delimited(u8, u8);

    assert_spelled(Fixed(1, 22), " 1--22!");
    assert_mentions(&read_error::<Fixed>(" 1-+22!"), &["\"--\"", "-+"]);
    assert_spelled(Delimited(1, 2), "1,\"v,1\",2");
    assert_mentions(&read_error::<Delimited>("1,v2,2"), &["\"v,1\"", "v2"]);
}
