//! Builds and runs a program that a test has written, against what the tests were built with.

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// Builds and runs the program in this file. Gives its output, or else the compiler's or its errors.
pub fn run(source: &Path) -> Result<String, String> {
    // All programs are built as one target.
    static TARGET: Mutex<()> = Mutex::new(());
    let _turn = TARGET.lock();
    let output = Command::new(env!("CARGO"))
        .args([
            "test",
            "--quiet",
            "--offline",
            "--color=never",
            "--workspace",
            "--all-features",
            "--test",
            "program",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("FLATFILE_PROGRAM", source)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
pub fn run_text(program: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("program.rs");
    std::fs::write(&source, program).unwrap();
    run(&source).unwrap_or_else(|error| panic!("{error}"))
}
