//! The program that a test has written, which `runner.rs` beside this file builds and runs.

include!(env!("FLATFILE_PROGRAM"));
