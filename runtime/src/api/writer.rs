//! The blocking writer.

use super::Setup;
use super::writer_core::Core;
use crate::io::{Compression, Replacement, Retrying, Rollback, Target, Urgency};
use crate::read::Hooks;
use crate::write::Encoder;
use crate::{Error, FlatFile, Group, Options, Result};
use std::fmt::{self, Debug, Formatter};
use std::fs::File;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::Path;

/// Writes records of type `T`. It buffers for itself, and must be [finished](Writer::finish).
///
/// Whatever it writes reads back equal. A record that the layout cannot carry is refused, leaves
/// no bytes, and does not stop the writer.
#[must_use = "a writer must be finished"]
pub struct Writer<'h, T, W: Write = File> {
    outlet: Outlet<'h, W>,
    record: PhantomData<fn() -> T>,
}

/// The part of a writer that cleans up when dropped.
struct Outlet<'h, W: Write> {
    core: Core<'h>,
    /// Absent once finished.
    destination: Option<Retrying<W>>,
    replacement: Option<Replacement>,
    /// Present when appending to a regular file.
    rollback: Option<Rollback>,
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Writes a file that replaces `path` only when [`Writer::finish`] succeeds. Symbolic links
    /// are followed and permissions kept. Pipes and devices are written directly.
    pub fn create(self, path: impl AsRef<Path>) -> Result<Writer<'h, T>> {
        let (path, Options { setup, hooks, .. }) = (path.as_ref(), self);
        let open = || {
            let core = Core::new(
                &setup,
                hooks,
                Compression::choose(setup.io.compression, Some(path))?,
                Some(path),
            )?;
            Ok(Writer::to_target(core, Target::create(path, &setup.io)?))
        };
        open().map_err(|error: Error| error.in_file(Some(&path.into())))
    }

    /// Writes to any `io::Write`.
    pub fn writer<W: Write>(self, destination: W) -> Result<Writer<'h, T, W>> {
        let core = Core::new(&self.setup, self.hooks, self.setup.io.stream_compression()?, None)?;
        Ok(Writer::new(core, Retrying::new(destination), None))
    }
}

impl<'h, T: FlatFile> Writer<'h, T> {
    pub(super) fn to_target(core: Core<'h>, target: Target) -> Self {
        Writer::new(core, target.file, target.replacement)
    }

    /// Leaves only whole rows and whole gzip members in the file, wherever the writing stops.
    pub(super) fn appending(mut self, path: &Path) -> Self {
        self.outlet.core.packer.end_members();
        self.outlet.rollback = Rollback::of(path);
        self
    }
}

impl<'h, T: FlatFile, W: Write> Writer<'h, T, W> {
    fn new(core: Core<'h>, destination: Retrying<W>, replacement: Option<Replacement>) -> Self {
        Writer {
            outlet: Outlet { core, destination: Some(destination), replacement, rollback: None },
            record: PhantomData,
        }
    }

    /// With the declared options. A failure waits for the first use.
    pub(crate) fn with_defaults(destination: W) -> Self {
        let core = Core::new(&Setup::of::<T>(), Hooks::default(), Compression::None, None)
            .unwrap_or_else(Core::failed);
        Writer::new(core, Retrying::new(destination), None)
    }

    /// Writes a record. `U` is `T` with any lifetimes, so a record lent by a reader fits.
    #[inline]
    pub fn write<U: FlatFile<Record<'static> = T::Record<'static>>>(
        &mut self,
        record: &U,
    ) -> Result<()> {
        let encoder = self.outlet.core.encoder()?;
        encoder.write(record)?;
        if encoder.is_full() { self.outlet.send(Urgency::Whenever) } else { Ok(()) }
    }

    /// Fills in the `totals` of a tree's records, and writes them all or else none.
    pub fn write_group<G: Group<Of = T>>(&mut self, group: &mut G) -> Result<()> {
        let encoder = self.outlet.core.encoder()?;
        encoder.write_group(group)?;
        if encoder.is_full() { self.outlet.send(Urgency::Whenever) } else { Ok(()) }
    }

