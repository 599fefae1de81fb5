//! Taking back what a failed append has written.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

pub(crate) struct Rollback {
    /// A handle of its own, since Windows does not let one that appends shorten the file.
    file: File,
    /// The length to go back to.
    kept: u64,
    /// The length of the file, less the bytes that this writer has sent.
    foreign: u64,
}

impl Rollback {
    /// There is none for a pipe, a device, or a file that may only grow.
    pub fn of(path: &Path) -> Option<Rollback> {
        let len = path.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        let file = OpenOptions::new().write(true).open(path).ok()?;
        Some(Rollback { file, kept: len, foreign: len })
    }

    /// Comes before each write, so that what others have appended meanwhile is kept.
    pub fn look(&mut self, sent: u64) -> io::Result<()> {
        let len = self.file.metadata()?.len();
        if len != self.foreign.wrapping_add(sent) {
            (self.kept, self.foreign) = (len, len.wrapping_sub(sent));
        }
        Ok(())
    }

    /// Keeps all that has been sent, whatever happens later.
    pub fn keep(&mut self, sent: u64) {
        self.kept = self.foreign.wrapping_add(sent);
    }

    /// Shortens the file, unless somebody else has written to it since the last look.
    pub fn undo(&self, sent: u64) -> io::Result<()> {
        if self.file.metadata()?.len() != self.foreign.wrapping_add(sent) {
            return Err(io::Error::other("something else is writing to it"));
        }
        self.file.set_len(self.kept)
    }
}
