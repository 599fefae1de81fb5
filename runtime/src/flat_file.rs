//! The trait that the derive implements, and the functions for whole files in memory.

use crate::control::{Tally, Totals};
use crate::read::FieldReader;
use crate::value::ColumnSink;
use crate::{Layout, Options, Reader, Result, Writer};
use std::io::{Read, Write};
use std::path::Path;

/// A record type, or an enum of them, with its file's layout.
///
/// Implement it only with [`#[derive(FlatFile)]`](macro@crate::FlatFile), which documents the
/// attributes.
pub trait FlatFile: Sized {
    /// `Self`, with its lifetimes set to `'r`.
    type Record<'r>: FlatFile<Record<'static> = Self::Record<'static>>;

    /// The columns, their positions and their types.
    const LAYOUT: &'static Layout;

    /// Reads the file at `path`. Its extension says whether it is compressed.
    fn open(path: impl AsRef<Path>) -> Result<Reader<'static, Self>> {
        Self::options().open(path)
    }

    /// Reads from any `io::Read`, which needs no buffer of its own.
    fn reader<R: Read>(source: R) -> Reader<'static, Self, R> {
        Reader::with_defaults(source)
    }

    /// Writes a file that replaces `path` only when [`Writer::finish`] succeeds.
    fn create(path: impl AsRef<Path>) -> Result<Writer<'static, Self>> {
        Self::options().create(path)
    }

    /// Writes to any `io::Write`, which needs no buffer of its own.
    fn writer<W: Write>(destination: W) -> Writer<'static, Self, W> {
        Writer::with_defaults(destination)
    }

    /// Starts a reader or writer with overrides, limits or hooks.
    fn options<'h>() -> Options<'h, Self> {
        Options::new()
    }

    #[doc(hidden)]
    fn __read<'r>(
        reader: &mut FieldReader<'r>,
        spare: Option<&mut Self::Record<'r>>,
    ) -> Option<Self::Record<'r>>;

    #[doc(hidden)]
    fn __write(&self, writer: &mut impl ColumnSink);

    #[doc(hidden)]
    #[inline(always)]
    fn __variant(&self) -> usize {
        0
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __tally(&self, _tally: &mut impl Tally) {}

    #[doc(hidden)]
    fn __fill(&mut self, _totals: &Totals) -> Result<()> {
        Ok(())
    }
}

/// A record type that borrows nothing, so that its reader is an `Iterator`. The derive implements
/// it for every type with no lifetime.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no `FlatFile` that owns its text",
    note = "a type with a lifetime is read with `while let Some(record) = reader.read()?`"
)]
pub trait Owned: for<'r> FlatFile<Record<'r> = Self> {}

/// Reads all the records in `bytes`, and fails at the first bad one.
pub fn from_slice<T: Owned>(bytes: impl AsRef<[u8]>) -> Result<Vec<T>> {
    T::reader(bytes.as_ref()).collect()
}

/// Writes `records` as a whole file, and fails at the first that the layout cannot carry.
pub fn to_vec<T: FlatFile>(records: &[T]) -> Result<Vec<u8>> {
    let mut writer = T::options().on_warning(|_| {}).writer(Vec::new())?;
    records.iter().try_for_each(|record| writer.write(record))?;
    writer.finish()
}
