//! Choosing a compression.

use crate::{Error, Result};
use std::path::Path;

/// How a file is packed. By default a path's extension decides: `.gz`, `.gzip` or `.zip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// Not at all.
    None,
    /// As gzip, of one member or several. Needs the feature `gzip`.
    Gzip,
    /// As the first file of data in a zip archive. Needs the feature `zip`.
    Zip,
}

impl Compression {
    pub(crate) fn choose(
        declared: Option<Compression>,
        path: Option<&Path>,
    ) -> Result<Compression> {
        let extension =
            path.and_then(Path::extension).map(|extension| extension.to_ascii_lowercase());
        let chosen =
            declared.unwrap_or(match extension.as_ref().and_then(|extension| extension.to_str()) {
                Some("gz" | "gzip") => Compression::Gzip,
                Some("zip") => Compression::Zip,
                _ => Compression::None,
            });
        match chosen {
            Compression::Gzip if !cfg!(feature = "gzip") => {
                Err(Error::options("gzip needs flatfile's feature `gzip`"))
            }
            Compression::Zip if !cfg!(feature = "zip") => {
                Err(Error::options("zip needs flatfile's feature `zip`"))
            }
            chosen => Ok(chosen),
        }
    }
}
