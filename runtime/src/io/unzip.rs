//! The first file of a zip archive, as a stream.
//!
//! The zip crate's own entry readers borrow their archive, so a reader could not own one. That
//! crate finds the entry in a file; the entry is then inflated and checked here.

use super::Retrying;
use flate2::{Crc, Decompress, FlushDecompress, Status};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use zip::CompressionMethod;

const END_RECORD_LEN: usize = 22;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

pub(crate) struct Entry<R> {
    source: BufReader<Retrying<R>>,
    state: State,
    crc: Crc,
    /// Absent if it follows the data.
    stated_crc: Option<u32>,
    /// Known if the entry was found by seeking. A stream's end is yet to be seen.
    archive_len: Option<u64>,
}

enum State {
    Start,
    Stored(u64),
    Deflated(Decompress),
    End,
}

struct LocalHeader {
    is_folder: bool,
    is_encrypted: bool,
    /// Whether the checksum and sizes follow the data, and are blank here.
    has_trailer: bool,
    method: u16,
    crc: u32,
    size: u32,
}

fn invalid(why: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why)
}

fn unsupported(what: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, format!("the zip archive {what}"))
}

impl State {
    fn of(is_encrypted: bool, is_stored: bool, is_deflated: bool, size: u64) -> io::Result<State> {
        match (is_encrypted, is_stored, is_deflated) {
            (true, ..) => Err(unsupported("is encrypted")),
            (_, true, _) => Ok(State::Stored(size)),
            (.., true) => Ok(State::Deflated(Decompress::new(false))),
            _ => Err(unsupported("uses a method other than deflate")),
        }
    }
}

impl Entry<File> {
    pub fn seek(mut file: Retrying<File>) -> io::Result<Entry<File>> {
        let mut archive = zip::ZipArchive::new(&file.inner)?;
        let index = (0..archive.len())
            .find(|&index| !archive.by_index_raw(index).is_ok_and(|entry| !entry.is_file()));
        let entry = archive.by_index_raw(index.ok_or_else(|| unsupported("holds no file"))?)?;
        let method = entry.compression();
        let state = State::of(
            entry.encrypted(),
            method == CompressionMethod::Stored,
            method == CompressionMethod::Deflated,
            entry.compressed_size(),
        )?;
        let (start, stated_crc) = (
            entry.data_start().ok_or_else(|| invalid("an entry has no data"))?,
            Some(entry.crc32()),
        );
        drop(entry);
        file.bytes_read = file.inner.seek(SeekFrom::Start(start))?;
        let archive_len = Some(file.inner.metadata()?.len());
        Ok(Entry { state, stated_crc, archive_len, ..Entry::stream(file) })
    }
}

impl<R: Read> Entry<R> {
    pub fn stream(source: Retrying<R>) -> Entry<R> {
        Entry {
            source: BufReader::with_capacity(32 << 10, source),
            state: State::Start,
            crc: Crc::new(),
            stated_crc: None,
            archive_len: None,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.source.get_ref().bytes_read
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes).map(|()| bytes)
    }

    fn local_header(&mut self) -> io::Result<LocalHeader> {
        match &self.array()? {
            b"PK\x03\x04" => {}
            b"PK\x01\x02" | b"PK\x05\x06" => return Err(unsupported("holds no file")),
            _ => return Err(invalid("it does not begin like a zip archive")),
        }
        let fields: [u8; 26] = self.array()?;
        let short = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let (flags, name_len, extra_len) = (short(2), short(22).into(), usize::from(short(24)));
        let mut name_and_extra = vec![0; name_len + extra_len];
        self.source.read_exact(&mut name_and_extra)?;
        Ok(LocalHeader {
            is_folder: matches!(name_and_extra[..name_len], [.., b'/' | b'\\']),
            is_encrypted: flags & 1 != 0,
            has_trailer: flags & 8 != 0,
            method: short(4),
            crc: long(10),
            size: long(14),
        })
    }

