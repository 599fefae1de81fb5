//! The reader of batches.

use crate::columns::{Columns, ROOT};
use crate::sink::Sink;
use arrow::array::{AsArray, RecordBatch, RecordBatchOptions, RecordBatchReader};
use arrow::datatypes::{Schema, SchemaRef};
use arrow::error::ArrowError;
use flatfile::__outline::{Outline, locate};
use flatfile::{Error, FlatFile, Reader};
use std::fmt::{self, Debug, Formatter};
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

const DEFAULT_BATCH_SIZE: usize = 8192;

/// It bounds memory where records are long, and keeps Arrow's offsets within their 32 bits.
const MOST_WEIGHT: usize = 64 << 20;

/// The schema of `T`'s batches. The crate's page lists [the types](crate#arrows-types).
pub fn schema<T: FlatFile>() -> SchemaRef {
    schema_of(&mut Columns::new(&Outline::of(T::LAYOUT)))
}

fn schema_of(columns: &mut Columns) -> SchemaRef {
    Arc::new(Schema::new(columns.root().fields.clone()))
}

/// Gives a [`Reader`]'s records as batches, with the same values, checks, warnings and rejects.
///
/// A bad record ends its batch, so that records and errors come in the order of the file, and
/// reading can go on as the `Reader` would. The error is an [`ArrowError::ExternalError`] that
/// holds the [`flatfile::Error`].
pub struct Batches<'h, T, R = File> {
    reader: Reader<'h, T, R>,
    sink: Sink,
    schema: SchemaRef,
    batch_size: usize,
    /// The error that follows the last batch.
    pending: Option<Error>,
}

impl<'h, T: FlatFile, R: Read> Batches<'h, T, R> {
    /// Takes the records that the reader has yet to give.
    pub fn new(reader: Reader<'h, T, R>) -> Self {
        let mut columns = Columns::new(&Outline::of(T::LAYOUT));
        let (schema, sink) = (schema_of(&mut columns), Sink::new(columns));
        Batches { reader, sink, schema, batch_size: DEFAULT_BATCH_SIZE, pending: None }
    }

    /// Sets the most rows in a batch, which is 8,192 by default and 1 at least. A batch also ends
    /// once it has 64 MiB of text and lists.
    #[must_use]
    pub fn with_batch_size(mut self, rows: usize) -> Self {
        self.batch_size = rows.max(1);
        self
    }

    /// Keeps only the columns of these names, in this order. The others are still read and checked.
    pub fn with_columns(
        mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, ArrowError> {
        let names = Vec::from_iter(names);
        self.sink.columns.select(&Vec::from_iter(names.iter().map(AsRef::as_ref)))?;
        self.schema = schema_of(&mut self.sink.columns);
        Ok(self)
    }

    /// The reader, to ask for its progress or its footer.
    pub fn reader(&self) -> &Reader<'h, T, R> {
        &self.reader
    }

    /// Reads up to a batch or an error, and says how many good rows that gave.
    fn fill(&mut self) -> usize {
        let mut rows = 0;
        self.sink.weight = 0;
        while rows < self.batch_size && self.sink.weight < MOST_WEIGHT {
            match self.reader.read() {
                Ok(Some(record)) => record.__write(&mut self.sink),
                Ok(None) => break,
                Err(error) => {
                    self.pending = Some(error);
                    break;
                }
            }
            if let Some((column, error)) = self.sink.fault.take() {
                let name = self.sink.columns.path(ROOT, column).unwrap_or_default().join(".");
                self.pending = Some(locate(&self.reader, &name, error));
                break;
            }
            rows += 1;
        }
        rows
    }

    /// Empties the columns, whose last row is a stand-in if it had a fault.
    fn take_batch(&mut self, rows: usize) -> Result<RecordBatch, ArrowError> {
        let records = self.sink.columns.finish(ROOT)?.slice(0, rows);
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        let columns = records.as_struct().columns().to_vec();
        RecordBatch::try_new_with_options(self.schema.clone(), columns, &options)
    }
}

impl<T: FlatFile, R: Read> Iterator for Batches<'_, T, R> {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Result<RecordBatch, ArrowError>> {
        if self.pending.is_none() {
            let rows = self.fill();
            let batch = self.take_batch(rows);
            if rows > 0 {
                return Some(batch);
            }
        }
        self.pending.take().map(|error| Err(ArrowError::ExternalError(Box::new(error))))
    }
}

impl<T: FlatFile, R: Read> RecordBatchReader for Batches<'_, T, R> {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

impl<T: FlatFile, R: Read> Debug for Batches<'_, T, R> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Batches")
            .field("reader", &self.reader)
            .field("batch_size", &self.batch_size)
            .finish_non_exhaustive()
    }
}
