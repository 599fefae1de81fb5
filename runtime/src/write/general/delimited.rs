//! Rendering a delimited row with whatever quotes and escapes it takes.

use super::draft::{DraftValue, encode};
use crate::Result;
use crate::column::delimited::cell::{SEQUENCES, is_formula};
use crate::column::delimited::split::split;
use crate::layout::{Kind, ResolvedField};
use crate::plan::{Plan, begins_with};
use flatfile_dialect::{QuoteStyle, Shift};

/// The ways to protect a row, in the order that they are tried until one reads back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::write) enum Manner {
    Preferred,
    /// For a row whose fields are harmless alone, but not side by side or at its start.
    AllQuoted,
    Escaped,
}

pub(in crate::write) const MANNERS: [Manner; 3] =
    [Manner::Preferred, Manner::AllQuoted, Manner::Escaped];

pub(in crate::write) struct Renderer<'r> {
    plan: &'r Plan,
    manner: Manner,
    row: &'r mut Vec<u8>,
    /// The value at hand, encoded.
    value: &'r mut Vec<u8>,
    columns: usize,
}

impl<'r> Renderer<'r> {
    pub fn new(
        plan: &'r Plan,
        manner: Manner,
        row: &'r mut Vec<u8>,
        value: &'r mut Vec<u8>,
    ) -> Self {
        row.clear();
        Renderer { plan, manner, row, value, columns: 0 }
    }

