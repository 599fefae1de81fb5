//! The writer for tokio's destinations.

use super::writer_core::Core;
use crate::io::Urgency;
use crate::{FlatFile, Group, Options, Result};
use std::collections::VecDeque;
use std::fmt::{self, Debug, Formatter};
use std::future::poll_fn;
use std::io;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll};
use tokio::io::AsyncWrite;

/// Writes records of type `T` to tokio's `AsyncWrite`, with the bytes of a
/// [`Writer`](crate::Writer).
///
/// If the future of `write`, `write_group`, `write_line` or `write_bytes` is dropped before it is
/// ready, nothing of what it was given has been written.
#[must_use = "a writer must be finished"]
pub struct AsyncWriter<'h, T, W> {
    destination: W,
    outlet: AsyncOutlet<'h>,
    record: PhantomData<fn() -> T>,
}

struct AsyncOutlet<'h> {
    core: Core<'h>,
    unsent: VecDeque<u8>,
    is_finished: bool,
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Writes to tokio's `AsyncWrite`.
    pub fn async_writer<W: AsyncWrite + Unpin>(
        self,
        destination: W,
    ) -> Result<AsyncWriter<'h, T, W>> {
        let core = Core::new(&self.setup, self.hooks, self.setup.io.stream_compression()?, None)?;
        Ok(AsyncWriter {
            destination,
            outlet: AsyncOutlet { core, unsent: VecDeque::new(), is_finished: false },
            record: PhantomData,
        })
    }
}

impl<T: FlatFile, W: AsyncWrite + Unpin> AsyncWriter<'_, T, W> {
    /// As [`Writer::write`](crate::Writer::write).
    pub async fn write<U: FlatFile<Record<'static> = T::Record<'static>>>(
        &mut self,
        record: &U,
    ) -> Result<()> {
        self.make_room().await?;
        self.outlet.core.encoder()?.write(record)
    }

    /// As [`Writer::write_group`](crate::Writer::write_group).
    pub async fn write_group<G: Group<Of = T>>(&mut self, group: &mut G) -> Result<()> {
        self.make_room().await?;
        self.outlet.core.encoder()?.write_group(group)
    }

    /// As [`Writer::write_line`](crate::Writer::write_line).
    pub async fn write_line(&mut self, line: &str) -> Result<()> {
        self.make_room().await?;
        self.outlet.core.encoder()?.write_line(line)
    }

    /// As [`Writer::write_bytes`](crate::Writer::write_bytes).
    pub async fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.make_room().await?;
        self.outlet.core.encoder()?.write_bytes(bytes)
    }

    /// As [`Writer::fill_totals`](crate::Writer::fill_totals).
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

    /// Passes on all that has been written.
    pub async fn flush(&mut self) -> Result<()> {
        self.outlet.core.encoder()?.begin_early()?;
        self.send(Urgency::Flush).await
    }

    /// Checks that the file is complete, flushes it, and returns the destination, which is not
    /// shut down.
    pub async fn finish(mut self) -> Result<W> {
        self.outlet.is_finished = true;
        self.outlet.core.encoder()?.finish()?;
        self.send(Urgency::Finish).await?;
        Ok(self.destination)
    }

    async fn make_room(&mut self) -> Result<()> {
        if self.outlet.core.encoder()?.is_full() || !self.outlet.unsent.is_empty() {
            self.send(Urgency::Whenever).await
        } else {
            Ok(())
        }
    }

    async fn send(&mut self, urgency: Urgency) -> Result<()> {
        self.try_send(urgency).await.map_err(|error| self.outlet.core.fail(error))
    }

    /// If this is dropped midway, the rest stays in `unsent` for the next call.
    async fn try_send(&mut self, urgency: Urgency) -> io::Result<()> {
        let AsyncOutlet { core, unsent, .. } = &mut self.outlet;
        let mut destination = Pin::new(&mut self.destination);
        unsent.extend(core.take(urgency)?);
        while !unsent.is_empty() {
            let bytes = unsent.as_slices().0;
            match patiently(|context| destination.as_mut().poll_write(context, bytes)).await? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                count => drop(unsent.drain(..count)),
            }
        }
        if urgency != Urgency::Whenever {
            patiently(|context| destination.as_mut().poll_flush(context)).await?;
        }
        Ok(())
    }
}

/// Polls until there is an outcome other than an interruption.
async fn patiently<T>(
    mut poll: impl FnMut(&mut Context<'_>) -> Poll<io::Result<T>>,
) -> io::Result<T> {
    loop {
        match poll_fn(&mut poll).await {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

impl Drop for AsyncOutlet<'_> {
    fn drop(&mut self) {
        if !self.is_finished && !std::thread::panicking() {
            self.core.warn_unfinished("what it had buffered is lost");
        }
    }
}

impl<T: FlatFile, W> Debug for AsyncWriter<'_, T, W> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("AsyncWriter")
            .field("record", &T::LAYOUT.name)
            .field("records", &self.outlet.core.records())
            .finish_non_exhaustive()
    }
}
