//! The first file of data in a zip archive, as a stream.
//!
//! The zip crate's own entry readers borrow their archive, so a reader could not own one. That
//! crate finds the entry in a file; the entry is then inflated and checked here.

use super::zip_listing::{is_data, is_folder, listed_in, unread_files};
use super::{Retrying, read_tail};
use flate2::{Crc, Decompress, FlushDecompress, Status};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use zip::CompressionMethod;

/// How much of an archive's end is kept, for its directory, end record, comment and padding.
const TAIL_LEN: usize = 256 << 10;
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
    /// The name of the file of data, once a stream has come to it.
    name: Option<Vec<u8>>,
    warning: Option<String>,
}

enum State {
    Start,
    Stored(u64),
    Deflated(Decompress),
    End,
}

struct LocalHeader {
    name: Vec<u8>,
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

fn no_file() -> io::Error {
    unsupported("holds no file of data")
}

fn unsized_entry() -> io::Error {
    unsupported(
        "does not give its first file's size in advance, so it cannot be read as a stream; open it by path",
    )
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
        let (mut first_data, mut first_empty) = (None, None);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            if entry.is_file() && entry.size() == 0 && entry.crc32() == 0 {
                first_empty.get_or_insert(index);
            } else if entry.is_file() && is_data(entry.name_raw()) {
                first_data = Some(index);
                break;
            }
        }
        let entry = archive.by_index_raw(first_data.or(first_empty).ok_or_else(no_file)?)?;
        let name = first_data.map(|_| entry.name_raw().to_vec());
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
        // The zip crate lists only one of the files that share a name.
        let (len, mut tail) = (file.inner.metadata()?.len(), Vec::new());
        file.inner.seek(SeekFrom::Start(len.saturating_sub(TAIL_LEN as u64)))?;
        (&file.inner).take(TAIL_LEN as u64).read_to_end(&mut tail)?;
        let warning = name.and_then(|name| unread_files(&name, &listed_in(&tail)?));
        file.bytes_read = file.inner.seek(SeekFrom::Start(start))?;
        Ok(Entry { state, stated_crc, archive_len: Some(len), warning, ..Entry::stream(file) })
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
            name: None,
            warning: None,
        }
    }

    /// A stream's directory comes last, so a file's warning waits for the end as well.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take_if(|_| matches!(self.state, State::End))
    }

    pub fn bytes_read(&self) -> u64 {
        self.source.get_ref().bytes_read
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes).map(|()| bytes)
    }

    fn local_header(&mut self) -> io::Result<LocalHeader> {
        let fields: [u8; 26] = self.array()?;
        let short = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let (flags, name_len, extra_len) = (short(2), short(22).into(), usize::from(short(24)));
        let mut name_and_extra = vec![0; name_len + extra_len];
        self.source.read_exact(&mut name_and_extra)?;
        name_and_extra.truncate(name_len);
        Ok(LocalHeader {
            name: name_and_extra,
            is_encrypted: flags & 1 != 0,
            has_trailer: flags & 8 != 0,
            method: short(4),
            crc: long(10),
            size: long(14),
        })
    }

    /// Passes over the entries before the file of data, and reads the first bytes of that.
    fn start(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let (mut signature, mut has_empty_file) = (self.array()?, false);
        // An archive that was to be split opens with one of these, even if one part held it all.
        if matches!(&signature, b"PK\x07\x08" | b"PK00") {
            signature = self.array()?;
        }
        loop {
            match &signature {
                b"PK\x03\x04" => {}
                b"PK\x01\x02" if has_empty_file => {
                    self.state = State::End;
                    return self.check_end().map(|()| 0);
                }
                b"PK\x01\x02" | b"PK\x05\x06" => return Err(no_file()),
                _ => return Err(invalid("it does not begin like a zip archive")),
            }
            let LocalHeader { name, is_encrypted, has_trailer, method, crc, size } =
                self.local_header()?;
            // A stored entry of unknown size can be passed over only if it proves to be empty.
            let is_unsized = method == STORED && (has_trailer || size == u32::MAX);
            let size = if is_unsized || is_folder(&name) { 0 } else { size };
            self.state =
                State::of(is_encrypted, method == STORED, method == DEFLATED, size.into())?;
            self.stated_crc = (!has_trailer).then_some(crc);
            let count = self.data(room)?;
            if count > 0 && is_data(&name) {
                self.name = Some(name);
                return Ok(count);
            }
            has_empty_file |= count == 0 && !is_folder(&name);
            signature = match self.skip_entry(room, count) {
                Ok(next) if !is_unsized || next.starts_with(b"PK") => next,
                Err(error) if !is_unsized || error.kind() != ErrorKind::InvalidData => {
                    return Err(error);
                }
                _ => return Err(unsized_entry()),
            };
        }
    }

    /// Checks the entry whose first `count` bytes are in `room`, and gives the signature after it.
    fn skip_entry(&mut self, room: &mut [u8], mut count: usize) -> io::Result<[u8; 4]> {
        while count > 0 {
            self.crc.update(&room[..count]);
            count = self.data(room)?;
        }
        self.check_crc()?;
        self.crc.reset();
        if self.stated_crc.is_none() {
            // Two sizes follow. They are twice as wide if no signature stands after these bytes.
            self.array::<8>()?;
            let next = self.array()?;
            if matches!(&next, b"PK\x03\x04" | b"PK\x01\x02") {
                return Ok(next);
            }
            self.array::<4>()?;
        }
        self.array()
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
        let (_, tail) = read_tail(&mut self.source, TAIL_LEN)?;
        let files = listed_in(&tail).ok_or(ErrorKind::UnexpectedEof)?;
        self.warning = self.name.as_ref().and_then(|name| unread_files(name, &files));
        Ok(())
    }
}

impl<R: Read> Read for Entry<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = match self.state {
            _ if room.is_empty() => return Ok(0),
            State::Start => self.start(room)?,
            _ => self.data(room)?,
        };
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
