//! Writing, in every quote style and in other encodings.

use super::baselines::{write_delimited, write_fixed};
use super::{fixed_record, picture_record, record};
use csv::QuoteStyle;
use flatfile_benches::bytes::{ascii, ebcdic, pictures, utf_16, windows_1252};
use flatfile_benches::shape::Shape;
use flatfile_benches::table::{Table, dates, odd_amount, padded_integer};
use jiff::civil::Date;
use serde::ser::{Error, Serializer};

pub const SHAPES: &[Shape] = &[
    Shape::against_csv("writing: plain", |recipe| {
        record!(Row, f64);
        let table = Table::new(recipe, odd_amount);
        table.written_as::<Row>(table.joined(",")).by_both(QuoteStyle::Necessary)
    }),
    Shape::against_csv("writing: ISO dates", |recipe| {
        record!(Row, Date, serde(serialize_with = "iso"));
        let table = Table::new(recipe, dates("%Y-%m-%d"));
        table.written_as::<Row>(table.joined(",")).by_both(QuoteStyle::Necessary)
    }),
    Shape::against_csv("writing: quote_style always", |recipe| {
        record!(Row, f64, file(quote_style = "always"));
        let table = Table::new(recipe, odd_amount);
        table.written_as::<Row>(table.all_quoted()).by_both(QuoteStyle::Always)
    }),
    Shape::against_csv("writing: quote_style text", |recipe| {
        record!(Row, f64, file(quote_style = "text"));
        let table = Table::new(recipe, odd_amount);
        let file = table.lines(|[id, name, first, count, city, second, change, code, third, note]| {
            format!(r#"{id},"{name}",{first},{count},"{city}",{second},{change},"{code}",{third},"{note}""#)
        });
        table.written_as::<Row>(file).by_both(QuoteStyle::NonNumeric)
    }),
    Shape::against_plain("writing: two-character delimiter", |recipe| {
        record!(Row, f64, file(delimiter = "||"));
        let table = Table::new(recipe, odd_amount);
        vec![table.written_as::<Row>(table.joined("||")).by_flatfile(), write_delimited(recipe)]
    }),
    Shape::against_plain("writing: UTF-16", |recipe| {
        record!(Row, f64, file(encoding = "utf-16le"));
        let table = Table::new(recipe, odd_amount).accented();
        let writing = table.written_as::<Row>(utf_16(&table.joined(",")));
        vec![writing.by_flatfile(), write_delimited(recipe)]
    }),
    Shape::against_plain("writing: accented windows-1252", |recipe| {
        record!(Row, f64, file(encoding = "windows-1252"));
        let table = Table::new(recipe, odd_amount).accented();
        let writing = table.written_as::<Row>(windows_1252(&table.joined(",")));
        vec![writing.by_flatfile(), write_delimited(recipe)]
    }),
    Shape::against_plain("writing: EBCDIC", |recipe| {
        fixed_record!(Row, u64, file(encoding = "ibm037", terminator = ""), value(pad = '0'));
        let table = Table::new(recipe, padded_integer);
        let writing = table.written_as::<Row>(ebcdic(&table.fixed().replace('\n', "")));
        vec![writing.by_flatfile(), write_fixed(recipe)]
    }),
    Shape::against_plain("writing: pictures", |recipe| {
        picture_record!(Row);
        let (table, file) = pictures(recipe, ascii);
        vec![table.written_as::<Row>(file).by_flatfile(), write_fixed(recipe)]
    }),
    Shape::against_plain("writing: pictures in EBCDIC", |recipe| {
        picture_record!(Row, file(encoding = "ibm037"));
        let (table, file) = pictures(recipe, ebcdic);
        vec![table.written_as::<Row>(file).by_flatfile(), write_fixed(recipe)]
    }),
];

/// jiff's own `Serialize` would have csv allocate a `String` for each date.
fn iso<S: Serializer>(date: &Date, column: S) -> Result<S::Ok, S::Error> {
    let mut buffer = [0; 13];
    let mut rest = jiff::fmt::StdIoWrite(&mut buffer[..]);
    jiff::fmt::temporal::DateTimePrinter::new()
        .print_date(date, &mut rest)
        .map_err(S::Error::custom)?;
    let unused = rest.0.len();
    column.serialize_bytes(&buffer[..buffer.len() - unused])
}
