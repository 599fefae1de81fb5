//! Queries delimited and fixed-width files with DataFusion, in one process or on a Ballista cluster.
//!
//! A [`FlatFileTable`] has the columns of [`flatfile_arrow::schema`].
//!
//! ```no_run
//! use flatfile_datafusion::FlatFileTable;
//! use flatfile_datafusion::datafusion::{error::Result, prelude::SessionContext};
//! use std::sync::Arc;
//!
//! #[derive(flatfile::FlatFile)]
//! #[flatfile(header)]
//! struct Sale<'a> { shop: &'a str, cents: i64 }
//!
//! # async fn run() -> Result<()> {
//! let context = SessionContext::new();
//! context.register_table("sales", Arc::new(FlatFileTable::<Sale>::new(["sales/"])?))?;
//! context.sql("SELECT shop, sum(cents) FROM sales GROUP BY shop").await?.show().await
//! # }
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `default` | DataFusion's own default features, such as SQL and Parquet |
//! | `ballista` | `FlatFileCodec`, and Ballista's crates |
//!
//! Compressed files need `flatfile`'s feature `gzip` or `zip`.

#[cfg(feature = "ballista")]
mod codec;
mod locations;
mod object;
mod partitions;
mod record_type;
mod source;
mod table;

pub use table::FlatFileTable;
#[cfg(feature = "ballista")]
pub use {ballista, ballista_core, ballista_executor, ballista_scheduler, codec::FlatFileCodec};
pub use {datafusion, flatfile_arrow};

/// Makes each example on the manual's page a test.
#[cfg(all(doctest, feature = "ballista"))]
#[doc = include_str!("../../../docs/engines.md")]
mod manual {}
