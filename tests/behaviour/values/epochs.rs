//! Dates as counts, centuries, and the times that are read with no option.

use super::{Plain, assert_bad, assert_fast, assert_reads, assert_spelled};
use crate::support::{assert_both_ways, assert_refused};
use flatfile::FlatFile;
use jiff::civil::{Date, DateTime, Time, date, time};
use jiff::{Timestamp, ToSpan};

columns! {
    Seconds(epoch = "seconds");
    Millis(epoch = "millis");
    Micros(epoch = "micros");
    Nanos(epoch = "nanos");
    Excel(epoch = "excel");
    CommaExcel(epoch = "excel", delimiter = ';', decimal = ',', thousands = '.', currency = "$");
    FixedSeconds(fixed, epoch = "seconds", pad = '0') in 6;
    FixedExcel(fixed, epoch = "excel") in 8;
    NullSeconds(epoch = "seconds", null = "0");
    Births(format = "%d.%m.%y", first_year = 1930);
    FixedBirths(fixed, format = "%y%m%d", first_year = 1930) in 6;
    Century(format = "%1C%y%m%d", first_year = 1930);
    Lenient(lenient_dates);
}

fn instant(text: &str) -> Timestamp {
    text.parse().unwrap()
}

#[test]
fn a_count_has_its_unit_since_1970() {
    assert_spelled(Seconds(instant("2001-09-09T01:46:40Z")), "1000000000");
    assert_spelled(Millis(instant("1969-12-31T23:59:59.999Z")), "-1");
    assert_spelled(Micros(date(1970, 1, 2).at(0, 0, 0, 1_000)), "86400000001");
    assert_spelled(Nanos(instant("9000-01-01T00:00:00Z")), "221845392000000000000");
    assert_spelled(Seconds(date(1969, 12, 31)), "-86400");
    assert_spelled(Millis(time(0, 1, 0, 0)), "60000");
    assert_spelled(FixedSeconds(instant("1969-12-31T23:59:00Z")), "-00060");
    assert_spelled(NullSeconds(None::<Timestamp>), "0");
    assert_reads(&["1.000000000E+09", " 1000000000 "], Seconds(instant("2001-09-09T01:46:40Z")));
}

#[test]
fn the_time_crate_counts_alike() {
    let moment = ::time::OffsetDateTime::from_unix_timestamp(1_000_000_000).unwrap();
    assert_spelled(Seconds(moment), "1000000000");
    assert_spelled(
        Seconds(moment.to_offset(::time::UtcOffset::from_hms(5, 30, 0).unwrap())),
        "1000000000",
    );
    assert_spelled(Millis(moment.to_utc()), "1000000000000");
    assert_spelled(Seconds(moment.time()), "6400");
    assert_spelled(Excel(moment.date()), "37143");
    assert_spelled(Excel(moment.date().with_hms(18, 0, 0).unwrap()), "37143.75");
    assert_bad::<Seconds<::time::OffsetDateTime>>("300000000000", &["line 1", "300000000000"]);
}

#[test]
fn a_count_that_its_type_cannot_hold_is_an_error() {
    assert_bad::<Seconds<Timestamp>>("1\n1.5", &["line 2", "1.5", "not a whole number"]);
    assert_bad::<Seconds<Timestamp>>("1\n2024-01-31", &["line 2", "`epoch`"]);
    assert_bad::<Seconds<Timestamp>>("1\n1700000000000", &["line 2", "1700000000000"]);
    assert_bad::<Seconds<Timestamp>>("1\n1.7E+09", &["line 2", "1.7E+09"]);
    assert_bad::<Nanos<Timestamp>>(&"9".repeat(40), &["too far"]);
    assert_bad::<Seconds<Date>>("0\n86401", &["line 2", "time of day"]);
    assert_bad::<Seconds<Time>>("0\n86400", &["line 2", "within one day"]);
    assert_bad::<Seconds<Time>>("0\n-1", &["line 2", "within one day"]);
}

#[test]
fn output_finer_than_the_unit_is_refused() {
    let at = |nanoseconds| date(2024, 1, 1).at(0, 0, 0, nanoseconds);
    assert_refused(Seconds(at(0)), Seconds(at(1_000_000)), &["finer"]);
    assert_refused(Millis(at(1_000_000)), Millis(at(1_000)), &["finer"]);
    assert_refused(Micros(at(1_000)), Micros(at(1)), &["finer"]);
    assert_refused(Excel(at(1_000_000)), Excel(at(1_000)), &["finer"]);
    assert_refused(FixedSeconds(date(1970, 1, 2)), FixedSeconds(date(2024, 1, 1)), &["6"]);
}

