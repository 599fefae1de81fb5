//! The rules between options. The derive turns a problem into a compile error at the option's
//! token, and the runtime into an error when a file is opened.

use crate::{
    Choice, Encoding, FileOptions, HeaderMode, ShiftState, Symbol, ValueOptions, WidthUnit,
};

const MOST_LINES: usize = i32::MAX as usize;

#[derive(Debug)]
pub struct Problem {
    /// The options involved, the likelier culprit first.
    pub options: Vec<&'static str>,
    pub message: String,
}

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, options: &[&'static str], message: String) {
        if !self.0.iter().any(|known| known.options[0] == options[0]) {
            self.0.push(Problem { options: options.to_vec(), message });
        }
    }

    fn needs(&mut self, option: &'static str, declared: bool, what: &str, present: bool) {
        if declared && !present {
            self.add(&[option], format!("`{option}` needs {what}"));
        }
    }

    fn exclude(&mut self, first: (&'static str, bool), second: (&'static str, bool)) {
        if first.1 && second.1 {
            let message = format!("`{}` and `{}` exclude each other", first.0, second.0);
            self.add(&[first.0, second.0], message);
        }
    }

    fn encode(&mut self, option: &'static str, symbol: Symbol, page: &Encoding) -> Option<Vec<u8>> {
        let encoded = symbol.encode(page);
        if let Err(missing) = encoded {
            let message = format!("`{option}` holds {missing:?}, which {} lacks", page.name());
            self.add(&[option, "encoding"], message);
        }
        encoded.ok()
    }
}

