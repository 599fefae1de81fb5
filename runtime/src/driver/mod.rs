//! Thin drivers that move bytes between a source or a destination and the core.

mod append;
#[cfg(feature = "tokio")]
mod async_reader;
#[cfg(feature = "tokio")]
mod async_writer;
mod feed;
mod input;
#[cfg(feature = "rayon")]
mod parallel;
mod parts;
mod reader;
mod writer;

pub use feed::Progress;
pub use parts::Part;
pub use reader::Reader;
pub use writer::Writer;
#[cfg(feature = "tokio")]
pub use {async_reader::AsyncReader, async_writer::AsyncWriter};
