//! `par_map` and `par_fold` give what a serial read does.

use super::inputs::{Balance, Batch, Case, Note, Sample};
use super::{Transcript, describe, show};
use crate::support::{Folder, Trickle};
use flatfile::{FlatFile, Owned};
use std::fmt::Debug;
use std::io::{self, Read};

/// Small reads make small blocks, so that even a small file takes several batches of them.
fn source(case: &Case) -> Trickle<'_> {
    Trickle { bytes: &case.input, size: if case.input.len() < 1 << 16 { 11 } else { usize::MAX } }
}

fn assert_map_is_serial<T: Owned + Debug + Send + Sample>() {
    for case in T::cases() {
        let parallel = Transcript::of::<T>(&case, |options| {
            options.reader(source(&case)).unwrap().par_map(|record| record).map(show).collect()
        });
        parallel.assert_same(&Transcript::serial::<T>(&case), &case);
    }
}

#[test]
fn par_map_gives_the_records_errors_warnings_and_rejects_of_a_serial_read() {
    assert_map_is_serial::<Note>();
    assert_map_is_serial::<Balance>();
    assert_map_is_serial::<Batch>();
}

fn assert_fold_is_serial<T: Owned + Debug + Sample>() {
    let or_error =
        |outcome: flatfile::Result<_>| outcome.unwrap_or_else(|error| vec![describe(&error)]);
    for case in T::cases() {
        let serial = Transcript::of::<T>(&case, |options| {
            let records = options.reader(&case.input[..]).unwrap();
            or_error(records.map(|record| Ok(format!("{:?}", record?))).collect())
        });
        let parallel = Transcript::of::<T>(&case, |options| {
            let add = |shown: &mut Vec<String>, record: T| shown.push(format!("{record:?}"));
            or_error(options.reader(source(&case)).unwrap().par_fold(Vec::new, add, Extend::extend))
        });
        parallel.assert_same(&serial, &case);
    }
}

#[test]
fn par_fold_merges_in_order_or_fails_with_the_first_error_of_a_serial_read() {
    assert_fold_is_serial::<Note>();
    assert_fold_is_serial::<Balance>();
    assert_fold_is_serial::<Batch>();
}

fn assert_takes_over_across_files<T: Owned + Debug + Send + Sample>() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(4));
    for case in T::cases().take(40) {
        let whole = folder.file("whole", T::file(&mut random, 10, 4));
        let (paths, taken) =
            ([&whole, &folder.file("case", &case.input), &whole], random.usize(..25));
        let serial = Transcript::of::<T>(&case, |options| {
            options.open_all(paths).unwrap().map(show).collect()
        });
        let parallel = Transcript::of::<T>(&case, |options| {
            let mut reader = options.open_all(paths).unwrap();
            let first: Vec<_> = reader.by_ref().take(taken).collect();
            first.into_iter().chain(reader.par_map(|record| record)).map(show).collect()
        });
        parallel.assert_same(&serial, &case);
    }
}

#[test]
fn par_map_takes_over_from_a_reader_at_any_record_of_several_files() {
    assert_takes_over_across_files::<Note>();
    assert_takes_over_across_files::<Batch>();
}

#[derive(FlatFile)]
struct Text<'a>(&'a str);

#[test]
fn par_map_lends_text_and_reads_only_so_far_ahead() {
    struct Endless(u64);

    impl Read for Endless {
        fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
            self.0 += 1;
            assert!(self.0 < 100_000, "it reads without bound");
            (&b"\"a\"\"b\"\n"[..]).read(room)
        }
    }

    let mut texts = Text::reader(Endless(0)).par_map(|text| text.0.to_uppercase());
    assert_eq!(texts.nth(100).unwrap().unwrap(), "A\"B");
}
