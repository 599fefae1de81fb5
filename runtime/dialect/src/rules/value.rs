//! The rules for the value options, and for a column's shift state.

use super::{Problem, Problems};
use crate::{Encoding, FileOptions, ShiftState, Sign, Suits, Symbol, ValueOptions};

impl ValueOptions {
    /// The problems of these options in a file of that dialect, in a column of that width.
    pub fn problems(
        &self,
        dialect: &FileOptions,
        encoding: &Encoding,
        width: Option<usize>,
    ) -> Vec<Problem> {
        let mut problems = Problems::default();
        if self.has_any(Suits::Numbers) {
            self.check_numbers(&mut problems);
        }
        self.check_spellings(encoding, &mut problems);
        problems.exclude(("epoch", self.epoch.is_some()), ("format", self.format.is_some()));
        problems.exclude(
            ("text_formulas", self.text_formulas == Some(true)),
            ("escape_formulas", dialect.escape_formulas),
        );
        if matches!(self.first_year, Some(9901..)) {
            problems.add(&["first_year"], "`first_year` is at most 9900".into());
        }
        if dialect.fixed {
            self.check_fills(dialect, encoding, width, &mut problems);
        }
        self.check_null_tokens(dialect, encoding, width, &mut problems);
        problems.0
    }

    fn marks(&self) -> [(&'static str, Option<char>); 2] {
        [("decimal", self.decimal), ("thousands", self.thousands)]
    }

    fn check_numbers(&self, problems: &mut Problems) {
        if self.decimal.is_some() && self.decimal == self.thousands {
            problems.add(
                &["thousands", "decimal"],
                "`thousands` and `decimal` must be different marks".into(),
            );
        }
        let is_numeric = |c: char| c.is_ascii_digit() || "+-()".contains(c);
        for &(option, mark) in &self.marks() {
            if matches!(mark, Some(mark) if is_numeric(mark) || mark.is_alphabetic()) {
                problems
                    .add(&[option], format!("`{option}` cannot be a digit, a letter or a sign"));
            }
        }
        let is_mark = |sign: &str| matches!(sign.trim(), "" | "." | ",");
        for &(option, text) in &[("currency", self.currency), ("suffix", self.suffix)] {
            if matches!(text, Some(text) if is_mark(text) || text.contains(is_numeric)) {
                problems.add(
                    &[option],
                    format!(
                        "`{option}` cannot be blank or a decimal mark, or hold a digit or a sign"
                    ),
                );
            } else if self.is_percent() && matches!(text, Some(text) if text.contains('%')) {
                problems.add(
                    &[option, "percent"],
                    format!("`percent` supplies the `%`, so `{option}` cannot hold one"),
                );
            }
        }
        if let [Sign::Marks { negative, positive, .. }] = *self.signs() {
            let affixes = [self.currency.unwrap_or("%").trim(), self.suffix.unwrap_or("%").trim()];
            let is_unfit = |mark: &str| {
                mark.contains(|c: char| c.is_ascii_digit())
                    || matches!(mark.trim(), "." | ",")
                    || affixes.contains(&mark.trim())
            };
            if negative.trim().is_empty() || negative.trim() == positive.trim() {
                problems.add(
                    &["sign"],
                    "the `negative` mark cannot be blank, or the same as the `positive` one".into(),
                );
            } else if is_unfit(negative) || is_unfit(positive) {
                let message = "a `sign` cannot hold a digit, or be a decimal mark, `%`, the \
                               `currency` or the `suffix`";
                problems.add(&["sign"], message.into());
            }
        }
        problems.exclude(("decimals", self.decimals.is_some()), ("scale", self.scale.is_some()));
        for &(option, count) in &[("decimals", self.decimals), ("scale", self.scale)] {
            if matches!(count, Some(39..)) {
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
        if let [Sign::Marks { negative, positive, .. }] = *self.signs() {
            problems.encode("sign", &Symbol::Text(negative), encoding);
            problems.encode("sign", &Symbol::Text(positive), encoding);
        }
        let texts = [
            ("currency", self.currency),
            ("suffix", self.suffix),
            ("true_value", self.true_value),
            ("false_value", self.false_value),
        ];
        for &(option, text) in &texts {
            if let Some(text) = text {
                problems.encode(option, &Symbol::Text(text), encoding);
            }
        }
        for &(option, mark) in &self.marks() {
            if let Some(mark) = mark {
                problems.encode(option, &Symbol::Text(mark.encode_utf8(&mut [0; 4])), encoding);
            }
        }
    }

    fn check_fills(
        &self,
        dialect: &FileOptions,
        encoding: &Encoding,
        width: Option<usize>,
        problems: &mut Problems,
    ) {
        let mut check = |option, symbol: Symbol| {
            let Some(bytes) = problems.encode(option, &symbol, encoding) else { return };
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
        };
        for &pad in self.pad.unwrap_or_default() {
            check("pad", pad);
        }
        if let Some(pad) = self.filler_pad {
            check("filler_pad", pad);
        }
        for &null in self.null_chars() {
            check("null_char", null);
        }
        if self.null_chars().len() > 1 && self.repeat_null == Some(false) {
            let message = "a list as `null_char` implies `repeat_null`, which cannot be `false`";
            problems.add(&["repeat_null", "null_char"], message.into());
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
            let Some(bytes) = problems.encode("null", &token, encoding) else { continue };
            // A double-byte column stores no shifts.
            let length = encoding.width(encoding.without_shifts(&bytes), dialect.unit);
            if let Some(clash) = clash(&bytes, dialect, encoding) {
                problems.add(&["null"], format!("the null token {token} {clash}"));
            } else if let Some(width) = width.filter(|&width| length > width) {
                problems.add(&["null", "width"], too_wide("null", token, length, width));
            }
        }
    }
}

/// Why a null token could not be told from the structure of its row.
fn clash(token: &[u8], dialect: &FileOptions, encoding: &Encoding) -> Option<&'static str> {
    let holds_any = |symbols: &[Symbol]| {
        symbols.iter().any(|symbol| {
            matches!(symbol.bytes(encoding), Ok(bytes) if encoding.contains(token, &bytes))
        })
    };
    if token.is_empty() {
        None
    } else if holds_any(dialect.delimiters()) {
        Some("holds the delimiter")
    } else if holds_any(dialect.row_end_symbols(encoding)) {
        Some("holds a line end")
    } else if token.starts_with(&dialect.quote()?.bytes(encoding).ok()?) {
        Some("begins with the quote")
    } else {
        None
    }
}

fn too_wide(option: &str, symbol: Symbol, length: usize, width: usize) -> String {
    format!("`{option}` {symbol} is {length} wide, and its column only {width}")
}

impl ShiftState {
    /// Why a column of this state and width cannot exist in that encoding, if it cannot.
    pub fn problem(
        self,
        encoding: Option<&Encoding>,
        width: usize,
        is_by_picture: bool,
    ) -> Option<String> {
        if let Some(encoding) = encoding.filter(|encoding| !encoding.has_double_bytes()) {
            let name = encoding.name();
            return Some(match is_by_picture {
                true => format!(
                    "a picture of `G` or `N` needs a double-byte encoding, and {name} is none; \
                     if the column holds UTF-16, its picture is `N(n) NATIONAL`"
                ),
                false => format!("`shift_state` needs a double-byte encoding, and {name} is none"),
            });
        }
        (self == ShiftState::Out && width % 2 == 1)
            .then(|| format!("a column of double-byte characters needs an even width, not {width}"))
    }
}
