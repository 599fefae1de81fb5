//! Named pipes with timeouts. Waiting is done by polling, so no thread is ever left behind.

use super::IoOptions;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Instant;

pub(super) use platform::{Waiter, open};

/// A pipe that never blocks, and whose other end has been opened.
pub(super) struct TimedPipe {
    pub file: File,
    pub waiter: Waiter,
    /// A byte that arrived while waiting for the other end.
    pub early: Option<u8>,
}

#[cfg(unix)]
mod platform {
    use super::*;
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::io::Errno;
    use std::io::{ErrorKind, Read};
    use std::os::unix::fs::FileTypeExt;
    use std::time::Duration;

    /// Nothing signals that the other end has opened a pipe, so that is asked this often.
    const CONNECT_INTERVAL: Duration = Duration::from_millis(5);

    /// On macOS `poll` does not tell that the other end has closed, but the next read or write
    /// does.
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
    pub(in crate::io) fn open(
        path: &Path,
        is_reading: bool,
        how: &IoOptions,
    ) -> io::Result<Option<TimedPipe>> {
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
        Ok(Some(TimedPipe { file: pipe, waiter, early }))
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

    pub(in crate::io) fn open(_: &Path, _: bool, _: &IoOptions) -> io::Result<Option<TimedPipe>> {
        Err(crate::Error::options(
            "`connect_timeout` and `read_timeout` need Unix named pipes, which this platform lacks",
        )
        .into())
    }
}