#[test]
fn excel_counts_days_with_a_fraction_for_the_time() {
    assert_spelled(Excel(date(1900, 3, 1)), "61");
    assert_spelled(Excel(Some(date(2024, 1, 1))), "45292");
    assert_spelled(Excel(date(9999, 12, 31)), "2958465");
    assert_spelled(Excel(time(6, 0, 0, 0)), "0.25");
    assert_spelled(CommaExcel(date(2024, 1, 1).at(12, 0, 0, 0)), "45292,5");
    assert_spelled(FixedExcel(date(2024, 1, 1).at(12, 0, 0, 0)), " 45292.5");
    let rows = ["45292.33333333", "45292.333333333336", "45292.3333333333333333333333"];
    assert_reads(&rows, Excel(date(2024, 1, 1).at(8, 0, 0, 0)));
    assert_reads(&["45292.9999999999"], Excel(date(2024, 1, 2).at(0, 0, 0, 0)));
    let at = |hour| FixedExcel(date(2024, 1, 1).at(hour, 0, 0, 0));
    assert_refused(at(6), at(8), &["more decimals"]);
}

#[test]
fn excels_doubtful_days_are_refused() {
    for row in ["60", "1", "0", "-5", "60.5"] {
        assert_bad::<Excel<DateTime>>(&format!("61\n{row}"), &["line 2", "1 March 1900"]);
    }
    assert_refused(Excel(date(1900, 3, 1)), Excel(date(1900, 2, 28)), &["1 March 1900"]);
    assert_bad::<Excel<Date>>("45292.5", &["time of day"]);
    assert_bad::<Excel<Date>>("2958466", &["2958466"]);
    assert_bad::<CommaExcel<DateTime>>("45292.5", &["45292.5", "not a number"]);
}

#[test]
fn a_count_may_have_a_picture() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Stored(
        #[flatfile(pic = "S9(10)", epoch = "seconds")] Timestamp,
        #[flatfile(pic = "9(5)V99", epoch = "excel")] DateTime,
        #[flatfile(pic = "9(7)", format = "%1C%y%m%d")] Date,
    );

    let day = date(1999, 12, 31);
    assert_spelled(
        Stored(instant("1969-12-31T23:59:59Z"), day.at(12, 0, 0, 0), day),
        "000000000J36525500991231",
    );
}

#[test]
fn of_format_and_epoch_the_nearer_wins() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(format = "%d.%m.%Y")]
    struct Inner(Date, #[flatfile(epoch = "seconds")] Date);

    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(epoch = "excel")]
    struct Outer(Date, #[flatfile(format = "%Y%j")] Date, Timestamp, #[flatfile(flatten)] Inner);

    let day = date(1970, 1, 2);
    let outer = Outer(day, day, Timestamp::UNIX_EPOCH, Inner(day, day));
    assert_spelled(outer, "25570,1970002,1970-01-01T00:00:00Z,02.01.1970,86400");
}

#[test]
fn first_year_begins_the_hundred_years() {
    assert_spelled(Births(date(1930, 1, 1)), "01.01.30");
    assert_spelled(Births(date(2029, 12, 31)), "31.12.29");
    assert_spelled(FixedBirths(date(1968, 2, 29)), "680229");
    assert_spelled(FixedBirths(::time::Date::from_ordinal_date(1945, 1).ok()), "450101");
    for year in [1929, 2030] {
        assert_refused(Births(date(2000, 1, 1)), Births(date(year, 1, 1)), &["1930", "2029"]);
    }
}

#[test]
fn a_century_digit_counts_from_1900() {
    assert_spelled(Century(date(1900, 1, 1)), "0000101");
    assert_spelled(Century(date(2024, 1, 31)), "1240131");
    assert_spelled(Century(date(2899, 12, 31)), "9991231");
    assert_bad::<Century<Date>>("0000229", &["not a date that exists"]);
    for year in [1899, 2900] {
        assert_refused(Century(date(2000, 1, 1)), Century(date(year, 1, 1)), &["1900", "2899"]);
    }
}

