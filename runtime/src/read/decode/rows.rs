//! Decoding a block's rows one after another, for every kind of reader.

use super::decode;
use super::numbers::{FEWEST_ROWS, NumberTable};
use crate::raw::usually;
use crate::read::block::Block;
use crate::read::ledger::Ledger;
use crate::read::row::Row;
use crate::read::rows::Run;
use crate::read::view::{Outcome, RowView, Scratch};
use crate::{Error, FlatFile, Result};
use std::cell::OnceCell;

/// What must hear of each row in the order of the file, or note it for something that must.
pub(crate) trait Settlement {
    /// Takes in a record's part in the totals, and says whether that leaves something to settle.
    fn tally(&mut self, index: usize, record: &impl FlatFile) -> bool;

    /// Gives the block's warnings up to this row.
    fn give_notices(&mut self, _block: &Block, _index: usize) {}

    /// Settles a row that gave a record.
    fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()>;

    /// Settles a row that gave none. Fails if the caller is to hear of it.
    fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()>;
}

impl Settlement for Ledger<'_> {
    #[inline(always)]
    fn give_notices(&mut self, block: &Block, index: usize) {
        if !block.notices.is_empty() {
            Ledger::give_notices(self, block, index);
        }
    }

    #[inline(always)]
    fn tally(&mut self, _: usize, record: &impl FlatFile) -> bool {
        if self.checks_totals {
            record.__tally(&mut self.totals);
        }
        self.has_news()
    }

    #[inline(always)]
    fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()> {
        Ledger::accept(self, view, warning)
    }

    #[inline(always)]
    fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()> {
        Ledger::refuse(self, view, outcome)
    }
}

#[derive(Default)]
pub(crate) struct RowDecoder {
    pub scratch: Scratch,
    /// The index of the next row.
    pub next: usize,
    /// The row at hand, its run, and the index of the run after that.
    row: Row,
    run: Run,
    next_run: usize,
    numbers: NumberTable,
}

impl RowDecoder {
    /// Begins at this row of the block.
    #[cfg(feature = "rayon")]
    pub fn at(block: &Block, next: usize) -> RowDecoder {
        let next_run = block.rows.run_of(next);
        match block.rows.runs().get(next_run) {
            Some(&run) if next > run.start as usize => RowDecoder {
                next,
                row: block.row(next - 1).unwrap_or(run.first),
                run,
                next_run: next_run + 1,
                ..RowDecoder::default()
            },
            _ => RowDecoder { next, next_run, ..RowDecoder::default() },
        }
    }

    /// Gets ready for another block.
    pub fn restart(&mut self) {
        (self.next, self.next_run, self.run.end, self.numbers.end) = (0, 0, 0, 0);
        self.scratch.reset();
    }

    /// The next row's record or error, unless the row is dealt with in some other way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take<'r, T: FlatFile>(
        &'r mut self,
        block: &'r Block,
        settlement: &mut impl Settlement,
        spare: Option<&mut T::Record<'r>>,
    ) -> Option<Result<Option<T::Record<'r>>>> {
        let (index, is_fixed) = (self.next, const { T::LAYOUT.dialect.fixed });
        self.next += 1;
        if index < self.run.end as usize {
            self.run.step(&mut self.row, is_fixed);
            if !is_fixed {
                self.scratch.placed = OnceCell::new();
            }
        } else {
            settlement.give_notices(block, index);
            self.run = block.rows.runs()[self.next_run];
            (self.row, self.next_run) = (self.run.first, self.next_run + 1);
        }
        if !is_fixed
            && !usually(index < self.numbers.end)
            && self.run.end as usize - index >= FEWEST_ROWS
        {
            self.numbers.fill(block, &self.run, index);
        }
        let row = &self.row;
        if row.needs_checks {
            self.scratch.reset();
        }
        let view = RowView { block, row, index, scratch: &self.scratch };
        let Some(record) = decode::<T>(view, self.numbers.of_row(index), spare) else {
            return settlement.refuse(view.aside(), self.scratch.outcome.take()).err().map(Err);
        };
        let mut has_news = row.needs_checks && self.scratch.outcome.borrow().warning.is_some();
        if const { !T::LAYOUT.totals.is_empty() || T::LAYOUT.order.is_some() } {
            has_news |= settlement.tally(index, &record);
        }
        if has_news
            && let Err(error) = settlement.accept(view.aside(), self.scratch.outcome.take().warning)
        {
            return Some(Err(error));
        }
        Some(Ok(Some(record)))
    }
}
