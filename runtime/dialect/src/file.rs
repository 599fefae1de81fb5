//! What follows from the file options.

use crate::{Encoding, FileOptions, OtherLineEnds, PlainOptions, Symbol};

impl<'a> FileOptions<'a> {
    pub fn find_encoding(&self) -> Result<Encoding, String> {
        match self.encoding {
            Some(label) => Encoding::find(label),
            None => Ok(Encoding::UTF_8),
        }
    }

    pub const fn delimiters(&self) -> &'a [Symbol<'a>] {
        match self.delimiter {
            _ if self.fixed => &[],
            Some(Delimiter::AnyOf(delimiters)) => delimiters,
            Some(Delimiter::Blanks) => &[Symbol::Text(" "), Symbol::Text("\t")],
            None => &[Symbol::Text(",")],
        }
    }

    pub const fn splits_at_blanks(&self) -> bool {
        matches!(self.delimiter, Some(Delimiter::Blanks))
    }

    pub const fn quote(&self) -> Option<Symbol<'a>> {
        if self.fixed { None } else { self.quote.or(Some(Symbol::Text("\""))) }
    }

    pub const fn quote_escape(&self) -> Option<Symbol<'a>> {
        self.quote_escape.or(self.quote())
    }

    pub const fn escape(&self) -> Option<Symbol<'a>> {
        self.escape.or(None)
    }

    pub const fn escape_escape(&self) -> Option<Symbol<'a>> {
        self.escape_escape.or(if self.escape_only_delimiters { None } else { self.escape() })
    }

    /// Whether records end in a terminator, and not back to back or behind a descriptor.
    pub const fn has_lines(&self) -> bool {
        match self.terminator {
            Some(Symbol::Text(text)) => !text.is_empty(),
            Some(Symbol::Byte(_)) => true,
            None => self.record_gap.is_none() && self.rdw.is_none(),
        }
    }

    /// Whether a terminator or a descriptor shows where a row ends, without the layout's help.
    pub const fn marks_row_ends(&self) -> bool {
        self.has_lines() || self.rdw.is_some()
    }

    /// The symbols that give a row its structure, each with its option's name.
    pub fn symbols(&self) -> Vec<(&'static str, Symbol<'a>)> {
        let single = [
            ("quote", self.quote()),
            ("escape", self.escape()),
            ("quote_escape", self.quote_escape.or(None)),
            ("escape_escape", self.escape_escape.or(None)),
            ("comment", self.comment),
            ("terminator", if self.has_lines() { self.terminator } else { None }),
            ("write_terminator", self.write_terminator),
        ];
        let mut symbols = Vec::with_capacity(self.delimiters().len() + single.len());
        for &delimiter in self.delimiters() {
            symbols.push(("delimiter", delimiter));
        }
        for &(option, symbol) in &single {
            if let Some(symbol) = symbol {
                symbols.push((option, symbol));
            }
        }
        symbols
    }

    /// Every symbol that closes a row, the longest first. When the declared terminator is a line
    /// end, the other kinds close a row too, which is then an error, unless they are declared text.
    pub(crate) fn row_end_symbols(&self, encoding: &Encoding) -> &[Symbol<'a>] {
        match &self.terminator {
            _ if !self.has_lines() => &[],
            Some(symbol)
                if self.takes_line_ends_as_text() || encoding.is_other_than_line_end(symbol) =>
            {
                std::slice::from_ref(symbol)
            }
            _ => encoding.line_end_symbols(),
        }
    }

    /// The bytes of every symbol that closes a row, the longest first.
    pub fn row_ends(&self, encoding: &Encoding) -> Vec<Vec<u8>> {
        encoding.spell_each(self.row_end_symbols(encoding))
    }
}

/// The questions that need no symbols, for both types that can answer them.
macro_rules! plain_questions {
    () => {
        /// Whether a fixed-width row ends at its line end, whatever its length.
        pub const fn allows_ragged_rows(&self) -> bool {
            self.line_sequential || self.missing_columns.is_some() || self.extra_columns.is_some()
        }

        pub const fn takes_line_ends_as_text(&self) -> bool {
            matches!(self.other_line_ends, Some(OtherLineEnds::Text))
        }

        /// Whether any rows before or after the data are dropped.
        pub const fn drops_rows(&self) -> bool {
            self.skip_rows > 0
                || self.footer_rows > 0
                || self.skip_until.is_some()
                || self.footer_from.is_some()
                || !matches!(self.header, HeaderMode::Absent)
        }

        pub const fn finds_columns_by_name(&self) -> bool {
            !self.fixed && matches!(self.header, HeaderMode::Names | HeaderMode::Comment)
        }
    };
}

impl FileOptions<'_> {
    plain_questions!();
}

impl PlainOptions {
    plain_questions!();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter<'a> {
    /// An empty list stands for `delimiter = false`.
    AnyOf(&'a [Symbol<'a>]),
    /// Runs of blanks and tabs, which count for nothing at the ends of a line.
    Blanks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderMode {
    Absent,
    Names,
    Ignore,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    pub records: usize,
    pub header: usize,
    pub footer: usize,
}

/// So many records make a block, and records of the symbol `fill` make up the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocking {
    pub records: usize,
    pub fill: Symbol<'static>,
}

/// The form of a record descriptor word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rdw {
    pub little_endian: bool,
    pub excludes_header: bool,
}
