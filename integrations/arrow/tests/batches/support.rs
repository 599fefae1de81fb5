//! Batches as text, to compare with what a test spells out.

use arrow::array::RecordBatch;
use arrow::datatypes::{DataType, Field};
use arrow::util::display::{ArrayFormatter, FormatOptions};
use flatfile::FlatFile;
use flatfile_arrow::{Batches, schema};

/// Each column as `name: type`, with `?` after a type that is nullable.
pub fn types<T: FlatFile>() -> Vec<String> {
    schema::<T>().fields().iter().map(|field| named(field)).collect()
}

fn named(field: &Field) -> String {
    format!("{}: {}", field.name(), type_of(field))
}

fn type_of(field: &Field) -> String {
    let name = match field.data_type() {
        DataType::List(item) => format!("[{}]", type_of(item)),
        DataType::Struct(fields) => {
            format!("{{{}}}", Vec::from_iter(fields.iter().map(|field| named(field))).join(", "))
        }
        other => other.to_string(),
    };
    name + if field.is_nullable() { "?" } else { "" }
}

/// Each row with `|` between its columns, and `∅` for null.
pub fn rows_of(batch: &RecordBatch) -> Vec<String> {
    let options = FormatOptions::new().with_null("∅");
    let columns = batch.columns().iter().map(|column| {
        column.to_data().validate_full().unwrap();
        ArrayFormatter::try_new(column, &options).unwrap()
    });
    let columns = Vec::from_iter(columns);
    let row =
        |row| Vec::from_iter(columns.iter().map(|each| each.value(row).to_string())).join("|");
    (0..batch.num_rows()).map(row).collect()
}

/// The rows and errors of a file, which must be the same for any size of batch.
pub fn rows<T: FlatFile>(file: impl AsRef<[u8]>) -> Vec<String> {
    let [first, others @ ..] = [8192, 1, 2, 3].map(|size| {
        let batches = Batches::new(T::reader(file.as_ref())).with_batch_size(size);
        Vec::from_iter(batches.flat_map(|batch| match batch {
            Ok(batch) => rows_of(&batch),
            Err(error) => vec![flatfile_error(&error).to_string()],
        }))
    });
    others.iter().for_each(|other| assert_eq!(*other, first));
    first
}

pub fn flatfile_error(error: &arrow::error::ArrowError) -> &flatfile::Error {
    std::error::Error::source(error).unwrap().downcast_ref().unwrap()
}
