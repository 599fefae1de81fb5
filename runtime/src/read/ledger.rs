//! The sequential part of reading: totals, rejects and warnings, in the order of the file.

use crate::control::{Diverted, Totals};
use crate::plan::{Lines, Settings};
use crate::read::explain::locate;
use crate::read::{Block, Ending, Fault, Hooks, MOST_DROPPED_LINES, Outcome, RowView};
use crate::{Error, ErrorKind, Result};
use std::io::Write;

pub(crate) struct Ledger<'h> {
    hooks: Hooks<'h>,
    pub totals: Totals,
    pub checks_totals: bool,
    diverted: Diverted,
    max_errors: Option<u64>,
    errors: u64,
    /// What the last reject lacked, as the last line of its file. It comes before the next.
    missing_line_end: Vec<u8>,
    pub skipped_lines: Vec<String>,
    pub footer_lines: Vec<String>,
    /// How many of those stand above the rows at hand, as the footers of pages may.
    earlier_footer_lines: usize,
    pub skipped_bytes: Vec<u8>,
    pub footer_bytes: Vec<u8>,
    pub has_ended: bool,
    /// Whether the block at hand has been read to its end, and that is the end of a file.
    pub has_closed_file: bool,
}

impl<'h> Ledger<'h> {
    pub fn new(settings: &Settings, hooks: Hooks<'h>) -> Ledger<'h> {
        Ledger {
            totals: Totals::new(settings.layout),
            checks_totals: settings.checks_totals,
            diverted: Diverted::new(settings.layout),
            max_errors: settings.max_errors.or(hooks.rejects.as_ref().map(|_| u64::MAX)),
            errors: 0,
            missing_line_end: Vec::new(),
            skipped_lines: Vec::new(),
            footer_lines: Vec::new(),
            earlier_footer_lines: 0,
            skipped_bytes: Vec::new(),
            footer_bytes: Vec::new(),
            has_ended: false,
            has_closed_file: false,
            hooks,
        }
    }

    /// Takes in what a block holds before its rows.
    pub fn open(&mut self, block: &mut Block) {
        self.has_closed_file = false;
        self.give_notices(block, 0);
        if let Some(bytes) = block.skipped_bytes.take() {
            self.skipped_bytes = bytes;
        }
        let has_pages = block.plan.dialect.page.is_some();
        self.earlier_footer_lines = if has_pages { usize::MAX } else { self.footer_lines.len() };
        for (kept, new) in [
            (&mut self.skipped_lines, &mut block.skipped_lines),
            (&mut self.footer_lines, &mut block.footer_lines),
        ] {
            kept.extend(new.drain(..).take(MOST_DROPPED_LINES - kept.len()));
        }
    }

    /// Gives the warnings that come before this row.
    #[inline(never)]
    pub fn give_notices(&mut self, block: &Block, index: usize) {
        while let Some(notice) =
            block.notices.get(block.notices_given.get()).filter(|notice| notice.before <= index)
        {
            notice.give(block, &mut |warning| self.hooks.warn(warning));
            block.notices_given.update(|count| count + 1);
        }
    }

    /// Takes in what a block holds after its rows.
    pub fn close(&mut self, block: &mut Block) -> Result<()> {
        self.give_notices(block, usize::MAX);
        let Some(ending) = block.ending.take() else { return Ok(()) };
        self.has_closed_file = true;
        self.diverted.clear();
        self.has_ended = !matches!(ending, Ending::File(_));
        let error = match ending {
            Ending::File(misorder) => {
                self.footer_bytes = std::mem::take(&mut block.footer_bytes);
                misorder.or(self.totals.end_file().map(|error| error.at(block.place_after_rows())))
            }
            Ending::Limit => None,
            Ending::Failure(error) => Some(error),
        };
        self.with_rejects(|rejects| rejects.flush())?;
        error.map_or(Ok(()), Err)
    }

    fn with_rejects(
        &mut self,
        action: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        let Some(rejects) = &mut self.hooks.rejects else { return Ok(()) };
        action(rejects).map_err(|error| {
            self.has_ended = true;
            Error::from(std::io::Error::new(
                error.kind(),
                format!("the rejects cannot be written: {error}"),
            ))
        })
    }

    pub fn keeps_rejects(&self) -> bool {
        self.hooks.rejects.is_some()
    }

    /// Whether a bad record is passed over, and not given to the caller as an error.
    pub fn diverts(&self, is_discarded: bool) -> bool {
        self.max_errors.is_some() || is_discarded
    }

    pub fn warn(&mut self, warning: &Error) {
        self.hooks.warn(warning);
    }

    /// Sends whole rows to the rejects.
    pub fn reject(&mut self, lines: &Lines, raw: &[u8]) -> Result<()> {
        if !self.keeps_rejects() || raw.is_empty() {
            return Ok(());
        }
        let is_open = lines.exist() && !lines.ends.iter().any(|end| raw.ends_with(end));
        let missing = if is_open { lines.written.clone() } else { Vec::new() };
        let earlier = std::mem::replace(&mut self.missing_line_end, missing);
        self.with_rejects(|rejects| {
            rejects.write_all(&earlier).and_then(|()| rejects.write_all(raw))
        })
    }

    /// Whether the record that has just been tallied leaves something for `accept`.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.totals.has_news() || !self.diverted.is_empty()
    }

