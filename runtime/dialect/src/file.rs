use crate::{Choice, Encoding, Symbol};

/// The file options, as declared. Each field is the attribute of the same name.
#[derive(Clone, Copy, Debug)]
pub struct FileOptions<'a> {
    pub fixed: bool,
    pub encoding: Option<&'a str>,
    pub bom: bool,
    pub terminator: Option<Symbol<'a>>,
    pub write_terminator: Option<Symbol<'a>>,
    pub skip_rows: usize,
    pub header: HeaderMode,
    pub deny_unknown_columns: bool,
    pub skip_after_header: usize,
    pub footer_rows: usize,
    pub wrapped_lines: usize,
    pub page: Option<Page>,
    pub comment: Option<Symbol<'a>>,
    pub keep_empty_rows: bool,
    pub missing_columns: Option<Missing>,
    pub extra_columns: Option<Extra>,

    /// An empty list stands for `delimiter = false`.
    pub delimiter: Option<&'a [Symbol<'a>]>,
    pub merge_delimiters: bool,
    pub trailing_delimiter: bool,
    pub quote: Choice<'a>,
    pub quote_escape: Choice<'a>,
    pub escape: Choice<'a>,
    pub escape_escape: Choice<'a>,
    pub keep_escapes: bool,
    pub escape_sequences: bool,
    pub multiline: bool,
    pub quote_style: QuoteStyle,
    pub escape_formulas: bool,

    pub unit: WidthUnit,
    pub gap: usize,
    pub record_gap: Option<usize>,
    pub line_sequential: bool,
    pub rdw: Option<Rdw>,
    pub bdw: bool,
    pub ieee_floats: bool,
}

impl<'a> FileOptions<'a> {
    pub const DEFAULT: Self = FileOptions {
        fixed: false,
        encoding: None,
        bom: false,
        terminator: None,
        write_terminator: None,
        skip_rows: 0,
        header: HeaderMode::Absent,
        deny_unknown_columns: false,
        skip_after_header: 0,
        footer_rows: 0,
        wrapped_lines: 0,
        page: None,
        comment: None,
        keep_empty_rows: false,
        missing_columns: None,
        extra_columns: None,
        delimiter: None,
        merge_delimiters: false,
        trailing_delimiter: false,
        quote: Choice::Undeclared,
        quote_escape: Choice::Undeclared,
        escape: Choice::Undeclared,
        escape_escape: Choice::Undeclared,
        keep_escapes: false,
        escape_sequences: false,
        multiline: true,
        quote_style: QuoteStyle::Needed,
        escape_formulas: false,
        unit: WidthUnit::Bytes,
        gap: 0,
        record_gap: None,
        line_sequential: false,
        rdw: None,
        bdw: false,
        ieee_floats: false,
    };

    pub fn find_encoding(&self) -> Result<Encoding, String> {
        self.encoding.map_or(Ok(Encoding::UTF_8), Encoding::find)
    }

    pub const fn delimiters(&self) -> &'a [Symbol<'a>] {
        match self.delimiter {
            _ if self.fixed => &[],
            Some(delimiters) => delimiters,
            None => &[Symbol::Text(",")],
        }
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
        self.escape_escape.or(self.escape())
    }

    /// Whether records end in a terminator, and not back to back or behind a descriptor.
    pub const fn has_lines(&self) -> bool {
        match self.terminator {
            Some(Symbol::Text(text)) => !text.is_empty(),
            Some(Symbol::Byte(_)) => true,
            None => self.record_gap.is_none() && self.rdw.is_none(),
        }
    }

    /// Whether a fixed-width row ends at its line end, whatever its length.
    pub const fn allows_ragged_rows(&self) -> bool {
        self.line_sequential || self.missing_columns.is_some() || self.extra_columns.is_some()
    }

    /// Whether any rows before or after the data are dropped.
    pub const fn drops_rows(&self) -> bool {
        self.skip_rows > 0 || self.footer_rows > 0 || !matches!(self.header, HeaderMode::Absent)
    }

    pub const fn finds_columns_by_name(&self) -> bool {
        !self.fixed && matches!(self.header, HeaderMode::Names)
    }

    /// The symbols that give a row its structure, each with its option's name.
    pub fn symbols(&self) -> Vec<(&'static str, Symbol<'a>)> {
        let single = [
            ("quote", self.quote()),
            ("escape", self.escape()),
            ("quote_escape", self.quote_escape.or(None)),
            ("escape_escape", self.escape_escape.or(None)),
            ("comment", self.comment),
            ("terminator", self.terminator.filter(|_| self.has_lines())),
            ("write_terminator", self.write_terminator),
        ];
        let delimiters = self.delimiters().iter().map(|&symbol| ("delimiter", symbol));
        let others = single.into_iter().filter_map(|(option, symbol)| Some((option, symbol?)));
        delimiters.chain(others).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderMode {
    Absent,
    Names,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    pub records: usize,
    pub header: usize,
    pub footer: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Error,
    Null,
    Default,
    Pad,
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Error,
    Warn,
    Ignore,
}

/// Which fields a writer puts in quotes. A null is never quoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuoteStyle {
    /// Those that would not read back otherwise.
    Needed,
    /// Those, and every text field.
    Text,
    /// All.
    Always,
    /// None: the escape is used instead.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WidthUnit {
    Bytes,
    Chars,
}

/// The form of a record descriptor word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rdw {
    pub little_endian: bool,
    pub excludes_header: bool,
}
