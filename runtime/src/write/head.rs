//! What precedes the records: the lines of `skip_rows`, the header, and the lines below it.

use super::frame::{data, frame};
use super::lines::{MarginLine, too_few_lines};
use super::pending::Pending;
use crate::column::delimited::split::split;
use crate::error::{list, quoted};
use crate::layout::Topic;
use crate::plan::Plan;
use crate::write::general::draft::Draft;
use crate::write::general::fixed;
use crate::write::general::verify::Verifier;
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{HeaderMode, PlainOptions};
use std::sync::Arc;

/// The start of a file, until the header has been written.
#[derive(Clone, Default)]
pub(super) struct PendingHeader {
    /// How many lines of `skip_rows` have been written.
    pub lines_above: usize,
    /// These wait for the header, whose columns may depend on the first record.
    pub lines_below: Vec<Vec<u8>>,
    /// When appending, the plan that the file's own header gave.
    existing: Option<Arc<Plan>>,
    /// The lines above the header that no number bounds. Some may yet prove to stand below it.
    preamble: Vec<MarginLine>,
    /// Whether the line of `skip_until` has been given.
    has_start: bool,
    /// That line, if it is the header.
    given: Option<Vec<u8>>,
}

/// A header that is ready to be written.
pub(super) struct RenderedHeader {
    /// What a reader would make of it.
    pub plan: Arc<Plan>,
    /// Absent if the file has it already.
    pub row: Option<Vec<u8>>,
}

/// Where a line that the layout asks for stands, as seen from the header.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Above,
    Below,
}

impl PendingHeader {
    /// The head of a file that has one, and was read with this plan.
    pub fn existing(plan: Arc<Plan>) -> PendingHeader {
        PendingHeader { existing: Some(plan), ..PendingHeader::default() }
    }

    /// The next line that must be given before any record.
    pub fn line_due(&self, dialect: &PlainOptions) -> Option<Side> {
        if self.existing.is_some() {
            None
        } else if self.lines_above < dialect.skip_rows {
            Some(Side::Above)
        } else {
            let spare = if self.awaits_start(dialect) { self.preamble.len() } else { 0 };
            (self.lines_below.len() + spare < dialect.skip_after_header).then_some(Side::Below)
        }
    }

    /// Whether a reader would still be looking for the line of `skip_until`.
    pub fn awaits_start(&self, dialect: &PlainOptions) -> bool {
        dialect.skip_until.is_some() && !self.has_start && self.existing.is_none()
    }

    /// Whether any number of lines may still come above the header.
    pub fn is_open(&self, dialect: &PlainOptions) -> bool {
        let is_comment = dialect.header == HeaderMode::Comment;
        self.awaits_start(dialect)
            || (is_comment && self.existing.is_none() && self.lines_below.is_empty())
    }

    /// Keeps a line that belongs above the header or is the header, and gives back any other.
    pub fn keep(
        &mut self,
        line: MarginLine,
        plan: &Arc<Plan>,
        verifier: &mut Verifier,
    ) -> Result<Option<MarginLine>> {
        let awaits_start = self.awaits_start(&plan.dialect);
        let is_above = awaits_start || (line.is_void && !line.opens_footer);
        if self.lines_above < plan.dialect.skip_rows || !self.is_open(&plan.dialect) || !is_above {
            return Ok(Some(line));
        }
        let is_start = awaits_start && plan.markers.begins_data(data(plan, &line.row));
        if is_start && !line.is_void {
            check_given_header(plan, &line.row, verifier)?;
            self.given = Some(line.row);
        } else {
            self.preamble.push(line);
        }
        self.has_start |= is_start;
        Ok(None)
    }

    /// In a file with no records, takes back the lines that were meant as its footer.
    pub fn take_footer(&mut self, dialect: &PlainOptions) -> Vec<MarginLine> {
        if !self.awaits_start(dialect) {
            return Vec::new();
        }
        let marked = self.preamble.iter().position(|line| line.opens_footer);
        self.preamble
            .split_off(marked.unwrap_or(self.preamble.len().saturating_sub(dialect.footer_rows)))
    }

    /// Refuses the row that is to follow the preamble, unless `skip_until` would stop there.
    pub fn check_start(&self, plan: &Plan, row: &[u8], subject: &str) -> Result<()> {
        if !self.awaits_start(&plan.dialect) || plan.markers.begins_data(data(plan, row)) {
            return Ok(());
        }
        let text = quoted(plan.dialect.skip_until.unwrap_or_default());
        Err(Error::options(format_args!(
            "{subject} does not start with {text}, so `skip_until` would pass over it"
        )))
    }

    /// The header for the drafted record, if the layout has one. Fails while lines are due.
    pub fn header(
        &self,
        plan: &Arc<Plan>,
        draft: &Draft,
        verifier: &mut Verifier,
    ) -> Result<Option<RenderedHeader>> {
        let PlainOptions { skip_rows, skip_after_header, header, .. } = plan.dialect;
        match self.line_due(&plan.dialect) {
            Some(Side::Above) => Err(too_few_lines("skip_rows", skip_rows, self.lines_above)),
            Some(Side::Below) => {
                Err(too_few_lines("skip_after_header", skip_after_header, self.lines_below.len()))
            }
            None if header == HeaderMode::Absent => Ok(None),
            None => {
                let (plan, names, row) = render(plan, draft, verifier)?;
                if let Some(existing) = &self.existing {
                    check_same_header(existing, &plan, &names)?;
                }
                self.check_start(&plan, &row, "the header")?;
                let row = match &self.given {
                    Some(given) if !plan.dialect.finds_columns_by_name() => given.clone(),
                    _ => row,
                };
                Ok(Some(RenderedHeader { plan, row: self.existing.is_none().then_some(row) }))
            }
        }
    }

