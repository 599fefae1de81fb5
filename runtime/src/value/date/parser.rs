//! Matching a text against the parts of one pattern, for both paths.

use super::civil::{Civil, DAY, full_year};
use super::parse::Flaw;
use super::words::{self, names, strip_any_case, without_blanks};
use crate::value::strip_character;
use flatfile_dialect::{Padding, PatternPart, Term, ValueOptions};

pub(super) struct Parser<'t> {
    rest: &'t [u8],
    pub civil: Civil,
    day_of_year: Option<i32>,
    century: Option<i32>,
    has_date: bool,
    /// As written, since some locales abbreviate two days alike.
    weekday: Option<&'t [u8]>,
    is_afternoon: Option<bool>,
}

impl<'t> Parser<'t> {
    #[inline(always)]
    pub fn new(text: &'t [u8], civil: Civil) -> Parser<'t> {
        Parser {
            rest: text,
            civil,
            day_of_year: None,
            century: None,
            has_date: false,
            weekday: None,
            is_afternoon: None,
        }
    }

    /// Takes the parts from the `first` on, and returns the text that is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(
        &mut self,
        parts: &[PatternPart],
        first: usize,
        options: &ValueOptions,
    ) -> Option<&'t [u8]> {
        let mut index = first;
        while index < parts.len() {
            self.part(parts, index, options)?;
            index += 1;
        }
        Some(self.rest)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&mut self, parts: &[PatternPart], index: usize, options: &ValueOptions) -> Option<()> {
        let (previous, next) = (|| parts.get(index.wrapping_sub(1)), || parts.get(index + 1));
        let precedes_digit = || next().is_some_and(|next| next.begins_with_digit());
        match parts[index] {
            // A run of blanks stands for any other, and those at either end are gone already.
            PatternPart::Literal(' ') => {
                let rest = without_blanks(self.rest);
                if matches!(previous(), None | Some(PatternPart::Literal(' '))) {
                    return Some(());
                } else if rest.len() == self.rest.len() && !rest.is_empty() {
                    return None;
                }
                self.rest = rest;
            }
            PatternPart::Literal(literal) => self.rest = strip_character(self.rest, literal)?,
            PatternPart::Number(term, padding) => {
                let mut most = term.digits();
                if matches!(padding, Padding::Blanks) {
                    let unpadded = without_blanks(self.rest);
                    most = most.saturating_sub(self.rest.len() - unpadded.len()).max(1);
                    self.rest = unpadded;
                }
                let (number, len) = self.digits(most);
                // A number that stands apart from other digits needs no leading zeros, unless it
                // is a year.
                let may_be_short = || {
                    let follows_digit = previous().is_some_and(|part| part.begins_with_digit());
                    !matches!(term, Term::Year | Term::ShortYear)
                        && !precedes_digit()
                        && (matches!(padding, Padding::Nothing) || !follows_digit)
                };
                if len < most && (len == 0 || !may_be_short()) {
                    return None;
                }
                self.set(term, number, options);
                if matches!((term, self.rest), (Term::Day, [b'A'..=0xFF, ..]))
                    && is_separator(next())
                {
                    self.name(&[&["st", "nd", "rd", "th"]]);
                }
            }
            PatternPart::MonthName { .. } => {
                let (month, rest) = words::month(self.rest, options)?;
                (self.civil.month, self.rest) = (1 + month as i32, rest);
                // British English has "Sept".
                if self.civil.month == 9 && options.locale.is_none() && is_separator(next()) {
                    self.name(&[&["t"]]);
                }
            }
            PatternPart::WeekdayName { .. } => {
                let (text, names) = (self.rest, names(options));
                self.name(&[names.weekdays, names.short_weekdays])?;
                self.weekday = Some(&text[..text.len() - self.rest.len()]);
            }
            PatternPart::Meridiem => {
                self.is_afternoon = Some(self.name(&[names(options).meridiems])? == 1);
            }
            PatternPart::Fraction { dot: true, digits } => {
                let [b'.' | b',', b'0'..=b'9', ..] = self.rest else {
                    return digits.is_none().then_some(());
                };
                self.rest = &self.rest[1..];
                self.fraction(digits.filter(|_| precedes_digit()))?;
            }
            PatternPart::Fraction { dot: false, digits } => self.fraction(digits)?,
            PatternPart::Offset { .. } => {
                let may_have_seconds =
                    !precedes_digit() && next() != Some(&PatternPart::Literal(':'));
                self.civil.offset = self.offset(may_have_seconds)?;
            }
        }
        Some(())
    }

    /// Takes up to `most` digits, which are nine or fewer. Gives their number and their count.
    #[inline(always)]
    fn digits(&mut self, most: usize) -> (i32, usize) {
        let (mut number, mut len) = (0, 0);
        while let ([digit @ b'0'..=b'9', rest @ ..], true) = (self.rest, len < most) {
            (number, len, self.rest) = (10 * number + i32::from(digit - b'0'), len + 1, rest);
        }
        (number, len)
    }

    #[inline(always)]
    fn pair(&mut self) -> Option<i32> {
        let [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(i32::from(10 * (tens - b'0') + (ones - b'0')))
    }

    /// Digits beyond nanoseconds have to be zeros.
    #[inline(always)]
    fn fraction(&mut self, wanted: Option<usize>) -> Option<()> {
        let (number, len) = self.digits(wanted.unwrap_or(9));
        while let (None, [b'0', rest @ ..]) = (wanted, self.rest) {
            self.rest = rest;
        }
        let has_more = wanted.is_none() && matches!(self.rest, [b'1'..=b'9', ..]);
        self.civil.nanosecond = number * crate::value::number::digits::POWERS[9 - len] as i32;
        (len >= wanted.unwrap_or(1) && !has_more).then_some(())
    }

    #[inline(always)]
    fn set(&mut self, term: Term, number: i32, options: &ValueOptions) {
        match term {
            Term::Year => (self.civil.year, self.has_date) = (number, true),
            Term::ShortYear => {
                (self.civil.year, self.has_date) = (full_year(number, options), true)
            }
            Term::Century => self.century = Some(number),
            Term::Month => self.civil.month = number,
            Term::Day => self.civil.day = number,
            Term::DayOfYear => self.day_of_year = Some(number),
            Term::Hour | Term::Hour12 => self.civil.hour = number,
            Term::Minute => self.civil.minute = number,
            Term::Second => self.civil.second = number,
        }
    }

    /// Takes the longest of these words, in any letter case, and gives its place in its list.
    #[inline(always)]
    fn name(&mut self, lists: &[&[&str]]) -> Option<usize> {
        let (index, rest) = words::longest(self.rest, lists)?;
        self.rest = rest;
        Some(index)
    }

    #[inline(always)]
    fn offset(&mut self, may_have_seconds: bool) -> Option<i32> {
        self.rest = without_blanks(self.rest);
        let sign;
        (sign, self.rest) = match self.rest {
            [b'+', rest @ ..] => (1, rest),
            [b'-', rest @ ..] => (-1, rest),
            [b'Z' | b'z', rest @ ..] => (0, rest),
            other => (0, words::longest(other, &[&["UTC", "GMT"]])?.1),
        };
        if sign == 0 {
            return Some(0);
        }
        let hours = self.pair()?;
        let has_colons = matches!(self.rest, [b':', ..]);
        let mut sixtieths = |is_allowed: bool| match self.rest {
            [b':', rest @ ..] if is_allowed && has_colons => {
                self.rest = rest;
                self.pair()
            }
            [b'0'..=b'9', ..] if is_allowed && !has_colons => self.pair(),
            _ => Some(0),
        };
        let (minutes, seconds) = (sixtieths(true)?, sixtieths(may_have_seconds)?);
        (hours <= 25 && minutes < 60 && seconds < 60)
            .then_some(sign * (3600 * hours + 60 * minutes + seconds))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn settle(self, options: &ValueOptions) -> Result<Civil, Flaw> {
        let mut civil = self.civil;
        if let Some(century) = self.century {
            civil.year = 1900 + 100 * century + civil.year % 100;
        }
        let is_real = match self.day_of_year {
            Some(day) => (1..=Civil { month: 12, day: 31, ..civil }.day_of_year()).contains(&day),
            None => civil.is_real_date(),
        };
        if !is_real && options.lenient_dates != Some(true) {
            return Err(Flaw::NoSuchDate);
        } else if !is_real || self.day_of_year.is_some() {
            civil.day = self.day_of_year.unwrap_or(civil.day);
            civil.carry();
        }
        if self.weekday.is_some_and(|word| !is_weekday(word, civil.weekday(), options)) {
            return Err(Flaw::WrongWeekday(civil.weekday()));
        }
        let hours = if self.is_afternoon.is_some() { 1..=12 } else { 0..=23 };
        let is_real = hours.contains(&civil.hour) && civil.minute < 60 && civil.second < 60;
        let ends_day =
            self.is_afternoon.is_none() && Civil { hour: civil.hour - 24, ..civil }.is_midnight();
        if let Some(is_afternoon) = self.is_afternoon {
            civil.hour =
                if civil.hour == 12 { 0 } else { civil.hour } + 12 * i32::from(is_afternoon);
        }
        if is_real {
            Ok(civil)
        } else if self.has_date && (ends_day || options.lenient_dates == Some(true)) {
            let seconds = civil.second_of_day();
            civil.day += seconds / DAY;
            civil.carry();
            Ok(civil.at(seconds % DAY))
        } else {
            Err(Flaw::NoSuchTime)
        }
    }
}

/// Whether a word may run on before this part, which is absent at the pattern's end.
fn is_separator(part: Option<&PatternPart>) -> bool {
    part.is_none_or(
        |part| matches!(part, PatternPart::Literal(literal) if !literal.is_alphabetic()),
    )
}

fn is_weekday(word: &[u8], weekday: usize, options: &ValueOptions) -> bool {
    let spellings = [names(options).weekdays[weekday], names(options).short_weekdays[weekday]];
    spellings.into_iter().any(|name| matches!(strip_any_case(word, name), Some([])))
}
