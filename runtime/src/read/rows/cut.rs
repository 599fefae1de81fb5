//! Cutting the body into rows: by the vector scanner, by line, by length or by descriptor.

use super::framer::Pass;
use super::margins::PhysicalLine;
use super::usual::{Run, Scanned};
use super::{Fault, Row, Span};
use crate::column::delimited::split::{BadQuote, split};
use crate::layout::Role;
use crate::plan::{Line, Plan};
use crate::raw::{Syntax, find_all};
use crate::{Error, Result};
use flatfile_dialect::Rdw;
use std::ops::Range;

/// What is known of a fixed-width record's length before its end has been found.
pub(super) enum Measure {
    Known(usize),
    NeedsMore,
    Unknown(Error),
}

impl Pass<'_> {
    /// Admits every whole row up to `end`.
    pub fn rows(&mut self) -> Result<()> {
        let plan = self.plan.clone();
        let is_cut_by_length = plan.is_binary && !plan.dialect.allows_ragged_rows();
        match (&plan.syntax, plan.lines.first_bytes) {
            _ if plan.dialect.wrapped_lines > 0 => while self.wrapped_row(&plan)? {},
            (Some(syntax), _) => loop {
                self.scanned_rows(&plan, syntax)?;
                let next_line = plan.lines.next(self.bytes(), self.at(), self.is_closed);
                if next_line.is_none() || !self.split_row(&plan)? {
                    break;
                }
            },
            _ if !plan.dialect.fixed => while self.split_row(&plan)? {},
            _ if !plan.lines.exist() => while self.unterminated_row(&plan, plan.dialect.rdw)? {},
            _ if is_cut_by_length => while self.binary_line(&plan)? {},
            (_, first_bytes) => {
                first_bytes.map_or(Ok(()), |first_bytes| self.fixed_lines(&plan, first_bytes))?;
                while self.fixed_line(&plan)? {}
            }
        }
        Ok(())
    }

    /// A row of these bytes, with the fault of a line end that is not the declared one.
    fn row(&self, plan: &Plan, start: usize, line: Line) -> Row {
        let row = Row {
            raw: Span::new(start..line.next),
            data: Span::new(start..line.end),
            line: self.block.lines,
            ..Row::default()
        };
        match &plan.lines.required {
            Some(required)
                if line.next > line.end && self.bytes()[line.end..line.next] != *required =>
            {
                row.with_fault(Fault::WrongLineEnd, 0)
            }
            _ if line.next == line.end
                && !plan.is_binary
                && plan.lines.ends_unfinished(&self.bytes()[start..line.end]) =>
            {
                row.with_fault(Fault::UnfinishedTerminator, 0)
            }
            _ => row,
        }
    }

    /// The line whose end the scanner found at `end`, unless that is a CR which LF may yet follow.
    fn line_to(&self, plan: &Plan, end: usize) -> Option<Line> {
        let bytes = self.bytes();
        let pair = &plan.lines.ends[0];
        if !plan.lines.are_usual() || bytes[end] != pair[0] {
            return Some(Line { end, next: end + 1 });
        }
        let is_pair =
            bytes.get(end + 1).map(|&next| next == pair[1]).or(self.is_closed.then_some(false))?;
        Some(Line { end, next: end + 1 + usize::from(is_pair) })
    }

    fn usual<'u>(&'u mut self, plan: &'u Plan) -> Run<'u> {
        Run {
            plan,
            block: self.block,
            order: &mut self.framer.order,
            end: self.end,
            limit: self.limit,
        }
    }

    fn scanned_rows(&mut self, plan: &Plan, syntax: &Syntax) -> Result<()> {
        let mut ends = std::mem::take(&mut self.framer.row_ends);
        let first_cell = self.block.buffer.scan(syntax, self.block.consumed..self.end, &mut ends);
        let mut scanned = Scanned { ends: &ends, first_cell, hidden_lines: 0 };
        while !scanned.ends.is_empty() {
            self.usual(plan).delimited(&mut scanned);
            let [end, ends @ ..] = scanned.ends else { break };
            let next_cell = end.next_cell as usize;
            let Some(line) = self.line_to(plan, self.block.buffer.cell_start(next_cell) - 1) else {
                break;
            };
            self.admit(
                plan,
                Row {
                    cells: Span::new(scanned.first_cell..next_cell),
                    is_scanned: true,
                    ..self.row(plan, self.at(), line)
                },
            )?;
            self.block.consumed = line.next;
            self.block.lines += 1 + end.hidden_lines - scanned.hidden_lines;
            scanned = Scanned {
                ends,
                first_cell: next_cell + (line.next - line.end - 1),
                hidden_lines: end.hidden_lines,
            };
        }
        self.framer.row_ends = ends;
        Ok(())
    }

    /// Steps over a comment, if one begins here and is all there.
    fn skip_comment(&mut self, plan: &Plan) -> Result<Option<bool>> {
        if !plan.symbols.begins_comment(&self.bytes()[self.at()..]) {
            return Ok(None);
        }
        let Some(line) = self.unit(self.at(), &mut 0)? else { return Ok(Some(false)) };
        (self.block.consumed, self.block.lines) = (line.next, self.block.lines + 1);
        Ok(Some(true))
    }

    /// This and the functions below say whether they found a whole row.
    fn split_row(&mut self, plan: &Plan) -> Result<bool> {
        if let Some(is_whole) = self.skip_comment(plan)? {
            return Ok(is_whole);
        }
        let (start, first) = (self.at(), self.block.cells.len());
        let bytes = &self.block.buffer.bytes()[..self.end];
        if plan.lines.is_tail(&bytes[start..]) {
            return Ok(false);
        }
        let Some((line, bad_quote)) =
            split(plan, bytes, start, self.is_closed, &mut self.block.cells)
        else {
            return Ok(false);
        };
        let lines = plan.lines.count_ends(&bytes[start..line.end]) as u32 + 1;
        let row =
            Row { cells: Span::new(first..self.block.cells.len()), ..self.row(plan, start, line) };
        self.admit(plan, with_bad_quote(row, bad_quote))?;
        (self.block.consumed, self.block.lines) = (line.next, self.block.lines + lines);
        Ok(true)
    }

    fn fixed_lines(&mut self, plan: &Plan, first_bytes: [u8; 3]) -> Result<()> {
        if plan.symbols.comment.is_some() || plan.lines.ends[plan.lines.ends.len() - 1].len() > 1 {
            return Ok(());
        }
        self.usual(plan).even_lines(first_bytes);
        let mut ends = std::mem::take(&mut self.framer.line_ends);
        find_all(self.block.buffer.padded().take(self.end), self.at(), first_bytes, &mut ends);
        let mut rest = &ends[..];
        loop {
            self.usual(plan).fixed_lines(&mut rest);
            let Some(line) = rest.first().and_then(|&end| self.line_to(plan, end as usize)) else {
                break;
            };
            self.admit_line(plan, line)?;
            rest = &rest[line.next - line.end..];
        }
        self.framer.line_ends = ends;
        Ok(())
    }

    fn admit_line(&mut self, plan: &Plan, line: Line) -> Result<bool> {
        self.admit(plan, self.row(plan, self.at(), line))?;
        (self.block.consumed, self.block.lines) = (line.next, self.block.lines + 1);
        Ok(true)
    }

    fn fixed_line(&mut self, plan: &Plan) -> Result<bool> {
        match (self.skip_comment(plan)?, plan.lines.next(self.bytes(), self.at(), self.is_closed)) {
            (Some(is_whole), _) => Ok(is_whole),
            (None, Some(line)) => self.admit_line(plan, line),
            (None, None) => Ok(false),
        }
    }

    /// Cuts by length, so that binary fields may hold any byte. What does not fit is cut by line.
    fn binary_line(&mut self, plan: &Plan) -> Result<bool> {
        let start = self.at();
        if plan.symbols.begins_comment(&self.bytes()[start..]) {
            return self.fixed_line(plan);
        }
        let begins_with_line_end = plan.lines.end_len(&self.bytes()[start..]).is_some();
        let end = match self.measure(plan) {
            // After an empty line, blanks at the end could be the next record's own.
            Measure::Known(length) if start + length <= self.end => match begins_with_line_end {
                true => start + length,
                false => plan.symbols.skip_blanks(self.bytes(), start + length),
            },
            Measure::Known(_) | Measure::NeedsMore if !self.is_closed => return Ok(false),
            _ => return self.fixed_line(plan),
        };
        let rest = &self.bytes()[end..];
        if !self.is_closed
            && plan
                .lines
                .ends
                .iter()
                .any(|line_end| rest.len() < line_end.len() && line_end.starts_with(rest))
        {
            return Ok(false);
        }
        // Under a declared CR, an LF after it is the next record's first byte.
        let required = plan.lines.required.as_ref().filter(|required| rest.starts_with(required));
        match required.map(Vec::len).or(plan.lines.end_len(rest)).or(rest.is_empty().then_some(0)) {
            Some(len) if !self.has_line_end_in_text(plan, start..end) => {
                self.admit_line(plan, Line { end, next: end + len })
            }
            _ => self.fixed_line(plan),
        }
    }

    fn has_line_end_in_text(&self, plan: &Plan, data: Range<usize>) -> bool {
        let bytes = &self.bytes()[data.clone()];
        if plan.lines.count_ends(bytes) == 0 {
            return false;
        }
        let row = Row { data: Span::new(data), ..Row::default() };
        let record = &plan.records[self.dispatch(plan, &row, None).unwrap_or(0)];
        let varying = record
            .tree
            .fields
            .iter()
            .find(|field| field.place.varies)
            .map_or(usize::MAX, |field| field.place.offset);
        record.segments.iter().filter(|segment| segment.end() <= varying).any(|segment| {
            let is_text =
                matches!(segment.role, Role::Column(index) if !record.tree.fields[index].is_binary());
            is_text
                && bytes
                    .get(segment.start..segment.end())
                    .is_some_and(|column| plan.lines.count_ends(column) > 0)
        })
    }

    /// The record of `length` at `at`. If the input ends in it, its data reaches past the end.
    pub fn measured(&self, at: usize, length: usize) -> Option<PhysicalLine> {
        let rest = &self.bytes()[at..];
        let gap = self.plan.dialect.record_gap.unwrap_or(0);
        // A character may have been cut by the end of a read.
        let lookahead = gap + if self.plan.counts_chars { 4 } else { 0 };
        match self.plan.advance(rest, length) {
            Some(len) if self.is_closed || len + lookahead <= rest.len() => Some(PhysicalLine {
                start: at,
                data: at..at + len,
                next: self.end.min(at + len + gap),
            }),
            None if self.is_closed && !self.plan.lines.is_tail(rest) => Some(PhysicalLine {
                start: at,
                data: at..self.end + length - self.plan.width(rest),
                next: self.end,
            }),
            _ => None,
        }
    }

    fn unterminated_row(&mut self, plan: &Plan, rdw: Option<Rdw>) -> Result<bool> {
        let unit = match (rdw, plan.common_length) {
            (Some(form), _) => {
                let mut block_left = self.framer.block_left;
                let unit = self.described(self.at(), form, &mut block_left)?;
                self.framer.block_left = block_left;
                unit
            }
            (None, Some(length)) => {
                self.usual(plan).back_to_back(length);
                self.measured(self.at(), length)
            }
            (None, None) => match self.measure(plan) {
                Measure::Known(length) => self.measured(self.at(), length),
                _ if plan.lines.is_tail(&self.bytes()[self.at()..]) => None,
                Measure::NeedsMore => self.is_closed.then(|| PhysicalLine {
                    start: self.at(),
                    data: self.at()..self.end + 1,
                    next: self.end,
                }),
                Measure::Unknown(error) => {
                    return Err(
                        error.remedy("its length is unknown, so nothing after it can be read")
                    );
                }
            },
        };
        let Some(unit) = unit else { return Ok(false) };
        let next = unit.next.min(self.end);
        let row = Row {
            raw: Span::new(unit.start..next),
            data: Span::new(unit.data.start..unit.data.end.min(next)),
            ..Row::default()
        };
        if unit.data.end > self.end {
            self.framer.block_left = 0;
            self.admit(plan, row.with_fault(Fault::Leftover, unit.data.end - unit.start))?;
        } else {
            self.admit(plan, row)?;
        }
        self.block.consumed = next;
        Ok(true)
    }

    fn wrapped_row(&mut self, plan: &Plan) -> Result<bool> {
        let (start, first_joined, first_cell) =
            (self.at(), self.block.joined.len(), self.block.cells.len());
        let (mut row, mut count) = (self.row(plan, start, Line { end: start, next: start }), 0);
        while count <= plan.dialect.wrapped_lines
            && let Some(line) = plan.lines.next(self.bytes(), row.raw.range().end, self.is_closed)
        {
            let piece = self.row(plan, row.raw.range().end, line);
            self.block.joined.extend_from_slice(&self.block.buffer.bytes()[piece.data.range()]);
            (row.raw, row.fault, count) =
                (Span::new(start..line.next), row.fault.or(piece.fault), count + 1);
        }
        let is_whole = count > plan.dialect.wrapped_lines;
        let joined = &self.block.joined[first_joined..];
        if !is_whole && (!self.is_closed || joined.is_empty()) {
            return Ok(false);
        } else if !plan.symbols.begins_comment(joined) {
            row = Row {
                data: Span::new(first_joined..self.block.joined.len()),
                is_joined: true,
                ..row
            };
            if !plan.dialect.fixed {
                let bad_quote =
                    split(plan, &self.block.joined, first_joined, true, &mut self.block.cells)
                        .and_then(|(_, fault)| fault);
                row = with_bad_quote(
                    Row { cells: Span::new(first_cell..self.block.cells.len()), ..row },
                    bad_quote,
                );
            }
            self.admit(
                plan,
                if is_whole { row } else { row.with_fault(Fault::UnfinishedWrap, count) },
            )?;
        }
        (self.block.consumed, self.block.lines) =
            (row.raw.range().end, self.block.lines + count as u32);
        Ok(true)
    }
}

fn with_bad_quote(row: Row, bad_quote: Option<BadQuote>) -> Row {
    match bad_quote {
        Some(BadQuote::Unclosed(at)) => row.with_fault(Fault::UnclosedQuote, at),
        Some(BadQuote::TextAfter(at)) => row.with_fault(Fault::TextAfterQuote, at),
        None => row,
    }
}
