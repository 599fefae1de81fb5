//! The quotes that the splitter tolerates and `strict` does not.

use super::split::Cell;
use crate::plan::Plan;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum LaxQuote {
    /// In a cell that is not quoted.
    Stray,
    /// With blanks between it and the delimiter or the row's edge.
    Padded,
}

/// `row` is the range of `source` that the cell was split from, with no bad quote.
pub(crate) fn lax_quote(
    plan: &Plan,
    source: &[u8],
    row: Range<usize>,
    cell: Cell,
) -> Option<LaxQuote> {
    let Plan { symbols, lines, encoding, .. } = plan;
    let (quote_len, inside) = (symbols.quote.as_ref()?.len(), cell.range());
    if cell.is_quoted {
        let before = &source[row.start..inside.start - quote_len];
        let after = &source[inside.end + quote_len..row.end];
        let is_padded = symbols.ends_in_blank(before) || symbols.skip_blanks(after, 0) > 0;
        return is_padded.then_some(LaxQuote::Padded);
    }
    let (text, mut at, mut shift) = (&source[inside], 0, cell.shift);
    loop {
        at = symbols.next_candidate(text, at, &mut shift);
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        at += match symbols.escape_lens(rest, false, lines) {
            Some((escape_len, data_len)) => escape_len + data_len,
            None if symbols.quote_len(rest).is_some() => return Some(LaxQuote::Stray),
            None => encoding.step(rest, &mut shift),
        };
    }
}
