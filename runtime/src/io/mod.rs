//! Files, pipes and archives. Nothing here knows of rows.

mod compression;
mod options;
mod pipe;
mod source;
mod target;
#[cfg(feature = "zip")]
mod unzip;

pub use compression::Compression;
pub(crate) use compression::{Packer, Urgency};
pub(crate) use options::IoOptions;
pub(crate) use pipe::Retrying;
pub(crate) use source::Source;
pub(crate) use target::{Replacement, Target};
