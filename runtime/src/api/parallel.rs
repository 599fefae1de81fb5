//! Converting blocks on rayon's threads. The calling thread reads and frames the next batch
//! meanwhile, and then settles the results in the order of the file.

use super::Reader;
use crate::read::{Block, Journal, RowDecoder};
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
    journal: Journal,
    /// The row that is to be settled next.
    next: usize,
}

impl<A> Job<A> {
    fn run<T: FlatFile>(&mut self, mut product: A, add: impl Fn(&mut A, T::Record<'_>)) {
        let mut rows = RowDecoder::at(&self.block, self.next);
        while rows.next < self.block.rows.len() {
            if let Some(Ok(Some(record))) = rows.take::<T>(&self.block, &mut self.journal) {
                add(&mut product, record);
            }
        }
        self.product = Some(product);
    }
}

struct Pipeline<'h, T, R, A> {
    reader: Reader<'h, T, R>,
    converted: VecDeque<Job<A>>,
    framed: Vec<Job<A>>,
    spare: Vec<Block>,
}

impl<'h, T: FlatFile, R: Read, A: Send> Pipeline<'h, T, R, A> {
    fn new(reader: Reader<'h, T, R>) -> Self {
        let next = reader.decoder.rows.next;
        let mut pipeline =
            Pipeline { reader, converted: VecDeque::new(), framed: Vec::new(), spare: Vec::new() };
        let first = Job { next, ..pipeline.detach() };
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
            journal: Journal::new(self.reader.decoder.ledger.checks_totals),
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
            let mut batch = std::mem::take(&mut self.framed);
            let (threads, queue) = (rayon::current_num_threads(), Mutex::new(batch.iter_mut()));
            let work = || {
                while let Some(job) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    job.run::<T>(init(job.block.rows.len()), add);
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
        let job = &mut self.converted[0];
        job.next += 1;
        job.journal.settle(job.next - 1, &job.block, &mut self.reader.decoder.ledger)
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
            while let Some(row) = pipeline.converted[0].journal.next_row() {
                pipeline.converted[0].next = row;
                pipeline.settle_row().1?;
            }
            pipeline.retire()?.into_iter().for_each(|part| merge(&mut whole, part));
        }
        Ok(whole)
    }
}
