//! `cargo flatfile`: prints the Rust declaration of a file's records.

use std::io::{self, Write};
use std::process::ExitCode;

fn run() -> anyhow::Result<()> {
    // Cargo passes the name of its subcommand first.
    let own =
        std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "flatfile");
    let rust = cargo_flatfile::declare(own.map(|(_, word)| word))?;
    match io::stdout().write_all(rust.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
