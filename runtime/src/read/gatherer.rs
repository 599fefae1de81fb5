//! Gathering the records of one group. A row's type is known before it is decoded, so the row that
//! ends a group is left where it is.

use super::block::{Block, Ending};
use super::decode::{RowDecoder, Settlement};
use super::explain::locate;
use super::ledger::{Ledger, legible_variant};
use super::view::{Outcome, RowView};
use crate::control::{Matcher, Step};
use crate::error::{Place, list};
use crate::layout::GroupShape;
use crate::plan::Settings;
use crate::{Error, ErrorKind, FlatFile, Owned, Result};

pub(crate) struct Gatherer<T> {
    records: Vec<T>,
    group: OpenGroup,
}

pub(crate) struct Gathered<T> {
    /// There are none if no group begins here.
    pub records: Vec<T>,
    /// The warning for a record that opens no group, should it stay unread.
    pub left: Option<Error>,
}

/// All of the gathering that is the same for every type.
struct OpenGroup {
    shape: &'static GroupShape,
    /// Absent once it is not known where in the group the records stand.
    matcher: Option<Matcher>,
    /// Where its first row is, and how many bytes it has and may have.
    start: Option<Place>,
    bytes: usize,
    max_bytes: usize,
    /// Its rows that have not gone to the rejects, if they may have to.
    raw: Vec<u8>,
    /// Its first error, with any later ones.
    error: Option<Error>,
    /// Whether an error is not merely of a row that is discarded, and whether one must reach the
    /// caller.
    is_bad: bool,
    is_loud: bool,
}

enum Verdict {
    Take,
    Close,
    OpensNone(Error),
}

impl<T: Owned> Gatherer<T> {
    pub fn new(shape: &'static GroupShape, settings: &Settings) -> Gatherer<T> {
        Gatherer { records: Vec::new(), group: OpenGroup::new(shape, settings.max_record_bytes) }
    }

    #[cfg(feature = "tokio")]
    pub fn is_open(&self) -> bool {
        self.group.start.is_some()
    }

    /// Gives nothing if it needs the next block.
    pub fn run(
        &mut self,
        block: &mut Block,
        rows: &mut RowDecoder,
        ledger: &mut Ledger<'_>,
    ) -> Option<Result<Gathered<T>>> {
        while !ledger.has_ended {
            let verdict = if self.group.matcher.as_ref().is_some_and(Matcher::is_full) {
                Verdict::Close
            } else if rows.next < block.rows.len() {
                self.group.judge(block, rows, ledger.keeps_rejects())
            } else {
                self.group
                    .end_with(block.ending.as_ref().filter(|_| self.group.start.is_some())?, block)
            };
            let outcome = match verdict {
                Verdict::Take => self.take(block, rows, ledger),
                Verdict::OpensNone(warning) => {
                    return Some(Ok(Gathered { records: Vec::new(), left: Some(warning) }));
                }
                Verdict::Close if self.group.error.is_none() => {
                    return Some(Ok(Gathered {
                        records: std::mem::take(&mut self.records),
                        left: None,
                    }));
                }
                Verdict::Close => {
                    self.records.clear();
                    self.group.give_up(block, ledger)
                }
            };
            if let Err(error) = outcome {
                return Some(Err(error));
            }
        }
        Some(Ok(Gathered { records: Vec::new(), left: None }))
    }

    fn take(
        &mut self,
        block: &Block,
        rows: &mut RowDecoder,
        ledger: &mut Ledger<'_>,
    ) -> Result<()> {
        match rows.take::<T>(block, &mut InGroup { group: &mut self.group, ledger }, None) {
            Some(Ok(Some(record))) if self.group.error.is_none() => {
                self.records.push(record);
                Ok(())
            }
            _ => {
                self.records = Vec::new();
                self.group.reject_rows(block, ledger)
            }
        }
    }
}

impl OpenGroup {
    fn new(shape: &'static GroupShape, max_bytes: usize) -> OpenGroup {
        let matcher = Some(Matcher::new(shape));
        OpenGroup {
            shape,
            matcher,
            start: None,
            bytes: 0,
            max_bytes,
            raw: Vec::new(),
            error: None,
            is_bad: false,
            is_loud: false,
        }
    }

    /// Says what becomes of the next row, and takes in its bytes if it belongs to the group.
    fn judge(&mut self, block: &Block, rows: &RowDecoder, keeps_raw: bool) -> Verdict {
        let Some(row) = block.row(rows.next) else { return Verdict::Close };
        let view = RowView { block, row: &row, index: rows.next, scratch: &rows.scratch };
        let name = self.shape.name();
        match (legible_variant(view), &mut self.matcher) {
            (Some(variant), _) if self.start.is_none() && !self.shape.opens_with(variant) => {
                let record = view.record().name;
                let message = format_args!(
                    "the reader was dropped with this {record} unread, which opens no `{name}`"
                );
                return Verdict::OpensNone(locate(
                    view,
                    Error::new(ErrorKind::Order, message),
                    None,
                ));
            }
            (None, _) => self.matcher = None,
            (Some(variant), Some(matcher)) => match matcher.step(Some(variant)) {
                Step::Taken => {}
                Step::Ended => return Verdict::Close,
                Step::Lacks(part) => {
                    self.lack(part, block, &format!("the next {}", view.record().name));
                    return self.judge(block, rows, keeps_raw);
                }
            },
            (Some(variant), None)
                if self.shape.opens_with(variant) || !self.shape.contains(variant) =>
            {
                return Verdict::Close;
            }
            (Some(_), None) => {}
        }
        self.start.get_or_insert_with(|| super::explain::place(view));
        self.bytes += view.raw().len();
        self.raw.extend_from_slice(if keeps_raw { view.raw() } else { &[] });
        if self.bytes > self.max_bytes && self.error.is_none() {
            let message = format_args!("the `{name}` is longer than {} bytes", self.max_bytes);
            self.fail_at_start(
                Error::new(ErrorKind::Limit, message)
                    .remedy("raise `max_record_bytes`, or read smaller groups"),
            );
        }
        Verdict::Take
    }

