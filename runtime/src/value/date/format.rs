//! Writing a date or time by its first pattern.

use super::civil::{Civil, names};
use crate::layout::Kind;
use crate::{Error, Output, Result};
use flatfile_dialect::{Padding, PatternPart, Term};

pub(super) fn format(civil: &Civil, kind: Kind, output: &mut Output<'_>) -> Result<()> {
    let options = &super::options_for(kind, output.field)?;
    let (names, is_iso) = (names(options), options.format.is_none());
    super::patterns(kind, options)[0].parts.iter().try_for_each(|&part| match part {
        PatternPart::Literal(literal) => write!(output, "{literal}"),
        PatternPart::Number(term, padding) => {
            let (number, width) = (number(civil, term)?, term.digits());
            match padding {
                Padding::Zeros => write!(output, "{number:0width$}"),
                Padding::Blanks => write!(output, "{number:width$}"),
                Padding::Nothing => write!(output, "{number}"),
            }
        }
        PatternPart::MonthName { short } => output
            .text(if short { names.short_months } else { names.months }[civil.month as usize - 1]),
        PatternPart::WeekdayName { short } => {
            output.text(if short { names.short_weekdays } else { names.weekdays }[civil.weekday()])
        }
        PatternPart::Meridiem => output.text(names.meridiems[usize::from(civil.hour >= 12)]),
        PatternPart::Fraction { dot: true, digits: None } if civil.nanosecond == 0 => Ok(()),
        PatternPart::Fraction { dot, digits } => {
            let all = format!("{:09}", civil.nanosecond);
            let len = digits.unwrap_or(all.trim_end_matches('0').len().max(1));
            write!(output, "{}{}", if dot { "." } else { "" }, &all[..len])
        }
        PatternPart::Offset { .. } if is_iso && civil.offset == 0 => output.text("Z"),
        PatternPart::Offset { .. } if civil.offset % 60 != 0 => {
            Err(Error::invalid("its offset from UTC is not in whole minutes"))
        }
        PatternPart::Offset { colon } => {
            let (sign, minutes) =
                (if civil.offset < 0 { '-' } else { '+' }, civil.offset.abs() / 60);
            write!(
                output,
                "{sign}{:02}{}{:02}",
                minutes / 60,
                if colon { ":" } else { "" },
                minutes % 60
            )
        }
    })
}

fn number(civil: &Civil, term: Term) -> Result<i32> {
    let outside = |years| {
        Err(Error::invalid(format_args!("its year {} is outside the format's {years}", civil.year)))
    };
    Ok(match term {
        Term::Year if !(0..=9999).contains(&civil.year) => return outside("0 to 9999"),
        Term::ShortYear if !(1969..=2068).contains(&civil.year) => return outside("1969 to 2068"),
        Term::Year => civil.year,
        Term::ShortYear => civil.year % 100,
        Term::Month => civil.month,
        Term::Day => civil.day,
        Term::DayOfYear => civil.day_of_year(),
        Term::Hour => civil.hour,
        Term::Hour12 => (civil.hour + 11) % 12 + 1,
        Term::Minute => civil.minute,
        Term::Second => civil.second,
    })
}
