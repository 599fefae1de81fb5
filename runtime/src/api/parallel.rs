//! Converting blocks on rayon's threads. The calling thread reads and frames the next batch
//! meanwhile, and then settles the results in the order of the file.

use super::Reader;
use crate::control::Tally;
use crate::read::Block;
use crate::read::{Outcome, RowView, Scratch, convert};
use crate::value::Amount;
use crate::{FlatFile, Result};
use std::collections::VecDeque;
use std::io::Read;
use std::sync::Mutex;

/// The blocks in a batch for each thread. Two batches are in memory at a time.
const BLOCKS_PER_THREAD: usize = 8;

/// A block, and what converting it gave.
struct Job<A> {
    block: Block,
    product: Option<A>,
    /// In the order of the rows, each with its row's index.
    events: VecDeque<(usize, Event)>,
    /// The row that is to be settled next.
    next: usize,
}

enum Event {
    Bad(Outcome),
    Warned(Outcome),
    Add(usize, Option<Amount>),
    Claim(usize, Option<Amount>),
}

struct Notes<'n>(&'n mut VecDeque<(usize, Event)>, usize);

impl Tally for Notes<'_> {
    fn add(&mut self, total: usize, amount: Option<Amount>) {
        self.0.push_back((self.1, Event::Add(total, amount)));
    }

    fn claim(&mut self, total: usize, amount: Option<Amount>) {
        self.0.push_back((self.1, Event::Claim(total, amount)));
    }
}

impl<A> Job<A> {
    fn run<T: FlatFile>(
        &mut self,
        mut product: A,
        add: impl Fn(&mut A, T::Record<'_>),
        checks_totals: bool,
    ) {
        let (block, mut scratch) = (&self.block, Scratch::default());
        for (index, row) in block.rows.iter().enumerate() {
            if row.needs_checks {
                scratch.reset();
            }
            let Some(record) = convert::<T>(RowView { block, row, index, scratch: &scratch })
            else {
                self.events.push_back((index, Event::Bad(scratch.outcome.take())));
                continue;
            };
            if row.needs_checks && scratch.outcome.borrow().warning.is_some() {
                self.events.push_back((index, Event::Warned(scratch.outcome.take())));
            }
            if checks_totals {
                record.__tally(&mut Notes(&mut self.events, index));
            }
            add(&mut product, record);
        }
        self.product = Some(product);
    }
}

struct Pipeline<'h, T, R, A> {
    reader: Reader<'h, T, R>,
    converted: VecDeque<Job<A>>,
    framed: Vec<Job<A>>,
    spare: Vec<Block>,
    scratch: Scratch,
}

impl<'h, T: FlatFile, R: Read, A: Send> Pipeline<'h, T, R, A> {
    fn new(mut reader: Reader<'h, T, R>) -> Self {
        let (block, taken) = (&mut reader.blocks.builder.block, reader.decoder.next);
        block.origin.records += block.rows.drain(..taken.min(block.rows.len())).len() as u64;
        let mut pipeline = Pipeline {
            reader,
            converted: VecDeque::new(),
            framed: Vec::new(),
            spare: Vec::new(),
            scratch: Scratch::default(),
        };
        let first = pipeline.detach();
        pipeline.framed.push(first);
        pipeline
    }

    /// Takes the reader's block, and leaves it one that holds the unconsumed bytes.
    fn detach(&mut self) -> Job<A> {
        let block = &mut self.reader.blocks.builder.block;
        let mut next = self.spare.pop().unwrap_or_else(|| Block::new(block.plan.clone()));
        next.buffer.set(&block.buffer.bytes()[block.consumed..]);
        next.restart(block.next_origin());
        next.plan = block.plan.clone();
        Job {
            block: std::mem::replace(block, next),
            product: None,
            events: VecDeque::new(),
            next: 0,
        }
    }

