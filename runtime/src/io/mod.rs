//! Files, pipes and archives. Nothing here knows of rows.

mod compression;
#[cfg(feature = "gzip")]
mod gunzip;
mod options;
mod packer;
mod pipe;
#[cfg(feature = "rayon")]
mod random_access;
mod retrying;
mod rollback;
mod source;
mod tail;
mod target;
#[cfg(feature = "zip")]
mod unzip;
#[cfg(feature = "zip")]
mod zip_listing;
#[cfg(feature = "zip")]
mod zip_writer;

pub use compression::Compression;
pub(crate) use options::IoOptions;
pub(crate) use packer::{Packer, Urgency};
#[cfg(feature = "rayon")]
pub(crate) use random_access::RandomAccess;
pub(crate) use retrying::Retrying;
pub(crate) use rollback::Rollback;
pub(crate) use source::Source;
pub(crate) use tail::read_tail;
pub(crate) use target::{Replacement, Target};
