//! One block's worth of work for a thread, and what it leaves for the caller to settle.

use crate::read::{Block, Journal, Ledger, RowDecoder};
use crate::{FlatFile, Result};

/// Errors are large beside their rows, so decoding pauses until so many have been settled.
const MOST_WAITING_ERRORS: usize = 256;

/// What is to be made of the records.
pub(super) struct Work<I, F> {
    /// Starts a product, for about so many records.
    pub init: I,
    pub add: F,
    pub checks_totals: bool,
}

pub(super) struct Job<A> {
    /// Absent if it has nothing to settle, so that its memory has gone to the next block.
    pub block: Option<Block>,
    pub product: A,
    journal: Journal,
    /// How many rows there are, how many have been decoded, and how many settled.
    pub rows: usize,
    decoded: usize,
    pub settled: usize,
}

impl<A> Job<A> {
    /// Decodes the block's rows from `first` on. The job does not hold the block yet.
    pub fn run<T: FlatFile>(
        block: &Block,
        first: usize,
        work: &Work<impl Fn(usize) -> A, impl Fn(&mut A, T::Record<'_>)>,
    ) -> Job<A> {
        let (rows, journal) = (block.rows.len(), Journal::new(work.checks_totals));
        let mut job = Job {
            block: None,
            product: (work.init)(rows),
            journal,
            rows,
            decoded: first,
            settled: first,
        };
        job.decode::<T>(block, &work.add);
        job
    }

    #[inline(never)]
    fn decode<T: FlatFile>(&mut self, block: &Block, add: &impl Fn(&mut A, T::Record<'_>)) {
        let (mut rows, mut errors) = (RowDecoder::at(block, self.decoded), 0);
        while rows.next < self.rows && errors < MOST_WAITING_ERRORS {
            match rows.take::<T>(block, &mut self.journal, None) {
                Some(Ok(Some(record))) => add(&mut self.product, record),
                _ => errors += 1,
            }
        }
        self.decoded = rows.next;
    }

    /// Whether settling will need the block.
    pub fn needs(&self, block: &Block) -> bool {
        self.journal.next_row().is_some() || !block.notices.is_empty()
    }

    /// Goes on decoding, if that has paused and all before it has been settled.
    pub fn resume<T: FlatFile>(&mut self, add: &impl Fn(&mut A, T::Record<'_>)) {
        if self.settled >= self.decoded
            && self.decoded < self.rows
            && let Some(block) = self.block.take()
        {
            self.decode::<T>(&block, add);
            self.block = Some(block);
        }
    }

    /// Passes over the decoded rows that need no settling, and says whether another is left.
    pub fn skip_plain_rows(&mut self) -> bool {
        self.settled = self.journal.next_row().unwrap_or(self.decoded);
        self.settled < self.decoded
    }

    /// Settles the next row. Says whether it gave a record, and what is wrong.
    pub fn settle_row(&mut self, ledger: &mut Ledger<'_>) -> (bool, Result<()>) {
        self.settled += 1;
        match &self.block {
            Some(block) => self.journal.settle(self.settled - 1, block, ledger),
            None => (true, Ok(())),
        }
    }
}
