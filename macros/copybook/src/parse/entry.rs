//! From tokens to entries: a level, a name and clauses, up to a period.

use super::literal::Literal;
use super::tokens::{Kind, Token};
use crate::error::{Error, Place, Result, suggestion};
use crate::settings::Settings;

const LONGEST_NAME: usize = 100;

#[rustfmt::skip]
const CLAUSES: &[&str] = &[
    "PIC", "PICTURE", "USAGE", "SIGN", "LEADING", "TRAILING", "OCCURS", "REDEFINES", "VALUE", "VALUES",
    "SYNC", "SYNCHRONIZED", "SYNCHRONISED", "JUST", "JUSTIFIED", "BLANK", "EXTERNAL", "GLOBAL", "IS",
    "DEPENDING", "ASCENDING", "DESCENDING", "INDEXED",
];
#[rustfmt::skip]
const USAGES: &[&str] = &[
    "DISPLAY", "DISPLAY-1", "NATIONAL", "BINARY", "PACKED-DECIMAL", "COMP", "COMP-0", "COMP-1", "COMP-2",
    "COMP-3", "COMP-4", "COMP-5", "COMP-6", "COMP-X",
];
const ADDRESSES: &[&str] = &["INDEX", "POINTER", "PROCEDURE-POINTER", "FUNCTION-POINTER"];

pub struct Entry {
    pub level: u8,
    /// Absent for FILLER.
    pub name: Option<String>,
    pub clauses: Clauses,
    pub conditions: Vec<Condition>,
    pub comments: Vec<String>,
    pub place: Place,
    /// Where the name after DEPENDING ON stands.
    pub counter_place: Option<Place>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Clauses {
    pub picture: Option<String>,
    pub usage: Option<&'static str>,
    pub sign: Option<String>,
    pub table: Option<Table>,
    pub redefines: Option<String>,
    pub value: Option<Literal>,
    pub is_synchronized: bool,
    pub is_justified: bool,
    pub is_blank_when_zero: bool,
}

#[derive(Clone, PartialEq)]
pub struct Table {
    pub most: usize,
    /// The name after DEPENDING ON, and then those of the groups that qualify it.
    pub counter: Vec<String>,
}

/// A level 88.
#[derive(Clone)]
pub struct Condition {
    pub name: String,
    /// Each value, with the one after its THRU.
    pub values: Vec<(Literal, Option<Literal>)>,
    pub comments: Vec<String>,
}

impl Entry {
    pub fn says_the_same(&self, other: &Entry) -> bool {
        let [ours, theirs] =
            [self, other].map(|entry| entry.conditions.iter().map(|it| (&it.name, &it.values)));
        (self.level, &self.name, &self.clauses) == (other.level, &other.name, &other.clauses)
            && ours.eq(theirs)
    }
}

/// Leaves the entries that come before an error in `entries`.
pub fn parse(tokens: &[Token], settings: &Settings, entries: &mut Vec<Entry>) -> Result<()> {
    // The conditions of a RENAMES are passed over with it.
    let mut follows_item = true;
    for sentence in tokens.split_inclusive(|token| token.kind == Kind::Period) {
        let [first, ..] = sentence else { continue };
        let mut parser = Parser {
            rest: sentence,
            latest: first,
            has_decimal_comma: settings.decimal_point_is_comma,
        };
        if first.kind == Kind::Period {
            continue;
        }
        let comments = sentence.iter().flat_map(|token| token.comments.clone()).collect();
        let level = parser.expect("a level number from 01 to 49, or 66, 77 or 88", |token| {
            let level = token.word().filter(|word| word.len() <= 2)?.parse().ok();
            level.filter(|level| matches!(level, 1..=49 | 66 | 77 | 88))
        })?;
        match level {
            66 => parser.renames()?,
            88 => {
                let condition = parser.condition(comments)?;
                let owner = entries
                    .last_mut()
                    .ok_or_else(|| first.place.error("a level 88 needs an item before it"))?;
                owner.conditions.extend(follows_item.then_some(condition));
                continue;
            }
            _ => entries.push(parser.entry(level, comments, first.place.clone())?),
        }
        follows_item = level != 66;
    }
    Ok(())
}

struct Parser<'t> {
    rest: &'t [Token],
    /// The token that was taken last.
    latest: &'t Token,
    has_decimal_comma: bool,
}