    /// The oldest block that has not been settled.
    fn front(
        &mut self,
        init: &(impl Fn(usize) -> A + Sync),
        add: &(impl Fn(&mut A, T::Record<'_>) + Sync),
    ) -> Option<&mut Job<A>> {
        if self.reader.decoder.ledger.has_ended {
            return None;
        } else if self.converted.is_empty() {
            let (mut batch, checks_totals) =
                (std::mem::take(&mut self.framed), self.reader.decoder.ledger.checks_totals);
            let (threads, queue) = (rayon::current_num_threads(), Mutex::new(batch.iter_mut()));
            let work = || {
                while let Some(job) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    job.run::<T>(init(job.block.rows.len()), add, checks_totals);
                }
            };
            rayon::in_place_scope(|scope| {
                // This thread counts as one, and joins the others once it has framed.
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                // Long records make long blocks, so it is bytes that are counted.
                let mut room = (BLOCKS_PER_THREAD * threads) << 16;
                while room > 0 && self.reader.blocks.advance() {
                    let job = self.detach();
                    room = room.saturating_sub(job.block.buffer.bytes().len().max(1 << 16));
                    self.framed.push(job);
                }
                work();
            });
            self.converted = batch.into();
        }
        let job = self.converted.front_mut()?;
        self.reader.decoder.ledger.open(&mut job.block);
        Some(job)
    }

    /// Settles the oldest block's next row. Says whether it gave a record, and what is wrong.
    fn settle_row(&mut self) -> (bool, Result<()>) {
        let (job, ledger) = (&mut self.converted[0], &mut self.reader.decoder.ledger);
        let (index, mut warning) = (job.next, None);
        job.next += 1;
        if job.events.front().is_none_or(|&(row, _)| row != index) {
            return (true, Ok(()));
        }
        let view = RowView {
            block: &job.block,
            row: &job.block.rows[index],
            index,
            scratch: &self.scratch,
        };
        while job.events.front().is_some_and(|&(row, _)| row == index) {
            match job.events.pop_front().map(|(_, event)| event) {
                Some(Event::Bad(outcome)) => return (false, ledger.refuse(view, outcome)),
                Some(Event::Warned(outcome)) => warning = outcome.warning,
                Some(Event::Add(total, amount)) => ledger.totals.add(total, amount),
                Some(Event::Claim(total, amount)) => ledger.totals.claim(total, amount),
                None => {}
            }
        }
        (true, ledger.accept(view, warning))
    }

    fn retire(&mut self) -> Result<Option<A>> {
        let Some(mut job) = self.converted.pop_front() else { return Ok(None) };
        let outcome = self.reader.decoder.ledger.close(&mut job.block);
        self.spare.push(job.block);
        outcome.map(|()| job.product)
    }
}

impl<T: FlatFile, R: Read> Reader<'_, T, R> {
    /// Maps each record on rayon's threads. Results, errors and warnings are those of a serial
    /// read, in the order of the file, and memory stays bounded.
    pub fn par_map<U: Send>(
        self,
        map: impl Fn(T::Record<'_>) -> U + Sync,
    ) -> impl Iterator<Item = Result<U>> {
        let mut pipeline = Pipeline::new(self);
        std::iter::from_fn(move || {
            loop {
                let job = pipeline.front(&VecDeque::with_capacity, &|results, record| {
                    results.push_back(map(record))
                })?;
                let outcome = if job.next == job.block.rows.len() {
                    pipeline.retire().map(|_| None)
                } else {
                    let (has_record, verdict) = pipeline.settle_row();
                    let result = pipeline.converted[0]
                        .product
                        .as_mut()
                        .filter(|_| has_record)
                        .and_then(VecDeque::pop_front);
                    verdict.map(|()| result)
                };
                if let Some(outcome) = outcome.transpose() {
                    return Some(outcome);
                }
            }
        })
    }

    /// Folds the records on rayon's threads. Each run of records is added to its own `init()`,
    /// and the runs are merged in the order of the file.
    ///
    /// Fails with the first error that a serial read would give.
    pub fn par_fold<A: Send>(
        self,
        init: impl Fn() -> A + Sync,
        add: impl Fn(&mut A, T::Record<'_>) + Sync,
        mut merge: impl FnMut(&mut A, A),
    ) -> Result<A> {
        let (mut pipeline, mut whole) = (Pipeline::new(self), init());
        while pipeline.front(&|_| init(), &add).is_some() {
            while let Some(&(row, _)) = pipeline.converted[0].events.front() {
                pipeline.converted[0].next = row;
                pipeline.settle_row().1?;
            }
            pipeline.retire()?.into_iter().for_each(|part| merge(&mut whole, part));
        }
        Ok(whole)
    }
}
