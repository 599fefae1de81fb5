//! Judging a row's shape before any of its fields is read: is it a record, of which type, in its
//! place, and of the right length?

mod blocking;
mod dispatch;
mod fast;
mod selectors;
mod shape;
mod spans;

use super::block::Block;
use super::cut::fast::FoundRows;
use super::cut::general::{Cut, Measure};
use super::cut::{Reach, Window};
use super::decode::Probe;
use super::notice::Concern;
use super::row::{Fault, Row, Span};
use super::rows::Steps;
use super::view::{RowView, Scratch};
use crate::Result;
use crate::control::Progression;
use crate::layout::Layout;
use crate::plan::{Line, Plan, RecordPlan};
pub(super) use blocking::Fillers;

/// What the caller should hear of a row that is no error.
fn concern(window: Window<'_>, row: Row, is_kept: bool) -> Option<Concern> {
    let plan = window.plan;
    if !plan.lines.exist() {
        let has_gap = plan.dialect.record_gap.is_some_and(|gap| gap > 0);
        let has_slipped = has_gap && window.has_slipped(row.data.range(), row.raw.range().end);
        return if is_kept {
            has_slipped.then_some(Concern::Slipped(row))
        } else {
            Some(Concern::BlankRecord(row))
        };
    }
    let may_be_empty_text = |record: &RecordPlan| {
        record.length == 1
            && record.tree.columns().any(|field| field.kind.is_verbatim() && !field.is_empty_null)
    };
    let is_doubtful = row.data.len == 0
        && !plan.dialect.fixed
        && plan.columns.as_ref().is_none_or(|_| plan.names.len() == 1)
        && plan.records.iter().any(may_be_empty_text);
    is_doubtful.then_some(Concern::EmptyLine(row))
}

pub(super) struct Classifier {
    pub order: Progression,
    pub probe: Probe,
    pub fillers: Fillers,
    /// The rows that have left the fast path.
    pub detours: u64,
    selectors: selectors::KnownSelectors,
    scratch: Scratch,
}

impl Classifier {
    pub fn new(layout: &'static Layout, probe: Probe) -> Classifier {
        Classifier {
            order: Progression::new(layout),
            probe,
            fillers: Fillers::default(),
            detours: 0,
            selectors: Default::default(),
            scratch: Scratch::default(),
        }
    }

