//! Small changes that make text or bytes nearly right.

use super::Choose;
use fastrand::Rng;

/// `/` and `:` stand next to the digits, and `°` and `¹` are digits with the high bit set.
const STRAYS: &[char] = &[
    '0', '0', '1', '9', '/', ':', '.', '.', ',', '-', '-', '+', 'e', 'E', ' ', ' ', '\t', '_', '(',
    ')', '$', '\'', '"', 'T', 'Z', 'a', '\0', '°', '¹', '−', '\u{A0}', '٣',
];

/// Adds, drops, doubles or replaces one character, most often at an end.
pub fn nick(text: &str, rng: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let (anywhere, len) = (rng.usize(..=characters.len()), characters.len());
    let at = rng.pick(&[0, len.saturating_sub(1), len, anywhere, anywhere, anywhere]);
    match rng.u8(..6) {
        0 if at < len => _ = characters.remove(at),
        1 if at < len => characters.insert(at, characters[at]),
        2 | 3 if at < len => characters[at] = rng.pick(STRAYS),
        _ => characters.insert(at, rng.pick(STRAYS)),
    }
    characters.into_iter().collect()
}

/// Changes a few bytes, with no regard for the file's structure or encoding.
pub fn damage(file: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(1..6) {
        if file.is_empty() {
            return;
        }
        let (at, familiar) = (rng.usize(..file.len()), rng.pick(file));
        let symbol = rng.pick(b"\"\\,|\r\n\0 \x1A\x15\x25\x40\xD8\xDC\xFF");
        match rng.u8(..9) {
            0 => file[at] ^= 1 << rng.u8(..8),
            1 => file[at] = rng.u8(..),
            2 => file[at] = familiar,
            3 => file[at] = symbol,
            4 => file.insert(at, familiar),
            5 => file.insert(at, symbol),
            6 => _ = file.remove(at),
            7 => _ = file.drain(at..file.len().min(at + 2 * rng.usize(1..6))),
            _ => file.truncate(file.len().saturating_sub(rng.usize(1..5))),
        }
    }
}
