//! The sequential part of writing: the header, the lines around the data, order and totals.

use super::draft::{Draft, Mode, encode};
use super::fixed;
use super::form::Form;
use super::frame::{Pending, frame};
use super::sink::{Row, Sink};
use super::verify::{Expected, Verifier};
use crate::error::{Place, list, quoted};
use crate::plan::{Plan, Progression, Settings};
use crate::rows::foreign_start;
use crate::totals::{AddsOnly, Totals};
use crate::{Error, ErrorKind, FlatFile, Result};
use flatfile_dialect::Header;
use std::path::Path;
use std::sync::Arc;

pub(crate) struct Composer {
    plan: Arc<Plan>,
    form: Form,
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
    /// Whether the last thing written was a record, so that the next needs no preparation.
    is_running: bool,
    has_bytes: bool,
    head: Option<Head>,
    /// The lines since the last record, without empty ones at the end; and those of them from
    /// the first that only `footer_rows` can drop.
    lines_since_record: usize,
    empty_lines: usize,
    footer_lines: usize,
}

/// What precedes the records, until it is complete.
#[derive(Default)]
struct Head {
    skipped: usize,
    after_header: Vec<Vec<u8>>,
    /// When appending, the plan that the file's own header gave.
    existing: Option<Arc<Plan>>,
}

