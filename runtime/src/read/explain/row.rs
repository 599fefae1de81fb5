//! The errors of a row as a whole: its quotes, its length, its tag and its line end.

use super::field::{bad_selector, bad_source, column_name};
use super::{hints, locate, locate_in};
use crate::column::delimited::strict::{LaxQuote, lax_quote};
use crate::control::Progression;
use crate::error::{Wording, hex, list, quoted_bytes};
use crate::plan::RecordPlan;
use crate::read::Fault;
use crate::read::view::{KeptRow, RowView};
use crate::{Error, ErrorKind};

/// The error for a fault that framing found.
#[cold]
pub(crate) fn fault(view: RowView<'_>, fault: Fault) -> Error {
    let (plan, detail) = (view.plan(), view.row.detail as usize);
    let error = match fault {
        Fault::UnclosedQuote | Fault::TextAfterQuote => return bad_quote(view, fault, detail),
        Fault::LaxQuote => return refused_quote(view, detail),
        Fault::BadCount => return bad_answer(view),
        Fault::WrongLength | Fault::Discarded | Fault::Cut | Fault::Empty => {
            return wrong_length(view, fault, detail);
        }
        Fault::WrongLineEnd => {
            let is_found =
                |end: &&Vec<u8>| view.raw().ends_with(end) && **end != plan.lines.written;
            let found = plan.lines.ends.iter().find(is_found).map_or(&[][..], |end| end);
            let error = plan.lines.wrong_end(found);
            match hints::for_line_end(&KeptRow::of(view), found) {
                Some(remedy) => error.advise(Some(remedy)),
                None => error,
            }
        }
        Fault::UnfinishedTerminator => {
            let terminator = quoted_bytes(&plan.lines.written, &plan.encoding);
            Error::row(format_args!(
                "the last row ends in a line end or in part of the `terminator` {terminator}"
            ))
            .remedy("end it with the whole terminator, as those bytes would otherwise be data")
        }
        Fault::Blank => {
            let state = if view.data().is_empty() { "empty" } else { "blank" };
            Error::row(format_args!("the row is {state}, which `strict` does not pass over"))
        }
        Fault::AfterFiller => Error::row(
            "the record follows the fillers of a `block`, which belong at the end of the file",
        ),
        Fault::NoTrailingDelimiter => {
            Error::row("the row does not end in a delimiter, as `trailing_delimiter` declares")
        }
        Fault::Leftover => {
            let (left, offset) = (view.row.raw.len, view.file_offset(view.row.raw.start as usize));
            let of = if plan.dialect.rdw.is_some() {
                "for the length in their descriptor (check `little_endian` and `bdw`)"
            } else {
                "for a record"
            };
            Error::row(format_args!(
                "{} left at offset {offset}, too few {of}: {}",
                count(left as usize, "byte"),
                hex(view.raw())
            ))
        }
        Fault::UnfinishedWrap => Error::row(format_args!(
            "the file ends after {detail} of a record's {} lines",
            plan.dialect.wrapped_lines + 1
        )),
        Fault::UnknownTag => return bad_selector(view).unwrap_or_else(|| unknown_tag(view)),
        Fault::Ambiguous => {
            Error::row("the row has the tags of two record types, and neither matches more bytes")
        }
        Fault::OutOfOrder => {
            Progression::misplaced(plan.layout, view.row.variant.into(), detail as u16)
        }
    };
    locate(view, error, None)
}

fn bad_quote(view: RowView<'_>, fault: Fault, at: usize) -> Error {
    let column = view.row.cells.len as usize - 1;
    let last_line = view.line() + view.plan().lines.count_ends(view.data().trim_ascii_end()) as u64;
    let lines = if last_line > view.line() {
        format!(", and the record runs over lines {} to {last_line}", view.line())
    } else {
        String::new()
    };
    let error = match fault {
        Fault::UnclosedQuote => Error::row(format_args!("a quote is not closed{lines}"))
            .advise(hints::for_unclosed_quote(view.plan())),
        _ => {
            let rest = &view.source()[at..view.row.data.range().end];
            let (text, remedy) = (
                quoted_bytes(rest, &view.plan().encoding),
                hints::for_quote(&KeptRow::of(view), rest),
            );
            Error::row(format_args!("{text} follows a closing quote{lines}")).advise(Some(remedy))
        }
    };
    let opening = view.cell(column).map_or(at, |cell| {
        cell.start as usize - view.plan().symbols.quote.as_ref().map_or(0, Vec::len)
    });
    let error = locate(view, error, Some(opening..(at + 1).min(view.row.data.range().end)));
    in_column(view, error, column)
}

