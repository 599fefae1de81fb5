//! The rules between the file options.

use super::{Problem, Problems};
use crate::{
    Choice, Encoding, FileOptions, HeaderMode, OtherLineEnds, QuoteStyle, Symbol, WidthUnit,
};
use std::borrow::Cow;

const MOST_LINES: usize = i32::MAX as usize;

impl FileOptions<'_> {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems::default();
        self.check_companions(&mut problems);
        self.check_splitting(&mut problems);
        self.check_framing(&mut problems);
        match self.find_encoding() {
            Ok(encoding) => {
                self.check_encoding(&encoding, &mut problems);
                self.check_symbols(&encoding, &mut problems);
                self.check_margins(&encoding, &mut problems);
                self.check_block(&encoding, &mut problems);
            }
            Err(message) => problems.add(&["encoding"], message),
        }
        problems.0
    }

    fn check_companions(&self, problems: &mut Problems) {
        let (quotes, escapes) = (self.quote().is_some(), self.escape().is_some());
        let delimits = !self.delimiters().is_empty();
        let declared = |choice| matches!(choice, Choice::Is(_));
        let has_header = self.header != HeaderMode::Absent;
        problems.needs("quote_escape", declared(self.quote_escape), "a `quote`", quotes);
        problems.needs("escape_escape", declared(self.escape_escape), "an `escape`", escapes);
        problems.needs("escape_sequences", self.escape_sequences, "an `escape`", escapes);
        let either = "an `escape` or a `quote`";
        problems.needs("keep_escapes", self.keep_escapes, either, escapes || quotes);
        let quoting = matches!(self.quote_style, QuoteStyle::Text | QuoteStyle::Always);
        problems.needs("quote_style", quoting, "a `quote`", quotes);
        problems.needs("merge_delimiters", self.merge_delimiters, "a `delimiter`", delimits);
        problems.needs("trailing_delimiter", self.trailing_delimiter, "a `delimiter`", delimits);
        problems.needs("skip_after_header", self.skip_after_header > 0, "a `header`", has_header);
        let named = self.finds_columns_by_name();
        problems.needs("deny_unknown_columns", self.deny_unknown_columns, "a `header`", named);
        problems.needs("bdw", self.bdw, "`rdw`", self.rdw.is_some());
        let counts = [
            ("skip_rows", self.skip_rows),
            ("skip_after_header", self.skip_after_header),
            ("footer_rows", self.footer_rows),
            ("wrapped_lines", self.wrapped_lines),
        ];
        for &(option, count) in &counts {
            if count > MOST_LINES {
                problems.add(&[option], format!("`{option}` is at most {MOST_LINES}"));
            }
        }
        if matches!(self.page, Some(page) if page.records == 0) {
            problems.add(&["page"], "`page` needs `records` of 1 or more".into());
        }
    }

    fn check_splitting(&self, problems: &mut Problems) {
        problems.needs("loose_quotes", self.loose_quotes, "a `quote`", self.quote().is_some());
        problems.exclude(("loose_quotes", self.loose_quotes), ("strict", self.strict));
        let narrow @ (option, is_narrow) = ("escape_only_delimiters", self.escape_only_delimiters);
        problems.needs(option, is_narrow, "an `escape`", self.escape().is_some());
        problems.needs(option, is_narrow, "a `delimiter`", !self.delimiters().is_empty());
        problems.exclude(narrow, ("escape_escape", matches!(self.escape_escape, Choice::Is(_))));
        problems.exclude(narrow, ("escape_sequences", self.escape_sequences));
        let (other, has_other) = ("a `delimiter` other than `blanks`", !self.splits_at_blanks());
        problems.needs("merge_delimiters", self.merge_delimiters, other, has_other);
        problems.needs("trailing_delimiter", self.trailing_delimiter, other, has_other);
    }

    fn check_framing(&self, problems: &mut Problems) {
        let terminator = ("terminator", self.terminator.is_some());
        let terminates = ("terminator", self.terminator.is_some() && self.has_lines());
        let record_gap = ("record_gap", self.record_gap.is_some());
        let rdw = ("rdw", self.rdw.is_some());
        problems.exclude(("write_terminator", self.write_terminator.is_some()), terminator);
        problems.exclude(record_gap, terminates);
        problems.exclude(rdw, terminates);
        problems.exclude(record_gap, rdw);
        problems.needs(
            "other_line_ends",
            self.other_line_ends.is_some(),
            "a `terminator`",
            terminates.1,
        );
        if self.has_lines() {
            return;
        }
        if !self.fixed {
            let message = "only fixed-width records can do without a terminator";
            return problems.add(&["terminator"], message.into());
        }
        let line_options = [
            ("write_terminator", self.write_terminator.is_some()),
            ("wrapped_lines", self.wrapped_lines > 0),
            ("page", self.page.is_some()),
            ("comment", self.comment.is_some()),
        ];
        let length_options = [
            ("line_sequential", self.line_sequential),
            ("missing_columns", self.missing_columns.is_some()),
            ("extra_columns", self.extra_columns.is_some()),
        ];
        for &(option, declared) in &line_options {
            problems.needs(option, declared, "a file with line ends", false);
        }
        for &(option, declared) in &length_options {
            problems.needs(option, declared, "a file with line ends or `rdw`", rdw.1);
        }
    }

    fn check_encoding(&self, encoding: &Encoding, problems: &mut Problems) {
        problems.needs("bom", self.bom, "UTF-8 or UTF-16", encoding.is_unicode());
        problems.exclude(("bom", self.bom), ("rdw", self.rdw.is_some()));
        if self.unit == WidthUnit::Chars && encoding.has_shifts() {
            let message = format!("shifts take width in {}, so it counts bytes", encoding.name());
            problems.add(&["unit", "encoding"], message);
        }
        if let Some(symbol) = &self.terminator
            && self.other_line_ends == Some(OtherLineEnds::Error)
            && encoding.is_other_than_line_end(symbol)
        {
            let message = "line ends are always text under a `terminator` that is no line end";
            problems.add(&["other_line_ends", "terminator"], message.into());
        }
        if let Some(symbol) = &self.write_terminator
            && encoding.is_other_than_line_end(symbol)
        {
            let message =
                "`write_terminator` must be a line end; declare any other as `terminator`";
            problems.add(&["write_terminator"], message.into());
        }
    }

    fn check_block(&self, encoding: &Encoding, problems: &mut Problems) {
        let Some(block) = &self.block else { return };
        problems.exclude(("block", true), ("page", self.page.is_some()));
        problems.exclude(("block", true), ("wrapped_lines", self.wrapped_lines > 0));
        let Some(fill) = problems.encode("block", &block.fill, encoding) else { return };
        let begins_with_fill =
            |symbol: &Symbol| symbol.bytes(encoding).is_ok_and(|bytes| bytes.starts_with(&fill));
        if fill.len() != encoding.unit_len() || encoding.begins_shift(fill[0]) {
            problems.add(&["block"], "the `fill` of a `block` must be one column wide".into());
        } else if self.row_ends(encoding).iter().any(|end| end.starts_with(&fill)) {
            problems.add(&["block"], "the `fill` of a `block` cannot be a line end".into());
        } else if self.comment.as_ref().is_some_and(begins_with_fill) {
            problems.add(
                &["block", "comment"],
                "the `fill` of a `block` cannot begin a `comment`".into(),
            );
        }
    }

    fn check_symbols(&self, encoding: &Encoding, problems: &mut Problems) {
        let symbols = self.symbols();
        let mut earlier: Vec<(&'static str, Cow<[u8]>)> = Vec::new();
        'symbols: for (option, symbol) in &symbols {
            let Some(bytes) = problems.encode(option, symbol, encoding) else { continue };
            if let Some(flaw) = flaw(option, *symbol, &bytes, encoding) {
                problems.add(&[option], format!("`{option}` {flaw}"));
                continue;
            } else if option.ends_with("terminator") {
                continue;
            }
            for end in self.row_end_symbols(encoding) {
                if overlaps(&bytes, &end.bytes(encoding).unwrap_or_default(), encoding) {
                    let message = format!("`{option}` {symbol} cannot be told from the terminator");
                    problems.add(&[option, "terminator"], message);
                    continue 'symbols;
                }
            }
            for (other, other_bytes) in &earlier {
                if must_differ(other, option) && overlaps(&bytes, other_bytes, encoding) {
                    let message = format!("`{option}` {symbol} cannot be told from the `{other}`");
                    problems.add(&[option, other], message);
                    continue 'symbols;
                }
            }
            earlier.push((option, bytes));
        }
    }
}

