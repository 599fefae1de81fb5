//! strftime patterns, compiled to a list of parts.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    pub text: &'static str,
    pub parts: &'static [PatternPart],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternPart {
    Literal(char),
    Number(Term, Padding),
    MonthName {
        short: bool,
    },
    WeekdayName {
        short: bool,
    },
    Meridiem,
    /// Without `digits`, as many as the value needs; with `dot` then nothing for a whole second.
    Fraction {
        dot: bool,
        digits: Option<usize>,
    },
    Offset {
        colon: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Year,
    ShortYear,
    /// Counted from 1900, beside a short year.
    Century,
    Month,
    Day,
    DayOfYear,
    Hour,
    Hour12,
    Minute,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    Zeros,
    Blanks,
    Nothing,
}

/// A locale's words. Weeks begin on Sunday.
#[derive(Debug, PartialEq)]
pub struct LocaleNames {
    pub months: &'static [&'static str],
    pub short_months: &'static [&'static str],
    pub weekdays: &'static [&'static str],
    pub short_weekdays: &'static [&'static str],
    pub meridiems: &'static [&'static str],
}

impl Term {
    #[inline]
    pub const fn digits(self) -> usize {
        match self {
            Term::Year => 4,
            Term::DayOfYear => 3,
            Term::Century => 1,
            _ => 2,
        }
    }
}

/// What a part tells, as one bit, so that a pattern's meaning is a set.
mod tells {
    pub const YEAR: u16 = 1;
    pub const MONTH: u16 = 1 << 1;
    pub const DAY: u16 = 1 << 2;
    pub const WEEKDAY: u16 = 1 << 3;
    pub const HOUR: u16 = 1 << 4;
    pub const MINUTE: u16 = 1 << 5;
    pub const SECOND: u16 = 1 << 6;
    pub const FRACTION: u16 = 1 << 7;
    pub const MERIDIEM: u16 = 1 << 8;
    pub const OFFSET: u16 = 1 << 9;
    pub const SHORT_YEAR: u16 = 1 << 10;
    pub const CENTURY: u16 = 1 << 11;
}

impl PatternPart {
    const fn tells(self) -> u16 {
        match self {
            PatternPart::Literal(_) => 0,
            PatternPart::Number(Term::Year, _) => tells::YEAR,
            PatternPart::Number(Term::ShortYear, _) => tells::YEAR | tells::SHORT_YEAR,
            PatternPart::Number(Term::Century, _) => tells::CENTURY,
            PatternPart::Number(Term::Month, _) | PatternPart::MonthName { .. } => tells::MONTH,
            PatternPart::Number(Term::Day, _) => tells::DAY,
            PatternPart::Number(Term::DayOfYear, _) => tells::MONTH | tells::DAY,
            PatternPart::Number(Term::Hour | Term::Hour12, _) => tells::HOUR,
            PatternPart::Number(Term::Minute, _) => tells::MINUTE,
            PatternPart::Number(Term::Second, _) => tells::SECOND,
            PatternPart::WeekdayName { .. } => tells::WEEKDAY,
            PatternPart::Meridiem => tells::MERIDIEM,
            PatternPart::Fraction { .. } => tells::FRACTION,
            PatternPart::Offset { .. } => tells::OFFSET,
        }
    }

    /// Blank padding counts, since blanks around a value and within it may be dropped.
    fn varies_in_length(self) -> bool {
        matches!(
            self,
            PatternPart::Number(_, Padding::Nothing | Padding::Blanks)
                | PatternPart::Fraction { digits: None, .. }
        )
    }

    #[inline]
    pub const fn begins_with_digit(self) -> bool {
        matches!(
            self,
            PatternPart::Number(..)
                | PatternPart::Fraction { dot: false, .. }
                | PatternPart::Literal('0'..='9')
        )
    }
}

impl Pattern {
    const fn tells(&self, what: u16) -> bool {
        let mut index = 0;
        while index < self.parts.len() && self.parts[index].tells() & what == 0 {
            index += 1;
        }
        index < self.parts.len()
    }

    pub const fn has_date(&self) -> bool {
        self.tells(tells::YEAR)
    }

    pub const fn has_century(&self) -> bool {
        self.tells(tells::CENTURY)
    }

    /// Whether `first_year` says which century its years are in.
    pub const fn has_open_century(&self) -> bool {
        self.tells(tells::SHORT_YEAR) && !self.has_century()
    }

    pub const fn has_time(&self) -> bool {
        self.tells(tells::HOUR)
    }

    pub const fn has_offset(&self) -> bool {
        self.tells(tells::OFFSET)
    }

    /// The characters that the pattern writes, with names and open fractions at their shortest.
    pub const fn width(&self) -> usize {
        Pattern::width_of(self.parts)
    }

    pub const fn width_of(parts: &[PatternPart]) -> usize {
        let (mut index, mut width) = (0, 0);
        while index < parts.len() {
            width += match parts[index] {
                PatternPart::Number(term, _) => term.digits(),
                PatternPart::MonthName { .. } | PatternPart::WeekdayName { .. } => 3,
                PatternPart::Meridiem => 2,
                PatternPart::Fraction { dot, digits: Some(digits) } => dot as usize + digits,
                PatternPart::Fraction { dot, digits: None } => !dot as usize,
                PatternPart::Offset { colon } => 5 + colon as usize,
                PatternPart::Literal(_) => 1,
            };
            index += 1;
        }
        width
    }

