//! Reading a date or time by its patterns.

use super::civil::{Civil, names};
use super::hints;
use crate::layout::Kind;
use crate::{Input, Result};
use flatfile_dialect::{Padding, PatternPart, Term, ValueOptions};

/// Why a text gives no value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    Mismatch,
    NoSuchDate,
    NoSuchTime,
    /// With the right one.
    WrongWeekday(usize),
}

pub(super) fn parse(input: Input<'_>, kind: Kind) -> Result<Civil> {
    let (text, options) = (input.word()?, &super::options_for(kind, input.field)?);
    read(text, kind, options).or_else(|flaw| {
        // Spreadsheets and databases export a date as its midnight.
        let may_be_midnight = kind == Kind::Date && options.format.is_none();
        let midnight = may_be_midnight.then(|| read(text, Kind::DateTime, options).ok()).flatten();
        midnight.filter(Civil::is_midnight).ok_or_else(|| hints::error(flaw, text, kind, options))
    })
}

/// The value by the first pattern that gives one, or the flaw under the first that matches.
fn read(text: &str, kind: Kind, options: &ValueOptions) -> Result<Civil, Flaw> {
    let mut first_flaw = Flaw::Mismatch;
    for pattern in super::patterns(kind, options) {
        match read_by(text, pattern.parts, options) {
            Ok(civil) => return Ok(civil),
            Err(flaw) if first_flaw == Flaw::Mismatch => first_flaw = flaw,
            Err(_) => {}
        }
    }
    Err(first_flaw)
}

pub(super) fn read_by(
    text: &str,
    parts: &[PatternPart],
    options: &ValueOptions,
) -> Result<Civil, Flaw> {
    let parser = Parser::run(text, parts, options).filter(|parser| parser.rest.is_empty());
    parser.ok_or(Flaw::Mismatch)?.settle(options)
}

/// What is left of a text that begins with the pattern.
pub(super) fn after<'t>(
    text: &'t str,
    parts: &[PatternPart],
    options: &ValueOptions,
) -> Option<&'t str> {
    Parser::run(text, parts, options).map(|parser| parser.rest)
}

struct Parser<'t> {
    rest: &'t str,
    civil: Civil,
    day_of_year: Option<i32>,
    /// As written, since some locales abbreviate two days alike.
    weekday: Option<&'t str>,
    is_afternoon: Option<bool>,
}

impl<'t> Parser<'t> {
    fn run(text: &'t str, parts: &[PatternPart], options: &ValueOptions) -> Option<Parser<'t>> {
        let mut parser = Parser {
            rest: text,
            civil: Civil::START,
            day_of_year: None,
            weekday: None,
            is_afternoon: None,
        };
        for (index, &part) in parts.iter().enumerate() {
            let previous = parts[..index].last().copied();
            parser.part(part, previous, parts.get(index + 1).copied(), options)?;
        }
        Some(parser)
    }

    fn part(
        &mut self,
        part: PatternPart,
        previous: Option<PatternPart>,
        next: Option<PatternPart>,
        options: &ValueOptions,
    ) -> Option<()> {
        let names = names(options);
        let precedes_digit = next.is_some_and(PatternPart::begins_with_digit);
        match part {
            // A run of blanks stands for any other, and those at either end are gone already.
            PatternPart::Literal(' ')
                if self.rest.is_empty() || previous.is_none_or(|it| it == part) => {}
            PatternPart::Literal(' ') => {
                self.rest = self.rest.strip_prefix(char::is_whitespace)?.trim_start()
            }
            PatternPart::Literal(literal) => self.rest = self.rest.strip_prefix(literal)?,
            PatternPart::Number(term, padding) => {
                let follows_digit = previous.is_some_and(PatternPart::begins_with_digit);
                let stands_apart =
                    !precedes_digit && (!follows_digit || padding == Padding::Nothing);
                let number = self.number(term, padding, stands_apart)?;
                self.set(term, number, next);
            }
            PatternPart::MonthName { .. } => {
                self.civil.month = 1 + self.name(&[names.months, names.short_months])? as i32;
                // British English has "Sept".
                if self.civil.month == 9 && options.locale.is_none() && is_separator(next) {
                    self.name(&[&["t"]]);
                }
            }
            PatternPart::WeekdayName { .. } => {
                let text = self.rest;
                self.name(&[names.weekdays, names.short_weekdays])?;
                self.weekday = text.strip_suffix(self.rest);
            }
            PatternPart::Meridiem => self.is_afternoon = Some(self.name(&[names.meridiems])? == 1),
            PatternPart::Fraction { dot: true, digits } => {
                let fraction = self.rest.strip_prefix(['.', ',']);
                match fraction.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
                    Some(rest) => self.rest = rest,
                    None => return digits.is_none().then_some(()),
                }
                self.fraction(digits.filter(|_| precedes_digit))?;
            }
            PatternPart::Fraction { dot: false, digits } => self.fraction(digits)?,
            PatternPart::Offset { .. } => self.civil.offset = self.offset()?,
        }
        Some(())
    }

