//! Delimited rows: quoting, escaping and blanks, done well and done badly.

use super::Choose;
use super::file::{Column, Generator, Noise};
use flatfile::Kind;

impl Generator<'_> {
    pub(super) fn delimited_row(&mut self, tag: Option<&str>, columns: &[Column]) -> Vec<u8> {
        let mut cells: Vec<String> = tag.iter().map(|tag| self.cell(tag, true)).collect();
        for column in columns {
            cells.extend((0..column.filler).map(|_| "unread".into()));
            let is_doubtful = self.is_doubtful(columns.len());
            let cell = match self.value(column, is_doubtful) {
                Some(text) => self.cell(&text, matches!(column.kind, Kind::Text | Kind::Bytes)),
                None => match self.null_token(column) {
                    token if self.noise != Noise::None && self.rng.one_in(3) => {
                        self.cell(token, false)
                    }
                    token => token.into(),
                },
            };
            cells.push(if self.is_noisy(5 * columns.len() as u32) {
                self.marred(cell)
            } else {
                cell
            });
        }
        if self.is_noisy(12) || (self.options.has("missing_columns") && self.rng.one_in(4)) {
            cells.truncate(cells.len().saturating_sub(self.rng.usize(1..3)));
        } else if self.is_noisy(12) || (self.options.has("extra_columns") && self.rng.one_in(4)) {
            cells.push(self.rng.pick(&["", " ", "7", "more"]).into());
        }
        if self.options.has("trailing_delimiter") && !self.is_noisy(12) {
            cells.push(String::new());
        }
        let mut row = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            if index > 0 {
                let delimiter = self.any_delimiter();
                row.extend(self.encoding.encode(&delimiter));
            }
            row.extend(self.encoding.encode(cell));
            if self.is_noisy(16 * cells.len() as u32) {
                row.extend(self.encoding.flaw(self.rng));
            }
        }
        row
    }

    fn any_delimiter(&mut self) -> String {
        let delimiter = match self.options.list("delimiter") {
            ["blanks"] if self.has_declared_delimiter => self.rng.pick(&[" ", " ", "\t", "     "]),
            several @ [_, _, ..] if self.has_declared_delimiter => self.rng.pick(several),
            _ => self.delimiter,
        };
        delimiter.repeat(if self.options.has("merge_delimiters") {
            self.rng.usize(1..4)
        } else {
            1
        })
    }

    fn cell(&mut self, text: &str, is_verbatim: bool) -> String {
        let may_pad = !is_verbatim || self.options.has("trim");
        let has_blank_delimiter = self.delimiter.contains([' ', '\t']);
        if !may_pad || has_blank_delimiter || !self.rng.one_in(self.padding) {
            return self.protected(text, false);
        }
        let before = self.rng.pick(&[" ", " ", "", "   ", "\t", "                 "]);
        let after = self.rng.pick(&["", "", " ", "  \t", "         "]);
        match self.rng.one_in(4) {
            true => self.protected(&[before, text, after].concat(), false),
            false => [before, &self.protected(text, false), after].concat(),
        }
    }

    /// Text that reads as one column, as far as the file's symbols allow.
    pub(super) fn protected(&mut self, text: &str, must_quote: bool) -> String {
        let (quote, escape) = (self.quote, self.escape);
        let delimiters = match self.options.list("delimiter") {
            ["blanks"] => vec![self.delimiter, " \t"],
            declared => [&[self.delimiter], declared].concat(),
        };
        let is_symbol = |c| {
            "\r\n\x1E\u{85}<~".contains(c) || delimiters.iter().any(|symbol| symbol.contains(c))
        };
        let is_open = !quote.is_empty() && text.trim_start().starts_with(quote);
        let is_needed = must_quote || is_open || text.contains(is_symbol);
        let text = match escape {
            "" => text.into(),
            _ => text.replace(escape, &escape.repeat(2)),
        };
        let prefers_escape = !escape.is_empty() && !is_open && !must_quote && self.rng.bool();
        if !quote.is_empty() && ((is_needed && !prefers_escape) || self.rng.one_in(self.quoting)) {
            let usual = if !escape.is_empty() && self.rng.bool() { escape } else { quote };
            let inner = [self.options.get("quote_escape").unwrap_or(usual), quote].concat();
            return [quote, &text.replace(quote, &inner), quote].concat();
        }
        let hidden = ["\n", "\r"].iter().chain(&delimiters[..1]).filter(|it| !it.is_empty());
        hidden.fold(text, |text, &symbol| match escape {
            "" => text.replace(symbol, ""),
            _ => text.replace(symbol, &[escape, symbol].concat()),
        })
    }

    fn marred(&mut self, cell: String) -> String {
        let (quote, escape) = (self.quote, self.escape);
        let quoted = self.protected(&cell, true);
        let middle = cell.char_indices().nth(cell.chars().count() / 2).map_or(0, |(at, _)| at);
        let half_delimiter: String = self.delimiter.chars().take(1).collect();
        match self.rng.u8(..12) {
            0 => [quote, &cell].concat(),
            1 | 2 => [&*cell, quote].concat(),
            3 => [&cell[..middle], quote, &cell[middle..]].concat(),
            4 => [quote, &cell[..middle], quote, &cell[middle..], quote].concat(),
            5 => [&*quoted, self.rng.pick(&["x", "5", " x", quote])].concat(),
            6 => [" ", &quoted].concat(),
            7 => [&*quoted, self.rng.pick(&[" ", "\t "])].concat(),
            8 => [&*cell, escape].concat(),
            9 => [escape, &cell].concat(),
            10 => [quote, &cell, escape, quote].concat(),
            _ => [cell, half_delimiter].concat(),
        }
    }
}