    /// Writes one of the lines that a reader drops: those of `skip_rows`, `skip_after_header` and
    /// `footer_rows`, each in its turn, or a comment, which stands below the header. Too many or
    /// too few is an error. Under `skip_until` or `header = "comment"`, the lines before the first
    /// record stand above the header. Under `footer_from`, a line that starts so opens the footer.
    pub fn write_line(&mut self, line: &str) -> Result<()> {
        let encoder = self.outlet.core.encoder()?;
        encoder.write_line(line)?;
        if encoder.is_full() { self.outlet.send(Urgency::Whenever) } else { Ok(()) }
    }

    /// Writes the bytes of `skip_bytes`, before anything else, or of `footer_bytes`, after all
    /// else. Each may come in several pieces, and too many or too few is an error. The footer is
    /// passed on only by [`finish`](Writer::finish).
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.outlet.core.encoder()?.write_bytes(bytes)
    }

    /// Sets the `totals` fields of a control record to what they must be if it is written next.
    pub fn fill_totals<U: FlatFile<Record<'static> = T::Record<'static>>>(
        &mut self,
        record: &mut U,
    ) -> Result<()> {
        self.outlet.core.encoder()?.fill_totals(record)
    }

    /// The number of records written so far.
    pub fn records(&self) -> u64 {
        self.outlet.core.records()
    }

    /// How many rows and values have left the fast path, for tests and the benchmark.
    #[doc(hidden)]
    pub fn __detours(&self) -> u64 {
        self.outlet.core.detours()
    }

    /// Passes on all that has been written. A file from `create` still appears only on `finish`.
    pub fn flush(&mut self) -> Result<()> {
        self.outlet.core.encoder()?.begin_early()?;
        self.outlet.send(Urgency::Flush)
    }

    /// Checks that the file is complete, flushes it, and returns the destination.
    pub fn finish(mut self) -> Result<W> {
        let outlet = &mut self.outlet;
        let outcome = outlet
            .core
            .encoder()
            .and_then(Encoder::finish)
            .and_then(|()| outlet.send(Urgency::Finish));
        let destination = outlet.destination.take().expect("only `finish` takes the destination");
        outcome?;
        outlet
            .replacement
            .take()
            .map_or(Ok(()), Replacement::commit)
            .map_err(|error| outlet.core.fail(error))?;
        Ok(destination.inner)
    }
}

impl<W: Write> Outlet<'_, W> {
    #[inline(never)]
    fn send(&mut self, urgency: Urgency) -> Result<()> {
        self.try_send(urgency).map_err(|error| {
            let error = self.roll_back(error);
            self.core.fail(error)
        })
    }

    fn try_send(&mut self, urgency: Urgency) -> io::Result<()> {
        let Some(destination) = &mut self.destination else { return Ok(()) };
        let bytes = self.core.take(urgency)?;
        if let Some(rollback) = &mut self.rollback {
            rollback.look(destination.bytes_written)?;
        }
        destination.write_all(bytes)?;
        if urgency != Urgency::Whenever {
            destination.flush()?;
            if let Some(rollback) = &mut self.rollback {
                rollback.keep(destination.bytes_written);
            }
        }
        Ok(())
    }

    /// Gives back the error, which says so if half a record may be left in the file.
    fn roll_back(&self, error: io::Error) -> io::Error {
        let (Some(rollback), Some(destination)) = (&self.rollback, &self.destination) else {
            return error;
        };
        let Err(cause) = rollback.undo(destination.bytes_written) else { return error };
        let message = format!("{error}; part of a record may be left in the file: {cause}");
        io::Error::new(error.kind(), message)
    }
}

impl<W: Write> Drop for Outlet<'_, W> {
    fn drop(&mut self) {
        let Some(destination) = &mut self.destination else { return };
        if std::thread::panicking() {
            // A gzip file that has just been started needs a member, if only an empty one.
            if self.rollback.is_some() && !self.core.has_failed() {
                let member = self.core.packer.pack(&[], Urgency::Finish);
                _ = member.and_then(|member| destination.write_all(member));
            }
            return;
        } else if self.replacement.is_some() {
            return self.core.warn_unfinished("the file has not been written");
        }
        let is_sent = !self.core.has_failed() && self.send(Urgency::Flush).is_ok();
        self.core.warn_unfinished(if is_sent {
            "its output may be incomplete"
        } else {
            "some of its output is lost"
        });
    }
}

impl<T: FlatFile, W: Write> Debug for Writer<'_, T, W> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Writer")
            .field("record", &T::LAYOUT.name)
            .field("records", &self.records())
            .finish_non_exhaustive()
    }
}
