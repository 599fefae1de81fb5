//! The command, as a user runs it. What it prints is compiled and run.
//!
//! The `#[ignore]`d tests need the public files that `FLATFILE_CORPUS` names.

mod copybook;
mod import;
mod import_cases;
mod import_corpus;
mod import_errors;
mod import_exports;
#[path = "../../../../tests/program/runner.rs"]
mod runner;
mod suggest;
mod suggest_corpus;
mod suggest_input;
mod suggest_margins;
mod suggest_random;
mod suggest_support;
mod support;