    /// Settles a row that gave a record, once that has been tallied.
    #[inline(never)]
    pub fn accept(&mut self, view: RowView<'_>, warning: Option<Error>) -> Result<()> {
        let variant = usize::from(view.row.variant);
        if let Some(warning) = warning {
            self.hooks.warn(&warning);
        }
        if let Some(warning) = self.diverted.follow_with(variant) {
            self.hooks.warn(&locate(view, warning, None));
        }
        let mut error = self.totals.error.take();
        if error.is_some() {
            self.totals.discredit(variant);
        }
        for doubt in self.totals.warnings.drain(..) {
            match view.plan().dialect.strict {
                true => doubt.join(&mut error),
                false => self.hooks.warn(&locate(view, doubt, None)),
            }
        }
        let Some(mut error) = error else { return Ok(()) };
        error.0.others = error.0.others.drain(..).map(|other| locate(view, other, None)).collect();
        Err(locate(view, error, None))
    }

    /// Settles a row that gave none. Fails if the caller is to hear of it.
    #[cold]
    #[inline(never)]
    pub fn refuse(&mut self, view: RowView<'_>, outcome: Outcome) -> Result<()> {
        let error = self.note_bad(view, outcome.error);
        if error.kind() == ErrorKind::Order || !self.diverts(outcome.is_discarded) {
            return Err(error);
        }
        self.reject(&view.plan().lines, view.raw())?;
        self.hooks.warn(&error);
        self.diverted.add(known_variant(view));
        let unchecked = self.doubt_totals(view);
        if !outcome.is_discarded {
            self.count_error(error).map_err(|error| {
                if error.kind() == ErrorKind::Limit { locate(view, error, None) } else { error }
            })?;
        }
        unchecked
    }

    /// Tells the totals of a row that gave no record, and returns its error.
    pub fn note_bad(&mut self, view: RowView<'_>, error: Option<Error>) -> Error {
        if self.checks_totals {
            self.totals.pass_bad(known_variant(view));
        }
        error.unwrap_or_else(|| locate(view, Error::row("the row is no valid record"), None))
    }

    /// Warns that a control record which is passed over checks nothing, or under `strict` fails.
    pub fn doubt_totals(&mut self, view: RowView<'_>) -> Result<()> {
        let variant = known_variant(view).filter(|_| self.checks_totals);
        let Some(doubt) = variant.and_then(|variant| self.totals.unchecked(variant)) else {
            return Ok(());
        };
        let doubt = locate(view, doubt, None);
        if view.plan().dialect.strict {
            return Err(doubt);
        }
        self.hooks.warn(&doubt);
        Ok(())
    }

    /// Counts an error that was passed over, and ends the reading if it is one too many.
    pub fn count_error(&mut self, error: Error) -> Result<()> {
        self.errors += 1;
        let Some(most) = self.max_errors.filter(|&most| self.errors > most) else { return Ok(()) };
        self.has_ended = true;
        // Whether the footer has been seen by now would depend on the size of the reads.
        self.footer_lines.truncate(self.earlier_footer_lines);
        self.with_rejects(|rejects| rejects.flush())?;
        let message = format_args!(
            "bad records have passed `max_errors` of {most}; the last: {}",
            error.without_place()
        );
        Err(Error::new(ErrorKind::Limit, message))
    }
}

/// The variant of a bad row, unless it may have been meant for another.
fn known_variant(view: RowView<'_>) -> Option<usize> {
    legible_variant(view).filter(|_| view.row.fault != Some(Fault::OutOfOrder))
}

/// The variant that a row's own bytes give it.
#[inline]
pub(super) fn legible_variant(view: RowView<'_>) -> Option<usize> {
    let variant = usize::from(view.row.variant);
    let is_known = match view.row.fault {
        None => true,
        Some(_) if view.plan().layout.variants.is_empty() => true,
        Some(Fault::UnknownTag | Fault::Ambiguous) => false,
        // A row of the wrong shape may have been given its variant for want of a better one.
        Some(_) => view.has_tags(view.record()),
    };
    is_known.then_some(variant)
}
