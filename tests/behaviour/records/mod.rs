//! Files with several record types.

mod corpus;
mod examples;
mod framing;
mod order;
mod patterns;
mod tags;
mod totals;

use crate::support::outcomes;
use flatfile::{ErrorKind, FlatFile, Owned};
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
