//! Dates and times as counts: of units since 1970, or of a spreadsheet's days.

use super::civil::{Civil, DAY};
use crate::error::Wording;
use crate::layout::{Kind, ResolvedField};
use crate::raw::Padded;
use crate::value::hints::{declare_null, deferred, for_placeholder};
use crate::value::number::digits::{self, POWERS};
use crate::value::number::numeral::Numeral;
use crate::value::{Amount, Native, Scaled};
use crate::{Error, Output, Result};
use flatfile_dialect::{Epoch, ValueOptions};

const BILLION: i64 = 1_000_000_000;
const MILLIS_PER_DAY: u128 = 1000 * DAY as u128;
/// Excel's number for 1 January 1970, and for the 29 February 1900 that it believes in.
const EXCEL_1970: i64 = 25_569;
const EXCEL_LEAP_DAY: i64 = 60;
/// Excel's own precision for the days of this era, which tells milliseconds apart.
const EXCEL_DECIMALS: usize = 10;
const READ_DECIMALS: usize = 12;
/// Days are counted in eras of 400 years from 1 March of the year 0, so that a leap day is last.
const DAYS_PER_ERA: i64 = 146_097;
const DAYS_BEFORE_1970: i64 = 719_468;
/// More than any date library's range, and few enough for all of the arithmetic.
const MOST_DAYS: u64 = 10_000_000;

const NO_COUNT: &str = "is not a number, as its `epoch` needs";
const OUT_OF_RANGE: &str = "is too far from its `epoch` to be a date";
const EARLY_DAY: &str = "is before 1 March 1900, where spreadsheets disagree on the date";

/// A date and time in UTC, which an instant need not be made from.
#[derive(Clone, Copy)]
pub(super) struct Elapsed {
    /// Since 1970.
    pub days: i64,
    pub second: i32,
    pub nanosecond: i32,
}

impl Elapsed {
    #[inline(always)]
    pub fn civil(self) -> Civil {
        Civil { nanosecond: self.nanosecond, ..date_of(self.days).at(self.second) }
    }
}

/// A count of Excel's days is read to the millisecond, and then has these units too.
#[inline(always)]
fn units_per_second(epoch: Epoch) -> i64 {
    match epoch {
        Epoch::Seconds => 1,
        Epoch::Millis | Epoch::Excel => 1_000,
        Epoch::Micros => 1_000_000,
        Epoch::Nanos => BILLION,
    }
}

#[inline(always)]
pub(super) fn digits(text: Padded<'_>, field: &ResolvedField) -> Option<Scaled> {
    match field.options.epoch? {
        Epoch::Excel => digits::decimal(text, field.fast.mark?, None),
        _ => digits::integer(text, true),
    }
}

pub(super) fn parse(text: &str, epoch: Epoch, kind: Kind, options: &ValueOptions) -> Result<Civil> {
    let elapsed = match Numeral::try_parse(
        text,
        &ValueOptions { decimal: options.decimal, ..ValueOptions::DEFAULT },
    ) {
        None => Err(NO_COUNT),
        Some(numeral) if epoch == Epoch::Excel => numeral
            .to_decimals(READ_DECIMALS)
            .ok_or(OUT_OF_RANGE)
            .and_then(|number| read(number, epoch, kind)),
        Some(numeral) if !numeral.is_whole() => Err("is not a whole number of its `epoch`'s units"),
        Some(numeral) => {
            let size =
                numeral.whole_size().and_then(|size| i128::try_from(size).ok()).ok_or(OUT_OF_RANGE);
            size.and_then(|size| {
                of_units(if numeral.is_negative { -size } else { size }, epoch, kind)
            })
        }
    };
    elapsed.map(Elapsed::civil).map_err(|message| {
        deferred(text, options, move |text, options| {
            let is_placeholder = message == EARLY_DAY && text == "0";
            let remedy = if is_placeholder {
                Some(declare_null(text, options))
            } else if message == OUT_OF_RANGE {
                super::hints::for_count(text, kind, options)
            } else {
                for_placeholder(text, options)
            };
            Wording { message: message.into(), remedy }
        })
    })
}

