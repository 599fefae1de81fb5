//! Where physical lines end.

use crate::Error;
use crate::error::quoted_bytes;
use flatfile_dialect::{Encoding, FileOptions, Shift};

#[derive(Clone)]
pub(crate) struct Lines {
    /// What closes a row, the longest first. Empty in a file without lines.
    pub ends: Vec<Vec<u8>>,
    /// The line end that was declared, when the others are errors.
    pub required: Option<Vec<u8>>,
    pub written: Vec<u8>,
    /// The first bytes of `ends`, if they are never part of another character.
    pub first_bytes: Option<[u8; 3]>,
    /// What may follow the last record without being one.
    tails: Vec<Vec<u8>>,
    /// Whether a line end that is not the terminator is data even at the end of the file.
    has_text_ends: bool,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub end: usize,
    pub next: usize,
}

impl Lines {
    pub fn new(dialect: &FileOptions, encoding: &Encoding) -> Lines {
        let ends = dialect.row_ends(encoding);
        let declared = dialect
            .terminator
            .or(dialect.write_terminator)
            .and_then(|symbol| symbol.encode(encoding).ok());
        let written = match dialect.record_gap {
            Some(gap) => {
                let line_end = ["\n", "\r\n"]
                    .map(|end| encoding.spell(end))
                    .into_iter()
                    .find(|end| end.len() == gap);
                line_end
                    .unwrap_or_else(|| encoding.spell(" ").into_iter().cycle().take(gap).collect())
            }
            None if !dialect.has_lines() => Vec::new(),
            None => declared.clone().unwrap_or_else(|| encoding.spell("\n")),
        };
        let mut firsts = Vec::new();
        for end in &ends {
            if !firsts.contains(&end[0]) {
                firsts.push(end[0]);
            }
        }
        let stand_alone =
            !firsts.is_empty() && firsts.iter().all(|&byte| encoding.stands_alone(byte));
        // Editors end a file with a line end even where its records have another terminator.
        let has_text_ends = dialect.takes_line_ends_as_text();
        let stray_ends =
            if ends.len() > 1 || has_text_ends { Vec::new() } else { encoding.line_ends() };
        let markers = [vec![0x1A], encoding.spell("\x1A")];
        let marked_ends = stray_ends.iter().map(|end| [&end[..], &markers[1]].concat());
        Lines {
            required: declared.filter(|_| dialect.terminator.is_some() && ends.len() > 1),
            first_bytes: stand_alone
                .then(|| std::array::from_fn(|index| firsts[index % firsts.len()])),
            tails: marked_ends.chain(stray_ends.clone()).chain(markers.clone()).collect(),
            encoding: encoding.clone(),
            has_text_ends,
            ends,
            written,
        }
    }

    pub fn exist(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Whether the ends are CR, LF and their pair, and not one terminator.
    pub fn are_usual(&self) -> bool {
        self.ends.len() > 1
    }

    /// Whether nothing of a file is left in these, its last bytes.
    pub fn is_tail(&self, rest: &[u8]) -> bool {
        rest.is_empty() || self.tails.iter().any(|tail| tail == rest)
    }

    /// Whether a last row that lacks its own terminator ends in part of one, or in a line end.
    pub fn ends_unfinished(&self, row: &[u8]) -> bool {
        let ([terminator], false) = (&self.ends[..], self.has_text_ends) else { return false };
        let whole_characters =
            self.encoding.characters(terminator).skip(1).map(|(at, _)| &terminator[..at]);
        whole_characters
            .chain(self.encoding.line_ends().iter().map(Vec::as_slice))
            .any(|end| row.ends_with(end))
    }

    /// The length of the line end that `rest` begins with.
    #[inline]
    pub fn end_len(&self, rest: &[u8]) -> Option<usize> {
        self.ends.iter().find(|end| super::begins_with(rest, end)).map(Vec::len)
    }

    /// Whether more input could make the line end at the start of `rest` a longer one.
    #[inline]
    pub fn may_grow(&self, rest: &[u8]) -> bool {
        rest.len() < self.ends[0].len() && self.ends[0].starts_with(rest)
    }

    /// Where the first line end from `at` on begins, and its length.
    fn find(&self, bytes: &[u8], mut at: usize) -> Option<(usize, usize)> {
        let mut shift = Shift::Initial;
        while at < bytes.len() {
            if let Some([first, second, third]) = self.first_bytes {
                at += memchr::memchr3(first, second, third, &bytes[at..])?;
            }
            match self.end_len(&bytes[at..]) {
                Some(len) if shift.shows_symbols() || self.first_bytes.is_some() => {
                    return Some((at, len));
                }
                _ => at += self.encoding.step(&bytes[at..], &mut shift),
            }
        }
        None
    }

    /// The line that begins at `at`, if it is all there. `is_closed` says that no more will come.
    pub fn next(&self, bytes: &[u8], at: usize, is_closed: bool) -> Option<Line> {
        match self.find(bytes, at) {
            Some((end, len)) => (is_closed || !self.may_grow(&bytes[end..]))
                .then_some(Line { end, next: end + len }),
            None => (is_closed && !self.is_tail(&bytes[at..]))
                .then_some(Line { end: bytes.len(), next: bytes.len() }),
        }
    }

    /// The error for a line end other than the required one.
    pub fn wrong_end(&self, found: &[u8]) -> Error {
        let [found, wanted] = [found, &self.written].map(|end| quoted_bytes(end, &self.encoding));
        Error::row(format_args!("the line ends in {found}, but the `terminator` is {wanted}"))
            .remedy("`write_terminator` in its place reads any line end")
    }

    pub fn count_ends(&self, bytes: &[u8]) -> usize {
        let next = |&(end, len): &(usize, usize)| self.find(bytes, end + len);
        if self.exist() { std::iter::successors(self.find(bytes, 0), next).count() } else { 0 }
    }
}
