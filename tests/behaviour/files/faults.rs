//! Sources and destinations that fail, are interrupted or stop short, at every offset.

use super::archives::{gzip, zip};
use super::{Item, item, many_items};
use crate::support::{assert_mentions, read_with};
use flatfile::{Compression, Error, ErrorKind, FlatFile};
use std::io::{self, Read, Write};

const TEXT: &str = "id,name\r\n1,\"a\r\nb\"\r\n22,é\r\n333,ccc\r\nend";

fn items() -> [Item; 3] {
    [item(1, "a\r\nb"), item(22, "é"), item(333, "ccc")]
}

/// Passes bytes up to an offset, gives one error there if it has any, and then goes on.
struct Flaky<T> {
    inner: T,
    until_fault: Option<usize>,
    fault: Option<io::ErrorKind>,
}

impl<T> Flaky<T> {
    fn new(inner: T, offset: usize, fault: Option<io::ErrorKind>) -> Flaky<T> {
        Flaky { inner, until_fault: Some(offset), fault }
    }

    fn pass(
        &mut self,
        len: usize,
        act: impl FnOnce(&mut T, usize) -> io::Result<usize>,
    ) -> io::Result<usize> {
        if self.until_fault.take_if(|left| *left == 0).is_some()
            && let Some(kind) = self.fault
        {
            return Err(io::Error::new(kind, "the disk is on fire"));
        }
        let count = act(&mut self.inner, len.min(self.until_fault.unwrap_or(len)))?;
        self.until_fault = self.until_fault.map(|left| left - count);
        Ok(count)
    }
}

impl<R: Read> Read for Flaky<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.pass(room.len(), |inner, len| inner.read(&mut room[..len]))
    }
}

impl<W: Write> Write for Flaky<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pass(bytes.len(), |inner, len| inner.write(&bytes[..len]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass(0, |inner, _| inner.flush().map(|()| 0)).map(drop)
    }
}

const HARMLESS: [Option<io::ErrorKind>; 2] = [None, Some(io::ErrorKind::Interrupted)];
const COMPRESSIONS: [Compression; 3] = [Compression::None, Compression::Gzip, Compression::Zip];

/// The outcomes of reading each kind of file, with the fault at each of its offsets.
fn reads(fault: Option<io::ErrorKind>) -> impl Iterator<Item = Vec<Result<Item, Error>>> {
    let files = [TEXT.into(), gzip(TEXT), zip(8, &[("a", TEXT)])];
    files.into_iter().zip(COMPRESSIONS).flat_map(move |(bytes, compression)| {
        (0..=bytes.len()).map(move |offset| {
            let options = Item::options().footer_rows(1).compression(compression);
            options.reader(Flaky::new(&bytes[..], offset, fault)).unwrap().collect()
        })
    })
}

#[test]
fn a_short_or_interrupted_read_changes_nothing() {
    for results in HARMLESS.into_iter().flat_map(reads) {
        assert_eq!(results.into_iter().map(Result::unwrap).collect::<Vec<_>>(), items());
    }
}

#[test]
fn a_failed_read_gives_whole_records_and_then_one_error() {
    for fault in [io::ErrorKind::Other, io::ErrorKind::ConnectionReset] {
        for mut results in reads(Some(fault)) {
            let error = results.pop().unwrap().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Io);
            assert_mentions(&error, &["on fire"]);
            assert!(
                items().starts_with(&results.into_iter().map(Result::unwrap).collect::<Vec<_>>())
            );
        }
    }
}

#[test]
fn the_records_before_a_failed_read_are_not_lost() {
    let source = Flaky::new(&b"id,name\n1,a\n2,bb\n"[..], 15, Some(io::ErrorKind::Other));
    let results: Vec<_> = Item::options().rejects(io::sink()).reader(source).unwrap().collect();
    let [Ok(first), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((first, error.line()), (&item(1, "a"), Some(3)));
}

fn write_all<W: Write>(destination: W, compression: Compression) -> Result<W, Error> {
    let mut writer = Item::options().compression(compression).writer(destination)?;
    items().iter().try_for_each(|item| writer.write(item))?;
    writer.finish()
}

/// Blanks the two times in each header of a zip archive whose file is named `data`.
fn undated(bytes: &[u8]) -> Vec<u8> {
    let mut undated = bytes.to_vec();
    for (signature, times) in [(b"PK\x03\x04", [10, 39]), (b"PK\x01\x02", [12, 55])] {
        let Some(header) = bytes.windows(4).position(|bytes| bytes == signature) else { continue };
        for time in times {
            undated.iter_mut().skip(header + time).take(4).for_each(|byte| *byte = 0);
        }
    }
    undated
}

#[test]
fn a_short_or_interrupted_write_changes_nothing() {
    for compression in COMPRESSIONS {
        let whole = write_all(Vec::new(), compression).unwrap();
        assert_eq!(read_with(Item::options().compression(compression), &whole).unwrap(), items());
        for (offset, fault) in (0..=whole.len()).flat_map(|at| HARMLESS.map(|fault| (at, fault))) {
            let written = write_all(Flaky::new(Vec::new(), offset, fault), compression).unwrap();
            assert_eq!(undated(&written.inner), undated(&whole));
        }
    }
}

#[test]
fn a_failed_write_or_flush_fails_finish() {
    for compression in COMPRESSIONS {
        let whole = write_all(Vec::new(), compression).unwrap();
        for offset in 0..=whole.len() {
            let mut bytes = Vec::new();
            let destination = Flaky::new(&mut bytes, offset, Some(io::ErrorKind::StorageFull));
            let error = write_all(destination, compression).err().unwrap();
            assert_eq!(error.kind(), ErrorKind::Io);
            assert_eq!(undated(&bytes), undated(&whole)[..offset]);
        }
    }
}

#[test]
fn nothing_is_written_after_a_failure_that_the_caller_ignores() {
    let ((items, text), mut bytes) = (many_items(8000), Vec::new());
    let mut writer = Item::writer(Flaky::new(&mut bytes, 100, Some(io::ErrorKind::Other)));
    let are_written: Vec<_> = items.iter().map(|item| writer.write(item).is_ok()).collect();
    assert!(are_written.contains(&false) && are_written.iter().rev().is_sorted());
    assert!(writer.flush().is_err());
    assert_mentions(&writer.finish().err().unwrap(), &["on fire"]);
    assert_eq!(bytes, text.as_bytes()[..100]);
}

#[test]
fn a_destination_that_takes_nothing_more_is_an_error() {
    let error = write_all(&mut [0; 10][..], Compression::None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}