fn refused_quote(view: RowView<'_>, column: usize) -> Error {
    let (plan, cell) = (view.plan(), view.cell(column).expect("the fault is of this cell"));
    let text = quoted_bytes(&view.source()[cell.range()], &plan.encoding);
    let error = match lax_quote(plan, view.source(), view.row.data.range(), cell) {
        Some(LaxQuote::Stray) if view.is_text_formula(cell) => {
            Error::row(format_args!("{text} is a formula, which `strict` refuses"))
                .remedy("if it stands for its text, declare `text_formulas` on that field")
        }
        Some(LaxQuote::Stray) => Error::row(format_args!(
            "{text} holds a quote but is not quoted, which `strict` refuses"
        ))
        .remedy("a delimiter may be missing before the quote"),
        _ => {
            Error::row(format_args!("{text} has blanks around its quotes, which `strict` refuses"))
        }
    };
    in_column(view, locate(view, error, Some(cell.range())), column)
}

/// Names the field that this column of the file holds.
fn in_column(view: RowView<'_>, mut error: Error, column: usize) -> Error {
    let position =
        (0..view.record().length).find(|&position| view.plan().column(position) == Some(column));
    error.0.field = position.and_then(|position| column_name(view, position));
    error
}

/// The error of the first count or selector that is bad.
pub(crate) fn bad_answer(view: RowView<'_>) -> Error {
    let mut failure = None;
    view.record().tree.expand(&mut Vec::new(), false, &mut |question| {
        let answer = view.answer_within(&question, view.data().len());
        answer.map_err(|error| failure = Some(bad_source(view, &question, error))).ok()
    });
    failure.unwrap_or_else(|| Error::row("a count is wrong"))
}

fn wrong_length(view: RowView<'_>, fault: Fault, wanted: usize) -> Error {
    let row = KeptRow::of(view);
    let kept = row.clone();
    let write = Box::new(move || length_wording(&kept, fault, wanted));
    locate_in(view, row, Error::deferred(ErrorKind::Row, write), None)
}

fn length_wording(row: &KeptRow, fault: Fault, wanted: usize) -> Wording {
    let plan = &*row.plan;
    let found = match plan.dialect.fixed {
        true => count(plan.width(row.data()), if plan.counts_chars { "character" } else { "byte" }),
        false => count(row.cell_count, "column"),
    };
    let owner = match plan.columns {
        Some(_) => "the header".to_owned(),
        None => format!("`{}`", row.record().name),
    };
    let (consequence, remedy) = match fault {
        Fault::WrongLength => ("", hints::for_length(row, wanted)),
        Fault::Discarded => (", so it is discarded", None),
        _ => (", so it is cut", None),
    };
    let text = quoted_bytes(row.data(), &plan.encoding);
    let message = format!("the row {text} has {found}, but {owner} has {wanted}{consequence}");
    Wording { message, remedy }
}

fn unknown_tag(view: RowView<'_>) -> Error {
    let records = &view.plan().records;
    let tags = || records.iter().flat_map(|record| &record.tags);
    let known = list(records.iter().map(|record| match &record.tags[..] {
        [] => format!("{} ({})", record.name, count(record.length, "column")),
        tags => format!("{} ({})", list(tags.iter().map(|tag| tag.value)), record.name),
    }));
    let remedy = format_args!("the known ones are {known}");
    let Some(first) = tags().next() else {
        let message =
            format!("no record type has {}", count(view.row.cells.len as usize, "column"));
        return locate(view, Error::row(message).remedy(remedy), None);
    };
    let is_near = |record: &&RecordPlan| {
        record.tags.first().is_some_and(|tag| view.has_constant(&tag.columns, &tag.bytes))
    };
    let mut candidates = records.iter().find(is_near).map_or(&[][..], |record| &record.tags).iter();
    let tag = candidates.find(|tag| !view.has_constant(&tag.columns, &tag.bytes)).unwrap_or(first);
    let span = view.span(&tag.columns);
    let found = quoted_bytes(view.bytes_at(&tag.columns), &view.plan().encoding);
    let message = format_args!("the tag {found} in column {} is unknown", tag.columns.start + 1);
    locate(view, Error::row(message).remedy(remedy), span)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
