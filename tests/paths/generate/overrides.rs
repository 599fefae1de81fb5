//! The options of one round that are set at run time, which multiply each declaration.

use super::Choose;
use crate::harness::Declaration;
use fastrand::Rng;
use flatfile::{FlatFile, Options, QuoteStyle, Symbol};

const DELIMITERS: &[&str] = &[
    ";", "|", "\t", "|", " ", "||", "::", "~|", "|~|", "|||", ", ", "§", "¦¦", "、", ".", "-", "e",
];
const ENCODINGS: &[&str] =
    &["utf-16le", "utf-16be", "windows-1252", "shift_jis", "ibm037", "latin1", "ascii"];

/// An empty quote or escape stands for `false`.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub delimiter: Option<&'static str>,
    pub quote: Option<&'static str>,
    pub escape: Option<&'static str>,
    pub terminator: Option<&'static str>,
    pub encoding: Option<&'static str>,
    pub quote_style: Option<QuoteStyle>,
    pub limit: Option<Limit>,
    pub has_rejects: bool,
}

/// What makes a reader take less than the whole file.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    SkipRows(usize),
    FooterRows(usize),
    Records(u64),
    Errors(u64),
    RecordBytes(usize),
}

fn sometimes<T: Copy>(rng: &mut Rng, chances: u32, items: &[T]) -> Option<T> {
    rng.one_in(chances).then(|| rng.pick(items))
}

impl Overrides {
    pub fn draw(declaration: &Declaration, rng: &mut Rng) -> Overrides {
        let common = Overrides {
            encoding: sometimes(rng, 2, ENCODINGS),
            terminator: sometimes(rng, 4, &["\n", "\r\n", "\r", "\x1E", "<>", "~~", ""]),
            ..Overrides::default()
        };
        if declaration.layout.is_fixed() {
            return common;
        }
        let styles = [QuoteStyle::Needed, QuoteStyle::Text, QuoteStyle::Always, QuoteStyle::Never];
        Overrides {
            delimiter: sometimes(rng, 2, DELIMITERS),
            quote: sometimes(rng, 5, &["'", "'", "", "^^", "«"]),
            escape: sometimes(rng, 4, &["\\", "\\", "\\", "^", "%%", ""]),
            quote_style: sometimes(rng, 2, &styles),
            ..common
        }
    }

    pub fn draw_limits(&mut self, rng: &mut Rng) {
        let limits = [
            Limit::SkipRows(rng.usize(1..3)),
            Limit::FooterRows(rng.usize(1..3)),
            Limit::Records(rng.u64(2..20)),
            Limit::Errors(rng.u64(..8)),
            Limit::RecordBytes(rng.usize(20..200)),
        ];
        self.limit = sometimes(rng, 2, &limits);
        self.has_rejects = rng.one_in(4);
    }

    pub fn apply<'h, T: FlatFile>(&self, mut options: Options<'h, T>) -> Options<'h, T> {
        if let Some(delimiter) = self.delimiter {
            options = options.delimiter(symbol(delimiter));
        }
        if let Some(quote) = self.quote {
            options = options.quote(symbol(quote));
        }
        if let Some(escape) = self.escape {
            options = options.escape(symbol(escape));
        }
        if let Some(terminator) = self.terminator {
            options = options.terminator(terminator);
        }
        if let Some(encoding) = self.encoding {
            options = options.encoding(encoding);
        }
        match self.quote_style {
            Some(style) => options.quote_style(style),
            None => options,
        }
    }

    pub fn apply_to_reading<'h, T: FlatFile>(&self, options: Options<'h, T>) -> Options<'h, T> {
        match self.limit {
            None => options,
            Some(Limit::SkipRows(count)) => options.skip_rows(count),
            Some(Limit::FooterRows(count)) => options.footer_rows(count),
            Some(Limit::Records(count)) => options.limit(count),
            Some(Limit::Errors(count)) => options.max_errors(count),
            Some(Limit::RecordBytes(bytes)) => options.max_record_bytes(bytes),
        }
    }
}

fn symbol(text: &str) -> Symbol {
    if text.is_empty() { false.into() } else { text.into() }
}
