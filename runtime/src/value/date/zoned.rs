//! jiff's `ZonedDateTime`. A time zone's name is beyond what a `format` can say, so it has jiff's
//! own RFC 9557 form.

use crate::{Error, Field, Input, Kind, Output, Result};
use jiff::ZonedDateTime;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::Disambiguation;

/// By default jiff picks an instant for a time that a change of the clocks skips or repeats.
static PARSER: DateTimeParser = DateTimeParser::new().disambiguation(Disambiguation::Reject);

impl<'r> Field<'r> for ZonedDateTime {
    const KIND: Kind = Kind::Code { width: 0 };

    fn parse(input: Input<'r>) -> Result<Self> {
        let text = input.word()?;
        let moment = PARSER.parse_zoned_datetime(text).map_err(Error::invalid)?;
        // jiff reads no time as midnight, and a leap second as the second before it.
        let before_zone = text.split_once('[').map_or(text, |(before, _)| before);
        match before_zone.split_once(['T', 't', ' ']) {
            None => Err(Error::value("has no time of day")),
            Some((_, clock)) if is_leap_second(clock) => {
                Err(Error::value("is a leap second, which `ZonedDateTime` cannot hold"))
            }
            Some(_) => Ok(moment),
        }
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        write!(output, "{self}")
    }
}

fn is_leap_second(clock: &str) -> bool {
    let digits = clock.bytes().filter(|&byte| byte != b':').take_while(u8::is_ascii_digit);
    digits.skip(4).eq(*b"60")
}
