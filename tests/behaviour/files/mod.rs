//! Whole files: margins, archives, pipes, rejects and safe writing.

mod accounting;
mod append;
#[cfg(unix)]
mod append_failures;
mod archives;
mod byte_margins;
mod corpus;
mod create;
mod empty_runs;
mod fast_rows;
mod faults;
mod file_end;
mod kept_errors;
mod limits;
mod lines;
mod losses;
mod margins;
mod marked;
mod nightly;
#[cfg(unix)]
mod pipes;
mod rejects;
mod several;
mod strict;
mod zip_entries;
mod zip_output;

use flatfile::{Error, FlatFile, Owned};

#[derive(FlatFile, Clone, Debug, PartialEq)]
struct Word(String);

fn words(texts: &[&str]) -> Vec<Word> {
    texts.iter().map(|&text| Word(text.into())).collect()
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(header)]
struct Item {
    id: u32,
    name: String,
}

fn item(id: u32, name: &str) -> Item {
    Item { id, name: name.into() }
}

/// Items with names that hardly compress, and the text of their file.
fn many_items(count: u32) -> (Vec<Item>, String) {
    let mut random = fastrand::Rng::with_seed(1);
    let items: Vec<_> = (0..count).map(|id| item(id, &format!("{:x}", random.u64(..)))).collect();
    let rows: String = items.iter().map(|Item { id, name }| format!("{id},{name}\n")).collect();
    (items, format!("id,name\n{rows}"))
}

fn read_path<T: Owned>(path: impl AsRef<std::path::Path>) -> Result<Vec<T>, Error> {
    T::open(path)?.collect()
}
