//! Integers and floats in delimited files.

use super::types::Id;

declare!(unsigned { a: u8, b: u16, c: u32, d: u64, e: u128, f: usize, g: Id });
declare!(signed { a: i8, b: i16, c: i32, d: i64, e: i128, f: Option<i32> });
declare!(floats { a: f64, b: f32, c: f64, d: Option<f64> });
declare!(grouped(thousands = ',') {
    a: u32, b: i64, c: f64, d(thousands = ' '): i32, e(thousands = '\''): Option<f32>,
});
declare!(continental(delimiter = ';', decimal = ',') {
    a: f64, b(thousands = '.'): f64, c(thousands = '.'): i64, d(thousands = '’'): u16, e: i32,
});
declare!(currencies {
    a(currency = "$", thousands = ',', decimals = 2): f64,
    b(currency = "£"): i32,
    c(currency = "Rs"): f64,
    d(currency = "$", sign = "parentheses", thousands = ','): Option<i64>,
    e(currency = "EUR ", sign = "trailing"): f32,
});
declare!(signs {
    a(sign = "trailing"): i32,
    b(sign = "trailing"): f64,
    c(sign = "parentheses"): i8,
    d(sign = "parentheses"): f64,
    e(sign = "always"): i64,
    f(sign = "always"): f32,
    g(sign = "always"): u16,
});
declare!(scaled {
    a(scale = 2): f64,
    b(scale = 5): f32,
    c(scale = 3, sign = "trailing", thousands = ','): f64,
    d(decimals = 0): f64,
    e(decimals = 2): f64,
    f(decimals = 3): f32,
    g(decimals = 9): f64,
});
declare!(numeric_nulls(null = ["-999", "0", "NA"]) {
    a: Option<i32>, b: Option<f64>, c(quoted_null): Option<i16>, d(default = 7): u8, e: i64,
});
