//! Files, pipes and archives. Nothing here knows of rows.

mod compression;
mod pipe;
mod source;
mod target;
#[cfg(feature = "zip")]
mod unzip;

pub use compression::Compression;
pub(crate) use compression::{Packer, Urgency};
pub(crate) use pipe::Patient;
pub(crate) use source::Source;
pub(crate) use target::{Replacement, Target};
