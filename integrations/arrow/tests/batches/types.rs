//! The column that each kind of field becomes.

use crate::support::{rows, types};
use flatfile::{Field, FlatFile, Input, Kind, Output};
use rust_decimal::Decimal;
use std::{borrow::Cow, net::Ipv4Addr, path::PathBuf};

#[test]
fn numbers_keep_their_width_and_their_extremes() {
    #[derive(FlatFile)]
    struct Row(i8, i16, i32, i64, i128, u8, u16, u32, u64, u128, f32, f64, bool);

    let expected = "Int8 Int16 Int32 Int64 Decimal128(38,0) UInt8 UInt16 UInt32 UInt64 Decimal128(38,0) Float32 Float64 Boolean";
    let actual =
        types::<Row>().into_iter().map(|own| own.split_once(": ").unwrap().1.replace(' ', ""));
    assert_eq!(Vec::from_iter(actual).join(" "), expected);
    let nines = "9".repeat(38);
    let line = format!(
        "-128,-32768,-2147483648,-9223372036854775808,-{nines},255,65535,4294967295,18446744073709551615,{nines},0.1,-0.1,true"
    );
    assert_eq!(rows::<Row>(&line), [line.replace(',', "|")]);
}

#[test]
fn text_and_bytes_are_named_by_their_fields() {
    #[derive(FlatFile)]
    #[flatfile(header, null = "NA")]
    struct Row<'a> {
        #[flatfile(rename = "Kind of thing")]
        r#type: &'a str,
        owned: Option<String>,
        cow: Cow<'a, str>,
        letter: char,
        bytes: Vec<u8>,
        #[flatfile(skip)]
        _skipped: u8,
    }

    assert_eq!(
        types::<Row>(),
        ["type: Utf8", "owned: Utf8?", "cow: Utf8", "letter: Utf8", "bytes: Binary"]
    );
    let file =
        b"bytes,Kind of thing,owned,cow,letter\n\xFF\x00,\"a,\"\"b\",NA,,\xC3\xA9\n,x,,c,d\n";
    assert_eq!(rows::<Row>(file), ["a,\"b|∅||é|ff00", "x||c|d|"]);
}

#[test]
fn decimals_take_their_scale_from_the_options() {
    #[derive(FlatFile)]
    #[flatfile(delimiter = ';')]
    struct Row {
        plain: Decimal,
        #[flatfile(decimals = 2, decimal = ',', thousands = '.')]
        price: Option<Decimal>,
        #[flatfile(scale = 3)]
        weight: Decimal,
        #[flatfile(percent, decimals = 1)]
        share: Decimal,
    }

    let expected = [
        "plain: Decimal128(38, 10)",
        "price: Decimal128(38, 2)?",
        "weight: Decimal128(38, 3)",
        "share: Decimal128(38, 3)",
    ];
    assert_eq!(types::<Row>(), expected);
    assert_eq!(
        rows::<Row>("-1.5;1.234,500;1250;12.5%\n9999999999999999999999999999;;-1;3%\n"),
        [
            "-1.5000000000|1234.50|1.250|0.125",
            "9999999999999999999999999999.0000000000|∅|-0.001|0.030"
        ]
    );
}

#[test]
fn decimals_take_precision_and_scale_from_their_pictures() {
    #[derive(FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Row {
        #[flatfile(pic = "S9(3)V99 COMP-3")]
        packed: Decimal,
        #[flatfile(pic = "S9(2)V99 COMP")]
        binary: Decimal,
        #[flatfile(pic = "9(2)PP")]
        hundreds: Decimal,
        #[flatfile(pic = "PP9")]
        small: Decimal,
        #[flatfile(pic = "ZZ9.9-")]
        edited: Decimal,
    }

    let expected = [
        "packed: Decimal128(5, 2)",
        "binary: Decimal128(5, 2)",
        "hundreds: Decimal128(4, 0)",
        "small: Decimal128(3, 3)",
        "edited: Decimal128(4, 1)",
    ];
    assert_eq!(types::<Row>(), expected);
    assert_eq!(rows::<Row>(b"\x99\x99\x9D\x80\x00997 12.5-"), ["-999.99|-327.68|9900|0.007|-12.5"]);
}

#[test]
fn both_date_libraries_give_the_same_columns() {
    #[derive(FlatFile)]
    struct Jiff(jiff::civil::Date, jiff::civil::Time, jiff::civil::DateTime, jiff::Timestamp);
    #[derive(FlatFile)]
    struct Time(time::Date, time::Time, time::PrimitiveDateTime, time::OffsetDateTime);

    let expected =
        ["0: Date32", "1: Time64(µs)", "2: Timestamp(µs)", "3: Timestamp(µs, \"+00:00\")"];
    let file = "0001-01-01,23:59:59.000001,9999-12-31T23:59:59,2024-03-01T00:30:00+01:00\n\
                1969-12-31,00:00:00,1969-12-31T23:59:59.5,1900-02-28T20:00:00.25-05:00\n";
    let values = [
        "0001-01-01|23:59:59.000001|9999-12-31T23:59:59|2024-02-29T23:30:00Z",
        "1969-12-31|00:00:00|1969-12-31T23:59:59.500|1900-03-01T01:00:00.250Z",
    ];
    assert_eq!([types::<Jiff>(), types::<Time>()], [expected; 2]);
    assert_eq!([rows::<Jiff>(file), rows::<Time>(file)], [values; 2]);
}

