//! Files with several record types.

mod bad_records;
mod banks;
mod blocks;
mod corpus;
mod examples;
mod expressions;
mod framing;
mod group_faults;
mod groups;
mod order;
mod other;
mod patterns;
mod tags;
mod totals;
mod trees;

use crate::support::outcomes;
use flatfile::{Error, ErrorKind, FlatFile, Options, Owned};
use std::fmt::Debug;

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(delimiter = '|', order = "Header Detail* Trailer")]
enum Payment {
    #[flatfile(tag = "H")]
    Header,
    #[flatfile(tag = "D")]
    Detail { cents: i64 },
    #[flatfile(tag = "T", totals(rows = count(Detail), cents = sum(Detail.cents)))]
    Trailer { rows: u8, cents: i64 },
}

/// The kind and line of each error.
#[track_caller]
fn errors<T: Owned + Debug>(input: impl AsRef<[u8]>) -> Vec<(ErrorKind, u64)> {
    let errors = outcomes::<T>(input).into_iter().filter_map(Result::err);
    errors.map(|error| (error.kind(), error.line().unwrap())).collect()
}

/// The file that the records make when the writer fills in their control fields.
#[track_caller]
fn filled<T: Owned>(records: impl IntoIterator<Item = T>) -> String {
    let mut writer = T::writer(Vec::new());
    for mut record in records {
        writer.fill_totals(&mut record).unwrap();
        writer.write(&record).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

/// The records, errors and warnings of a file. Threads must find the same as one reader does.
#[track_caller]
fn report<T: Owned + Debug + Send>(
    configure: impl for<'h> Fn(Options<'h, T>) -> Options<'h, T>,
    input: &str,
) -> (Vec<T>, Vec<Error>, Vec<String>) {
    let [serial, parallel] = [false, true].map(|is_parallel| {
        let mut warnings = Vec::new();
        let options = T::options().on_warning(|warning| warnings.push(warning.to_string()));
        let reader = configure(options).reader(input.as_bytes()).unwrap();
        let outcomes: Vec<_> = match is_parallel {
            true => reader.par_map(|record| record).collect(),
            false => reader.collect(),
        };
        (outcomes, warnings)
    });
    assert!(format!("{parallel:?}") == format!("{serial:?}"), "threads disagree on {input:.200}");
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for outcome in serial.0 {
        match outcome {
            Ok(record) => records.push(record),
            Err(error) => errors.push(error),
        }
    }
    (records, errors, serial.1)
}
