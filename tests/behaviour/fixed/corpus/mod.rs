//! Public files: NOAA's stations, Japan Post, Excel, Apache Hop, Cobrix and JRecord.

mod cobrix;
mod jrecord;
mod redefines;

use crate::support::{assert_mentions, corpus, corpus_bytes, read, read_error};
use flatfile::{FlatFile, Owned};
use serde_json::{Value, json};
use std::fmt::Debug;

fn records<T: Owned + Debug>(file: &str) -> Vec<T> {
    read(corpus_bytes(file))
}

fn json_lines(file: &str) -> Vec<Value> {
    let text = String::from_utf8(corpus_bytes(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn weather_stations_read_and_write_back() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1, record_length = 85)]
    struct Station {
        #[flatfile(width = 11)]
        id: String,
        #[flatfile(width = 8, decimals = 4)]
        latitude: f64,
        #[flatfile(width = 9, decimals = 4)]
        longitude: f64,
        #[flatfile(width = 6, decimals = 1)]
        elevation: f32,
        #[flatfile(width = 2)]
        state: String,
        #[flatfile(width = 30)]
        name: String,
        #[flatfile(width = 3)]
        networks: [Option<String>; 2],
        #[flatfile(width = 5)]
        wmo_id: Option<u32>,
    }
    let file = "noaa-ghcn/ghcnd-stations-excerpt.txt";
    let stations = records::<Station>(file);
    let central_park = Station {
        id: "USW00094728".into(),
        latitude: 40.7789,
        longitude: -73.9692,
        elevation: 39.6,
        state: "NY".into(),
        name: "NEW YORK CNTRL PK TWR".into(),
        networks: [None, Some("HCN".into())],
        wmo_id: Some(72506),
    };
    assert_eq!((stations.len(), &stations[9]), (11, &central_park));
    assert_eq!(flatfile::to_vec(&stations).unwrap(), corpus_bytes(file));
}

#[test]
#[ignore = "needs the corpus"]
fn japanese_postcodes_read_and_write_back() {
    #[derive(Debug, FlatFile)]
    #[flatfile(encoding = "shift_jis", terminator = "\r\n", quote_style = "text")]
    struct Postcode {
        #[flatfile(quote_style = "needed")]
        region: String,
        _old_code: String,
        code: String,
        _readings: [String; 3],
        prefecture: String,
        city: String,
        _town: String,
        _flags: [u8; 6],
    }
    let file = "ken-all/test_001.csv";
    let (postcodes, expected) =
        (records::<Postcode>(file), json_lines("ken-all/test_001_out.json"));
    assert_eq!(postcodes.len(), expected.len());
    for (row, expected) in postcodes.iter().zip(expected) {
        let expected =
            ["region_id", "zip", "pref", "city"].map(|key| expected[key].as_str().unwrap());
        assert_eq!([&row.region, &row.code, &row.prefecture, &row.city], expected);
    }
    assert_eq!(flatfile::to_vec(&postcodes).unwrap(), corpus_bytes(file));
}

#[derive(Debug, PartialEq, FlatFile)]
struct Cells(Vec<String>);

fn unicode_text(file: &str) -> Vec<Cells> {
    let reader = Cells::options().delimiter('\t').open(corpus(file)).unwrap();
    reader.map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn excel_s_unicode_text_equals_its_csv() {
    let rows = unicode_text("excel-text/ErrorTypes.txt");
    assert_eq!((rows.len(), rows[0].0.len()), (14, 10));
    assert_eq!(rows, records::<Cells>("excel-text/ErrorTypes.csv"));

    let rows = unicode_text("excel-text/text_and_numbers.txt");
    assert_eq!(rows[1].0[..3], ["Hebrew", "שלום", "עולם"]);
    assert!(rows.iter().any(|row| row.0[..3] == ["1337", "13.37", " $1,337.00 "]));
}

#[test]
#[ignore = "needs the corpus"]
fn excel_s_printout_has_the_cells_of_its_csv() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, header, line_sequential, trim)]
    struct Printed(#[flatfile(width = 10)] [String; 10]);
    let printed = records::<Printed>("excel-text/ErrorTypes.prn");
    let saved = records::<Cells>("excel-text/ErrorTypes.csv");
    assert_eq!(printed.len(), saved.len() - 1);
    for (printed, saved) in printed.iter().zip(&saved[1..]) {
        // Excel prints number signs for a date that is too wide.
        let agree = |(printed, saved): (&String, &String)| printed == saved || printed == "#######";
        assert!(printed.0.iter().zip(&saved.0).all(agree), "{printed:?}");
    }
}

fn hop_rows(file: &str) -> Value {
    let cases: Value = serde_json::from_slice(&corpus_bytes("hop/cases.json")).unwrap();
    let mut cases = cases["file_cases"].as_array().unwrap().iter();
    cases.find(|case| case["file"] == file).unwrap()["rows"].clone()
}

#[test]
#[ignore = "needs the corpus"]
fn hop_s_fixed_files_give_its_rows() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, header, line_sequential, trim = false)]
    struct Spaced(
        #[flatfile(width = 7)] String,
        #[flatfile(start = 9, width = 7)] String,
        #[flatfile(start = 17, width = 7)] String,
    );
    let rows =
        records::<Spaced>("hop/fixed.csv").into_iter().map(|Spaced(a, b, c)| json!([a, b, c]));
    assert_eq!(rows.collect::<Value>(), hop_rows("fixed.csv"));

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "iso-8859-1", unit = "chars")]
    struct Letters(
        #[flatfile(width = 3)] String,
        #[flatfile(width = 2)] [String; 2],
        #[flatfile(width = 4)] String,
    );
    let rows = records::<Letters>("hop/test-fixed-length-characters.txt").into_iter();
    let rows = rows.map(|Letters(a, [b, c], d)| json!([a, b, c, d]));
    assert_eq!(rows.collect::<Value>(), hop_rows("test-fixed-length-characters.txt"));
}

#[test]
#[ignore = "needs the corpus"]
fn hop_s_shift_jis_file_is_really_utf_16() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "shift_jis", trim = false)]
    struct Row(
        #[flatfile(width = 5)] String,
        #[flatfile(width = 3)] String,
        #[flatfile(width = 1)] String,
        #[flatfile(width = 3)] String,
    );
    let file = corpus_bytes("hop/test-fixed-length-bytes.txt");
    assert_mentions(&read_error::<Row>(&file), &["byte-order mark", "UTF-16LE", "Shift_JIS"]);

    let mut converter = Cells::options().encoding("shift_jis").writer(Vec::new()).unwrap();
    read::<Cells>(file).iter().for_each(|line| converter.write(line).unwrap());
    let rows = read::<Row>(converter.finish().unwrap()).into_iter();
    let rows = rows.map(|Row(a, b, c, d)| json!([a, b, c, d]));
    assert_eq!(rows.collect::<Value>(), hop_rows("test-fixed-length-bytes.txt"));
}
