//! The lines around the data, which are dropped unparsed: footers, and the frames of pages.

use super::MOST_DROPPED_LINES;
use super::framer::Pass;
use crate::error::readable;
use crate::{Error, Result};
use flatfile_dialect::{Page, Shift};
use std::collections::VecDeque;
use std::ops::Range;

/// A kept line is cut to this, so that a hundred of them take little memory.
const LONGEST_KEPT_LINE: usize = 1 << 16;

/// A physical line, or a record where there are no lines.
pub(super) struct PhysicalLine {
    pub start: usize,
    pub data: Range<usize>,
    pub next: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Margin {
    Top,
    Bottom,
}

impl Pass<'_> {
    /// The unit at `at`, if there is a whole one.
    pub fn unit(&self, at: usize, block_left: &mut usize) -> Result<Option<PhysicalLine>> {
        let unit = match self.plan.dialect.rdw {
            Some(form) => self.described(at, form, block_left)?,
            None if self.plan.lines.exist() => self
                .plan
                .lines
                .next(self.bytes(), at, self.is_closed)
                .map(|line| PhysicalLine { start: at, data: at..line.end, next: line.next }),
            None => self.measured(at, self.plan.common_length.unwrap_or(1)),
        };
        match unit {
            Some(unit) if unit.data.end > self.end => Err(Error::row(format_args!(
                "the file ends {} bytes into a record",
                self.end - unit.start
            ))),
            Some(unit) if unit.data.len() > self.limit => Err(self.too_long()),
            unit => Ok(unit),
        }
    }

    /// Steps over the next unit and keeps its text for the caller, if there is a whole one.
    pub fn drop_unit(&mut self, margin: Margin) -> Result<Option<Range<usize>>> {
        let mut block_left = self.framer.block_left;
        let Some(unit) = self.unit(self.at(), &mut block_left)? else { return Ok(None) };
        self.keep(margin, unit.data.clone());
        self.framer.block_left = block_left;
        self.block.consumed = unit.next;
        self.block.lines += u32::from(self.plan.lines.exist());
        Ok(Some(unit.data))
    }

    pub fn keep(&mut self, margin: Margin, line: Range<usize>) {
        if self.framer.dropped[margin as usize] < MOST_DROPPED_LINES {
            self.framer.dropped[margin as usize] += 1;
            let bytes = &self.bytes()[line.start..line.end.min(line.start + LONGEST_KEPT_LINE)];
            let text = readable(bytes, &self.plan.encoding, &mut Shift::Initial);
            [&mut self.block.skipped_lines, &mut self.block.footer_lines][margin as usize]
                .push(text);
        }
    }

    /// Where the footer would begin if the file ended here, and what stands in the way of
    /// finding it further on.
    pub fn find_footer(&self) -> (usize, Option<Error>) {
        let wanted = self.footer_rows();
        if wanted == 0 {
            return (self.end, None);
        }
        let (mut at, mut block_left) = (self.at(), self.framer.block_left);
        let (mut starts, mut footer, mut is_whole) = (VecDeque::new(), at, false);
        let too_long = || Error::too_long("the footer", self.limit);
        loop {
            let unit = match self.unit(at, &mut block_left) {
                Ok(Some(unit)) => unit,
                Ok(None) if self.end - at > self.limit + 16 + self.plan.lines.written.len() => {
                    return (footer, Some(self.too_long()));
                }
                Ok(None) if self.is_closed && !is_whole => {
                    let message = format_args!(
                        "the file is too short to end in {wanted} lines of `footer_rows`"
                    );
                    return (footer, Some(Error::row(message)));
                }
                Ok(None) => return (footer, None),
                Err(error) => return (footer, Some(error)),
            };
            starts.push_back(at as u32);
            if starts.len() > wanted {
                starts.pop_front();
            }
            if !unit.data.is_empty() || !self.plan.lines.exist() {
                (footer, is_whole) = (starts[0] as usize, starts.len() == wanted);
            }
            at = unit.next;
            if unit.data.end - footer > self.limit {
                return (footer, Some(too_long()));
            }
        }
    }

