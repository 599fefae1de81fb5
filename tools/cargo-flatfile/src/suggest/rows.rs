//! The sample's rows as the runtime splits them under a dialect.

use super::sample::Sample;
use anyhow::{anyhow, bail};
use flatfile::__sample::{Cell, with_dialect};
use flatfile::{ErrorKind, FlatFile, Reader};
use flatfile_dialect::{Choice, Delimiter, FileOptions, Symbol};
use std::fmt::{self, Display, Formatter};
use std::io::Read;
use std::ops::Range;

/// How many rows choose the dialect and the margins.
const HEAD_ROWS: usize = 400;
const HEAD_BYTES: usize = 1 << 20;
pub const MOST_COLUMNS: usize = 5000;

#[derive(FlatFile)]
#[flatfile(null = [
    "", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "Null", "null", "(null)", "None", "nil",
    "\\N", "-", "--", "?", ".", "-9999", "-99999",
])]
pub struct AnyRow<'r> {
    #[flatfile(line_number)]
    line: u64,
    cells: Vec<Cell<'r>>,
}

/// The words that may stand for no value, the first of which is empty.
pub fn null_tokens() -> &'static [&'static str] {
    AnyRow::LAYOUT.options.null_tokens()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Separation {
    Delimiter(&'static str),
    Blanks,
    OneColumn,
    Fixed,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    pub separation: Separation,
    pub quote: Option<&'static str>,
    pub has_escape: bool,
    pub has_loose_quotes: bool,
}

impl Dialect {
    /// Each line is one cell, until it is cut.
    pub const LINES: Dialect = Dialect {
        separation: Separation::Fixed,
        quote: None,
        has_escape: false,
        has_loose_quotes: false,
    };

    fn options(self, encoding: &'static str) -> FileOptions<'static> {
        let delimiter = match self.separation {
            Separation::Delimiter(text) => Delimiter::AnyOf(vec![Symbol::Text(text)].leak()),
            Separation::Blanks => Delimiter::Blanks,
            Separation::OneColumn | Separation::Fixed => Delimiter::AnyOf(&[]),
        };
        FileOptions {
            encoding: Some(encoding),
            delimiter: Some(delimiter),
            quote: self.quote.map_or(Choice::Off, |quote| Choice::Is(Symbol::Text(quote))),
            escape: if self.has_escape {
                Choice::Is(Symbol::Text("\\"))
            } else {
                Choice::Undeclared
            },
            loose_quotes: self.has_loose_quotes,
            ..FileOptions::DEFAULT
        }
    }
}

/// A row that owns its text, in memory that the next row can use again.
#[derive(Clone, Default)]
pub struct Row {
    pub line: u64,
    /// The cells, back to back.
    pub text: String,
    /// Each cell's place, and whether it is a null token outside quotes.
    cells: Vec<(Range<usize>, bool)>,
}

impl Row {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells without the blanks around them.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.cells().map(|cell| word(cell.text))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let cells = self.cells.iter();
        cells.map(|(range, is_null)| Cell { text: &self.text[range.clone()], is_null: *is_null })
    }

    pub fn filled(&self) -> usize {
        self.words().filter(|word| !word.is_empty()).count()
    }

    /// Whether a reader passes over it if it makes no record.
    pub fn is_blank(&self) -> bool {
        word(&self.text).is_empty()
            && self.cells().all(|cell| cell.is_null || (self.len() == 1 && !cell.text.is_empty()))
    }

    pub fn last_line(&self) -> u64 {
        self.line + self.text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64
    }

    /// Cuts a whole line into columns that start at these characters.
    pub fn cut(&mut self, starts: &[usize]) {
        let text = &self.text;
        let places: Vec<usize> = match text.is_ascii() {
            true => Vec::new(),
            false => text.char_indices().map(|(place, _)| place).collect(),
        };
        let place = |start: Option<&usize>| match start {
            Some(&start) if places.is_empty() => start.min(text.len()),
            Some(&start) => places.get(start).copied().unwrap_or(text.len()),
            None => text.len(),
        };
        let range = |index| place(starts.get(index))..place(starts.get(index + 1));
        self.cells.clear();
        self.cells.extend((0..starts.len()).map(|index| (range(index), true)));
    }
}

pub fn word(text: &str) -> &str {
    text.trim_matches([' ', '\t'])
}

/// A row that another dialect might read.
#[derive(Debug)]
pub struct BadRow(String);

impl Display for BadRow {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BadRow {}

pub struct Rows<'s> {
    reader: Reader<'static, AnyRow<'static>, Box<dyn Read + 's>>,
    sample: &'s Sample,
}

impl<'s> Rows<'s> {
    pub fn new(sample: &'s Sample, dialect: Dialect, shows_progress: bool) -> anyhow::Result<Self> {
        let bytes: Box<dyn Read> = Box::new(sample.bytes(shows_progress)?);
        let reader = with_dialect(dialect.options(sample.encoding)).reader(bytes);
        Ok(Rows { reader: reader.map_err(|error| anyhow!(first_line(&error)))?, sample })
    }

    /// Replaces `row` by the next one, if there is one.
    pub fn read(&mut self, row: &mut Row) -> anyhow::Result<bool> {
        let error = match self.reader.read() {
            Ok(None) => return Ok(false),
            Ok(Some(AnyRow { line, cells })) if cells.len() <= MOST_COLUMNS => {
                row.line = line;
                row.text.clear();
                row.cells.clear();
                for cell in cells {
                    let start = row.text.len();
                    row.text += cell.text;
                    row.cells.push((start..row.text.len(), cell.is_null));
                }
                return Ok(true);
            }
            Ok(Some(AnyRow { line, .. })) => {
                bail!(BadRow(format!("line {line} has more than {MOST_COLUMNS} columns")))
            }
            Err(error) => error,
        };
        let (cause, is_last) = (first_line(&error), matches!(self.reader.read(), Ok(None)));
        match error.kind() {
            ErrorKind::Io => bail!(cause),
            ErrorKind::Encoding => {
                bail!("{cause}; the file is damaged or cut short, or needs another `--encoding`")
            }
            _ if is_last && !self.sample.has_last_line_end => bail!(CutShort(cause)),
            _ => bail!(BadRow(cause)),
        }
    }
}

/// A last row that is incomplete, and has no line end.
#[derive(Debug)]
pub struct CutShort(pub String);

impl Display for CutShort {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "the file seems to be cut short: {}", self.0)
    }
}

