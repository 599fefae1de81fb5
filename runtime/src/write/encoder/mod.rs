//! The sequential part of writing: each record and line in its turn, with order and totals.

mod bytes;
mod groups;
mod margins;

use super::fast::{FastRow, FastWritePlan};
use super::field_writer::FieldWriter;
use super::frame::{data, oversize_warning};
use super::head::{self, PendingHeader};
use super::lines::PendingFooter;
use super::pending::Pending;
use crate::control::{Matcher, Progression, Totals};
use crate::error::Place;
use crate::layout::Base;
use crate::plan::{Plan, Settings};
use crate::read::{Probe, RowView, decode_alone};
use crate::write::general::draft::{Draft, Mode};
use crate::write::general::verify::{Expected, Verifier};
use crate::{Error, FlatFile, Result};
use bytes::ByteMargins;
use flatfile_dialect::{FileOptions, QuoteStyle};
use std::path::Path;
use std::sync::Arc;

pub(crate) struct Encoder {
    plan: Arc<Plan>,
    fast: FastWritePlan,
    pending: Pending,
    draft: Draft,
    verifier: Verifier,
    order: Progression,
    totals: Totals,
    /// The totals as they would be with the record at hand.
    trial: Totals,
    checks_totals: bool,
    max_record_bytes: usize,
    pub records: u64,
    pub path: Option<Arc<Path>>,
    /// These are handed over with the bytes that they concern.
    pub warnings: Vec<Error>,
    /// Whether the last thing written was a record, so that the next needs no preparation.
    is_running: bool,
    has_bytes: bool,
    is_appending: bool,
    /// Absent once the header has been written.
    head: Option<PendingHeader>,
    footer: PendingFooter,
    byte_margins: ByteMargins,
    /// How far the last group could go on, and the number of records up to its end.
    last_group: Option<(Matcher, u64)>,
}

/// Whether the declared options give a delimiter of one byte, and numbers without quotes.
const fn has_bare_numbers(declared: &FileOptions<'_>) -> bool {
    matches!(declared.delimiters(), [only] if only.ascii().is_some())
        && !matches!(declared.quote_style, QuoteStyle::Always)
}

/// Reads a row, and gives its record to the writer.
type Rewrite = fn(RowView<'_>, &mut FieldWriter<'_>);

fn rewrite<U: FlatFile>(view: RowView<'_>, writer: &mut FieldWriter<'_>) {
    if let Some(record) = decode_alone::<U>(view) {
        record.__write(writer);
    }
}

