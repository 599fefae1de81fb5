//! Reads delimited and fixed-width files as Apache Arrow record batches.
//!
//! Any type that derives [`FlatFile`](trait@flatfile::FlatFile) has a [`schema`], and [`Batches`]
//! turns its reader into a `RecordBatchReader`.
//!
//! ```
//! use flatfile::FlatFile;
//! use flatfile_arrow::Batches;
//! use flatfile_arrow::arrow::array::AsArray;
//! use flatfile_arrow::arrow::datatypes::UInt32Type;
//!
//! #[derive(FlatFile)]
//! struct Stock<'a> { item: &'a str, count: u32 }
//!
//! for batch in Batches::new(Stock::reader(&b"tea,4\nfigs,12\n"[..])) {
//!     assert_eq!(batch?["count"].as_primitive::<UInt32Type>().values(), &[4, 12]);
//! }
//! # Ok::<(), flatfile_arrow::arrow::error::ArrowError>(())
//! ```
//!
#![doc = include_str!("../types.md")]

mod batches;
mod builder;
mod columns;
mod convert;
mod sink;
mod types;

pub use arrow;
pub use batches::{Batches, schema};
