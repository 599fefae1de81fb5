//! Judging a row's shape before any of its fields is read: is it a record, of which type, in its
//! place, and of the right length?

use super::framer::Pass;
use super::{Fault, Row, Span};
use crate::Result;
use crate::plan::{Plan, RecordPlan};
use crate::raw::Buffer;
use flatfile_dialect::{Extra, Missing};

impl Pass<'_> {
    /// Adds the row to the block, unless it is no record.
    pub fn admit(&mut self, plan: &Plan, mut row: Row) -> Result<()> {
        if row.data.len as usize > self.limit {
            return Err(self.too_long());
        }
        if plan.dialect.trailing_delimiter {
            row = self.without_trailing_delimiter(plan, row);
        }
        if let Some(row) = self.classify(plan, row) {
            self.block.rows.push(with_fast_span(plan, &mut self.block.buffer, row));
        }
        Ok(())
    }

    fn without_trailing_delimiter(&self, plan: &Plan, row: Row) -> Row {
        let view = self.view(&row);
        let last = view
            .cell((row.cells.len as usize).wrapping_sub(1))
            .filter(|cell| !cell.is_quoted && row.cells.len > 1);
        match last.map(|cell| plan.symbols.trim(&view.source()[cell.range()])) {
            _ if row.fault.is_some() => row,
            Some([]) => Row { cells: Span { len: row.cells.len - 1, ..row.cells }, ..row },
            _ => row.with_fault(Fault::NoTrailingDelimiter, 0),
        }
    }

    fn classify(&mut self, plan: &Plan, mut row: Row) -> Option<Row> {
        self.framer.detours += 1;
        self.framer.scratch.reset();
        let data = self.view(&row).data();
        if data.is_empty() && plan.lines.exist() {
            if !plan.dialect.keep_empty_rows {
                return None;
            }
            let fault =
                row.fault.filter(|&fault| fault == Fault::WrongLineEnd).or(Some(Fault::Empty));
            row = Row { cells: Span::default(), is_scanned: false, fault, ..row };
        }
        let data = self.view(&row).data();
        let length = if plan.dialect.fixed { plan.width(data) } else { row.cells.len as usize };
        row.needs_walk = plan.may_need_walk && !(plan.encoding.extends_ascii() && data.is_ascii());
        let variant = self.dispatch(plan, &row, Some(length));
        row.variant = variant.unwrap_or(0) as u16;
        let record = &plan.records[usize::from(row.variant)];
        let wanted = if record.tree.varies && plan.columns.is_none() {
            self.view(&row).measure().ok()
        } else {
            Some(plan.wanted_length(record))
        };
        row = match (variant, wanted) {
            _ if row.fault.is_some_and(|fault| fault != Fault::Empty || variant.is_ok()) => row,
            (Err(fault), _) => row.with_fault(fault, 0),
            (_, None) => row.with_fault(Fault::BadCount, 0),
            (_, Some(wanted)) => self
                .length_fault(plan, record, &row, length, wanted)
                .map_or(row, |fault| row.with_fault(fault, wanted)),
        };
        row.needs_checks =
            row.fault.is_some() || row.needs_walk || record.has_checks || wanted != Some(length);

        if !plan.dialect.keep_empty_rows && self.is_blank(plan, &row) {
            let is_whole = row.fault.is_none() && wanted.is_some_and(|wanted| length >= wanted);
            if !(is_whole && (self.framer.probe)(self.view(&row))) {
                return None;
            }
        }
        let state = self.framer.order.state();
        if !self.framer.order.advance(variant.ok()) {
            row = Row { needs_checks: true, ..row.with_fault(Fault::OutOfOrder, state.into()) };
        }
        Some(row)
    }

    fn is_blank(&self, plan: &Plan, row: &Row) -> bool {
        let view = self.view(row);
        let is_blank = |bytes| plan.symbols.trim(bytes).is_empty();
        if !plan.may_be_blank(view.data())
            || matches!(
                row.fault,
                Some(Fault::UnclosedQuote | Fault::TextAfterQuote | Fault::Leftover)
            )
        {
            return false;
        } else if plan.dialect.fixed {
            // Blanks in a whole record's binary fields are bad values, and no empty row.
            return is_blank(view.data()) && !(plan.is_binary && row.fault.is_none());
        }
        // A lone `""` is how a record of one empty text is written.
        let mut cells = (0..).map_while(|index| view.cell(index));
        cells.all(|cell| {
            is_blank(&view.source()[cell.range()]) && (!cell.is_quoted || row.cells.len > 1)
        })
    }

    fn length_fault(
        &self,
        plan: &Plan,
        record: &RecordPlan,
        row: &Row,
        length: usize,
        wanted: usize,
    ) -> Option<Fault> {
        let (dialect, view) = (&plan.dialect, self.view(row));
        if length < wanted {
            let has_defaults = || {
                let mut missing = record
                    .columns(&record.segments)
                    .filter(|(segment, _)| segment.start >= length)
                    .peekable();
                !dialect.fixed
                    && plan.columns.is_none()
                    && missing.peek().is_some()
                    && missing.all(|(segment, _)| segment.has_default)
            };
            return match dialect.missing_columns {
                _ if dialect.line_sequential => None,
                None if has_defaults() => None,
                None | Some(Missing::Error) => Some(Fault::WrongLength),
                Some(Missing::Discard) => Some(Fault::Discarded),
                Some(_) => None,
            };
        }
        let is_only_padded = || {
            let data = view.data();
            // Such a row may be padded to its length in characters, which shifts its columns.
            let is_counted_in_chars = !plan.counts_chars
                && plan.encoding.is_utf8()
                && plan.encoding.characters(data).count() == wanted;
            plan.symbols.trim(&data[plan.advance(data, wanted).unwrap_or(0)..]).is_empty()
                && (plan.is_binary || !is_counted_in_chars)
        };
        match dialect.extra_columns {
            _ if length == wanted || (dialect.fixed && is_only_padded()) => None,
            None | Some(Extra::Error) => Some(Fault::WrongLength),
            Some(Extra::Warn) => Some(Fault::Cut),
            Some(Extra::Ignore) => None,
        }
    }
}

/// Says what the fast path may read of the row.
#[inline]
pub(super) fn with_fast_span(plan: &Plan, buffer: &mut Buffer, row: Row) -> Row {
    let fast = match &plan.columns {
        _ if plan.dialect.fixed && plan.has_ascii_view() && !row.is_joined && !row.needs_walk => {
            row.data
        }
        _ if !row.is_scanned => Span::default(),
        None => row.cells,
        Some(columns) if columns.is_in_order => {
            Span { len: row.cells.len.min(columns.map.len() as u32), ..row.cells }
        }
        // Picking for very short rows would take more memory than their bytes do.
        Some(columns) if row.cells.len as usize * 4 < columns.map.len() => Span::default(),
        Some(columns) => {
            let first = buffer.pick(row.cells.range(), &columns.map);
            return Row {
                fast: Span::new(first..first + columns.map.len()),
                is_picked: true,
                ..row
            };
        }
    };
    Row { fast, ..row }
}
