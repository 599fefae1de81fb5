//! The sample as plain bytes that can be read again and again, and its encoding.

use anyhow::{bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flatfile::{__sample as runtime, Compression};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

/// How much of the file's start tells whether it is text.
const START_LEN: u64 = 1 << 16;
/// The detector is slow, so it gets only this much of the lines that are not ASCII.
const EVIDENCE_LEN: usize = 1 << 19;
const LONG_FILE: u64 = 1 << 23;

const OTHER_KINDS: [(&[u8], &str); 6] = [
    (b"%PDF-", "a PDF document"),
    (b"<?xml", "XML or an xlsx workbook"),
    (b"<!doctype", "HTML"),
    (b"<html", "HTML"),
    (b"{\"", "JSON"),
    (b"[{\"", "JSON"),
];

pub struct Sample {
    file: File,
    len: u64,
    pub compression: Compression,
    pub encoding: &'static str,
    pub is_encoding_guessed: bool,
    pub has_mark: bool,
    pub has_last_line_end: bool,
}

impl Sample {
    pub fn open(path: &Path, declared: Option<String>) -> anyhow::Result<Sample> {
        let (mut file, compression) = plain_file(path)?;
        let len = file.metadata()?.len();
        let start = bytes_at(&mut file, 0, START_LEN)?;
        let end = bytes_at(&mut file, len.saturating_sub(4), 4)?;
        let marked = encoding_rs::Encoding::for_bom(&start);
        let start = &start[marked.map_or(0, |(_, len)| len)..];
        ensure!(!start.is_empty(), "the file is empty");

        let encoding = match (&declared, marked) {
            (Some(name), _) => name.clone(),
            (None, Some((encoding, _))) => encoding.name().to_lowercase(),
            (None, None) => {
                refuse_binary(start)?;
                detect(&mut file)?.name().to_lowercase()
            }
        };
        refuse_other_kinds(start)?;
        let last = end.iter().rfind(|byte| !matches!(byte, 0 | 0x1A));
        Ok(Sample {
            file,
            len,
            compression,
            is_encoding_guessed: declared.is_none() && marked.is_none() && encoding != "utf-8",
            encoding: encoding.leak(),
            has_mark: marked.is_some(),
            // The last two are EBCDIC's.
            has_last_line_end: matches!(last, Some(b'\n' | b'\r' | 0x15 | 0x25)),
        })
    }

    /// The bytes from the start. All readers share one position, so only the latest is of use.
    pub fn bytes(&self, shows_progress: bool) -> io::Result<impl Read> {
        let mut file = &self.file;
        file.rewind()?;
        let bar = match shows_progress && self.len >= LONG_FILE {
            true => ProgressBar::new(self.len).with_finish(ProgressFinish::AndClear),
            false => ProgressBar::hidden(),
        };
        let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}");
        Ok(bar.with_style(style.map_err(io::Error::other)?).wrap_read(file))
    }
}

/// An archive or a stream is copied to a temporary file.
fn plain_file(path: &Path) -> anyhow::Result<(File, Compression)> {
    let copy = |source: &mut dyn Read| {
        let mut file = tempfile::tempfile()?;
        io::copy(source, &mut file).map(|_| file)
    };
    if path == Path::new("-") {
        let mut signature = Vec::new();
        io::stdin().take(4).read_to_end(&mut signature)?;
        let compression = match signature[..] {
            [0x1F, 0x8B, ..] => Compression::Gzip,
            [b'P', b'K', 3, 4] => Compression::Zip,
            _ => Compression::None,
        };
        let mut source = runtime::unpack(signature.chain(io::stdin()), compression);
        return Ok((copy(&mut source)?, compression));
    }
    let compression = runtime::compression_of(path)?;
    if compression == Compression::None && path.is_file() {
        return Ok((File::open(path)?, compression));
    }
    Ok((copy(&mut runtime::open(path)?)?, compression))
}

fn bytes_at(file: &mut File, at: u64, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(at))?;
    file.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn detect(file: &mut File) -> io::Result<&'static encoding_rs::Encoding> {
    file.rewind()?;
    let (mut lines, mut line, mut evidence) = (BufReader::new(file), Vec::new(), Vec::new());
    while evidence.len() < EVIDENCE_LEN
        && lines.by_ref().take(EVIDENCE_LEN as u64).read_until(b'\n', &mut line)? > 0
    {
        if !line.is_ascii() || line.contains(&0x1B) {
            evidence.extend(&line);
        }
        line.clear();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&evidence, false);
    Ok(detector.guess(None, Utf8Detection::Allow))
}

fn refuse_binary(start: &[u8]) -> anyhow::Result<()> {
    // The others serve as delimiters, line ends and shifts.
    let is_foreign = |byte: &&u8| matches!(byte, 0 | 2..=8 | 0x0E..=0x19);
    ensure!(
        start.iter().filter(is_foreign).count() * 50 <= start.len(),
        "the file is binary; if it is UTF-16 or EBCDIC text give `--encoding`, \
         and if it is an archive name it .gz or .zip"
    );
    Ok(())
}

fn refuse_other_kinds(start: &[u8]) -> anyhow::Result<()> {
    let visible = start.iter().filter(|byte| byte.is_ascii_graphic() || !byte.is_ascii());
    let opening: Vec<u8> = visible.take(16).copied().collect();
    for (signature, kind) in OTHER_KINDS {
        if opening.get(..signature.len()).is_some_and(|own| own.eq_ignore_ascii_case(signature)) {
            bail!("the file is {kind}, and neither delimited nor fixed width");
        }
    }
    Ok(())
}
