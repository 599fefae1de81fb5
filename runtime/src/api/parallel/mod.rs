//! Reading on rayon's threads. They decode blocks, and the calling thread settles the results in
//! the order of the file. Files and slices are read and framed by the threads too.

mod batches;
mod handover;
mod job;
mod ranges;
mod survey;

use super::Reader;
use crate::read::Block;
use crate::{FlatFile, Result};
use batches::{Batches, Visitor};
use job::{Job, Work};
use std::collections::VecDeque;
use std::io::Read;
use std::marker::PhantomData;
pub(super) use survey::survey;

/// Decodes each block to records of type `T`.
struct Decoding<T, A, I, F>(Work<I, F>, PhantomData<fn() -> (T, A)>);

impl<T, A, I, F> Visitor for Decoding<T, A, I, F>
where
    T: FlatFile,
    A: Send,
    I: Fn(usize) -> A + Sync,
    F: Fn(&mut A, T::Record<'_>) + Sync,
{
    type Outcome = Job<A>;

    fn visit(&self, block: &Block, first: usize) -> Job<A> {
        Job::run::<T>(block, first, &self.0)
    }

    fn place_for<'o>(
        job: &'o mut Job<A>,
        block: &Block,
        is_spare: bool,
    ) -> Option<&'o mut Option<Block>> {
        (is_spare || job.needs(block)).then_some(&mut job.block)
    }
}

struct Pipeline<'h, T, R, A, I, F> {
    reader: Reader<'h, T, R>,
    decoding: Decoding<T, A, I, F>,
    batches: Batches,
    jobs: VecDeque<Job<A>>,
}

impl<'h, T, R, A, I, F> Pipeline<'h, T, R, A, I, F>
where
    T: FlatFile,
    R: Read,
    A: Send,
    I: Fn(usize) -> A + Sync,
    F: Fn(&mut A, T::Record<'_>) + Sync,
{
    fn new(mut reader: Reader<'h, T, R>, keeps_records: bool, init: I, add: F) -> Self {
        reader.decoder.left = None;
        let work = Work { init, add, checks_totals: reader.decoder.ledger.checks_totals };
        let batches = Batches::new(&mut reader.blocks, reader.decoder.rows.next, keeps_records);
        Pipeline { reader, decoding: Decoding(work, PhantomData), batches, jobs: VecDeque::new() }
    }

    /// Makes the oldest job ready to be settled further, and says whether there is one.
    fn has_job(&mut self) -> bool {
        if self.reader.decoder.ledger.has_ended {
            return false;
        } else if self.jobs.is_empty() {
            self.jobs = self.batches.next(&mut self.reader.blocks, &self.decoding).into();
        }
        let Some(job) = self.jobs.front_mut() else { return false };
        if let Some(block) = &mut job.block {
            self.reader.decoder.ledger.open(block);
        }
        job.resume::<T>(&self.decoding.0.add);
        true
    }

    fn retire(&mut self) -> Result<Option<A>> {
        let Some(Job { block, product, .. }) = self.jobs.pop_front() else { return Ok(None) };
        let Some(mut block) = block else { return Ok(Some(product)) };
        let outcome = self.reader.decoder.ledger.close(&mut block);
        self.batches.take_back(block);
        outcome.map(|()| Some(product))
    }
}

impl<T: FlatFile, R: Read> Reader<'_, T, R> {
    /// Maps each record on rayon's threads. Results, errors and warnings are those of a serial
    /// read, in the order of the file, and memory stays bounded.
    pub fn par_map<U: Send>(
        self,
        map: impl Fn(T::Record<'_>) -> U + Sync,
    ) -> impl Iterator<Item = Result<U>> {
        let mut pipeline = Pipeline::new(
            self,
            true,
            VecDeque::with_capacity,
            move |results: &mut VecDeque<U>, record: T::Record<'_>| results.push_back(map(record)),
        );
        std::iter::from_fn(move || {
            while pipeline.has_job() {
                let job = &mut pipeline.jobs[0];
                let outcome = if job.settled >= job.rows {
                    pipeline.retire().map(|_| None)
                } else {
                    let (has_record, verdict) = job.settle_row(&mut pipeline.reader.decoder.ledger);
                    let result = if has_record { job.product.pop_front() } else { None };
                    verdict.map(|()| result)
                };
                if let Some(outcome) = outcome.transpose() {
                    return Some(outcome);
                }
            }
            None
        })
    }

    /// Folds the records on rayon's threads. Each stretch of the file is added to its own `init()`,
    /// and the results are merged in the order of the file.
    ///
    /// Fails with the first error that a serial read would give.
    pub fn par_fold<A: Send>(
        self,
        init: impl Fn() -> A + Sync,
        add: impl Fn(&mut A, T::Record<'_>) + Sync,
        mut merge: impl FnMut(&mut A, A),
    ) -> Result<A> {
        let (mut whole, mut pipeline) = (init(), Pipeline::new(self, false, |_| init(), add));
        while pipeline.has_job() {
            let job = &mut pipeline.jobs[0];
            while job.skip_plain_rows() {
                job.settle_row(&mut pipeline.reader.decoder.ledger).1?;
            }
            if job.settled >= job.rows {
                pipeline.retire()?.into_iter().for_each(|part| merge(&mut whole, part));
            }
        }
        Ok(whole)
    }
}