    pub fn parse(text: &str) -> Result<Vec<PatternPart>, String> {
        let mut parts = Vec::new();
        push_parts(text, &mut parts)?;
        check_meaning(&parts)?;
        let runs_on =
            |pair: &[PatternPart]| pair[0].varies_in_length() && pair[1].begins_with_digit();
        if parts.windows(2).any(runs_on) {
            return Err("a number of varying length needs a separator after it".into());
        }
        Ok(parts)
    }
}

/// Whether the parts name one moment, with nothing said twice and nothing left to a guess.
fn check_meaning(parts: &[PatternPart]) -> Result<(), String> {
    const NEEDS: [(u16, u16, &str); 8] = [
        (tells::CENTURY, tells::SHORT_YEAR, "a century but no two-digit year (`%y`)"),
        (tells::MONTH, tells::YEAR, "a month but no year (`%Y`)"),
        (tells::DAY, tells::MONTH, "a day but no month (`%m`; `%M` is the minute)"),
        (tells::WEEKDAY, tells::DAY, "a weekday but no day (`%d`)"),
        (tells::MINUTE, tells::HOUR, "minutes but no hour (`%H`; `%m` is the month)"),
        (tells::SECOND, tells::MINUTE, "seconds but no minutes (`%M`)"),
        (tells::FRACTION, tells::SECOND, "a fraction but no seconds (`%S`)"),
        (tells::OFFSET, tells::HOUR, "an offset but no hour (`%H`)"),
    ];
    let mut told = 0;
    for part in parts {
        if told & part.tells() != 0 {
            return Err(
                "the pattern gives one part twice; `%m` is the month and `%M` the minute".into()
            );
        }
        told |= part.tells();
    }
    let has = |what: u16| told & what != 0;
    let has_twelve_hours =
        parts.iter().any(|part| matches!(part, PatternPart::Number(Term::Hour12, _)));
    if let Some((.., flaw)) = NEEDS.iter().find(|&&(part, need, _)| has(part) && !has(need)) {
        Err(format!("the pattern has {flaw}"))
    } else if has_twelve_hours != has(tells::MERIDIEM) {
        Err("`%I` and `%p` go together; `%H` is the hour from 0 to 23".into())
    } else if told == 0 {
        Err("the pattern has no date or time in it; write it like `%d.%m.%Y`".into())
    } else {
        Ok(())
    }
}

fn push_parts(text: &str, parts: &mut Vec<PatternPart>) -> Result<(), String> {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '%' {
            parts.push(PatternPart::Literal(character));
            continue;
        }
        let rest = characters.as_str();
        let after_flags =
            rest.trim_start_matches(|c: char| "-_.:".contains(c) || c.is_ascii_digit());
        let flags = &rest[..rest.len() - after_flags.len()];
        characters = after_flags.chars();
        let letter = characters.next().ok_or("the pattern ends in the middle of a `%`")?;
        match (flags, letter) {
            ("", 'F') => push_parts("%Y-%m-%d", parts)?,
            ("", 'D') => push_parts("%m/%d/%y", parts)?,
            ("", 'T') => push_parts("%H:%M:%S", parts)?,
            ("", 'R') => push_parts("%H:%M", parts)?,
            _ => parts.push(part(flags, letter).ok_or_else(|| format!(
                "`%{flags}{letter}` is not one of %Y %y %1C %m %d %e %j %B %b %A %a %H %I %p %M %S %f %.f %z %:z %F %D %T %R"
            ))?),
        }
    }
    Ok(())
}

fn part(flags: &str, letter: char) -> Option<PatternPart> {
    let term = match (flags, letter) {
        ("", '%') => return Some(PatternPart::Literal('%')),
        ("", 'B' | 'b' | 'h') => return Some(PatternPart::MonthName { short: letter != 'B' }),
        ("", 'A' | 'a') => return Some(PatternPart::WeekdayName { short: letter == 'a' }),
        ("1", 'C') => return Some(PatternPart::Number(Term::Century, Padding::Zeros)),
        ("", 'p') => return Some(PatternPart::Meridiem),
        ("" | ":", 'z') => return Some(PatternPart::Offset { colon: flags == ":" }),
        (_, 'f') => {
            let digits = match flags.strip_prefix('.').unwrap_or(flags) {
                "" => None,
                digits => Some(digits.parse().ok().filter(|digits| (1..=9).contains(digits))?),
            };
            return Some(PatternPart::Fraction { dot: flags.starts_with('.'), digits });
        }
        ("", 'Y') => Term::Year,
        ("", 'y') => Term::ShortYear,
        (_, 'm') => Term::Month,
        (_, 'd' | 'e') => Term::Day,
        (_, 'j') => Term::DayOfYear,
        (_, 'H' | 'k') => Term::Hour,
        (_, 'I' | 'l') => Term::Hour12,
        (_, 'M') => Term::Minute,
        (_, 'S') => Term::Second,
        _ => return None,
    };
    let padding = match (flags, letter) {
        ("-", _) => Padding::Nothing,
        ("_", _) | ("", 'e' | 'k' | 'l') => Padding::Blanks,
        ("" | "0", _) => Padding::Zeros,
        _ => return None,
    };
    Some(PatternPart::Number(term, padding))
}
