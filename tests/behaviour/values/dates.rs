//! Dates and times of both libraries: ISO 8601, formats, locales and remedies.

use super::{Plain, assert_bad, assert_reads, assert_spelled};
use crate::support::assert_refused;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time, date, time};
use time::Month;

columns! {
    Lenient(lenient_dates);
    French(locale = "fr_FR", format = "%d %B %Y");
    American(delimiter = "|", format = "%B %d, %Y");
    DayFirst(format = ["%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"]);
    Digits(fixed, format = "%Y%m%d") in 8;
    Short(format = "%d.%m.%y");
    Weekday(format = "%a %F");
    Spaced(delimiter = "|", format = " %T%.f,  %F");
}

fn instant(text: &str) -> Timestamp {
    text.parse().unwrap()
}

#[test]
fn jiffs_types_are_iso_8601() {
    assert_spelled(Plain(date(2024, 2, 29)), "2024-02-29");
    assert_spelled(Plain(time(7, 5, 0, 0)), "07:05:00");
    assert_spelled(Plain(time(23, 59, 59, 120_000_000)), "23:59:59.12");
    assert_spelled(Plain(date(33, 1, 2).at(3, 4, 5, 6)), "0033-01-02T03:04:05.000000006");
    assert_spelled(Plain(instant("2024-01-31T23:00:00Z")), "2024-01-31T23:00:00Z");
    let zoned = "2024-07-01T12:00:00+02:00[Europe/Paris]";
    assert_spelled(Plain(zoned.parse::<jiff::ZonedDateTime>().unwrap()), zoned);
}

#[test]
fn a_time_in_a_named_zone_is_never_guessed() {
    let assert_bad = assert_bad::<Plain<jiff::ZonedDateTime>>;
    assert_bad("2024-03-31T02:30:00[Europe/Paris]", &["ambiguous"]);
    assert_bad("2024-10-27T02:30:00[Europe/Paris]", &["ambiguous"]);
    assert_bad("2024-07-01[Europe/Paris]", &[]);
    assert_bad("2016-12-31T23:59:60+00:00[UTC]", &["leap second"]);
    assert_bad("20161231T235960.5[UTC]", &["leap second"]);
    let repeated = instant("2024-10-27T01:30:00Z").in_tz("Europe/Paris").unwrap();
    assert_spelled(Plain(repeated), "2024-10-27T02:30:00+01:00[Europe/Paris]");
}

#[test]
fn the_ends_of_each_librarys_range_are_errors_or_exact() {
    assert_bad::<Plain<Timestamp>>("9999-12-31T23:59:59Z", &["range"]);
    assert_bad::<Plain<time::UtcDateTime>>("9999-12-31T23:59:59-01:00", &["range"]);
    assert_spelled(Plain(time::UtcDateTime::MAX), "9999-12-31T23:59:59.999999999Z");
    assert_spelled(Plain(DateTime::MAX), "9999-12-31T23:59:59.999999999");
    assert_refused(Plain(date(0, 1, 1)), Plain(Date::MIN), &["-9999"]);
}

#[test]
fn times_types_are_iso_8601() {
    let day = time::Date::from_calendar_date(2024, Month::February, 29).unwrap();
    let clock = time::Time::from_hms_milli(7, 5, 9, 250).unwrap();
    let offset = time::UtcOffset::from_hms(-3, -30, 0).unwrap();
    assert_spelled(Plain(day), "2024-02-29");
    assert_spelled(Digits(day), "20240229");
    assert_spelled(Plain(clock), "07:05:09.25");
    assert_spelled(Plain(day.with_time(clock)), "2024-02-29T07:05:09.25");
    assert_spelled(
        Plain(day.with_time(clock).assume_offset(offset)),
        "2024-02-29T07:05:09.25-03:30",
    );
    assert_spelled(Plain(day.with_time(clock).as_utc()), "2024-02-29T07:05:09.25Z");
    assert_reads(&["2024-02-29T08:05:09.25+01:00"], Plain(day.with_time(clock).as_utc()));
    assert_bad::<Plain<time::Date>>("2023-02-29", &["not a date that exists"]);
}