    /// A number that stands apart from other digits needs no leading zeros, unless it is a year.
    fn number(&mut self, term: Term, padding: Padding, stands_apart: bool) -> Option<i32> {
        let unpadded = if padding == Padding::Blanks { self.rest.trim_start() } else { self.rest };
        let most = term.digits().saturating_sub(self.rest.len() - unpadded.len()).max(1);
        let is_year = matches!(term, Term::Year | Term::ShortYear);
        self.rest = unpadded;
        self.digits(if stands_apart && !is_year { 1 } else { most }, most)?.parse().ok()
    }

    /// Digits beyond nanoseconds have to be zeros.
    fn fraction(&mut self, len: Option<usize>) -> Option<()> {
        let digits =
            self.digits(len.unwrap_or(1), len.unwrap_or(usize::MAX))?.trim_end_matches('0');
        let zeros = 9_usize.checked_sub(digits.len())?;
        self.civil.nanosecond = digits.parse().unwrap_or(0) * 10_i32.pow(zeros as u32);
        Some(())
    }

    fn digits(&mut self, least: usize, most: usize) -> Option<&'t str> {
        let len = self.rest.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(len);
        self.rest = rest;
        (len >= least).then_some(digits)
    }

    fn set(&mut self, term: Term, number: i32, next: Option<PatternPart>) {
        match term {
            Term::Year => self.civil.year = number,
            Term::ShortYear => self.civil.year = number + if number < 69 { 2000 } else { 1900 },
            Term::Month => self.civil.month = number,
            Term::Day => self.civil.day = number,
            Term::DayOfYear => self.day_of_year = Some(number),
            Term::Hour | Term::Hour12 => self.civil.hour = number,
            Term::Minute => self.civil.minute = number,
            Term::Second => self.civil.second = number,
        }
        if term == Term::Day && is_separator(next) {
            self.name(&[&["st", "nd", "rd", "th"]]);
        }
    }

    /// Takes the longest of these words, in any letter case, and gives its place in its list.
    fn name(&mut self, lists: &[&[&str]]) -> Option<usize> {
        let words = lists.iter().flat_map(|list| list.iter().enumerate());
        let matches =
            words.filter_map(|(index, word)| Some((strip_any_case(self.rest, word)?, index)));
        let (rest, index) = matches.min_by_key(|(rest, _)| rest.len())?;
        self.rest = rest;
        Some(index)
    }

    fn offset(&mut self) -> Option<i32> {
        self.rest = self.rest.trim_start();
        let sign = match self.name(&[&["+", "-", "Z", "UTC", "GMT"]])? {
            0 => 1,
            1 => -1,
            _ => return Some(0),
        };
        let hours: i32 = self.digits(2, 2)?.parse().ok()?;
        let has_minutes =
            self.name(&[&[":"]]).is_some() || self.rest.starts_with(|c: char| c.is_ascii_digit());
        let minutes: i32 = if has_minutes { self.digits(2, 2)?.parse().ok()? } else { 0 };
        (hours <= 25 && minutes < 60).then_some(sign * 60 * (60 * hours + minutes))
    }

    fn settle(self, options: &ValueOptions) -> Result<Civil, Flaw> {
        let mut civil = self.civil;
        let is_real = match self.day_of_year {
            Some(day) => (1..=Civil { month: 12, day: 31, ..civil }.day_of_year()).contains(&day),
            None => civil.is_real_date(),
        };
        if !is_real && options.lenient_dates != Some(true) {
            return Err(Flaw::NoSuchDate);
        }
        civil.day = self.day_of_year.unwrap_or(civil.day);
        civil.carry();
        if self.weekday.is_some_and(|word| !is_weekday(word, civil.weekday(), options)) {
            return Err(Flaw::WrongWeekday(civil.weekday()));
        }
        let hours = if self.is_afternoon.is_some() { 1..=12 } else { 0..=23 };
        if !hours.contains(&civil.hour) || civil.minute > 59 || civil.second > 59 {
            return Err(Flaw::NoSuchTime);
        }
        civil.hour = self
            .is_afternoon
            .map_or(civil.hour, |is_afternoon| civil.hour % 12 + 12 * i32::from(is_afternoon));
        Ok(civil)
    }
}

/// Whether a word may run on before this part, which is absent at the pattern's end.
fn is_separator(part: Option<PatternPart>) -> bool {
    part.is_none_or(
        |part| matches!(part, PatternPart::Literal(literal) if !literal.is_alphabetic()),
    )
}

fn is_weekday(word: &str, weekday: usize, options: &ValueOptions) -> bool {
    let spellings = [names(options).weekdays[weekday], names(options).short_weekdays[weekday]];
    spellings.into_iter().any(|name| strip_any_case(word, name) == Some(""))
}

fn strip_any_case<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let mut characters = text.chars();
    let is_same = |wanted: char| {
        characters.next().is_some_and(|found| {
            found.to_lowercase().eq(wanted.to_lowercase())
                || found.to_uppercase().eq(wanted.to_uppercase())
        })
    };
    word.chars().all(is_same).then_some(characters.as_str())
}