fn draft_record(draft: &mut Draft, fast: &FastWritePlan, write: &dyn Fn(&mut FieldWriter<'_>)) {
    draft.begin();
    let row = FastRow { room: &mut [], len: 0, fast, has_bare_numbers: false };
    write(&mut FieldWriter { row, base: Base::default(), draft });
}

impl Encoder {
    pub fn new(settings: &Settings, probe: Probe, plan: Plan) -> Encoder {
        let plan = Arc::new(plan);
        let mut pending = Pending::new(&plan);
        if plan.writes_mark() {
            pending.push(&plan.encoding.spell("\u{FEFF}"));
        }
        Encoder {
            fast: FastWritePlan::new(&plan, settings.max_record_bytes),
            draft: Draft::default(),
            verifier: Verifier::new(settings, probe, &plan),
            order: Progression::new(plan.layout),
            totals: Totals::new(plan.layout),
            trial: Totals::new(plan.layout),
            checks_totals: settings.checks_totals,
            max_record_bytes: settings.max_record_bytes,
            records: 0,
            path: None,
            warnings: Vec::new(),
            is_running: false,
            is_appending: false,
            has_bytes: plan.writes_mark(),
            last_group: None,
            byte_margins: ByteMargins::new(&plan),
            head: Some(PendingHeader::default()),
            footer: PendingFooter::new(plan.dialect.footer_rows, settings.max_record_bytes),
            pending,
            plan,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Goes on from the end of a file that was read with the plan `existing`.
    pub fn resume(&mut self, existing: Arc<Plan>, missing_end: &[u8]) -> Result<()> {
        self.pending.take();
        if !missing_end.is_empty() {
            self.pending.push(missing_end);
        }
        self.has_bytes = true;
        self.is_appending = true;
        self.head = Some(PendingHeader::existing(existing));
        self.begin_early()
    }

    pub fn detours(&self) -> u64 {
        self.draft.detours
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_full(&self) -> bool {
        self.pending.is_full()
    }

    pub fn take_bytes(&mut self) -> &[u8] {
        match self.byte_margins.have_begun() {
            true => self.byte_margins.around(self.pending.take()),
            false => &[],
        }
    }

    #[inline]
    pub fn write<U: FlatFile>(&mut self, record: &U) -> Result<()> {
        let (variant, has_totals) = (record.__variant(), const { !U::LAYOUT.totals.is_empty() });
        if has_totals {
            self.trial.copy_from(&self.totals);
            record.__tally(&mut self.trial);
        }
        let has_choices = const { U::LAYOUT.has_choices() };
        if has_choices {
            self.draft.selectors.begin_row();
        }
        let has_order = const { U::LAYOUT.order.is_some() };
        let is_plain = self.is_running
            && (!has_totals || self.trial.error.is_none())
            && (!has_order || self.order.allows(variant));
        let write: &dyn Fn(&mut FieldWriter<'_>) = &|writer| record.__write(writer);
        // The record's code is inlined for the options that it declares, and called for any others.
        let (is_fixed, is_bare) =
            const { (U::LAYOUT.dialect.fixed, has_bare_numbers(U::LAYOUT.dialect)) };
        let is_written = is_plain
            && match is_bare && !self.fast.has_bare_numbers {
                true => self.write_fast_otherwise(variant, write),
                false => self.write_fast(
                    variant,
                    [is_fixed, is_bare, has_choices],
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |writer| record.__write(writer),
                ),
            }
            .is_some();
        if is_written {
            _ = has_order && self.order.try_advance(variant);
        } else {
            let rewrite =
                const { if U::LAYOUT.has_views() { Some(rewrite::<U> as Rewrite) } else { None } };
            self.write_general(variant, write, rewrite)?;
            self.draft.selectors.prove_row();
        }
        if has_totals {
            std::mem::swap(&mut self.totals, &mut self.trial);
        }
        self.records += 1;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_fast(
        &mut self,
        variant: usize,
        [is_fixed, has_bare_numbers, has_choices]: [bool; 3],
        write: impl FnOnce(&mut FieldWriter<'_>),
    ) -> Option<()> {
        let row = self.fast.begin(variant, is_fixed, has_bare_numbers, self.pending.room())?;
        self.draft.mode = Mode::Fast;
        let mut writer = FieldWriter { row, base: Base::default(), draft: &mut self.draft };
        write(&mut writer);
        let (FastRow { room, len, fast, .. }, mode) = (writer.row, writer.draft.mode);
        if mode != Mode::Fast
            && !(mode == Mode::FastUnlessBlank && fast.has_content(room.get(..len)?))
        {
            return None;
        }
        if has_choices && !writer.draft.selectors.are_proven(room) {
            return None;
        }
        self.fast.end(&mut self.pending, len)
    }

    #[inline(never)]
    fn write_fast_otherwise(
        &mut self,
        variant: usize,
        write: &dyn Fn(&mut FieldWriter<'_>),
    ) -> Option<()> {
        self.write_fast(variant, [false; 3], write)
    }

    #[inline(never)]
    fn write_general(
        &mut self,
        variant: usize,
        write: &dyn Fn(&mut FieldWriter<'_>),
        rewrite: Option<Rewrite>,
    ) -> Result<()> {
        self.draft.detours += 1;
        self.fast.abandon();
        draft_record(&mut self.draft, &self.fast, write);
        self.write_draft(variant, rewrite).map_err(|mut error| {
            let place = Place {
                path: self.path.clone(),
                record: Some(self.records + 1),
                ..Place::default()
            };
            error.0.others.iter_mut().for_each(|other| other.0.place = place.clone());
            error.at(place)
        })
    }

    fn write_draft(&mut self, variant: usize, rewrite: Option<Rewrite>) -> Result<()> {
        self.check_draft(variant)?;
        let header = self.due_header()?;
        if self.head.is_none() {
            head::check_columns(&self.plan, &self.draft)?;
        }
        let plan = header.as_ref().map_or(&self.plan, |header| &header.plan);
        if self.draft.rest().next().is_some() && plan.columns.is_none() {
            return Err(Error::options("the columns in `rest` need a `header` to name them"));
        }
        let begins_file = !self.has_bytes && header.is_none();
        let (draft, order) = (&self.draft, &self.order);
        self.verifier.record(&Expected { plan, draft, variant, order, begins_file })?;
        if let Some(rewrite) = rewrite
            && draft.views.record.has_values()
            && let Some(view) = self.verifier.only_row(plan)
        {
            let mut found = Draft::default();
            draft_record(&mut found, &self.fast, &|writer| rewrite(view, writer));
            draft.views.record.check(&found.views.record)?;
        }

        if plan.markers.begins_footer(data(plan, &self.verifier.row)) {
            return Err(Error::row(
                "the record starts as `footer_from` says, so it would read as the footer",
            ));
        } else if let (Some(head), None) = (&self.head, &header) {
            head.check_start(plan, &self.verifier.row, "the first record")?;
        }
        self.put_head(header);
        self.pending.push(&self.verifier.row);
        self.warn_of_length(self.verifier.row.len(), Some(self.records + 1));
        self.order.advance(Some(variant));
        (self.is_running, self.has_bytes, self.footer) = (true, true, self.footer.cleared());
        Ok(())
    }

    fn warn_of_length(&mut self, len: usize, record: Option<u64>) {
        if let Some(warning) = oversize_warning(&self.plan, len) {
            let place = Place { path: self.path.clone(), record, ..Place::default() };
            self.warnings.push(warning.at(place));
        }
    }

    /// Refuses a drafted record for its place in the file, its values or its totals.
    fn check_draft(&mut self, variant: usize) -> Result<()> {
        self.byte_margins.check_between()?;
        if !self.order.allows(variant) {
            return Err(Progression::misplaced(self.plan.layout, variant, self.order.state()));
        } else if self.footer.is_footer() {
            return Err(Error::options("a record cannot follow the lines of the footer"));
        }
        let (refusals, mut first) = (std::mem::take(&mut self.draft.errors), None);
        let (plan, draft, order) = (&self.plan, &self.draft, &self.order);
        let expected = Expected { plan, draft, variant, order, begins_file: false };
        for refusal in refusals {
            if Error::has_room(&first) {
                expected.name(refusal).join(&mut first);
            }
        }
        let wrong_total = self.trial.error.take().filter(|_| self.checks_totals);
        first.or(wrong_total).map_or(Ok(()), Err)
    }

    pub fn fill_totals<U: FlatFile>(&mut self, record: &mut U) -> Result<()> {
        self.totals.fill_record(record, &mut self.trial).map_err(|error| self.place(error))
    }

    /// Completes the file, or says why it is not complete.
    pub fn finish(&mut self) -> Result<()> {
        self.complete().map_err(|error| self.place(error))
    }

    fn complete(&mut self) -> Result<()> {
        self.byte_margins.check_end()?;
        let footer = self.head.as_mut().map(|head| head.take_footer(&self.plan.dialect));
        self.begin_without_record()?;
        footer.into_iter().flatten().try_for_each(|line| self.place_line(line))?;
        let uncounted = self.totals.end_file().filter(|_| self.checks_totals);
        self.order.check_end().or(uncounted).map_or(Ok(()), Err)?;
        self.footer.check_end(self.plan.dialect.footer_from)?;
        self.fill_block()?;
        self.pending.end_file(&self.plan, self.records > 0 || !self.is_appending)?;
        self.byte_margins.finish();
        Ok(())
    }
}
