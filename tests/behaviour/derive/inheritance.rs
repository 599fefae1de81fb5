//! A struct may count on the options of a type around it.

use crate::support::{assert_both_ways, assert_mentions, read_error, write_error};
use flatfile::{ErrorKind, FlatFile};
use jiff::civil::{Date, date};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Period {
    #[flatfile(width = 8)]
    from: Date,
    #[flatfile(pic = "9(8)")]
    to: Date,
}

const JANUARY: Period = Period { from: date(2024, 1, 1), to: date(2024, 1, 31) };

#[test]
fn a_narrow_date_takes_its_format_from_the_outer_type() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, format = "%Y%m%d")]
    enum Line {
        #[flatfile(tag = "P")]
        Period(Period),
    }

    assert_both_ways(&[Line::Period(JANUARY)], "P2024010120240131\n");
}

#[test]
fn a_narrow_date_left_without_a_format_is_refused_before_any_record() {
    for error in [read_error::<Period>(""), write_error(JANUARY)] {
        assert_eq!(error.kind(), ErrorKind::Options);
        assert_mentions(&error, &["`from`", "10 wide", "only 8", "`format`"]);
    }
}
