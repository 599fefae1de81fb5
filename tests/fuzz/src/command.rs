//! The command must print Rust, or else fail with one line.

use crate::Scratch;
use std::ffi::OsString;
use std::sync::LazyLock;

/// What `import` says before it lists an export's items, each on a line of its own.
const ITEMS_FOLLOW: &str = "give one of these to --item:\n  ";

/// Runs a subcommand on a file of these bytes, and gives the items that it has listed.
pub fn check(subcommand: &str, bytes: &[u8], flags: &[String]) -> Vec<String> {
    static SCRATCH: LazyLock<Scratch> = LazyLock::new(Scratch::default);
    let words = ["cargo-flatfile".into(), subcommand.into(), SCRATCH.file("input", bytes).into()];
    match cargo_flatfile::declare(words.into_iter().chain(flags.iter().map(OsString::from))) {
        Ok(rust) => {
            let file = syn::parse_file(&rust).unwrap_or_else(|error| panic!("{error} in\n{rust}"));
            assert!(!file.items.is_empty(), "{rust}");
            Vec::new()
        }
        Err(error) => {
            // Tokens that are no Rust are the command's own fault.
            assert!(!error.is::<syn::Error>(), "{error:#}");
            let message = format!("{error:#}");
            let (cause, items) = message.split_once(ITEMS_FOLLOW).unwrap_or((&message, ""));
            assert!(!cause.is_empty() && !cause.contains(char::is_control), "{message:?}");
            items.split_terminator("\n  ").map(String::from).collect()
        }
    }
}
