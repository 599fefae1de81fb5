//! Any bytes as fixed-width records: every path and driver gives one result, and what is read
//! reads back once it is written.

#![no_main]

use flatfile_fuzz::{Subject, check, layouts};
use std::sync::LazyLock;

static LAYOUTS: LazyLock<Vec<Box<dyn Subject>>> = LazyLock::new(layouts::fixed::all);

libfuzzer_sys::fuzz_target!(|input: &[u8]| check(&LAYOUTS, input));
