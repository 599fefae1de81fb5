//! Running the command.

use std::process::{Command, Output};

/// Runs `cargo flatfile` in a directory that holds these files.
pub fn output(files: &[(&str, &[u8])], arguments: &[&str]) -> Output {
    let directory = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(directory.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-flatfile"));
    command.arg("flatfile").args(arguments).current_dir(&directory).output().unwrap()
}

/// The Rust that the command prints.
#[track_caller]
pub fn printed(files: &[(&str, &[u8])], arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = output(files, arguments);
    assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The message of a command that fails with status 1, and prints no Rust.
#[track_caller]
pub fn refusal(files: &[(&str, &[u8])], arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = output(files, arguments);
    assert_eq!((status.code(), &*String::from_utf8_lossy(&stdout)), (Some(1), ""), "{arguments:?}");
    String::from_utf8(stderr).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in:\n{text}");
}