#[test]
fn with_no_format_the_forms_that_cannot_be_misread_are_read() {
    let dates = ["2024-1-5", "2024/01/05", "20240105", " 2024-01-05 ", "\"2024-01-05\""];
    assert_reads(&dates, Plain(date(2024, 1, 5)));
    assert_reads(&["2024-01-05 00:00:00", "2024-01-05T00:00:00.000"], Plain(date(2024, 1, 5)));
    assert_reads(&["9:30", "09:30:00.000"], Plain(time(9, 30, 0, 0)));
    let both = ["2024-01-05 09:30", "2024-01-05 09:30:00", "20240105T093000"];
    assert_reads(&both, Plain(date(2024, 1, 5).at(9, 30, 0, 0)));
    let instants =
        ["2024-01-05T10:30:00+01:00", "2024-01-05 04:00:00-0530", "2024-01-05 09:30:00+00"];
    assert_reads(&instants, Plain(instant("2024-01-05T09:30:00Z")));
}

#[test]
fn day_and_month_are_never_guessed() {
    assert_bad::<Plain<Date>>("31/01/2024", &["31/01/2024", "declare `format = \"%d/%m/%Y\"`"]);
    assert_bad::<Plain<Date>>("01/31/2024", &["declare `format = \"%m/%d/%Y\"`"]);
    assert_bad::<Plain<Date>>("1/2/2024", &["`format = \"%d/%m/%Y\"` or `format = \"%m/%d/%Y\"`"]);
    assert_bad::<Plain<Date>>("24-01-31", &["%d-%m-%y", "%y-%m-%d"]);
    assert_bad::<Plain<Date>>("31012024", &["%d%m%Y"]);
}

#[test]
fn an_error_suggests_the_format_that_would_read_the_text() {
    assert_bad::<Plain<Date>>("5 Jan 2024", &["format = \"%d %B %Y\""]);
    assert_bad::<Plain<Time>>("9:30 PM", &["format = \"%I:%M %p\""]);
    assert_bad::<Plain<DateTime>>("31.01.2024 09:30:15", &["format = \"%d.%m.%Y %H:%M:%S\""]);
    assert_bad::<Plain<DateTime>>("2024-01-31", &["format = \"%Y-%m-%d\""]);
    assert_bad::<Short<Date>>("2024-01-31", &["%d.%m.%y", "format = \"%Y-%m-%d\""]);
    assert_bad::<Short<Date>>("01.31.24", &["not a date that exists", "format = \"%m.%d.%y\""]);
    assert_bad::<Plain<Timestamp>>("1706700000", &["1970"]);
    assert_bad::<Plain<Date>>("45322", &["spreadsheet"]);
    assert_bad::<Plain<Date>>("0000-00-00", &["null = \"0000-00-00\""]);
    assert_bad::<Plain<Date>>("N/A", &["null = \"N/A\""]);
}

#[test]
fn no_part_of_a_moment_is_dropped_or_made_up() {
    assert_bad::<Plain<Date>>("2024-01-31 09:30:00", &["time of day"]);
    assert_bad::<Plain<Time>>("2024-01-31 09:30:00", &["it has a date"]);
    assert_bad::<Plain<DateTime>>("2024-01-31T09:30:00Z", &["offset", "timestamp"]);
    assert_bad::<Plain<Timestamp>>("2024-01-31T09:30:00", &["no offset"]);
    assert_bad::<Plain<Time>>("09:30:00.0000000001", &["09:30:00.0000000001"]);
}

