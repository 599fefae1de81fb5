//! Text, nulls, defaults, bools, codes and a user's own conversions.

use super::types::{ADDRESSES, SIDES, Side, Unit};
use std::borrow::Cow;
use std::net::Ipv4Addr;

declare!(owned_text { a: String, b: Option<String>, c: Box<str>, d: Vec<u8>, e: char });
declare!(borrowed_text<'a> { a: Cow<'a, str>, b: &'a str, c: Option<&'a str>, d: &'a [u8] });
declare!(trimmed(trim, null = ["NA", ""]) {
    a: String, b: Option<String>, c: i32, d: Option<f64>, e: char, f(trim = false): String,
});
declare!(null_tokens(null = ["NULL", "n/a", "*"]) {
    a: Option<String>,
    b(quoted_null): Option<String>,
    c: String,
    d: Option<bool>,
    e(null = "no value"): Option<u32>,
    f: Option<char>,
});
declare!(defaults {
    a(default): u32,
    b(default = 1.5): f64,
    c(default): String,
    d(default = true, null = "?"): bool,
    e(default, null = "99"): i16,
});
declare!(codes {
    a: bool,
    b(true_value = "Y", false_value = "N"): bool,
    c(true_value = "on", false_value = ""): bool,
    d: Side = SIDES,
    e: Option<Side> = SIDES,
    f: Unit = ["kg", "lb", "kgs"],
});
declare!(converted(null = "none") {
    a(with = flatfile::via_str): Ipv4Addr = ADDRESSES,
    b(with = flatfile::via_str): Option<Ipv4Addr> = ADDRESSES,
    c(validate = is_not_seven): u8,
    d: String,
});

fn is_not_seven(number: &u8) -> Result<(), &'static str> {
    if *number == 7 { Err("seven is reserved") } else { Ok(()) }
}