    /// The error for a group that lacks a part, before the record of this name or the file's end.
    fn lack(&mut self, part: &GroupShape, block: &Block, next: &str) {
        let variants = block.plan.layout.variants.iter().enumerate();
        let due = list(
            variants
                .filter(|&(variant, _)| part.opens_with(variant))
                .map(|(_, record)| record.name),
        );
        let message = format_args!(
            "the `{}` that begins here is not complete before {next}",
            self.shape.name()
        );
        self.fail_at_start(
            Error::new(ErrorKind::Order, message).remedy(format_args!("it lacks {due}")),
        );
        self.matcher = None;
    }

    fn end_with(&mut self, ending: &Ending, block: &Block) -> Verdict {
        match (ending, self.matcher.as_mut().map(|matcher| matcher.step(None))) {
            (Ending::File(_), Some(Step::Lacks(part))) => {
                self.lack(part, block, "the end of the file")
            }
            (Ending::File(_), _) => {}
            // More of it may have followed.
            (Ending::Limit | Ending::Failure(_), _) => {
                let (kind, cause) = match ending {
                    Ending::Failure(error) => (error.kind(), error.to_string()),
                    _ => (ErrorKind::Limit, "the `limit` is reached".into()),
                };
                let message = format_args!(
                    "reading ends within the `{}` that begins here: {cause}",
                    self.shape.name()
                );
                self.fail_at_start(Error::new(kind, message));
            }
        }
        Verdict::Close
    }

    /// For a fault of the group as a whole, which the caller must hear of.
    fn fail_at_start(&mut self, error: Error) {
        error.at(self.start.clone().unwrap_or_default()).join(&mut self.error);
        self.is_loud = true;
    }

    /// Passes on the rows so far of a group that has failed, so that they need not be held.
    fn reject_rows(&mut self, block: &Block, ledger: &mut Ledger<'_>) -> Result<()> {
        ledger.reject(&block.plan.lines, &std::mem::take(&mut self.raw))
    }

    /// Fails with the group's error, or passes over the group and gets ready for the next.
    fn give_up(&mut self, block: &Block, ledger: &mut Ledger<'_>) -> Result<()> {
        self.reject_rows(block, ledger)?;
        let failed = std::mem::replace(self, OpenGroup::new(self.shape, self.max_bytes));
        let Some(error) = failed.error else { return Ok(()) };
        if failed.is_loud || !ledger.diverts(!failed.is_bad) {
            return Err(error);
        }
        for warning in [&error].into_iter().chain(error.others()) {
            ledger.warn(warning);
        }
        let start = failed.start.unwrap_or_default();
        let message = format!("the whole `{}` that begins here is passed over", self.shape.name());
        ledger.warn(&Error::row(message).at(start.clone()));
        if failed.is_bad {
            ledger.count_error(error).map_err(|error| error.at(start))
        } else {
            Ok(())
        }
    }
}

/// Settles rows as the ledger does, but keeps their errors for the group.
struct InGroup<'g, 'h> {
    group: &'g mut OpenGroup,
    ledger: &'g mut Ledger<'h>,
}

impl InGroup<'_, '_> {
    fn fail(&mut self, error: Error, is_discarded: bool) {
        self.group.is_bad |= !is_discarded;
        self.group.is_loud |= matches!(error.kind(), ErrorKind::Order | ErrorKind::Totals);
        error.join(&mut self.group.error);
    }
}

impl Settlement for InGroup<'_, '_> {
    #[inline(always)]
    fn tally(&mut self, index: usize, record: &impl FlatFile) -> bool {
        self.ledger.tally(index, record)
    }

    #[inline(always)]
    fn give_notices(&mut self, block: &Block, index: usize) {
        Settlement::give_notices(self.ledger, block, index);
    }

    fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()> {
        if let Err(error) = self.ledger.accept(view, warning) {
            self.fail(error, false);
        }
        Ok(())
    }

    fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()> {
        let error = self.ledger.note_bad(view, outcome.error);
        self.fail(error, outcome.is_discarded);
        if self.ledger.diverts(outcome.is_discarded)
            && let Err(unchecked) = self.ledger.doubt_totals(view)
        {
            self.fail(unchecked, false);
        }
        Ok(())
    }
}
