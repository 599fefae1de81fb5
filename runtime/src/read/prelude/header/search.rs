//! Which line is the header, and under which delimiter.

use super::names::HeaderRow;
use super::plans::Plans;
use super::{header_error, is_void};
use crate::plan::{ColumnMap, Mismatch, RecordPlan};
use crate::{Error, Result};

const MOST_LINES: usize = 100;

/// An open quote can make a row of all that follows. Once one row has run on by more than this past
/// its line, the lines within it are followed no further, as each could do the same.
pub(super) const MOST_RUN_ON: usize = 1 << 12;

pub(super) struct Search<'s> {
    pub plans: &'s Plans<'s>,
    /// Whether the first plan has a delimiter that the user declared.
    pub is_declared: bool,
    pub bytes: &'s [u8],
    pub is_closed: bool,
    pub limit: usize,
}

/// A line, read as a header under one of the plans.
pub(super) struct Candidate {
    pub plan: usize,
    pub start: usize,
    pub row: HeaderRow,
    pub columns: Result<ColumnMap, Mismatch>,
}

impl Candidate {
    /// Whether it is surely the header, though it may still be a faulty one.
    pub fn is_header(&self) -> bool {
        self.columns.as_ref().err().is_none_or(|mismatch| mismatch.is_final)
    }

    pub fn matches(&self) -> usize {
        self.columns.as_ref().map_or_else(|mismatch| mismatch.matches, |columns| columns.matches)
    }

    /// Whether it has every column, so that no other delimiter could give a better header.
    fn is_unbeatable(&self, record: &RecordPlan) -> bool {
        !record.tree.varies && self.matches() == record.length && self.row.filled() > 1
    }

    /// Where no name matches, several fields look more like a header than one does.
    fn outranks(&self, other: Option<&Candidate>) -> bool {
        let rank = |each: &Candidate| (each.is_header(), each.matches(), each.row.filled() > 1);
        other.is_none_or(|other| rank(self) > rank(other))
    }
}

impl Search<'_> {
    /// The header, or else the line that comes nearest to one. Nothing, if more input is needed.
    pub fn run(&self, start: usize) -> Result<Option<Candidate>> {
        let (mut at, mut best, mut run_on_to) = (start, None, vec![0; self.plans.count()]);
        for _ in 0..MOST_LINES {
            let line = match self.plans.first().lines.next(self.bytes, at, self.is_closed) {
                Some(line) => line,
                None if self.is_closed => break,
                None => return Ok(None),
            };
            let is_void = is_void(self.plans.first(), &self.bytes[at..line.end]);
            for (index, run_on_to) in run_on_to.iter_mut().enumerate().filter(|_| !is_void) {
                let Some(plan) = self.plans.get(index) else { continue };
                let near = line.next + MOST_RUN_ON;
                let row = if *run_on_to > near {
                    let Some(row) = HeaderRow::read(plan, &self.bytes[..near], at, false) else {
                        continue;
                    };
                    row
                } else {
                    let Some(row) = HeaderRow::read(plan, self.bytes, at, self.is_closed) else {
                        return Ok(None);
                    };
                    row
                };
                *run_on_to = row.line.end.max(*run_on_to);
                if row.line.end - start > self.limit {
                    return Err(Error::too_long("the header", self.limit));
                } else if row.is_badly_quoted || row.filled() == 0 {
                    continue;
                }
                let denies_unknown = plan.dialect.deny_unknown_columns;
                let columns = ColumnMap::find(&plan.records[0], &row.names, denies_unknown);
                let candidate = Candidate { plan: index, start: at, row, columns };
                let is_final =
                    (self.is_declared && index == 0) || candidate.is_unbeatable(&plan.records[0]);
                if is_final && candidate.is_header() {
                    return Ok(Some(candidate));
                } else if candidate.outranks(best.as_ref()) {
                    best = Some(candidate);
                }
            }
            if best.as_ref().is_some_and(Candidate::is_header) {
                break;
            }
            at = line.next;
        }
        let message = "the file has no header: its first lines are blank or badly quoted";
        best.map(Some).ok_or_else(|| header_error(message))
    }
}
