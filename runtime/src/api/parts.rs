//! Cutting a file into parts that separate workers can read.

use super::Reader;
use super::Setup;
use super::block_reader::BlockReader;
use super::shares::Shares;
use crate::plan::Plan;
use crate::read::{Block, Concern, Hooks, Notice, Origin};
use crate::{Error, FlatFile, Options, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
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

impl Part {
    fn lies_within(self, size: u64) -> bool {
        // Each line and record before the part takes a byte at least.
        let is_possible = |number: u64| number.checked_sub(1).is_some_and(|past| past <= self.byte);
        self.byte.checked_add(self.len).is_some_and(|end| end <= size)
            && is_possible(self.line)
            && is_possible(self.record)
    }
}

impl<'h, T: FlatFile> Options<'h, T> {
    /// Cuts a plain file into `count` parts of about equal size, or fewer if it has too few
    /// records. That takes one pass, as quoted line ends would mislead a seek; with the feature
    /// `rayon` all threads share it. Records of one length that are never passed over need none.
    ///
    /// A warning about the footer is given here, since no part holds that.
    ///
    /// Refused for compressed files, pipes, `order`, `totals`, `block`, `page`, `bdw`, `skip_bytes`
    /// and `footer_bytes`.
    pub fn split(self, path: impl AsRef<Path>, count: usize) -> Result<Vec<Part>> {
        open_plain(self.setup, path.as_ref())?.split(count, self.hooks)
    }

    /// As [`split`](Options::split), for a file that is kept elsewhere. `name` is as for
    /// [`open_from`](Options::open_from).
    pub fn split_from(
        self,
        name: impl AsRef<Path>,
        source: impl Read + Seek,
        count: usize,
    ) -> Result<Vec<Part>> {
        take_plain(self.setup, name.as_ref(), source)?.split(count, self.hooks)
    }

    /// Reads one part of a file, under the options that it was split with. Lines, records and
    /// offsets are numbered as in the whole file.
    pub fn open_part(self, path: impl AsRef<Path>, part: Part) -> Result<Reader<'h, T>> {
        let head = open_plain(self.setup.with_limit(Some(0)), path.as_ref())?;
        self.read_part(head, part)
    }

    /// As [`open_part`](Options::open_part), for a file that is kept elsewhere. `source` is the
    /// whole file, of which only the head and the part are read.
    pub fn open_part_from<R: Read + Seek>(
        self,
        name: impl AsRef<Path>,
        source: R,
        part: Part,
    ) -> Result<Reader<'h, T, R>> {
        let head = take_plain(self.setup.with_limit(Some(0)), name.as_ref(), source)?;
        self.read_part(head, part)
    }

    /// Whether the options and its name allow a file to be split.
    #[doc(hidden)]
    pub fn __can_split(&self, name: &Path) -> bool {
        check_splitting(&self.setup, name, false).is_ok()
    }

    /// `blocks` stops after the file's head, which says what encoding, delimiter and columns the
    /// part has.
    fn read_part<R: Read + Seek>(
        self,
        mut blocks: BlockReader<R>,
        part: Part,
    ) -> Result<Reader<'h, T, R>> {
        let mut notices = Vec::new();
        while blocks.advance() {
            let block = &mut blocks.builder.untied().block;
            notices.append(&mut block.notices);
            block.take_failure()?;
        }
        blocks.builder.untied().framer.settings = Arc::new(self.setup.settings);
        let path = blocks.builder.block.origin.path.clone();
        blocks.confine_to(part, notices).map_err(|error| error.in_file(path.as_ref()))?;
        Ok(Reader::new(blocks, self.hooks))
    }
}

impl<R: Read + Seek> BlockReader<R> {
    fn split(mut self, count: usize, mut hooks: Hooks<'_>) -> Result<Vec<Part>> {
        if count == 0 {
            return Err(Error::options("a file cannot be split into 0 parts"));
        }
        let (size, mut parts) = (self.total_bytes.unwrap_or(0), Vec::<Part>::new());
        let shares = Shares { size, count };
        while !self.builder.framer.is_past_header() && self.advance() {
            if !self.builder.framer.is_past_header() {
                self.builder.untied().block.take_failure()?;
            }
        }
        let has_limit = self.builder.framer.settings.limit.is_some();
        if let Some(parts) = shares.by_arithmetic(&self.builder.block).filter(|_| !has_limit) {
            return Ok(parts);
        }
        let survey = |block: &Block| match block.notices.last().map(|notice| &notice.concern) {
            Some(Concern::Footer(warning)) => (shares.stretches(block), Some(warning.clone())),
            _ => (shares.stretches(block), None),
        };
        let mut take = |(stretches, warning): (Vec<Part>, Option<Arc<Error>>)| {
            warning.inspect(|warning| hooks.warn(warning));
            for stretch in stretches {
                let begins_part = stretch.byte >= shares.start(parts.len());
                match parts.last_mut() {
                    Some(last) if !begins_part => last.len = stretch.byte + stretch.len - last.byte,
                    _ => parts.push(stretch),
                }
            }
        };
        #[cfg(feature = "rayon")]
        super::parallel::survey(&mut self, survey, &mut take)?;
        #[cfg(not(feature = "rayon"))]
        loop {
            take(survey(&self.builder.block));
            self.builder.untied().block.take_failure()?;
            if !self.advance() {
                break;
            }
        }
        Ok(parts)
    }

