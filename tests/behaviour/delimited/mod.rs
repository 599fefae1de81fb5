//! Delimited files: dialects, headers, overrides and errors.

/// Declares a record of so many optional texts, under the given options.
macro_rules! texts {
    ($name:ident[$count:literal] $($options:tt)*) => {
        #[derive(flatfile::FlatFile, Clone, Debug, PartialEq)]
        #[flatfile($($options)*)]
        struct $name([Option<String>; $count]);

        impl $name {
            #[allow(dead_code, reason = "some records are only read")]
            fn of(texts: [&str; $count]) -> $name {
                $name(texts.map($crate::delimited::optional))
            }
        }
    };
}

mod aligned;
mod columns;
mod corpus;
mod delimiters;
mod errors;
mod escapes;
mod etl_tools;
mod example;
mod headers;
mod lists;
mod loose;
mod marks;
mod nulls;
mod overrides;
mod peer;
mod quotes;
mod round_trip;
mod rows;
mod scanner;

use crate::support::assert_both_ways;
use flatfile::{Error, FlatFile, Options, Owned};
use std::fmt::Debug;

/// Stands for `None` among texts.
const NULL: &str = "∅";

fn optional(text: &str) -> Option<String> {
    (text != NULL).then(|| text.into())
}

/// The record is written as this row and read from it. It is written twice, since a writer takes
/// another path for its first row.
#[track_caller]
fn assert_row<T: Owned + Clone + Debug + PartialEq>(record: T, row: impl AsRef<[u8]>) {
    assert_both_ways(&[record.clone(), record], row.as_ref().repeat(2));
}

fn read_with<T: Owned>(options: Options<T>, input: impl AsRef<[u8]>) -> Result<Vec<T>, Error> {
    options.reader(input.as_ref())?.collect()
}

fn write_with<T: FlatFile>(options: Options<T>, records: &[T]) -> Result<Vec<u8>, Error> {
    let mut writer = options.writer(Vec::new())?;
    records.iter().try_for_each(|record| writer.write(record))?;
    writer.finish()
}

#[track_caller]
fn read_with_warnings<T: Owned>(input: &str) -> (Vec<T>, Vec<String>) {
    let mut warnings = Vec::new();
    let options = T::options().on_warning(|warning| warnings.push(warning.to_string()));
    let records = read_with(options, input).unwrap();
    (records, warnings)
}

/// Up to `most` of the pieces, drawn at random and joined.
fn random_text(rng: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}
