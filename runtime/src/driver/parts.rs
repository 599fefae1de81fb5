//! Cutting a file into parts that separate workers can read.

use super::Reader;
use super::input::Input;
use crate::plan::Settings;
use crate::rows::{Block, Ending, Origin};
use crate::{Error, FlatFile, Options, Result};
use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

/// A run of whole records in a file, from [`Options::split`]. It is plain data, to be sent to
/// wherever [`Options::open_part`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// The offset of its first byte.
    pub byte: u64,
    /// Its length in bytes.
    pub len: u64,
    /// The number of its first line, counted from 1.
    pub line: u64,
    /// The number of its first record, counted from 1.
    pub record: u64,
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Cuts a plain file into `count` parts of about equal size, or fewer if it has too few
    /// records. That takes one pass, as quoted line ends would mislead a seek.
    ///
    /// Refused for compressed files, pipes, `order`, `totals`, `page` and `bdw`.
    pub fn split(self, path: impl AsRef<Path>, count: usize) -> Result<Vec<Part>> {
        let mut input = open_plain(self.settings, path.as_ref())?;
        if count == 0 {
            return Err(Error::options("a file cannot be split into 0 parts"));
        }
        let (size, mut parts) = (u128::from(input.total_bytes.unwrap_or(0)), Vec::<Part>::new());
        while input.advance() {
            let block = &mut input.feed.block;
            for (index, row) in block.rows.iter().enumerate() {
                let Origin { bytes, lines, records, .. } = block.origin;
                let (byte, line, record) = (
                    bytes + u64::from(row.raw.start),
                    lines + u64::from(row.line) + 1,
                    records + index as u64 + 1,
                );
                if u128::from(byte) * count as u128 >= size * parts.len() as u128
                    && parts.len() < count
                {
                    parts.push(Part { byte, len: 0, line, record });
                }
                parts
                    .last_mut()
                    .into_iter()
                    .for_each(|part| part.len = byte + u64::from(row.raw.len) - part.byte);
            }
            take_failure(block)?;
        }
        Ok(parts)
    }

    /// Reads one part of a file, under the options that it was split with. Lines, records and
    /// offsets are numbered as in the whole file.
    pub fn open_part(self, path: impl AsRef<Path>, part: Part) -> Result<Reader<'h, T>> {
        let (path, settings) = (path.as_ref(), self.settings);
        let mut input = open_plain(Settings { limit: Some(0), ..settings.clone() }, path)?;
        while input.advance() {
            take_failure(&mut input.feed.block)?;
        }
        let place = |error: Error| error.in_file(Some(&path.into()));
        if part.byte.checked_add(part.len) > input.total_bytes
            || part.line.min(part.record) == 0
            || part.len == u64::MAX
        {
            return Err(place(Error::options("the part does not lie within the file")));
        } else if let Some(file) = input.plain_file() {
            file.inner.seek(SeekFrom::Start(part.byte)).map_err(|error| place(error.into()))?;
            file.bytes_read = 0;
        }
        let feed = &mut input.feed;
        feed.block.buffer.set(&[]);
        feed.block.restart(Origin {
            path: Some(path.into()),
            bytes: part.byte,
            lines: part.line - 1,
            records: part.record - 1,
            ..Origin::default()
        });
        feed.block.warnings.retain(|_| part.record == 1);
        feed.framer.settings = Arc::new(settings);
        feed.framer.start_part();
        (feed.has_file_ended, feed.has_stopped, input.allowance, input.total_bytes) =
            (false, false, part.len, Some(part.len));
        Ok(Reader::new(input, self.hooks))
    }
}

fn take_failure(block: &mut Block) -> Result<()> {
    if let Some(Ending::Failure(error)) = block.ending.take() { Err(error) } else { Ok(()) }
}

fn open_plain(settings: Settings, path: &Path) -> Result<Input<File>> {
    let (layout, is_special) =
        (settings.layout, path.metadata().is_ok_and(|metadata| !metadata.is_file()));
    let is_compressed = crate::Compression::choose(settings.compression, Some(path)).ok()
        != Some(crate::Compression::None);
    let obstacles = [
        (is_compressed, "a compressed file can be read only from its start"),
        (is_special, "only a regular file can be read from the middle"),
        (layout.order.is_some(), "`order` is checked over the whole file"),
        (
            !layout.totals.is_empty() && settings.checks_totals,
            "`totals` are checked over the whole file",
        ),
        (layout.dialect.page.is_some(), "a `page` can be read only from its start"),
        (layout.dialect.bdw, "a block of `bdw` can be read only from its start"),
    ];
    match obstacles.into_iter().find(|&(applies, _)| applies) {
        Some((_, reason)) => {
            Err(Error::options(format_args!("the file cannot be split: {reason}"))
                .in_file(Some(&path.into())))
        }
        None => Input::open(settings, [path.into()].into()),
    }
}