pub(super) fn flaw(
    option: &str,
    symbol: Symbol,
    bytes: &[u8],
    encoding: &Encoding,
) -> Option<&'static str> {
    let unprintable = |text: &str| text.chars().any(|c| !c.is_ascii() && c.is_control());
    let is_delimiter = option == "delimiter";
    match symbol {
        _ if bytes.is_empty() => Some("cannot be empty"),
        Symbol::Text("\0") | Symbol::Byte(0) if is_delimiter => {
            Some("cannot be NUL; for a line of one field, write `delimiter = false`")
        }
        Symbol::Text(text) if is_delimiter && bytes.len() > 1 && unprintable(text) => Some(
            "is an unprintable character of several bytes; for one raw byte, write it as `0x85`",
        ),
        Symbol::Byte(_) if encoding.unit_len() > 1 => Some("cannot be a raw byte in UTF-16"),
        _ if encoding.has_shifts() && bytes.iter().any(|&byte| encoding.begins_shift(byte)) => {
            Some("must be single-byte text in an encoding with shifts")
        }
        _ => None,
    }
}

fn must_differ(earlier: &str, later: &str) -> bool {
    match (earlier, later) {
        ("delimiter", later) => later != "delimiter",
        ("quote", later) => later != "quote_escape",
        ("escape", later) => later == "comment",
        _ => false,
    }
}

fn overlaps(first: &[u8], second: &[u8], encoding: &Encoding) -> bool {
    encoding.contains(first, second) || encoding.contains(second, first)
}
