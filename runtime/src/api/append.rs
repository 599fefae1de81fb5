//! Adding records to the end of a file.

use super::block_reader::BlockReader;
use super::writer_core::Core;
use super::{Setup, Writer};
use crate::column::delimited::split::split;
use crate::io::{Compression, Source, Target, read_tail};
use crate::plan::Plan;
use crate::read::{Fault, Row};
use crate::write::Encoder;
use crate::{Error, ErrorKind, FlatFile, Options, Result};
use flatfile_dialect::Symbol;
use std::io::{Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

/// Enough of a file's end to hold its terminator.
const TAIL_LEN: usize = 256;

impl<'h, T: FlatFile> Options<'h, T> {
    /// Writes after the records that `path` has, or starts the file if there is none.
    ///
    /// It adds no second header or byte-order mark, and supplies a missing line end. It refuses a
    /// header other than its own, a final Ctrl-Z, zip, a footer, a `file_end` that is not empty,
    /// `skip_bytes`, `block`, `order` and `totals`.
    ///
    /// The file is read through once, as a quote left open would take in the new records. Only
    /// for fixed-width lines of text are its two ends enough.
    ///
    /// If a write fails, a regular file goes back to what it held at the last
    /// [`flush`](Writer::flush), or else at the start.
    pub fn append(self, path: impl AsRef<Path>) -> Result<Writer<'h, T>> {
        let (path, Options { setup, hooks, .. }) = (path.as_ref(), self);
        let open = || {
            let compression = Compression::choose(setup.io.compression, Some(path))?;
            let mut core = Core::new(&setup, hooks, compression, Some(path))?;
            refuse_complete_files(core.encoder()?.plan(), compression)?;
            resume(core.encoder()?, path, &setup)?;
            Ok(Writer::to_target(core, Target::append(path, &setup.io)?).appending(path))
        };
        open().map_err(|error: Error| error.in_file(Some(&path.into())))
    }
}

fn refuse_complete_files(plan: &Plan, compression: Compression) -> Result<()> {
    let obstacles = [
        (compression == Compression::Zip, "a zip archive"),
        (plan.dialect.footer_rows > 0, "a file with `footer_rows`"),
        (plan.dialect.footer_bytes > 0, "a file with `footer_bytes`"),
        (plan.dialect.footer_from.is_some(), "a file with `footer_from`"),
        (
            plan.dialect.file_end.is_some_and(|end| end != Symbol::Text("")),
            "a file with a `file_end` that is not empty",
        ),
        (plan.dialect.block.is_some(), "a file with a `block`"),
        (plan.layout.order.is_some(), "a file with an `order`"),
        (!plan.layout.totals.is_empty(), "a file with `totals`"),
    ];
    if let Some((_, what)) = obstacles.into_iter().find(|&(applies, _)| applies) {
        let message =
            format_args!("{what} is complete as it stands, so nothing can be appended to it");
        return Err(Error::options(message));
    } else if plan.dialect.skip_bytes > 0 {
        return Err(Error::options("`append` does not take a layout with `skip_bytes`"));
    }
    Ok(())
}

/// Has the encoder go on from the end of the file, if there is one with anything in it.
fn resume(encoder: &mut Encoder, path: &Path, setup: &Setup) -> Result<()> {
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return Ok(());
    }
    let (len, tail) = file_tail(path, setup)?;
    if len == 0 {
        return Ok(());
    }
    let plan = encoder.plan();
    // A fixed-width line of text ends at its line end whatever came before, so the head is enough.
    let has_plain_ends = plan.lines.are_usual() && plan.lines.first_bytes.is_some();
    let limit = (plan.dialect.fixed && has_plain_ends && !plan.is_binary).then_some(0);
    let survey = Survey::of(path, setup.with_limit(limit))?;
    let (theirs, ours) = (survey.plan.encoding.name(), plan.encoding.name());
    if theirs != ours {
        let message = format_args!("the file is {theirs}, but these records are {ours}");
        return Err(Error::new(ErrorKind::Encoding, message));
    }
    let missing_end = match plan.lines.exist() {
        true if survey.ends_in_data(len)? => plan.lines.written.clone(),
        true => missing_line_end(plan, &tail, len)?.to_vec(),
        false => survey.missing_gap(&tail, len)?.to_vec(),
    };
    if !plan.dialect.fixed && survey.would_swallow(&missing_end, len) {
        return Err(Error::row("the file's last record has an open quote or escape")
            .remedy("it would take in the new records, so mend it first"));
    }
    encoder.resume(survey.plan, &missing_end)
}

