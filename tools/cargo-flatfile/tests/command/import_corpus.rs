//! `import` on the public exports. The values are those of their data files and notes.

use crate::import_cases::{Case, Cases, import_file, listed};
use std::fs;
use std::path::{Path, PathBuf};

#[test]
#[ignore = "needs the corpus"]
fn every_public_export_is_imported() {
    let corpus =
        std::env::var_os("FLATFILE_CORPUS").expect("FLATFILE_CORPUS names the public files");
    let root = PathBuf::from(corpus).join("etl-exports");
    let (mut cases, mut count) = (Cases::default(), 0);
    let sources = fs::read_to_string(root.join("sources.tsv")).unwrap();
    let is_export = |file: &&str| {
        [".hpl", ".ktr", ".xml", ".dsx", ".osh"].iter().any(|end| file.ends_with(end))
            && !file.contains(".expected.")
    };
    for file in sources.lines().filter_map(|line| line.split('\t').next()).filter(is_export) {
        let items = listed(&import_file(&root.join(file), None));
        let only = items.is_empty().then_some(None);
        for item in items.iter().map(|item| Some(item.as_str())).chain(only) {
            expect(cases.add_file(&root.join(file), item), &root, item.unwrap_or(file));
            count += 1;
        }
    }
    // Hop, Pentaho, PowerCenter, DataStage and Boomi.
    assert_eq!(count, 4 + 4 + 7 + 7 + 3);
    cases.run();
}

fn expect(case: &mut Case, root: &Path, name: &str) {
    let data = |path: &str| fs::read(root.join(path)).unwrap();
    let rows = |rows: &mut dyn Iterator<Item = String>| rows.collect::<Vec<_>>().join("; ");
    let survey = data("pentaho/files/Textfile input - fixed length sample data.txt");
    match name {
        "hop/0040-text-file-input-utf-bom.hpl" | "hop/0039-csv-input-utf-bom.hpl" => {
            let golden =
                String::from_utf8(data("hop/datasets/golden-csv-input-utf-bom.csv")).unwrap();
            let row = |line: &str| {
                let cells =
                    line.split(',').zip(1..).map(|(cell, n)| format!("field{n}: Some({cell:?})"));
                cells.collect::<Vec<_>>().join(", ")
            };
            let expected = rows(&mut golden.lines().skip(1).map(row));
            case.reads(data("hop/files/data-with-utf-8-bom.csv"), &expected);
        }
        "hop/0040-text-file-input-enclosure.hpl" => {
            let comments =
                ["hello this is a \"nice\" comment", "line one\nline two", "plain comment"];
            let row = |(comment, n)| {
                format!("id: Some(\"{n}\"), value: Some(\"val0{n}\"), comment: Some({comment:?})")
            };
            let expected = rows(&mut comments.iter().zip(1..).map(row));
            case.reads(data("hop/files/text-file-input-enclosure.csv"), &expected);
        }
        "hop/0040-text-file-input-null-if-not-enclosed.hpl" => {
            let rest = r#"empty_value: Some(""), null_value: None, plain_value: Some("abc")"#;
            let row = |n| format!("id: Some(\"{n}\"), {rest}, trailing_value: None");
            let expected = rows(&mut (1..=3).map(row));
            case.reads(data("hop/files/text-file-input-null-if-not-enclosed.csv"), &expected);
        }
        "pentaho/csvinput-trailing-data.ktr" => {
            let expected = ["foo: Some(123456789)"; 8].join("; ");
            case.reads(data("pentaho/files/csv_data_trailing.txt"), &expected);
        }
        "pentaho/Textfile input - fixed length.ktr" => case.reads_with(survey, |rows| {
            assert_eq!((rows.len(), refused(rows)), (451, vec![]));
            assert!(rows[1].contains("internet_usage_per_week: Some(2.0)"), "{}", rows[1]);
            assert!(rows[1].contains("semester: Some(8.0), age: Some(23.0)"), "{}", rows[1]);
        }),
        // Its widths disagree with the data.
        "pentaho/Fixed Input - fixed length reading .ktr" => case.reads_with(survey, |rows| {
            assert!(!rows.is_empty() && refused(rows).len() == rows.len(), "{rows:?}");
        }),
        "pentaho/CSV Input - Reading customer data with error logging.ktr" => {
            case.reads_with(data("pentaho/files/customers-100-with-errors.txt"), |rows| {
                // The damage to record 87, a zip of `18,00`, leaves a whole number.
                assert_eq!((rows.len(), refused(rows)), (100, vec![3, 18, 66]));
                let first =
                    "zip: Some(13520), city: Some(\"oem-city\"), birthdate: Some(1954-02-07)";
                assert!(rows[0].contains(first), "{}", rows[0]);
            });
        }
        "BadData" => case.reads_with(data("datastage/BadData.dat"), |rows| {
            assert_eq!((rows.len(), refused(rows)), (10, vec![]));
            let second = "c_big_int: 2, c_bit: 202, c_char: \"v bad data\", c_date: \"2001-13-32\"";
            assert_eq!(rows[1], second);
        }),
        "powercenter/Pseudossn-excerpt.xml" => case.reads_with([b'7'; 500], |rows| {
            assert_eq!(rows[0].matches(": Some(").count(), 66, "{rows:?}");
        }),
        "EMP_REC_TYPE_L" => {
            case.says(&["LINESEQUENTIAL = \"YES\""]).reads_with([b'1'; 115], |rows| {
                let both = "bal: Some(11111.11), ws_lv_prior_yr_bal_rdf: Some(\"1111111\")";
                assert!(rows[0].contains(both), "{rows:?}");
            })
        }
        _ => {}
    }
}

/// The numbers of the bad records.
fn refused(rows: &[&str]) -> Vec<usize> {
    (1..=rows.len()).filter(|number| rows[number - 1].starts_with("error")).collect()
}
