//! The blocking reader.

use super::block_reader::BlockReader;
use super::record_decoder::RecordDecoder;
use super::{Progress, Setup};
use crate::io::{Retrying, Source};
use crate::raw::{Lender, lend};
use crate::read::{Gatherer, Hooks};
use crate::{FlatFile, Group, Options, Owned, Result};
use std::fmt::{self, Debug, Formatter};
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

/// Reads records of type `T`. It buffers for itself.
///
/// [`read`](Reader::read) lends records that borrow their text, and for a type with no lifetime
/// this is also an `Iterator`. After a bad record it goes on with the next; after an I/O or header
/// error, or a limit, it ends. `'h` is how long the hooks of [`Options`] borrow.
pub struct Reader<'h, T, R = File> {
    pub(super) blocks: BlockReader<R>,
    pub(super) decoder: RecordDecoder<'h>,
    record: PhantomData<fn() -> T>,
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Reads the file at `path`.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Reader<'h, T>> {
        self.open_all([path])
    }

    /// Reads the files one after another, each with its own header, footer, order and totals.
    /// All must exist; each is opened when its turn comes.
    pub fn open_all(
        self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Reader<'h, T>> {
        let paths = paths.into_iter().map(|path| path.as_ref().to_path_buf()).collect();
        Ok(Reader::new(BlockReader::open(self.setup, paths)?, self.hooks))
    }

    /// Reads a file that is kept elsewhere, such as in an object store. Errors and `file_name`
    /// fields give its `name`, whose extension says whether it is compressed.
    pub fn open_from<R: Read>(self, name: impl AsRef<Path>, source: R) -> Result<Reader<'h, T, R>> {
        Ok(Reader::new(BlockReader::named(self.setup, name.as_ref(), source)?, self.hooks))
    }

    /// Reads from any `io::Read`.
    pub fn reader<R: Read>(self, source: R) -> Result<Reader<'h, T, R>> {
        let (plan, compression) =
            (self.setup.settings.plan()?, self.setup.io.stream_compression()?);
        let source = Source::new(Retrying::new(source), compression);
        Ok(Reader::new(BlockReader::new(self.setup, Ok(plan), Some(source)), self.hooks))
    }
}

impl<'h, T: FlatFile, R: Read> Reader<'h, T, R> {
    pub(super) fn new(blocks: BlockReader<R>, hooks: Hooks<'h>) -> Self {
        Reader {
            decoder: RecordDecoder::new(&blocks.builder.framer.settings, hooks),
            blocks,
            record: PhantomData,
        }
    }

    /// With the declared options. A failure waits for the first use.
    pub(crate) fn with_defaults(source: R) -> Self {
        let setup = Setup::of::<T>();
        let plan = setup.settings.plan();
        Reader::new(
            BlockReader::new(setup, plan, Some(Source::Plain(Retrying::new(source)))),
            Hooks::default(),
        )
    }

