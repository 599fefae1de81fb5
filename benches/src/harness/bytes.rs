//! The tables in other encodings and in COBOL's storage, made without flatfile.

use crate::Recipe;
use crate::table::{Table, cents};
use rust_decimal::Decimal;

/// For text within Latin-1, where the two agree.
pub fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

/// Little-endian, after a byte-order mark.
pub fn utf_16(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

pub fn ascii(text: &str) -> Vec<u8> {
    text.into()
}

/// Code page 37, for the characters that the tables and workloads have.
pub fn ebcdic(text: &str) -> Vec<u8> {
    let code = |byte: u8| match byte {
        b' ' => 0x40,
        b'-' => 0x60,
        b'{' => 0xC0,
        b'}' => 0xD0,
        b'0'..=b'9' => 0xF0 + (byte - b'0'),
        _ => {
            let letter = byte.to_ascii_uppercase() - b'A';
            let case = if byte.is_ascii_uppercase() { 0x40 } else { 0 };
            letter + [0x81, 0x88, 0x90][usize::from(letter / 9)] + case
        }
    };
    text.bytes().map(code).collect()
}

/// As a signed `COMP-3` with this number of places, which is odd.
pub fn packed(value: i128, places: usize) -> Vec<u8> {
    let sign = if value < 0 { 0xD } else { 0xC };
    let digits = format!("{:0places$}", value.abs());
    let nibbles: Vec<_> = digits.bytes().map(|digit| digit - b'0').chain([sign]).collect();
    nibbles.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()
}

/// As `S9(7)`.
fn overpunched(value: i32) -> String {
    let last_digits = if value < 0 { b"}JKLMNOPQR" } else { b"{ABCDEFGHI" };
    let size = value.unsigned_abs() as usize;
    format!("{:06}{}", size / 10, char::from(last_digits[size % 10]))
}

/// Records back to back, with zoned integers and packed decimals.
pub fn pictures(recipe: Recipe, encode: fn(&str) -> Vec<u8>) -> (Table<Decimal>, Vec<u8>) {
    let table = Table::new(recipe, |rng| (Decimal::new(cents(rng) - 100, 2), String::new()));
    let parts = table.samples.iter().flat_map(|row| {
        [
            encode(&format!("{:08}{:20}", row.id, row.name)),
            packed(row.first.mantissa(), 11),
            encode(&format!("{:06}{:16}", row.count, row.city)),
            packed(row.second.mantissa(), 11),
            encode(&format!("{}{:4}", overpunched(row.change), row.code)),
            packed(row.third.mantissa(), 11),
            encode(&format!("{:24}", row.note)),
        ]
    });
    let file = parts.flatten().collect();
    (table, file)
}
