//! Printed pages, whose records stand between heading and closing lines.

use crate::read::cut::{PhysicalLine, Reach, Window};
use crate::read::held::AwaitedText;
use crate::{Error, Result};
use flatfile_dialect::Page;

#[derive(Default)]
pub(in crate::read) struct Pages {
    /// Whether the last page's last line had something on it.
    end_in_text: bool,
    /// The offset in the file of the furthest line of text that has been seen.
    text_at: u64,
    /// Whether a line of text is promised after the window.
    pub text_follows: bool,
    pub awaited: Option<AwaitedText>,
}

/// Where a page begins, after any form feed, and where its records end.
pub(in crate::read) struct PageRecords {
    pub page_start: usize,
    pub end: usize,
}

impl Pages {
    /// The next page, if it is all there.
    pub fn next(&mut self, window: Window<'_>, page: Page) -> Result<Option<PageRecords>> {
        let form_feed = window.plan.encoding.spell("\x0C");
        let body = page.records.saturating_mul(window.plan.dialect.wrapped_lines + 1);
        let most = body.saturating_add(page.header + page.footer);
        let has_form_feed = window.rest().starts_with(&form_feed);
        let page_start = window.at + if has_form_feed { form_feed.len() } else { 0 };
        let lines = self.lines(window, page_start, most, &form_feed)?.unwrap_or_default();
        let Some(last) = lines.last() else { return Ok(None) };
        if lines.len() < page.header + page.footer {
            return Err(Error::row("the last page is too short to hold its header and footer"));
        }
        check_alignment(window, &lines, &form_feed)?;
        self.end_in_text = !last.data.is_empty();
        let end = lines.get(lines.len() - page.footer).map_or(last.next, |line| line.start);
        Ok(Some(PageRecords { page_start, end }))
    }

    /// The lines of the page at `start`, if they are all there: none at the end of the file.
    fn lines(
        &mut self,
        window: Window<'_>,
        start: usize,
        most: usize,
        form_feed: &[u8],
    ) -> Result<Option<Vec<PhysicalLine>>> {
        let (mut lines, mut at, mut with_text) = (Vec::new(), start, 0);
        // Empty lines at the very end are no part of a page, unless footers are empty too.
        let (end_in_text, origin, Reach { end, is_closed, limit, .. }) =
            (self.end_in_text, window.block.origin.bytes, window.reach);
        let drops_empty_end = |with_text: usize| end_in_text || with_text == 0;
        while let Some(line) = window.physical_line(at, &mut 0)? {
            let has_text = !line.data.is_empty() && window.bytes[line.data.clone()] != *form_feed;
            if has_text {
                self.text_at = self.text_at.max(origin + at as u64);
            }
            at = line.next;
            if line.data.end - start > limit && !(has_text && lines.len() == most) {
                return Err(window.reach.too_long());
            } else if lines.len() < most {
                lines.push(line);
                with_text = if has_text { lines.len() } else { with_text };
            }
            let has_text_ahead =
                has_text || self.text_follows || self.text_at >= origin + at as u64;
            if lines.len() == most && (has_text_ahead || !drops_empty_end(with_text)) {
                return Ok(Some(lines));
            }
        }
        if lines.len() == most && !is_closed {
            let room = limit.saturating_sub(at - start);
            self.awaited =
                Some(AwaitedText { tail: end - at, room, subject: window.reach.subject });
        } else if drops_empty_end(with_text) {
            lines.truncate(with_text);
        }
        Ok(is_closed.then_some(lines))
    }
}

/// Refuses a page in which another begins, as records would be dropped for its frame.
fn check_alignment(window: Window<'_>, lines: &[PhysicalLine], form_feed: &[u8]) -> Result<()> {
    let begins_page = |line: &PhysicalLine| {
        line.data.len() > form_feed.len() && window.bytes[line.start..].starts_with(form_feed)
    };
    let Some(before) = lines[1..].iter().position(begins_page) else { return Ok(()) };
    let message = format!("a form feed begins a new page at line {} of this one", before + 2);
    Err(Error::row(message).remedy("every page but the last must be as long as `page` says"))
}
