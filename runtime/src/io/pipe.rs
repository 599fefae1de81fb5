//! Named pipes with timeouts. Waiting is done by polling, so no thread is ever left behind.

use super::IoOptions;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::Instant;

/// A reader or writer that is tried again when interrupted, and waited for if it is a timed pipe.
pub(crate) struct Retrying<T> {
    pub inner: T,
    waiter: Option<platform::Waiter>,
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
        let timed = if has_timeout { platform::open(path, is_reading, how)? } else { None };
        timed.map_or_else(|| options.open(path).map(Retrying::new), Ok)
    }
}

impl<T: Read> Read for Retrying<T> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = match (room.first_mut(), self.early) {
            (Some(segment), Some(byte)) => {
                (*segment, self.early) = (byte, None);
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

#[cfg(unix)]
mod platform {
    use super::*;
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::io::Errno;
    use std::os::unix::fs::FileTypeExt;
    use std::time::Duration;

    /// Nothing signals that the other end has opened a pipe, so that is asked this often.
    const CONNECT_INTERVAL: Duration = Duration::from_millis(5);

    /// On macOS `poll` does not tell that the other end has closed, but the next read or write does.
    const LONGEST_WAIT: Duration = Duration::from_millis(100);

    pub struct Waiter {
        pipe: File,
        events: PollFlags,
        timeout: Option<Duration>,
    }

    impl Waiter {
        /// Returns when it is time to try again.
        pub fn wait(&self, stalled_since: Instant) -> io::Result<()> {
            let timeout = self.timeout.unwrap_or(Duration::MAX);
            let Some(left) = timeout.checked_sub(stalled_since.elapsed()) else {
                let message = format!("the other end of the pipe has stalled for {timeout:?}");
                return Err(io::Error::new(ErrorKind::TimedOut, message));
            };
            is_ready(&self.pipe, self.events, left.min(LONGEST_WAIT)).map(drop)
        }
    }

    fn is_ready(pipe: &File, events: PollFlags, timeout: Duration) -> io::Result<bool> {
        let start = Instant::now();
        loop {
            let left = timeout.saturating_sub(start.elapsed()).try_into().ok();
            match poll(&mut [PollFd::new(pipe, events)], left.as_ref()) {
                Err(Errno::INTR) => {}
                ready => return Ok(ready? > 0),
            }
        }
    }

    /// Opens the path if it is a named pipe.
    pub fn open(
        path: &Path,
        is_reading: bool,
        how: &IoOptions,
    ) -> io::Result<Option<Retrying<File>>> {
        if !path.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo()) {
            return Ok(None);
        }
        let start = Instant::now();
        let check_time = || match how.connect_timeout {
            Some(timeout) if start.elapsed() >= timeout => Err(io::Error::new(
                ErrorKind::TimedOut,
                format!("nothing has opened the other end of the pipe in {timeout:?}"),
            )),
            _ => Ok(()),
        };
        let (access, events) = if is_reading {
            (OFlags::RDONLY, PollFlags::IN)
        } else {
            (OFlags::WRONLY, PollFlags::OUT)
        };
        let mut pipe = loop {
            match rustix::fs::open(path, access | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())
            {
                Err(Errno::NXIO) => check_time().map(|()| std::thread::sleep(CONNECT_INTERVAL))?,
                opened => break File::from(opened?),
            }
        };
        let (mut byte, mut early) = ([0], None);
        // With no writer a read gives nothing, and with a silent one it would block.
        while is_reading && early.is_none() {
            match pipe.read(&mut byte) {
                Ok(0) if is_ready(&pipe, events, CONNECT_INTERVAL)? => break,
                Ok(0) => check_time()?,
                Ok(_) => early = Some(byte[0]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            }
        }
        let waiter = Waiter { pipe: pipe.try_clone()?, events, timeout: how.read_timeout };
        Ok(Some(Retrying { waiter: Some(waiter), early, ..Retrying::new(pipe) }))
    }
}

#[cfg(not(unix))]
mod platform {
    use super::*;

    pub enum Waiter {}

    impl Waiter {
        pub fn wait(&self, _: Instant) -> io::Result<()> {
            match *self {}
        }
    }

    pub fn open(_: &Path, _: bool, _: &IoOptions) -> io::Result<Option<Retrying<File>>> {
        Err(crate::Error::options(
            "`connect_timeout` and `read_timeout` need Unix named pipes, which this platform lacks",
        )
        .into())
    }
}
