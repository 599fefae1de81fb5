//! Reading a file or a slice at any offset, from any thread.

use crate::raw::{Buffer, Slice};
use std::fs::File;
use std::io;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum RandomAccess<'s> {
    Slice(&'s [u8]),
    /// `start` is where in the file offset 0 is, and `end` the offset at which reading stops.
    File {
        file: &'s File,
        start: u64,
        end: u64,
    },
}

impl<'s> RandomAccess<'s> {
    pub fn end(self) -> u64 {
        match self {
            RandomAccess::Slice(bytes) => bytes.len() as u64,
            RandomAccess::File { end, .. } => end,
        }
    }

    /// The bytes of a slice, or none for a file.
    pub fn slice(self) -> &'s [u8] {
        if let RandomAccess::Slice(bytes) = self { bytes } else { &[] }
    }

    /// Makes the buffer this range. `slice` is that of `self`, as the buffer may borrow it.
    pub fn load(self, range: Range<u64>, slice: &Slice, buffer: &mut Buffer) -> io::Result<()> {
        match self {
            RandomAccess::Slice(bytes) => {
                let range = range.start as usize..range.end as usize;
                if !buffer.borrow(slice, range.clone()) {
                    buffer.set(&bytes[range]);
                }
            }
            RandomAccess::File { file, start, .. } => {
                let len = (range.end - range.start) as usize;
                buffer.truncate(0);
                read_exact_at(file, buffer.spare(len), start + range.start)?;
                buffer.filled(len);
            }
        }
        Ok(())
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, room: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, room, offset)
}

/// Elsewhere such a read would move the file's position, so the calling thread does all reading.
#[cfg(not(unix))]
fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
