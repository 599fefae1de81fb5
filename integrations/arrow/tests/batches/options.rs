//! The size of batches, and the choice of columns.

use crate::support::rows_of;
use arrow::array::RecordBatchReader;
use flatfile::FlatFile;
use flatfile_arrow::Batches;

#[derive(FlatFile)]
struct Row<'a> {
    id: u32,
    text: &'a str,
}

fn batches(file: &str) -> Batches<'static, Row<'static>, &[u8]> {
    Batches::new(Row::reader(file.as_bytes()))
}

fn sizes(batches: impl RecordBatchReader) -> Vec<usize> {
    batches.map(|batch| batch.unwrap().num_rows()).collect()
}

#[test]
fn batches_have_the_size_that_is_asked_for() {
    let file = "1,a\n".repeat(10_000);
    assert_eq!(sizes(batches(&file)), [8192, 1808]);
    assert_eq!(sizes(batches(&file).with_batch_size(5000)), [5000, 5000]);
    assert_eq!(sizes(batches(&file).with_batch_size(usize::MAX)), [10_000]);
    assert_eq!(sizes(batches("")), [0; 0]);
}

#[test]
fn long_records_end_a_batch_early() {
    let file = format!("1,{}\n", "x".repeat(8 << 20)).repeat(9);
    assert_eq!(sizes(batches(&file)), [8, 1]);
}

#[test]
fn columns_come_in_the_order_that_they_are_named() {
    let mut swapped = batches("1,a\n").with_columns(["text", "id"]).unwrap();
    assert_eq!(swapped.schema().field(0).name(), "text");
    assert_eq!(rows_of(&swapped.next().unwrap().unwrap()), ["a|1"]);
    assert_eq!(sizes(batches("1,a\n2,b\n").with_columns([""; 0]).unwrap()), [2]);
}

#[test]
fn an_unknown_or_repeated_column_is_refused() {
    let refusal = |names: [&str; 2]| batches("").with_columns(names).unwrap_err().to_string();
    assert!(refusal(["id", "Text"]).ends_with(r#"no column "Text" among ["id", "text"]"#));
    assert!(refusal(["id", "id"]).ends_with(r#"the column "id" is named twice"#));
}
