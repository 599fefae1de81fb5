//! Reading a date or time by its patterns.

use super::civil::{Civil, names};
use crate::error::{list, quoted};
use crate::layout::Kind;
use crate::{Error, Input, Result};
use flatfile_dialect::{Padding, Part, Style, Term};

pub(super) fn parse(input: Input<'_>, kind: Kind) -> Result<Civil> {
    let (text, style) = (input.word()?, &input.spec.style);
    let mut impossible = None;
    for pattern in super::patterns(kind, style) {
        match Parser::run(text, pattern.parts, style).map(|parser| parser.settle(style)) {
            Some(Ok(civil)) => return Ok(civil),
            Some(Err(error)) => impossible = impossible.or(Some(error)),
            None => {}
        }
    }
    Err(impossible.unwrap_or_else(|| mismatch(kind, style)))
}

#[cold]
fn mismatch(kind: Kind, style: &Style) -> Error {
    if let Some(patterns) = style.format {
        let patterns = list(patterns.iter().map(|pattern| quoted(pattern.text)));
        return Error::value(format_args!("does not match the `format` {patterns}"));
    }
    let (what, example) = match kind {
        Kind::Time => ("time, as in 23:59:00", "\"%I:%M %p\""),
        Kind::DateTime => ("date and time, as in 2024-01-31T23:59:00", "\"%d/%m/%Y %H:%M\""),
        Kind::Timestamp => {
            ("timestamp with an offset, as in 2024-01-31T23:59:00Z", "\"%d/%m/%Y %H:%M %z\"")
        }
        _ => ("date, as in 2024-01-31", "\"%d/%m/%Y\" or \"%m/%d/%Y\""),
    };
    Error::value(format_args!("is not an ISO 8601 {what}"))
        .remedy(format_args!("declare its `format`, such as {example}"))
}

struct Parser<'t> {
    rest: &'t str,
    civil: Civil,
    day_of_year: Option<i32>,
    weekday: Option<usize>,
    is_afternoon: Option<bool>,
}

impl<'t> Parser<'t> {
    fn run(text: &'t str, parts: &[Part], style: &Style) -> Option<Parser<'t>> {
        let mut parser = Parser {
            rest: text,
            civil: Civil::START,
            day_of_year: None,
            weekday: None,
            is_afternoon: None,
        };
        for (index, &part) in parts.iter().enumerate() {
            let next = parts.get(index + 1).copied();
            let follows_digit = index > 0 && parts[index - 1].begins_with_digit();
            parser.part(part, follows_digit, next, style)?;
        }
        parser.rest.is_empty().then_some(parser)
    }

    fn part(
        &mut self,
        part: Part,
        follows_digit: bool,
        next: Option<Part>,
        style: &Style,
    ) -> Option<()> {
        let names = names(style);
        let precedes_digit = next.is_some_and(Part::begins_with_digit);
        match part {
            Part::Literal(' ') if self.rest.is_empty() => {}
            Part::Literal(' ') => {
                self.rest = self.rest.strip_prefix(char::is_whitespace)?.trim_start()
            }
            Part::Literal(literal) => self.rest = self.rest.strip_prefix(literal)?,
            Part::Number(term, padding) => {
                let padded = if padding == Padding::Blanks {
                    self.rest.len() - self.rest.trim_start().len()
                } else {
                    0
                };
                self.rest = &self.rest[padded..];
                let is_year = matches!(term, Term::Year | Term::ShortYear);
                let is_open = !precedes_digit && (!follows_digit || padding == Padding::Nothing);
                let most = term.digits().saturating_sub(padded).max(1);
                let number =
                    self.digits(if is_open && !is_year { 1 } else { most }, most)?.parse().ok()?;
                self.set(term, number, next);
            }
            Part::MonthName { .. } => {
                self.civil.month = 1 + self.name(&[names.months, names.short_months])? as i32
            }
            Part::WeekdayName { .. } => {
                self.weekday = Some(self.name(&[names.weekdays, names.short_weekdays])?)
            }
            Part::Meridiem => self.is_afternoon = Some(self.name(&[names.meridiems])? == 1),
            Part::Fraction { dot: true, digits: None } if !self.rest.starts_with(['.', ',']) => {}
            Part::Fraction { dot, digits } => {
                self.rest = if dot { self.rest.strip_prefix(['.', ','])? } else { self.rest };
                let exact = digits.filter(|_| precedes_digit || !dot);
                let fraction = self.digits(exact.unwrap_or(1), exact.unwrap_or(usize::MAX))?;
                let fraction =
                    Some(fraction.trim_end_matches('0')).filter(|fraction| fraction.len() <= 9)?;
                self.civil.nanosecond =
                    fraction.parse().unwrap_or(0) * 10_i32.pow(9 - fraction.len() as u32);
            }
            Part::Offset { .. } => self.civil.offset = self.offset()?,
        }
        Some(())
    }

    fn digits(&mut self, least: usize, most: usize) -> Option<&'t str> {
        let len = self.rest.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(len);
        self.rest = rest;
        (len >= least).then_some(digits)
    }

    fn set(&mut self, term: Term, number: i32, next: Option<Part>) {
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
        let precedes_separator = next
            .is_none_or(|next| matches!(next, Part::Literal(literal) if !literal.is_alphabetic()));
        if term == Term::Day && precedes_separator {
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
        let sign = match self.name(&[&["+", "-", "Z", "UTC"]])? {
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

    fn settle(self, style: &Style) -> Result<Civil> {
        let mut civil = self.civil;
        let is_real = match self.day_of_year {
            Some(day) => (1..=Civil { month: 12, day: 31, ..civil }.day_of_year()).contains(&day),
            None => civil.is_real_date(),
        };
        if !is_real && style.lenient_dates != Some(true) {
            let remedy = "check the order of day and month in `format`, or let days carry over with `lenient_dates`";
            return Err(Error::value("is not a date that exists").remedy(remedy));
        }
        civil.day = self.day_of_year.unwrap_or(civil.day);
        civil.carry();
        if self.weekday.is_some_and(|weekday| weekday != civil.weekday()) {
            return Err(Error::value(format_args!(
                "names the wrong weekday: it is {}",
                names(style).weekdays[civil.weekday()]
            )));
        }
        let hours = if self.is_afternoon.is_some() { 1..=12 } else { 0..=23 };
        if !hours.contains(&civil.hour) || civil.minute > 59 || civil.second > 59 {
            return Err(Error::value("is not a time that exists"));
        }
        civil.hour = self
            .is_afternoon
            .map_or(civil.hour, |is_afternoon| civil.hour % 12 + 12 * i32::from(is_afternoon));
        Ok(civil)
    }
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
