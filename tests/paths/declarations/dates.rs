//! Every part of a date pattern, for both libraries.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};

declare!(iso_jiff { a: Date, b: Time, c: DateTime, d: Timestamp, e: Option<Date> });
declare!(iso_time {
    a: time::Date,
    b: time::Time,
    c: time::PrimitiveDateTime,
    d: time::OffsetDateTime,
    e: time::UtcDateTime,
});
declare!(numeric_dates {
    a(format = "%m/%d/%Y"): Date,
    b(format = "%-d.%-m.%y"): time::Date,
    c(format = "%Y%j"): Date,
    d(format = "%y%m%d"): Date,
    e(format = "%D", null = "00/00/00"): Option<time::Date>,
    f(format = "%Y-%-j"): time::Date,
    g(format = "%e/%m/%Y"): Date,
});
declare!(named_dates {
    a(format = "%d-%b-%Y"): Date,
    b(format = "%B %-d, %Y"): time::Date,
    c(format = "%a %b %e %T %Y"): DateTime,
    d(format = "%A, %d %B %Y"): Date,
    e(format = "%d%b%y"): time::Date,
});
declare!(clocks {
    a(format = "%I:%M %p"): Time,
    b(format = "%-m/%-d/%Y %-I:%M:%S %p"): time::PrimitiveDateTime,
    c(format = "%H%M%S%3f"): Time,
    d(format = "%T%.3f"): time::Time,
    e(format = "%F %T.%f"): DateTime,
    f(format = "%-H:%M:%S%.6f"): Time,
    g(format = "%T%.9f"): Time,
});
declare!(offsets {
    a(format = "%FT%T%z"): Timestamp,
    b(format = "%F %T%.f%:z"): time::OffsetDateTime,
    c(format = "%d/%b/%Y:%T %z"): time::UtcDateTime,
    d(format = "%FT%T%.3f%:z"): Option<Timestamp>,
    e(format = "%FT%TZ"): DateTime,
});
declare!(tolerant_dates {
    a(format = ["%d/%m/%Y", "%m/%d/%Y", "%F"]): Date,
    b(format = ["%F %R", "%F %T", "%d %b %Y %R"]): time::PrimitiveDateTime,
    c(lenient_dates): Date,
    d(lenient_dates, format = ["%d.%m.%Y", "%Y%j"]): time::Date,
    e(locale = "de_DE", format = "%A, %-d. %B %Y"): Date,
    f(locale = "de_DE", format = "%a %d %b %Y"): time::Date,
});
declare!(fixed_dates(fixed) {
    a(width = 10): Date,
    b(width = 8, format = "%Y%m%d", null = "00000000"): Option<Date>,
    c(width = 12, format = "%-m/%-d/%Y", align = "right"): time::Date,
    d(width = 11, format = "%e-%b-%Y"): Option<Date>,
    e(width = 35): Timestamp,
    f(width = 6, format = "%H%M%S"): time::Time,
});
declare!(stored_dates(fixed, encoding = "ibm037") {
    a(pic = "9(8)", format = "%Y%m%d"): Date,
    b(pic = "9(7) COMP-3", format = "%Y%j"): time::Date,
    c(pic = "9(8)", format = "%y%m%d"): Option<Date>,
    d(pic = "9(8) COMP", format = "%Y%m%d"): Date,
    e(pic = "X(10)"): Date,
});
