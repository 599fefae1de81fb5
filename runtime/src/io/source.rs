//! The bytes of a file, after decompression.

use super::{Compression, IoOptions, Retrying};
use crate::Result;
use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

pub(crate) enum Source<R> {
    Plain(Retrying<R>),
    #[cfg(feature = "gzip")]
    Gzip(Box<super::gunzip::Members<R>>),
    #[cfg(feature = "zip")]
    Zip(Box<super::unzip::Entry<R>>),
}

impl Source<File> {
    pub fn open(path: &Path, how: &IoOptions) -> Result<Source<File>> {
        let compression = Compression::choose(how.compression, Some(path))?;
        let file = Retrying::open(path, OpenOptions::new().read(true), true, how)?;
        let metadata = file.inner.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        #[cfg(feature = "zip")]
        if compression == Compression::Zip && metadata.is_file() {
            return Ok(Source::Zip(Box::new(
                super::unzip::Entry::seek(file).map_err(|error| damaged("zip", error))?,
            )));
        }
        Ok(Source::new(file, compression))
    }
}

impl<R: Read> Source<R> {
    pub fn new(source: Retrying<R>, compression: Compression) -> Source<R> {
        match compression {
            #[cfg(feature = "gzip")]
            Compression::Gzip => Source::Gzip(Box::new(super::gunzip::Members::new(source))),
            #[cfg(feature = "zip")]
            Compression::Zip => Source::Zip(Box::new(super::unzip::Entry::stream(source))),
            _ => Source::Plain(source),
        }
    }

    /// Whether zeros have been found after a gzip member.
    pub fn is_padded(&self) -> bool {
        match self {
            #[cfg(feature = "gzip")]
            Source::Gzip(members) => members.is_padded,
            _ => false,
        }
    }

    /// What is to be said of an archive's other files, once its data has been read.
    pub fn take_warning(&mut self) -> Option<String> {
        match self {
            #[cfg(feature = "zip")]
            Source::Zip(entry) => entry.take_warning(),
            _ => None,
        }
    }

    /// The source itself, if it is not compressed.
    pub fn plain(&mut self) -> Option<&mut Retrying<R>> {
        match self {
            Source::Plain(source) => Some(source),
            #[cfg(any(feature = "gzip", feature = "zip"))]
            _ => None,
        }
    }

    /// The bytes taken from the file, before decompression.
    pub fn bytes_read(&self) -> u64 {
        match self {
            Source::Plain(source) => source.bytes_read,
            #[cfg(feature = "gzip")]
            Source::Gzip(decoder) => decoder.bytes_read(),
            #[cfg(feature = "zip")]
            Source::Zip(entry) => entry.bytes_read(),
        }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        match self {
            Source::Plain(source) => source.read(room),
            #[cfg(feature = "gzip")]
            Source::Gzip(decoder) => decoder.read(room).map_err(|error| damaged("gzip", error)),
            #[cfg(feature = "zip")]
            Source::Zip(entry) => entry.read(room).map_err(|error| damaged("zip", error)),
        }
    }
}

#[cfg(any(feature = "gzip", feature = "zip"))]
fn damaged(format: &str, error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            io::Error::new(error.kind(), format!("the {format} data is cut short"))
        }
        io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
            io::Error::new(error.kind(), format!("the {format} data is damaged: {error}"))
        }
        _ => error,
    }
}
