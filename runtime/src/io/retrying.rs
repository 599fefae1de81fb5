//! A reader or writer that is tried again when interrupted, and waited for if it is a timed pipe.

use super::IoOptions;
use super::pipe::{self, TimedPipe, Waiter};
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Instant;

pub(crate) struct Retrying<T> {
    pub inner: T,
    waiter: Option<Waiter>,
    /// A byte that arrived while waiting for the other end.
    early: Option<u8>,
    pub bytes_read: u64,
    pub bytes_written: u64,
}

impl<T> Retrying<T> {
    pub fn new(inner: T) -> Retrying<T> {
        Retrying { inner, waiter: None, early: None, bytes_read: 0, bytes_written: 0 }
    }

    fn retry<U>(&mut self, mut action: impl FnMut(&mut T) -> io::Result<U>) -> io::Result<U> {
        let mut stalled_since = None;
        loop {
            match (action(&mut self.inner), &self.waiter) {
                (Err(error), _) if error.kind() == ErrorKind::Interrupted => {}
                (Err(error), Some(waiter)) if error.kind() == ErrorKind::WouldBlock => {
                    waiter.wait(*stalled_since.get_or_insert_with(Instant::now))?
                }
                (outcome, _) => return outcome,
            }
        }
    }
}

impl Retrying<File> {
    pub fn open(
        path: &Path,
        options: &OpenOptions,
        is_reading: bool,
        how: &IoOptions,
    ) -> io::Result<Self> {
        let has_timeout = how.connect_timeout.or(how.read_timeout).is_some();
        if has_timeout
            && let Some(TimedPipe { file, waiter, early }) = pipe::open(path, is_reading, how)?
        {
            return Ok(Retrying { waiter: Some(waiter), early, ..Retrying::new(file) });
        }
        options.open(path).map(Retrying::new)
    }
}

impl<T: Read> Read for Retrying<T> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = match (room.first_mut(), self.early) {
            (Some(first), Some(byte)) => {
                (*first, self.early) = (byte, None);
                1
            }
            _ => self.retry(|inner| inner.read(room))?,
        };
        self.bytes_read += count as u64;
        if count <= room.len() {
            Ok(count)
        } else {
            Err(io::Error::other("the source claims more bytes than it was asked for"))
        }
    }
}

impl<T: Write> Write for Retrying<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.retry(|inner| inner.write(bytes))?;
        self.bytes_written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Write::flush)
    }
}
