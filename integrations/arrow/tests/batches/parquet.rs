//! Parquet files, as pyarrow reads them. `FLATFILE_PYTHON` names a Python that has it.

use flatfile::FlatFile;
use flatfile_arrow::{Batches, schema};
use std::path::Path;
use std::process::{Command, Output};

const EXTRACT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data/policies.ebcdic");

fn run_example(input: &Path, output: &Path) -> Output {
    let example = std::env::current_exe().unwrap().with_file_name("../examples/parquet");
    Command::new(example).args([input, output]).output().expect("`cargo test` builds the examples")
}

fn rows_by_pyarrow(path: &Path) -> String {
    let script = "import sys, pyarrow.parquet as parquet\n\
                  for row in parquet.read_table(sys.argv[1]).to_pylist(): print(list(row.values()))";
    let python = std::env::var_os("FLATFILE_PYTHON").unwrap_or("python3".into());
    let output =
        Command::new(python).args(["-X", "utf8", "-c", script]).arg(path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs pyarrow"]
fn pyarrow_reads_the_values_that_the_example_converts() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("policies.parquet");
    assert_eq!(run_example(EXTRACT.as_ref(), &output).stdout, b"Wrote 3 rows.\n");
    let expected = "\
[7001, 'Marta Ødegård', 'A', datetime.date(2024, 1, 31), Decimal('1250.50'), 3]
[7002, 'Quay & Sons, Ltd', 'L', datetime.date(2023, 11, 5), Decimal('-99.00'), 12]
[7003, 'Ines Peña', 'A', datetime.date(2022, 6, 30), None, 0]
";
    assert_eq!(rows_by_pyarrow(&output), expected);
}

#[test]
fn the_example_leaves_no_file_after_a_bad_record() {
    let folder = tempfile::tempdir().unwrap();
    let (input, mut bytes) = (folder.path().join("bad.ebcdic"), std::fs::read(EXTRACT).unwrap());
    bytes[50] = 0xC1;
    std::fs::write(&input, bytes).unwrap();
    let output = run_example(&input, &folder.path().join("bad.parquet"));
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("bad.ebcdic: record 2 at offset 50: field `POL-NUMBER`"), "{message}");
    assert_eq!((output.status.code(), folder.path().read_dir().unwrap().count()), (Some(1), 1));
}

#[test]
#[ignore = "needs pyarrow"]
fn pyarrow_reads_variants_and_lists() {
    #[derive(FlatFile)]
    enum Line {
        #[flatfile(tag = "A")]
        Sizes { sizes: [u8; 2], at: jiff::civil::DateTime },
        #[flatfile(tag = "B")]
        End,
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    let mut writer =
        ::parquet::arrow::ArrowWriter::try_new(file.as_file(), schema::<Line>(), None).unwrap();
    for batch in Batches::new(Line::reader(&b"B\nA,1,2,9999-12-31T23:59:59\nB\n"[..])) {
        writer.write(&batch.unwrap()).unwrap();
    }
    writer.close().unwrap();
    let expected = "\
['End', None]
['Sizes', {'sizes': [1, 2], 'at': datetime.datetime(9999, 12, 31, 23, 59, 59)}]
['End', None]
";
    assert_eq!(rows_by_pyarrow(file.path()), expected);
}