#[test]
fn a_declared_fine_fraction_gives_nanoseconds() {
    #[derive(FlatFile)]
    struct Row {
        #[flatfile(format = "%F %T%.7f")]
        logged: jiff::civil::DateTime,
        #[flatfile(epoch = "nanos")]
        counted: jiff::Timestamp,
        #[flatfile(epoch = "excel")]
        day: jiff::civil::Date,
    }

    assert_eq!(
        types::<Row>(),
        ["logged: Timestamp(ns)", "counted: Timestamp(ns, \"+00:00\")", "day: Date32"]
    );
    assert_eq!(
        rows::<Row>("2024-01-05 10:00:00.1234567,-1,45322"),
        ["2024-01-05T10:00:00.123456700|1969-12-31T23:59:59.999999999Z|2024-01-31"]
    );
}

#[test]
fn a_newtype_is_its_content_and_any_other_field_its_text() {
    #[derive(Field)]
    struct Cents(i32);
    #[derive(Field)]
    enum Side {
        #[flatfile(rename = "B", alias = "buy")]
        Buy,
    }
    struct Doubled(u8);
    impl Field<'_> for Doubled {
        const KIND: Kind = Kind::Integer { digits: 2, signed: false };

        fn parse(input: Input<'_>) -> flatfile::Result<Self> {
            input.parse().map(|number: u8| Doubled(2 * number))
        }

        fn write(&self, output: &mut Output<'_>) -> flatfile::Result<()> {
            output.field(&(self.0 / 2))
        }
    }
    #[derive(FlatFile)]
    struct Row {
        cents: Option<Cents>,
        side: Side,
        doubled: Option<Doubled>,
        #[flatfile(with = flatfile::via_str)]
        host: Option<Ipv4Addr>,
    }

    assert_eq!(types::<Row>(), ["cents: Int32?", "side: Utf8", "doubled: Utf8?", "host: Utf8?"]);
    assert_eq!(rows::<Row>("-5,buy,007,127.0.0.1\n,B,,\n"), ["-5|B|7|127.0.0.1", "∅|B|∅|∅"]);
}

#[test]
fn the_text_of_a_field_has_none_of_the_files_notation() {
    struct Own<T>(T);
    impl<'r, T: Field<'r>> Field<'r> for Own<T> {
        const KIND: Kind = T::KIND;

        fn parse(input: Input<'r>) -> flatfile::Result<Self> {
            T::parse(input).map(Own)
        }

        fn write(&self, output: &mut Output<'_>) -> flatfile::Result<()> {
            output.field(&self.0)
        }
    }
    #[derive(FlatFile)]
    struct Row {
        #[flatfile(decimals = 1)]
        float: Own<f64>,
        #[flatfile(decimals = 1)]
        exact: Own<Decimal>,
        #[flatfile(scale = 2)]
        implied: Own<Decimal>,
        #[flatfile(format = ["%d.%m.%Y", "%d.%m.%Y %R"])]
        moment: Own<jiff::civil::DateTime>,
        #[flatfile(charset = "A-Z", default = '?')]
        grade: char,
    }

    let expected = ["1.26|1.26|12.34|2024-01-05T10:30:00|?"];
    assert_eq!(rows::<Row>("1.26,1.26,1234,05.01.2024 10:30,\n"), expected);
}

#[test]
fn fields_that_the_reader_fills_in_keep_their_places() {
    #[derive(FlatFile)]
    #[flatfile(comment = '#')]
    struct Row {
        #[flatfile(line_number)]
        line: u32,
        name: String,
        #[flatfile(file_name)]
        file: Option<PathBuf>,
        #[flatfile(row_number)]
        row: u64,
    }

    assert_eq!(types::<Row>(), ["line: UInt32", "name: Utf8", "file: Utf8?", "row: UInt64"]);
    assert_eq!(rows::<Row>("a\n#\nb\n"), ["1|a|∅|1", "3|b|∅|2"]);
    let reader = Row::options().open_from("in/a.csv", &b"a\n"[..]).unwrap();
    let batch = flatfile_arrow::Batches::new(reader).next().unwrap().unwrap();
    assert_eq!(crate::support::rows_of(&batch), ["1|a|in/a.csv|1"]);
}
