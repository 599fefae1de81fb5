//! Cutting a file into parts that separate workers can read.

use super::Reader;
use super::Setup;
use super::block_reader::BlockReader;
use crate::read::{Block, Origin};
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
        let mut blocks = open_plain(self.setup, path.as_ref())?;
        if count == 0 {
            return Err(Error::options("a file cannot be split into 0 parts"));
        }
        let (size, mut parts) = (u128::from(blocks.total_bytes.unwrap_or(0)), Vec::<Part>::new());
        while blocks.advance() {
            let block = &mut blocks.builder.block;
            for row in (0..).map_while(|index| Part::of_row(block, index)) {
                let begins_part =
                    u128::from(row.byte) * count as u128 >= size * parts.len() as u128;
                match parts.last_mut() {
                    Some(part) if !begins_part => part.len = row.byte + row.len - part.byte,
                    _ => parts.push(row),
                }
            }
            block.take_failure()?;
        }
        Ok(parts)
    }

    /// Reads one part of a file, under the options that it was split with. Lines, records and
    /// offsets are numbered as in the whole file.
    pub fn open_part(self, path: impl AsRef<Path>, part: Part) -> Result<Reader<'h, T>> {
        let (path, setup) = (path.as_ref(), self.setup);
        // The head of the file says which encoding, delimiter and columns the part has.
        let mut blocks = open_plain(setup.with_limit(Some(0)), path)?;
        while blocks.advance() {
            blocks.builder.block.take_failure()?;
        }
        blocks.builder.framer.settings = Arc::new(setup.settings);
        blocks.confine_to(part).map_err(|error| error.in_file(Some(&path.into())))?;
        Ok(Reader::new(blocks, self.hooks))
    }
}

impl Part {
    fn of_row(block: &Block, index: usize) -> Option<Part> {
        let (origin, row) = (&block.origin, block.row(index)?);
        Some(Part {
            byte: origin.bytes + u64::from(row.raw.start),
            len: row.raw.len.into(),
            line: origin.lines + u64::from(row.line) + 1,
            record: origin.records + index as u64 + 1,
        })
    }

    fn lies_within(self, size: u64) -> bool {
        // Each line and record before the part takes a byte at least.
        let is_possible = |number: u64| number.checked_sub(1).is_some_and(|past| past <= self.byte);
        self.byte.checked_add(self.len).is_some_and(|end| end <= size)
            && is_possible(self.line)
            && is_possible(self.record)
    }
}

impl BlockReader<File> {
    fn confine_to(&mut self, part: Part) -> Result<()> {
        if !part.lies_within(self.total_bytes.unwrap_or(0)) {
            return Err(Error::options("the part does not lie within the file"));
        } else if let Some(file) = self.plain_file() {
            file.inner.seek(SeekFrom::Start(part.byte))?;
            file.bytes_read = 0;
        }
        (self.allowance, self.total_bytes) = (Some(part.len), Some(part.len));
        let builder = &mut self.builder;
        builder.block.buffer.set(&[]);
        builder.block.restart(Origin {
            path: builder.block.origin.path.clone(),
            bytes: part.byte,
            lines: part.line - 1,
            records: part.record - 1,
            ..Origin::default()
        });
        // The warnings about the head are given once, by the first part.
        builder.block.warnings.retain(|_| part.record == 1);
        builder.framer.start_part();
        (builder.has_file_ended, builder.has_stopped) = (false, false);
        Ok(())
    }
}

fn open_plain(setup: Setup, path: &Path) -> Result<BlockReader<File>> {
    let (layout, is_special) =
        (setup.settings.layout, path.metadata().is_ok_and(|metadata| !metadata.is_file()));
    let is_compressed = crate::Compression::choose(setup.io.compression, Some(path)).ok()
        != Some(crate::Compression::None);
    let obstacles = [
        (is_compressed, "a compressed file can be read only from its start"),
        (is_special, "only a regular file can be read from the middle"),
        (layout.order.is_some(), "`order` is checked over the whole file"),
        (
            !layout.totals.is_empty() && setup.settings.checks_totals,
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
        None => BlockReader::open(setup, [path.into()].into()),
    }
}
