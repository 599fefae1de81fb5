//! The patterns that a date or time follows, and which of them suit a type.

use super::Kind;
use flatfile_dialect::PatternPart::{self, Literal};
use flatfile_dialect::{Epoch, Padding, Pattern, Term, ValueOptions};

const fn number(term: Term) -> PatternPart {
    PatternPart::Number(term, Padding::Zeros)
}

const YEAR: PatternPart = number(Term::Year);
const MONTH: PatternPart = number(Term::Month);
const DAY: PatternPart = number(Term::Day);
const HOUR: PatternPart = number(Term::Hour);
const MINUTE: PatternPart = number(Term::Minute);
const SECOND: PatternPart = number(Term::Second);
const FRACTION: PatternPart = PatternPart::Fraction { dot: true, digits: None };
const COLON: PatternPart = Literal(':');
const DASH: PatternPart = Literal('-');
const SLASH: PatternPart = Literal('/');

macro_rules! iso {
    ($([$($part:expr),*]),* $(,)?) => { &[$(Pattern { text: "", parts: &[$($part),*] }),*] };
}

macro_rules! date_and_time {
    ($($end:expr)?) => {
        iso![
            [YEAR, DASH, MONTH, DASH, DAY, Literal('T'), HOUR, COLON, MINUTE, COLON, SECOND, FRACTION $(, $end)?],
            [YEAR, DASH, MONTH, DASH, DAY, Literal(' '), HOUR, COLON, MINUTE, COLON, SECOND, FRACTION $(, $end)?],
            [YEAR, DASH, MONTH, DASH, DAY, Literal('T'), HOUR, COLON, MINUTE $(, $end)?],
            [YEAR, DASH, MONTH, DASH, DAY, Literal(' '), HOUR, COLON, MINUTE $(, $end)?],
            [YEAR, SLASH, MONTH, SLASH, DAY, Literal(' '), HOUR, COLON, MINUTE, COLON, SECOND, FRACTION $(, $end)?],
            [YEAR, MONTH, DAY, Literal('T'), HOUR, MINUTE, SECOND, FRACTION $(, $end)?],
        ]
    };
}

/// Without a `format`, ISO 8601 is written, and the forms that cannot be misread are read.
const DATES: &[Pattern] = iso![
    [YEAR, DASH, MONTH, DASH, DAY],
    [YEAR, SLASH, MONTH, SLASH, DAY],
    [YEAR, Literal('.'), MONTH, Literal('.'), DAY],
    [YEAR, MONTH, DAY],
];
const TIMES: &[Pattern] =
    iso![[HOUR, COLON, MINUTE, COLON, SECOND, FRACTION], [HOUR, COLON, MINUTE]];
const DATE_TIMES: &[Pattern] = date_and_time!();
const TIMESTAMPS: &[Pattern] = date_and_time!(PatternPart::Offset { colon: true });

pub(crate) const fn patterns(kind: Kind, options: &ValueOptions) -> &'static [Pattern] {
    match (options.format, kind) {
        (Some(patterns), _) => patterns,
        (None, Kind::Time) => TIMES,
        (None, Kind::DateTime) => DATE_TIMES,
        (None, Kind::Timestamp) => TIMESTAMPS,
        (None, _) => DATES,
    }
}

/// Whether a `format` from a surrounding type suits a field. One for dates alone does not suit a
/// date and time, which would lose its time without having asked to.
pub(crate) const fn inherits(kind: Kind, options: &ValueOptions) -> bool {
    match (options.format, kind) {
        (Some([written, ..]), Kind::DateTime) if !written.has_time() => false,
        (Some(patterns), _) => misfit(kind, patterns).is_none(),
        (None, _) => epoch_misfit(kind, options).is_none(),
    }
}

/// Why a field of this kind cannot have its `epoch`.
pub(crate) const fn epoch_misfit(kind: Kind, options: &ValueOptions) -> Option<&'static str> {
    match (kind, options.epoch) {
        (Kind::Timestamp, Some(Epoch::Excel)) => Some(
            "is an instant, and Excel's days have no offset from UTC; use a type that has none",
        ),
        _ => None,
    }
}

/// Why a field of this kind cannot have these patterns: it would drop a part, or guess one.
pub(crate) const fn misfit(kind: Kind, mut patterns: &[Pattern]) -> Option<&'static str> {
    while let [pattern, rest @ ..] = patterns {
        patterns = rest;
        return Some(match kind {
            Kind::Date if pattern.has_time() => {
                "is a date, and would lose the time in its `format`"
            }
            Kind::Time if pattern.has_date() => {
                "is a time of day, and would lose the date in its `format`"
            }
            Kind::Date | Kind::DateTime | Kind::Timestamp if !pattern.has_date() => {
                "needs a date in its `format`"
            }
            Kind::Time | Kind::DateTime if pattern.has_offset() => {
                "would lose the offset in its `format`; use a timestamp"
            }
            Kind::Timestamp if !pattern.has_offset() => {
                "is an instant, so its `format` needs an offset (`%z`)"
            }
            _ => continue,
        });
    }
    None
}
