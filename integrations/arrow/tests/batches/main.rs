//! Batches, through the public API.

mod errors;
mod nesting;
mod options;
mod parquet;
mod support;
mod types;