    fn confine_to(&mut self, part: Part, notices: Vec<Notice>) -> Result<()> {
        if !part.lies_within(self.total_bytes.unwrap_or(0)) {
            return Err(Error::options("the part does not lie within the file"));
        }
        let (plan, size) = (self.builder.block.plan.clone(), self.total_bytes.unwrap_or(0));
        if let Some(file) = self.plain_source() {
            for offset in [part.byte, part.byte + part.len] {
                if offset < size && !is_between_rows(&plan, &mut file.inner, offset)? {
                    return Err(Error::options(
                        "the part does not begin and end at rows, so the file has changed since it was split",
                    ));
                }
            }
            file.inner.seek(SeekFrom::Start(part.byte))?;
            file.bytes_read = 0;
        }
        (self.allowance, self.total_bytes) = (Some(part.len), Some(part.len));
        let builder = self.builder.untied();
        builder.block.buffer.set(&[]);
        builder.block.restart(Origin {
            path: builder.block.origin.path.clone(),
            bytes: part.byte,
            lines: part.line - 1,
            records: part.record - 1,
            ..Origin::default()
        });
        // The warnings about the head are given once, by the first part.
        builder.block.notices = if part.record == 1 { notices } else { Vec::new() };
        builder.framer.start_part(part.byte + part.len == size);
        (builder.has_file_ended, builder.has_stopped) = (false, false);
        Ok(())
    }
}

/// Whether a row can begin at this offset, as far as the bytes around it tell.
fn is_between_rows(plan: &Plan, file: &mut (impl Read + Seek), offset: u64) -> Result<bool> {
    let Some(longest) = plan.lines.ends.first().filter(|_| offset > 0) else { return Ok(true) };
    let start = offset.saturating_sub(longest.len().max(3) as u64);
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(offset - start + longest.len() as u64).read_to_end(&mut bytes)?;
    let (before, after) = bytes.split_at(bytes.len().min((offset - start) as usize));
    let is_after_mark = start == 0 && before == plan.encoding.spell("\u{FEFF}");
    // A binary record may begin with the byte of an LF, even after a CR.
    let is_whole = |end: &Vec<u8>| {
        plan.is_binary || plan.lines.end_len(&[end, after].concat()) == Some(end.len())
    };
    Ok(is_after_mark || plan.lines.ends.iter().any(|end| before.ends_with(end) && is_whole(end)))
}

fn open_plain(setup: Setup, path: &Path) -> Result<BlockReader<File>> {
    check_splitting(&setup, path, path.metadata().is_ok_and(|metadata| !metadata.is_file()))?;
    BlockReader::open(setup, [path.into()].into())
}

fn take_plain<R: Read + Seek>(setup: Setup, name: &Path, mut source: R) -> Result<BlockReader<R>> {
    check_splitting(&setup, name, false)?;
    let size = source.seek(SeekFrom::End(0)).and_then(|size| source.rewind().map(|()| size));
    let size = size.map_err(|error| Error::from(error).in_file(Some(&name.into())))?;
    let mut blocks = BlockReader::named(setup, name, source)?;
    blocks.total_bytes = Some(size);
    Ok(blocks)
}

fn check_splitting(setup: &Setup, path: &Path, is_special: bool) -> Result<()> {
    let layout = setup.settings.layout;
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
        (layout.dialect.block.is_some(), "the `block`s are counted over the whole file"),
        (
            layout.dialect.skip_bytes > 0,
            "`skip_bytes` are counted from the start of the whole file",
        ),
        (
            layout.dialect.footer_bytes > 0,
            "`footer_bytes` are counted from the end of the whole file",
        ),
        (layout.dialect.bdw, "a block of `bdw` can be read only from its start"),
    ];
    match obstacles.into_iter().find(|&(applies, _)| applies) {
        Some((_, reason)) => {
            Err(Error::options(format_args!("the file cannot be split: {reason}"))
                .in_file(Some(&path.into())))
        }
        None => Ok(()),
    }
}
