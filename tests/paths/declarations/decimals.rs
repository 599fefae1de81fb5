//! `Decimal` in every sort of column.

use rust_decimal::Decimal;

declare!(plain_decimals {
    a: Decimal, b: Option<Decimal>, c(decimals = 2): Decimal, d(scale = 4): Decimal,
});
declare!(punctuated_decimals(delimiter = '|', null = "0.00") {
    a(thousands = '.', decimal = ',', currency = "$"): Decimal,
    b(sign = "parentheses", thousands = ','): Option<Decimal>,
    c(sign = "trailing", scale = 2): Decimal,
    d(sign = "always"): Decimal,
});
declare!(fixed_decimals(fixed) {
    a(width = 9): Decimal,
    b(width = 32, pad = '0'): Decimal,
    c(width = 12, pad = '0', scale = 2): Decimal,
    d(width = 14, decimals = 2, thousands = ',', sign = "trailing"): Option<Decimal>,
});
declare!(stored_decimals(fixed, encoding = "ibm037", terminator = "") {
    a(pic = "S9(5)V99"): Decimal,
    b(pic = "S9(7)V99 COMP-3"): Decimal,
    c(pic = "S9(20)V9(8) COMP-3"): Decimal,
    d(pic = "S9(3).99 SIGN LEADING SEPARATE"): Decimal,
    e(pic = "S9(7)V99 COMP"): Decimal,
    f(pic = "9(3)PP"): Decimal,
    g(pic = "VPP99"): Option<Decimal>,
});
