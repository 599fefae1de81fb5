//! What decoding a block on another thread has for the ledger, kept until its turn comes.

use super::block::Block;
use super::decode::Settlement;
use super::ledger::Ledger;
use super::view::{Outcome, RowView, Scratch};
use crate::control::{Claim, Formula, Kept, Key, Show, Tally};
use crate::value::Amount;
use crate::{Error, FlatFile, Result};
use std::collections::VecDeque;

pub(crate) struct Journal {
    /// In the order of the rows, each with its row's index.
    events: VecDeque<(usize, Event)>,
    /// The row whose totals are being noted.
    row: usize,
    checks_totals: bool,
    /// The keys that events refer to, and the index of the latest for each term.
    keys: Vec<Box<dyn Kept>>,
    latest_keys: Vec<Option<usize>>,
    /// Whether the ledger must hear of the next good record, as a bad one may have come before it.
    may_follow_bad: bool,
}

enum Event {
    Bad(Outcome),
    Warned(Option<Error>),
    Count(usize),
    Add(usize, Option<Amount>),
    Claim { total: usize, amount: Option<Amount>, is_blank: bool, formula: Formula },
    ClaimKey { total: usize, term: usize, key: usize, show: Show },
    Restart(usize),
    Set(usize, Option<Amount>),
    SetKey { term: usize, key: usize },
}

impl Journal {
    pub fn new(checks_totals: bool) -> Journal {
        Journal {
            events: VecDeque::new(),
            row: 0,
            checks_totals,
            keys: Vec::new(),
            latest_keys: Vec::new(),
            may_follow_bad: true,
        }
    }

    #[inline]
    fn note(&mut self, event: Event) {
        self.events.push_back((self.row, event));
    }

    /// Gives the index of a copy of the key. A run of records that repeat one key shares a copy.
    fn keep(&mut self, term: usize, key: &dyn Kept) -> usize {
        if self.latest_keys.len() <= term {
            self.latest_keys.resize(term + 1, None);
        }
        if let Some(latest) = self.latest_keys[term]
            && key.equals(&*self.keys[latest])
        {
            return latest;
        }
        self.keys.push(key.boxed());
        *self.latest_keys[term].insert(self.keys.len() - 1)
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
            let totals = &mut ledger.totals;
            match event {
                Event::Bad(outcome) => return (false, ledger.refuse(view, outcome)),
                Event::Warned(own) => warning = own,
                Event::Count(term) => totals.count(term),
                Event::Add(term, amount) => totals.add(term, amount),
                Event::Claim { total, amount, is_blank, formula } => {
                    totals.claim(total, Claim { amount, is_blank }, formula);
                }
                Event::ClaimKey { total, term, key, show } => {
                    totals.claim_kept(total, term, &*self.keys[key], show);
                }
                Event::Restart(term) => totals.restart(term),
                Event::Set(term, amount) => totals.set(term, amount),
                Event::SetKey { term, key } => totals.set_kept(term, &*self.keys[key]),
            }
        }
        (true, ledger.accept(view, warning))
    }
}

impl Tally for Journal {
    fn count(&mut self, term: usize) {
        self.note(Event::Count(term));
    }

    fn add(&mut self, term: usize, amount: Option<Amount>) {
        self.note(Event::Add(term, amount));
    }

    fn claim(&mut self, total: usize, Claim { amount, is_blank }: Claim, formula: Formula) {
        self.note(Event::Claim { total, amount, is_blank, formula });
    }

    fn claim_key(&mut self, total: usize, term: usize, key: &impl Key, show: Show) {
        let key = self.keep(term, key);
        self.note(Event::ClaimKey { total, term, key, show });
    }

    fn restart(&mut self, term: usize) {
        self.note(Event::Restart(term));
    }

    fn set(&mut self, term: usize, amount: Option<Amount>) {
        self.note(Event::Set(term, amount));
    }

    fn set_key(&mut self, term: usize, key: &impl Key) {
        let key = self.keep(term, key);
        self.note(Event::SetKey { term, key });
    }
}

impl Settlement for Journal {
    fn tally(&mut self, index: usize, record: &impl FlatFile) -> bool {
        if self.checks_totals {
            self.row = index;
            record.__tally(self);
        }
        std::mem::take(&mut self.may_follow_bad)
    }

    fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()> {
        self.events.push_back((view.index, Event::Warned(warning)));
        Ok(())
    }

    fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()> {
        self.may_follow_bad = true;
        self.events.push_back((view.index, Event::Bad(outcome)));
        Ok(())
    }
}
