//! Giving a reader's blocks to rayon's threads, a batch at a time.

use super::ranges::{Batch, Position, has_ranges};
use crate::api::block_reader::BlockReader;
use crate::raw::Tied;
use crate::read::Block;
use std::io::Read;
use std::sync::{Mutex, PoisonError};

/// A range stays in the processor's cache from the read to the last record. The first ones are
/// shorter, as a file of tiny rows takes much memory for each byte.
const RANGE_LENS: std::ops::RangeInclusive<u64> = 16 << 10..=128 << 10;

/// The memory that a batch's blocks may hold on to.
const MEMORY_PER_THREAD: usize = 1 << 20;

/// What is made of each block.
pub(super) trait Visitor: Sync {
    type Outcome: Send;

    /// `first` is the first row that has not been read yet.
    fn visit(&self, block: &Block, first: usize) -> Self::Outcome;

    /// The place for the block in the outcome, if that needs it. With `is_spare`, the block would
    /// cost nothing to keep.
    fn place_for<'o>(
        outcome: &'o mut Self::Outcome,
        block: &Block,
        is_spare: bool,
    ) -> Option<&'o mut Option<Block>>;
}

pub(super) struct Batches {
    /// Blocks that the calling thread has framed, each with its first unread row.
    framed: Vec<(Block, usize)>,
    spare: Vec<Block>,
    range_len: u64,
    ranges_per_thread: u64,
    /// Whether the last ranges stopped at something that the serial reader has to get past.
    is_blocked: bool,
}

impl Batches {
    /// Takes over from a reader that has read its block up to this row.
    pub fn new<R: Read>(
        blocks: &mut BlockReader<R>,
        next_row: usize,
        keeps_records: bool,
    ) -> Batches {
        let framed = vec![(blocks.detach(None), next_row)];
        // Starting the threads on a batch takes a while, but its results all wait in memory.
        let ranges_per_thread = if keeps_records { 32 } else { 128 };
        Batches {
            framed,
            spare: Vec::new(),
            ranges_per_thread,
            range_len: *RANGE_LENS.start(),
            is_blocked: false,
        }
    }

    /// Keeps a block for the calling thread to frame into. Those of ranges would only pile up.
    pub fn take_back(&mut self, block: Block) {
        if self.spare.len() < self.framed.len() {
            self.spare.push(block);
        }
    }

    /// The outcomes of the next blocks, in order. There are none at the end.
    pub fn next<R: Read, V: Visitor>(
        &mut self,
        blocks: &mut BlockReader<R>,
        visitor: &V,
    ) -> Vec<V::Outcome> {
        loop {
            if self.framed.is_empty() && !self.is_blocked {
                let outcomes = self.by_ranges(blocks, visitor);
                if !outcomes.is_empty() {
                    return outcomes;
                }
            }
            let is_first = self.framed.is_empty();
            let outcomes = self.by_blocks(blocks, visitor, is_first);
            if !outcomes.is_empty() || self.framed.is_empty() {
                return outcomes;
            }
        }
    }

    fn can_use_ranges<R: Read>(&self, blocks: &BlockReader<R>) -> bool {
        let builder = &*blocks.builder;
        builder.is_between_rows()
            && builder.framer.settings.limit.is_none()
            && has_ranges(&builder.block.plan)
            && blocks.random_access().is_some_and(|source| {
                source.end() > builder.block.origin.bytes + 2 * RANGE_LENS.start()
            })
    }

    fn by_ranges<R: Read, V: Visitor>(
        &mut self,
        blocks: &mut BlockReader<R>,
        visitor: &V,
    ) -> Vec<V::Outcome> {
        let Some(source) = blocks.random_access().filter(|_| self.can_use_ranges(blocks)) else {
            return Vec::new();
        };
        let (builder, threads) = (&*blocks.builder, rayon::current_num_threads());
        let start = Position {
            origin: builder.block.origin.clone(),
            order: builder.framer.position().clone(),
        };
        let count = if self.range_len < *RANGE_LENS.end() { 2 } else { self.ranges_per_thread };
        let end = source.end().min(start.origin.bytes + self.range_len * count * threads as u64);
        let batch = Batch::new(
            source,
            &builder.block.plan,
            start,
            end,
            self.range_len,
            MEMORY_PER_THREAD * threads,
        );
        let outcomes = Mutex::new(Vec::new());
        let work = |framer| {
            batch.work(framer, &mut |index, block: &mut Tied<&[u8], Block>| {
                let (mut outcome, mut held) = (visitor.visit(block, 0), 0);
                if let Some(place) = V::place_for(&mut outcome, block, false) {
                    let fresh = Block::new(block.plan.clone());
                    held = place.insert(std::mem::replace(block.untied(), fresh)).memory();
                }
                outcomes.lock().unwrap_or_else(PoisonError::into_inner).push((
                    index,
                    outcome,
                    block.rows.runs().len().max(held / 256),
                ));
                held
            })
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                let (framer, work) = (builder.framer.for_ranges(), &work);
                scope.spawn(move |_| work(framer));
            }
            work(builder.framer.for_ranges());
        });
        let (position, is_broken) = batch.finish();
        let mut outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
        let is_dense = outcomes.iter().any(|&(.., weight)| weight > 1 << 12);
        self.range_len = if is_dense { *RANGE_LENS.start() } else { *RANGE_LENS.end() };
        self.is_blocked = is_broken;
        if !outcomes.is_empty() {
            blocks.jump_to(position.origin, position.order);
        }
        outcomes.sort_unstable_by_key(|&(index, ..)| index);
        outcomes.into_iter().map(|(_, outcome, _)| outcome).collect()
    }

    /// Has the threads visit the blocks that are framed, while this one frames the next.
    fn by_blocks<R: Read, V: Visitor>(
        &mut self,
        blocks: &mut BlockReader<R>,
        visitor: &V,
        must_advance: bool,
    ) -> Vec<V::Outcome> {
        let mut batch: Vec<_> = self.framed.drain(..).map(|framed| (framed, None)).collect();
        let (threads, has_others) = (rayon::current_num_threads(), batch.len() > 1);
        let queue = Mutex::new(batch.iter_mut());
        let work = || {
            while let Some(((block, first), outcome)) =
                queue.lock().ok().and_then(|mut queue| queue.next())
            {
                *outcome = Some(visitor.visit(block, *first));
            }
        };
        rayon::in_place_scope(|scope| {
            (1..threads).filter(|_| has_others).for_each(|_| scope.spawn(|_| work()));
            let (mut room, mut must_advance) = (MEMORY_PER_THREAD * threads, must_advance);
            while room > 0
                && (must_advance || self.is_blocked || !self.can_use_ranges(blocks))
                && blocks.advance()
            {
                let block = blocks.detach(self.spare.pop());
                room = room.saturating_sub(block.memory().max(64 << 10));
                self.framed.push((block, 0));
                must_advance = false;
            }
            self.is_blocked = false;
            work();
        });
        let keep = |((block, _), outcome): ((Block, usize), Option<V::Outcome>)| {
            let mut outcome = outcome?;
            match V::place_for(&mut outcome, &block, true) {
                Some(place) => *place = Some(block),
                None => self.spare.push(block),
            }
            Some(outcome)
        };
        batch.into_iter().filter_map(keep).collect()
    }
}
