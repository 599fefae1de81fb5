//! The builder for whatever is decided at run time.

use crate::io::IoOptions;
use crate::plan::Settings;
use crate::read::{Hooks, Probe, probe};
use crate::{Compression, Error, FlatFile, QuoteStyle, Symbol};
use std::fmt::{self, Debug, Formatter};
use std::io::Write;
use std::marker::PhantomData;
use std::time::Duration;

/// Overrides, limits and hooks for a reader or writer, from [`FlatFile::options`].
///
/// An override replaces the attribute of the same name, and is checked by the same rules when the
/// file is opened. Columns are never defined at run time. `'h` is how long the hooks borrow.
///
/// ```
/// # use flatfile::FlatFile;
/// #[derive(FlatFile)]
/// struct Stock { item: String, count: u32 }
///
/// let mut rejects = Vec::new();
/// let options = Stock::options().delimiter(";").encoding("windows-1252").rejects(&mut rejects);
/// let stock: Vec<Stock> = options.reader(&b"caf\xE9;4\ntea;x\n"[..])?.collect::<Result<_, _>>()?;
///
/// assert_eq!(stock[0].item, "café");
/// assert_eq!(rejects, b"tea;x\n");
/// # Ok::<(), flatfile::Error>(())
/// ```
#[must_use = "options do nothing until they open a reader or a writer"]
pub struct Options<'h, T> {
    pub(super) setup: Setup,
    pub(crate) hooks: Hooks<'h>,
    record: PhantomData<fn() -> T>,
}

/// What the options come to, once the record's type and the hooks are set aside.
#[derive(Clone)]
pub(super) struct Setup {
    pub settings: Settings,
    pub io: IoOptions,
    pub probe: Probe,
}

impl Setup {
    pub fn of<T: FlatFile>() -> Setup {
        Setup { settings: Settings::new(T::LAYOUT), io: IoOptions::default(), probe: probe::<T> }
    }

    pub fn with_limit(&self, limit: Option<u64>) -> Setup {
        Setup { settings: Settings { limit, ..self.settings.clone() }, ..*self }
    }
}

impl<'h, T: FlatFile> Options<'h, T> {
    pub(crate) fn new() -> Self {
        Options { setup: Setup::of::<T>(), hooks: Hooks::default(), record: PhantomData }
    }

    /// Sets the delimiter, or several from an array. With `false`, a line is one field.
    pub fn delimiter(mut self, delimiter: impl Into<Symbol>) -> Self {
        self.setup.settings.delimiter = Some(delimiter.into());
        self
    }

    /// Sets the quote, or with `false` none.
    pub fn quote(mut self, quote: impl Into<Symbol>) -> Self {
        self.setup.settings.quote = Some(quote.into());
        self
    }

    /// Sets the escape, or with `false` none.
    pub fn escape(mut self, escape: impl Into<Symbol>) -> Self {
        self.setup.settings.escape = Some(escape.into());
        self
    }

    /// Sets the row terminator, which is then enforced. With `""`, fixed-width records stand back
    /// to back.
    pub fn terminator(mut self, terminator: impl Into<Symbol>) -> Self {
        self.setup.settings.terminator = Some(terminator.into());
        self
    }

    /// Sets the encoding by name, such as `"windows-1252"` or `"ibm037"`.
    pub fn encoding(mut self, name: impl AsRef<str>) -> Self {
        self.setup.settings.encoding = Some(name.as_ref().into());
        self
    }

    /// Says whether the file has a header. Columns are then found by name, unless the layout
    /// itself gives their places.
    pub fn header(mut self, has_header: bool) -> Self {
        self.setup.settings.header = Some(has_header);
        self
    }

    /// With `true`, tolerates nothing that is not declared, such as blank rows, titles, stray
    /// quotes and blanks around numbers.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.setup.settings.strict = Some(is_strict);
        self
    }

    /// Sets which fields are written in quotes. A field's own `quote_style` still wins.
    pub fn quote_style(mut self, style: QuoteStyle) -> Self {
        self.setup.settings.quote_style = Some(style);
        self
    }

    /// Drops this many lines at the start of each file.
    pub fn skip_rows(mut self, count: usize) -> Self {
        self.setup.settings.skip_rows = Some(count);
        self
    }

    /// Drops this many lines at the end of each file.
    pub fn footer_rows(mut self, count: usize) -> Self {
        self.setup.settings.footer_rows = Some(count);
        self
    }

    /// Stops reading after this many records, bad ones included, and then skips the checks of
    /// `order` and `totals` at the end of the file.
    pub fn limit(mut self, records: u64) -> Self {
        self.setup.settings.limit = Some(records);
        self
    }

    /// With `false`, reads or writes a file whose `totals` are known to be wrong.
    pub fn check_totals(mut self, checks: bool) -> Self {
        self.setup.settings.checks_totals = checks;
        self
    }

    /// Sets the compression, whatever a path's extension says.
    pub fn compression(mut self, compression: Compression) -> Self {
        self.setup.io.compression = Some(compression);
        self
    }

    /// Sets how long to wait for the other end of a named pipe to be opened. Unix only.
    pub fn connect_timeout(mut self, timeout: Duration) -> Self {
        self.setup.io.connect_timeout = Some(timeout);
        self
    }

    /// Sets how long to wait for each read from a named pipe, or for each write to one. Unix only.
    pub fn read_timeout(mut self, timeout: Duration) -> Self {
        self.setup.io.read_timeout = Some(timeout);
        self
    }

    /// Sends each bad record to `rejects` byte for byte, with a warning, and reads on. Errors of
    /// order and totals still reach the caller. If a file's last line is rejected and has no line
    /// end, it gets one before the next file's first reject.
    pub fn rejects(mut self, rejects: impl Write + Send + 'h) -> Self {
        self.hooks.rejects = Some(Box::new(rejects));
        self
    }

    /// Passes over this many bad records, each with a warning. One more is an error that ends
    /// the reading.
    pub fn max_errors(mut self, count: u64) -> Self {
        self.setup.settings.max_errors = Some(count);
        self
    }

    /// Calls `hook` with each warning, in place of the `log` crate.
    pub fn on_warning(mut self, hook: impl FnMut(&Error) + Send + 'h) -> Self {
        self.hooks.on_warning = Some(Box::new(hook));
        self
    }

    /// Bounds a record, a group, a page, the held footer and the search for the header, on read
    /// and write. It is 16 MiB by default, and 512 MiB at most.
    pub fn max_record_bytes(mut self, bytes: usize) -> Self {
        self.setup.settings.max_record_bytes = bytes;
        self
    }

    /// Forgoes every fast path, so that tests and fuzzers can compare the two.
    #[doc(hidden)]
    pub fn __general_path(mut self) -> Self {
        self.setup.settings.is_general_only = true;
        self
    }
}

impl<T> Debug for Options<'_, T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("record", &self.setup.settings.layout.name)
            .finish_non_exhaustive()
    }
}
