//! Other projects' files with lines around their data.

use crate::support::{corpus, read};
use flatfile::{FlatFile, Owned};
use serde_json::{Value, json};
use std::fmt::Debug;

#[test]
#[ignore = "needs the corpus"]
fn an_edgar_index_reads_below_its_preamble_and_dashes() {
    #[derive(FlatFile, Debug)]
    #[flatfile(delimiter = '|', skip_rows = 4, header, skip_after_header = 1)]
    struct Filing {
        cik: u32,
        company_name: String,
        form_type: String,
        date_filed: u32,
        file_name: String,
    }

    let text = std::fs::read_to_string(corpus("sec-edgar/master.20181231.idx")).unwrap();
    let line = |Filing { cik, company_name, form_type, date_filed, file_name }| {
        format!("{cik}|{company_name}|{form_type}|{date_filed}|{file_name}")
    };
    let expected: Vec<_> = text.lines().skip(7).collect();
    assert_eq!(expected.len(), 10);
    assert_eq!(read::<Filing>(&text).into_iter().map(line).collect::<Vec<_>>(), expected);

    let as_titles = Filing::options().skip_rows(0).reader(text.as_bytes()).unwrap();
    assert_eq!(as_titles.map(|filing| line(filing.unwrap())).collect::<Vec<_>>(), expected);
}

#[track_caller]
fn assert_hop_case<T: Owned + Debug>(name: &str, fields: fn(T) -> Vec<String>) {
    let cases = std::fs::read(corpus("hop/cases.json")).unwrap();
    let cases: Value = serde_json::from_slice(&cases).unwrap();
    let case = cases["inline_cases"].as_array().unwrap().iter().find(|case| case["name"] == name);
    let (input, rows) = (case.unwrap()["input"].as_str().unwrap(), &case.unwrap()["rows"]);
    assert_eq!(json!(read::<T>(input).into_iter().map(fields).collect::<Vec<_>>()), *rows);
}

macro_rules! hop_case {
    ($name:literal, $($options:tt)*) => {{
        #[derive(FlatFile, Debug)]
        #[flatfile($($options)*)]
        struct Row(Vec<String>);

        assert_hop_case::<Row>($name, |row| row.0);
    }};
}

#[test]
#[ignore = "needs the corpus"]
fn hops_wrapped_and_paged_lines_and_headers_and_footers_read() {
    hop_case!("wrap once after a header", header = "ignore", wrapped_lines = 1);
    hop_case!("wrap twice", wrapped_lines = 2);
    hop_case!("wrap before the separator", delimiter = ';', wrapped_lines = 1);
    hop_case!("paged", skip_rows = 1, page(records = 2, header = 1, footer = 1));
    hop_case!("two header lines", skip_rows = 2);
    hop_case!("two footer lines", footer_rows = 2);
    hop_case!("footer without line end", footer_rows = 1);
}
