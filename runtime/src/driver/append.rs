//! Adding records to the end of a file.

use super::Writer;
use super::input::Input;
use super::writer::Core;
use crate::io::{Compression, Source, Target};
use crate::plan::{Plan, Settings};
use crate::rows::Ending;
use crate::write::Composer;
use crate::{Error, ErrorKind, FlatFile, Options, Result};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// Enough of a file's end to hold its terminator.
const TAIL_LEN: usize = 256;

impl<'h, T: FlatFile> Options<'h, T> {
    /// Writes after the records that `path` has, or starts the file if there is none.
    ///
    /// It adds no second header or byte-order mark, and supplies a missing line end. It refuses a
    /// header other than its own, a final Ctrl-Z, zip, `footer_rows`, `order` and `totals`.
    pub fn append(self, path: impl AsRef<Path>) -> Result<Writer<'h, T>> {
        let (path, Options { settings, hooks, .. }) = (path.as_ref(), self);
        let open = || {
            let compression = Compression::choose(settings.compression, Some(path))?;
            let mut core = Core::new(&settings, hooks, compression, Some(path))?;
            prepare(core.composer()?, path, &settings, compression)?;
            Ok(Writer::to_target(core, Target::append(path, &settings)?))
        };
        open().map_err(|error: Error| error.in_file(Some(&path.into())))
    }
}

fn prepare(
    composer: &mut Composer,
    path: &Path,
    settings: &Settings,
    compression: Compression,
) -> Result<()> {
    let plan = composer.plan();
    let obstacles = [
        (compression == Compression::Zip, "a zip archive"),
        (plan.dialect.footer_rows > 0, "a file with `footer_rows`"),
        (plan.layout.order.is_some(), "a file with an `order`"),
        (!plan.layout.totals.is_empty(), "a file with `totals`"),
    ];
    if let Some((_, what)) = obstacles.into_iter().find(|&(applies, _)| applies) {
        return Err(Error::options(format_args!(
            "{what} is complete as it stands, so nothing can be appended to it"
        )));
    } else if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return Ok(());
    }
    let (len, tail) = read_tail(path, settings)?;
    if len == 0 {
        return Ok(());
    }
    // Where only lengths show the records, all are counted; otherwise the head is enough.
    let limit = plan.lines.exist().then_some(0);
    let mut input = Input::open(Settings { limit, ..settings.clone() }, [path.into()].into())?;
    let mut gap = 0;
    while input.advance() {
        let block = &mut input.feed.block;
        if let Some(Ending::Failure(error)) = block.ending.take() {
            return Err(error);
        } else if let Some(row) = block.rows.last() {
            gap = if row.fault == Some(crate::rows::Fault::Leftover) {
                usize::MAX
            } else {
                row.raw.range().end - row.data.range().end
            };
        }
    }
    let (existing, end) = (input.feed.block.plan.clone(), input.feed.block.next_origin().bytes);
    if existing.encoding.name() != plan.encoding.name() {
        let message = format_args!(
            "the file is {}, but these records are {}",
            existing.encoding.name(),
            plan.encoding.name()
        );
        return Err(Error::new(ErrorKind::Encoding, message));
    }
    let missing_end = match plan.lines.written.get(gap..) {
        _ if plan.lines.exist() => missing_line_end(plan, &tail, len)?.to_vec(),
        Some(missing) if end == len => {
            if input.feed.block.next_origin().records > 0 {
                missing.to_vec()
            } else {
                Vec::new()
            }
        }
        _ => return Err(Error::row("the file does not end with a whole record")),
    };
    composer.resume(existing, &missing_end)
}

fn missing_line_end<'p>(plan: &'p Plan, tail: &[u8], len: u64) -> Result<&'p [u8]> {
    let is_only_mark = len == tail.len() as u64
        && plan.encoding.is_unicode()
        && tail == plan.encoding.spell("\u{FEFF}");
    let ends_a_line =
        |bytes: &[u8]| bytes.is_empty() || plan.lines.ends.iter().any(|end| bytes.ends_with(end));
    if is_only_mark || ends_a_line(tail) {
        Ok(&[])
    } else if (0..tail.len()).any(|at| ends_a_line(&tail[..at]) && plan.lines.is_tail(&tail[at..]))
    {
        Err(Error::row(
            "the file ends in a Ctrl-Z or a stray line end, which would become part of a record",
        ))
    } else {
        Ok(&plan.lines.written)
    }
}

/// The length of the file after decompression, and its last bytes.
fn read_tail(path: &Path, settings: &Settings) -> Result<(u64, Vec<u8>)> {
    let (mut source, mut tail) = (Source::open(path, settings)?, Vec::new());
    let mut len = match &mut source {
        Source::Plain(file) => file
            .inner
            .seek(SeekFrom::Start(file.inner.metadata()?.len().saturating_sub(TAIL_LEN as u64)))?,
        #[cfg(any(feature = "gzip", feature = "zip"))]
        _ => 0,
    };
    while let count @ 1.. = (&mut source).take(1 << 16).read_to_end(&mut tail)? {
        len += count as u64;
        tail.drain(..tail.len().saturating_sub(TAIL_LEN));
    }
    Ok((len, tail))
}
