//! Rendering a drafted record, and reading it back with the reader's own code.

mod answers;
mod blame;
mod column;
mod expected;

use super::delimited::{MANNERS, Manner, Renderer};
use super::draft::DraftValue;
use super::fixed;
use super::order::RowOrder;
use crate::column::delimited::cell;
use crate::error::quoted;
use crate::layout::ResolvedField;
use crate::plan::{Plan, Settings};
use crate::read::{Block, Ending, Fault, Framer, Origin, foreign_start, write_descriptor};
use crate::read::{Probe, RowView, Scratch, prepare};
use crate::write::frame::frame;
use crate::{Error, ErrorKind, Result};
pub(in crate::write) use column::ColumnVerifier;
pub(in crate::write) use expected::Expected;
use expected::{Outline, Placed, Refusal};
use flatfile_dialect::HeaderMode;
use std::fmt::Display;
use std::sync::Arc;

pub(in crate::write) struct Verifier {
    framer: Framer,
    block: Block,
    scratch: Scratch,
    order: RowOrder,
    /// Room for one value while a row is rendered, and then for the row as a file would hold it.
    spare: Vec<u8>,
    /// The last row that was rendered, with its descriptor or terminator.
    pub row: Vec<u8>,
}

fn unreadable(why: impl Display) -> Refusal {
    (None, Error::row(format_args!("the record would not read back: {why}")))
}

/// Tries each manner in turn, and if all fail gives the error of the first.
fn in_any_manner<T, E>(mut attempt: impl FnMut(Manner) -> Result<T, E>) -> Result<T, E> {
    let [preferred, others @ ..] = MANNERS;
    attempt(preferred)
        .or_else(|error| others.into_iter().find_map(|manner| attempt(manner).ok()).ok_or(error))
}

impl Verifier {
    pub fn new(settings: &Settings, probe: Probe, plan: &Arc<Plan>) -> Verifier {
        let settings = Settings {
            limit: None,
            skip_rows: Some(0),
            footer_rows: Some(0),
            is_past_preamble: true,
            ..settings.clone()
        };
        Verifier {
            framer: Framer::new(Arc::new(settings), probe, plan.clone()),
            block: Block::new(plan.clone()),
            scratch: Scratch::default(),
            order: RowOrder::default(),
            spare: Vec::new(),
            row: Vec::new(),
        }
    }

    /// Leaves a header in `row`, and returns the plan that a reader would make of it.
    pub fn header(&mut self, plan: &Plan, names: &[String]) -> Result<Arc<Plan>> {
        in_any_manner(|manner| {
            self.render_header(plan, names, manner)?;
            self.read_header_back(plan, names)
        })
    }

    fn render_header(&mut self, plan: &Plan, names: &[String], manner: Manner) -> Result<()> {
        let mut field =
            ResolvedField { escapes_formulas: plan.dialect.escape_formulas, ..ResolvedField::ROOT };
        field.options.trim = Some(true);
        let mut renderer = Renderer::new(plan, manner, &mut self.row, &mut self.spare);
        for (position, text) in names.iter().enumerate() {
            let piece = DraftValue { field: &field, text, bytes: &[], is_null: false };
            let blame =
                |error: Error| error.about(format_args!("the column name {}", quoted(text)));
            renderer.put(position, piece).map_err(blame)?;
        }
        renderer.finish(names.len());
        if plan.dialect.header == HeaderMode::Comment {
            self.row.splice(..0, plan.symbols.comment.iter().flatten().copied());
        }
        frame(plan, &mut self.row)
    }

    fn read_header_back(&self, plan: &Plan, names: &[String]) -> Result<Arc<Plan>> {
        let settings = self.framer.settings.clone();
        let mut block = Block::new(Arc::new(settings.plan()?));
        block.buffer.set(&self.row);
        Framer::new(settings, self.framer.probe(), block.plan.clone()).frame(&mut block, true);
        let is_in_order = block.plan.columns.as_ref().is_none_or(|columns| columns.is_in_order);
        let has_same_delimiter = block.plan.symbols.delimiters == plan.symbols.delimiters;
        if block.plan.names == names && is_in_order && has_same_delimiter {
            return Ok(block.plan);
        }
        let cause = match block.ending {
            Some(Ending::Failure(error)) => format!(": {}", error.message()),
            _ => String::new(),
        };
        Err(Error::new(ErrorKind::Header, format_args!("the header would not read back{cause}")))
    }

    /// Leaves the record in `row`, if some way to write it reads back equal.
    pub fn record(&mut self, expected: &Expected<'_>) -> Result<()> {
        let (plan, outline) = (&**expected.plan, expected.outline(false));
        answers::check_answers(expected, &outline).map_err(|refusal| expected.name(refusal))?;
        let outcome = if plan.dialect.fixed {
            self.render_fixed(expected, &outline).and_then(|()| self.read_back(expected, &outline))
        } else {
            in_any_manner(|manner| {
                self.render_delimited(expected, &outline, manner)?;
                self.read_back(expected, &outline)
            })
        };
        outcome.map_err(|refusal| expected.name(refusal))
    }

    fn render_fixed(
        &mut self,
        expected: &Expected<'_>,
        outline: &Outline<'_>,
    ) -> Result<(), Refusal> {
        let Expected { plan, draft, .. } = *expected;
        self.row.clear();
        fixed::render(
            plan,
            expected.record(),
            &outline.segments,
            Some(draft),
            &mut self.order,
            &mut self.row,
        )
        .map_err(|(column, error)| (Some(column), error))
    }

