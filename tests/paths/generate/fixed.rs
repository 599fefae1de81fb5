//! Fixed-width rows: padding, alignment and length, done well and done badly.

use super::damage::nick;
use super::file::{Column, Generator};
use super::pictures::Picture;
use super::{Choose, dates};
use flatfile::Kind;

impl Generator<'_> {
    pub(super) fn fixed_row(&mut self, tag: Option<&str>, columns: &[Column]) -> Vec<u8> {
        let mut row = self.encoding.encode(tag.unwrap_or(""));
        for column in columns {
            let filler =
                if self.is_noisy(20) { self.rng.pick(&["x", "0", "é", "\t"]) } else { " " };
            row.extend(self.encoding.encode(&filler.repeat(column.filler)));
            let is_doubtful = self.is_doubtful(columns.len());
            let mut bytes = self.column(column, is_doubtful);
            if self.is_noisy(16 * columns.len() as u32) {
                let flaw = self.encoding.flaw(self.rng);
                bytes.splice(bytes.len().saturating_sub(flaw.len()).., flaw);
            }
            row.extend(bytes);
        }
        let blank = self.encoding.encode(" ");
        if self.options.has("line_sequential") && !self.rng.one_in(4) {
            while row.ends_with(&blank) {
                row.truncate(row.len() - blank.len());
            }
        }
        if self.is_noisy(15) || (self.options.has("missing_columns") && self.rng.one_in(5)) {
            row.truncate(row.len().saturating_sub(blank.len() * self.rng.usize(1..12)));
        } else if self.is_noisy(15) || (self.options.has("extra_columns") && self.rng.one_in(5)) {
            row.extend(self.encoding.encode(self.rng.pick(&[" ", "   ", "7", "more", "é"])));
        }
        row
    }

    fn column(&mut self, column: &Column, is_doubtful: bool) -> Vec<u8> {
        let width = column.width.unwrap();
        if let Some(picture) = column.options.get("pic").and_then(Picture::parse) {
            if column.is_optional && self.rng.one_in(5) {
                return self.null_column(column, is_doubtful);
            }
            let digits = match column.kind {
                Kind::Date => Some(dates::date(Kind::Date, &column.options, false, self.rng)),
                _ => column.count.map(|count| count.to_string()),
            };
            return picture.store(digits, width, self.encoding, is_doubtful, self.rng);
        }
        // Drawing until a value fits gives every length up to the width.
        let is_nicked = is_doubtful && self.rng.one_in(3);
        for _ in 0..40 {
            match self.value(column, is_doubtful && !is_nicked) {
                None => break,
                Some(text) if self.width(&text) > width => {}
                Some(text) if is_nicked => {
                    let text = nick(&self.padded(&text, column, false), self.rng);
                    return self.filled(text, " ", width);
                }
                Some(text) => {
                    let text = self.padded(&text, column, is_doubtful);
                    return self.filled(text, " ", width);
                }
            }
        }
        self.null_column(column, is_doubtful)
    }

    fn null_column(&mut self, column: &Column, is_doubtful: bool) -> Vec<u8> {
        let width = column.width.unwrap();
        let nulls = column.options.list("null_char");
        if nulls.is_empty() {
            let token = self.null_token(column);
            let is_blank = token.is_empty() && !is_doubtful;
            let text =
                if is_blank { String::new() } else { self.padded(token, column, is_doubtful) };
            return self.filled(text, " ", width);
        }
        let null = if let [only] = nulls { only } else { self.rng.pick(nulls) };
        let mut bytes = match null.strip_prefix("0x") {
            Some(hex) => vec![u8::from_str_radix(hex, 16).unwrap(); width],
            None if column.options.has("repeat_null") || nulls.len() > 1 || self.rng.bool() => {
                self.filled(String::new(), null, width)
            }
            None => self.filled(null.into(), " ", width),
        };
        if is_doubtful {
            let at = self.rng.usize(..bytes.len());
            bytes[at] = self.rng.pick(b"1 \x1C\xF1");
        }
        bytes
    }

    fn padded(&mut self, text: &str, column: &Column, is_doubtful: bool) -> String {
        let is_number =
            matches!(column.kind, Kind::Integer { .. } | Kind::Float { .. } | Kind::Decimal { .. });
        let pad = match column.options.list("pad") {
            _ if is_doubtful && self.rng.one_in(6) => self.rng.pick(&[" ", "0", "\t", "\0"]),
            [] => " ",
            pads => self.rng.pick(pads),
        };
        let room = column.width.unwrap().saturating_sub(self.width(text)) / self.width(pad);
        let goes_right = column.options.get("align").map_or(is_number, |align| align == "right");
        let before = match goes_right {
            _ if (is_doubtful || pad == " ") && self.rng.one_in(6) => self.rng.usize(..=room),
            true => room,
            false => 0,
        };
        // Zeros go behind the sign, or in a near miss before it or on both sides.
        let sign_len = usize::from(is_number && pad == "0" && text.starts_with(['-', '+', '(']));
        let outside = if is_doubtful && self.rng.bool() { self.rng.usize(..=before) } else { 0 };
        let (sign, rest) = text.split_at(sign_len);
        let pads = [outside, before - outside, room - before].map(|count| pad.repeat(count));
        [&pads[0], sign, &pads[1], rest, &pads[2]].concat()
    }

    /// Exactly `width` of text.
    fn filled(&self, mut text: String, pad: &str, width: usize) -> Vec<u8> {
        while self.width(&text) > width {
            text.pop();
        }
        text += &pad.repeat((width - self.width(&text)) / self.width(pad));
        self.encoding.encode(&text)
    }

    fn width(&self, text: &str) -> usize {
        let counts_chars = self.encoding.is_utf16() || self.options.get("unit") == Some("chars");
        match text.is_ascii() {
            true => text.len(),
            false if counts_chars => text.chars().count(),
            false => self.encoding.encode(text).len(),
        }
    }
}