impl Composer {
    pub fn new(settings: &Settings, plan: Plan) -> Composer {
        let plan = Arc::new(plan);
        let mut pending = Pending::new(&plan);
        if plan.writes_mark() {
            pending.push(&plan.encoding.spell("\u{FEFF}"));
        }
        Composer {
            form: Form::new(&plan),
            draft: Draft::default(),
            verifier: Verifier::new(settings, &plan),
            order: Progression::new(plan.layout),
            totals: Totals::new(plan.layout),
            trial: Totals::new(plan.layout),
            checks_totals: settings.checks_totals,
            max_record_bytes: settings.max_record_bytes,
            records: 0,
            path: None,
            is_running: false,
            has_bytes: plan.writes_mark(),
            head: Some(Head::default()),
            lines_since_record: 0,
            empty_lines: 0,
            footer_lines: 0,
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
        self.head = Some(Head { existing: Some(existing), ..Head::default() });
        self.begin_early()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.pending.is_full()
    }

    pub fn take_bytes(&mut self) -> &[u8] {
        self.pending.take()
    }

    #[inline]
    pub fn write<U: FlatFile>(&mut self, record: &U) -> Result<()> {
        let (variant, has_totals) = (record.__variant(), const { !U::LAYOUT.totals.is_empty() });
        if has_totals {
            self.trial.copy_from(&self.totals);
            record.__tally(&mut self.trial);
        }
        let is_plain = self.is_running
            && (!has_totals || self.trial.error.is_none())
            && self.order.allows(variant);
        if is_plain && self.write_quickly(record, variant).is_some() {
            self.order.try_advance(variant);
        } else {
            self.write_carefully(variant, &|sink| record.__write(sink))?;
        }
        if has_totals {
            std::mem::swap(&mut self.totals, &mut self.trial);
        }
        self.records += 1;
        Ok(())
    }

    #[inline(always)]
    fn write_quickly<U: FlatFile>(&mut self, record: &U, variant: usize) -> Option<()> {
        let (form, room) = (&self.form, self.pending.room());
        let template = form.templates[variant].as_ref()?;
        if !template.is_empty() {
            room.get_mut(..template.len())?.copy_from_slice(template);
        }
        self.draft.mode = Mode::Tuned;
        let mut sink =
            Sink { row: Row { room, len: template.len(), form }, base: 0, draft: &mut self.draft };
        record.__write(&mut sink);
        let Row { room, len, .. } = sink.row;
        let len = if const { U::LAYOUT.dialect.fixed } || form.keeps_last_delimiter {
            len
        } else {
            len.checked_sub(1)?
        };
        if sink.draft.mode != Mode::Tuned
            || len == 0
            || len > self.max_record_bytes
            || room.first().copied() == form.comment
        {
            return None;
        }
        match (&form.terminator[..], room.get_mut(len..len + form.terminator.len())?) {
            ([byte], [slot]) => *slot = *byte,
            (terminator, slots) => slots.copy_from_slice(terminator),
        }
        self.pending.len += len + form.terminator.len();
        Some(())
    }

    #[inline(never)]
    fn write_carefully(&mut self, variant: usize, write: &dyn Fn(&mut Sink<'_>)) -> Result<()> {
        self.draft.begin();
        write(&mut Sink {
            row: Row { room: &mut [], len: 0, form: &self.form },
            base: 0,
            draft: &mut self.draft,
        });
        self.write_draft(variant).map_err(|mut error| {
            let place = Place {
                path: self.path.clone(),
                record: Some(self.records + 1),
                ..Place::default()
            };
            error.0.others.iter_mut().for_each(|other| other.0.place = place.clone());
            error.at(place)
        })
    }

    fn write_draft(&mut self, variant: usize) -> Result<()> {
        if !self.order.allows(variant) {
            return Err(Progression::misplaced(self.plan.layout, variant, self.order.state()));
        } else if self.footer_lines > 0 {
            return Err(Error::options("a record cannot follow the lines of the footer"));
        }
        let (errors, mut first) = (std::mem::take(&mut self.draft.errors), None);
        let expected = Expected {
            plan: &self.plan,
            draft: &self.draft,
            variant,
            order: &self.order,
            begins_file: false,
        };
        errors.into_iter().take(101).for_each(|refusal| expected.name(refusal).join(&mut first));
        first.or(self.trial.error.take().filter(|_| self.checks_totals)).map_or(Ok(()), Err)?;

        let header = self.header()?;
        let plan = header.as_ref().map_or(&self.plan, |(plan, _)| plan);
        let expected = Expected {
            plan,
            draft: &self.draft,
            variant,
            order: &self.order,
            begins_file: !self.has_bytes && header.is_none(),
        };
        if self.head.is_none() && self.is_header_open() && self.names() != plan.names {
            let [ours, theirs] = [&self.names(), &plan.names]
                .map(|names| list(names.iter().map(|name| quoted(name))));
            return Err(Error::new(
                ErrorKind::Header,
                format_args!("the record has the columns {ours}, but the header has {theirs}"),
            ));
        } else if self.draft.rest().next().is_some() && plan.columns.is_none() {
            return Err(Error::options("the columns in `rest` need a `header` to name them"));
        }
        self.verifier.record(&expected)?;
        self.put_head(header);
        self.pending.push(&self.verifier.row);
        self.order.advance(Some(variant));
        (self.is_running, self.has_bytes, self.lines_since_record, self.empty_lines) =
            (true, true, 0, 0);
        Ok(())
    }

    /// Whether the first record decides which columns the header has.
    fn is_header_open(&self) -> bool {
        let record = &self.plan.records[0];
        self.plan.dialect.finds_columns_by_name() && (record.tree.varies || record.has_rest())
    }

    /// The header's names for the drafted record.
    fn names(&self) -> Vec<String> {
        let (record, mut slots) = (&self.plan.records[0], Vec::new());
        let mut counts = self.draft.counts.iter().copied().filter(|_| self.plan.records.len() == 1);
        let length = record
            .tree
            .expand(&mut slots, true, &mut |items| items.most(counts.next().unwrap_or(0)));
        let mut names = vec![String::new(); length.unwrap_or(0)];
        record.columns(&slots).for_each(|(slot, _)| names[slot.start] = slot.name().into());
        names.extend(self.draft.rest().map(|(name, _)| name.to_owned()));
        names
    }

    /// If a header is still due, the plan that it gives and the bytes to write for it.
    fn header(&mut self) -> Result<Option<(Arc<Plan>, Vec<u8>)>> {
        let (Some(head), dialect) = (&self.head, &self.plan.dialect) else { return Ok(None) };
        let written = [
            ("skip_rows", dialect.skip_rows, head.skipped),
            ("skip_after_header", dialect.skip_after_header, head.after_header.len()),
        ];
        if let Some((option, wanted, count)) =
            written.into_iter().find(|(_, wanted, count)| count < wanted && head.existing.is_none())
        {
            return Err(too_few_lines(option, wanted, count));
        } else if dialect.header == Header::Absent {
            return Ok(None);
        }
        let (mut row, mut plan) = (Vec::new(), self.plan.clone());
        let names = if dialect.fixed {
            fixed::render_names(&plan, &plan.records[0], &mut row)?;
            let names = plan.fixed_names(&row);
            frame(&plan, &mut row)?;
            names
        } else {
            let names = self.names();
            plan = self.verifier.header(&plan, &names)?;
            row.clone_from(&self.verifier.row);
            names
        };
        match &head.existing {
            None => Ok(Some((plan, row))),
            Some(existing)
                if existing.names == names
                    && existing.symbols.delimiters == plan.symbols.delimiters =>
            {
                Ok(Some((plan, Vec::new())))
            }
            Some(existing) => {
                let [theirs, ours] =
                    [(existing, &existing.names), (&plan, &names)].map(|(plan, names)| {
                        quoted(
                            &names.join(
                                &plan
                                    .encoding
                                    .text(&plan.symbols.written_delimiter)
                                    .filter(|_| !dialect.fixed)
                                    .unwrap_or(" ".into()),
                            ),
                        )
                    });
                Err(Error::new(
                    ErrorKind::Header,
                    format_args!("the file's header is {theirs}, but these records have {ours}"),
                ))
            }
        }
    }

    fn put_head(&mut self, header: Option<(Arc<Plan>, Vec<u8>)>) {
        let head = self.head.take().unwrap_or_default();
        if let Some((plan, row)) = header {
            [row]
                .iter()
                .chain(&head.after_header)
                .filter(|row| !row.is_empty())
                .for_each(|row| self.pending.push(row));
            (self.plan, self.has_bytes) = (plan, true);
        }
    }

    fn begin_without_record(&mut self) -> Result<()> {
        self.draft.begin();
        let header = self.header()?;
        self.put_head(header);
        Ok(())
    }

    /// Writes the header, if nothing that is still to come can change or precede it.
    pub fn begin_early(&mut self) -> Result<()> {
        let is_ready = self
            .head
            .as_ref()
            .is_some_and(|head| head.existing.is_some() || self.lines_due(head) == 0);
        if is_ready && !self.is_header_open() {
            self.begin_without_record().map_err(|error| self.place(error))
        } else {
            Ok(())
        }
    }

    fn lines_due(&self, head: &Head) -> usize {
        self.plan.dialect.skip_rows - head.skipped + self.plan.dialect.skip_after_header
            - head.after_header.len()
    }

    pub fn place(&self, error: Error) -> Error {
        error.in_file(self.path.as_ref())
    }

    pub fn write_line(&mut self, line: &str) -> Result<()> {
        self.put_line(line)
            .map_err(|error| self.place(error.about(format_args!("the line {}", quoted(line)))))
    }

    fn put_line(&mut self, line: &str) -> Result<()> {
        let (row, dialect) = (self.render_line(line)?, self.plan.dialect);
        if let Some(head) = self.head.take_if(|head| head.existing.is_none()) {
            let is_due = self.lines_due(&head) > 0;
            let head = self.head.insert(head);
            if head.skipped < dialect.skip_rows {
                head.skipped += 1;
                self.pending.push(&row);
                self.has_bytes = true;
                return Ok(());
            } else if is_due {
                head.after_header.push(row);
                return Ok(());
            }
        }
        let is_empty = line.is_empty() && self.plan.lines.exist();
        let is_void =
            self.plan.symbols.begins_comment(&row) || (is_empty && !dialect.keep_empty_rows);
        let footer_lines = self.footer_lines + usize::from(self.footer_lines > 0 || !is_void);
        if footer_lines > dialect.footer_rows {
            let error =
                Error::value("would not be dropped by a reader").of_kind(ErrorKind::Options);
            return Err(error.remedy(
                "lines are for `skip_rows`, `skip_after_header`, `footer_rows` and `comment`",
            ));
        } else if !(is_void && self.is_header_open()) {
            self.begin_without_record()?;
        }
        self.pending.push(&row);
        (self.is_running, self.has_bytes, self.footer_lines) = (false, true, footer_lines);
        self.empty_lines += 1;
        if !is_empty {
            self.lines_since_record += std::mem::take(&mut self.empty_lines);
        }
        Ok(())
    }

    fn render_line(&self, line: &str) -> Result<Vec<u8>> {
        let (plan, mut row) = (&self.plan, Vec::new());
        encode(line, &plan.encoding, &mut row)?;
        if let Some(length) =
            plan.common_length.filter(|_| !plan.lines.exist() && plan.dialect.rdw.is_none())
        {
            let slack = length
                .checked_sub(plan.width(&row))
                .ok_or_else(|| Error::value(format_args!("is longer than a record's {length}")))?;
            row.extend(plan.encoding.spell(" ").repeat(slack));
        }
        let len = row.len();
        frame(plan, &mut row)?;
        if len > self.max_record_bytes {
            return Err(Error::too_long("the line", self.max_record_bytes));
        } else if plan.lines.exist()
            && plan.lines.next(&row, 0, true).is_none_or(|line| line.end != len)
        {
            return Err(Error::value("holds a line end"));
        }
        foreign_start(plan, &row).filter(|_| !self.has_bytes).map_or(Ok(row), |error| {
            Err(Error::value(format_args!("cannot begin a file: {error}")))
        })
    }

    pub fn fill_totals<U: FlatFile>(&mut self, record: &mut U) -> Result<()> {
        self.trial.copy_from(&self.totals);
        record.__tally(&mut AddsOnly(&mut self.trial));
        record.__fill(&self.trial).map_err(|error| self.place(error))
    }

    /// Completes the file, or says why it is not complete.
    pub fn finish(&mut self) -> Result<()> {
        let footer_rows = self.plan.dialect.footer_rows;
        let checks = self
            .begin_without_record()
            .err()
            .or_else(|| self.order.check_end())
            .or(self.totals.end_file().filter(|_| self.checks_totals));
        let footer = (self.lines_since_record < footer_rows)
            .then(|| too_few_lines("footer_rows", footer_rows, self.lines_since_record));
        checks.or(footer).map_or(Ok(()), |error| Err(self.place(error)))
    }
}

fn too_few_lines(option: &str, wanted: usize, written: usize) -> Error {
    Error::options(format_args!(
        "`{option}` is {wanted}, but {written} such lines have been written"
    ))
    .remedy("give each to `write_line`")
}
