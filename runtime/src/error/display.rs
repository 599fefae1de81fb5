//! The one-line and caret forms of an error.

use super::excerpt::{abridged, escaped, one_line, readable};
use super::{Error, Evidence, Place, Wording};
use flatfile_dialect::Shift;
use std::fmt::{self, Debug, Display, Formatter};

/// The characters shown before a culprit, of it, and after it.
const CONTEXT: usize = 40;

impl Display for Error {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if formatter.alternate() {
            return Debug::fmt(self, formatter);
        }
        let details = &self.0;
        write!(formatter, "{}", details.place)?;
        if let Some(field) = &details.field {
            write!(formatter, "field `{}`: ", one_line(field))?;
        }
        let subject = if details.lacks_subject { "the value " } else { "" };
        let Wording { message, remedy } = details.words.wording();
        write!(formatter, "{subject}{message}")?;
        match remedy {
            Some(remedy) => write!(formatter, "; {remedy}"),
            None => Ok(()),
        }
    }
}

impl Debug for Error {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self}")?;
        self.0.row.iter().try_for_each(|row| write!(formatter, "{row}"))
    }
}

impl Display for Place {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let path =
            self.path.as_ref().map(|path| path.to_string_lossy().replace(char::is_control, "?"));
        match (path, self.line) {
            (Some(path), Some(line)) => return write!(formatter, "{path}:{line}: "),
            (None, Some(line)) => return write!(formatter, "line {line}: "),
            (Some(path), None) => write!(formatter, "{path}: ")?,
            (None, None) => {}
        }
        match (self.record, self.byte) {
            (Some(record), Some(byte)) => write!(formatter, "record {record} at offset {byte}: "),
            (Some(record), None) => write!(formatter, "record {record}: "),
            (None, Some(byte)) => write!(formatter, "offset {byte}: "),
            (None, None) => Ok(()),
        }
    }
}

impl Display for Evidence {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (raw, encoding) = (self.row.raw(), self.row.encoding());
        let culprit = self.culprit.clone().unwrap_or(0..0);
        let parts = [0..culprit.start, culprit.clone(), culprit.end..raw.len()];
        let mut shift = Shift::Initial;
        let [before, middle, after] =
            parts.map(|part| readable(raw.get(part).unwrap_or_default(), encoding, &mut shift));
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let before: String =
            "…".chars().take(skipped).chain(before.chars().skip(skipped)).collect();
        let (before, middle) = (escaped(&before), escaped(&abridged(&middle, CONTEXT)));
        let room = if self.culprit.is_some() { CONTEXT } else { 2 * CONTEXT };
        let after = escaped(&abridged(after.trim_end_matches(['\r', '\n', '\u{85}']), room));
        write!(formatter, "\n    {before}{middle}{after}")?;
        if self.culprit.is_some() {
            let (indent, carets) =
                (" ".repeat(columns(&before)), "^".repeat(columns(&middle).max(1)));
            write!(formatter, "\n    {indent}{carets}")?;
        }
        Ok(())
    }
}

/// The cells that a terminal gives to `text`, East Asian characters and emoji taking two.
fn columns(text: &str) -> usize {
    let is_wide = |c: &char| {
        matches!(c, '\u{2E80}'..='\u{D7A3}' | '\u{F900}'..='\u{FAFF}')
            || matches!(c, '\u{FF01}'..='\u{FF60}' | '\u{1F300}'..)
    };
    text.chars().count() + text.chars().filter(is_wide).count()
}
