//! A header that is the last comment above the first row.

use super::plans::Plans;
use super::search::{Candidate, Search};
use super::{HeaderReader, header_error};
use crate::plan::Line;
use crate::{Error, Result};

impl HeaderReader<'_> {
    pub(super) fn find_comment_header(&mut self) -> Result<bool> {
        let Some(line) = self.last_comment()? else { return Ok(false) };
        let plans = Plans::new(self.settings, &self.block.plan, None)?;
        let header = self.names_in(&plans, &self.bytes()[..line.next], self.block.consumed);
        let Some(header) = header else {
            return Err(header_error("the last comment above the first row names no columns"));
        };
        let plan = plans.take(header.plan);
        if self.settings.declares_delimiter() && header.plan > 0 {
            return Err(self.undeclared_delimiter(&plan, header));
        }
        self.accept(plan, header)
    }

    /// Steps to the start of the last comment above the first row, once that row has been seen.
    fn last_comment(&mut self) -> Result<Option<Line>> {
        let (plan, mut at, mut last) = (self.block.plan.clone(), self.block.consumed, None);
        loop {
            let Some(line) = plan.lines.next(self.bytes(), at, self.reach.is_closed) else {
                if self.reach.is_closed {
                    break;
                }
                return Ok(None);
            };
            let text = &self.bytes()[at..line.end];
            let is_comment = plan.symbols.begins_comment(text) && !plan.markers.begins_footer(text);
            let is_gap = text.is_empty() && !(plan.dialect.keep_empty_rows && last.is_some());
            if line.end - self.block.consumed > self.reach.limit {
                return Err(Error::too_long("the header", self.reach.limit));
            } else if is_comment {
                self.step_over(at);
                last = Some(line);
            } else if !is_gap {
                break;
            } else if last.is_none() {
                self.step_over(line.next);
            }
            at = line.next;
        }
        let message = "no comment stands above the first row, so the file has no header";
        last.map(Some).ok_or_else(|| header_error(message))
    }

    /// The comment that runs from `start` to the end of `bytes`, read as a header.
    fn names_in(&self, plans: &Plans<'_>, bytes: &[u8], start: usize) -> Option<Candidate> {
        let plan = plans.first();
        let (mut at, blank) =
            (start + plan.symbols.comment.as_ref()?.len(), plan.encoding.spell(" "));
        while bytes[at..].starts_with(&blank) {
            at += blank.len();
        }
        let is_declared = self.settings.declares_delimiter();
        let search = Search { plans, is_declared, bytes, is_closed: true, limit: self.reach.limit };
        search.run(at).ok()?
    }

    /// Whether the last comment that has been passed would make a good header.
    pub(super) fn is_named_in_comment(&self, plans: &Plans<'_>) -> bool {
        let comment = &self.margins.last_comment;
        let header = (!comment.is_empty()).then(|| self.names_in(plans, comment, 0)).flatten();
        header.is_some_and(|header| {
            header.columns.is_ok() && (header.plan == 0 || !self.settings.declares_delimiter())
        })
    }
}
