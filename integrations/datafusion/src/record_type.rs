//! A record type as plain data, so that plans and codecs need not be generic.

use crate::object::Object;
use datafusion::arrow::datatypes::SchemaRef;
use datafusion::arrow::error::ArrowError;
use datafusion::arrow::record_batch::RecordBatch;
use datafusion::error::{DataFusionError, Result};
use flatfile::{FlatFile, Layout, Part};
use flatfile_arrow::Batches;
use std::path::Path;

pub type BoxedBatches = Box<dyn Iterator<Item = Result<RecordBatch>> + Send>;

/// What to read of a file, and how.
pub struct Request {
    pub part: Option<Part>,
    pub columns: Vec<String>,
    pub batch_size: usize,
}

/// Its functions block.
#[derive(Clone)]
pub struct RecordType {
    pub layout: &'static Layout,
    pub schema: SchemaRef,
    pub can_split: fn(&str) -> bool,
    pub split: fn(Object, usize) -> Result<Vec<Part>>,
    pub read: fn(Object, Request) -> Result<BoxedBatches>,
}

impl RecordType {
    pub fn of<T: FlatFile + 'static>() -> RecordType {
        RecordType {
            layout: T::LAYOUT,
            schema: flatfile_arrow::schema::<T>(),
            can_split: |name| T::options().__can_split(Path::new(name)),
            split: |file, count| {
                T::options().split_from(file.name(), file, count).map_err(external)
            },
            read: read::<T>,
        }
    }
}

fn read<T: FlatFile + 'static>(file: Object, request: Request) -> Result<BoxedBatches> {
    let reader = match request.part {
        Some(part) => T::options().open_part_from(file.name(), file, part),
        None => T::options().open_from(file.name(), file),
    };
    let batches = Batches::new(reader.map_err(external)?)
        .with_batch_size(request.batch_size)
        .with_columns(request.columns)?;
    Ok(Box::new(batches.map(|batch| {
        batch.map_err(|error| match error {
            ArrowError::ExternalError(ours) => DataFusionError::External(ours),
            error => error.into(),
        })
    })))
}

fn external(error: flatfile::Error) -> DataFusionError {
    DataFusionError::External(Box::new(error))
}
