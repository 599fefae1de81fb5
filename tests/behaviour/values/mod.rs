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

use crate::support::{assert_both_ways, assert_mentions, read, read_error};
use flatfile::{ErrorKind, Owned};
use rust_decimal::Decimal;
use std::fmt::Debug;

columns! {
    Plain(delimiter = "|");
}

fn decimal(text: &str) -> Decimal {
    Decimal::from_str_exact(text).unwrap()
}

/// The record and the row stand for each other. It is written twice, as a writer takes more care
/// with its first row than with later ones.
#[track_caller]
fn assert_spelled<T: Owned + Clone + Debug + PartialEq>(record: T, row: &str) {
    assert_both_ways(&[record.clone(), record], format!("{row}\n{row}\n"));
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

/// A writer refuses the record, first or after the `good` one, and none of it is written.
#[track_caller]
fn assert_refused<T: Owned>(good: T, record: T, words: &[&str]) {
    let mut writer = T::writer(Vec::new());
    assert_mentions(&writer.write(&record).unwrap_err(), words);
    writer.write(&good).unwrap();
    assert_mentions(&writer.write(&record).unwrap_err(), words);
    assert_eq!(writer.finish().unwrap(), flatfile::to_vec(&[good]).unwrap());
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
