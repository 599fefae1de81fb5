//! Both paths must write the same file, and the records in it must read back as they were.

use crate::Choices;
use flatfile::{Error, Options, Owned};
use std::fmt::Debug;

/// What a layout's file needs around its records.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub(crate) first_bytes: &'static [u8],
    pub(crate) first_lines: &'static [&'static str],
    pub(crate) last_lines: &'static [&'static str],
    pub(crate) last_bytes: &'static [u8],
}

/// What a writer has made of some records.
#[derive(Debug, PartialEq)]
pub struct Written {
    /// For each record, why it was refused.
    pub refusals: Vec<Option<String>>,
    /// The file, or why it could not be finished.
    pub file: Result<Vec<u8>, String>,
}

fn describe(error: Error) -> String {
    format!("{error:?} {:?}", error.others())
}

/// Fails if no file can be begun.
fn write<T: Owned>(
    options: Options<T>,
    margins: Margins,
    records: &[&T],
) -> Result<Written, Error> {
    let mut writer = options.writer(Vec::new())?;
    if !margins.first_bytes.is_empty() {
        writer.write_bytes(margins.first_bytes)?;
    }
    margins.first_lines.iter().try_for_each(|line| writer.write_line(line))?;
    let refusals = records.iter().map(|&record| writer.write(record).err().map(describe)).collect();
    let finish = move || {
        margins.last_lines.iter().try_for_each(|line| writer.write_line(line))?;
        if !margins.last_bytes.is_empty() {
            writer.write_bytes(margins.last_bytes)?;
        }
        writer.finish()
    };
    Ok(Written { refusals, file: finish().map_err(describe) })
}

/// Gives `None` if the overrides break a rule. A writer that refused every record would pass, so
/// the caller must check that those which the file can carry were accepted.
pub fn write_and_read<T: Owned + Debug + PartialEq>(
    choices: Choices,
    margins: Margins,
    records: &[&T],
) -> Option<Written> {
    let [written, general] = [choices.options(), choices.options().__general_path()]
        .map(|options| write(options, margins, records).map_err(describe));
    assert_eq!(written, general, "{choices:?}");
    assert!(written.is_ok() || !choices.is_as_declared::<T>(), "{choices:?}: {written:?}");
    let written = written.ok()?;
    if let Ok(file) = &written.file {
        let outcomes = records.iter().zip(&written.refusals);
        let accepted = outcomes.filter(|(_, refusal)| refusal.is_none()).map(|(&record, _)| record);
        let read: Result<Vec<T>, _> = choices.options().reader(&file[..]).unwrap().collect();
        let expected: Vec<&T> = accepted.collect();
        assert!(
            read.as_ref().is_ok_and(|read| read.iter().eq(expected.iter().copied())),
            "{choices:?} wrote {expected:?} as {}, which reads as {read:?}",
            file.escape_ascii()
        );
    }
    Some(written)
}
