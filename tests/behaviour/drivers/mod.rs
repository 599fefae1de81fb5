//! Parallel, split and async reading, and async writing.

mod agreement;
mod asynchronous;
mod inputs;
mod parallel;
mod parts;
mod ranges;
mod reuse;
mod threads;

use flatfile::{Error, FlatFile, Options, Owned};
use inputs::Case;
use std::fmt::Debug;

/// All that a caller sees of a reading.
#[derive(Default)]
struct Transcript {
    outcomes: Vec<String>,
    warnings: Vec<String>,
    rejects: Vec<u8>,
}

fn describe(error: &Error) -> String {
    let place = (error.kind(), error.line(), error.record(), error.byte());
    format!(
        "{place:?} {error} {:?} {}",
        error.raw().map(String::from_utf8_lossy),
        error.others().len()
    )
}

fn show(outcome: Result<impl Debug, Error>) -> String {
    outcome.map_or_else(|error| describe(&error), |record| format!("{record:?}"))
}

impl Transcript {
    /// Has `drive` read under the case's options, and give each outcome.
    fn of<T: FlatFile>(case: &Case, drive: impl FnOnce(Options<T>) -> Vec<String>) -> Transcript {
        let mut transcript = Transcript::default();
        let mut options =
            T::options().on_warning(|warning| transcript.warnings.push(describe(warning)));
        if case.has_rejects {
            options = options.rejects(&mut transcript.rejects);
        }
        if let Some(count) = case.max_errors {
            options = options.max_errors(count);
        }
        if let Some(count) = case.limit {
            options = options.limit(count);
        }
        transcript.outcomes = drive(options);
        transcript
    }

    fn serial<T: Owned + Debug>(case: &Case) -> Transcript {
        Transcript::of::<T>(case, |options| {
            options.reader(&case.input[..]).unwrap().map(show).collect()
        })
    }

    /// Shows only the first difference, as a transcript may be long.
    #[track_caller]
    fn assert_same(&self, serial: &Transcript, case: &Case) {
        for (ours, theirs) in
            [(&self.outcomes, &serial.outcomes), (&self.warnings, &serial.warnings)]
        {
            for index in 0..ours.len().max(theirs.len()) {
                assert_eq!(ours.get(index), theirs.get(index), "number {index} of {case}");
            }
        }
        assert!(self.rejects == serial.rejects, "the rejects of {case}");
    }
}