impl FileOptions<'_> {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems::default();
        self.check_companions(&mut problems);
        self.check_framing(&mut problems);
        match self.find_encoding() {
            Ok(encoding) => {
                self.check_encoding(&encoding, &mut problems);
                self.check_symbols(&encoding, &mut problems);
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
        let quoting =
            matches!(self.quote_style, crate::QuoteStyle::Text | crate::QuoteStyle::Always);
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
        for (option, _) in counts.into_iter().filter(|&(_, count)| count > MOST_LINES) {
            problems.add(&[option], format!("`{option}` is at most {MOST_LINES}"));
        }
        if self.page.is_some_and(|page| page.records == 0) {
            problems.add(&["page"], "`page` needs `records` of 1 or more".into());
        }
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
            ("keep_empty_rows", self.keep_empty_rows),
        ];
        let length_options = [
            ("line_sequential", self.line_sequential),
            ("missing_columns", self.missing_columns.is_some()),
            ("extra_columns", self.extra_columns.is_some()),
        ];
        for (option, declared) in line_options {
            problems.needs(option, declared, "a file with line ends", false);
        }
        for (option, declared) in length_options {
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
        if let Some(symbol) = self.write_terminator
            && symbol.encode(encoding).is_ok_and(|bytes| !encoding.line_ends().contains(&bytes))
        {
            let message =
                "`write_terminator` must be a line end; declare any other as `terminator`";
            problems.add(&["write_terminator"], message.into());
        }
    }

    fn check_symbols(&self, encoding: &Encoding, problems: &mut Problems) {
        let mut earlier: Vec<(&'static str, Vec<u8>)> = Vec::new();
        let row_ends = self.row_ends(encoding);
        for (option, symbol) in self.symbols() {
            let Some(bytes) = problems.encode(option, symbol, encoding) else { continue };
            if let Some(flaw) = flaw(option, symbol, &bytes, encoding) {
                problems.add(&[option], format!("`{option}` {flaw}"));
            } else if option.ends_with("terminator") {
                continue;
            } else if row_ends.iter().any(|end| overlaps(&bytes, end, encoding)) {
                let message = format!("`{option}` {symbol} cannot be told from the terminator");
                problems.add(&[option, "terminator"], message);
            } else if let Some((other, _)) = earlier.iter().find(|(other, other_bytes)| {
                must_differ(other, option) && overlaps(&bytes, other_bytes, encoding)
            }) {
                let message = format!("`{option}` {symbol} cannot be told from the `{other}`");
                problems.add(&[option, other], message);
            } else {
                earlier.push((option, bytes));
            }
        }
    }

    /// Every byte sequence that closes a row, the longest first. When the declared terminator is a
    /// line end, the other kinds close a row too, which is then an error.
    pub fn row_ends(&self, encoding: &Encoding) -> Vec<Vec<u8>> {
        let line_ends = encoding.line_ends();
        match self.terminator.and_then(|symbol| symbol.encode(encoding).ok()) {
            _ if !self.has_lines() => Vec::new(),
            Some(bytes) if !line_ends.contains(&bytes) => vec![bytes],
            _ => line_ends,
        }
    }
}

fn flaw(option: &str, symbol: Symbol, bytes: &[u8], encoding: &Encoding) -> Option<&'static str> {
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
        _ if bytes.iter().any(|&byte| encoding.begins_shift(byte)) => {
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

impl ValueOptions {
    /// The problems of these options in a file of that dialect, in a column of that width.
    pub fn problems(
        &self,
        dialect: &FileOptions,
        encoding: &Encoding,
        width: Option<usize>,
    ) -> Vec<Problem> {
        let mut problems = Problems::default();
        self.check_numbers(&mut problems);
        self.check_spellings(encoding, &mut problems);
        if dialect.fixed {
            self.check_fills(dialect, encoding, width, &mut problems);
        }
        self.check_null_tokens(dialect, encoding, width, &mut problems);
        problems.0
    }

    fn check_numbers(&self, problems: &mut Problems) {
        if self.decimal.is_some() && self.decimal == self.thousands {
            problems.add(
                &["thousands", "decimal"],
                "`thousands` and `decimal` must be different marks".into(),
            );
        }
        let is_numeric = |c: char| c.is_ascii_digit() || "+-()".contains(c);
        for (option, mark) in [("decimal", self.decimal), ("thousands", self.thousands)] {
            if mark.is_some_and(|mark| is_numeric(mark) || mark.is_alphabetic()) {
                problems
                    .add(&[option], format!("`{option}` cannot be a digit, a letter or a sign"));
            }
        }
        let is_mark = |sign: &str| matches!(sign.trim(), "" | "." | ",");
        if self.currency.is_some_and(|sign| is_mark(sign) || sign.contains(is_numeric)) {
            let message = "`currency` cannot be blank or a decimal mark, or hold a digit or a sign";
            problems.add(&["currency"], message.into());
        }
        problems.exclude(("decimals", self.decimals.is_some()), ("scale", self.scale.is_some()));
        for (option, count) in [("decimals", self.decimals), ("scale", self.scale)] {
            if count.is_some_and(|count| count > 38) {
                problems.add(&[option], format!("`{option}` is at most 38"));
            }
        }
    }

    fn check_spellings(&self, encoding: &Encoding, problems: &mut Problems) {
        if self.true_value.is_some()
            && self.true_value.map(str::trim) == self.false_value.map(str::trim)
        {
            problems.add(
                &["false_value", "true_value"],
                "`false_value` and `true_value` must differ".into(),
            );
        }
        let texts = [
            ("currency", self.currency),
            ("true_value", self.true_value),
            ("false_value", self.false_value),
        ];
        for (option, text) in texts {
            text.and_then(|text| problems.encode(option, Symbol::Text(text), encoding));
        }
        for (option, mark) in [("decimal", self.decimal), ("thousands", self.thousands)] {
            mark.and_then(|mark| {
                problems.encode(option, Symbol::Text(&mark.to_string()), encoding)
            });
        }
    }

    fn check_fills(
        &self,
        dialect: &FileOptions,
        encoding: &Encoding,
        width: Option<usize>,
        problems: &mut Problems,
    ) {
        let pads = self.pad.unwrap_or_default().iter().map(|&pad| ("pad", pad));
        let fills = pads
            .chain(self.filler_pad.map(|pad| ("filler_pad", pad)))
            .chain(self.null_char.map(|null| ("null_char", null)));
        for (option, symbol) in fills {
            let Some(bytes) = problems.encode(option, symbol, encoding) else { continue };
            let length = encoding.width(encoding.without_shifts(&bytes), dialect.unit);
            if matches!(symbol, Symbol::Text(text) if text.chars().count() != 1) {
                problems.add(&[option], format!("`{option}` must be one character or one byte"));
            } else if bytes.len() < encoding.unit_len() {
                problems.add(&[option], format!("`{option}` cannot be a raw byte in UTF-16"));
            } else if option == "filler_pad" && length > 1 {
                problems.add(&[option], "`filler_pad` must be one column wide".into());
            } else if let Some(width) = width.filter(|&width| length > width) {
                problems.add(&[option, "width"], too_wide(option, symbol, length, width));
            }
        }
    }

    fn check_null_tokens(
        &self,
        dialect: &FileOptions,
        encoding: &Encoding,
        width: Option<usize>,
        problems: &mut Problems,
    ) {
        for &token in self.null.unwrap_or_default() {
            let token = Symbol::Text(token);
            let Some(bytes) = problems.encode("null", token, encoding) else { continue };
            let delimiters = dialect.delimiters().iter().filter_map(|d| d.encode(encoding).ok());
            let quote = dialect.quote().and_then(|quote| quote.encode(encoding).ok());
            let clash = (delimiters.map(|bytes| ("holds the delimiter", bytes)))
                .chain(dialect.row_ends(encoding).into_iter().map(|end| ("holds a line end", end)))
                .find(|(_, symbol)| encoding.contains(&bytes, symbol))
                .or(quote
                    .filter(|quote| bytes.starts_with(quote))
                    .map(|q| ("begins with the quote", q)));
            // A double-byte column stores no shifts.
            let length = encoding.width(encoding.without_shifts(&bytes), dialect.unit);
            if let Some((clash, _)) = clash {
                problems.add(&["null"], format!("the null token {token} {clash}"));
            } else if let Some(width) = width.filter(|&width| length > width) {
                problems.add(&["null", "width"], too_wide("null", token, length, width));
            }
        }
    }
}

fn too_wide(option: &str, symbol: Symbol, length: usize, width: usize) -> String {
    format!("`{option}` {symbol} is {length} wide, and its column only {width}")
}

impl ShiftState {
    /// Why a column of this state and width cannot exist in that encoding, if it cannot.
    pub fn problem(self, encoding: Option<&Encoding>, width: usize) -> Option<String> {
        if let Some(encoding) = encoding.filter(|encoding| !encoding.has_double_bytes()) {
            let name = encoding.name();
            return Some(format!("`shift_state` needs a double-byte encoding, and {name} is none"));
        }
        (self == ShiftState::Out && width % 2 == 1)
            .then(|| format!("a column of double-byte characters needs an even width, not {width}"))
    }
}