    /// Reads local headers up to the first that is no folder's.
    fn start(&mut self) -> io::Result<()> {
        loop {
            let LocalHeader { is_folder, is_encrypted, has_trailer, method, crc, size } =
                self.local_header()?;
            let size = if is_folder { 0 } else { size };
            self.state =
                State::of(is_encrypted, method == STORED, method == DEFLATED, size.into())?;
            self.stated_crc = (!has_trailer).then_some(crc);
            if is_folder {
                self.skip_folder(has_trailer)?;
            } else if method == STORED && (has_trailer || size == u32::MAX) {
                return Err(unsupported(
                    "does not give its first file's size in advance, so it cannot be read as a stream; open it by path",
                ));
            } else {
                return Ok(());
            }
        }
    }

    fn skip_folder(&mut self, has_trailer: bool) -> io::Result<()> {
        if self.data(&mut [0])? > 0 {
            return Err(invalid("a folder has content"));
        } else if has_trailer {
            self.check_crc()?;
            // Two sizes follow. They are twice as wide if no signature stands after these bytes.
            self.array::<8>()?;
            if self.source.fill_buf()?.first() == Some(&0) {
                self.array::<8>()?;
            }
        }
        Ok(())
    }

    fn data(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let input = self.source.fill_buf()?;
            let (used, made, is_done) = match &mut self.state {
                State::Stored(left) => {
                    let count = input.take(*left).read(room)?;
                    *left -= count as u64;
                    (count, count, *left == 0)
                }
                State::Deflated(inflater) => {
                    let (used, made) = (inflater.total_in(), inflater.total_out());
                    let status = inflater
                        .decompress(input, room, FlushDecompress::None)
                        .map_err(|error| invalid(&error.to_string()))?;
                    (
                        (inflater.total_in() - used) as usize,
                        (inflater.total_out() - made) as usize,
                        status == Status::StreamEnd,
                    )
                }
                State::Start | State::End => return Ok(0),
            };
            self.source.consume(used);
            if is_done {
                self.state = State::Stored(0);
            }
            if made > 0 || is_done {
                return Ok(made);
            } else if used == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
    }

    fn check_crc(&mut self) -> io::Result<()> {
        let stated = match self.stated_crc {
            Some(stated) => stated,
            None => match self.array()? {
                signature if signature == *b"PK\x07\x08" => u32::from_le_bytes(self.array()?),
                crc => u32::from_le_bytes(crc),
            },
        };
        if stated == self.crc.sum() { Ok(()) } else { Err(invalid("its checksum is wrong")) }
    }

    /// Reads to the end of the archive, which must be its end record.
    fn check_end(&mut self) -> io::Result<()> {
        let (mut tail, longest) = (Vec::new(), END_RECORD_LEN + usize::from(u16::MAX));
        while (&mut self.source).take(1 << 20).read_to_end(&mut tail)? > 0 {
            tail.drain(..tail.len().saturating_sub(longest));
        }
        let is_whole = |at: usize| match tail.get(at + END_RECORD_LEN - 2..) {
            Some([low, high, comment @ ..]) => {
                comment.len() >= u16::from_le_bytes([*low, *high]).into()
            }
            _ => false,
        };
        if memchr::memmem::find_iter(&tail, b"PK\x05\x06").any(is_whole) {
            Ok(())
        } else {
            Err(ErrorKind::UnexpectedEof.into())
        }
    }
}

impl<R: Read> Read for Entry<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if matches!(self.state, State::Start) {
            self.start()?;
        }
        let count = self.data(room)?;
        self.crc.update(&room[..count]);
        if count == 0 && !matches!(std::mem::replace(&mut self.state, State::End), State::End) {
            self.check_crc()?;
            match self.archive_len {
                Some(len) => self.source.get_mut().bytes_read = len,
                None => self.check_end()?,
            }
        }
        Ok(count)
    }
}
