//! The symbols of a delimited dialect, in the file's encoding.

use super::{Lines, begins_with};
use flatfile_dialect::{Choice, Encoding, FileOptions, Shift, Symbol};

#[derive(Clone)]
pub(crate) struct Symbols {
    /// The longest first.
    pub delimiters: Vec<Vec<u8>>,
    pub written_delimiter: Vec<u8>,
    /// Whether the delimiter is `blanks`.
    pub splits_at_blanks: bool,
    escapes_only_delimiters: bool,
    pub quote: Option<Vec<u8>>,
    pub quote_escape: Option<Vec<u8>>,
    /// What is written before a quote inside quotes.
    pub written_quote_escape: Option<Vec<u8>>,
    pub escape: Option<Vec<u8>>,
    pub escape_escape: Option<Vec<u8>>,
    pub comment: Option<Vec<u8>>,
    pub blanks: Vec<Vec<u8>>,
    /// The bytes that a delimiter, quote, escape or line end begins with.
    first_bytes: [bool; 256],
    /// Whether such a byte can also be part of another character.
    pub may_hide: bool,
    encoding: Encoding,
}

/// The length of the first of `symbols` that `bytes` begins with.
#[inline]
fn match_len(symbols: &[Vec<u8>], bytes: &[u8]) -> Option<usize> {
    symbols.iter().find(|symbol| begins_with(bytes, symbol)).map(Vec::len)
}

impl Symbols {
    pub fn new(dialect: &FileOptions, encoding: &Encoding, lines: &Lines) -> Symbols {
        let encode = |symbol: Option<Symbol>| symbol?.encode(encoding).ok();
        let mut delimiters = Vec::<Vec<u8>>::new();
        for &symbol in dialect.delimiters() {
            let Some(bytes) = encode(Some(symbol)) else { continue };
            delimiters
                .insert(delimiters.partition_point(|other| other.len() >= bytes.len()), bytes);
        }
        let written_delimiter = encode(dialect.delimiters().first().copied()).unwrap_or_default();
        let mut blanks: Vec<_> = [" ", "\t"]
            .iter()
            .take(if dialect.fixed { 1 } else { 2 })
            .map(|blank| encoding.spell(blank))
            .collect();
        let structure: Vec<_> = dialect
            .symbols()
            .into_iter()
            .filter(|(option, _)| *option != "comment")
            .filter_map(|(_, symbol)| encode(Some(symbol)))
            .collect();
        blanks.retain(|blank| {
            dialect.fixed || !structure.iter().any(|symbol| encoding.contains(symbol, blank))
        });
        let mut first_bytes = [false; 256];
        structure
            .iter()
            .chain(&lines.ends)
            .for_each(|symbol| first_bytes[usize::from(symbol[0])] = true);
        let written_quote_escape = match dialect.quote_escape {
            Choice::Is(symbol) => Some(symbol),
            _ if dialect.escape_only_delimiters => dialect.quote_escape(),
            _ => dialect.escape().or(dialect.quote_escape()),
        };
        Symbols {
            splits_at_blanks: dialect.splits_at_blanks(),
            escapes_only_delimiters: dialect.escape_only_delimiters,
            quote: encode(dialect.quote()),
            quote_escape: encode(dialect.quote_escape()),
            written_quote_escape: encode(written_quote_escape),
            escape: encode(dialect.escape()),
            escape_escape: encode(dialect.escape_escape()),
            comment: encode(dialect.comment),
            may_hide: encoding.has_shifts()
                || structure
                    .iter()
                    .chain(&lines.ends)
                    .any(|symbol| !encoding.stands_alone(symbol[0])),
            encoding: encoding.clone(),
            delimiters,
            written_delimiter,
            blanks,
            first_bytes,
        }
    }

    pub fn blank_bytes(&self) -> [bool; 256] {
        let mut table = [false; 256];
        self.blanks
            .iter()
            .chain(&self.delimiters)
            .chain(&self.quote)
            .flatten()
            .for_each(|&byte| table[usize::from(byte)] = true);
        table
    }

