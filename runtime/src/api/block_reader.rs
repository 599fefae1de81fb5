//! Blocks from a blocking source, or from one file after another.

use super::Setup;
use super::block_builder::BlockBuilder;
use crate::io::{IoOptions, Retrying, Source};
use crate::plan::Plan;
use crate::raw::{Tied, skip_in_slice};
use crate::read::{Concern, Origin};
use crate::{Error, ErrorKind, Result};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) struct BlockReader<R> {
    pub builder: Tied<R, BlockBuilder>,
    pub source: Option<Source<R>>,
    /// The files that are yet to be opened, and how.
    queue: Option<(VecDeque<PathBuf>, Open<R>)>,
    pub files: Vec<PathBuf>,
    io: IoOptions,
    earlier_bytes: u64,
    /// The bytes that are left, where the file is read only in part.
    pub allowance: Option<u64>,
    pub total_bytes: Option<u64>,
}

type Open<R> = fn(&Path, &IoOptions) -> Result<Source<R>>;

impl BlockReader<File> {
    /// Opens the first path, and checks that the others exist.
    pub fn open(setup: Setup, paths: VecDeque<PathBuf>) -> Result<BlockReader<File>> {
        let plan = setup.settings.plan()?;
        let mut total_bytes = Some(0);
        for path in &paths {
            let metadata = path
                .metadata()
                .map_err(|error| Error::from(error).in_file(Some(&path.as_path().into())))?;
            total_bytes =
                total_bytes.filter(|_| metadata.is_file()).map(|total| total + metadata.len());
        }
        let mut blocks = BlockReader {
            queue: Some((paths, Source::open)),
            total_bytes,
            ..BlockReader::new(setup, Ok(plan), None)
        };
        blocks.builder.untied().has_file_ended = true;
        blocks
            .open_next()
            .map_err(|error| error.in_file(blocks.builder.block.origin.path.as_ref()))?;
        Ok(blocks)
    }
}

impl<R: Read> BlockReader<R> {
    pub fn new(setup: Setup, plan: Result<Plan>, mut source: Option<Source<R>>) -> BlockReader<R> {
        BlockReader {
            io: setup.io,
            builder: Tied::new(
                source.as_mut().and_then(Source::plain).map(|source| &source.inner),
                BlockBuilder::new(setup, plan),
            ),
            source,
            queue: None,
            files: Vec::new(),
            earlier_bytes: 0,
            allowance: None,
            total_bytes: None,
        }
    }

    /// Reads a source that stands for the file of this name.
    pub fn named(setup: Setup, name: &Path, source: R) -> Result<BlockReader<R>> {
        let in_file = |error: Error| error.in_file(Some(&name.into()));
        let compression = setup.io.named_compression(Some(name)).map_err(in_file)?;
        let (plan, source) =
            (setup.settings.plan()?, Source::new(Retrying::new(source), compression));
        let mut blocks = BlockReader::new(setup, Ok(plan), Some(source));
        blocks.builder.untied().block.origin.path = Some(name.into());
        blocks.files.push(name.into());
        Ok(blocks)
    }

    /// The source at hand, if it is not compressed.
    pub fn plain_source(&mut self) -> Option<&mut Retrying<R>> {
        self.source.as_mut()?.plain()
    }

    pub fn bytes_read(&self) -> u64 {
        self.earlier_bytes + self.source.as_ref().map_or(0, Source::bytes_read)
    }

    /// Says whether there was another file.
    fn open_next(&mut self) -> Result<bool> {
        let Some((path, open)) =
            self.queue.as_mut().and_then(|(paths, open)| Some((paths.pop_front()?, *open)))
        else {
            return Ok(false);
        };
        (self.earlier_bytes, self.source) = (self.bytes_read(), None);
        let (past, builder) = (self.builder.block.next_origin(), self.builder.untied());
        builder.restart();
        builder.block.restart(Origin {
            path: Some(path.as_path().into()),
            lines_of_earlier_files: past.lines_of_earlier_files + past.lines,
            records_of_earlier_files: past.records_of_earlier_files + past.records,
            ..Origin::default()
        });
        self.source = Some(open(&path, &self.io)?);
        builder.has_file_ended = false;
        self.files.push(path);
        Ok(true)
    }

    /// Replaces the block with the next one, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        if self.builder.has_stopped {
            return false;
        } else if self.builder.has_file_ended {
            match self.open_next() {
                Ok(true) => {}
                Ok(false) => return false,
                Err(error) => self.builder.untied().fail(error),
            }
        }
        let Some(source) = &mut self.source else { return true };
        self.builder.change(|builder, slice| {
            while !builder.release() {
                let plain = source.plain().filter(|_| !slice.bytes().is_empty());
                let has_anything = if let Some(plain) = plain
                    && let Some((count, has_anything)) =
                        builder.borrow(slice, plain.bytes_read as usize)
                {
                    skip_in_slice(&mut plain.inner, count);
                    plain.bytes_read += count as u64;
                    has_anything
                } else {
                    let outcome = match &mut self.allowance {
                        Some(left) => read_part(&mut *source, left, builder.room()),
                        None => source.read(builder.room()),
                    };
                    let has_anything = builder.filled(outcome);
                    if let Some(warning) = source.take_warning() {
                        let warning = Error::new(ErrorKind::Io, warning);
                        builder.block.warn(Concern::Other(
                            warning.in_file(builder.block.origin.path.as_ref()),
                        ));
                    }
                    has_anything
                };
                if has_anything {
                    break;
                }
            }
        });
        true
    }
}

/// Reads from the bytes that are `left` of a part, which must all be there.
fn read_part(source: impl Read, left: &mut u64, room: &mut [u8]) -> io::Result<usize> {
    let count = source.take(*left).read(room)?;
    *left -= count as u64;
    if count == 0 && *left > 0 {
        let why = "the file ends before its part does, so it has changed since it was split";
        return Err(io::Error::new(io::ErrorKind::UnexpectedEof, why));
    }
    Ok(count)
}
