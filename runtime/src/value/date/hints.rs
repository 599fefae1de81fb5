//! Errors for text that is no date or time, with the `format` that would read it.

use super::parse::{Flaw, after, read_by};
use super::words::names;
use crate::Error;
use crate::error::{Change, Remedy, Wording, list, quoted};
use crate::layout::Kind;
use crate::value::hints::{LONGEST, declare_null, deferred, for_placeholder};
use flatfile_dialect::{Epoch, Pattern, PatternPart, ValueOptions};

#[rustfmt::skip]
const USUAL_DATES: &[&str] = &[
    "%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d",
    "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%y/%m/%d",
    "%Y.%m.%d", "%d.%m.%Y", "%m.%d.%Y", "%d.%m.%y", "%m.%d.%y", "%y.%m.%d",
    "%Y%m%d", "%d%m%Y", "%m%d%Y", "%1C%y%m%d", "%Y%j", "%Y-%m", "%m/%Y", "%B %Y", "%Y年%m月%d日",
    "%d %B %Y", "%d. %B %Y", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y", "%B %d %Y",
    "%A, %d %B %Y", "%A, %B %d, %Y",
];
const USUAL_TIMES: &[&str] =
    &["%H:%M", "%H:%M:%S", "%H:%M:%S%.f", "%I:%M %p", "%I:%M%p", "%I:%M:%S %p", "%H%M", "%H%M%S"];

#[inline(never)]
pub(super) fn error(flaw: Flaw, text: &str, kind: Kind, options: &ValueOptions) -> Error {
    deferred(text, options, move |text, options| wording(flaw, text, kind, options))
}

fn wording(flaw: Flaw, text: &str, kind: Kind, options: &ValueOptions) -> Wording {
    let message = match flaw {
        Flaw::Mismatch => mismatch(kind, options),
        Flaw::NoSuchDate => "is not a date that exists".into(),
        Flaw::NoSuchTime => "is not a time that exists".into(),
        Flaw::WrongWeekday(right) => {
            let right = names(options).weekdays[right];
            return Wording {
                message: format!("names the wrong weekday: it is {right}"),
                remedy: None,
            };
        }
    };
    let remedy = for_placeholder(text, options)
        .or_else(|| other_format(text, kind, options))
        .or_else(|| last_resort(flaw, text, kind, options));
    Wording { message, remedy }
}

fn mismatch(kind: Kind, options: &ValueOptions) -> String {
    if let Some(patterns) = options.format {
        let patterns = list(patterns.iter().map(|pattern| quoted(pattern.text)));
        return format!("does not match the `format` {patterns}");
    }
    let form = match kind {
        Kind::Time => "time, as in 23:59:00",
        Kind::DateTime => "date and time, as in 2024-01-31T23:59:00",
        Kind::Timestamp => "timestamp with an offset, as in 2024-01-31T23:59:00Z",
        _ => "date, as in 2024-01-31",
    };
    format!("is not an ISO 8601 {form}")
}

/// Names every usual pattern that reads the text, so that the user chooses among them.
fn other_format(text: &str, kind: Kind, options: &ValueOptions) -> Option<Remedy> {
    let patterns = patterns_for(text, kind == Kind::Time, options);
    let first = patterns.first()?;
    let (has_time, has_offset) = (first.contains("%M"), first.contains("%z"));
    Some(Remedy::note(match kind {
        Kind::Timestamp if !has_offset => {
            "with no offset from UTC it names no instant; use a type that has none"
        }
        Kind::Date | Kind::Time | Kind::DateTime if has_offset => {
            "it has an offset from UTC, which only a timestamp type holds"
        }
        Kind::Time if has_date(first) => "it has a date, which a time of day cannot hold",
        Kind::Date if has_time => "it has a time of day, which needs a date-and-time type",
        _ => {
            let mut alternatives = Vec::new();
            for pattern in patterns {
                alternatives.push(vec![Change::Format(pattern)]);
            }
            return Some(Remedy::Declare { condition: "", alternatives });
        }
    }))
}

fn has_date(pattern: &str) -> bool {
    pattern.contains(['Y', 'y'])
}