/// What framing a file shows.
struct Survey {
    plan: Arc<Plan>,
    /// The last row, its bytes, and the offset of their end.
    last: Option<(Row, Vec<u8>, u64)>,
    /// The offset that framing reached.
    end: u64,
}

impl Survey {
    fn of(path: &Path, setup: Setup) -> Result<Survey> {
        let (mut blocks, mut last) = (BlockReader::open(setup, [path.into()].into())?, None);
        while blocks.advance() {
            let block = &mut blocks.builder.untied().block;
            block.take_failure()?;
            if let Some(row) = block.row(block.rows.len().wrapping_sub(1)) {
                let end = block.origin.bytes + row.raw.range().end as u64;
                last = Some((row, block.buffer.bytes()[row.raw.range()].to_vec(), end));
            }
        }
        let block = &blocks.builder.block;
        Ok(Survey { end: block.next_origin().bytes, plan: block.plan.clone(), last })
    }

    /// The row that ends a file of this length, if it is a row that does.
    fn closing_row(&self, len: u64) -> Option<(&Row, &[u8])> {
        self.last.as_ref().filter(|(.., end)| *end == len).map(|(row, raw, _)| (row, &raw[..]))
    }

    /// Whether the file's last bytes belong to a record, even if they look like a line end.
    fn ends_in_data(&self, len: u64) -> Result<bool> {
        let Some((row, _)) = self.closing_row(len) else { return Ok(false) };
        let is_open = row.data.range().end == row.raw.range().end;
        // A line end would complete a binary record that is short, or join half a terminator.
        let is_short = is_open && row.fault == Some(Fault::WrongLength) && self.plan.is_binary;
        if is_short || row.fault == Some(Fault::UnfinishedTerminator) {
            return Err(unfinished_record());
        }
        Ok(is_open)
    }

    /// What a file without lines lacks of its last `record_gap`.
    fn missing_gap(&self, tail: &[u8], len: u64) -> Result<&[u8]> {
        let (gap, row) = (&self.plan.lines.written, self.closing_row(len).map(|(row, _)| row));
        if self.end < len || row.is_some_and(|row| row.fault == Some(Fault::Leftover)) {
            return Err(unfinished_record());
        }
        Ok(match row {
            Some(row) => &gap[row.raw.range().end - row.data.range().end..],
            None if tail.ends_with(gap) => &[],
            None => gap,
        })
    }

    /// Whether a delimited file's last row would run on into what is appended.
    fn would_swallow(&self, missing_end: &[u8], len: u64) -> bool {
        self.closing_row(len).is_some_and(|(_, raw)| {
            let bytes = [raw, missing_end].concat();
            let line = split(&self.plan, &bytes, 0, true, &mut Vec::new());
            line.is_none_or(|(line, _)| line.end == bytes.len())
        })
    }
}

fn unfinished_record() -> Error {
    Error::row("the file does not end with a whole record")
}

/// The LF for a file that ends in CR, if a new row could begin with an LF that the CR would take.
fn rest_of_line_end<'p>(plan: &'p Plan, tail: &[u8]) -> &'p [u8] {
    let lines = &plan.lines;
    let Some(last) = lines.ends.iter().find(|end| tail.ends_with(end)) else { return &[] };
    if *last == lines.written || !(plan.dialect.keep_empty_rows || plan.is_binary) {
        return &[];
    }
    lines.ends.iter().find_map(|end| end.strip_prefix(&last[..])).unwrap_or_default()
}

fn missing_line_end<'p>(plan: &'p Plan, tail: &[u8], len: u64) -> Result<&'p [u8]> {
    let is_only_mark = len == tail.len() as u64
        && plan.encoding.is_unicode()
        && tail == plan.encoding.spell("\u{FEFF}");
    let ends_a_line =
        |bytes: &[u8]| bytes.is_empty() || plan.lines.ends.iter().any(|end| bytes.ends_with(end));
    if is_only_mark || ends_a_line(tail) {
        Ok(rest_of_line_end(plan, tail))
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
fn file_tail(path: &Path, setup: &Setup) -> Result<(u64, Vec<u8>)> {
    let mut source = Source::open(path, &setup.io)?;
    let start = match &mut source {
        Source::Plain(file) => file
            .inner
            .seek(SeekFrom::Start(file.inner.metadata()?.len().saturating_sub(TAIL_LEN as u64)))?,
        #[cfg(any(feature = "gzip", feature = "zip"))]
        _ => 0,
    };
    let (count, tail) = read_tail(&mut source, TAIL_LEN)?;
    if source.is_padded() {
        let message =
            "the gzip data is padded with zeros, and other programs read nothing after them";
        return Err(Error::new(ErrorKind::Io, message)
            .remedy("decompress the file and compress it again first"));
    }
    Ok((start + count, tail))
}
