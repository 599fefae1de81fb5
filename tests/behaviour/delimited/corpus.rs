//! Delimited files that other projects have published, with their expected results.

use crate::support::{corpus, corpus_bytes, read, read_with, write_with};
use flatfile::FlatFile;
use serde_json::{Value, json};

#[derive(FlatFile, Debug)]
struct Texts(Vec<Option<String>>);

fn expected(file: &str) -> Value {
    serde_json::from_slice(&corpus_bytes(file)).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn csv_spectrum_matches_its_json() {
    #[derive(FlatFile)]
    #[flatfile(header = "ignore")]
    struct Row(Vec<String>);

    let files = Vec::from_iter(corpus("csv-spectrum/csvs").read_dir().unwrap());
    assert_eq!(files.len(), 11);
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        let mut reader = Row::open(&path).unwrap();
        let names = reader.headers().unwrap().to_vec();
        let objects = reader.map(|row| Value::from_iter(names.iter().zip(row.unwrap().0)));
        let json = format!("csv-spectrum/json/{}.json", path.file_stem().unwrap().display());
        assert_eq!(Value::from_iter(objects), expected(&json), "{json}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn postgres_copy_reads_as_text_and_as_csv() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(delimiter = '\t', quote = false, escape = '\\', escape_sequences, null = "\\N")]
    struct Dumped([Option<String>; 5]);

    let (text, csv) =
        (corpus_bytes("postgres-copy/psql.tsv"), corpus_bytes("postgres-copy/psql.csv"));
    let (dumped, rows) = (read::<Dumped>(text), read::<Texts>(&csv));
    let table = expected("postgres-copy/expected.json");
    assert_eq!(Value::from_iter(dumped.iter().map(|row| json!(row.0))), table);
    assert_eq!(Value::from_iter(rows.iter().map(|row| json!(row.0))), table);
    assert_eq!(read::<Dumped>(flatfile::to_vec(&dumped).unwrap()), dumped);
    assert_eq!(flatfile::to_vec(&rows).unwrap(), csv);
}

#[test]
#[ignore = "needs the corpus"]
fn tpch_tables_are_written_back_byte_for_byte() {
    #[derive(FlatFile, Debug)]
    #[flatfile(delimiter = '|', trailing_delimiter)]
    struct Nation(u8, String, u8, String);

    #[derive(FlatFile, Debug)]
    #[flatfile(delimiter = '|', trailing_delimiter, decimals = 2)]
    struct Supplier(u32, String, String, u8, String, f64, String);

    let (nation_table, supplier_table) =
        (corpus_bytes("tpch/nation.tbl"), corpus_bytes("tpch/supplier.tbl"));
    let (nations, suppliers) = (read::<Nation>(&nation_table), read::<Supplier>(&supplier_table));
    assert_eq!((nations.len(), &*nations[1].1), (25, "ARGENTINA"));
    assert_eq!((suppliers.len(), suppliers[0].5), (10, 5755.94));
    assert_eq!(write_with(Nation::options(), &nations).unwrap(), nation_table);
    assert_eq!(write_with(Supplier::options(), &suppliers).unwrap(), supplier_table);
}

/// The rows of one of Hop's cases, unless it uses more than the options of a delimited dialect.
fn read_hop_case(defaults: &Value, case: &Value) -> Option<Value> {
    #[derive(FlatFile, Debug)]
    #[flatfile(quoted_null)]
    struct QuotedNulls(Vec<Option<String>>);

    #[derive(FlatFile, Debug)]
    #[flatfile(keep_empty_rows)]
    struct KeptRows(Option<String>);

    let known = ["separator", "header", "escape", "break_in_quotes"];
    let null_options = ["unquoted_empty_is_null", "skip_empty_lines"];
    let mut names = case["options"].as_object()?.keys();
    if !names.all(|name| known.contains(&&**name) || null_options.contains(&&**name)) {
        return None;
    }
    let option = |name| case["options"].get(name).unwrap_or(&defaults[name]);
    let input = match case["file"].as_str() {
        Some(file) => corpus_bytes(&format!("hop/{file}")),
        None => case["input"].as_str()?.into(),
    };
    fn options<T: FlatFile>(settings: [&Value; 3]) -> flatfile::Options<'static, T> {
        let [separator, escape, header] = settings;
        T::options()
            .delimiter(separator.as_str().unwrap())
            .escape(escape.as_str().map_or(false.into(), flatfile::Symbol::from))
            .skip_rows(usize::from(header == true))
    }
    let settings = ["separator", "escape", "header"].map(option);
    Some(if option("skip_empty_lines") == false {
        read_with(options(settings), input)
            .unwrap()
            .iter()
            .map(|KeptRows(row)| json!([row]))
            .collect()
    } else if option("unquoted_empty_is_null") == true {
        read_with(options(settings), input).unwrap().iter().map(|Texts(row)| json!(row)).collect()
    } else {
        read_with(options(settings), input)
            .unwrap()
            .iter()
            .map(|QuotedNulls(row)| json!(row))
            .collect()
    })
}

#[test]
#[ignore = "needs the corpus"]
fn hop_dialects_give_the_rows_that_hop_expects() {
    let (hop, mut count) = (expected("hop/cases.json"), 0);
    for (defaults, cases) in [("file_defaults", "file_cases"), ("inline_defaults", "inline_cases")]
    {
        for case in hop[cases].as_array().unwrap() {
            if let Some(rows) = read_hop_case(&hop[defaults], case) {
                assert_eq!(rows, case["rows"], "{case}");
                count += 1;
            }
        }
    }
    assert_eq!(count, 10);
}

#[test]
#[ignore = "needs the corpus"]
fn hop_files_with_marks_need_no_encoding() {
    for encoding in ["UTF-8", "UTF-16LE", "UTF-16BE"] {
        let input = corpus_bytes(&format!("hop/test-BOM-{encoding}.txt"));
        let [Texts(row)] =
            read_with(Texts::options().delimiter(';'), input).unwrap().try_into().unwrap();
        assert_eq!(json!(row), json!(["data", "1"]), "{encoding}");
    }
}
