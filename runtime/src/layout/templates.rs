//! The date patterns that the fast path reads without the parser.

use flatfile_dialect::{Padding, PatternPart, Term};

/// A pattern whose every character has a fixed place, so that it can be checked a word at a time.
#[derive(Clone, Copy)]
pub(crate) struct Template {
    pub len: usize,
    /// The pattern's text with a zero for each digit.
    pub zeros: [u8; 24],
    /// Added to a byte's difference from `zeros`, it carries into the top bit if the byte is wrong.
    pub slack: [u8; 24],
    /// Where the year, month, day, hour, minute and second stand.
    pub places: [Option<u8>; 6],
}

impl Template {
    pub const fn of(parts: &[PatternPart]) -> Option<Template> {
        let mut template = Template { len: 0, zeros: [0; 24], slack: [0; 24], places: [None; 6] };
        let mut index = 0;
        while index < parts.len() {
            let (byte, slack, mut count) = match parts[index] {
                PatternPart::Literal(literal @ '!'..='~') => (literal as u8, 0x7F, 1),
                PatternPart::Literal(' ') if index > 0 && index + 1 < parts.len() => {
                    (b' ', 0x7F, 1)
                }
                PatternPart::Fraction { dot: true, digits: None } if index + 1 == parts.len() => {
                    break;
                }
                PatternPart::Number(term, Padding::Zeros) => {
                    let Some(place) = place_of(term) else { return None };
                    template.places[place] = Some(template.len as u8);
                    (b'0', 0x76, term.digits())
                }
                _ => return None,
            };
            if template.len + count > template.zeros.len() {
                return None;
            }
            while count > 0 {
                template.zeros[template.len] = byte;
                template.slack[template.len] = slack;
                template.len += 1;
                count -= 1;
            }
            index += 1;
        }
        Some(template)
    }
}

const fn place_of(term: Term) -> Option<usize> {
    Some(match term {
        Term::Year => 0,
        Term::Month => 1,
        Term::Day => 2,
        Term::Hour => 3,
        Term::Minute => 4,
        Term::Second => 5,
        _ => return None,
    })
}

/// A pattern of up to six numbers or English months, with one ASCII character between each two.
pub(crate) type Steps = [Option<Step>; 6];

#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// As in a template's `places`.
    pub place: u8,
    pub spelling: Spelling,
    /// There is none after the last.
    pub separator: Option<u8>,
}

#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Year,
    ShortYear,
    OneOrTwoDigits,
    ShortMonthName,
}

pub(super) const fn steps(mut parts: &[PatternPart], is_english: bool) -> Option<Steps> {
    let (mut steps, mut count) = ([None; 6], 0);
    while let [part, rest @ ..] = parts {
        let (place, spelling) = match *part {
            PatternPart::Number(Term::Year, _) => (0, Spelling::Year),
            PatternPart::Number(Term::ShortYear, _) => (0, Spelling::ShortYear),
            PatternPart::Number(term, Padding::Zeros | Padding::Nothing) => match place_of(term) {
                Some(place) => (place as u8, Spelling::OneOrTwoDigits),
                None => return None,
            },
            PatternPart::MonthName { short: true } if is_english => (1, Spelling::ShortMonthName),
            _ => return None,
        };
        let separator;
        (separator, parts) = match rest {
            [] => (None, rest),
            [PatternPart::Literal(mark @ (' '..='/' | ':')), rest @ ..] if !rest.is_empty() => {
                (Some(*mark as u8), rest)
            }
            _ => return None,
        };
        steps[count] = Some(Step { place, spelling, separator });
        count += 1;
    }
    Some(steps)
}
