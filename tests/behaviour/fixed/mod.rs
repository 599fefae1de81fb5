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

use crate::support::{assert_mentions, outcomes, read_error};
use flatfile::Owned;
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

#[track_caller]
fn assert_unreadable<T: Owned + Debug>(input: impl AsRef<[u8]>, words: &[&str]) {
    assert_mentions(&read_error::<T>(input), words);
}

/// Each record, or `None` in the place of an error.
#[track_caller]
fn survivors<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Vec<Option<T>> {
    outcomes(input).into_iter().map(Result::ok).collect()
}
