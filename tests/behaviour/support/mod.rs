//! What the topics share.

mod folder;
mod outside;

pub use folder::Folder;
pub use outside::{corpus, corpus_bytes, run_example};

use flatfile::{Error, FlatFile, Options, Owned};
use std::fmt::Debug;
use std::io::{self, Read};

/// Gives at most `size` bytes to each read.
pub struct Trickle<'b> {
    pub bytes: &'b [u8],
    pub size: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take(self.size as u64).read(room)
    }
}

/// Every record and error. They must be the same when the bytes arrive a few at a time.
#[track_caller]
pub fn outcomes<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Vec<Result<T, Error>> {
    let bytes = input.as_ref();
    let whole: Vec<_> = T::reader(bytes).collect();
    for size in [1, 7] {
        let trickled: Vec<_> = T::reader(Trickle { bytes, size }).collect();
        assert_eq!(format!("{trickled:?}"), format!("{whole:?}"), "with reads of {size} bytes");
    }
    whole
}

#[track_caller]
pub fn read<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Vec<T> {
    outcomes(input).into_iter().collect::<Result<_, _>>().unwrap()
}

#[track_caller]
pub fn read_error<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Error {
    outcomes::<T>(input).into_iter().collect::<Result<Vec<_>, _>>().unwrap_err()
}

/// The records and the warnings, which must be the same when the bytes arrive a few at a time.
#[track_caller]
pub fn read_warned<T: Owned + Debug>(input: impl AsRef<[u8]>) -> (Vec<T>, Vec<String>) {
    let read = |size| {
        let mut warnings = Vec::new();
        let options = T::options().on_warning(|warning| warnings.push(warning.to_string()));
        let reader = options.reader(Trickle { bytes: input.as_ref(), size }).unwrap();
        (reader.collect::<Result<Vec<T>, _>>().unwrap(), warnings)
    };
    let whole = read(usize::MAX);
    for size in [1, 7] {
        assert_eq!(format!("{:?}", read(size)), format!("{whole:?}"), "with reads of {size} bytes");
    }
    whole
}

/// There is one warning, and it has all these words.
#[track_caller]
pub fn assert_warns(warnings: &[String], words: &[&str]) {
    let has_words = matches!(warnings, [only] if words.iter().all(|word| only.contains(word)));
    assert!(has_words, "{warnings:?} is not one warning with {words:?}");
}

/// The records are written as exactly these bytes, and these bytes read as the records.
#[track_caller]
pub fn assert_both_ways<T: Owned + Debug + PartialEq>(records: &[T], bytes: impl AsRef<[u8]>) {
    let written = flatfile::to_vec(records).unwrap();
    assert_eq!(written.escape_ascii().to_string(), bytes.as_ref().escape_ascii().to_string());
    assert_eq!(read::<T>(bytes), records);
}

#[track_caller]
pub fn write_error<T: FlatFile>(record: T) -> Error {
    flatfile::to_vec(&[record]).unwrap_err()
}

#[track_caller]
pub fn assert_mentions(error: &Error, words: &[&str]) {
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

pub fn read_with<T: Owned>(options: Options<T>, input: impl AsRef<[u8]>) -> Result<Vec<T>, Error> {
    options.reader(input.as_ref())?.collect()
}

pub fn write_with<T: FlatFile>(options: Options<T>, records: &[T]) -> Result<Vec<u8>, Error> {
    let mut writer = options.writer(Vec::new())?;
    records.iter().try_for_each(|record| writer.write(record))?;
    writer.finish()
}

/// The record is written as this row and read from it. It is written twice, since a writer takes
/// more care over its first row.
#[track_caller]
pub fn assert_row<T: Owned + Debug + PartialEq>(record: T, row: impl AsRef<[u8]>) {
    let (twice, mut writer) = (row.as_ref().repeat(2), T::writer(Vec::new()));
    writer.write(&record).unwrap();
    writer.write(&record).unwrap();
    let written = writer.finish().unwrap();
    assert_eq!(written.escape_ascii().to_string(), twice.escape_ascii().to_string());
    assert_eq!(Vec::from_iter(&read::<T>(twice)), [&record; 2]);
}

/// The `bad` record is refused in these words as a first row and as a later one, and leaves no bytes.
#[track_caller]
pub fn assert_refused<T: FlatFile>(good: T, bad: T, words: &[&str]) {
    let mut writer = T::writer(Vec::new());
    assert_mentions(&writer.write(&bad).unwrap_err(), words);
    writer.write(&good).unwrap();
    assert_mentions(&writer.write(&bad).unwrap_err(), words);
    assert_eq!(writer.finish().unwrap(), flatfile::to_vec(&[good]).unwrap());
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}
