//! Converting the short numbers of many rows of a run before the rows are read one by one.

use crate::layout::{Kind, ResolvedField};
use crate::raw::ShortNumber;
use crate::read::block::Block;
use crate::read::rows::Run;
use crate::value::Scaled;

/// So many rows stay in the processor's first cache from their numbers to their records.
const ROWS: usize = 64;

/// Fewer rows would not repay the calls.
pub(super) const FEWEST_ROWS: usize = 8;

#[derive(Default)]
pub(super) struct NumberTable {
    /// For each position of the record type, the rows' numbers.
    columns: Vec<[ShortNumber; ROWS]>,
    /// The rows that they are of.
    start: usize,
    pub end: usize,
}

/// One row's numbers, if it has any.
#[derive(Clone, Copy, Default)]
pub(super) struct RowNumbers<'r> {
    columns: &'r [[ShortNumber; ROWS]],
    row: usize,
}

impl NumberTable {
    /// Converts rows of the run from this one on, as far as that is worth it.
    #[inline(never)]
    pub fn fill(&mut self, block: &Block, run: &Run, start: usize) {
        let wanted = block
            .plan
            .fast
            .short_numbers
            .get(usize::from(run.first.variant))
            .map_or(&[][..], Vec::as_slice);
        let count = (run.end as usize - start).min(ROWS) / 4 * 4;
        if let Some(&(last, _)) = wanted.last()
            && self.columns.len() <= last
        {
            self.columns.resize(last + 1, [ShortNumber::NONE; ROWS]);
        }
        let stride = run.steps.fast_stride as usize;
        let first_cell = run.first.fast.start as usize + (start - run.start as usize) * stride;
        for &(position, mark) in wanted {
            let numbers = self.columns[position][..count].as_chunks_mut().0;
            if position < run.first.fast.len as usize {
                block.buffer.short_numbers(
                    first_cell + position,
                    stride,
                    run.first.is_picked,
                    mark,
                    numbers,
                );
            } else {
                numbers.fill([ShortNumber::NONE; 4]);
            }
        }
        (self.start, self.end) = (start, start + count);
    }

    #[inline(always)]
    pub fn of_row(&self, index: usize) -> RowNumbers<'_> {
        RowNumbers {
            columns: if index < self.end { &self.columns } else { &[] },
            row: index.wrapping_sub(self.start) % ROWS,
        }
    }
}

impl RowNumbers<'_> {
    #[inline(always)]
    pub fn get(self, field: &ResolvedField, at: usize) -> Option<Scaled> {
        if at >= self.columns.len() {
            return None;
        }
        let number = self.columns[at][self.row % ROWS];
        match field.kind {
            Kind::Integer { signed: false, .. } if number.is_unsigned_integer() => {
                Some(Scaled { is_negative: false, digits: number.digits(), scale: 0 })
            }
            Kind::Integer { signed: false, .. } => None,
            _ if !number.is_number() => None,
            Kind::Integer { .. } => Some(Scaled {
                is_negative: number.is_negative(),
                digits: number.digits(),
                scale: 0,
            }),
            _ => Some(Scaled {
                is_negative: number.is_negative(),
                digits: number.digits(),
                scale: number.decimals(),
            }),
        }
    }
}
