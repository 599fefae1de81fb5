//! The types of `jiff` and `time`, to and from `Civil`.

use super::civil::Civil;
use super::epoch::{self, Elapsed};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::value::code::DefaultOf;
use crate::value::{FastCell, FastValue, Native, Scaled};
use crate::{Error, Field, Input, Output, Result};

trait Convert: Sized {
    fn from_civil(civil: Civil) -> Option<Self>;

    #[inline(always)]
    fn from_elapsed(elapsed: Elapsed) -> Option<Self> {
        Self::from_civil(elapsed.civil())
    }

    fn civil(&self) -> Civil;
}

macro_rules! temporal_field {
    ($(
        $type:ty: $kind:ident,
        |$civil:ident| $from:expr,
        |$value:ident| $into:expr
        $(, |$elapsed:ident| $direct:expr)?;
    )*) => {$(
        impl Convert for $type {
            #[inline(always)]
            fn from_civil($civil: Civil) -> Option<Self> {
                $from
            }

            $(
                #[inline(always)]
                fn from_elapsed($elapsed: Elapsed) -> Option<Self> {
                    $direct
                }
            )?

            #[inline(always)]
            fn civil(&self) -> Civil {
                let $value = *self;
                $into
            }
        }

        impl<'r> Field<'r> for $type {
            const KIND: Kind = Kind::$kind;
            const __SHAPE: Shape = Shape::native(Self::KIND);

            fn parse(input: Input<'r>) -> Result<Self> {
                let value = Self::from_civil(super::parse::parse(input, Self::KIND)?);
                value.ok_or_else(|| {
                    Error::value(concat!("is outside the range of `", stringify!($type), "`"))
                })
            }

            fn write(&self, output: &mut Output<'_>) -> Result<()> {
                super::format::format(&self.civil(), Self::KIND, output)
            }

            #[inline(always)]
            fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
                match field.options.epoch {
                    Some(_) => Self::__from_scaled(epoch::digits(cell.bytes, field)?, field),
                    None => Self::from_civil(Civil::fast(cell.bytes, field)?),
                }
            }

            #[inline(always)]
            fn __from_scaled(number: Scaled, field: &ResolvedField) -> Option<Self> {
                Self::from_elapsed(epoch::read(number, field.options.epoch?, Self::KIND).ok()?)
            }

            fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
                Self::from_civil(match field.options.epoch {
                    Some(unit) => epoch::parse(word, unit, Self::KIND, &field.options).ok()?,
                    None => super::parse::read_word(word, Self::KIND, &field.options).ok()?,
                })
            }

            #[inline(always)]
            fn __native(&self) -> Native<'_> {
                epoch::native(&self.civil(), Self::KIND)
            }

            fn __default() -> Option<Self> {
                #[allow(unused_imports)]
                use crate::value::code::NoDefault;
                DefaultOf::<Self>::get()
            }

            #[inline(always)]
            fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
                match field.options.epoch {
                    Some(_) => epoch::number(&self.civil(), Self::KIND, field)
                        .map_or(FastValue::General, FastValue::Number),
                    None => self.civil().fast_value(field),
                }
            }
        }
    )*};
}

impl Civil {
    #[inline(always)]
    fn on(self, date: Civil) -> Civil {
        Civil { year: date.year, month: date.month, day: date.day, ..self }
    }

    #[inline(always)]
    fn to<T: Convert>(self) -> Option<T> {
        T::from_civil(self)
    }

    #[inline(always)]
    fn of_date(year: i32, month: i32, day: i32) -> Civil {
        Civil { year, month, day, ..Civil::START }
    }

    #[inline(always)]
    fn of_time(parts: [impl Into<i32>; 3], nanosecond: i32) -> Civil {
        let [hour, minute, second] = parts.map(Into::into);
        Civil { hour, minute, second, nanosecond, ..Civil::START }
    }
}

#[cfg(feature = "jiff")]
temporal_field! {
    jiff::civil::Date: Date,
        |civil| Self::new(civil.year as i16, civil.month as i8, civil.day as i8).ok(),
        |date| Civil::of_date(date.year().into(), date.month().into(), date.day().into());
    jiff::civil::Time: Time,
        |civil| {
            let Civil { hour, minute, second, nanosecond, .. } = civil;
            Self::new(hour as i8, minute as i8, second as i8, nanosecond).ok()
        },
        |time| {
            Civil::of_time([time.hour(), time.minute(), time.second()], time.subsec_nanosecond())
        };
    jiff::civil::DateTime: DateTime,
        |civil| Some(Self::from_parts(civil.to()?, civil.to()?)),
        |both| both.time().civil().on(both.date().civil());
    jiff::Timestamp: Timestamp,
        |civil| jiff::tz::Offset::from_seconds(civil.offset).ok()?.to_timestamp(civil.to()?).ok(),
        |instant| jiff::tz::Offset::UTC.to_datetime(instant).civil(),
        |time| {
            let seconds = i64::from(super::civil::DAY) * time.days + i64::from(time.second);
            Self::new(seconds, time.nanosecond).ok()
        };
}

#[cfg(feature = "time")]
temporal_field! {
    time::Date: Date,
        |civil| {
            let month = (civil.month as u8).try_into().ok()?;
            Self::from_calendar_date(civil.year, month, civil.day as u8).ok()
        },
        |date| {
            let (year, month, day) = date.to_calendar_date();
            Civil::of_date(year, u8::from(month).into(), day.into())
        };
    time::Time: Time,
        |civil| {
            let Civil { hour, minute, second, nanosecond, .. } = civil;
            Self::from_hms_nano(hour as u8, minute as u8, second as u8, nanosecond as u32).ok()
        },
        |time| {
            Civil::of_time([time.hour(), time.minute(), time.second()], time.nanosecond() as i32)
        };
    time::PrimitiveDateTime: DateTime,
        |civil| Some(Self::new(civil.to()?, civil.to()?)),
        |both| both.time().civil().on(both.date().civil());
    time::OffsetDateTime: Timestamp,
        |civil| {
            let (date, time) = (civil.to()?, civil.to()?);
            let offset = time::UtcOffset::from_whole_seconds(civil.offset).ok()?;
            Some(Self::new_in_offset(date, time, offset))
        },
        |instant| Civil {
            offset: instant.offset().whole_seconds(),
            ..instant.time().civil().on(instant.date().civil())
        };
    time::UtcDateTime: Timestamp,
        |civil| civil.to::<time::OffsetDateTime>()?.checked_to_utc(),
        |instant| instant.time().civil().on(instant.date().civil());
}
