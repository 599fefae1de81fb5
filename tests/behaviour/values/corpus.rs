//! Public files with money, dates and repeated groups.

use crate::support::{assert_both_ways, corpus, read};
use flatfile::FlatFile;
use jiff::civil::{Date, date};
use rust_decimal::Decimal;

#[test]
#[ignore = "needs the corpus"]
fn a_european_bank_statement_reads_and_writes_back() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(delimiter = ";", decimal = ',', format = "%d-%m-%Y")]
    struct Posting {
        booked: Date,
        text: String,
        valued: Date,
        amount: Decimal,
        balance: Decimal,
    }
    let file = std::fs::read(corpus("bank-eu/danish_kroner_nordea_example.csv")).unwrap();
    let postings = read::<Posting>(&file);
    let amounts: Vec<_> = postings.iter().map(|posting| posting.amount.to_string()).collect();
    assert_eq!(amounts, ["-48.00", "-79.00", "497.90", "-995.00", "-3452.90", "-655.00"]);
    assert_eq!(postings[4].booked, date(2012, 9, 12));
    assert_both_ways(&postings, [file.trim_ascii_end(), b"\n"].concat());
}

#[test]
#[ignore = "needs the corpus"]
fn daily_weather_in_31_groups_writes_back_byte_for_byte() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Day {
        #[flatfile(width = 5, null = "-9999")]
        value: Option<i32>,
        #[flatfile(width = 1)]
        flags: [Option<char>; 3],
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, record_length = 269)]
    struct Month {
        #[flatfile(width = 11)]
        station: String,
        #[flatfile(width = 6, format = "%Y%m")]
        month: Date,
        #[flatfile(width = 4)]
        element: String,
        #[flatfile(flatten)]
        days: [Day; 31],
    }
    let file = std::fs::read(corpus("noaa-ghcn/USC00411885.dly")).unwrap();
    let months = read::<Month>(&file);
    assert_eq!(months.len(), 159);
    let rain = months.iter().find(|it| it.month == date(1912, 9, 1) && it.element == "PRCP");
    assert_eq!(rain.unwrap().days[0], Day { value: Some(0), flags: [Some('P'), None, Some('6')] });
    assert_eq!(months[0].days[0], Day { value: None, flags: [None; 3] });
    assert_both_ways(&months, file);
}
