//! Numbers, dates, codes and nested records.

/// Declares records of one column of any type. The options stand on the struct, so each type takes
/// those that suit it.
macro_rules! columns {
    ($($name:ident($($option:tt)*) $(in $width:literal)?;)*) => {$(
        #[derive(flatfile::FlatFile, Clone, Debug, PartialEq)]
        #[flatfile($($option)*)]
        struct $name<T>($(#[flatfile(width = $width)])? T);
    )*};
}

mod affixes;
mod booleans;
mod corpus;
mod custom;
mod date_patterns;
mod dates;
mod epochs;
mod fast;
mod fast_writing;
mod guarded_text;
mod inheritance;
mod long_runs;
mod nested;
mod numbers;
mod parsing;
mod round_trips;
mod spreadsheet;
mod text;

use crate::support::{assert_mentions, assert_row, read, read_error};
use flatfile::{ErrorKind, Owned};
use rust_decimal::Decimal;
use std::fmt::Debug;

columns! {
    Plain(delimiter = "|");
}

fn decimal(text: &str) -> Decimal {
    Decimal::from_str_exact(text).unwrap()
}

/// The record and this line stand for each other.
#[track_caller]
fn assert_spelled<T: Owned + Debug + PartialEq>(record: T, row: &str) {
    assert_row(record, format!("{row}\n"));
}

#[track_caller]
fn assert_reads<T: Owned + Debug + PartialEq>(rows: &[&str], record: T) {
    for row in rows {
        assert_eq!(read::<T>(row), std::slice::from_ref(&record), "from {row:?}");
    }
}

/// The row is a bad value, and its error has these words.
#[track_caller]
fn assert_bad<T: Owned + Debug>(row: &str, words: &[&str]) {
    let error = read_error::<T>(row);
    assert_mentions(&error, words);
    assert_eq!(error.kind(), ErrorKind::Value, "{error}");
}

/// The first rows of a file may take the general path, so more rows must add no detours.
#[track_caller]
fn assert_fast<T: Owned + Debug + PartialEq>(row: impl AsRef<[u8]>, record: T) {
    let detours = [10, 20].map(|count| {
        let file = [row.as_ref(), b"\n"].concat().repeat(count);
        let mut reader = T::reader(&file[..]);
        for _ in 0..count {
            assert_eq!(reader.next().unwrap().unwrap(), record);
        }
        reader.__detours()
    });
    assert_eq!(detours[0], detours[1], "{record:?} leaves the fast path");
}
