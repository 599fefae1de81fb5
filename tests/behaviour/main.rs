//! The product's behaviour through its public API, a module for each topic.
//!
//! The `#[ignore]`d tests need outside programs, or the public files that `FLATFILE_CORPUS` names.

mod advice;
mod delimited;
mod derive;
mod drivers;
mod files;
mod fixed;
mod records;
mod redefines;
mod support;
mod values;
mod writing;
