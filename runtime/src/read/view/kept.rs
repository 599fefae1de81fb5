//! A copy of a bad row, from which its errors can be put into words after its block has gone.

use super::RowView;
use crate::column::delimited::split::{Cell, split};
use crate::error::RawRow;
use crate::plan::{Plan, RecordPlan};
use flatfile_dialect::Encoding;
use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(crate) struct KeptRow {
    pub plan: Arc<Plan>,
    /// The raw row, and after it the data of a row that was joined from several lines.
    bytes: Vec<u8>,
    raw_len: usize,
    data: Range<usize>,
    variant: u16,
    pub cell_count: usize,
    /// Whether it is the first record of its file.
    pub is_first: bool,
    cells: OnceLock<Vec<Cell>>,
}

impl KeptRow {
    /// All of a row's errors share one copy.
    pub fn of(view: RowView<'_>) -> Arc<KeptRow> {
        if let Some(first) = &view.scratch.outcome.borrow().error
            && let Some(evidence) = &first.0.row
            && let Ok(kept) = (evidence.row.clone() as Arc<dyn Any + Send + Sync>).downcast()
        {
            return kept;
        }
        let (row, mut bytes) = (view.row, view.raw().to_vec());
        let raw_len = bytes.len();
        let start = if row.is_joined {
            bytes.extend_from_slice(view.data());
            raw_len
        } else {
            (row.data.start - row.raw.start) as usize
        };
        Arc::new(KeptRow {
            plan: view.block.plan.clone(),
            bytes,
            raw_len,
            data: start..start + row.data.len as usize,
            variant: row.variant,
            cell_count: row.cells.len as usize,
            is_first: view.block.origin.records == 0 && view.index == 0,
            cells: OnceLock::new(),
        })
    }

    pub fn variant(&self) -> usize {
        self.variant.into()
    }

    pub fn record(&self) -> &RecordPlan {
        &self.plan.records[self.variant()]
    }

    pub fn data(&self) -> &[u8] {
        &self.bytes[self.data.clone()]
    }

    /// The cells of a delimited row, as offsets into its data. Few errors need them, so the row is
    /// split again when one does.
    pub fn cells(&self) -> &[Cell] {
        self.cells.get_or_init(|| {
            let mut cells = Vec::new();
            if self.cell_count > 0 {
                split(&self.plan, &self.bytes[self.data.start..], 0, true, &mut cells);
            }
            cells.truncate(self.cell_count);
            cells
        })
    }

    /// A cell as it is written inside any quotes, or nothing if it is no text.
    pub fn text(&self, cell: &Cell) -> String {
        self.plan.encoding.text(&self.bytes[self.data.start..][cell.range()]).unwrap_or_default()
    }
}

impl RawRow for KeptRow {
    fn raw(&self) -> &[u8] {
        &self.bytes[..self.raw_len]
    }

    fn encoding(&self) -> &Encoding {
        &self.plan.encoding
    }
}
