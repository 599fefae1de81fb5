//! Writing a zip archive of one file, whose size is not known in advance.
//!
//! The zip crate must be told at the start whether sizes take 64 bits, and readers of streams
//! refuse wide sizes after a small file. So they are widened here at the end, as Java does it.

use flate2::Crc;
use flate2::write::DeflateEncoder;
use std::io::{self, Write};
use std::time::SystemTime;

/// In a field of 32 bits, this says that the number is in a wider one.
const WIDE: u64 = u32::MAX as u64;
/// The sizes follow the data, and the name is UTF-8.
const FLAGS: u64 = 1 << 3 | 1 << 11;
const DEFLATED: u64 = 8;
const VERSION: u64 = 20;
const WIDE_VERSION: u64 = 45;
const MADE_ON_UNIX: u64 = 3 << 8;
const FILE_MODE: u64 = 0o100644;
const DAY: u64 = 86_400;

pub(super) struct ZipWriter<W: Write> {
    deflater: DeflateEncoder<W>,
    crc: Crc,
    name: Vec<u8>,
    /// Since 1970, in UTC.
    seconds: u64,
}

/// Little-endian numbers, each with its length in bytes.
fn numbers(fields: &[(u64, usize)]) -> Vec<u8> {
    fields.iter().flat_map(|&(number, len)| number.to_le_bytes().into_iter().take(len)).collect()
}

impl<W: Write> ZipWriter<W> {
    pub fn new(destination: W, name: &str) -> io::Result<ZipWriter<W>> {
        let mut writer = ZipWriter {
            deflater: DeflateEncoder::new(destination, Default::default()),
            crc: Crc::new(),
            name: name.into(),
            seconds: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
        };
        let header = writer.local_header();
        writer.deflater.get_mut().write_all(&header)?;
        Ok(writer)
    }

    fn local_header(&self) -> Vec<u8> {
        let extra = self.exact_time();
        let description = self.description(VERSION, [0; 3], &extra);
        [b"PK\x03\x04", &description[..], &self.name, &extra].concat()
    }

    /// The extra field that readers prefer to the MS-DOS time, which has no zone.
    fn exact_time(&self) -> Vec<u8> {
        [b"UT", &numbers(&[(5, 2), (1, 1), (self.seconds, 4)])[..]].concat()
    }

    /// The fields that the local header and the directory share.
    fn description(&self, version: u64, [crc, packed, size]: [u64; 3], extra: &[u8]) -> Vec<u8> {
        let mut bytes = numbers(&[(version, 2), (FLAGS, 2), (DEFLATED, 2)]);
        bytes.extend(numbers(&[(dos_time(self.seconds), 4), (crc, 4), (packed, 4), (size, 4)]));
        bytes.extend(numbers(&[(self.name.len() as u64, 2), (extra.len() as u64, 2)]));
        bytes
    }

    fn directory(&self, crc: u64, packed: u64, size: u64) -> Vec<u8> {
        let mut extra = Vec::new();
        let (version, sums) = if packed.max(size) < WIDE {
            (VERSION, [crc, packed, size])
        } else {
            extra = numbers(&[(1, 2), (16, 2), (size, 8), (packed, 8)]);
            (WIDE_VERSION, [crc, WIDE, WIDE])
        };
        extra.extend(self.exact_time());
        let maker = numbers(&[(MADE_ON_UNIX | version, 2)]);
        let description = self.description(version, sums, &extra);
        // There is no comment, and the file stands at the start of the first disk.
        let place = numbers(&[(0, 6), (FILE_MODE << 16, 4), (0, 4)]);
        [b"PK\x01\x02", &maker[..], &description, &place, &self.name, &extra].concat()
    }

    pub fn end(mut self) -> io::Result<()> {
        self.deflater.try_finish()?;
        let (packed, size) = (self.deflater.total_out(), self.deflater.total_in());
        let (crc, width) = (self.crc.sum().into(), if packed.max(size) > WIDE { 8 } else { 4 });
        let sums = numbers(&[(crc, 4), (packed, width), (size, width)]);
        let trailer = [b"PK\x07\x08", &sums[..]].concat();
        let directory = self.directory(crc, packed, size);
        let start = (self.local_header().len() + trailer.len()) as u64 + packed;
        let end = end_records(start, directory.len() as u64);
        self.deflater.finish()?.write_all(&[trailer, directory, end].concat())
    }
}

/// What follows a directory of one entry.
fn end_records(start: u64, len: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if start >= WIDE {
        bytes.extend(b"PK\x06\x06");
        bytes.extend(numbers(&[(44, 8), (WIDE_VERSION, 2), (WIDE_VERSION, 2), (0, 8)]));
        bytes.extend(numbers(&[(1, 8), (1, 8), (len, 8), (start, 8)]));
        bytes.extend(b"PK\x06\x07");
        bytes.extend(numbers(&[(0, 4), (start + len, 8), (1, 4)]));
    }
    bytes.extend(b"PK\x05\x06");
    bytes.extend(numbers(&[(0, 4), (1, 2), (1, 2), (len, 4), (start.min(WIDE), 4), (0, 2)]));
    bytes
}

/// The date and time as MS-DOS packs them, within the years that it can hold.
fn dos_time(seconds: u64) -> u64 {
    const DAYS_BEFORE_1980: u64 = 3652;
    let mut days = (seconds / DAY).saturating_sub(DAYS_BEFORE_1980);
    let time = seconds % DAY;
    let time = (time / 3600) << 11 | (time / 60 % 60) << 5 | (time % 60 / 2);
    for year in 1980..2108_u64 {
        let february = if year.is_multiple_of(4) && year != 2100 { 29 } else { 28 };
        for (month, len) in (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            if days < len {
                return (year - 1980) << 25 | month << 21 | (days + 1) << 16 | time;
            }
            days -= len;
        }
    }
    127 << 25 | 12 << 21 | 31 << 16
}

impl<W: Write> Write for ZipWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.deflater.write(bytes)?;
        self.crc.update(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.deflater.flush()
    }
}
