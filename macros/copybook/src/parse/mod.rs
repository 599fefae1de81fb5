//! From files to entries, in whichever form the source turns out to have.

mod copy;
mod entry;
mod lines;
mod literal;
mod tokens;

pub use entry::{Clauses, Condition, Entry, Table};
pub use literal::Literal;

use crate::error::{Error, Result};
use crate::settings::{Form, Settings};
use lines::Margins;
use std::path::PathBuf;

/// Each takes some kilobytes on its way to a field.
const MOST_ITEMS: usize = 20_000;

/// The entries of the copybook and of all that it copies, and the files that they came from.
///
/// The source is read in each form that it may have, and all that make sense of it must agree.
pub fn entries(settings: &Settings) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
    let forms: &[Margins] = match settings.form {
        None => &[Margins::None, Margins::Left, Margins::Both],
        Some(Form::Free) => &[Margins::None, Margins::Left],
        Some(Form::Fixed) => &[Margins::Both],
    };
    let mut found: Option<(Vec<Entry>, Vec<PathBuf>)> = None;
    let mut furthest =
        ((0, 0, 0), Error::new(format!("{} declares no items", settings.path.display())));
    for &margins in forms {
        let (tokens, files) = copy::tokens(settings, margins)?;
        let mut entries = Vec::new();
        match (entry::parse(&tokens, settings, &mut entries), &found) {
            (Err(error), _) => {
                let place = error.place.as_ref();
                let (line, column) = place.map_or((0, 0), |it| (it.line.number, it.column));
                // The form in which most of the source makes sense has the error that matters.
                if (entries.len(), line, column) > furthest.0 {
                    furthest = ((entries.len(), line, column), error);
                }
            }
            _ if entries.is_empty() => {}
            (Ok(()), None) => found = Some((entries, files)),
            (Ok(()), Some((earlier, _))) if settings.form.is_none() => agree(earlier, &entries)?,
            (Ok(()), Some(_)) => {}
        }
    }
    let (entries, files) = found.ok_or(furthest.1)?;
    match entries.get(MOST_ITEMS) {
        None => Ok((entries, files)),
        Some(entry) => Err(entry.place.error(format!("a copybook has at most {MOST_ITEMS} items"))),
    }
}

fn agree(free: &[Entry], fixed: &[Entry]) -> Result<()> {
    let same = free.iter().zip(fixed).take_while(|(free, fixed)| free.says_the_same(fixed)).count();
    match free.get(same).or(fixed.get(same)) {
        None => Ok(()),
        Some(entry) => Err(entry.place.error(
            "the layout depends on whether text outside columns 8 to 72 is code; \
             declare `form = \"free\"` if it is, or `form = \"fixed\"` if it is not",
        )),
    }
}
