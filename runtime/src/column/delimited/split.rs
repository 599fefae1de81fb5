//! The general splitter. It takes every delimited dialect, and defines the right answer.

use crate::plan::{Line, Plan};
use flatfile_dialect::Shift;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Inside any quotes.
    pub start: u32,
    pub end: u32,
    pub is_quoted: bool,
    pub may_have_escapes: bool,
    pub shift: Shift,
}

impl Cell {
    #[inline]
    pub fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) enum BadQuote {
    /// Holds the quote's offset.
    Unclosed(usize),
    /// Holds the offset of the text after the closing quote.
    TextAfter(usize),
}

/// Adds the cells of the row that begins at `start`, unless the row is not all there.
pub(crate) fn split(
    plan: &Plan,
    bytes: &[u8],
    start: usize,
    is_closed: bool,
    cells: &mut Vec<Cell>,
) -> Option<(Line, Option<BadQuote>)> {
    let first = cells.len();
    let mut splitter = Splitter::new(plan, bytes, start, plan.dialect.loose_quotes);
    let fault = splitter.cells(cells).err();
    let at = splitter.at;
    let line = plan
        .lines
        .next(bytes, at, is_closed)
        .or(is_closed.then_some(Line { end: bytes.len(), next: bytes.len() }));
    if line.is_none() {
        cells.truncate(first);
    }
    Some((line?, fault))
}

/// How many cells a row would have under `loose_quotes`, if its quotes would then be sound.
pub(crate) fn loose_length(plan: &Plan, row: &[u8]) -> Option<usize> {
    let (mut splitter, mut cells) = (Splitter::new(plan, row, 0, true), Vec::new());
    splitter.cells(&mut cells).ok()?;
    (splitter.at == row.len()).then_some(cells.len())
}

struct Splitter<'s> {
    plan: &'s Plan,
    bytes: &'s [u8],
    at: usize,
    shift: Shift,
    has_loose_quotes: bool,
}

impl<'s> Splitter<'s> {
    fn new(plan: &'s Plan, bytes: &'s [u8], start: usize, has_loose_quotes: bool) -> Self {
        let at = plan.symbols.skip_indent(bytes, start);
        Splitter { plan, bytes, at, shift: Shift::Initial, has_loose_quotes }
    }

    /// Whether a quote within quotes, which ends at this offset, is text.
    fn is_loose_quote(&self, end: usize) -> bool {
        let Plan { symbols, lines, .. } = self.plan;
        if !self.has_loose_quotes || symbols.quote_len(&self.bytes[end..]).is_some() {
            return false;
        }
        let next = &self.bytes[symbols.skip_blanks(self.bytes, end)..];
        !next.is_empty() && symbols.delimiter_len(next).or(lines.end_len(next)).is_none()
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    fn is_at_row_end(&self) -> bool {
        self.rest().is_empty() || self.plan.lines.end_len(self.rest()).is_some()
    }

    /// Stops at the row's end or at its fault.
    fn cells(&mut self, cells: &mut Vec<Cell>) -> Result<(), BadQuote> {
        let (symbols, first) = (&self.plan.symbols, cells.len());
        loop {
            if self.plan.has_remainder
                && let Some(cell) = self.remainder(&cells[first..])
            {
                cells.push(cell);
                return Ok(());
            }
            let opening = symbols.skip_blanks(self.bytes, self.at);
            let quote_len = symbols.quote_len(&self.bytes[opening..]);
            self.at = quote_len.map_or(self.at, |len| opening + len);
            cells.push(self.cell(quote_len.is_some()));
            if let Some(len) = quote_len {
                symbols.quote_len(self.rest()).ok_or(BadQuote::Unclosed(opening))?;
                self.at = symbols.skip_blanks(self.bytes, self.at + len);
            }
            if self.is_at_row_end() {
                return Ok(());
            }
            self.at += symbols.delimiter_len(self.rest()).ok_or(BadQuote::TextAfter(self.at))?;
            if self.plan.dialect.merge_delimiters || symbols.splits_at_blanks {
                self.at = symbols.skip_delimiters(self.bytes, self.at);
                if symbols.splits_at_blanks && self.is_at_row_end() {
                    return Ok(());
                }
            }
        }
    }

    /// The rest of the line, if a field takes it after these cells and it is not one quoted column.
    fn remainder(&mut self, earlier: &[Cell]) -> Option<Cell> {
        let (Plan { symbols, lines, .. }, bytes) = (self.plan, self.bytes);
        if !self.plan.is_remainder(earlier.len(), &|at| Some(&bytes[earlier.get(at)?.range()])) {
            return None;
        }
        let opening = symbols.skip_blanks(bytes, self.at);
        if let Some(len) = symbols.quote_len(&bytes[opening..]) {
            let mut trial = Splitter { at: opening + len, ..*self };
            let inside = trial.cell(true).range();
            trial.at = symbols.skip_blanks(bytes, trial.at + symbols.quote_len(trial.rest())?);
            if trial.is_at_row_end() || lines.count_ends(&bytes[inside]) > 0 {
                return None;
            }
        }
        let mut cell = self.cell(false);
        while let Some(len) = symbols.delimiter_len(self.rest()) {
            self.at += len;
            let next = self.cell(false);
            cell.end = next.end;
            cell.may_have_escapes |= next.may_have_escapes;
        }
        Some(cell)
    }

    /// Stops at the closing quote, the delimiter or the row's end.
    fn cell(&mut self, is_quoted: bool) -> Cell {
        let Plan { symbols, lines, encoding, dialect, .. } = self.plan;
        let mut cell = Cell {
            start: self.at as u32,
            end: 0,
            is_quoted,
            may_have_escapes: false,
            shift: self.shift,
        };
        loop {
            self.at = symbols.next_candidate(self.bytes, self.at, &mut self.shift);
            let rest = &self.bytes[self.at..];
            if let Some((escape_len, data_len)) = symbols.escape_lens(rest, is_quoted, lines) {
                self.at += escape_len + data_len;
                cell.may_have_escapes = true;
                continue;
            }
            let closer = match is_quoted {
                true => symbols.quote_len(rest).filter(|len| !self.is_loose_quote(self.at + len)),
                false => symbols.delimiter_len(rest),
            };
            if closer.is_some()
                || rest.is_empty()
                || (!(is_quoted && dialect.multiline) && self.is_at_row_end())
            {
                return Cell { end: self.at as u32, ..cell };
            }
            cell.may_have_escapes |= symbols.broad_escape().is_some();
            self.at += encoding.step(rest, &mut self.shift);
        }
    }
}
