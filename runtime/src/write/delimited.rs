//! Rendering a delimited row with whatever quotes and escapes it takes.

use super::draft::{Piece, encode};
use crate::Result;
use crate::fields::cell::{SEQUENCES, is_formula};
use crate::fields::split::split;
use crate::layout::Kind;
use crate::plan::{Plan, begins_with};
use flatfile_dialect::{QuoteStyle, Shift};

/// The ways to protect a row, in the order that they are tried until one reads back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Preferred,
    /// For a row whose fields are harmless alone, but not side by side or at its start.
    AllQuoted,
    Escaped,
}

pub(super) const MANNERS: [Manner; 3] = [Manner::Preferred, Manner::AllQuoted, Manner::Escaped];

pub(super) struct Renderer<'r> {
    pub plan: &'r Plan,
    pub manner: Manner,
    pub row: &'r mut Vec<u8>,
    pub value: &'r mut Vec<u8>,
    pub columns: usize,
}

impl Renderer<'_> {
    /// Steps over empty columns to this one.
    pub fn move_to(&mut self, position: usize) {
        for column in self.columns..=position {
            self.row.extend(if column > 0 {
                &self.plan.symbols.written_delimiter[..]
            } else {
                &[]
            });
        }
        self.columns = self.columns.max(position + 1);
    }

    pub fn finish(mut self, length: usize) {
        if let Some(last) =
            (length + usize::from(self.plan.dialect.trailing_delimiter)).checked_sub(1)
        {
            self.move_to(last);
        }
    }

    pub fn put(&mut self, position: usize, piece: Piece<'_>) -> Result<()> {
        let (Plan { symbols, encoding, dialect, .. }, spec) = (self.plan, piece.spec);
        self.move_to(position);
        if piece.is_null {
            return encode(spec.style.null_tokens()[0], encoding, self.row);
        }
        self.value.clear();
        encode(
            if spec.escapes_formulas && is_formula(piece.text) { "'" } else { "" },
            encoding,
            self.value,
        )?;
        encode(piece.text, encoding, self.value)?;
        self.value.extend_from_slice(piece.bytes);

        let trimmed =
            if spec.ignores_blanks() { piece.text.trim_matches([' ', '\t']) } else { piece.text };
        let is_word = [trimmed.as_bytes(), piece.text.as_bytes(), piece.bytes]
            .into_iter()
            .any(|word| spec.is_null_word(word));
        let is_comment = position == 0 && symbols.begins_comment(self.value);
        let is_nullable = spec.is_optional || spec.member.has_default;
        let is_empty_null =
            self.value.is_empty() && is_nullable && spec.is_empty_null && spec.kind.is_verbatim();
        let loses_blanks = spec.kind.is_verbatim()
            && spec.ignores_blanks()
            && symbols.trim(self.value).len() < self.value.len();
        let style = spec.style.quote_style.unwrap_or(dialect.quote_style);
        let is_quoted = symbols.quote.is_some()
            && match (style, self.manner) {
                (QuoteStyle::Never, _) | (_, Manner::Escaped) => false,
                (QuoteStyle::Always, _) | (_, Manner::AllQuoted) => true,
                (QuoteStyle::Text, _) if spec.kind.is_textual() || spec.kind == Kind::Bytes => true,
                _ => is_word || is_comment || is_empty_null || loses_blanks || self.has_structure(),
            };
        if dialect.keep_escapes && !is_word && self.put_as_it_stands(is_quoted) {
            return Ok(());
        }
        let quote = symbols.quote.as_deref().filter(|_| is_quoted).unwrap_or_default();
        self.row.extend(quote);
        let is_protected =
            symbols.escape.as_ref().is_none_or(|escape| self.value.starts_with(escape));
        if !is_quoted && !is_protected && (is_word || is_comment) {
            self.row.extend(symbols.escape.iter().flatten());
        }
        self.put_escaped(is_quoted);
        self.row.extend(quote);
        Ok(())
    }

    /// Whether the value holds a delimiter, a quote, or a line end that is not spelt out.
    fn has_structure(&self) -> bool {
        let Plan { symbols, lines, encoding, dialect, .. } = self.plan;
        let (mut at, mut shift) = (0, Shift::Initial);
        loop {
            at = symbols.next_candidate(self.value, at, &mut shift);
            let rest = &self.value[at..];
            if rest.is_empty() {
                return false;
            }
            let is_spelt = dialect.escape_sequences && self.sequence(rest).is_some();
            if !is_spelt
                && symbols
                    .delimiter_len(rest)
                    .or(symbols.quote_len(rest))
                    .or(lines.end_len(rest))
                    .is_some()
            {
                return true;
            }
            at += encoding.step(rest, &mut shift);
        }
    }

    /// The letter that spells the line end or tab which `rest` begins with.
    fn sequence(&self, rest: &[u8]) -> Option<&'static str> {
        let is_control = rest.iter().take(self.plan.encoding.unit_len()).all(|&byte| byte < 0x40)
            && rest[0] != b' ';
        let mut written = SEQUENCES[..3].iter().filter(|_| is_control);
        written
            .find(|(_, spelt)| begins_with(rest, &self.plan.encoding.spell(spelt)))
            .map(|(letter, _)| *letter)
    }

    /// Under `keep_escapes` a value brings its own escapes. Says whether they are enough.
    fn put_as_it_stands(&mut self, wants_quotes: bool) -> bool {
        let (start, symbols) = (self.row.len(), &self.plan.symbols);
        let quote = symbols.quote.as_deref().unwrap_or_default();
        let needs_quotes =
            wants_quotes && (self.manner == Manner::AllQuoted || !self.has_structure());
        for quote in
            [&[], quote].into_iter().skip(needs_quotes.into()).take(1 + usize::from(wants_quotes))
        {
            self.row.extend([quote, self.value, quote, &self.plan.lines.written].concat());
            let (mut cells, end) = (Vec::new(), self.row.len() - self.plan.lines.written.len());
            let is_whole = matches!(split(self.plan, self.row, start, true, &mut cells), Some((line, None)) if line.end == end);
            if is_whole
                && matches!(cells[..], [cell] if cell.range() == (start + quote.len()..end - quote.len()))
            {
                self.row.truncate(end);
                return true;
            }
            self.row.truncate(start);
        }
        false
    }

    fn put_escaped(&mut self, is_quoted: bool) {
        let Plan { symbols, lines, encoding, dialect, .. } = self.plan;
        let (mut at, mut shift) = (0, Shift::Initial);
        while at < self.value.len() {
            let candidate = if dialect.escape_sequences {
                at
            } else {
                symbols.next_candidate(self.value, at, &mut shift)
            };
            self.row.extend_from_slice(&self.value[at..candidate]);
            let rest = &self.value[candidate..];
            let symbol =
                rest.get(..if shift.shows_symbols() { rest.len() } else { 0 }).unwrap_or_default();
            let own_escape =
                symbols.escape.as_ref().filter(|escape| begins_with(symbol, escape)).map(Vec::len);
            let line_end = lines.end_len(symbol).filter(|_| !is_quoted || !dialect.multiline);
            let separator = symbols.delimiter_len(symbol).filter(|_| !is_quoted).or(line_end);
            let (escape, len) = match (symbols.quote_len(symbol), own_escape, separator) {
                _ if rest.is_empty() => return,
                _ if dialect.escape_sequences
                    && !symbol.is_empty()
                    && self.sequence(rest).is_some() =>
                {
                    let letter = encoding.spell(self.sequence(rest).unwrap_or_default());
                    self.row.extend(symbols.escape.iter().flatten().chain(&letter));
                    at = candidate + encoding.unit_len();
                    continue;
                }
                (Some(len), ..) => {
                    (if is_quoted { &symbols.written_quote_escape } else { &symbols.escape }, len)
                }
                (_, Some(len), _) => (&symbols.escape_escape, len),
                (.., Some(len)) => (&symbols.escape, len),
                _ => (&None, encoding.step(rest, &mut shift)),
            };
            self.row.extend(escape.iter().flatten().chain(&rest[..len]));
            at = candidate + len;
        }
    }
}