    /// The next record, which may borrow from the reader, or `None` at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read(&mut self) -> Result<Option<T::Record<'_>>> {
        let mut reader = self;
        loop {
            if !reader.decoder.has_row(&reader.blocks.builder.block) && !reader.refill()? {
                return Ok(None);
            }
            match lend(reader) {
                Ok(outcome) => return outcome,
                Err(again) => reader = again,
            }
        }
    }

    /// Says whether there is another row.
    #[inline(never)]
    fn refill(&mut self) -> Result<bool> {
        while !self.decoder.has_row(&self.blocks.builder.block) {
            if !self.next_block()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn next_block(&mut self) -> Result<bool> {
        if self.decoder.ledger.has_ended {
            return Ok(false);
        }
        self.blocks.builder.change(|builder, _| self.decoder.ledger.close(&mut builder.block))?;
        let has_block = self.blocks.advance();
        if has_block {
            self.blocks.builder.change(|builder, _| self.decoder.open(&mut builder.block));
        }
        Ok(has_block)
    }

    /// The names in the header of the file at hand, which is read now if it has not been yet.
    /// Without a `header` there are none.
    pub fn headers(&mut self) -> Result<&[String]> {
        while !self.blocks.builder.framer.is_past_header() && self.next_block()? {}
        self.blocks.builder.headers()
    }

    /// How far reading has come, across all files.
    pub fn progress(&self) -> Progress {
        Progress {
            bytes: self.blocks.bytes_read(),
            total_bytes: self.blocks.total_bytes,
            ..self.decoder.progress(&self.blocks.builder.block)
        }
    }

    /// How many rows and values have left the fast path, for tests and the benchmark.
    #[doc(hidden)]
    pub fn __detours(&self) -> u64 {
        self.blocks.builder.framer.detours() + self.decoder.rows.scratch.detours.get()
    }

    /// The files that have been opened so far.
    pub fn files(&self) -> &[PathBuf] {
        &self.blocks.files
    }

    /// The first 100 lines that were dropped above the data: by `skip_rows`, `skip_until` or
    /// `skip_after_header`, as titles, or as the headers of pages.
    pub fn skipped_lines(&self) -> &[String] {
        &self.decoder.ledger.skipped_lines
    }

    /// The first 100 lines that were dropped below the data: as the footers of pages, by
    /// `footer_from`, or by `footer_rows` once a file has been read to its end.
    pub fn footer_lines(&self) -> &[String] {
        &self.decoder.ledger.footer_lines
    }

    /// The bytes that `skip_bytes` has dropped from the file at hand. There are none before the
    /// first read.
    pub fn skipped_bytes(&self) -> &[u8] {
        &self.decoder.ledger.skipped_bytes
    }

    /// The bytes that `footer_bytes` has dropped from the last file that was read to its end.
    pub fn footer_bytes(&self) -> &[u8] {
        &self.decoder.ledger.footer_bytes
    }
}

impl<T: FlatFile, R> Lender for Reader<'_, T, R> {
    type Loan<'r>
        = Result<Option<T::Record<'r>>>
    where
        Self: 'r;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt(&mut self) -> Option<Self::Loan<'_>> {
        self.decoder.rows.take::<T>(&self.blocks.builder.block, &mut self.decoder.ledger, None)
    }
}

impl<T: Owned, R: Read> Reader<'_, T, R> {
    /// Replaces `record` by the next one, in the memory that its `String`s and `Vec`s have. At the
    /// end it returns `false` and leaves the record alone. After an error, or a bad record that was
    /// passed over, the record is valid but unspecified.
    #[inline]
    pub fn read_into(&mut self, record: &mut T) -> Result<bool> {
        while self.decoder.has_row(&self.blocks.builder.block) || self.refill()? {
            let RecordDecoder { rows, ledger, .. } = &mut self.decoder;
            if let Some(outcome) = rows.take::<T>(&self.blocks.builder.block, ledger, Some(record))
                && let Some(next) = outcome?
            {
                *record = next;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next run of records as a tree, or `None` if the next record opens no such [`Group`].
    /// That record is left for [`read`](Reader::read).
    ///
    /// A bad record fails its whole group, and reading goes on after the group. Under
    /// [`rejects`](Options::rejects) or [`max_errors`](Options::max_errors), the whole group is
    /// passed over as one bad record.
    pub fn read_group<G: Group<Of = T>>(&mut self) -> Result<Option<G>> {
        let mut gatherer = Gatherer::new(G::__SHAPE, &self.blocks.builder.framer.settings);
        loop {
            let gathered = self
                .blocks
                .builder
                .change(|builder, _| self.decoder.gather(&mut gatherer, &mut builder.block));
            if let Some(outcome) = gathered {
                return outcome;
            } else if !self.next_block()? {
                return Ok(None);
            }
        }
    }
}

impl<T: Owned, R: Read> Iterator for Reader<'_, T, R> {
    type Item = Result<T>;

    #[inline]
    fn next(&mut self) -> Option<Result<T>> {
        self.read().transpose()
    }
}

impl<T: FlatFile, R: Read> Debug for Reader<'_, T, R> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Reader")
            .field("record", &T::LAYOUT.name)
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
