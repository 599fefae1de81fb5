//! Choosing a compression, and compressing.

use crate::{Error, Result};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// How a file is packed. By default a path's extension decides: `.gz`, `.gzip` or `.zip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// Not at all.
    None,
    /// As gzip, of one member or several. Needs the feature `gzip`.
    Gzip,
    /// As the first file of a zip archive. Needs the feature `zip`.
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

/// Compresses into memory. An encoder completes its archive when it is dropped, and this way an
/// unfinished file never gets that ending.
#[derive(Default)]
pub(crate) struct Packer {
    compressor: Option<Box<dyn Compressor>>,
    packed: Shared,
    taken: Vec<u8>,
}

trait Compressor: Write + Send {
    fn finish(self: Box<Self>) -> io::Result<()>;
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(feature = "gzip")]
impl Compressor for flate2::write::GzEncoder<Shared> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        (*self).finish().map(drop)
    }
}

#[cfg(feature = "zip")]
impl Compressor for zip::ZipWriter<zip::write::StreamWriter<Shared>> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok((*self).finish().map(drop)?)
    }
}

impl Packer {
    #[cfg_attr(not(feature = "zip"), allow(unused_variables))]
    pub fn new(compression: Compression, path: Option<&Path>) -> io::Result<Packer> {
        let packed = Shared::default();
        let compressor: Option<Box<dyn Compressor>> = match compression {
            #[cfg(feature = "gzip")]
            Compression::Gzip => {
                Some(Box::new(flate2::write::GzEncoder::new(packed.clone(), Default::default())))
            }
            #[cfg(feature = "zip")]
            Compression::Zip => {
                let mut archive = zip::ZipWriter::new_stream(packed.clone());
                // The size is not known in advance, so the entry is ready for one above 4 GiB.
                let options = zip::write::SimpleFileOptions::default()
                    .compression_method(zip::CompressionMethod::Deflated)
                    .large_file(true);
                archive.start_file(
                    path.and_then(Path::file_stem)
                        .map_or("data".into(), |stem| stem.to_string_lossy()),
                    options,
                )?;
                Some(Box::new(archive))
            }
            _ => None,
        };
        Ok(Packer { compressor, packed, taken: Vec::new() })
    }

    /// Takes in `bytes`, and gives what is ready for the file.
    pub fn pack<'b>(&'b mut self, bytes: &'b [u8], urgency: Urgency) -> io::Result<&'b [u8]> {
        let Some(compressor) = &mut self.compressor else { return Ok(bytes) };
        compressor.write_all(bytes)?;
        match urgency {
            Urgency::Whenever => {}
            Urgency::Flush => compressor.flush()?,
            Urgency::Finish => self.compressor.take().map_or(Ok(()), Compressor::finish)?,
        }
        self.taken.clear();
        std::mem::swap(
            &mut self.taken,
            &mut *self.packed.0.lock().unwrap_or_else(PoisonError::into_inner),
        );
        Ok(&self.taken)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    Whenever,
    Flush,
    Finish,
}
