//! Fixed-width files, code pages, shift states and mainframe records.

mod cobol;
mod compilers;
mod corpus;
mod counts;
mod descriptors;
mod edited;
mod encodings;
mod examples;
mod iconv;
mod null_lists;
mod nulls;
mod padding;
mod pictures;
mod positions;
mod properties;
mod random_pictures;
mod rows;
mod shifts;
mod table;

use crate::support::{assert_mentions, outcomes, read, read_error};
use flatfile::{FlatFile, Owned};
use std::fmt::Debug;

/// The bytes that pairs of hex digits spell. Blanks are for the eye.
fn hex(digits: &str) -> Vec<u8> {
    let digits = digits.replace(' ', "");
    let pair = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(pair).collect()
}

fn some(text: &str) -> Option<String> {
    Some(text.to_owned())
}

/// The record is written as this row and read from it. It is written twice, since a writer takes
/// more care over its first row.
#[track_caller]
fn assert_row<T: Owned + Debug + PartialEq>(record: T, row: impl AsRef<[u8]>) {
    let (row, mut writer) = (row.as_ref(), T::writer(Vec::new()));
    writer.write(&record).unwrap();
    writer.write(&record).unwrap();
    let written = writer.finish().unwrap();
    assert_eq!(written.escape_ascii().to_string(), row.repeat(2).escape_ascii().to_string());
    assert_eq!(read::<T>(row), [record]);
}

/// The record is refused in these words as a first row and as a later one, and leaves no bytes.
#[track_caller]
fn assert_refused<T: FlatFile>(bad: T, good: T, words: &[&str]) {
    let mut writer = T::writer(Vec::new());
    assert_mentions(&writer.write(&bad).unwrap_err(), words);
    writer.write(&good).unwrap();
    assert_mentions(&writer.write(&bad).unwrap_err(), words);
    assert_eq!(writer.finish().unwrap(), flatfile::to_vec(&[good]).unwrap());
}

#[track_caller]
fn assert_unreadable<T: Owned + Debug>(input: impl AsRef<[u8]>, words: &[&str]) {
    assert_mentions(&read_error::<T>(input), words);
}

/// Each record, or `None` in the place of an error.
#[track_caller]
fn survivors<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Vec<Option<T>> {
    outcomes(input).into_iter().map(Result::ok).collect()
}
