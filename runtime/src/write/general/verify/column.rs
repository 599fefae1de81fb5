//! Rendering one column and reading it back, so that an awkward value does not take its whole row
//! off the fast path.

use super::blame::compare;
use crate::column::Arena;
use crate::column::delimited::cell;
use crate::column::delimited::split::{Cell, split};
use crate::column::delimited::strict::lax_quote;
use crate::column::fixed::FixedColumn;
use crate::plan::Plan;
use crate::write::general::delimited::{Manner, Renderer};
use crate::write::general::draft::DraftValue;
use crate::write::general::fixed;
use flatfile_dialect::Shift;

#[derive(Default)]
pub(in crate::write) struct ColumnVerifier {
    arena: Arena,
    cells: Vec<Cell>,
    row: Vec<u8>,
    spare: Vec<u8>,
}

impl ColumnVerifier {
    /// The column's bytes in the file, if they read back equal whatever stands beside them.
    pub fn render(&mut self, plan: &Plan, piece: DraftValue<'_>, is_first: bool) -> Option<&[u8]> {
        self.arena.reset();
        if piece.field.is_fixed {
            self.fixed(plan, piece)
        } else {
            self.delimited(plan, piece, is_first)
        }
    }

    fn fixed(&mut self, plan: &Plan, piece: DraftValue<'_>) -> Option<&[u8]> {
        self.row.clear();
        fixed::put(plan, piece, &mut self.row).ok()?;
        let (field, bytes) = (piece.field, &self.row[..]);
        // An unfinished character or an open shift would reach into the next column.
        let may_run_on = plan.may_have_wide_characters
            && field.shift_state.is_none()
            && !(plan.encoding.extends_ascii() && bytes.is_ascii());
        if !field.is_binary()
            && (plan.lines.count_ends(bytes) > 0
                || (may_run_on && plan.encoding.text(bytes).is_none()))
        {
            return None;
        }
        let column = FixedColumn {
            plan,
            arena: &self.arena,
            field,
            bytes,
            shift: Shift::Initial,
            offset: 0,
        };
        compare(plan, piece, Some(column.content().ok()?)).ok().map(|()| bytes)
    }

    fn delimited(&mut self, plan: &Plan, piece: DraftValue<'_>, is_first: bool) -> Option<&[u8]> {
        let (position, delimiter) = (usize::from(!is_first), &plan.symbols.written_delimiter);
        let mut renderer = Renderer::new(plan, Manner::Preferred, &mut self.row, &mut self.spare);
        renderer.put(position, piece).ok()?;
        let column = position * delimiter.len()..self.row.len();
        // What ends in a line end or brings its own escapes may act otherwise before a terminator.
        if plan.dialect.keep_escapes || plan.lines.ends.iter().any(|end| self.row.ends_with(end)) {
            return None;
        }
        self.row.extend_from_slice(delimiter);
        let end = self.row.len();
        self.row.extend_from_slice(&plan.lines.written);
        self.cells.clear();
        let (line, None) = split(plan, &self.row, 0, true, &mut self.cells)? else { return None };
        let (own, next) = match self.cells.get(position..)? {
            &[own, next] => (own, next),
            _ => return None,
        };
        let is_lax = plan.dialect.strict
            && !piece.field.wraps_text
            && lax_quote(plan, &self.row, 0..end, own).is_some();
        if is_lax || line.end != end || next.range() != (end..end) {
            return None;
        }
        let content = cell::content(plan, &self.arena, &self.row, own, piece.field);
        compare(plan, piece, Some(content)).ok().map(|()| &self.row[column])
    }
}
