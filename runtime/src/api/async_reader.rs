//! The reader for tokio's sources.

use super::Progress;
use super::block_builder::BlockBuilder;
use super::record_decoder::RecordDecoder;
use crate::raw::{Lender, lend};
use crate::read::Gatherer;
use crate::{Compression, Error, ErrorKind, FlatFile, Group, Options, Owned, Result};
use std::fmt::{self, Debug, Formatter};
use std::future::poll_fn;
use std::io;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf};

/// Reads records of type `T` from tokio's `AsyncRead`, with the results of a
/// [`Reader`](crate::Reader).
///
/// For a type with no lifetime this is also a `Stream`.
pub struct AsyncReader<'h, T, R> {
    source: R,
    builder: BlockBuilder,
    decoder: RecordDecoder<'h>,
    bytes: u64,
    /// Whether a `read_group` waits with some records in hand, or was dropped while it did.
    is_in_group: bool,
    record: PhantomData<fn() -> T>,
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Reads from tokio's `AsyncRead`. A compressed source needs a decoder around it first.
    pub fn async_reader<R: AsyncRead + Unpin>(self, source: R) -> Result<AsyncReader<'h, T, R>> {
        let plan = self.setup.settings.plan()?;
        if self.setup.io.stream_compression()? != Compression::None {
            return Err(Error::options("`async_reader` does not decompress")
                .remedy("wrap the source in an async decoder"));
        }
        let decoder = RecordDecoder::new(&self.setup.settings, self.hooks);
        Ok(AsyncReader {
            source,
            builder: BlockBuilder::new(self.setup, Ok(plan)),
            decoder,
            bytes: 0,
            is_in_group: false,
            record: PhantomData,
        })
    }
}

impl<T: FlatFile, R: AsyncRead + Unpin> AsyncReader<'_, T, R> {
    /// The next record, which may borrow from the reader, or `None` at the end.
    ///
    /// Dropping the future before it is ready loses no record.
    pub async fn read(&mut self) -> Result<Option<T::Record<'_>>> {
        self.check_abandoned_group()?;
        let mut reader = self;
        loop {
            if !poll_fn(|context| reader.poll_row(context)).await? {
                return Ok(None);
            }
            match lend(reader) {
                Ok(outcome) => return outcome,
                Err(again) => reader = again,
            }
        }
    }

    fn check_abandoned_group(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.is_in_group) {
            return Ok(());
        }
        self.decoder.ledger.has_ended = true;
        let message =
            "a `read_group` was dropped in the middle of its group, which ends the reading";
        Err(Error::new(ErrorKind::Io, message).at(self.builder.block.place_after_rows()))
    }

    /// Says whether there is another row.
    fn poll_row(&mut self, context: &mut Context<'_>) -> Poll<Result<bool>> {
        while !self.decoder.has_row(&self.builder.block) {
            if !ready!(self.poll_block(context))? {
                return Poll::Ready(Ok(false));
            }
        }
        Poll::Ready(Ok(true))
    }

    fn poll_block(&mut self, context: &mut Context<'_>) -> Poll<Result<bool>> {
        if !self.decoder.ledger.has_ended {
            self.decoder.ledger.close(&mut self.builder.block)?;
        }
        if self.decoder.ledger.has_ended || self.builder.has_file_ended {
            return Poll::Ready(Ok(false));
        } else if self.builder.release() {
            self.decoder.open(&mut self.builder.block);
            return Poll::Ready(Ok(true));
        }
        let mut room = ReadBuf::new(self.builder.room());
        let outcome = ready!(Pin::new(&mut self.source).poll_read(context, &mut room))
            .map(|()| room.filled().len());
        if !outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
            self.bytes += *outcome.as_ref().unwrap_or(&0) as u64;
            self.builder.filled(outcome);
            self.decoder.open(&mut self.builder.block);
        }
        Poll::Ready(Ok(true))
    }

    /// As [`Reader::headers`](crate::Reader::headers).
    pub async fn headers(&mut self) -> Result<&[String]> {
        while !self.builder.framer.is_past_header()
            && poll_fn(|context| self.poll_block(context)).await?
        {}
        self.builder.headers()
    }

    /// How far reading has come.
    pub fn progress(&self) -> Progress {
        Progress { bytes: self.bytes, ..self.decoder.progress(&self.builder.block) }
    }

    /// As [`Reader::skipped_lines`](crate::Reader::skipped_lines).
    pub fn skipped_lines(&self) -> &[String] {
        &self.decoder.ledger.skipped_lines
    }

    /// As [`Reader::footer_lines`](crate::Reader::footer_lines).
    pub fn footer_lines(&self) -> &[String] {
        &self.decoder.ledger.footer_lines
    }

    /// As [`Reader::skipped_bytes`](crate::Reader::skipped_bytes).
    pub fn skipped_bytes(&self) -> &[u8] {
        &self.decoder.ledger.skipped_bytes
    }

    /// As [`Reader::footer_bytes`](crate::Reader::footer_bytes).
    pub fn footer_bytes(&self) -> &[u8] {
        &self.decoder.ledger.footer_bytes
    }
}

impl<T: Owned, R: AsyncRead + Unpin> AsyncReader<'_, T, R> {
    /// As [`Reader::read_group`](crate::Reader::read_group).
    ///
    /// Dropping the future before it is ready loses the records that it has gathered. The next read
    /// then fails, so that the rest of that group is not taken for a whole one.
    pub async fn read_group<G: Group<Of = T>>(&mut self) -> Result<Option<G>> {
        self.check_abandoned_group()?;
        let mut gatherer = Gatherer::new(G::__SHAPE, &self.builder.framer.settings);
        loop {
            if let Some(outcome) = self.decoder.gather(&mut gatherer, &mut self.builder.block) {
                return outcome;
            }
            self.is_in_group = gatherer.is_open();
            let has_block = poll_fn(|context| self.poll_block(context)).await;
            self.is_in_group = false;
            if !has_block? {
                return Ok(None);
            }
        }
    }
}

impl<T: FlatFile, R> Lender for AsyncReader<'_, T, R> {
    type Loan<'r>
        = Result<Option<T::Record<'r>>>
    where
        Self: 'r;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt(&mut self) -> Option<Self::Loan<'_>> {
        self.decoder.rows.take::<T>(&self.builder.block, &mut self.decoder.ledger, None)
    }
}

impl<T: Owned, R: AsyncRead + Unpin> futures_core::Stream for AsyncReader<'_, T, R> {
    type Item = Result<T>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        // All of a read's state is in the reader, so the future can be made anew for each poll.
        std::pin::pin!(self.get_mut().read()).poll(context).map(Result::transpose)
    }
}

impl<T: FlatFile, R: AsyncRead + Unpin> Debug for AsyncReader<'_, T, R> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("AsyncReader")
            .field("record", &T::LAYOUT.name)
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
