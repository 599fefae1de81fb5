//! Value options come from the nearest type, and file options from the outermost.

use super::{assert_spelled, decimal};
use flatfile::FlatFile;
use jiff::civil::{Date, DateTime, Time, date, time};
use rust_decimal::Decimal;

#[test]
fn the_nearest_value_option_wins() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Silent(Option<u8>, f64);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(delimiter = "|", null = "inner")]
    struct Opinionated(Option<u8>, #[flatfile(null = "field")] Option<u8>, f64);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(delimiter = ";", null = "outer", decimal = ',')]
    struct Outer(
        #[flatfile(flatten)] Silent,
        #[flatfile(flatten, null = "group")] Silent,
        #[flatfile(flatten, null = "group")] Opinionated,
    );
    let outer = Outer(Silent(None, 0.5), Silent(None, 1.5), Opinionated(None, None, 2.5));
    assert_spelled(outer, "outer;0,5;group;1,5;inner;field;2,5");
}

#[test]
fn variants_inherit_from_their_enum() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(tag = "A")]
    struct Wrapped(Option<u8>);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(null = "enum")]
    enum Row {
        Wrapped(Wrapped),
        #[flatfile(tag = "B")]
        Named {
            value: Option<u8>,
        },
        #[flatfile(tag = "C", null = "variant")]
        Own {
            value: Option<u8>,
        },
    }
    assert_spelled(Row::Wrapped(Wrapped(None)), "A,enum");
    assert_spelled(Row::Named { value: None }, "B,enum");
    assert_spelled(Row::Own { value: None }, "C,variant");
}

#[test]
fn of_scale_and_decimals_the_nearer_wins() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(decimals = 3)]
    struct Rate(Decimal, #[flatfile(scale = 1)] Decimal);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(scale = 2)]
    struct Loan(u8, Decimal, #[flatfile(decimals = 1)] Decimal, #[flatfile(flatten)] Rate);

    let half = decimal("1.5");
    assert_spelled(Loan(7, half, half, Rate(half, half)), "7,150,1.5,1.500,15");
}

#[test]
fn an_inherited_format_goes_only_to_the_fields_that_it_suits() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(format = "%d.%m.%Y")]
    struct Visit(Date, Time, DateTime, #[flatfile(format = "%d.%m.%Y")] DateTime);

    let day = date(2024, 1, 31);
    let visit = Visit(day, time(9, 30, 0, 0), day.at(9, 30, 0, 0), day.into());
    assert_spelled(visit, "31.01.2024,09:30:00,2024-01-31T09:30:00,31.01.2024");
}
