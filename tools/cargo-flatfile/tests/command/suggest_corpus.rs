//! Suggestions for public files, which `FLATFILE_CORPUS` leads to.

use crate::suggest_support::{NONE, read_all};
use std::fs;
use std::path::PathBuf;

/// Each with its number of records, where that is known.
const OTHERS: [(&str, Option<usize>); 18] = [
    ("bank-eu/danish_kroner_nordea_example.csv", Some(6)),
    ("ken-all/test_001.csv", Some(4)),
    ("sec-edgar/master.20181231.idx", Some(10)),
    ("excel-text/ErrorTypes.csv", Some(13)),
    ("excel-text/ErrorTypes.txt", Some(13)),
    ("excel-text/ErrorTypes.prn", Some(13)),
    ("excel-text/text_and_numbers.txt", None),
    ("excel-text/write.txt", Some(4)),
    ("noaa-ghcn/USC00411885.dly", Some(159)),
    ("noaa-ghcn/ghcnd-stations-excerpt.txt", Some(11)),
    ("etl-exports/hop/files/data-with-utf-8-bom.csv", Some(4)),
    ("etl-exports/hop/files/text-file-input-enclosure.csv", Some(3)),
    ("etl-exports/hop/files/text-file-input-null-if-not-enclosed.csv", Some(3)),
    // Its first record repeats its header, so nothing tells the two apart.
    ("etl-exports/hop/datasets/golden-csv-input-utf-bom.csv", None),
    ("etl-exports/pentaho/files/Textfile input - fixed length sample data.txt", Some(451)),
    ("etl-exports/pentaho/files/csv_data_trailing.txt", None),
    ("etl-exports/pentaho/files/customers-100-with-errors.txt", Some(100)),
    ("etl-exports/datastage/BadData.dat", Some(10)),
];

#[test]
#[ignore = "needs the corpus"]
fn corpus_files_are_read_by_their_suggestions() {
    let corpus = PathBuf::from(std::env::var_os("FLATFILE_CORPUS").expect("FLATFILE_CORPUS"));
    let list = fs::read_to_string(corpus.join("open-data/files.tsv")).unwrap();
    let surveyed: Vec<Vec<_>> =
        list.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let mut paths: Vec<_> =
        surveyed.iter().map(|row| corpus.join("open-data").join(row[0])).collect();
    paths.extend(OTHERS.map(|(name, _)| corpus.join(name)));
    let readings = read_all(&paths);
    let (open_data, others) = readings.split_at(surveyed.len());

    let mut misses = Vec::new();
    for ((row, path), reading) in surveyed.iter().zip(&paths).zip(open_data) {
        // For seven files without a header, the survey counts one record more than there are lines.
        let lines = String::from_utf8_lossy(&fs::read(path).unwrap()).lines().count();
        let expected = (row[7].parse().unwrap(), lines.min(row[8].parse().unwrap()));
        let found = (reading.records[0].len(), reading.records.len());
        misses.extend((found != expected).then_some((row[0], found, expected)));
    }
    println!("Unlike the survey: {misses:?}");
    assert!(surveyed.len() - misses.len() >= 22, "{misses:?}");

    for ((name, count), reading) in OTHERS.iter().zip(others) {
        assert!(
            count.is_none_or(|count| count == reading.records.len()),
            "{name}: {}",
            reading.declaration
        );
    }
    let of = |end: &str| &others[OTHERS.iter().position(|(name, _)| name.ends_with(end)).unwrap()];
    let bank = of("nordea_example.csv");
    assert_eq!(bank.column(3), ["-48.00", "-79.00", "497.90", "-995.00", "-3452.90", "-655.00"]);
    assert_eq!(bank.records[0][0], "2012-11-16");
    let post = &of("test_001.csv").records[0];
    assert_eq!(
        [&post[0], &post[2], &post[6], &post[7]],
        ["01101", "0600000", "北海道", "札幌市中央区"]
    );
    assert_eq!(of(".idx").records[0][..4], ["1000228", "HENRY SCHEIN INC", "4", "2018-12-31"]);
    assert_eq!(of("ErrorTypes.txt").records, of("ErrorTypes.csv").records);
    assert_eq!(of(".dly").records[0][..3], ["USC00411885191201", "TMAX", NONE]);
    let rain =
        of(".dly").records.iter().find(|record| record[..2] == ["USC00411885191209", "PRCP"]);
    assert_eq!(rain.unwrap()[2..4], ["0", "P 6"]);
    assert_eq!(
        of("excerpt.txt").records[0][..5],
        ["US1NYNY0074", "40.7969", "-73.9330", "6.1", "NY"]
    );
    assert_eq!(
        of("enclosure.csv").column(2)[..2],
        ["hello this is a \"nice\" comment", "line one\nline two"]
    );
    assert_eq!(of("BadData.dat").records[1], ["2", "202", "v bad data", "2001-13-32"]);
}