#[test]
fn impossible_dates_and_times_are_errors() {
    for text in ["2016-01-32", "2023-02-29", "1900-02-29", "2024-13-01", "2024-04-31", "2024-01-00"]
    {
        assert_bad::<Plain<Date>>(text, &[text, "not a date that exists", "`lenient_dates`"]);
    }
    for text in ["24:00:00", "12:60:00", "12:00:60"] {
        assert_bad::<Plain<Time>>(text, &[text, "not a time that exists"]);
    }
    assert_bad::<Weekday<Date>>("Tue 2024-01-31", &["it is Wednesday"]);
    assert_bad::<Plain<Timestamp>>("9999-12-31T23:59:59Z", &["outside the range"]);
}

#[test]
fn lenient_dates_carry_over() {
    assert_reads(&["2016-01-32"], Lenient(date(2016, 2, 1)));
    assert_reads(&["2016-03-00"], Lenient(date(2016, 2, 29)));
    assert_reads(&["2015-14-30"], Lenient(date(2016, 3, 1)));
    assert_bad::<Lenient<Date>>("9999-12-32", &["outside the range"]);
}

#[test]
fn a_locale_gives_the_names() {
    assert_spelled(French(date(2016, 2, 2)), "02 février 2016");
    let spellings = ["2 février 2016", "2 Février 2016", "2 FÉVRIER 2016", "2 févr. 2016"];
    assert_reads(&spellings, French(date(2016, 2, 2)));
    assert_bad::<French<Date>>("2 February 2016", &["2 February 2016", "`locale`"]);
}

#[test]
fn leading_zeros_and_an_ordinal_suffix_are_optional() {
    assert_spelled(American(date(2016, 2, 2)), "February 02, 2016");
    assert_reads(
        &["February 2nd, 2016", "february 2, 2016", "Feb 02, 2016"],
        American(date(2016, 2, 2)),
    );
    assert_reads(&["Sept 1st, 2016", "SEP 1, 2016"], American(date(2016, 9, 1)));
    assert_bad::<Digits<Date>>("2024111 ", &["2024111"]);
    assert_bad::<DayFirst<Date>>("1.2.24", &["1.2.24"]);
}

#[test]
fn formats_are_tried_in_order_and_the_first_is_written() {
    assert_spelled(DayFirst(date(2024, 2, 1)), "01.02.2024");
    assert_reads(&["1.2.2024", "01/02/2024"], DayFirst(date(2024, 2, 1)));
    assert_reads(&["02/13/2024"], DayFirst(date(2024, 2, 13)));
}

#[test]
fn two_digit_years_run_from_1969_to_2068() {
    assert_spelled(Short(date(1969, 1, 1)), "01.01.69");
    assert_spelled(Short(date(2068, 12, 31)), "31.12.68");
    for year in [1968, 2069] {
        assert_refused(Short(date(2000, 1, 1)), Short(date(year, 1, 1)), &["1969 to 2068"]);
    }
    assert_refused(Plain(date(2000, 1, 1)), Plain(date(-1, 1, 1)), &["0 to 9999"]);
}

#[test]
fn blanks_and_commas_in_a_pattern_read_back() {
    let record = Spaced(date(2024, 1, 31).at(9, 30, 0, 0));
    assert_spelled(record.clone(), " 09:30:00,  2024-01-31");
    assert_reads(&["09:30:00, 2024-01-31"], record);
}

#[test]
fn a_weekday_that_shares_its_abbreviation_reads_back() {
    columns! {
        Frisian(locale = "fy_NL", format = "%a %F");
    }
    assert_spelled(Frisian([date(2024, 1, 6), date(2024, 1, 7)]), "Sn 2024-01-06,Sn 2024-01-07");
}

#[test]
fn the_zeros_of_a_date_are_no_padding() {
    #[derive(flatfile::FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Stamp(
        #[flatfile(width = 10, pad = '0')] Date,
        #[flatfile(width = 6, pad = '0', align = "right", format = "%H%M%S")] Time,
    );
    assert_spelled(Stamp(date(2024, 1, 10), time(0, 9, 30, 0)), "2024-01-10000930");
}