/// Fails with words that follow the value.
#[inline(always)]
pub(super) fn read(number: Scaled, epoch: Epoch, kind: Kind) -> Result<Elapsed, &'static str> {
    if epoch != Epoch::Excel {
        let size = i128::from(number.whole().ok_or(NO_COUNT)?.digits);
        return of_units(if number.is_negative { -size } else { size }, epoch, kind);
    }
    if let Scaled { is_negative: false, digits: day @ ..MOST_DAYS, scale: 0 } = number
        && day as i64 > EXCEL_LEAP_DAY
        && kind != Kind::Time
    {
        return Ok(Elapsed { days: day as i64 - EXCEL_1970, second: 0, nanosecond: 0 });
    }
    let number = match number.scale.checked_sub(READ_DECIMALS) {
        Some(excess @ 1..) => Scaled {
            digits: number.digits / POWERS.get(excess).ok_or(OUT_OF_RANGE)?,
            scale: READ_DECIMALS,
            ..number
        },
        _ => number,
    };
    let one = u128::from(POWERS[number.scale]);
    let millis = match number.scale {
        0 => u128::from(number.digits) * MILLIS_PER_DAY,
        _ => (u128::from(number.digits) * MILLIS_PER_DAY + one / 2) / one,
    } as i128;
    let first_day = if kind == Kind::Time { 0 } else { EXCEL_LEAP_DAY + 1 };
    if (number.is_negative && millis > 0) || millis < i128::from(first_day) * MILLIS_PER_DAY as i128
    {
        return Err(if kind == Kind::Time {
            "is negative, and so no time of day"
        } else {
            EARLY_DAY
        });
    }
    let start =
        if kind == Kind::Time { 0 } else { i128::from(EXCEL_1970) * MILLIS_PER_DAY as i128 };
    of_units(millis - start, epoch, kind)
}

#[inline(always)]
fn of_units(units: i128, epoch: Epoch, kind: Kind) -> Result<Elapsed, &'static str> {
    let per_second = units_per_second(epoch);
    // Dividing an `i128` is a call, and only nanoseconds need one.
    let (seconds, rest) = match i64::try_from(units) {
        Ok(units) => (units.div_euclid(per_second), units.rem_euclid(per_second)),
        Err(_) => {
            let seconds =
                units.div_euclid(per_second.into()).try_into().map_err(|_| OUT_OF_RANGE)?;
            (seconds, units.rem_euclid(per_second.into()) as i64)
        }
    };
    let (days, second) = (seconds.div_euclid(DAY.into()), seconds.rem_euclid(DAY.into()));
    match kind {
        _ if days.unsigned_abs() > MOST_DAYS => Err(OUT_OF_RANGE),
        Kind::Date if second != 0 || rest != 0 => {
            Err("has a time of day, which needs a date-and-time type")
        }
        Kind::Time if days != 0 => Err("is not within one day, and so no time of day"),
        _ => Ok(Elapsed {
            days,
            second: second as i32,
            nanosecond: (rest * (BILLION / per_second)) as i32,
        }),
    }
}

#[inline(always)]
fn date_of(days_since_1970: i64) -> Civil {
    let days = days_since_1970 + DAYS_BEFORE_1970;
    let (era, day) = (days.div_euclid(DAYS_PER_ERA) as i32, days.rem_euclid(DAYS_PER_ERA) as u32);
    // In quarter days, a century and a year each have a constant length.
    let (century, day) =
        ((4 * day + 3) / DAYS_PER_ERA as u32, (4 * day + 3) % DAYS_PER_ERA as u32 / 4);
    let (year, day) = ((4 * day + 3) / 1461, (4 * day + 3) % 1461 / 4);
    let month = (5 * day + 2) / 153;
    Civil {
        year: 400 * era + (100 * century + year) as i32 + i32::from(month >= 10),
        month: ((month + 2) % 12 + 1) as i32,
        day: (day - days_before(month) + 1) as i32,
        ..Civil::START
    }
}

