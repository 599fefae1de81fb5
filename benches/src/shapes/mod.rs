//! Ordinary shapes of file, by topic. A shape is a record, a seeded table and the table's text.

mod baselines;
#[cfg(feature = "dates")]
mod dates;
mod declarations;
#[cfg(feature = "encodings")]
mod encodings;
#[cfg(feature = "errors")]
mod errors;
#[cfg(feature = "fixed")]
mod fixed;
#[cfg(feature = "numbers")]
mod numbers;
#[cfg(feature = "plain")]
mod plain;
#[cfg(feature = "rows")]
mod rows;
#[cfg(feature = "writing")]
mod writing;

pub(crate) use declarations::{fixed_record, from_sample, picture_record, record};
use flatfile_benches::shape::Shape;

const TOPICS: &[&[Shape]] = &[
    #[cfg(feature = "plain")]
    plain::SHAPES,
    #[cfg(feature = "numbers")]
    numbers::SHAPES,
    #[cfg(feature = "dates")]
    dates::SHAPES,
    #[cfg(feature = "rows")]
    rows::SHAPES,
    #[cfg(feature = "errors")]
    errors::SHAPES,
    #[cfg(feature = "encodings")]
    encodings::SHAPES,
    #[cfg(feature = "fixed")]
    fixed::SHAPES,
    #[cfg(feature = "writing")]
    writing::SHAPES,
];

pub fn all() -> impl Iterator<Item = Shape> {
    TOPICS.iter().copied().flatten().copied()
}
