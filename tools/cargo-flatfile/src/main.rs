//! `cargo flatfile`: prints the Rust declaration of a file's records.

mod copybook;
mod import;
mod names;
mod needs;
mod rust;
mod suggest;

use clap::{Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;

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

fn run(Arguments { command, name }: Arguments) -> anyhow::Result<()> {
    let name = name.as_deref();
    let declarations = match command {
        Command::Copybook(arguments) => copybook::declare(*arguments, name)?,
        Command::Import(arguments) => import::declare(arguments, name)?,
        Command::Suggest(arguments) => suggest::declare(arguments, name)?,
    };
    match io::stdout().write_all(rust::render(declarations)?.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    // Cargo passes the name of its subcommand first.
    let own =
        std::env::args_os().enumerate().filter(|(index, word)| *index != 1 || word != "flatfile");
    match run(Arguments::parse_from(own.map(|(_, word)| word))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
