//! For `#[flatfile(with = flatfile::via_str)]`, on any type with `FromStr` and `Display`.

use std::fmt::Display;
use std::str::FromStr;

/// Reads the value with `FromStr`.
pub fn parse<T: FromStr>(text: &str) -> Result<T, T::Err> {
    text.parse()
}

/// Writes the value with `Display`.
pub fn write<T: Display>(value: &T, text: &mut String) {
    *text += &value.to_string();
}
