//! Putting a row's troubles into words, with their place and their remedy.

mod hints;

use super::RowView;
use crate::control::Progression;
use crate::error::{Evidence, Place, hex, list, quoted, quoted_bytes};
use crate::layout::{ResolvedField, Role, Segment};
use crate::read::Fault;
use crate::{Error, ErrorKind};
use flatfile_dialect::{Cause, Undecodable};
use hints::COUNT_CHARACTERS;
use std::borrow::Cow;
use std::ops::Range;

impl<'r> RowView<'r> {
    pub fn line(self) -> u64 {
        self.block.origin.lines + u64::from(self.row.line) + 1
    }

    /// Adds the place and the row. `culprit` is a range of the source.
    #[cold]
    pub fn locate(self, error: Error, culprit: Option<Range<usize>>) -> Error {
        let (plan, origin, start) = (self.plan(), &self.block.origin, self.row.raw.start as usize);
        let culprit = culprit
            .filter(|_| !self.row.is_joined)
            .map(|span| span.start - start..span.end - start);
        let lines_before = culprit
            .as_ref()
            .filter(|_| !plan.dialect.fixed)
            .map_or(0, |span| plan.lines.count_ends(&self.raw()[..span.start]));
        let mut error = error.at(Place {
            path: origin.path.clone(),
            line: plan.lines.exist().then(|| self.line() + lines_before as u64),
            record: Some(origin.records + self.index as u64 + 1),
            byte: Some(origin.bytes + start as u64),
        });
        let shared = self
            .scratch
            .outcome
            .borrow()
            .error
            .as_ref()
            .and_then(|first| Some(first.0.row.as_ref()?.raw.clone()));
        error.0.row = Some(Evidence {
            raw: shared.unwrap_or_else(|| self.raw().into()),
            encoding: plan.encoding.clone(),
            culprit,
        });
        error
    }

