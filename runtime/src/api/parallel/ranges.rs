//! Threads that each read, frame and decode their own ranges of a file or a slice.
//!
//! A thread guesses where its range's first row begins by framing the bytes just before it, which
//! falls into step within a few rows. It frames the range from there, and then learns from the
//! thread before it where that range really ended. A wrong guess means framing again; nothing is
//! decoded before that. Whatever ends the reading is left for the serial reader to find.

use crate::control::Progression;
use crate::io::RandomAccess;
use crate::plan::{Cutting, Plan};
use crate::raw::{Slice, Tied};
use crate::read::{Block, Framer, Origin};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a thread stays awake for the one before it. One that sleeps tends to be woken on its
/// waker's core, and the two then take turns while another core is idle.
const WAKEFUL_WAIT: Duration = Duration::from_millis(5);

/// The bytes before a range that are framed for a guess.
const LEAD_IN: u64 = 2 << 10;

/// Takes a range's index and its rows, and returns how much memory it has held on to.
type Visit<'v> = dyn FnMut(usize, &mut Tied<&[u8], Block>) -> usize + 'v;

/// What framing has come to: the place of the next row, and the file's state there.
#[derive(Clone)]
pub(super) struct Position {
    pub origin: Origin,
    pub order: Progression,
}

/// Ranges of equal length that follow each other. Offsets are those of `Origin::bytes`.
pub(super) struct Batch<'b> {
    source: RandomAccess<'b>,
    plan: &'b Arc<Plan>,
    /// Where the first range begins, which is at a row, and where the last ends.
    bytes: Range<u64>,
    range_len: u64,
    claimed: AtomicUsize,
    /// The bytes of memory that finished ranges may still hold on to.
    allowance: AtomicUsize,
    chain: Mutex<Chain>,
    has_moved: Condvar,
}

struct Chain {
    /// How many ranges have been verified, and where the last of them ended.
    verified: usize,
    position: Position,
    is_broken: bool,
}

/// Keeps the other threads from waiting for one that has panicked.
struct Attendance<'a, 'b>(&'a Batch<'b>);

impl Drop for Attendance<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().is_broken = true;
            self.0.has_moved.notify_all();
        }
    }
}

/// Whether rows can be found from the middle of a file.
pub(super) fn has_ranges(plan: &Plan) -> bool {
    let has_landmarks = match plan.cutting {
        Cutting::Delimited | Cutting::Lines | Cutting::BinaryLines => true,
        Cutting::Lengths => plan.common_length.is_some() && !plan.counts_chars,
        Cutting::Wrapped | Cutting::Descriptors(_) => false,
    };
    has_landmarks
        && plan.dialect.page.is_none()
        && plan.dialect.block.is_none()
        && plan.dialect.footer_rows == 0
        && plan.dialect.footer_bytes == 0
        && plan.dialect.footer_from.is_none()
}

impl<'b> Batch<'b> {
    pub fn new(
        source: RandomAccess<'b>,
        plan: &'b Arc<Plan>,
        position: Position,
        end: u64,
        range_len: u64,
        allowance: usize,
    ) -> Batch<'b> {
        Batch {
            source,
            plan,
            bytes: position.origin.bytes..end,
            range_len,
            claimed: AtomicUsize::new(0),
            allowance: AtomicUsize::new(allowance),
            chain: Mutex::new(Chain { verified: 0, position, is_broken: false }),
            has_moved: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Chain> {
        self.chain.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the last range that was verified ended, and whether one could not be.
    pub fn finish(self) -> (Position, bool) {
        let chain = self.chain.into_inner().unwrap_or_else(PoisonError::into_inner);
        (chain.position, chain.is_broken)
    }

    /// Claims ranges until none is left, and gives each to `visit`.
    #[inline(never)]
    pub fn work(&self, mut framer: Framer, visit: &mut Visit<'_>) {
        let (_attendance, slice) = (Attendance(self), self.source.slice());
        let mut block = Tied::new(Some(&slice), Block::new(self.plan.clone()));
        while self.allowance.load(Relaxed) > 0 {
            let index = self.claimed.fetch_add(1, Relaxed);
            let start = self.bytes.start + index as u64 * self.range_len;
            let range = start..self.bytes.end.min(start + self.range_len);
            if range.is_empty()
                || !block.change(|block, slice| {
                    self.frame_range(index, range, &mut framer, block, slice)
                })
            {
                return;
            }
            let held = visit(index, &mut block);
            _ = self
                .allowance
                .fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(held)));
        }
    }

    /// Says whether the block now holds the range's true rows.
    fn frame_range(
        &self,
        index: usize,
        range: Range<u64>,
        framer: &mut Framer,
        block: &mut Block,
        slice: &Slice,
    ) -> bool {
        let mut frame = |bytes: Range<u64>, order: &Progression, block: &mut Block| {
            block.restart(Origin { bytes: bytes.start, ..Origin::default() });
            framer.order().clone_from(order);
            let is_read = self.source.load(bytes, slice, &mut block.buffer).is_ok();
            is_read.then(|| framer.frame(block, false))?;
            block.ending.is_none().then(|| framer.order().clone())
        };
        let guess = match index {
            0 => None,
            _ => frame(self.lead_in(range.start), &Progression::anywhere(self.plan.layout), block)
                .map(|order| (block.next_origin().bytes, order)),
        };
        let guessed =
            guess.as_ref().and_then(|(start, order)| frame(*start..range.end, order, block));

        let chain = self.await_turn(index);
        if chain.is_broken {
            return false;
        }
        let Position { origin, order } = chain.position.clone();
        drop(chain);
        let is_right = guess.is_some_and(|guess| guess == (origin.bytes, order.clone()));
        let after = if is_right { guessed } else { frame(origin.bytes..range.end, &order, block) };
        // A row longer than a range is for the serial reader, which does not start it over and
        // over.
        let after = after.filter(|_| block.consumed > 0);
        block.origin = origin;

        let mut chain = self.lock();
        match after {
            Some(order) => {
                (chain.position, chain.verified) =
                    (Position { origin: block.next_origin(), order }, index + 1)
            }
            None => chain.is_broken = true,
        }
        self.has_moved.notify_all();
        chain.verified > index
    }

    fn await_turn(&self, index: usize) -> MutexGuard<'_, Chain> {
        let (start, must_wait) =
            (Instant::now(), |chain: &mut Chain| chain.verified < index && !chain.is_broken);
        while start.elapsed() < WAKEFUL_WAIT {
            if let Ok(mut chain) = self.chain.try_lock()
                && !must_wait(&mut chain)
            {
                return chain;
            }
            std::thread::yield_now();
        }
        self.has_moved.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner)
    }

    /// The bytes before `end` that are framed for a guess. They begin at a whole record or unit.
    fn lead_in(&self, end: u64) -> Range<u64> {
        let stride = match self.plan.common_length {
            Some(length) if self.plan.cutting == Cutting::Lengths => {
                length + self.plan.dialect.record_gap.unwrap_or(0)
            }
            _ => self.plan.encoding.unit_len(),
        } as u64;
        let distance = (end - self.bytes.start).saturating_sub(LEAD_IN);
        self.bytes.start + distance - distance % stride..end
    }
}
