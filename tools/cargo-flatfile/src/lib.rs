//! The inside of the command `cargo flatfile`, as a library so that fuzzers can call it.
//!
//! This is no public API, and it may change in any release.

mod copybook;
mod import;
mod names;
mod needs;
mod rust;
mod suggest;

use clap::{Parser, Subcommand};
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  cargo flatfile suggest orders.csv --name Order > src/order.rs
  cargo flatfile copybook ACCOUNT.cpy --encoding ibm037 --framing none
  cargo flatfile import load.ktr --item 'Text file input'";

/// Prints the Rust declaration of a file's records. Remarks go to standard error.
#[derive(Parser)]
#[command(bin_name = "cargo flatfile", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The name of the type
    #[arg(long, global = true, value_parser = names::given_type)]
    name: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// From a sample of the file
    Suggest(suggest::Arguments),
    /// From a COBOL copybook
    Copybook(Box<copybook::Arguments>),
    /// From the export of an ETL tool
    Import(import::Arguments),
}

/// The Rust that a command line asks for. Like any command, it ends the process after `--help` or a
/// mistake in the words.
#[doc(hidden)]
pub fn declare(words: impl IntoIterator<Item = OsString>) -> anyhow::Result<String> {
    let Arguments { command, name } = Arguments::parse_from(words);
    let name = name.as_deref();
    rust::render(match command {
        Command::Copybook(arguments) => copybook::declare(*arguments, name)?,
        Command::Import(arguments) => import::declare(arguments, name)?,
        Command::Suggest(arguments) => suggest::declare(arguments, name)?,
    })
}