    /// Steps over empty columns to this one.
    fn move_to(&mut self, position: usize) {
        for _ in self.columns.max(1)..=position {
            self.row.extend(&self.plan.symbols.written_delimiter);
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

    pub fn put(&mut self, position: usize, piece: DraftValue<'_>) -> Result<()> {
        let (Plan { symbols, encoding, dialect, .. }, field) = (self.plan, piece.field);
        self.move_to(position);
        if piece.is_null {
            return encode(field.options.null_tokens()[0], encoding, self.row);
        }
        self.value.clear();
        if field.escapes_formulas && is_formula(piece.text) {
            encode("'", encoding, self.value)?;
        }
        if field.wraps_text {
            encode(&format!("=\"{}\"", piece.text.replace('"', "\"\"")), encoding, self.value)?;
            if self.may_leave_formula_bare(field) {
                self.row.extend_from_slice(self.value);
                return Ok(());
            }
        } else {
            encode(piece.text, encoding, self.value)?;
        }
        for escape in [&symbols.escape, &symbols.escape_escape, &symbols.written_quote_escape] {
            encoding.make_way_for(escape.as_deref().unwrap_or_default(), self.value);
        }
        self.value.extend_from_slice(piece.bytes);

        let trimmed =
            if field.ignores_blanks() { piece.text.trim_matches([' ', '\t']) } else { piece.text };
        let is_word = [trimmed.as_bytes(), piece.text.as_bytes(), piece.bytes]
            .into_iter()
            .any(|word| field.is_null_word(word) && !field.wraps_text);
        let is_comment = position == 0 && symbols.begins_comment(self.value);
        let is_nullable = field.is_nullable();
        let is_empty_null =
            self.value.is_empty() && is_nullable && field.is_empty_null && field.kind.is_verbatim();
        let loses_blanks = field.kind.is_verbatim()
            && field.ignores_blanks()
            && symbols.trim(self.value).len() < self.value.len();
        let would_vanish = symbols.splits_at_blanks && self.value.is_empty();
        // Nothing can keep this escape from acting on the delimiter after it.
        let ends_in_escape = dialect.escape_only_delimiters
            && symbols.escape.as_ref().is_some_and(|escape| self.value.ends_with(escape));
        let style = field.options.quote_style.unwrap_or(dialect.quote_style);
        let is_bare_remainder = field.decl.takes_remainder
            && symbols.escape.is_none()
            && symbols.quote_len(symbols.trim(self.value)).is_none()
            && self.plan.lines.count_ends(self.value) == 0;
        let is_quoted = symbols.quote.is_some()
            && match (style, self.manner) {
                (QuoteStyle::Never, _) | (_, Manner::Escaped) => false,
                (QuoteStyle::Always, _) | (_, Manner::AllQuoted) => true,
                (QuoteStyle::Text, _) if field.kind.is_textual() || field.kind == Kind::Bytes => {
                    true
                }
                _ if would_vanish || ends_in_escape => true,
                _ => {
                    is_word
                        || is_comment
                        || is_empty_null
                        || loses_blanks
                        || (!is_bare_remainder && self.has_structure())
                }
            };
        if dialect.keep_escapes && !is_word && self.put_as_it_stands(is_quoted) {
            return Ok(());
        }
        let quote = symbols.quote.as_deref().filter(|_| is_quoted).unwrap_or_default();
        self.row.extend(quote);
        let is_protected =
            symbols.broad_escape().is_none_or(|escape| self.value.starts_with(escape));
        if !is_quoted && !is_protected && (is_word || is_comment) {
            self.row.extend(symbols.escape.iter().flatten());
        }
        self.put_escaped(is_quoted);
        self.row.extend(quote);
        Ok(())
    }

    /// The quotes of a text formula stand within its column, where they need no protection.
    fn may_leave_formula_bare(&self, field: &ResolvedField) -> bool {
        let Plan { symbols, lines, encoding, dialect, .. } = self.plan;
        let style = field.options.quote_style.unwrap_or(dialect.quote_style);
        let mut structure = symbols.delimiters.iter().chain(&lines.ends).chain(&symbols.escape);
        self.manner == Manner::Preferred
            && matches!(style, QuoteStyle::Needed | QuoteStyle::Never)
            && symbols.quote.as_ref().is_none_or(|quote| {
                *quote == encoding.spell("\"") || !encoding.contains(self.value, quote)
            })
            && !structure.any(|symbol| encoding.contains(self.value, symbol))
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
            // A quote that nothing can escape is data only outside quotes.
            let quote = symbols.quote_len(rest).filter(|_| symbols.written_quote_escape.is_some());
            if !is_spelt && symbols.delimiter_len(rest).or(quote).or(lines.end_len(rest)).is_some()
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
        // Quotes that are wanted only for the symbols in the value may prove needless.
        let may_be_bare =
            !wants_quotes || (self.manner != Manner::AllQuoted && self.has_structure());
        let quote = self.plan.symbols.quote.as_deref().unwrap_or_default();
        (may_be_bare && self.put_between(&[])) || (wants_quotes && self.put_between(quote))
    }

    /// Puts the value between these quotes, if it is then one whole field.
    fn put_between(&mut self, quote: &[u8]) -> bool {
        let (mut cells, end) = (Vec::new(), self.value.len() + 2 * quote.len());
        let line = [quote, self.value, quote, &self.plan.lines.written].concat();
        let outcome = split(self.plan, &line, 0, true, &mut cells);
        let is_whole = matches!(outcome, Some((line, None)) if line.end == end)
            && matches!(cells[..], [cell] if cell.range() == (quote.len()..end - quote.len()));
        if is_whole {
            self.row.extend(&line[..end]);
        }
        is_whole
    }

    fn put_escaped(&mut self, is_quoted: bool) {
        let Plan { symbols, encoding, dialect, .. } = self.plan;
        let (mut at, mut shift) = (0, Shift::Initial);
        loop {
            let candidate = match dialect.escape_sequences {
                true => at,
                false => symbols.next_candidate(self.value, at, &mut shift),
            };
            self.row.extend_from_slice(&self.value[at..candidate]);
            let rest = &self.value[candidate..];
            if rest.is_empty() {
                return;
            }
            let shows_symbols = shift.shows_symbols() && !shift.disguises(rest[0]);
            if dialect.escape_sequences
                && shows_symbols
                && let Some(letter) = self.sequence(rest)
            {
                self.row.extend(symbols.escape.iter().flatten().chain(&encoding.spell(letter)));
                at = candidate + encoding.unit_len();
                continue;
            }
            let symbol = symbol_to_escape(self.plan, rest, is_quoted).filter(|_| shows_symbols);
            let (len, escape) = symbol.unwrap_or_else(|| (encoding.step(rest, &mut shift), &None));
            self.row.extend(escape.iter().flatten().chain(&rest[..len]));
            at = candidate + len;
        }
    }
}

/// The length of the symbol that `rest` begins with if it would act there, and what makes it data.
fn symbol_to_escape<'p>(
    plan: &'p Plan,
    rest: &[u8],
    is_quoted: bool,
) -> Option<(usize, &'p Option<Vec<u8>>)> {
    let Plan { symbols, lines, dialect, .. } = plan;
    let broad_escape = if dialect.escape_only_delimiters { &None } else { &symbols.escape };
    if let Some(len) = symbols.quote_len(rest) {
        return Some((len, if is_quoted { &symbols.written_quote_escape } else { broad_escape }));
    } else if let Some(escape) = symbols.escape.as_ref().filter(|escape| begins_with(rest, escape))
    {
        return Some((escape.len(), &symbols.escape_escape));
    }
    if let Some(len) = symbols.delimiter_len(rest).filter(|_| !is_quoted) {
        return Some((len, &symbols.escape));
    }
    let line_end = lines.end_len(rest).filter(|_| !is_quoted || !dialect.multiline);
    Some((line_end?, broad_escape))
}
