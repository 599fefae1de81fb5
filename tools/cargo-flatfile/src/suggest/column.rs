//! What a column may still be after the cells so far, and the type that follows from that.

use super::dates::Format;
use super::numbers::{NotationSet, Verdict, notations};
use super::rows::{null_tokens, word};
use super::values::Values;
use flatfile::__sample::Cell;
use flatfile_dialect::ValueOptions;
use std::rc::Rc;

/// Columns with such a word in their name hold codes, even if the sample has no leading zero.
const CODE_NAMES: [&str; 8] =
    ["zip", "zipcode", "postcode", "postal", "plz", "phone", "telephone", "fax"];

#[derive(Clone, Default)]
pub struct Column {
    /// Absent until there is a cell that is not null.
    number: Option<Verdict>,
    formats: Vec<Rc<Format>>,
    /// The spellings so far, while they may be those of a `bool`.
    bools: Option<Vec<String>>,
    pub nulls: Vec<&'static str>,
    pub has_quoted_null: bool,
    pub has_empty: bool,
    pub has_leading_blank: bool,
    /// Whether a delimited row ends before it.
    pub is_ever_absent: bool,
    /// Whether a fixed-width line ends within it, which only text allows.
    pub is_ever_cut: bool,
    /// How many cells have come, and the first that made the column text after many values.
    count: u64,
    pub odd_cell: Option<(u64, String)>,
}

pub enum Type {
    Text,
    /// Text that looks like a number.
    Code,
    Bool,
    Number {
        name: &'static str,
        notation: Box<ValueOptions>,
        other: Option<Box<ValueOptions>>,
    },
    /// The first format is chosen, and the others read the column too.
    Date(Vec<Rc<Format>>),
}

impl Column {
    pub fn add(&mut self, cell: Cell<'_>, line: u64, values: &mut Values) {
        let word = word(cell.text);
        if word.is_empty() {
            self.has_empty = true;
            return;
        }
        self.has_leading_blank |= cell.text.starts_with(' ');
        if let Some(token) = null_tokens().iter().find(|token| **token == word) {
            self.has_quoted_null |= !cell.is_null && word.len() == cell.text.len();
            if !self.nulls.contains(token) {
                self.nulls.push(token);
            }
            return;
        }
        self.count += 1;
        match self.number {
            None => {
                self.number = Some(values.numbers.judge(word));
                (self.formats, self.bools) = (values.dates.formats_for(word), Some(Vec::new()));
            }
            Some(so_far) if so_far.is_numeric => {
                self.number = Some(so_far.and(values.numbers.judge(word)));
            }
            Some(_) if self.is_text() => return,
            Some(_) => {}
        }
        self.formats.retain(|format| format.parser.accepts(word));
        self.add_bool(word, values);
        if self.is_text() && self.count > 2 {
            self.odd_cell = Some((line, word.chars().take(40).collect()));
        }
    }

    fn add_bool(&mut self, word: &str, values: &Values) {
        let Some(spellings) = &mut self.bools else { return };
        if spellings.iter().any(|known| known.eq_ignore_ascii_case(word)) {
            return;
        }
        spellings.push(word.to_ascii_lowercase());
        let is_pair = match &spellings[..] {
            [_] => true,
            [first, second] => matches!(
                (&first.min(second)[..], &first.max(second)[..]),
                ("false", "true") | ("f", "t") | ("no", "yes") | ("n", "y")
            ),
            _ => false,
        };
        if !is_pair || !word.starts_with(char::is_alphabetic) || !values.bools.accepts(word) {
            self.bools = None;
        }
    }

    fn is_text(&self) -> bool {
        !self.number.is_some_and(|number| number.is_numeric)
            && self.formats.is_empty()
            && self.bools.is_none()
    }

    pub fn has_mark(&self) -> bool {
        self.number.is_some_and(|number| number.has_mark)
    }

    /// The null token that is also a number.
    pub fn sentinel(&self) -> Option<&'static str> {
        self.nulls.iter().copied().find(|token| token.ends_with('9'))
    }

    /// `room` is a fixed-width column's width. `prefers_comma` settles a doubtful decimal mark.
    pub fn choose(&self, name: &str, room: Option<usize>, prefers_comma: bool) -> Type {
        let fits = |format: &&Rc<Format>| room.is_none_or(|room| format.pattern.width() <= room);
        let formats: Vec<_> = self.formats.iter().filter(fits).cloned().collect();
        let says_date = ["date", "datum", "day", "time", "fecha"]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
        let says_code = name
            .split(|character: char| !character.is_alphabetic())
            .any(|word| CODE_NAMES.contains(&&*word.to_lowercase()));
        match (self.number, &self.bools) {
            _ if self.is_ever_cut => Type::Text,
            (None, _) if self.sentinel().is_some() => number("i64", 1, false, false),
            (None, _) => Type::Text,
            // A lone `N` or `NO` may be a code.
            (_, Some(spellings)) if spellings.len() == 2 || spellings[0].len() > 3 => Type::Bool,
            (Some(all), _) if !formats.is_empty() && (says_date || !all.is_numeric) => {
                Type::Date(formats)
            }
            (Some(all), _) if says_code && all.is_numeric && !all.has_mark => Type::Code,
            (Some(all), _) => choose_number(all, prefers_comma),
        }
    }

    /// The pattern under which a column of digits would be dates.
    pub fn possible_format(&self) -> Option<&'static str> {
        self.formats.first().map(|format| format.pattern.text)
    }
}

fn choose_number(all: Verdict, prefers_comma: bool) -> Type {
    let is_float = all.floats != 0 && (all.has_exponent || all.decimals == 0);
    let (name, set) =
        if is_float { ("f64", all.floats) } else { ("rust_decimal::Decimal", all.decimals) };
    if set == 0 || (all.has_exponent && !all.has_punctuation) {
        return if all.is_numeric { Type::Code } else { Type::Text };
    }
    let mut chosen = number(name, set, all.has_mark, prefers_comma);
    if let Type::Number { name, notation, other } = &mut chosen {
        let is_money = notation.currency.or(notation.suffix).is_some();
        let is_same = |own: ValueOptions| {
            (own.decimal, own.thousands) == (notation.decimal, notation.thousands)
        };
        // Where the mark is in doubt, the type must suit both readings.
        if !is_money && other.is_none() && members(all.integers).any(is_same) {
            *name = "i64";
        }
    }
    chosen
}

fn members(set: NotationSet) -> impl Iterator<Item = ValueOptions> {
    notations().enumerate().filter(move |(index, _)| set >> index & 1 == 1).map(|(_, own)| own)
}

fn number(name: &'static str, set: NotationSet, has_mark: bool, prefers_comma: bool) -> Type {
    let with_mark =
        |is_comma| members(set).find(|own| own.decimal.is_some() == is_comma).map(Box::new);
    let is_comma = prefers_comma && has_mark;
    match (with_mark(is_comma), with_mark(!is_comma)) {
        (Some(notation), other) => {
            Type::Number { name, notation, other: other.filter(|_| has_mark) }
        }
        (None, Some(notation)) => Type::Number { name, notation, other: None },
        (None, None) => Type::Text,
    }
}
