//! Blocks from a blocking source, or from one file after another.

use super::Setup;
use super::block_builder::BlockBuilder;
use crate::Result;
use crate::io::{IoOptions, Source};
use crate::plan::Plan;
use crate::read::{Block, Ending, Origin};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) struct BlockReader<R> {
    pub builder: BlockBuilder,
    source: Option<Source<R>>,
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

impl Block {
    /// For those who want only the framing of a file: fails if that has.
    pub(super) fn take_failure(&mut self) -> Result<()> {
        if let Some(Ending::Failure(error)) = self.ending.take() { Err(error) } else { Ok(()) }
    }
}

impl BlockReader<File> {
    /// Opens the first path, and checks that the others exist.
    pub fn open(setup: Setup, paths: VecDeque<PathBuf>) -> Result<BlockReader<File>> {
        let plan = setup.settings.plan()?;
        let mut total_bytes = Some(0);
        for path in &paths {
            let metadata = path
                .metadata()
                .map_err(|error| crate::Error::from(error).in_file(Some(&path.as_path().into())))?;
            total_bytes =
                total_bytes.filter(|_| metadata.is_file()).map(|total| total + metadata.len());
        }
        let mut blocks = BlockReader {
            queue: Some((paths, Source::open)),
            total_bytes,
            ..BlockReader::new(setup, Ok(plan), None)
        };
        blocks.builder.has_file_ended = true;
        blocks
            .open_next()
            .map_err(|error| error.in_file(blocks.builder.block.origin.path.as_ref()))?;
        Ok(blocks)
    }

    /// The file at hand, if it is not compressed.
    pub fn plain_file(&mut self) -> Option<&mut crate::io::Retrying<File>> {
        match self.source.as_mut()? {
            Source::Plain(file) => Some(file),
            #[cfg(any(feature = "gzip", feature = "zip"))]
            _ => None,
        }
    }
}

impl<R: Read> BlockReader<R> {
    pub fn new(setup: Setup, plan: Result<Plan>, source: Option<Source<R>>) -> BlockReader<R> {
        BlockReader {
            io: setup.io,
            builder: BlockBuilder::new(setup, plan),
            source,
            queue: None,
            files: Vec::new(),
            earlier_bytes: 0,
            allowance: None,
            total_bytes: None,
        }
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
        let (past, builder) = (self.builder.block.next_origin(), &mut self.builder);
        builder.framer.restart(&mut builder.block);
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
                Err(error) => self.builder.fail(error),
            }
        }
        while let Some(source) = &mut self.source
            && !self.builder.release()
        {
            let outcome = match &mut self.allowance {
                Some(left) => read_part(source, left, self.builder.room()),
                None => source.read(self.builder.room()),
            };
            if self.builder.filled(outcome) {
                break;
            }
        }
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