    fn view<'r>(&'r self, block: &'r Block, row: &'r Row) -> RowView<'r> {
        RowView { block, row, index: block.rows.len(), scratch: &self.scratch }
    }

    /// The row's record type. `length` is the row's, where it is known.
    pub fn variant(&self, block: &Block, row: &Row, length: Option<usize>) -> Result<usize, Fault> {
        dispatch::variant(self.view(block, row), &self.order, length)
    }

    /// The length of the fixed-width record that the window begins with.
    pub fn measure(&mut self, window: Window<'_>) -> Measure {
        self.scratch.reset();
        dispatch::measure(window, &self.order, &self.scratch)
    }

    /// Admits rows until one is unusual.
    pub fn admit_run(
        &mut self,
        plan: &Plan,
        block: &mut Block,
        reach: Reach,
        rows: &mut impl FoundRows,
    ) {
        if !self.fillers.are_last {
            fast::take_run(plan, block, reach, (&mut self.order, &self.selectors), rows);
        }
    }

    /// Admits all the rows, whichever path each has to take.
    pub fn admit_all<R: FoundRows>(
        &mut self,
        plan: &Plan,
        block: &mut Block,
        reach: Reach,
        mut rows: R,
    ) -> Result<()> {
        loop {
            self.admit_run(plan, block, reach, &mut rows);
            let window = reach.over(block);
            let Some(bounds) = rows.next(&block.buffer, window.bytes, window.at) else {
                return Ok(());
            };
            let mut row = window.row(window.at, Line { end: bounds.end, next: bounds.next });
            if !R::IS_FIXED {
                // The general path takes the trailing delimiter off for itself.
                let dropped = u32::from(plan.dialect.trailing_delimiter && bounds.ends_well);
                (row.cells, row.is_scanned) =
                    (Span { len: bounds.fast.len + dropped, ..bounds.fast }, true);
            }
            self.admit(plan, block, reach, Cut::of_row(row, bounds.lines))?;
        }
    }

    /// Steps over what has been cut, and adds it to the block if it is a record.
    pub fn admit(&mut self, plan: &Plan, block: &mut Block, reach: Reach, cut: Cut) -> Result<()> {
        let is_filler =
            |row: &Row| row.fault.is_none() && plan.is_block_filler(self.view(block, row).data());
        if plan.block_filler.is_some() && cut.row.as_ref().is_some_and(is_filler) {
            self.fillers.add();
        } else if let Some(row) = cut.row {
            if row.data.len as usize > reach.limit {
                return Err(reach.too_long());
            }
            let row = Row { line: block.lines, ..row };
            let mut record = self.classify(plan, block, row);
            if record.is_none() && plan.dialect.strict {
                record = Some(Row { needs_checks: true, ..row.with_fault(Fault::Blank, 0) });
            } else if let Some(concern) = concern(reach.over(block), row, record.is_some()) {
                block.warn(concern);
            }
            if let Some(row) = record {
                let row = self.fillers.follow_with(row);
                let row = spans::with_fast_span(plan, block, row);
                block.rows.push(row, 0, Steps::default());
            }
        }
        (block.consumed, block.lines) = (cut.next, block.lines + cut.lines);
        Ok(())
    }

    fn classify(&mut self, plan: &Plan, block: &Block, mut row: Row) -> Option<Row> {
        self.detours += 1;
        self.scratch.reset();
        if plan.dialect.trailing_delimiter {
            row = shape::without_trailing_delimiter(self.view(block, &row));
        }
        // The scanner stops at such quotes, so only the splitter's rows can have them.
        if plan.dialect.strict && !row.is_scanned && row.fault.is_none() {
            row = shape::with_strict_quotes(self.view(block, &row));
        }
        if plan.symbols.is_empty_line(self.view(block, &row).data())
            && plan.lines.exist()
            && !shape::may_be_cut_zeros(plan)
        {
            if !plan.dialect.keep_empty_rows {
                return None;
            }
            let fault =
                row.fault.filter(|&fault| fault == Fault::WrongLineEnd).or(Some(Fault::Empty));
            row = Row { cells: Span::default(), is_scanned: false, fault, ..row };
        }
        let data = self.view(block, &row).data();
        let length = if plan.dialect.fixed { plan.width(data) } else { row.cells.len as usize };
        row.needs_walk = plan.may_have_wide_characters
            && !plan.counts_chars
            && !(plan.encoding.extends_ascii() && data.is_ascii());
        let variant = self.variant(block, &row, Some(length));
        row.variant = variant.unwrap_or(0) as u16;
        if variant.is_ok() && row.fault.is_none() {
            self.selectors.learn(RowView {
                block,
                row: &row,
                index: block.rows.len(),
                scratch: &self.scratch,
            });
        }
        let (view, record) = (self.view(block, &row), &plan.records[usize::from(row.variant)]);
        let wanted = match record.tree.varies && plan.columns.is_none() {
            true => view.measure(),
            false => Some(plan.wanted_length(record)),
        };
        row = match (variant, wanted) {
            _ if row.fault.is_some_and(|fault| fault != Fault::Empty || variant.is_ok()) => row,
            (Err(fault), _) => row.with_fault(fault, 0),
            (_, None) => row.with_fault(Fault::BadCount, 0),
            (_, Some(wanted)) => shape::length_fault(view, length, wanted)
                .map_or(row, |fault| row.with_fault(fault, wanted)),
        };
        row.needs_checks = row.fault.is_some()
            || row.needs_walk
            || record.has_checks
            || wanted != Some(length)
            || plan.checks_padding();
        if !plan.dialect.keep_empty_rows && shape::is_blank(self.view(block, &row)) {
            let is_whole = row.fault.is_none() && wanted.is_some_and(|wanted| length >= wanted);
            if !(is_whole && (self.probe)(self.view(block, &row))) {
                return None;
            }
        }
        let state = self.order.state();
        if !self.order.advance(variant.ok()) {
            row = Row { needs_checks: true, ..row.with_fault(Fault::OutOfOrder, state.into()) };
        }
        Some(row)
    }
}
