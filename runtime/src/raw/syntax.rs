//! The symbols that the vector scanner splits by, checked for what its safety rests on.

use std::ops::Deref;

/// A dialect of ASCII symbols, in which an escape escapes itself.
#[derive(Clone, Copy)]
pub(crate) struct ScanSymbols {
    /// The delimiter's first byte, its length, and its other bytes.
    pub delimiter: u8,
    pub delimiter_len: usize,
    pub delimiter_tail: [u8; 7],
    pub quote: Option<u8>,
    pub escape: Option<u8>,
    /// The first byte of the comment symbol.
    pub comment: Option<u8>,
    /// CR and LF, or the terminator twice.
    pub line_ends: [u8; 2],
    pub doubles_quotes: bool,
    pub multiline: bool,
    pub is_utf8: bool,
    /// Whether a quote within a column is always left to the general splitter.
    pub stops_at_strays: bool,
    /// Whether runs of blanks and tabs delimit, in place of the delimiter.
    pub splits_at_blanks: bool,
}

/// Symbols that are ASCII, with the quote and the escape apart from each other and the rest.
#[derive(Clone)]
pub(crate) struct Syntax(ScanSymbols);

impl Syntax {
    pub fn new(symbols: ScanSymbols) -> Option<Syntax> {
        let ScanSymbols {
            delimiter, delimiter_len, delimiter_tail, quote, escape, line_ends, ..
        } = symbols;
        let tail = delimiter_tail.get(..delimiter_len.checked_sub(1)?)?;
        let separators = [&[delimiter], tail, &line_ends].concat();
        let is_apart = |mark: Option<u8>| {
            mark.is_none_or(|mark| mark.is_ascii() && !separators.contains(&mark))
        };
        let has_sound_marks =
            is_apart(quote) && is_apart(escape) && (quote.is_none() || quote != escape);
        // An escape would have to cover all of a long delimiter, and a line end be no part of it.
        let is_plainly_long = escape.is_none()
            && !line_ends.iter().any(|end| separators[..delimiter_len].contains(end));
        (separators.is_ascii() && has_sound_marks && (tail.is_empty() || is_plainly_long))
            .then_some(Syntax(symbols))
    }
}

impl Deref for Syntax {
    type Target = ScanSymbols;

    #[inline(always)]
    fn deref(&self) -> &ScanSymbols {
        &self.0
    }
}
