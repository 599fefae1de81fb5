//! What the topics share.

use flatfile::{Error, FlatFile, Owned};
use std::fmt::Debug;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Output};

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

pub fn corpus(file: &str) -> PathBuf {
    let folder =
        std::env::var_os("FLATFILE_CORPUS").expect("FLATFILE_CORPUS names the public files");
    PathBuf::from(folder).join(file)
}

/// Runs an example, which `cargo test` builds beside this program.
pub fn run_example(name: &str, arguments: &[&str]) -> Output {
    let this = std::env::current_exe().unwrap();
    let example = this.ancestors().nth(2).unwrap().join("examples").join(name);
    Command::new(example).args(arguments).output().expect("`cargo test` builds the examples")
}
