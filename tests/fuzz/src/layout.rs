//! A record type with a sample of its file, and the one check that an input chooses for it.

use crate::reading::{Case, Driver};
use crate::{Choices, Margins, Written, write_and_read};
use flatfile::Owned;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// One input in so many is read as a long file, which takes hundreds of times as long.
const LONG_FILE_ODDS: u64 = 1000;

/// A layout of any record type.
pub trait Subject: Send + Sync {
    fn check(&self, choices: Choices, bytes: &[u8]);

    /// Inputs that hold the sample in each encoding that can, for the layout with this index.
    fn seeds(&self, index: u8) -> Vec<Vec<u8>>;
}

/// Checks an input against the layout that it chooses.
pub fn check(layouts: &[Box<dyn Subject>], input: &[u8]) {
    if let Some((choices, bytes)) = Choices::split(input) {
        layouts[choices.layout % layouts.len()].check(choices, bytes);
    }
}

pub struct Layout<T> {
    pub sample: &'static [u8],
    /// It is `None` if records are not written, or do not read back the same.
    pub margins: Option<Margins>,
    pub groups: Option<Driver<T>>,
    pub ordinary: Vec<T>,
}

impl<T: Owned + Debug + PartialEq> Layout<T> {
    pub fn new(sample: &'static [u8]) -> Layout<T> {
        let ordinary = flatfile::from_slice(sample).expect("a sample has no bad record");
        Layout { sample, margins: Some(Margins::default()), groups: None, ordinary }
    }

    pub fn within(self, margins: Margins) -> Layout<T> {
        Layout { margins: Some(margins), ..self }
    }

    pub fn read_only(self) -> Layout<T> {
        Layout { margins: None, ..self }
    }

    /// Writes the sample's records, which must be accepted, and then these.
    fn write(&self, choices: Choices, records: &[T]) -> Option<Written> {
        // A NaN is not equal to itself.
        let records = records.iter().filter(|&record| T::eq(record, record));
        let all: Vec<&T> = self.ordinary.iter().chain(records).collect();
        let written = write_and_read(choices, self.margins?, &all)?;
        if choices.is_as_declared::<T>() {
            let (own, others) = written.refusals.split_at(self.ordinary.len());
            assert!(own.iter().all(Option::is_none), "{choices:?}: {written:?}");
            // Another record may leave `order` or `totals` open.
            let is_complete = written.file.is_ok() || others.contains(&None);
            assert!(is_complete, "{choices:?}: {written:?}");
        }
        Some(written)
    }

    fn rewrite(&self, Case { choices, bytes }: Case) {
        let outcomes = choices.options().reader(bytes).into_iter().flatten();
        self.write(choices, &outcomes.flatten().collect::<Vec<T>>());
    }
}

impl<T: Owned + Debug + PartialEq + Send + Sync> Subject for Layout<T> {
    fn check(&self, choices: Choices, bytes: &[u8]) {
        let case = Case { choices, bytes };
        // A hash decides, since the fuzzer would breed a choice that reaches more code.
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
        match (choices.route % 8, self.groups) {
            _ if hash.is_multiple_of(LONG_FILE_ODDS) => case.compare_ranges::<T>(),
            (1, _) => case.compare_pieces::<T>(true),
            (2, _) => case.compare_reuse::<T>(),
            (3, _) => case.compare_threads::<T>(),
            (4, _) => case.compare_parts::<T>(),
            (5, _) if self.margins.is_some() => self.rewrite(case),
            (6, Some(driver)) => case.compare_driver(driver),
            (0, _) => case.compare_slices::<T>(),
            _ => case.compare_pieces::<T>(false),
        }
    }

    fn seeds(&self, index: u8) -> Vec<Vec<u8>> {
        let seed = |opening: &[u8]| {
            let (choices, _) = Choices::split(opening)?;
            let written = self.write(choices, &[]).and_then(|written| written.file.ok());
            let own = choices.is_as_declared::<T>().then(|| self.sample.to_vec());
            Some([opening, &own.or(written)?].concat())
        };
        Choices::openings(index).filter_map(|opening| seed(&opening)).collect()
    }
}