/// The days from 1 March to the month that is so many later. Every five months have 153.
#[inline(always)]
fn days_before(months: u32) -> u32 {
    (153 * months + 2) / 5
}

fn days_since_1970(date: &Civil) -> i64 {
    let year = i64::from(date.year) - i64::from(date.month < 3);
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    let day = days_before((date.month as u32 + 9) % 12) + date.day as u32 - 1;
    365 * year + leap_days + i64::from(day) - DAYS_BEFORE_1970
}

#[inline]
pub(super) fn native(civil: &Civil, kind: Kind) -> Native<'static> {
    let days = if kind == Kind::Time { 0 } else { days_since_1970(civil) };
    let seconds = days * i64::from(DAY) + i64::from(civil.second_of_day() - civil.offset);
    Native::Elapsed { seconds, nanosecond: civil.nanosecond }
}

/// The value as a count. Fails with words that follow the value.
fn count(civil: &Civil, kind: Kind, field: &ResolvedField) -> Result<Amount, &'static str> {
    let epoch = field.options.epoch.ok_or(NO_COUNT)?;
    let (per_second, nanosecond) = (units_per_second(epoch), i64::from(civil.nanosecond));
    if nanosecond % (BILLION / per_second) != 0 {
        return Err("is finer than the unit of its `epoch`");
    }
    let days = if kind == Kind::Time { 0 } else { days_since_1970(civil) };
    let seconds = i64::from(DAY) * days + i64::from(civil.second_of_day() - civil.offset);
    let units = i128::from(seconds) * i128::from(per_second)
        + i128::from(nanosecond / (BILLION / per_second));
    if epoch != Epoch::Excel {
        return Ok(Amount::of(units));
    }
    let day = if kind == Kind::Time {
        0
    } else {
        Some(days + EXCEL_1970).filter(|&day| day > EXCEL_LEAP_DAY).ok_or(EARLY_DAY)?
    };
    let room = match field.picture() {
        Some(picture) if picture.digits > 0 => picture.scale.max(0) as usize,
        None if field.is_fixed => {
            field.place.width.saturating_sub(day.max(1).ilog10() as usize + 2)
        }
        _ => EXCEL_DECIMALS,
    };
    let (mut scale, millis) =
        (room.min(EXCEL_DECIMALS), units.rem_euclid(MILLIS_PER_DAY as i128) as u128);
    let one = u128::from(POWERS[scale]);
    let mut fraction = (millis * one + MILLIS_PER_DAY / 2) / MILLIS_PER_DAY;
    if (fraction * MILLIS_PER_DAY + one / 2) / one != millis {
        return Err("needs more decimals than its column has");
    }
    while scale > 0 && fraction.is_multiple_of(10) {
        (fraction, scale) = (fraction / 10, scale - 1);
    }
    Ok(Amount {
        units: i128::from(day) * i128::from(POWERS[scale]) + fraction as i128,
        scale: scale as u32,
    })
}

pub(super) fn number(civil: &Civil, kind: Kind, field: &ResolvedField) -> Option<Scaled> {
    let Amount { units, scale } = count(civil, kind, field).ok()?;
    Some(Scaled {
        is_negative: units < 0,
        digits: units.unsigned_abs().try_into().ok()?,
        scale: scale as usize,
    })
}

pub(super) fn write(civil: &Civil, kind: Kind, output: &mut Output<'_>) -> Result<()> {
    let count = count(civil, kind, output.field).map_err(Error::value)?;
    let mark = output.field.options.decimal_mark();
    output.text(&count.to_string().replace('.', mark.encode_utf8(&mut [0; 4])))
}