    fn render_delimited(
        &mut self,
        expected: &Expected<'_>,
        outline: &Outline<'_>,
        manner: Manner,
    ) -> Result<(), Refusal> {
        let mut renderer = Renderer::new(expected.plan, manner, &mut self.row, &mut self.spare);
        let mut put = |value: Placed<'_>| {
            renderer.put(value.position, value.piece).map_err(|error| value.refuse(error))
        };
        for &(segment, column) in self.order.of(&outline.segments) {
            expected.value_at(&outline.segments[segment], column).map_or(Ok(()), &mut put)?;
        }
        if expected.draft.rest().next().is_some() {
            let own = expected.draft.columns().count();
            expected.values(outline).skip(own).try_for_each(put)?;
        }
        renderer.finish(outline.length);
        Ok(())
    }

    /// Gives the rendered row its end, and checks all that a reader would make of it.
    fn read_back(&mut self, expected: &Expected<'_>, outline: &Outline<'_>) -> Result<(), Refusal> {
        let plan = &**expected.plan;
        frame(plan, &mut self.row).map_err(|error| (None, error))?;
        if expected.begins_file
            && let Some(error) = foreign_start(plan, &self.row)
        {
            return Err(unreadable(error.message()));
        }
        if plan.is_binary
            && plan.lines.required.is_none()
            && let Some(first) = self.row.first()
            && plan
                .lines
                .ends
                .iter()
                .any(|end| end.split_last() == Some((first, &plan.lines.written)))
        {
            return Err(unreadable("its first byte would join the line end before it"));
        }
        self.find_rows(expected).map_err(|error| (None, error))?;
        let fallen_apart =
            |why: String| blame::culprit(expected, outline).unwrap_or_else(|| unreadable(why));
        let view = match self.only_row(plan) {
            Some(view) => view,
            None if self.block.rows.is_empty() => return Err(unreadable(self.why_skipped(plan))),
            None => return Err(fallen_apart("it holds a line end".into())),
        };
        if usize::from(view.row.variant) != expected.variant
            && view.row.fault != Some(Fault::UnknownTag)
        {
            return Err(unreadable(format_args!("it would be taken for {}", view.record().name)));
        }
        check_shape(view, outline.length + expected.draft.rest().count()).map_err(fallen_apart)?;
        expected
            .values(outline)
            .try_for_each(|value| check_value(view, value).map_err(|error| value.refuse(error)))
    }

    /// Frames the row as if it stood in the middle of a file.
    fn find_rows(&mut self, expected: &Expected<'_>) -> Result<()> {
        let dialect = &expected.plan.dialect;
        let block_form = dialect.rdw.filter(|_| dialect.bdw);
        let block_descriptor = block_form.and_then(|form| write_descriptor(self.row.len(), form));
        self.spare.clear();
        self.spare.extend(block_descriptor.iter().flatten().chain(&self.row));
        self.block.buffer.set(&self.spare);
        self.block.restart(Origin::default());
        self.block.plan = expected.plan.clone();
        self.framer.start_part(true);
        self.framer.order().clone_from(expected.order);
        self.framer.frame(&mut self.block, true);
        self.scratch.reset();
        match self.block.ending.take() {
            Some(Ending::Failure(error)) => Err(error.without_place()),
            _ => Ok(()),
        }
    }

    /// The row as a reader finds it, if that is just the one that was rendered.
    pub fn only_row(&self, plan: &Plan) -> Option<RowView<'_>> {
        let ([run], 1) = (self.block.rows.runs(), self.block.rows.len()) else { return None };
        let row = &run.first;
        let is_whole = row.raw.len as usize == self.row.len()
            && row.data.range().end + plan.lines.written.len() == self.spare.len();
        is_whole.then_some(RowView { block: &self.block, row, index: 0, scratch: &self.scratch })
    }

    fn why_skipped(&self, plan: &Plan) -> &'static str {
        if plan.symbols.begins_comment(&self.row) {
            "it begins like a comment"
        } else if self.framer.has_fillers() {
            "it would be taken for the filler of a `block`"
        } else if self.row == plan.lines.written {
            "it is an empty line; declare `keep_empty_rows`, or a `null` token"
        } else {
            "it is blank"
        }
    }
}

/// Says why a reader would refuse the row, warn of it, or find other columns in it.
fn check_shape(view: RowView<'_>, columns: usize) -> Result<(), String> {
    let is_refused = view.row.needs_checks && !prepare(view);
    let outcome = view.scratch.outcome.take();
    if is_refused || outcome.warning.is_some() {
        return Err(outcome
            .error
            .or(outcome.warning)
            .map_or(String::new(), |error| error.message()));
    }
    let has_cells = !view.plan().dialect.fixed && !view.is_empty_line();
    if has_cells && view.row.cells.len as usize != columns {
        return Err("its columns would shift".into());
    }
    Ok(())
}

fn check_value<'r>(view: RowView<'r>, Placed { position, piece, .. }: Placed<'r>) -> Result<()> {
    let (plan, arena) = (view.plan(), &view.scratch.arena);
    let content = if piece.field.is_fixed {
        view.content(piece.field, position)?
    } else {
        // The columns of `rest` have positions, but no place in the header's map.
        view.cell(position).map(|cell| cell::content(plan, arena, view.source(), cell, piece.field))
    };
    blame::compare(plan, piece, content)
}
