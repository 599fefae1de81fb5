//! Blocks from a blocking source, or from one file after another.

use super::feed::Feed;
use crate::Result;
use crate::io::Source;
use crate::plan::{Plan, Settings};
use crate::rows::{Block, Ending, Origin};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) struct Input<R> {
    pub feed: Feed,
    source: Option<Source<R>>,
    /// The files that are yet to be opened, and how.
    queue: Option<(VecDeque<PathBuf>, Open<R>)>,
    pub files: Vec<PathBuf>,
    earlier_bytes: u64,
    /// The bytes that are left, where the file is read only in part.
    pub allowance: Option<u64>,
    pub total_bytes: Option<u64>,
}

type Open<R> = fn(&Path, &Settings) -> Result<Source<R>>;

impl Block {
    /// For those who want only the framing of a file: fails if that has.
    pub(super) fn take_failure(&mut self) -> Result<()> {
        if let Some(Ending::Failure(error)) = self.ending.take() { Err(error) } else { Ok(()) }
    }
}

impl Input<File> {
    /// Opens the first path, and checks that the others exist.
    pub fn open(settings: Settings, paths: VecDeque<PathBuf>) -> Result<Input<File>> {
        let plan = settings.plan()?;
        let mut total_bytes = Some(0);
        for path in &paths {
            let metadata = path
                .metadata()
                .map_err(|error| crate::Error::from(error).in_file(Some(&path.as_path().into())))?;
            total_bytes =
                total_bytes.filter(|_| metadata.is_file()).map(|total| total + metadata.len());
        }
        let mut input = Input {
            queue: Some((paths, Source::open)),
            total_bytes,
            ..Input::new(settings, Ok(plan), None)
        };
        input.feed.has_file_ended = true;
        input.open_next().map_err(|error| error.in_file(input.feed.block.origin.path.as_ref()))?;
        Ok(input)
    }

    /// The file at hand, if it is not compressed.
    pub fn plain_file(&mut self) -> Option<&mut crate::io::Patient<File>> {
        match self.source.as_mut()? {
            Source::Plain(file) => Some(file),
            #[cfg(any(feature = "gzip", feature = "zip"))]
            _ => None,
        }
    }
}

impl<R: Read> Input<R> {
    pub fn new(settings: Settings, plan: Result<Plan>, source: Option<Source<R>>) -> Input<R> {
        Input {
            feed: Feed::new(settings, plan),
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
        let (past, feed) = (self.feed.block.next_origin(), &mut self.feed);
        feed.framer.restart(&mut feed.block);
        feed.block.restart(Origin {
            path: Some(path.as_path().into()),
            lines_of_earlier_files: past.lines_of_earlier_files + past.lines,
            records_of_earlier_files: past.records_of_earlier_files + past.records,
            ..Origin::default()
        });
        self.source = Some(open(&path, &feed.framer.settings)?);
        feed.has_file_ended = false;
        self.files.push(path);
        Ok(true)
    }

    /// Replaces the block with the next one, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        if self.feed.has_stopped {
            return false;
        } else if self.feed.has_file_ended {
            match self.open_next() {
                Ok(true) => {}
                Ok(false) => return false,
                Err(error) => self.feed.fail(error),
            }
        }
        while let Some(source) = &mut self.source {
            let outcome = match &mut self.allowance {
                Some(left) => read_part(source, left, self.feed.room()),
                None => source.read(self.feed.room()),
            };
            if self.feed.filled(outcome) {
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
