//! The public entry points: thin drivers that move bytes into `read` and out of `write`.

mod append;
#[cfg(feature = "tokio")]
mod async_reader;
#[cfg(feature = "tokio")]
mod async_writer;
mod block_builder;
mod block_reader;
mod options;
#[cfg(feature = "__outline")]
pub mod outline;
mod pacing;
#[cfg(feature = "rayon")]
mod parallel;
mod parts;
mod reader;
mod record_decoder;
#[cfg(feature = "__sample")]
pub mod sample;
mod shares;
mod writer;
mod writer_core;

pub use options::Options;
use options::Setup;
pub use parts::Part;
pub use reader::Reader;
pub use record_decoder::Progress;
pub use writer::Writer;
#[cfg(feature = "tokio")]
pub use {async_reader::AsyncReader, async_writer::AsyncWriter};
