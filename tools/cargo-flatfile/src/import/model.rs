//! A declaration, in flatfile's terms and no longer in a tool's.

use super::settings::Settings;
use flatfile_dialect::{Align, Choice, Delimiter, FileOptions, Symbol, ValueOptions};

/// What `rust_decimal` always holds.
pub const DECIMAL_DIGITS: usize = 28;
const INTEGER_DIGITS: usize = 18;

pub struct Declaration {
    pub file: FileOptions<'static>,
    /// Several make an enum.
    pub records: Vec<Record>,
    pub remarks: Vec<String>,
    pub unused: Settings,
}

impl Declaration {
    pub fn new(unused: Settings) -> Self {
        Declaration { file: FileOptions::DEFAULT, records: Vec::new(), remarks: Vec::new(), unused }
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    /// Takes the spellings of Java, PowerCenter and DataStage too.
    pub fn set_encoding(&mut self, name: Option<&'static str>) {
        let Some(name) = name else {
            return self.remark("The export names no encoding, so UTF-8 is assumed.");
        };
        let lowercase = name.to_ascii_lowercase();
        let windows = lowercase.strip_prefix("ms").filter(|page| page.parse::<u16>().is_ok());
        self.file.encoding = Some(match (windows, lowercase.strip_prefix("iso8859_")) {
            (Some(page), _) => format!("cp{page}").leak(),
            (_, Some(part)) => format!("iso-8859-{part}").leak(),
            _ if lowercase == "utf-16" => "utf-16be",
            _ => lowercase.leak(),
        });
    }
}

#[derive(Default)]
pub struct Record {
    pub name: String,
    pub columns: Vec<Column>,
    /// Each with its place, from 0.
    pub tags: Vec<(usize, String)>,
    pub length: Option<usize>,
    /// Fields that have no column.
    pub counters: Vec<(&'static str, Counter)>,
    pub remarks: Vec<String>,
}

impl Record {
    pub fn of(columns: Vec<Column>) -> Self {
        Record { columns, ..Record::default() }
    }
}

#[derive(Clone, Copy)]
pub enum Counter {
    Row,
    RowOfFile,
    FileName,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Bytes,
    Bool,
    /// With the name of its type.
    Integer(&'static str),
    Float(&'static str),
    Decimal,
    /// A date or time, whose type follows from its `format`.
    Moment,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Kind::Integer(_) | Kind::Float(_) | Kind::Decimal)
    }
}

pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub is_optional: bool,
    pub value: ValueOptions,
    /// From 0.
    pub start: Option<usize>,
    pub width: Option<usize>,
    pub align: Option<Align>,
    pub picture: Option<String>,
    /// The index of the column whose bytes this one reads again.
    pub redefines: Option<usize>,
    pub default: Option<&'static str>,
    pub remarks: Vec<String>,
    pub unused: Settings,
}

impl Column {
    /// Optional text, named by that setting.
    pub fn new(mut unused: Settings, name_key: &str) -> Self {
        Column {
            name: unused.text(name_key).unwrap_or_default().trim_start_matches('\u{FEFF}').into(),
            kind: Kind::Text,
            is_optional: true,
            value: ValueOptions::DEFAULT,
            start: None,
            width: None,
            align: None,
            picture: None,
            redefines: None,
            default: None,
            remarks: Vec::new(),
            unused,
        }
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    pub fn keep_as_text(&mut self, cause: &str) {
        self.kind = Kind::Text;
        self.remark(format!("This is left as text: {cause}."));
    }

    /// Chooses a type that holds every number of so many digits.
    pub fn set_digits(&mut self, digits: usize, has_fraction: bool) {
        match digits {
            1..=INTEGER_DIGITS if !has_fraction => self.kind = Kind::Integer("i64"),
            ..=DECIMAL_DIGITS => self.kind = Kind::Decimal,
            _ => self.keep_as_text(&format!("a `Decimal` does not hold {digits} digits")),
        }
    }
}

pub fn one<T>(item: T) -> Option<&'static [T]> {
    Some(vec![item].leak())
}

pub fn delimiter(symbol: Symbol<'static>) -> Option<Delimiter<'static>> {
    one(symbol).map(Delimiter::AnyOf)
}

pub fn choice(text: Option<&'static str>) -> Choice<'static> {
    text.map_or(Choice::Undeclared, |text| Choice::Is(Symbol::Text(text)))
}

pub const DOUBLE_QUOTE: Choice = Choice::Is(Symbol::Text("\""));
pub const SINGLE_QUOTE: Choice = Choice::Is(Symbol::Text("'"));
pub const QUOTES: [(&str, Choice); 3] =
    [("none", Choice::Off), ("double", DOUBLE_QUOTE), ("single", SINGLE_QUOTE)];

/// A character's code. Beyond ASCII it can only be taken as a byte.
pub fn coded(code: u8) -> Symbol<'static> {
    match code.is_ascii() {
        true => Symbol::Text(char::from(code).to_string().leak()),
        false => Symbol::Byte(code),
    }
}

/// The symbols as one, unless a raw byte is among several.
pub fn joined(symbols: &[Symbol<'static>]) -> Option<Symbol<'static>> {
    let text = |symbol: &Symbol<'static>| match *symbol {
        Symbol::Text(text) => Some(text),
        Symbol::Byte(_) => None,
    };
    match symbols {
        [symbol] => Some(*symbol),
        _ => Some(Symbol::Text(symbols.iter().map(text).collect::<Option<String>>()?.leak())),
    }
}
