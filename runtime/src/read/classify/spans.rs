//! What the fast path may read of a row: its cells in the record type's order, or its bytes with
//! one for each unit of width.

use crate::plan::{FixedAccess, Plan};
use crate::raw::Buffer;
use crate::read::block::Block;
use crate::read::row::{Row, Span};
use crate::read::rows::Run;
use crate::read::shadow::narrow;

/// For a row that has been through the general classification.
pub(super) fn with_fast_span(plan: &Plan, block: &mut Block, mut row: Row) -> Row {
    if plan.dialect.fixed {
        row.fast = fixed_span(plan, &mut block.buffer, &row);
    } else if row.is_scanned {
        let mut run = [Run { first: Row { fast: row.cells, ..row }, end: 1, ..Run::default() }];
        pick_columns(plan, &mut block.buffer, &mut run);
        row = run[0].first;
    } else if plan.fast.reads_split_cells && !row.is_joined && is_worth_picking(plan, &row) {
        let cells = &block.cells[row.cells.range()];
        let count = plan.columns.as_ref().map_or(cells.len(), |columns| columns.map.len());
        let plain = (0..count).map(|position| {
            let cell = cells.get(plan.column(position)?).filter(|cell| !cell.may_have_escapes)?;
            Some((cell.range(), cell.is_quoted))
        });
        let first = block.buffer.adopt(plan.fast.quote, plan.encoding.is_utf8(), plain);
        (row.fast, row.is_picked) = (Span::new(first..first + count), true);
    }
    row
}

fn fixed_span(plan: &Plan, buffer: &mut Buffer, row: &Row) -> Span {
    let is_ascii = || plan.encoding.extends_ascii() && buffer.bytes()[row.data.range()].is_ascii();
    match plan.fast.fixed_access {
        _ if row.is_joined => Span::default(),
        FixedAccess::None => Span::default(),
        FixedAccess::InPlace => row.data,
        FixedAccess::IfAscii | FixedAccess::Narrowed if is_ascii() => row.data,
        FixedAccess::IfAscii => Span::default(),
        FixedAccess::Narrowed if plan.encoding.is_utf8() => {
            buffer.narrow_utf8(row.data.range()).map_or(Span::default(), Span::new)
        }
        FixedAccess::Narrowed => {
            let fill = |data: &[u8], copy: &mut [u8]| {
                narrow(&plan.encoding, plan.counts_chars, data, copy)
            };
            Span::new(buffer.copy(row.data.range(), fill))
        }
    }
}

/// Picking for very short rows would take more memory than their bytes do.
fn is_worth_picking(plan: &Plan, row: &Row) -> bool {
    plan.columns.as_ref().is_none_or(|columns| row.cells.len as usize * 4 >= columns.map.len())
}

/// Brings the cells of scanned rows into the record type's order, side by side.
pub(super) fn pick_columns(plan: &Plan, buffer: &mut Buffer, runs: &mut [Run]) {
    let stride = plan.fast.cell_stride();
    if plan.columns.is_none() && stride == 1 {
        return;
    }
    for Run { first, start, end, steps } in runs {
        let (cells, rows) =
            (first.cells.range(), ((*end - *start) as usize, steps.stride as usize));
        let cells = cells.start + plan.fast.indent_cells()..cells.end + plan.fast.indent_cells();
        let picked = match &plan.columns {
            Some(columns) if columns.is_in_order && stride == 1 => {
                first.fast.len = first.fast.len.min(columns.map.len() as u32);
                continue;
            }
            _ if !is_worth_picking(plan, first) => 0..0,
            Some(columns) => buffer.pick(cells, stride, rows, columns.map.iter().copied()),
            None => buffer.pick(cells, stride, rows, 0..first.cells.len),
        };
        (first.fast, first.is_picked, steps.fast_stride) =
            (Span::new(picked.clone()), true, picked.len() as u32);
    }
}
