//! Suffixes, percentages, marks, epochs, centuries and guarded text.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use rust_decimal::Decimal;

declare!(suffixes_and_percentages {
    a(suffix = " kg"): u32,
    b(suffix = "E", sign = "trailing"): f64,
    c(percent): f64,
    d(percent, decimals = 1, sign = "parentheses"): Option<f32>,
    e(percent, scale = 2): f64,
    f(percent, suffix = " pa"): Decimal,
});
declare!(indian_groups(delimiter = '|', thousands = ',', grouping = "indian") {
    a: i64, b(currency = "Rs "): Decimal, c(sign = ["parentheses", "always"]): f64,
});
declare!(marks(thousands = ',') {
    a(sign(negative = " DR", positive = " CR")): Decimal,
    b(sign(negative = "R", positive = "CR")): i32,
    c(sign(negative = "D", leading), currency = "DKK"): f64,
    d(sign(negative = "D"), suffix = " CAD"): Option<i64>,
});
declare!(fixed_notations(fixed) {
    a(width = 14, sign(negative = "CR", positive = "  ")): i32,
    b(width = 24, percent, pad = '0'): f64,
    c(width = 8, charset = "0-9A-Za-z"): String,
    d(width = 16, epoch = "seconds"): Timestamp,
    e(width = 5, epoch = "excel"): Option<Date>,
    f(pic = "9(7) COMP-3", format = "%1C%y%m%d"): Date,
});
declare!(epochs {
    a(epoch = "seconds"): time::OffsetDateTime,
    b(epoch = "millis"): Date,
    c(epoch = "micros"): Time,
    d(epoch = "nanos"): Option<Timestamp>,
    e(epoch = "excel"): time::Date,
    f(epoch = "excel", decimal = ','): DateTime,
});
declare!(centuries(first_year = 1930) {
    a(format = "%y%m%d"): Date,
    b(format = "%-d/%-m/%y %-H:%M", lenient_dates): DateTime,
    c(format = "%-d-%b-%y"): time::Date,
    d(format = "%1C%y%m%d"): Date,
});
declare!(guarded_text {
    a(text_formulas): String,
    b(charset = "0-9A-Za-zé"): Option<String>,
    c(text_formulas, null = "NA"): Option<String>,
    d(charset = "0-9A-Za-zà-ÿ"): char,
});
