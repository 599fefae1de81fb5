//! What the fast path may read of a row: its cells in the record type's order, or its bytes with
//! one for each unit of width.

use crate::plan::{FixedAccess, Plan};
use crate::raw::Buffer;
use crate::read::block::{Block, Row, Span};

/// For a row that has been through the general classification.
pub(super) fn with_fast_span(plan: &Plan, block: &mut Block, mut row: Row) -> Row {
    if plan.dialect.fixed {
        row.fast = fixed_span(plan, &mut block.buffer, &row);
    } else if row.is_scanned {
        row.fast = row.cells;
        pick_columns(plan, &mut block.buffer, std::slice::from_mut(&mut row));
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
        FixedAccess::Narrowed => Span::new(buffer.copy(row.data.range(), |data, copy| {
            crate::read::shadow::narrow(&plan.encoding, plan.counts_chars, data, copy)
        })),
    }
}

/// Picking for very short rows would take more memory than their bytes do.
fn is_worth_picking(plan: &Plan, row: &Row) -> bool {
    plan.columns.as_ref().is_none_or(|columns| row.cells.len as usize * 4 >= columns.map.len())
}

/// Brings the cells of scanned rows into the record type's order, side by side.
pub(super) fn pick_columns(plan: &Plan, buffer: &mut Buffer, rows: &mut [Row]) {
    let stride = plan.fast.cell_stride();
    match &plan.columns {
        None if stride == 1 => {}
        Some(columns) if columns.is_in_order && stride == 1 => {
            rows.iter_mut()
                .for_each(|row| row.fast.len = row.fast.len.min(columns.map.len() as u32));
        }
        columns => {
            for row in rows {
                let cells = row.cells.range();
                let picked = match columns {
                    _ if !is_worth_picking(plan, row) => 0..0,
                    Some(columns) => buffer.pick(cells, stride, columns.map.iter().copied()),
                    None => buffer.pick(cells, stride, 0..row.cells.len),
                };
                (row.fast, row.is_picked) = (Span::new(picked), true);
            }
        }
    }
}
