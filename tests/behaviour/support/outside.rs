//! What lies outside this program: the public files and the examples.

use std::path::PathBuf;
use std::process::{Command, Output};

pub fn corpus(file: &str) -> PathBuf {
    let folder =
        std::env::var_os("FLATFILE_CORPUS").expect("FLATFILE_CORPUS names the public files");
    PathBuf::from(folder).join(file)
}

pub fn corpus_bytes(file: &str) -> Vec<u8> {
    std::fs::read(corpus(file)).unwrap()
}

/// Runs an example, which `cargo test` builds beside this program.
pub fn run_example(name: &str, arguments: &[&str]) -> Output {
    let this = std::env::current_exe().unwrap();
    let example = this.ancestors().nth(2).unwrap().join("examples").join(name);
    Command::new(example).args(arguments).output().expect("`cargo test` builds the examples")
}
