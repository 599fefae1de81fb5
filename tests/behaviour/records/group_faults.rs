//! Groups with bad records, and groups that are cut short.

use super::groups::{Batch, FILE, Line};
use crate::support::{Trickle, assert_mentions};
use flatfile::ErrorKind::{self, Limit, Order, Row, Totals, Value};
use flatfile::{FlatFile, Options, Reader};
use std::io::Read;

type Outcome = Result<u32, (ErrorKind, u64)>;

/// The number of each batch, or the kind and line of its error.
fn drain(mut reader: Reader<'_, Line, impl Read>) -> Vec<Outcome> {
    let outcomes = std::iter::from_fn(|| reader.read_group::<Batch>().transpose()).take(20);
    let place = |error: flatfile::Error| (error.kind(), error.line().unwrap());
    outcomes.map(|outcome| outcome.map(|batch| batch.head.0).map_err(place)).collect()
}

fn outcomes(options: Options<'_, Line>, input: &str) -> Vec<Outcome> {
    drain(options.reader(Trickle { bytes: input.as_bytes(), size: 5 }).unwrap())
}

const SPOILS: [(&str, &str, ErrorKind, u64); 6] = [
    ("H,1", "H,x", Value, 1),
    ("H,1", "?,1", Row, 1),
    ("E,2", "E,2,2", Row, 5),
    ("N,a", "?,a", Row, 3),
    ("F,1,42", "F,1,x", Value, 6),
    ("F,1,42", "?,1,42", Row, 6),
];

#[test]
fn a_bad_record_fails_its_group_and_reading_goes_on() {
    for (good, bad, kind, line) in SPOILS {
        assert_eq!(outcomes(Line::options(), &FILE.replace(good, bad)), [Err((kind, line)), Ok(2)]);
    }
}

#[test]
fn rejects_get_the_whole_group_which_counts_as_one_error() {
    for (good, bad, ..) in SPOILS {
        let (input, mut rejects) = (FILE.replace(good, bad), Vec::new());
        assert_eq!(outcomes(Line::options().rejects(&mut rejects).max_errors(1), &input), [Ok(2)]);
        assert_eq!(rejects, input.strip_suffix("H,2\nF,2,0,8\n").unwrap().as_bytes());
    }
    let input = FILE.replace("E,", "E,x").replace("H,2", "H,x");
    assert_eq!(outcomes(Line::options().max_errors(1), &input), [Err((Limit, 7))]);
}

#[test]
fn a_wrong_total_reaches_the_caller_in_spite_of_rejects() {
    let options = Line::options().rejects(std::io::sink());
    assert_eq!(outcomes(options, &FILE.replace("42", "43")), [Err((Totals, 6)), Ok(2)]);
}

#[test]
fn a_group_that_lacks_its_end_does_not_take_the_next_ones() {
    let outcomes = outcomes(Line::options(), "H,1\nE,4\nH,2\nE,5\nF,2,5,5\nH,3\nF,3,0,7\n");
    assert_eq!((outcomes[0], outcomes.last()), (Err((Order, 1)), Some(&Ok(3))));
    let error = Line::reader(&b"H,1\nE,4\n"[..]).read_group::<Batch>().unwrap_err();
    assert_mentions(&error, &["line 1", "`Batch`", "the end of the file"]);
}

#[test]
fn a_group_ends_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b"].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], "H,9\nE,4\n").unwrap();
    std::fs::write(&paths[1], FILE).unwrap();
    let outcomes = drain(Line::options().open_all(&paths).unwrap());
    assert_eq!(outcomes, [Err((Order, 1)), Err((Order, 3)), Ok(1), Ok(2)]);
}

#[test]
fn a_group_that_a_limit_cuts_short_is_not_given_as_whole() {
    assert_eq!(outcomes(Line::options().limit(4), FILE), [Err((Limit, 1))]);
    assert_eq!(outcomes(Line::options().limit(6), FILE), [Ok(1)]);
}

#[test]
fn a_group_may_be_as_long_as_max_record_bytes() {
    assert_eq!(outcomes(Line::options().max_record_bytes(30), FILE), [Ok(1), Ok(2)]);
    assert_eq!(outcomes(Line::options().max_record_bytes(29), FILE), [Err((Limit, 1)), Ok(2)]);
}
