//! Whether a dropped line may have been a record, as it is when a margin is shorter than declared.

use crate::plan::Plan;
use crate::read::block::Block;
use crate::read::body::Body;
use crate::read::classify::Classifier;
use crate::read::cut::{PhysicalLine, Reach, Window};
use crate::read::decode::Probe;
use crate::read::row::{Fault, Row};
use crate::read::shadow;
use crate::read::view::{RowView, Scratch};

pub(super) fn reads_as_record(window: Window<'_>, line: &PhysicalLine, probe: Probe) -> bool {
    let (mut block, bytes) =
        (Block::new(window.block.plan.clone()), &window.bytes[line.start..line.next]);
    block.buffer.set(bytes);
    // The line begins after any block descriptor.
    block.block_left = bytes.len();
    let mut body = Body::new(Classifier::new(window.plan.layout, probe));
    body.can_scan = shadow::cast(window.plan, &mut block.buffer);
    let is_cut = body.rows(&mut block, Reach { end: bytes.len(), is_closed: true, ..window.reach });
    let Some(row) = block.row(0).filter(|_| is_cut.is_ok() && !line.data.is_empty()) else {
        return false;
    };
    // Where it would stand in the order of the file is not known.
    let row = Row { fault: row.fault.filter(|&fault| fault != Fault::OutOfOrder), ..row };
    probe(RowView { block: &block, row: &row, index: 0, scratch: &Scratch::default() })
}

/// Whether reading as a record says anything of a line. Any line of words makes a record of texts.
pub(super) fn has_typed_column(plan: &Plan) -> bool {
    plan.records.iter().any(|record| record.tree.columns().any(|field| !field.kind.is_verbatim()))
}
