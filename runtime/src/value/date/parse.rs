//! Reading a date or time by its patterns.

use super::civil::Civil;
use super::hints;
use super::parser::Parser;
use crate::layout::Kind;
use crate::{Input, Result};
use flatfile_dialect::{PatternPart, ValueOptions};

/// Why a text gives no value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    Mismatch,
    NoSuchDate,
    NoSuchTime,
    /// Holds the right weekday, counted from Sunday.
    WrongWeekday(usize),
}

pub(super) fn parse(input: Input<'_>, kind: Kind) -> Result<Civil> {
    let (text, options) = (input.word()?, &super::options_for(kind, input.field)?);
    if let Some(epoch) = options.epoch {
        return super::epoch::parse(text, epoch, kind, options);
    }
    read_word(text, kind, options).map_err(|flaw| hints::error(flaw, text, kind, options))
}

/// Reads a text that has no blanks around it, for both paths.
#[inline]
pub(super) fn read_word(text: &str, kind: Kind, options: &ValueOptions) -> Result<Civil, Flaw> {
    match read(text, kind, options) {
        // Spreadsheets and databases export a date as its midnight.
        Err(flaw) if kind == Kind::Date && options.format.is_none() => {
            read(text, Kind::DateTime, options).ok().filter(Civil::is_midnight).ok_or(flaw)
        }
        outcome => outcome,
    }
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
    let mut parser = Parser::new(text.as_bytes(), Civil::START);
    match parser.run(parts, 0, options) {
        Some([]) => parser.settle(options),
        _ => Err(Flaw::Mismatch),
    }
}

/// What is left of a text that begins with the pattern.
pub(super) fn after<'t>(
    text: &'t str,
    parts: &[PatternPart],
    options: &ValueOptions,
) -> Option<&'t str> {
    let rest = Parser::new(text.as_bytes(), Civil::START).run(parts, 0, options)?;
    text.get(text.len() - rest.len()..)
}
