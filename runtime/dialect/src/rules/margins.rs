//! The rules for the options that find a file's margins by text or length, and for its last bytes.

use super::Problems;
use crate::{Encoding, FileOptions, HeaderMode, Symbol};

/// Readers and writers hold `skip_bytes` and `footer_bytes` in memory.
const MOST_BYTES: usize = 1 << 20;

impl FileOptions<'_> {
    pub(super) fn check_margins(&self, encoding: &Encoding, problems: &mut Problems) {
        if self.header == HeaderMode::Comment && (self.fixed || self.comment.is_none()) {
            let message = match self.fixed {
                true => "fixed-width columns go by position, so `comment` alone drops their names",
                false => "`header = \"comment\"` needs a `comment`",
            };
            problems.add(&["header"], message.into());
        }
        for (option, len) in [("skip_bytes", self.skip_bytes), ("footer_bytes", self.footer_bytes)]
        {
            if len > MOST_BYTES {
                problems.add(&[option], format!("`{option}` is at most {MOST_BYTES}"));
            }
        }
        let footer_from = ("footer_from", self.footer_from.is_some());
        problems.exclude(footer_from, ("footer_rows", self.footer_rows > 0));
        problems.exclude(footer_from, ("page", self.page.is_some()));
        for (option, text) in [("skip_until", self.skip_until), ("footer_from", self.footer_from)] {
            let Some(symbol) = text.map(Symbol::Text) else { continue };
            let Some(bytes) = problems.encode(option, &symbol, encoding) else { continue };
            let holds = |end: &Vec<u8>| !end.is_empty() && encoding.contains(&bytes, end);
            let flaw = super::file::flaw(option, symbol, &bytes, encoding).or(self
                .row_ends(encoding)
                .iter()
                .any(holds)
                .then_some("cannot hold a line end"));
            if let Some(flaw) = flaw {
                problems.add(&[option], format!("`{option}` {flaw}"));
            }
        }
        if let Some(symbol) = &self.file_end {
            problems.needs("file_end", true, "a file with line ends", self.has_lines());
            if let Some(bytes) = problems.encode("file_end", symbol, encoding)
                && !self.may_end_in(&bytes, encoding)
            {
                let message = "`file_end` would not read back; it may be empty, or a line end that \
                               the file allows, with or without a Ctrl-Z after it";
                problems.add(&["file_end"], message.into());
            }
        }
    }

    fn may_end_in(&self, bytes: &[u8], encoding: &Encoding) -> bool {
        let line = bytes.strip_suffix(&encoding.spell("\x1A")[..]);
        let line = line.or(bytes.strip_suffix(b"\x1A")).unwrap_or(bytes);
        let is_line_end = |bytes: &[u8]| encoding.line_ends().iter().any(|end| end == bytes);
        let Some(terminator) = &self.terminator else {
            return bytes.is_empty() || is_line_end(line);
        };
        let after = line.strip_prefix(&terminator.bytes(encoding).unwrap_or_default()[..]);
        let takes_line_end = encoding.is_other_than_line_end(terminator);
        bytes.is_empty()
            || after.is_some_and(|after| after.is_empty() || (takes_line_end && is_line_end(after)))
    }
}
