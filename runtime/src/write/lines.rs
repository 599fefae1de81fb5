//! The lines that are no records, which a reader must drop again.

use super::frame::{data, frame};
use crate::error::quoted;
use crate::plan::Plan;
use crate::write::general::draft::encode;
use crate::{Error, ErrorKind, Result};

/// A line with its terminator or descriptor.
#[derive(Clone)]
pub(super) struct MarginLine {
    pub row: Vec<u8>,
    /// The bytes without them.
    len: usize,
    is_empty: bool,
    /// Whether a reader passes over it anywhere among the records.
    pub is_void: bool,
    /// Whether it starts as `footer_from` says.
    pub opens_footer: bool,
}

impl MarginLine {
    pub fn render(plan: &Plan, text: &str, max_record_bytes: usize) -> Result<MarginLine> {
        let mut row = Vec::new();
        encode(text, &plan.encoding, &mut row)?;
        let is_cut_by_length = !plan.lines.exist() && plan.dialect.rdw.is_none();
        if let Some(length) = plan.common_length.filter(|_| is_cut_by_length) {
            let too_long = || Error::value(format_args!("is longer than a record's {length}"));
            let slack = length.checked_sub(plan.width(&row)).ok_or_else(too_long)?;
            row.extend(plan.encoding.spell(" ").repeat(slack));
        }
        let len = row.len();
        frame(plan, &mut row)?;
        if len > max_record_bytes {
            return Err(Error::too_long("the line", max_record_bytes));
        } else if plan.lines.exist()
            && plan.lines.next(&row, 0, true).is_none_or(|line| line.end != len)
        {
            return Err(Error::value("holds a line end"));
        }
        let is_empty = text.is_empty() && plan.lines.exist();
        let is_void =
            plan.symbols.begins_comment(&row) || (is_empty && !plan.dialect.keep_empty_rows);
        let opens_footer = plan.markers.begins_footer(data(plan, &row));
        Ok(MarginLine { row, len, is_empty, is_void, opens_footer })
    }
}

/// The lines since the last record. They are the footer if the file ends after them.
#[derive(Clone, Copy, Default)]
pub(super) struct PendingFooter {
    footer_rows: usize,
    max_bytes: usize,
    lines: usize,
    /// Empty lines at the very end do not count for `footer_rows`.
    lines_to_last_text: usize,
    /// From the first line on that only `footer_rows` can drop.
    footer_lines: usize,
    footer_bytes: usize,
    /// Whether one of them is the line of `footer_from`, below which any number may stand.
    is_marked: bool,
}

impl PendingFooter {
    pub fn new(footer_rows: usize, max_bytes: usize) -> PendingFooter {
        PendingFooter { footer_rows, max_bytes, ..PendingFooter::default() }
    }

    pub fn cleared(&self) -> PendingFooter {
        PendingFooter::new(self.footer_rows, self.max_bytes)
    }

    /// Whether a line has been written that only the end of the file can follow.
    pub fn is_footer(&self) -> bool {
        self.footer_lines > 0 || self.is_marked
    }

    /// These lines and one more, if a reader would drop that.
    pub fn with(mut self, line: &MarginLine) -> Result<PendingFooter> {
        self.lines += 1;
        if !line.is_empty {
            self.lines_to_last_text = self.lines;
        }
        self.is_marked |= line.opens_footer;
        if self.is_marked || (line.is_void && !self.is_footer()) {
            return Ok(self);
        } else if self.footer_lines == self.footer_rows {
            let remedy =
                "lines are for `skip_rows`, `skip_after_header`, `footer_rows` and `comment`";
            let error = Error::value("would not be dropped by a reader");
            return Err(error.of_kind(ErrorKind::Options).remedy(remedy));
        } else if self.footer_bytes + line.len > self.max_bytes {
            return Err(Error::too_long("the footer", self.max_bytes));
        }
        self.footer_lines += 1;
        self.footer_bytes += line.row.len();
        Ok(self)
    }

    pub fn check_end(&self, footer_from: Option<&str>) -> Result<()> {
        if let Some(text) = footer_from.filter(|_| !self.is_marked) {
            let message = format!(
                "no line that starts with {} has been written, for `footer_from`",
                quoted(text)
            );
            return Err(Error::options(message).remedy("give it to `write_line`"));
        }
        if self.lines_to_last_text < self.footer_rows {
            return Err(too_few_lines("footer_rows", self.footer_rows, self.lines_to_last_text));
        }
        Ok(())
    }
}

pub(super) fn too_few_lines(option: &str, wanted: usize, written: usize) -> Error {
    let message =
        format_args!("`{option}` is {wanted}, but {written} such lines have been written");
    Error::options(message).remedy("give each to `write_line`")
}
