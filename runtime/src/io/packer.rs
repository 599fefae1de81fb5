//! Compressing the bytes on their way to a destination.

use super::Compression;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// Compresses into memory. An encoder completes its archive when it is dropped, and this way an
/// unfinished file never gets that ending.
#[derive(Default)]
pub(crate) struct Packer {
    compressor: Option<Box<dyn Compressor>>,
    packed: Shared,
    taken: Vec<u8>,
    /// Whether each batch of bytes becomes a gzip member of its own.
    ends_members: bool,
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
impl Compressor for super::zip_writer::ZipWriter<Shared> {
    fn finish(self: Box<Self>) -> io::Result<()> {
        self.end()
    }
}

#[cfg_attr(not(feature = "zip"), allow(unused_variables))]
fn compressor(
    compression: Compression,
    path: Option<&Path>,
    packed: &Shared,
) -> io::Result<Option<Box<dyn Compressor>>> {
    Ok(match compression {
        #[cfg(feature = "gzip")]
        Compression::Gzip => {
            Some(Box::new(flate2::write::GzEncoder::new(packed.clone(), Default::default())))
        }
        #[cfg(feature = "zip")]
        Compression::Zip => {
            let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
            let name = stem.filter(|stem| super::zip_listing::is_data(stem.as_bytes()));
            let name = name.as_deref().unwrap_or("data");
            Some(Box::new(super::zip_writer::ZipWriter::new(packed.clone(), name)?))
        }
        _ => None,
    })
}

impl Packer {
    pub fn new(compression: Compression, path: Option<&Path>) -> io::Result<Packer> {
        let packed = Shared::default();
        let compressor = compressor(compression, path, &packed)?;
        Ok(Packer { compressor, packed, ..Packer::default() })
    }

    /// Has gzip give whole members only, so that a file is sound wherever the writing stops.
    pub fn end_members(&mut self) {
        self.ends_members = self.compressor.is_some();
    }

    /// Takes in `bytes`, and gives what is ready for the file.
    pub fn pack<'b>(&'b mut self, bytes: &'b [u8], urgency: Urgency) -> io::Result<&'b [u8]> {
        if self.ends_members && self.compressor.is_none() && !bytes.is_empty() {
            self.compressor = compressor(Compression::Gzip, None, &self.packed)?;
        }
        let urgency = if self.ends_members { Urgency::Finish } else { urgency };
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

/// How much of what has been written must reach the destination now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// A compressor may hold some back.
    Whenever,
    /// All of it.
    Flush,
    /// All of it, with the end of the archive.
    Finish,
}