impl<'t> Parser<'t> {
    fn take_if<T>(&mut self, read: impl FnOnce(&'t Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        let value = read(first)?;
        (self.latest, self.rest) = (first, rest);
        Some(value)
    }

    fn take(&mut self, words: &[&str]) -> bool {
        self.take_if(|token| token.is_among(words).then_some(())).is_some()
    }

    fn expect<T>(&mut self, what: &str, read: impl FnOnce(&'t Token) -> Option<T>) -> Result<T> {
        self.take_if(read).ok_or_else(|| self.unexpected(what))
    }

    fn expect_word(&mut self, words: &[&str]) -> Result<()> {
        self.expect(words[0], |token| token.is_among(words).then_some(()))
    }

    fn unexpected(&self, what: &str) -> Error {
        let Some(token) = self.rest.first() else {
            return self
                .latest
                .place
                .error(format!("the copybook ends after this, where {what} should follow"));
        };
        let found = match &token.kind {
            Kind::Fault(message) => return token.place.error(message),
            Kind::Word(word) if word.starts_with([':', '(']) => {
                return token.place.error(format!("{word} is no name; replace its tag, as in `replacing = [(\":TAG:\", \"ACCT\")]`"));
            }
            Kind::Word(word)
                if word.contains(',')
                    && !self.has_decimal_comma
                    && word.chars().all(|it| it.is_ascii_digit() || "+-,".contains(it)) =>
            {
                return token.place.error(format!("{word} is ambiguous; put a blank after the comma if it parts two values, or else declare `decimal_point_is_comma`"));
            }
            Kind::Word(word) => word,
            Kind::Quoted(..) => "a literal",
            Kind::Period => "a period",
            Kind::Fence => "==",
        };
        token.place.error(format!("expected {what}, and found {found}"))
    }

    fn period(&mut self) -> Result<()> {
        self.expect("a period", is_period)
    }

    fn renames(&mut self) -> Result<()> {
        self.expect("a name", name)?;
        self.expect_word(&["RENAMES"])?;
        while self.take_if(name).is_some() {}
        self.period()
    }

    fn condition(&mut self, comments: Vec<String>) -> Result<Condition> {
        let name = self.expect("the condition's name", name)?;
        self.expect_word(&["VALUE", "VALUES"])?;
        self.take(&["IS", "ARE"]);
        let mut values = Vec::new();
        loop {
            let first = self.literal()?;
            let last = if self.take(&["THRU", "THROUGH"]) { Some(self.literal()?) } else { None };
            values.push((first, last));
            while self.take(&["WHEN", "SET", "TO"]) {}
            if self.take(&["FALSE"]) {
                self.take(&["IS"]);
                self.literal()?;
            }
            if self.take_if(is_period).is_some() {
                return Ok(Condition { name, values, comments });
            }
        }
    }

    fn literal(&mut self) -> Result<Literal> {
        let (repeats, has_decimal_comma) = (self.take(&["ALL"]), self.has_decimal_comma);
        let read = |token| Literal::of(token, has_decimal_comma);
        Ok(match self.expect("a literal or a period", read)? {
            literal @ Literal::All(_) => literal,
            literal if repeats => Literal::All(Box::new(literal)),
            literal => literal,
        })
    }

    fn entry(&mut self, level: u8, comments: Vec<String>, place: Place) -> Result<Entry> {
        let name = self.take_if(name).filter(|name| !name.eq_ignore_ascii_case("FILLER"));
        let clauses = Clauses::default();
        let mut entry = Entry {
            level,
            name,
            clauses,
            conditions: Vec::new(),
            comments,
            place,
            counter_place: None,
        };
        while self.take_if(is_period).is_none() {
            let Some(first) = self.rest.first() else { return Err(self.unexpected("a period")) };
            if self.clause(&mut entry)? {
                return Err(first.place.error("the item has this clause twice"));
            }
        }
        Ok(entry)
    }

    /// Reads one clause, and returns whether the entry had one of its kind already.
    fn clause(&mut self, entry: &mut Entry) -> Result<bool> {
        let clauses = &mut entry.clauses;
        if self.take(&["PIC", "PICTURE"]) {
            self.take(&["IS"]);
            let picture = self.expect("a picture", Token::word)?;
            return Ok(clauses.picture.replace(picture.to_ascii_uppercase()).is_some());
        } else if self.take(&["REDEFINES"]) {
            return Ok(clauses.redefines.replace(self.expect("a name", name)?).is_some());
        } else if self.take(&["VALUE", "VALUES"]) {
            self.take(&["IS", "ARE"]);
            return Ok(clauses.value.replace(self.literal()?).is_some());
        } else if self.take(&["OCCURS"]) {
            return Ok(clauses.table.replace(self.table(&mut entry.counter_place)?).is_some());
        } else if let Some(sign) = self.sign()? {
            return Ok(clauses.sign.replace(sign).is_some());
        } else if let Some(usage) = self.take_if(usage) {
            return Ok(clauses.usage.replace(usage).is_some());
        } else if self.take(&["SYNC", "SYNCHRONIZED", "SYNCHRONISED"]) {
            self.take(&["LEFT", "RIGHT"]);
            clauses.is_synchronized = true;
        } else if self.take(&["JUST", "JUSTIFIED"]) {
            self.take(&["RIGHT"]);
            clauses.is_justified = true;
        } else if self.take(&["BLANK"]) {
            self.take(&["WHEN"]);
            self.expect_word(&["ZERO", "ZEROS", "ZEROES"])?;
            clauses.is_blank_when_zero = true;
        } else if self.take(ADDRESSES) {
            return Err(self.latest.place.error(
                "the size of an index or a pointer depends on the machine; declare it as `PIC X(4)` or `PIC X(8)`",
            ));
        } else if !self.take(&["USAGE", "IS", "EXTERNAL", "GLOBAL"]) {
            return Err(self.unknown_clause());
        }
        Ok(false)
    }

    fn unknown_clause(&self) -> Error {
        match self.rest.first().and_then(|token| Some((&token.place, token.word()?))) {
            Some((_, word)) if word.len() <= 2 && word.parse::<u8>().is_ok() => {
                self.latest.place.error("a period is missing after this")
            }
            Some((place, word)) if word.len() <= LONGEST_NAME && !word.starts_with([':', '(']) => {
                let known = CLAUSES
                    .iter()
                    .chain(USAGES)
                    .copied()
                    .filter(|known| !word.eq_ignore_ascii_case(known));
                place.error(format!(
                    "{word} is no clause that is known here{}",
                    suggestion(word, known)
                ))
            }
            _ => self.unexpected("a clause or a period"),
        }
    }

    fn sign(&mut self) -> Result<Option<String>> {
        let is_announced = self.take(&["SIGN"]);
        if is_announced {
            self.take(&["IS"]);
        }
        let Some(side) = ["LEADING", "TRAILING"].into_iter().find(|side| self.take(&[side])) else {
            return if is_announced {
                Err(self.unexpected("LEADING or TRAILING"))
            } else {
                Ok(None)
            };
        };
        let separate = if self.take(&["SEPARATE"]) { " SEPARATE" } else { "" };
        self.take(&["CHARACTER"]);
        Ok(Some(format!("SIGN {side}{separate}")))
    }

    fn table(&mut self, counter_place: &mut Option<Place>) -> Result<Table> {
        let place = self.latest.place.clone();
        let count = |token: &Token| token.word()?.parse::<usize>().ok();
        let least = self.expect("the number of items", count)?;
        let has_range = self.take(&["TO"]);
        let most =
            if has_range { self.expect("the greatest number of items", count)? } else { least };
        self.take(&["TIMES"]);
        let mut counter = Vec::new();
        loop {
            if counter.is_empty() && self.take(&["DEPENDING"]) {
                self.take(&["ON"]);
                counter.push(self.expect("the counter's name", name)?);
                *counter_place = Some(self.latest.place.clone());
                while self.take(&["OF", "IN"]) {
                    counter.push(self.expect("a group's name", name)?);
                }
            } else if self.take(&["ASCENDING", "DESCENDING", "INDEXED"]) {
                while self.take(&["KEY", "IS", "BY"]) {}
                self.expect("a name", name)?;
                while self.take_if(name).is_some() {}
            } else if most == 0 || least > most {
                return Err(place.error("a table has at least one item at its greatest, and its lower bound comes first"));
            } else if has_range && counter.is_empty() {
                return Err(place.error("OCCURS with TO needs DEPENDING ON"));
            } else {
                return Ok(Table { most, counter });
            }
        }
    }
}

fn is_period(token: &Token) -> Option<()> {
    (token.kind == Kind::Period).then_some(())
}

fn usage(token: &Token) -> Option<&'static str> {
    let word = token.word()?.to_ascii_uppercase().replace("COMPUTATIONAL", "COMP");
    USAGES.iter().copied().find(|usage| *usage == word)
}

fn name(token: &Token) -> Option<String> {
    let word = token.word().filter(|word| word.len() <= LONGEST_NAME)?;
    let is_reserved =
        token.is_among(CLAUSES) || token.is_among(ADDRESSES) || usage(token).is_some();
    let is_name = word.chars().all(|letter| letter.is_alphanumeric() || "-_#@$".contains(letter))
        && word.contains(char::is_alphabetic);
    (is_name && !is_reserved).then(|| word.into())
}
