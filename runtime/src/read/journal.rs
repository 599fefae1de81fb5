//! What decoding a block on another thread has for the ledger, kept until its turn comes.

use super::block::Block;
use super::decode::Settlement;
use super::ledger::Ledger;
use super::view::{Outcome, RowView, Scratch};
use crate::control::Tally;
use crate::value::Amount;
use crate::{Error, FlatFile, Result};
use std::collections::VecDeque;

pub(crate) struct Journal {
    /// In the order of the rows, each with its row's index.
    events: VecDeque<(usize, Event)>,
    /// The row whose totals are being noted.
    row: usize,
    checks_totals: bool,
}

enum Event {
    Bad(Outcome),
    Warned(Option<Error>),
    Add(usize, Option<Amount>),
    Claim(usize, Option<Amount>),
}

impl Journal {
    pub fn new(checks_totals: bool) -> Journal {
        Journal { events: VecDeque::new(), row: 0, checks_totals }
    }

    /// The next row that there is anything to settle about.
    pub fn next_row(&self) -> Option<usize> {
        self.events.front().map(|&(row, _)| row)
    }

    /// Settles a row in its turn. Says whether it gave a record, and what is wrong.
    pub fn settle(
        &mut self,
        index: usize,
        block: &Block,
        ledger: &mut Ledger<'_>,
    ) -> (bool, Result<()>) {
        Settlement::give_notices(ledger, block, index);
        let Some(row) = (self.next_row() == Some(index)).then(|| block.row(index)).flatten() else {
            return (true, Ok(()));
        };
        let (scratch, mut warning) = (Scratch::default(), None);
        let view = RowView { block, row: &row, index, scratch: &scratch };
        while self.next_row() == Some(index)
            && let Some((_, event)) = self.events.pop_front()
        {
            match event {
                Event::Bad(outcome) => return (false, ledger.refuse(view, outcome)),
                Event::Warned(own) => warning = own,
                Event::Add(total, amount) => ledger.totals.add(total, amount),
                Event::Claim(total, amount) => ledger.totals.claim(total, amount),
            }
        }
        (true, ledger.accept(view, warning))
    }
}

impl Tally for Journal {
    fn add(&mut self, total: usize, amount: Option<Amount>) {
        self.events.push_back((self.row, Event::Add(total, amount)));
    }

    fn claim(&mut self, total: usize, amount: Option<Amount>) {
        self.events.push_back((self.row, Event::Claim(total, amount)));
    }
}

impl Settlement for Journal {
    fn tally(&mut self, index: usize, record: &impl FlatFile) -> bool {
        if self.checks_totals {
            self.row = index;
            record.__tally(self);
        }
        false
    }

    fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()> {
        self.events.push_back((view.index, Event::Warned(warning)));
        Ok(())
    }

    fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()> {
        self.events.push_back((view.index, Event::Bad(outcome)));
        Ok(())
    }
}