    /// Where the next character that may be a symbol begins, or the end.
    #[inline]
    pub fn next_candidate(&self, bytes: &[u8], mut at: usize, shift: &mut Shift) -> usize {
        let is_first = |byte: u8| self.first_bytes[usize::from(byte)];
        if !self.may_hide {
            return bytes[at..]
                .iter()
                .position(|&byte| is_first(byte))
                .map_or(bytes.len(), |found| at + found);
        }
        while let Some(&byte) = bytes.get(at) {
            if is_first(byte) && (shift.shows_symbols() || self.encoding.stands_alone(byte)) {
                break;
            }
            at += self.encoding.step(&bytes[at..], shift);
        }
        at
    }

    #[inline]
    pub fn delimiter_len(&self, bytes: &[u8]) -> Option<usize> {
        match_len(&self.delimiters, bytes)
    }

    #[inline]
    pub fn quote_len(&self, bytes: &[u8]) -> Option<usize> {
        match_len(self.quote.as_slice(), bytes)
    }

    #[inline]
    pub fn begins_comment(&self, bytes: &[u8]) -> bool {
        self.comment
            .as_ref()
            .is_some_and(|comment| begins_with(&bytes[self.skip_indent(bytes, 0)..], comment))
    }

    #[inline]
    pub fn skip_delimiters(&self, bytes: &[u8], mut at: usize) -> usize {
        while let Some(len) = self.delimiter_len(&bytes[at..]) {
            at += len;
        }
        at
    }

    /// Steps over what counts for nothing at the start of a line.
    #[inline]
    pub fn skip_indent(&self, bytes: &[u8], at: usize) -> usize {
        if self.splits_at_blanks { self.skip_delimiters(bytes, at) } else { at }
    }

    #[inline]
    pub fn is_empty_line(&self, line: &[u8]) -> bool {
        self.skip_indent(line, 0) == line.len()
    }

    /// The escape, if it also acts before quotes, line ends, null tokens and the comment symbol.
    #[inline]
    pub fn broad_escape(&self) -> Option<&[u8]> {
        self.escape.as_deref().filter(|_| !self.escapes_only_delimiters)
    }

    /// If `bytes` begins with an escape that acts, its length and that of what it makes data.
    #[inline]
    pub fn escape_lens(
        &self,
        bytes: &[u8],
        is_quoted: bool,
        lines: &Lines,
    ) -> Option<(usize, usize)> {
        let after = |escape: &Option<Vec<u8>>| {
            match_len(escape.as_slice(), bytes).map(|len| bytes.split_at(len))
        };
        let pair = |escape, data: &Option<Vec<u8>>| {
            after(escape)
                .and_then(|(escape, rest)| Some((escape.len(), match_len(data.as_slice(), rest)?)))
        };
        let inside = if is_quoted { pair(&self.quote_escape, &self.quote) } else { None };
        inside.or_else(|| pair(&self.escape_escape, &self.escape)).or_else(|| {
            let (escape, rest) = after(&self.escape)?;
            if self.escapes_only_delimiters {
                return Some((escape.len(), self.delimiter_len(rest).filter(|_| !is_quoted)?));
            }
            Some((
                escape.len(),
                self.delimiter_len(rest)
                    .or(self.quote_len(rest))
                    .or_else(|| lines.end_len(rest))?,
            ))
        })
    }

    #[inline]
    pub fn skip_blanks(&self, bytes: &[u8], mut at: usize) -> usize {
        while let Some(len) = match_len(&self.blanks, &bytes[at..]) {
            at += len;
        }
        at
    }

    pub fn ends_in_blank(&self, bytes: &[u8]) -> bool {
        self.blanks.iter().any(|blank| bytes.ends_with(blank))
    }

    pub fn trim<'b>(&self, bytes: &'b [u8]) -> &'b [u8] {
        let mut bytes = &bytes[self.skip_blanks(bytes, 0)..];
        while let Some(rest) = self.blanks.iter().find_map(|blank| bytes.strip_suffix(&blank[..])) {
            bytes = rest;
        }
        bytes
    }
}