    pub fn named_segments(self) -> Cow<'r, [Segment]> {
        let (record, mut segments) = (self.record(), Vec::new());
        if !record.tree.varies {
            return Cow::Borrowed(&record.segments);
        }
        record.tree.expand(&mut segments, true, &mut |items| self.count(&items).ok());
        Cow::Owned(segments)
    }

    fn column_name(self, at: usize) -> Option<String> {
        let segments = self.named_segments();
        segments
            .iter()
            .find(|segment| segment.start == at && matches!(segment.role, Role::Column(_)))
            .map(|segment| segment.name().to_owned())
    }

    /// Records a field's error.
    #[cold]
    #[inline(never)]
    pub fn fail(self, field: &ResolvedField, at: usize, error: Error) {
        if Error::has_room(&self.scratch.outcome.borrow().error) {
            let name = self.column_name(at).filter(|_| field.decl.nested().is_none());
            self.report(
                self.describe(field, at, error)
                    .in_field(name.unwrap_or_else(|| field.decl.name.into())),
            );
        }
    }

    pub fn report(self, error: Error) {
        error.join(&mut self.scratch.outcome.borrow_mut().error);
    }

    /// Gives a field's error its text and place.
    pub fn describe(self, field: &ResolvedField, at: usize, error: Error) -> Error {
        if field.decl.nested().is_some() || field.decl.is_rest() {
            return self.locate(error, None);
        }
        let view: RowView<'_> = self;
        let span = self.span(&(at..at + field.place.width));
        let error = match view.content(field, at).ok().flatten() {
            Some(content) => match (content.fault, content.input.text) {
                (Some(fault), _) if error.kind() == ErrorKind::Encoding => {
                    self.undecodable(content.input.bytes, fault, span.as_ref())
                }
                (_, Some(text)) if !(content.is_null_word && text.is_empty()) => {
                    self.advise_on_value(error.about(quoted(text)), field, at, text)
                }
                _ => error.about(quoted_bytes(content.input.bytes, &self.plan().encoding)),
            },
            None => error,
        };
        self.locate(error, span)
    }

    /// `at` is where the column's bytes begin in the source.
    pub fn cut_character(self, bytes: &[u8], at: usize) -> Error {
        let (bytes, offset) = (hex(bytes), self.file_offset(at));
        let message = format_args!(
            "a character is cut by the column boundary, in the bytes {bytes} at offset {offset}"
        );
        let remedy = (!self.plan().encoding.has_shifts()).then_some(COUNT_CHARACTERS);
        Error::new(ErrorKind::Encoding, message).maybe_remedy(remedy)
    }

    fn undecodable(self, bytes: &[u8], fault: Undecodable, span: Option<&Range<usize>>) -> Error {
        let plan = self.plan();
        let is_tail = plan.encoding.is_utf8()
            && fault.at == 0
            && bytes.first().is_some_and(|byte| byte & 0xC0 == 0x80);
        let is_row_text = || plan.encoding.text(self.data()).is_some() || !plan.encoding.is_utf8();
        let start = span.map_or(0, |span| span.start);
        let offset = self.file_offset(start + fault.at);
        let culprit =
            hex(bytes.get(fault.at..(fault.at + fault.len).min(bytes.len())).unwrap_or(bytes));
        let error = |what: &str| {
            Error::new(
                ErrorKind::Encoding,
                format_args!("{culprit} at offset {offset} {what}, in the bytes {}", hex(bytes)),
            )
        };
        match fault.cause {
            cause if plan.dialect.fixed && (cause == Cause::Cut || is_tail) && is_row_text() => {
                self.cut_character(bytes, start)
            }
            Cause::UnbalancedShift => error("is an unbalanced shift"),
            _ => error(&format!("is not {}", plan.encoding.name())).remedy(self.encoding_remedy()),
        }
    }

    /// The error for a fault that framing found.
    #[cold]
    pub fn explain(self, fault: Fault) -> Error {
        let (plan, detail) = (self.plan(), self.row.detail as usize);
        let error = match fault {
            Fault::UnclosedQuote | Fault::TextAfterQuote => return self.bad_quote(fault, detail),
            Fault::BadCount => {
                return self.measure().err().unwrap_or_else(|| Error::row("a count is wrong"));
            }
            Fault::WrongLength => self.wrong_length(detail, "").remedy(self.length_remedy(detail)),
            Fault::Discarded => self.wrong_length(detail, ", so it is discarded"),
            Fault::Cut | Fault::Empty => self.wrong_length(detail, ", so it is cut"),
            Fault::WrongLineEnd => {
                let is_found =
                    |end: &&Vec<u8>| self.raw().ends_with(end) && **end != plan.lines.written;
                plan.lines.wrong_end(plan.lines.ends.iter().find(is_found).map_or(&[], |end| end))
            }
            Fault::UnfinishedTerminator => {
                let terminator = quoted_bytes(&plan.lines.written, &plan.encoding);
                Error::row(format_args!(
                    "the last row ends in a line end or in part of the `terminator` {terminator}"
                ))
                .remedy("end it with the whole terminator, as those bytes would otherwise be data")
            }
            Fault::NoTrailingDelimiter => {
                Error::row("the row does not end in a delimiter, as `trailing_delimiter` declares")
            }
            Fault::Leftover => {
                let (left, offset) =
                    (self.row.raw.len, self.file_offset(self.row.raw.start as usize));
                let of = if plan.dialect.rdw.is_some() {
                    "for the length in their descriptor (check `little_endian` and `bdw`)"
                } else {
                    "for a record"
                };
                Error::row(format_args!(
                    "{} left at offset {offset}, too few {of}: {}",
                    count(left as usize, "byte"),
                    hex(self.raw())
                ))
            }
            Fault::UnfinishedWrap => Error::row(format_args!(
                "the file ends after {detail} of a record's {} lines",
                plan.dialect.wrapped_lines + 1
            )),
            Fault::UnknownTag => return self.unknown_tag(),
            Fault::Ambiguous => Error::row(
                "the row has the tags of two record types, and neither matches more bytes",
            ),
            Fault::OutOfOrder => {
                Progression::misplaced(plan.layout, self.row.variant.into(), detail as u16)
            }
        };
        self.locate(error, None)
    }

    fn bad_quote(self, fault: Fault, at: usize) -> Error {
        let column = self.row.cells.len as usize - 1;
        let last_line =
            self.line() + self.plan().lines.count_ends(self.data().trim_ascii_end()) as u64;
        let lines = if last_line > self.line() {
            format!(", and the record runs over lines {} to {last_line}", self.line())
        } else {
            String::new()
        };
        let error = match fault {
            Fault::UnclosedQuote => Error::row(format_args!("a quote is not closed{lines}"))
                .remedy("if quotes are data, declare `quote = false`"),
            _ => {
                let rest = &self.source()[at..self.row.data.range().end];
                let (text, remedy) =
                    (quoted_bytes(rest, &self.plan().encoding), self.quote_remedy(rest));
                Error::row(format_args!("{text} follows a closing quote{lines}")).remedy(remedy)
            }
        };
        let opening = self.cell(column).map_or(at, |cell| {
            cell.start as usize - self.plan().symbols.quote.as_ref().map_or(0, Vec::len)
        });
        let mut error = self.locate(error, Some(opening..(at + 1).min(self.row.data.range().end)));
        let position = (0..self.record().length)
            .find(|&position| self.plan().column(position) == Some(column));
        error.0.field = position.and_then(|position| self.column_name(position));
        error
    }

    fn wrong_length(self, wanted: usize, consequence: &str) -> Error {
        let plan = self.plan();
        let found = match plan.dialect.fixed {
            true => {
                count(plan.width(self.data()), if plan.counts_chars { "character" } else { "byte" })
            }
            false => count(self.row.cells.len as usize, "column"),
        };
        let owner = if plan.columns.is_some() {
            "the header".to_owned()
        } else {
            format!("`{}`", self.record().name)
        };
        let text = quoted_bytes(self.data(), &plan.encoding);
        Error::row(format_args!(
            "the row {text} has {found}, but {owner} has {wanted}{consequence}"
        ))
    }

    fn unknown_tag(self) -> Error {
        let records = &self.plan().records;
        let tags = || records.iter().flat_map(|record| &record.tags);
        let known = list(records.iter().map(|record| match &record.tags[..] {
            [] => format!("{} ({})", record.name, count(record.length, "column")),
            tags => format!("{} ({})", list(tags.iter().map(|tag| tag.value)), record.name),
        }));
        let Some(first) = tags().next() else {
            let message =
                format!("no record type has {}", count(self.row.cells.len as usize, "column"));
            return self.locate(
                Error::row(message).remedy(format_args!("the known ones are {known}")),
                None,
            );
        };
        let is_near = |record: &&crate::plan::RecordPlan| {
            record.tags.first().is_some_and(|tag| self.has_constant(&tag.columns, &tag.bytes))
        };
        let mut candidates =
            records.iter().find(is_near).map_or(&[][..], |record| &record.tags).iter();
        let tag =
            candidates.find(|tag| !self.has_constant(&tag.columns, &tag.bytes)).unwrap_or(first);
        let span = self.span(&tag.columns);
        let found = quoted_bytes(
            span.clone().map_or(&[], |span| &self.source()[span]),
            &self.plan().encoding,
        );
        let message =
            format_args!("the tag {found} in column {} is unknown", tag.columns.start + 1);
        self.locate(Error::row(message).remedy(format_args!("the known ones are {known}")), span)
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
