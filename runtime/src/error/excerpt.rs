//! Users' data in messages: short, and with nothing that a terminal would act on.

use flatfile_dialect::{Encoding, Shift};
use std::fmt::Display;

const MOST_CHARACTERS: usize = 40;
const MOST_BYTES: usize = 20;
const MOST_ITEMS: usize = 20;
const LONGEST_LINE: usize = 400;

fn shorten(text: &str, most: usize) -> (&str, &'static str) {
    text.char_indices().nth(most).map_or((text, ""), |(end, _)| (&text[..end], "…"))
}

/// The first `most` characters, with an ellipsis if there are more.
pub(crate) fn abridged(text: &str, most: usize) -> String {
    let (head, more) = shorten(text, most);
    [head, more].concat()
}

pub(crate) fn quoted(text: &str) -> String {
    let (head, more) = shorten(text, MOST_CHARACTERS);
    format!("{head:?}{more}")
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    let pairs: Vec<_> = bytes.iter().take(MOST_BYTES).map(|byte| format!("{byte:02X}")).collect();
    pairs.join(" ") + if bytes.len() > MOST_BYTES { " …" } else { "" }
}

pub(crate) fn quoted_bytes(bytes: &[u8], encoding: &Encoding) -> String {
    let is_binary =
        |text: &String| text.contains(|c: char| c.is_control() && !c.is_ascii_whitespace());
    match encoding.text(bytes).filter(|text| !is_binary(text)) {
        Some(text) => quoted(&text),
        None => hex(bytes),
    }
}

pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => safe.push(character),
            _ => safe.extend(character.escape_debug()),
        }
    }
    safe
}

pub(crate) fn one_line(text: &str) -> String {
    let (head, more) = shorten(text, LONGEST_LINE);
    escaped(head) + more
}

/// Drops what `one_line` would not show, but for enough to tell that there is more.
pub(super) fn clipped(text: String) -> String {
    if text.len() <= LONGEST_LINE { text } else { shorten(&text, LONGEST_LINE + 1).0.into() }
}

pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(MOST_ITEMS).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The text of `bytes`, with whatever is not text in hex.
pub(crate) fn readable(mut bytes: &[u8], encoding: &Encoding, shift: &mut Shift) -> String {
    let mut text = String::new();
    while !bytes.is_empty() {
        let (character, rest) = bytes.split_at(encoding.step(bytes, &mut shift.clone()));
        let start = text.len();
        let is_valid = encoding.decode(character, shift, &mut text).is_ok();
        if !is_valid || text[start..].contains(|c: char| c.is_control() && !c.is_whitespace()) {
            text.truncate(start);
            text += &format!("<{}>", hex(character));
        }
        bytes = rest;
    }
    text
}
