//! Whether a row is blank, too short or too long.

use crate::column::delimited::split::Cell;
use crate::column::delimited::strict::lax_quote;
use crate::plan::{Plan, RecordPlan};
use crate::read::row::{Fault, Row, Span};
use crate::read::view::RowView;
use flatfile_dialect::{Extra, Missing};

pub(super) fn without_trailing_delimiter(view: RowView<'_>) -> Row {
    let row = *view.row;
    let last = view.cell((row.cells.len as usize).wrapping_sub(1));
    let last = last.filter(|cell| !cell.is_quoted && row.cells.len > 1);
    match last.map(|cell| view.plan().symbols.trim(&view.source()[cell.range()])) {
        _ if row.fault.is_some() => row,
        Some([]) => Row { cells: Span { len: row.cells.len - 1, ..row.cells }, ..row },
        _ => row.with_fault(Fault::NoTrailingDelimiter, 0),
    }
}

pub(super) fn with_strict_quotes(view: RowView<'_>) -> Row {
    let row = *view.row;
    let is_lax = |cell| lax_quote(view.plan(), view.source(), row.data.range(), cell).is_some();
    let mut cells = (0..).map_while(|column| Some((column, view.cell(column)?)));
    let column =
        cells.position(|(column, cell)| is_lax(cell) && !is_declared_formula(view, column, cell));
    column.map_or(row, |column| row.with_fault(Fault::LaxQuote, column))
}

/// Whether the cell is a formula of text, in a column that may have `text_formulas`.
fn is_declared_formula(view: RowView<'_>, column: usize, cell: Cell) -> bool {
    let plan = view.plan();
    let has_option = |record: &RecordPlan| match record.tree.varies {
        true => record.tree.columns().any(|field| field.wraps_text),
        false => record
            .columns(&record.segments)
            .any(|(segment, field)| field.wraps_text && plan.column(segment.start) == Some(column)),
    };
    !cell.is_quoted && view.is_text_formula(cell) && plan.records.iter().any(has_option)
}

/// Whether a short or empty line may be a record whose pictures wrote its zeros as blanks.
pub(super) fn may_be_cut_zeros(plan: &Plan) -> bool {
    plan.dialect.line_sequential && plan.records.iter().any(RecordPlan::may_be_blank_zeros)
}

pub(super) fn is_blank(view: RowView<'_>) -> bool {
    let (plan, row) = (view.plan(), view.row);
    let is_blank = |bytes| plan.symbols.trim(bytes).is_empty();
    if !plan.may_be_blank(view.data())
        || matches!(row.fault, Some(Fault::UnclosedQuote | Fault::TextAfterQuote | Fault::Leftover))
    {
        return false;
    } else if plan.dialect.fixed {
        // Blanks in a whole record's binary fields are bad values, and no empty row.
        let is_record = || row.fault.is_none() && (plan.is_binary || may_be_cut_zeros(plan));
        return is_blank(view.data()) && !is_record();
    }
    // A lone `""` is how a record of one empty text is written.
    let mut cells = (0..).map_while(|index| view.cell(index));
    cells.all(|cell| {
        is_blank(&view.source()[cell.range()]) && (!cell.is_quoted || row.cells.len > 1)
    })
}

pub(super) fn length_fault(view: RowView<'_>, length: usize, wanted: usize) -> Option<Fault> {
    let (plan, record) = (view.plan(), view.record());
    let dialect = &plan.dialect;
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
        _ if length == wanted || (dialect.fixed && !dialect.strict && is_only_padded()) => None,
        None | Some(Extra::Error) => Some(Fault::WrongLength),
        Some(Extra::Warn) => Some(Fault::Cut),
        Some(Extra::Ignore) => None,
    }
}