    fn drop_units(&mut self, count: usize, margin: Margin) -> Result<()> {
        (0..count).try_for_each(|_| self.drop_unit(margin).map(drop))
    }

    fn footer_rows(&self) -> usize {
        if self.framer.is_part { 0 } else { self.plan.dialect.footer_rows }
    }

    pub fn drop_footer(&mut self) -> Result<()> {
        self.drop_units(self.footer_rows(), Margin::Bottom)
    }

    /// Reads each page that is all there.
    pub fn pages(&mut self, page: Page) -> Result<()> {
        let form_feed = self.plan.encoding.spell("\x0C");
        let body = page.records.saturating_mul(self.plan.dialect.wrapped_lines + 1);
        let most = body.saturating_add(page.header + page.footer);
        loop {
            let has_form_feed = self.bytes()[self.at()..].starts_with(&form_feed);
            let start = self.at() + if has_form_feed { form_feed.len() } else { 0 };
            let lines = self.page_lines(start, most, &form_feed)?.unwrap_or_default();
            let Some(last) = lines.last() else { return Ok(()) };
            if lines.len() < page.header + page.footer {
                return Err(Error::row("the last page is too short to hold its header and footer"));
            }
            self.check_alignment(&lines, &form_feed)?;
            let footer = lines.get(lines.len() - page.footer).map_or(last.next, |line| line.start);
            self.block.consumed = start;
            self.drop_units(page.header, Margin::Top)?;
            self.rows_up_to(footer)?;
            self.drop_units(page.footer, Margin::Bottom)?;
            self.framer.pages_end_in_text = !last.data.is_empty();
        }
    }

    /// Refuses a page in which another begins, as records would be dropped for its frame.
    fn check_alignment(&self, lines: &[PhysicalLine], form_feed: &[u8]) -> Result<()> {
        let begins_page = |line: &PhysicalLine| {
            line.data.len() > form_feed.len() && self.bytes()[line.start..].starts_with(form_feed)
        };
        let Some(before) = lines[1..].iter().position(begins_page) else { return Ok(()) };
        let message = format!("a form feed begins a new page at line {} of this one", before + 2);
        Err(Error::row(message).remedy("every page but the last must be as long as `page` says"))
    }

    /// Reads the rows as if the file ended at `end`.
    fn rows_up_to(&mut self, end: usize) -> Result<()> {
        let outer = (self.end, self.is_closed);
        (self.end, self.is_closed) = (end, true);
        self.rows()?;
        self.block.consumed = end;
        (self.end, self.is_closed) = outer;
        Ok(())
    }

    /// The lines of the page at `start`, if they are all there: none at the end of the file.
    fn page_lines(
        &self,
        start: usize,
        most: usize,
        form_feed: &[u8],
    ) -> Result<Option<Vec<PhysicalLine>>> {
        let (mut lines, mut at, mut with_text) = (Vec::<PhysicalLine>::new(), start, 0);
        // Empty lines at the very end are no part of a page, unless footers are empty too.
        let drops_empty_end = |with_text: usize| self.framer.pages_end_in_text || with_text == 0;
        while let Some(line) = self.unit(at, &mut 0)? {
            let has_text = !line.data.is_empty() && self.bytes()[line.data.clone()] != *form_feed;
            at = line.next;
            if line.data.end - start > self.limit {
                return Err(self.too_long());
            } else if lines.len() < most {
                lines.push(line);
                with_text = if has_text { lines.len() } else { with_text };
            }
            if lines.len() == most && (has_text || !drops_empty_end(with_text)) {
                return Ok(Some(lines));
            }
        }
        if drops_empty_end(with_text) {
            lines.truncate(with_text);
        }
        Ok(self.is_closed.then_some(lines))
    }
}