    /// The file's own header, where it would take a record to say that ours differs.
    pub fn open_header(&self) -> Option<RenderedHeader> {
        let plan = self.existing.clone().filter(|plan| depends_on_record(plan))?;
        Some(RenderedHeader { plan, row: None })
    }

    /// Writes the header with the lines around it, and returns the header's plan.
    pub fn put(
        self,
        header: Option<RenderedHeader>,
        dialect: &PlainOptions,
        pending: &mut Pending,
    ) -> Option<Arc<Plan>> {
        let below = if self.awaits_start(dialect) { dialect.skip_after_header } else { 0 };
        let (above, below) = self.preamble.split_at(self.preamble.len().saturating_sub(below));
        above.iter().for_each(|line| pending.push(&line.row));
        let header = header?;
        let below = below.iter().map(|line| &line.row).chain(&self.lines_below);
        header.row.iter().chain(below).for_each(|row| pending.push(row));
        Some(header.plan)
    }
}

/// Refuses a line at which `skip_until` would stop, unless it can stand as the header.
fn check_given_header(plan: &Arc<Plan>, row: &[u8], verifier: &mut Verifier) -> Result<()> {
    let is_header = match plan.dialect.header {
        HeaderMode::Absent => {
            return Err(Error::value("would be read as the first record, under `skip_until`"));
        }
        _ if plan.dialect.fixed => true,
        HeaderMode::Ignore => {
            let outcome = split(plan, row, 0, true, &mut Vec::new());
            matches!(outcome, Some((line, None)) if line.end < row.len())
        }
        _ => render(plan, &Draft::default(), verifier)?.2 == row,
    };
    if is_header {
        Ok(())
    } else {
        Err(Error::value("would be taken for the header, under `skip_until`"))
    }
}

/// The header's plan, names and bytes.
fn render(
    plan: &Arc<Plan>,
    draft: &Draft,
    verifier: &mut Verifier,
) -> Result<(Arc<Plan>, Vec<String>, Vec<u8>)> {
    if plan.dialect.fixed {
        let mut row = Vec::new();
        fixed::render_names(plan, &plan.records[0], &mut row)?;
        let names = plan.fixed_names(&row);
        frame(plan, &mut row)?;
        Ok((plan.clone(), names, row))
    } else {
        let names = column_names(plan, draft);
        let plan = verifier.header(plan, &names)?;
        Ok((plan, names, verifier.row.clone()))
    }
}

/// Whether the first record decides which columns the header has.
pub(super) fn depends_on_record(plan: &Plan) -> bool {
    let record = &plan.records[0];
    plan.dialect.finds_columns_by_name() && (record.tree.varies || record.has_rest())
}

/// The header's names for the drafted record.
fn column_names(plan: &Plan, draft: &Draft) -> Vec<String> {
    let (record, mut segments) = (&plan.records[0], Vec::new());
    let mut counts = draft.open_counts.iter().copied().filter(|_| plan.records.len() == 1);
    let length = record.tree.expand(&mut segments, true, &mut |question| {
        let is_open = question.topic == Topic::Items && question.field.decl.count.is_none();
        question.most(if is_open { counts.next().unwrap_or(0) } else { 0 })
    });
    let mut names = vec![String::new(); length.unwrap_or(0)];
    record.columns(&segments).for_each(|(segment, _)| names[segment.start] = segment.name().into());
    names.extend(draft.rest().map(|(name, _)| name.to_owned()));
    names
}

/// Refuses a drafted record whose columns are not those of the header that has been written.
pub(super) fn check_columns(plan: &Plan, draft: &Draft) -> Result<()> {
    if !depends_on_record(plan) {
        return Ok(());
    }
    let names = column_names(plan, draft);
    if names == plan.names {
        return Ok(());
    }
    let [ours, theirs] =
        [&names, &plan.names].map(|names| list(names.iter().map(|name| quoted(name))));
    let message = format_args!("the record has the columns {ours}, but the header has {theirs}");
    Err(Error::new(ErrorKind::Header, message))
}

fn check_same_header(existing: &Plan, plan: &Plan, names: &[String]) -> Result<()> {
    if existing.names == names && existing.symbols.delimiters == plan.symbols.delimiters {
        return Ok(());
    }
    let show = |plan: &Plan, names: &[String]| {
        let delimiter = plan.encoding.text(&plan.symbols.written_delimiter);
        quoted(&names.join(delimiter.as_deref().filter(|_| !plan.dialect.fixed).unwrap_or(" ")))
    };
    let (theirs, ours) = (show(existing, &existing.names), show(plan, names));
    let message = format_args!("the file's header is {theirs}, but these records have {ours}");
    Err(Error::new(ErrorKind::Header, message))
}
