//! What is checked of a row besides its fields: its shape, shifts, gaps and constants.

use crate::error::{hex, quoted_bytes};
use crate::layout::{Role, Segment, Value};
use crate::read::Fault;
use crate::read::explain::{self, locate};
use crate::read::view::{Mark, RowView};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::Shift;

/// In bytes, in any encoding.
const LONGEST_CHARACTER: usize = 4;

/// Says whether the fields are worth reading.
#[inline(never)]
pub(crate) fn prepare(view: RowView<'_>) -> bool {
    let checked = match view.row.fault {
        None => check(view),
        Some(Fault::Empty) => Ok(()),
        Some(Fault::Cut) => {
            view.scratch.outcome.borrow_mut().warning = Some(explain::fault(view, Fault::Cut));
            check(view)
        }
        Some(fault) => Err(explain::fault(view, fault)),
    };
    let Err(error) = checked else {
        return !view.plan().checks_padding() || super::strict::has_sound_padding(view);
    };
    let mut outcome = view.scratch.outcome.borrow_mut();
    (outcome.error, outcome.is_discarded) = (Some(error), view.row.fault == Some(Fault::Discarded));
    false
}

fn check(view: RowView<'_>) -> Result<()> {
    let record = view.record();
    if !record.has_checks && !view.row.needs_walk {
        return Ok(());
    }
    let is_measured = record.tree.is_dynamic || record.tree.has_spare_segments();
    let length = match is_measured {
        true => view.measure().ok_or_else(|| explain::fault(view, Fault::BadCount))?,
        false => record.length,
    };
    let measured = view.scratch.segments.borrow();
    let segments = if is_measured { &measured } else { &record.segments };
    if view.row.needs_walk {
        walk(view, segments, length)?;
    }
    if record.has_checks {
        for segment in segments {
            check_segment(view, segment)?;
        }
    }
    Ok(())
}

/// Marks where each unit of width lies, and the shift state there.
fn walk(view: RowView<'_>, segments: &[Segment], length: usize) -> Result<()> {
    let (plan, data, opaque) = (view.plan(), view.data(), opaque_bytes(view, segments));
    let is_opaque = |at: usize| opaque.get(at) == Some(&1);
    let mark = |at: usize, shift, begins_character| Mark {
        offset: view.row.data.start + at as u32,
        shift,
        begins_character,
    };
    let mut marks = view.scratch.marks.borrow_mut();
    let (mut at, mut shift, mut last_shift) = (0, Shift::Initial, 0);
    marks.clear();
    while at < data.len() && (marks.len() <= length || plan.encoding.has_shifts()) {
        if is_opaque(at) {
            marks.push(mark(at, Shift::Initial, true));
            at += 1;
            continue;
        }
        let (before, reach) = (shift, data.len().min(at + LONGEST_CHARACTER));
        let end = (at..reach).find(|&at| is_opaque(at)).unwrap_or(reach);
        let next = at + plan.encoding.step(&data[at..end], &mut shift);
        marks.push(mark(at, before, true));
        if !plan.counts_chars {
            marks.extend((at + 1..next).map(|inside| mark(inside, before, false)));
        }
        last_shift = if shift == before { last_shift } else { at };
        at = next;
    }
    marks.push(mark(at, shift, true));
    drop(marks);
    if shift.shows_symbols() { Ok(()) } else { Err(open_shift(view, segments, last_shift)) }
}

/// A 1 for each byte of the row that is no running text, and so begins no shift or character.
fn opaque_bytes<'r>(view: RowView<'r>, segments: &[Segment]) -> &'r [u8] {
    let tree = &view.record().tree;
    let is_opaque = |segment: &&Segment| match segment.role {
        Role::Column(index) => {
            tree.fields[index].is_binary() || tree.fields[index].shift_state.is_some()
        }
        Role::Constant(index) => matches!(tree.constants[index].value, Value::Bytes(_)),
        Role::Unused => true,
        _ => false,
    };
    let len = if view.plan().counts_chars { 0 } else { view.data().len() };
    let flags = view.scratch.arena.room(len);
    for segment in segments.iter().filter(is_opaque) {
        flags[segment.start.min(len)..segment.end().min(len)].fill(1);
    }
    flags
}

/// The error for the shift at this position, which nothing closes.
#[cold]
fn open_shift(view: RowView<'_>, segments: &[Segment], at: usize) -> Error {
    let row = view.row.data.range();
    let message = format_args!(
        "the shift at offset {} is still open at the end of the row, in the bytes {}",
        view.file_offset(row.start + at),
        hex(&view.data()[at..])
    );
    let error =
        locate(view, Error::new(ErrorKind::Encoding, message), Some(row.start + at..row.end));
    let mut columns = view.record().columns(segments);
    match columns.find(|(segment, _)| (segment.start..segment.end()).contains(&at)) {
        Some((segment, field)) if segment.name().is_empty() => error.in_field(field.decl.name),
        Some((segment, _)) => error.in_field(segment.name()),
        None => error,
    }
}

pub(super) fn check_segment(view: RowView<'_>, segment: &Segment) -> Result<()> {
    let (plan, record, positions) = (view.plan(), view.record(), segment.start..segment.end());
    let found = || view.bytes_at(&positions);
    let (wanted, remedy) = match segment.role {
        Role::Vacant => return check_vacancy(view, segment),
        Role::Gap if !plan.symbols.trim(found()).is_empty() => {
            let remedy = "the layout has slipped, so check the widths before it";
            ("the blank `gap`".to_owned(), Some(remedy))
        }
        Role::Constant(index) if !view.has_constant(&positions, &record.constants[index]) => {
            let constant = &record.tree.constants[index];
            let noun = if constant.is_tag { "tag" } else { "literal" };
            (format!("the {noun} {}", constant.value), None)
        }
        _ => return Ok(()),
    };
    let (column, found) = (segment.start + 1, quoted_bytes(found(), &plan.encoding));
    let error = Error::row(format_args!("column {column} holds {found} in place of {wanted}"));
    Err(locate(view, error.maybe_remedy(remedy), view.span(&positions)))
}

/// A value under a variant that is not chosen would be lost.
fn check_vacancy(view: RowView<'_>, segment: &Segment) -> Result<()> {
    let (plan, record) = (view.plan(), view.record());
    for position in segment.start..segment.end() {
        let Some(span) = view.span(&(position..position + 1)) else { continue };
        let found = &view.source()[span.clone()];
        if plan.symbols.trim(found).is_empty() {
            continue;
        }
        let column =
            record.columns(&record.segments).find(|(segment, _)| segment.start == position);
        if let Some((_, field)) = column
            && let Ok(Some(content)) = view.content(field, position)
            && content.is_null_word
        {
            continue;
        }
        let error =
            Error::value("belongs to a variant that is not chosen, whose columns must be empty");
        let mut error = locate(view, error.about(quoted_bytes(found, &plan.encoding)), Some(span));
        error.0.field = column.map(|(segment, _)| segment.name().to_owned().into());
        return Err(error);
    }
    Ok(())
}
