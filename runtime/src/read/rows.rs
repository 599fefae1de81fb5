//! A block's rows. Those of one shape that follow each other are kept as one run, and each is
//! worked out only when it is read.

use super::row::{Row, Span};
use crate::raw::{Buffer, RowEnd};

/// Each row is a record, good or bad.
#[derive(Default)]
pub(crate) struct Rows {
    runs: Vec<Run>,
    len: usize,
    /// What the scanner has found, from which runs learn the line ends within their rows.
    pub ends: Vec<RowEnd>,
}

/// Rows that differ from the first only in their place.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub first: Row,
    /// The index of the first row, and of the row after the last.
    pub start: u32,
    pub end: u32,
    pub steps: Steps,
}

/// How one row of a run leads to the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steps {
    /// In cells, or in the bytes of fixed-width rows, and the same for the fast path's span.
    pub stride: u32,
    pub fast_stride: u32,
    /// Where the first row's end is in `ends`. A row's line is `line`, plus its place in the run,
    /// plus the hidden lines up to the end before it.
    pub first_end: u32,
    pub line: u32,
    /// The lines that each fixed-width row takes.
    pub lines_each: u32,
}

impl Run {
    /// Moves `row` on to the next of the run, as far as the fast path needs.
    #[inline(always)]
    pub fn step(&self, row: &mut Row, is_fixed: bool) {
        row.fast.start += self.steps.fast_stride;
        if is_fixed {
            (row.raw.start, row.data.start) =
                (row.raw.start + self.steps.stride, row.data.start + self.steps.stride);
            row.line += self.steps.lines_each;
        } else {
            (row.cells.start, row.is_unplaced) = (row.cells.start + self.steps.stride, true);
        }
    }

    /// Moves `row`, a row of this run, to this index. That is not the first.
    fn place(&self, row: &mut Row, index: usize, is_fixed: bool, buffer: &Buffer, ends: &[RowEnd]) {
        let (Run { first, steps, .. }, count) = (self, index as u32 - self.start);
        row.fast.start = first.fast.start + count * steps.fast_stride;
        if is_fixed {
            let start = first.raw.start + count * steps.stride;
            (row.raw.start, row.data.start, row.line) =
                (start, start, first.line + count * steps.lines_each);
            return;
        }
        let cell = first.cells.start + count * steps.stride;
        let raw = Span::new(
            buffer.cell_start(cell as usize)..buffer.cell_start((cell + steps.stride) as usize),
        );
        let hidden_lines = ends[(steps.first_end + count - 1) as usize].hidden_lines;
        row.data = Span { len: raw.len - (first.raw.len - first.data.len), ..raw };
        (row.raw, row.cells.start, row.line) = (raw, cell, steps.line + count + hidden_lines);
    }
}

impl Rows {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn runs_mut(&mut self) -> &mut [Run] {
        &mut self.runs
    }

    /// Adds a row, and so many more like it.
    #[inline(always)]
    pub fn push(&mut self, first: Row, more: usize, steps: Steps) {
        let start = self.len as u32;
        self.len += 1 + more;
        self.runs.push(Run { first, start, end: self.len as u32, steps });
    }

    /// The index of the run that has this row, or the number of runs.
    pub fn run_of(&self, index: usize) -> usize {
        self.runs.partition_point(|run| run.end as usize <= index)
    }

    pub fn get(&self, index: usize, buffer: &Buffer) -> Option<Row> {
        let run = self.runs.get(self.run_of(index))?;
        let mut row = run.first;
        if index > run.start as usize {
            run.place(&mut row, index, !run.first.is_scanned, buffer, &self.ends);
        }
        Some(row)
    }

    pub fn truncate(&mut self, len: usize) {
        self.runs.retain(|run| (run.start as usize) < len);
        self.len = self.len.min(len);
        if let Some(last) = self.runs.last_mut() {
            last.end = self.len as u32;
        }
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.ends.clear();
        self.len = 0;
    }
}
