//! Writing a date or time by its first pattern, for both paths.

use super::civil::Civil;
use super::words::names;
use crate::layout::Kind;
use crate::value::number::digits::POWERS;
use crate::value::{FastValue, SHORT_LEN};
use crate::{Error, Output, Result};
use flatfile_dialect::{Padding, Pattern, PatternPart, Term, ValueOptions};

/// Why a pattern cannot spell a value.
enum Misfit {
    /// With the first and last year that it can spell.
    Year(i32, i32),
    Offset,
}

pub(super) fn format(civil: &Civil, kind: Kind, output: &mut Output<'_>) -> Result<()> {
    let options = &super::options_for(kind, output.field)?;
    if options.epoch.is_some() {
        return super::epoch::write(civil, kind, output);
    }
    spell(civil, kind, options, &mut output.written.text).map_err(|misfit| match misfit {
        Misfit::Year(first, last) => {
            let may_move = last - first == 99 && (0..=9999).contains(&civil.year);
            Error::invalid(format_args!(
                "its year {} is outside the format's {first} to {last}",
                civil.year
            ))
            .maybe_remedy(may_move.then_some(
                "if the partner counts another hundred years, declare their `first_year`",
            ))
        }
        Misfit::Offset => Error::invalid("its offset from UTC is not in whole minutes"),
    })
}

#[inline(never)]
pub(super) fn fast_value(civil: &Civil, kind: Kind, options: &ValueOptions) -> FastValue<'static> {
    let mut short = Short { bytes: [0; SHORT_LEN], len: 0 };
    match spell(civil, kind, options, &mut short) {
        Ok(()) if short.len <= SHORT_LEN => FastValue::Short(short.bytes, short.len),
        _ => FastValue::General,
    }
}

trait Text {
    fn ascii(&mut self, byte: u8);
    fn word(&mut self, word: &str);

    /// The last `len` digits of the number.
    #[inline(always)]
    fn digits(&mut self, number: i32, len: usize) {
        let number = number.unsigned_abs();
        if len == 2 {
            self.ascii(b'0' + (number / 10 % 10) as u8);
            return self.ascii(b'0' + (number % 10) as u8);
        }
        for &power in POWERS[..len].iter().rev() {
            self.ascii(b'0' + (number / power as u32 % 10) as u8);
        }
    }
}

impl Text for String {
    fn ascii(&mut self, byte: u8) {
        self.push(byte.into());
    }

    fn word(&mut self, word: &str) {
        self.push_str(word);
    }
}

/// Text in a fixed room. Its `len` also counts the bytes that did not fit.
struct Short {
    bytes: [u8; SHORT_LEN],
    len: usize,
}

impl Text for Short {
    #[inline(always)]
    fn ascii(&mut self, byte: u8) {
        if let Some(room) = self.bytes.get_mut(self.len) {
            *room = byte;
        }
        self.len += 1;
    }

    #[inline(always)]
    fn word(&mut self, word: &str) {
        for byte in word.bytes() {
            self.ascii(byte);
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn spell(
    civil: &Civil,
    kind: Kind,
    options: &ValueOptions,
    text: &mut impl Text,
) -> Result<(), Misfit> {
    let (names, is_iso) = (names(options), options.format.is_none());
    let pattern = &super::patterns(kind, options)[0];
    for part in pattern.parts {
        match *part {
            PatternPart::Literal(literal) if literal.is_ascii() => text.ascii(literal as u8),
            PatternPart::Literal(literal) => text.word(literal.encode_utf8(&mut [0; 4])),
            PatternPart::Number(term, padding) => {
                let (number, mut len) = (number(civil, term, pattern, options)?, term.digits());
                while padding != Padding::Zeros && len > 1 && number < POWERS[len - 1] as i32 {
                    len -= 1;
                    if padding == Padding::Blanks {
                        text.ascii(b' ');
                    }
                }
                text.digits(number, len);
            }
            PatternPart::MonthName { short } => {
                let months = if short { names.short_months } else { names.months };
                text.word(months[civil.month as usize - 1]);
            }
            PatternPart::WeekdayName { short } => {
                let weekdays = if short { names.short_weekdays } else { names.weekdays };
                text.word(weekdays[civil.weekday()]);
            }
            PatternPart::Meridiem => text.word(names.meridiems[usize::from(civil.hour >= 12)]),
            PatternPart::Fraction { dot: true, digits: None } if civil.nanosecond == 0 => {}
            PatternPart::Fraction { dot, digits } => {
                let (mut number, mut len) = (civil.nanosecond, 9);
                while len > digits.unwrap_or(1) && (digits.is_some() || number % 10 == 0) {
                    (number, len) = (number / 10, len - 1);
                }
                if dot {
                    text.ascii(b'.');
                }
                text.digits(number, len);
            }
            PatternPart::Offset { .. } if is_iso && civil.offset == 0 => text.ascii(b'Z'),
            PatternPart::Offset { .. } if civil.offset % 60 != 0 => return Err(Misfit::Offset),
            PatternPart::Offset { colon } => {
                text.ascii(if civil.offset < 0 { b'-' } else { b'+' });
                text.digits(civil.offset / 3600, 2);
                if colon {
                    text.ascii(b':');
                }
                text.digits(civil.offset / 60 % 60, 2);
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn number(
    civil: &Civil,
    term: Term,
    pattern: &Pattern,
    options: &ValueOptions,
) -> Result<i32, Misfit> {
    let year_within = |first, count| {
        if (first..first + count).contains(&civil.year) {
            Ok(civil.year)
        } else {
            Err(Misfit::Year(first, first + count - 1))
        }
    };
    Ok(match term {
        Term::Year => year_within(0, 10_000)?,
        Term::ShortYear if pattern.has_century() => year_within(1900, 1000)? % 100,
        Term::ShortYear => year_within(options.first_year(), 100)? % 100,
        Term::Century => year_within(1900, 1000)? / 100 - 19,
        Term::Month => civil.month,
        Term::Day => civil.day,
        Term::DayOfYear => civil.day_of_year(),
        Term::Hour => civil.hour,
        Term::Hour12 => (civil.hour + 11) % 12 + 1,
        Term::Minute => civil.minute,
        Term::Second => civil.second,
    })
}
