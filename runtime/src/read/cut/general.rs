//! Cutting one row at a time, in any dialect: by splitting, by line, by length or by descriptor.
//! Each function gives nothing unless the row is all there.

use super::descriptor::described;
use super::{PhysicalLine, Reach, Window};
use crate::column::delimited::split::{BadQuote, split};
use crate::layout::Role;
use crate::plan::{Line, Plan, RecordPlan};
use crate::read::block::Block;
use crate::read::row::{Fault, Row, Span};
use crate::{Error, Result};
use flatfile_dialect::Rdw;

/// A row, or without one a comment.
pub(in crate::read) struct Cut {
    pub row: Option<Row>,
    /// Where the next one begins, and how many lines further down that is.
    pub next: usize,
    pub lines: u32,
}

/// What is known of a fixed-width record's length before its end has been found.
pub(in crate::read) enum Measure {
    Known(usize),
    NeedsMore,
    Unknown(Error),
}

impl Cut {
    pub fn of_row(row: Row, lines: u32) -> Cut {
        Cut { row: Some(row), next: row.raw.range().end, lines }
    }
}

fn comment(window: Window<'_>) -> Result<Option<Cut>> {
    let line = window.physical_line(window.at, &mut 0)?;
    Ok(line.map(|line| Cut { row: None, next: line.next, lines: 1 }))
}

pub(in crate::read) fn delimited(block: &mut Block, reach: Reach) -> Result<Option<Cut>> {
    let window = reach.over(block);
    if window.plan.symbols.begins_comment(window.rest()) {
        return comment(window);
    } else if window.plan.lines.is_tail(window.rest()) {
        return Ok(None);
    }
    let (start, first) = (block.consumed, block.cells.len());
    let bytes = &block.buffer.bytes()[..reach.end];
    let Some((line, bad_quote)) =
        split(&block.plan, bytes, start, reach.is_closed, &mut block.cells)
    else {
        return Ok(None);
    };
    let lines = block.plan.lines.count_ends(&bytes[start..line.end]) as u32 + 1;
    let row =
        Row { cells: Span::new(first..block.cells.len()), ..reach.over(block).row(start, line) };
    Ok(Some(Cut::of_row(with_bad_quote(row, bad_quote), lines)))
}

pub(in crate::read) fn fixed_line(window: Window<'_>) -> Result<Option<Cut>> {
    if window.plan.symbols.begins_comment(window.rest()) {
        return comment(window);
    }
    Ok(window.line(window.at).map(|line| Cut::of_row(window.row(window.at, line), 1)))
}

/// Cuts by length, so that binary fields may hold any byte. What does not fit is cut by line.
pub(in crate::read) fn binary_line<'w>(
    window: Window<'w>,
    measure: Measure,
    record_of: &dyn Fn(&Row) -> &'w RecordPlan,
) -> Result<Option<Cut>> {
    let Window { plan, bytes, at: start, reach, .. } = window;
    let end = match measure {
        _ if plan.symbols.begins_comment(window.rest()) => return comment(window),
        // After an empty line, blanks at the end could be the next record's own.
        Measure::Known(length) if start + length <= reach.end => {
            match plan.lines.end_len(window.rest()) {
                Some(_) => start + length,
                None => plan.symbols.skip_blanks(bytes, start + length),
            }
        }
        Measure::Known(_) | Measure::NeedsMore if !reach.is_closed => return Ok(None),
        _ => return fixed_line(window),
    };
    let rest = &bytes[end..];
    let may_grow = |line_end: &Vec<u8>| rest.len() < line_end.len() && line_end.starts_with(rest);
    if !reach.is_closed && plan.lines.ends.iter().any(may_grow) {
        return Ok(None);
    }
    // Under a declared CR, an LF after it is the next record's first byte.
    let required = plan.lines.required.as_ref().filter(|required| rest.starts_with(required));
    let end_len = required.map(Vec::len).or(plan.lines.end_len(rest));
    let Some(len) = end_len.or((rest.is_empty() && reach.ends_file).then_some(0)) else {
        return fixed_line(window);
    };
    let (row, data) = (window.row(start, Line { end, next: end + len }), &bytes[start..end]);
    if plan.lines.count_ends(data) > 0 && has_line_end_in_text(plan, record_of(&row), data) {
        return fixed_line(window);
    }
    Ok(Some(Cut::of_row(row, 1)))
}

