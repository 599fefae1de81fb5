use super::Progress;
use super::feed::Tap;
use super::input::Input;
use crate::io::{Compression, Patient, Source};
use crate::ledger::Hooks;
use crate::plan::Settings;
use crate::raw::lend;
use crate::{Error, ErrorKind, FlatFile, Options, Owned, Result};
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
    pub(super) input: Input<R>,
    pub(super) tap: Tap<'h>,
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
        Ok(Reader::new(Input::open(self.settings, paths)?, self.hooks))
    }

    /// Reads from any `io::Read`.
    pub fn reader<R: Read>(self, source: R) -> Result<Reader<'h, T, R>> {
        let (plan, compression) = (self.settings.plan()?, self.settings.stream_compression()?);
        let source = Source::new(Patient::new(source), compression);
        Ok(Reader::new(Input::new(self.settings, Ok(plan), Some(source)), self.hooks))
    }
}

impl Settings {
    /// The compression of a source or destination that has no path.
    pub(super) fn stream_compression(&self) -> Result<Compression> {
        match self.connect_timeout.or(self.read_timeout) {
            Some(_) => Err(Error::options(
                "`connect_timeout` and `read_timeout` are for named pipes that are opened by path",
            )),
            None => Compression::choose(self.compression, None),
        }
    }
}

impl<'h, T: FlatFile, R: Read> Reader<'h, T, R> {
    pub(super) fn new(input: Input<R>, hooks: Hooks<'h>) -> Self {
        Reader { tap: Tap::new(&input.feed.framer.settings, hooks), input, record: PhantomData }
    }

    /// With the declared options. A failure waits for the first use.
    pub(crate) fn with_defaults(source: R) -> Self {
        let settings = Settings::of::<T>();
        let plan = settings.plan();
        Reader::new(
            Input::new(settings, plan, Some(Source::Plain(Patient::new(source)))),
            Hooks::default(),
        )
    }

    /// The next record, which may borrow from the reader, or `None` at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read(&mut self) -> Result<Option<T::Record<'_>>> {
        let mut reader = self;
        loop {
            if !reader.tap.has_row(&reader.input.feed.block) && !reader.refill()? {
                return Ok(None);
            }
            match lend(reader, Self::take_row) {
                Ok(outcome) => return outcome,
                Err(again) => reader = again,
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_row(&mut self) -> Option<Result<Option<T::Record<'_>>>> {
        self.tap.take::<T>(&self.input.feed.block)
    }

    /// Says whether there is another row.
    #[inline(never)]
    fn refill(&mut self) -> Result<bool> {
        while !self.tap.has_row(&self.input.feed.block) {
            if !self.next_block()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn next_block(&mut self) -> Result<bool> {
        if self.tap.ledger.has_ended {
            return Ok(false);
        }
        self.tap.ledger.close(&mut self.input.feed.block)?;
        let has_block = self.input.advance();
        if has_block {
            self.tap.open(&mut self.input.feed.block);
        }
        Ok(has_block)
    }

    /// The names in the header of the file at hand, which is read now if it has not been yet.
    /// Without a `header` there are none.
    pub fn headers(&mut self) -> Result<&[String]> {
        while !self.input.feed.framer.is_past_header() && self.next_block()? {}
        headers(&self.input.feed)
    }

    /// How far reading has come, across all files.
    pub fn progress(&self) -> Progress {
        Progress {
            bytes: self.input.bytes_read(),
            total_bytes: self.input.total_bytes,
            ..self.tap.progress(&self.input.feed.block)
        }
    }

    /// The files that have been opened so far.
    pub fn files(&self) -> &[PathBuf] {
        &self.input.files
    }

    /// The first 100 lines that were dropped above the data: by `skip_rows` or
    /// `skip_after_header`, as titles, or as the headers of pages.
    pub fn skipped_lines(&self) -> &[String] {
        &self.tap.ledger.skipped_lines
    }

    /// The first 100 lines that were dropped below the data: as the footers of pages, or by
    /// `footer_rows` once a file has been read to its end.
    pub fn footer_lines(&self) -> &[String] {
        &self.tap.ledger.footer_lines
    }
}

pub(super) fn headers(feed: &super::feed::Feed) -> Result<&[String]> {
    if feed.has_stopped && !feed.framer.is_past_header() {
        return Err(Error::new(ErrorKind::Header, "reading failed before the end of the header")
            .in_file(feed.block.origin.path.as_ref()));
    }
    Ok(&feed.block.plan.names)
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
