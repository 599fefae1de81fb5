//! Fixed-width files of text columns.

use super::types::{ADDRESSES, SIDES, Side};
use crate::generate::Overrides;
use crate::harness::{check_long_file, check_switch};
use std::net::Ipv4Addr;

declare!(plain_columns(fixed) {
    id(width = 6): u32, name(width = 40): String, price(width = 9): f64, code(width = 3): String,
});
declare!(blank_padded(fixed) {
    a(width = 1): u8,
    b(width = 4): i8,
    c(width = 8): Option<i32>,
    d(width = 17, align = "left"): i64,
    e(width = 21): u64,
    f(width = 41): i128,
    g(width = 26): f64,
});
declare!(zero_padded(fixed, pad = '0') {
    a(width = 3): u8,
    b(width = 8): i32,
    c(width = 16): Option<i64>,
    d(width = 10): f64,
    e(width = 9, scale = 2): f64,
    f(width = 7, sign = "trailing"): i32,
    g(width = 7, sign = "always"): i16,
});
declare!(wide_zero_padded(fixed, pad = '0') {
    a(width = 20): i64, b(width = 24): u64, c(width = 30): f64, d(width = 19): i32,
});
declare!(edited(fixed, gap = 1) {
    a(width = 14, thousands = ',', decimals = 2, currency = "$"): f64,
    b(width = 9, sign = "parentheses"): i32,
    c(width = 10, pad = '*', decimal = ','): f32,
    d(width = 8, sign = "trailing", align = "left"): Option<i64>,
});
declare!(padded_text<'a>(fixed) {
    a(width = 5, align = "right"): &'a str,
    b(width = 9, pad = '_'): String,
    c(width = 6, pad = '0', align = "right"): String,
    d(width = 4, trim = false): String,
    e(width = 17, trim): Option<String>,
    f(width = 5, pad = ['.', ' '], truncate): String,
    g(width = 3, pad = ' ', filler_before = 2): &'a [u8],
});
declare!(fixed_words(fixed) {
    a(width = 1): bool,
    b(width = 5): Option<bool>,
    c(width = 3): Side = SIDES,
    d(width = 4): char,
    e(width = 15, with = flatfile::via_str): Ipv4Addr = ADDRESSES,
    f(width = 4, default = 9): u16,
});
declare!(fixed_nulls(fixed) {
    a(width = 4, null = "NA"): Option<String>,
    b(width = 5, null = ["-999", "0"]): Option<i32>,
    c(width = 4, null_char = '*'): Option<String>,
    d(width = 4, null_char = '9', repeat_null): Option<u16>,
    e(width = 5, null = "0", pad = '0'): Option<u32>,
    f(width = 3, null_char = '?', default): f64,
});
declare!(right_aligned_null(fixed, encoding = "shift_jis", null = "NA") {
    a(width = 4, align = "right"): Option<String>, b(width = 2): String,
});
declare!(characters(fixed, unit = "chars", gap = 2) {
    a(width = 7): String,
    b(width = 5): i32,
    c(width = 20, align = "right"): Option<String>,
    d(width = 1): char,
    e(width = 4, truncate): String,
});
declare!(stripped(fixed, line_sequential, comment = '#') {
    a(width = 4): u16, b(width = 8): String, c(width = 6): Option<i32>, d(width = 12): String,
});
declare!(stripped_characters(fixed, line_sequential, unit = "chars", gap = 1, header) {
    a(width = 6): String, b(width = 5, align = "left"): Option<u32>, c(width = 9): Option<String>,
});
declare!(ragged(fixed, missing_columns = "null", extra_columns = "warn") {
    a(width = 3): u8, b(start = 6, width = 6): Option<String>, c(width = 4): Option<i16>,
});
declare!(back_to_back(fixed, terminator = "", encoding = "windows-1252") {
    a(width = 10): String, b(width = 6): i32, c(width = 2): Option<String>,
});
declare!(spaced_records(fixed, record_gap = 2) { a(width = 5): String, b(width = 4): i16 });
declare!(ebcdic_columns(fixed, encoding = "ibm037") {
    a(width = 18): String, b(width = 7, pad = '0'): i32, c(width = 9): f64, d(width = 1): bool,
});
declare!(utf_16_columns(fixed, encoding = "utf-16le") {
    a(width = 6): String, b(width = 5): i32, c(width = 3): Option<String>,
});
#[cfg(feature = "full")]
declare!(shifted_columns(fixed, encoding = "ibm939") {
    a(width = 12): String, b(width = 4): u16, c(width = 6): Option<String>,
});

#[test]
fn the_switch_chooses_the_path() {
    check_switch(
        &plain_columns::declaration(),
        format!("    12{:40}      2.5abc\n", "tea").as_bytes(),
    );
}

#[test]
fn a_long_file() {
    let overrides = Overrides { encoding: Some("ibm037"), ..Overrides::default() };
    check_long_file(&plain_columns::declaration(), &overrides);
}