#[test]
fn the_end_of_a_day_is_the_start_of_the_next() {
    assert_reads(
        &["2023-12-31T24:00:00", "2023-12-31 24:00"],
        Plain(date(2024, 1, 1).at(0, 0, 0, 0)),
    );
    assert_reads(&["2024-02-28T24:00:00+01:00"], Plain(instant("2024-02-28T23:00:00Z")));
    for row in [
        "2023-12-31T24:00:01",
        "2023-12-31T24:00:00.5",
        "2023-02-30T24:00:00",
        "9999-12-31T24:00:00",
    ] {
        assert_bad::<Plain<DateTime>>(row, &["line 1", row]);
    }
    assert_bad::<Plain<Time>>("24:00:00", &["not a time that exists"]);
}

#[test]
fn an_offset_may_have_seconds() {
    let rows = ["1900-01-01T00:19:32+00:19:32", "1899-12-31T23:40:28-001932"];
    assert_reads(&rows, Plain(instant("1900-01-01T00:00:00Z")));
    assert_reads(
        &rows,
        Plain(::time::OffsetDateTime::from_unix_timestamp(-2_208_988_800).unwrap()),
    );
    assert_bad::<Plain<Timestamp>>("1900-01-01T00:00:00+00:19:60", &["line 1"]);
}

#[test]
fn lenient_dates_carry_the_time_over() {
    assert_reads(
        &["2023-12-31T25:61:61", "2023-12-32T02:02:01"],
        Lenient(date(2024, 1, 1).at(2, 2, 1, 0)),
    );
    assert_bad::<Lenient<Time>>("25:00:00", &["not a time that exists"]);
}

#[test]
fn a_century_digit_may_be_packed() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "", format = "%1C%y%m%d")]
    struct Row(#[flatfile(pic = "S9(7) COMP-3", null = "0")] Option<Date>);

    let rows = [Some(date(2024, 1, 31)), Some(date(1999, 12, 31)), Some(date(1900, 1, 2)), None];
    assert_both_ways(&rows.map(Row), b"\x12\x40\x13\x1C\x09\x91\x23\x1C\0\0\x10\x2C\0\0\0\x0C");
}

#[test]
fn a_count_may_be_packed_or_binary() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "")]
    struct Row(
        #[flatfile(pic = "S9(11) COMP-3", epoch = "seconds")] Timestamp,
        #[flatfile(pic = "9(5)V99 COMP-3", epoch = "excel")] DateTime,
        #[flatfile(pic = "S9(9) COMP", epoch = "excel", null = "0")] Option<Date>,
    );
    let row =
        |hour| Row(instant("1969-12-31T23:59:00Z"), date(2024, 1, 31).at(hour, 0, 0, 0), None);
    assert_both_ways(&[row(12), row(12)], b"\0\0\0\0\x06\x0D\x45\x32\x25\x0F\0\0\0\0".repeat(2));
    assert_refused(row(6), row(8), &["decimals"]);
}

#[test]
fn counts_agree_with_jiff_over_its_whole_range() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let range = Timestamp::MIN.as_millisecond()..Timestamp::MAX.as_millisecond();
    let counts = Vec::from_iter((0..500).map(|_| rng.i64(range.clone()) >> rng.u8(..20)));
    let rows = counts.iter().map(|&count| Millis(Timestamp::from_millisecond(count).unwrap()));
    let file: String = counts.iter().map(|count| format!("{count}\n")).collect();
    assert_both_ways(&Vec::from_iter(rows), file);

    let days = (61..2_958_466).step_by(4999);
    let rows = days.clone().map(|count| Excel(date(1899, 12, 30) + count.days()));
    let file: String = days.map(|count| format!("{count}\n")).collect();
    assert_both_ways(&Vec::from_iter(rows), file);
}

#[test]
fn counts_and_short_years_stay_on_the_fast_path() {
    columns! {
        Unpadded(format = "%-d-%b-%y", first_year = 1930);
    }
    assert_fast("1000000000", Seconds(instant("2001-09-09T01:46:40Z")));
    assert_fast("1000000000000000001", Nanos(Some(instant("2001-09-09T01:46:40.000000001Z"))));
    assert_fast("45322.3333333333", Excel(date(2024, 1, 31).at(8, 0, 0, 0)));
    assert_fast("   45322", FixedExcel(date(2024, 1, 31)));
    assert_fast("05.01.45", Births(date(1945, 1, 5)));
    assert_fast("5-Jan-45", Unpadded(date(1945, 1, 5)));
    assert_fast("1240131", Century(date(2024, 1, 31)));
}