fn has_line_end_in_text(plan: &Plan, record: &RecordPlan, data: &[u8]) -> bool {
    let fields = &record.tree.fields;
    let varying = fields.iter().find(|field| field.place.varies);
    let varying = varying.map_or(usize::MAX, |field| field.place.offset);
    for segment in &record.segments {
        if let Role::Column(index) = segment.role
            && segment.end() <= varying
            && !fields[index].is_binary()
            && let Some(column) = data.get(segment.start..segment.end())
            && plan.lines.count_ends(column) > 0
        {
            return true;
        }
    }
    false
}

pub(in crate::read) fn by_descriptor(
    block: &mut Block,
    reach: Reach,
    form: Rdw,
) -> Result<Option<Cut>> {
    let mut block_left = block.block_left;
    let record = described(reach.over(block), block.consumed, form, &mut block_left)?;
    let is_cut_short = record.as_ref().is_some_and(|record| record.data.end > reach.end);
    block.block_left = if is_cut_short { 0 } else { block_left };
    Ok(record.map(|record| unterminated(record, reach)))
}

pub(in crate::read) fn by_length(window: Window<'_>, measure: Measure) -> Result<Option<Cut>> {
    let Window { at, reach, .. } = window;
    let record = match measure {
        Measure::Known(length) => window.measured(at, length),
        _ if window.plan.lines.is_tail(window.rest()) => None,
        Measure::NeedsMore => reach.is_closed.then_some(PhysicalLine {
            start: at,
            data: at..reach.end + 1,
            next: reach.end,
        }),
        Measure::Unknown(error) => {
            return Err(error.remedy("its length is unknown, so nothing after it can be read"));
        }
    };
    Ok(record.map(|record| unterminated(record, reach)))
}

fn unterminated(PhysicalLine { start, data, next }: PhysicalLine, reach: Reach) -> Cut {
    let next = next.min(reach.end);
    let (raw, kept) = (Span::new(start..next), Span::new(data.start..data.end.min(next)));
    let row = Row { raw, data: kept, ..Row::default() };
    let is_whole = data.end <= reach.end;
    Cut::of_row(if is_whole { row } else { row.with_fault(Fault::Leftover, data.end - start) }, 0)
}

pub(in crate::read) fn wrapped(block: &mut Block, reach: Reach) -> Result<Option<Cut>> {
    let (start, first_joined, first_cell) = (block.consumed, block.joined.len(), block.cells.len());
    let (mut next, mut fault, mut count) = (start, None, 0);
    let wraps = block.plan.dialect.wrapped_lines;
    while count <= wraps
        && let Some(line) = reach.over(block).line(next)
    {
        let piece = reach.over(block).row(next, line);
        block.joined.extend_from_slice(&block.buffer.bytes()[piece.data.range()]);
        (next, fault, count) = (line.next, fault.or(piece.fault), count + 1);
    }
    let (plan, joined) = (&block.plan, &block.joined[first_joined..]);
    if count <= wraps && (!reach.is_closed || joined.is_empty()) {
        return Ok(None);
    } else if plan.symbols.begins_comment(joined) {
        let is_too_long = joined.len() > reach.limit;
        return if is_too_long {
            Err(reach.too_long())
        } else {
            Ok(Some(Cut { row: None, next, lines: count as u32 }))
        };
    }
    let (raw, data) = (Span::new(start..next), Span::new(first_joined..block.joined.len()));
    let mut row = Row { raw, data, fault, is_joined: true, ..Row::default() };
    if !plan.dialect.fixed {
        let outcome = split(plan, &block.joined, first_joined, true, &mut block.cells);
        row.cells = Span::new(first_cell..block.cells.len());
        row = with_bad_quote(row, outcome.and_then(|(_, bad_quote)| bad_quote));
    }
    let row = if count > wraps { row } else { row.with_fault(Fault::UnfinishedWrap, count) };
    Ok(Some(Cut::of_row(row, count as u32)))
}

fn with_bad_quote(row: Row, bad_quote: Option<BadQuote>) -> Row {
    match bad_quote {
        Some(BadQuote::Unclosed(at)) => row.with_fault(Fault::UnclosedQuote, at),
        Some(BadQuote::TextAfter(at)) => row.with_fault(Fault::TextAfterQuote, at),
        None => row,
    }
}
