//! The text of one column, before it is quoted or padded.

use super::damage::nick;
use super::file::{Column, Generator};
use super::{Choose, dates, numbers};
use flatfile::Kind;

const BOOLEANS: &[&str] =
    &["true", "false", "TRUE", "False", "t", "F", "yes", "No", "Y", "n", "1", "0", "tRuE"];
/// Text that some option gives a meaning to.
pub const LOADED: &[&str] = &[
    " ", " ", "\t", "\"", "\"\"", "'", "\\", "\\\\", "\\n", "\\N", "\n", "\r", "\r\n", ",", ";",
    "|", "~", ":", "#", "=", "-", "@", "*", "_", "0", "NA", "\0", "\x1A", "\x1E", "<", "^", "%",
];

impl Generator<'_> {
    /// `None` stands for a null.
    pub(super) fn value(&mut self, column: &Column, is_doubtful: bool) -> Option<String> {
        if let Some(count) = column.count.filter(|_| !is_doubtful) {
            return Some(count.to_string());
        }
        let may_be_null = column.is_optional || column.options.has("default");
        if self.rng.one_in(if may_be_null { 5 } else { 12 }) && (may_be_null || is_doubtful) {
            return None;
        }
        if is_doubtful && !column.options.list("null").is_empty() && self.rng.one_in(3) {
            return Some(self.near_null(column));
        }
        let is_nicked = is_doubtful && self.rng.one_in(3);
        let text = self.text_of_kind(column, is_doubtful && !is_nicked);
        Some(if is_nicked { nick(&text, self.rng) } else { text })
    }

    pub(super) fn null_token(&mut self, column: &Column) -> &'static str {
        match column.options.list("null") {
            [] => "",
            tokens => self.rng.pick(tokens),
        }
    }

    fn near_null(&mut self, column: &Column) -> String {
        let token = self.null_token(column);
        match self.rng.u8(..7) {
            0 => format!(" {token}"),
            1 => format!("{token} "),
            2 => format!("0{token}"),
            3 => format!("{token}.0"),
            4 => token.to_lowercase(),
            5 => nick(token, self.rng),
            _ => token.into(),
        }
    }

    fn text_of_kind(&mut self, column: &Column, is_doubtful: bool) -> String {
        let (options, rng) = (&column.options, &mut *self.rng);
        match column.kind {
            _ if !column.words.is_empty() => match rng.pick(column.words) {
                word if is_doubtful => word.to_lowercase(),
                word => word.into(),
            },
            Kind::Integer { signed, digits } => {
                numbers::integer(signed, digits as usize, options, is_doubtful, rng)
            }
            Kind::Float { .. } => numbers::fractional(36, true, options, is_doubtful, rng),
            Kind::Decimal { .. } => numbers::fractional(28, false, options, is_doubtful, rng),
            Kind::Date | Kind::Time | Kind::DateTime | Kind::Timestamp => {
                dates::date(column.kind, options, is_doubtful, rng)
            }
            Kind::Bool => match [options.get("true_value"), options.get("false_value")] {
                [Some(yes), Some(no)] if !is_doubtful => rng.pick(&[yes, no]).into(),
                _ => rng.pick(BOOLEANS).into(),
            },
            Kind::Char if !is_doubtful => match rng.one_in(4) {
                true => self.encoding.letter(rng).into(),
                false => rng.alphanumeric().into(),
            },
            Kind::Text if options.has("text_formulas") && !rng.one_in(3) => {
                let inner_quote = if is_doubtful && rng.bool() { "\"" } else { "\"\"" };
                format!("=\"{}\"", self.text(None, is_doubtful).replace('"', inner_quote))
            }
            Kind::Text if options.has("charset") && !is_doubtful => {
                (0..rng.usize(..=column.width.unwrap_or(40))).map(|_| rng.alphanumeric()).collect()
            }
            _ => self.text(column.width, is_doubtful),
        }
    }

    /// Text long enough, now and then, to cross the lanes of a vector.
    pub(super) fn text(&mut self, width: Option<usize>, is_doubtful: bool) -> String {
        let most = width.unwrap_or_else(|| self.rng.pick(&[3, 8, 8, 8, 17, 34, 70, 140]));
        let is_plain = self.is_plain && !is_doubtful;
        let (is_ascii, is_calm) = (is_plain || self.rng.bool(), is_plain || !self.rng.one_in(3));
        let mut text = String::new();
        for _ in 0..self.rng.usize(..=most) {
            match self.rng.u8(..12) {
                0 | 1 if !is_ascii => text.push(self.encoding.letter(self.rng)),
                2 if is_doubtful || !is_calm => text += self.loaded(is_doubtful),
                3 if !text.is_empty() => text.push(' '),
                _ => text.push(self.rng.alphanumeric()),
            }
        }
        match self.rng.u8(..if is_doubtful { 3 } else { 16 }) {
            0 if !is_plain => text.insert_str(0, self.loaded(is_doubtful)),
            1 if !is_plain => text += self.loaded(is_doubtful),
            _ => {}
        }
        text
    }

    /// A symbol of this file or of another, or a part of one.
    fn loaded(&mut self, is_doubtful: bool) -> &'static str {
        let symbol = self.rng.pick(&[self.delimiter, self.quote, self.escape]);
        let text = match self.rng.u8(..4) {
            0 => symbol,
            1 => &symbol[..symbol.chars().next().map_or(0, char::len_utf8)],
            _ => self.rng.pick(LOADED),
        };
        let breaks_row = text.contains(['\n', '\r', '\x1E']) && !self.can_hold_line_ends();
        if breaks_row && !is_doubtful { "_" } else { text }
    }
}
