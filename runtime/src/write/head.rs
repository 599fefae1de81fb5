//! What precedes the records: the lines of `skip_rows`, the header, and the lines below it.

use super::frame::{Pending, frame};
use super::lines::too_few_lines;
use crate::error::{list, quoted};
use crate::plan::Plan;
use crate::write::general::draft::Draft;
use crate::write::general::fixed;
use crate::write::general::verify::Verifier;
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{self as dialect, PlainOptions};
use std::sync::Arc;

/// The start of a file, until the header has been written.
#[derive(Default)]
pub(super) struct PendingHeader {
    /// How many lines of `skip_rows` have been written.
    pub lines_above: usize,
    /// These wait for the header, whose columns may depend on the first record.
    pub lines_below: Vec<Vec<u8>>,
    /// When appending, the plan that the file's own header gave.
    existing: Option<Arc<Plan>>,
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
            (self.lines_below.len() < dialect.skip_after_header).then_some(Side::Below)
        }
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
            None if header == dialect::HeaderMode::Absent => Ok(None),
            None => {
                let (plan, names, row) = render(plan, draft, verifier)?;
                if let Some(existing) = &self.existing {
                    check_same_header(existing, &plan, &names)?;
                }
                Ok(Some(RenderedHeader { plan, row: self.existing.is_none().then_some(row) }))
            }
        }
    }

    /// The file's own header, where it would take a record to say that ours differs.
    pub fn open_header(&self) -> Option<RenderedHeader> {
        let plan = self.existing.clone().filter(|plan| depends_on_record(plan))?;
        Some(RenderedHeader { plan, row: None })
    }

    /// Writes the header and the lines below it, and returns the header's plan.
    pub fn put(self, header: RenderedHeader, pending: &mut Pending) -> Arc<Plan> {
        header.row.iter().chain(&self.lines_below).for_each(|row| pending.push(row));
        header.plan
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
    let mut counts = draft.counts.iter().copied().filter(|_| plan.records.len() == 1);
    let length = record
        .tree
        .expand(&mut segments, true, &mut |items| items.most(counts.next().unwrap_or(0)));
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
