//! A delimited row, read as column names.

use crate::column::Arena;
use crate::column::delimited::cell;
use crate::column::delimited::split::split;
use crate::column::delimited::strict::lax_quote;
use crate::error::readable;
use crate::layout::ResolvedField;
use crate::plan::{Line, Plan};
use flatfile_dialect::Shift;

pub(super) struct HeaderRow {
    pub names: Vec<String>,
    pub line: Line,
    /// Whether every name is text in the file's encoding.
    pub is_text: bool,
    pub is_badly_quoted: bool,
}

impl HeaderRow {
    /// The row at `at`, if it is all there.
    pub fn read(plan: &Plan, bytes: &[u8], at: usize, is_closed: bool) -> Option<HeaderRow> {
        let mut cells = Vec::new();
        let (line, bad_quote) = split(plan, bytes, at, is_closed, &mut cells)?;
        let is_lax = |&cell| lax_quote(plan, bytes, at..line.end, cell).is_some();
        let is_badly_quoted =
            bad_quote.is_some() || (plan.dialect.strict && cells.iter().any(is_lax));
        let mut row = HeaderRow { names: Vec::new(), line, is_text: true, is_badly_quoted };
        if is_badly_quoted {
            return Some(row);
        }
        if plan.dialect.trailing_delimiter {
            cells.pop_if(|cell| {
                !cell.is_quoted && plan.symbols.trim(&bytes[cell.range()]).is_empty()
            });
        }
        let field =
            ResolvedField { escapes_formulas: plan.dialect.escape_formulas, ..ResolvedField::ROOT };
        let arena = Arena::default();
        for cell in cells {
            let input = cell::content(plan, &arena, bytes, cell, &field).input;
            let name = match input.text {
                Some(text) if cell.is_quoted => text.to_owned(),
                Some(text) => text.trim_matches([' ', '\t']).to_owned(),
                None => readable(input.bytes, &plan.encoding, &mut Shift::Initial),
            };
            row.is_text &= input.text.is_some();
            row.names.push(name);
        }
        Some(row)
    }

    /// How many fields are not empty. A badly quoted row counts as one piece of text.
    pub fn filled(&self) -> usize {
        if self.is_badly_quoted {
            return 1;
        }
        self.names.iter().filter(|name| !name.is_empty()).count()
    }
}
