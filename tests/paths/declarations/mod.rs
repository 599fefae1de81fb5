//! The record types whose paths are compared, by topic.

#[cfg(feature = "full")]
mod dates;
#[cfg(feature = "full")]
mod decimals;
mod delimited;
mod fixed;
#[cfg(feature = "full")]
mod notations;
mod numbers;
mod people;
mod pictures;
mod records;
mod types;
mod words;