impl std::error::Error for CutShort {}

fn first_line(error: &flatfile::Error) -> String {
    let line = crate::rust::printable(error.to_string().lines().next().unwrap_or_default());
    // The user knows nothing of `AnyRow`.
    match error.field().and_then(|field| Some((field, field.strip_prefix("cells_")?))) {
        Some((field, number)) => {
            line.replacen(&format!("field `{field}`"), &format!("column {number}"), 1)
        }
        None => line,
    }
}

/// The first rows that are not blank.
#[derive(Default)]
pub struct Head {
    pub rows: Vec<Row>,
    pub bad_rows: usize,
}

impl Head {
    pub fn of(sample: &Sample, dialect: Dialect) -> anyhow::Result<Head> {
        let mut rows = Rows::new(sample, dialect, false)?;
        let (mut head, mut bytes) = (Head::default(), 0);
        while head.rows.len() + head.bad_rows < HEAD_ROWS && bytes < HEAD_BYTES {
            let mut row = Row::default();
            match rows.read(&mut row) {
                Ok(true) if row.is_blank() => {}
                Ok(true) => {
                    bytes += row.text.len();
                    head.rows.push(row);
                }
                Ok(false) => break,
                // That must not count against the right dialect.
                Err(fault) if fault.is::<CutShort>() && !head.rows.is_empty() => break,
                Err(fault) if fault.is::<BadRow>() || fault.is::<CutShort>() => head.bad_rows += 1,
                Err(fault) => return Err(fault),
            }
        }
        Ok(head)
    }

    /// The number of cells that the most rows have. A row of one may be a title, and counts half.
    pub fn usual_width(&self) -> usize {
        let mut widths: Vec<_> = self.rows.iter().map(Row::len).collect();
        widths.sort_unstable();
        let weight = |same: &&[usize]| same.len() * same[0].min(2);
        widths.chunk_by(usize::eq).max_by_key(weight).map_or(0, |same| same[0])
    }
}