/// The usual patterns that read the text as a time of day, if it may be one, or as a likely date.
pub(crate) fn patterns_for(text: &str, may_be_time: bool, options: &ValueOptions) -> Vec<String> {
    let mut patterns: Vec<String> = Vec::new();
    if text.len() > LONGEST {
        return patterns;
    }
    let strict = ValueOptions { lenient_dates: None, ..*options };
    let mut candidates = Vec::new();
    if may_be_time {
        add_times("", &mut candidates);
    }
    add_dates(text, &strict, &mut candidates);
    for pattern in candidates {
        // `%.f` also reads a whole second.
        if patterns.last() != Some(&pattern.replace("%.f", ""))
            && let Ok(parts) = Pattern::parse(&pattern)
            && let Ok(civil) = read_by(text, &parts, &strict)
            && (!has_date(&pattern) || (1800..2200).contains(&civil.year))
        {
            patterns.push(pattern);
        }
    }
    patterns
}

/// Adds the usual patterns with a date that the text begins with.
fn add_dates(text: &str, options: &ValueOptions, patterns: &mut Vec<String>) {
    for &date in USUAL_DATES {
        match Pattern::parse(date).ok().and_then(|parts| after(text, &parts, options)) {
            Some("") => patterns.push(date.into()),
            Some(rest) => {
                let time = rest.trim_start_matches([',', ' ', 'T']);
                add_times(&format!("{date}{}", &rest[..rest.len() - time.len()]), patterns);
            }
            None => {}
        }
    }
}

fn add_times(date: &str, patterns: &mut Vec<String>) {
    for offset in ["", "%z"] {
        for time in USUAL_TIMES {
            patterns.push([date, time, offset].concat());
        }
    }
}

/// For a number that would be a likely date if it counted from an epoch.
pub(super) fn for_count(text: &str, kind: Kind, options: &ValueOptions) -> Option<Remedy> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (epoch, condition, option) = match digits {
        5 if kind != Kind::Timestamp => {
            (Epoch::Excel, "if it is a spreadsheet's count of days from 1900,", "epoch = \"excel\"")
        }
        9 | 10 => (Epoch::Seconds, "if it counts from 1970,", "epoch = \"seconds\""),
        12 | 13 => (Epoch::Millis, "if it counts from 1970,", "epoch = \"millis\""),
        15 | 16 => (Epoch::Micros, "if it counts from 1970,", "epoch = \"micros\""),
        18 | 19 => (Epoch::Nanos, "if it counts from 1970,", "epoch = \"nanos\""),
        _ => return None,
    };
    let reads_as = |kind| super::epoch::parse(text, epoch, kind, options).is_ok();
    let declare = |condition| match options.format {
        Some(_) => Remedy::Note(format!("{condition} declare `{option}` and no `format`").into()),
        None => Remedy::declare(condition, Change::Named(option)),
    };
    match kind {
        _ if reads_as(kind) => Some(declare(condition)),
        Kind::Date if reads_as(Kind::DateTime) => {
            Some(declare("if it is a count with a time of day, use a date-and-time type and"))
        }
        _ => None,
    }
}

fn last_resort(flaw: Flaw, text: &str, kind: Kind, options: &ValueOptions) -> Option<Remedy> {
    let is_all =
        |digit| text.contains(digit) && text.chars().all(|c| c == digit || "-/.: ".contains(c));
    let is_placeholder = text.len() <= LONGEST && (is_all('0') || is_all('9'));
    if let (false, Some(remedy)) = (is_placeholder, for_count(text, kind, options)) {
        return Some(remedy);
    }
    let mut parts = options.format.unwrap_or_default().iter().flat_map(|pattern| pattern.parts);
    let has_names = text.contains(char::is_alphabetic)
        && parts.any(|part| {
            matches!(part, PatternPart::MonthName { .. } | PatternPart::WeekdayName { .. })
        });
    let remedy = match flaw {
        _ if is_placeholder => return Some(declare_null(text, options)),
        Flaw::NoSuchDate if options.lenient_dates != Some(true) => {
            "`lenient_dates` would carry it over into another month"
        }
        Flaw::NoSuchTime if options.lenient_dates != Some(true) && kind != Kind::Time => {
            "`lenient_dates` would carry it over into a later hour or day"
        }
        Flaw::Mismatch if has_names => {
            "its names must be those of `locale`, or English without one"
        }
        Flaw::Mismatch if options.format.is_none() => "declare its `format`",
        _ => return None,
    };
    Some(Remedy::note(remedy))
}
