//! Finding a block's rows, with all that lasts from one block of a file to the next.

use super::block::{Block, Ending};
use super::body::Body;
use super::classify::Classifier;
use super::cut::Reach;
use super::decode::Probe;
use super::held::AwaitedText;
use super::margins::{Margin, Margins, Pages, find_footer};
use super::prelude::Prelude;
use super::shadow;
use crate::control::Progression;
use crate::plan::{Plan, Settings};
use crate::{Error, Result};
use flatfile_dialect::Page;
use std::sync::Arc;

pub(crate) struct Framer {
    pub settings: Arc<Settings>,
    /// The plan before a file's mark or header has had its say.
    declared: Arc<Plan>,
    prelude: Prelude,
    margins: Margins,
    pages: Pages,
    body: Body,
    /// Whether the input is cut from a file, with no footer at its end, and whether that ends too.
    is_part: bool,
    ends_file: bool,
    /// Set when only a line of text can bring framing further, and when one is promised.
    pub awaited_text: Option<AwaitedText>,
    pub text_follows: bool,
}

impl Framer {
    pub fn new(settings: Arc<Settings>, probe: Probe, declared: Arc<Plan>) -> Framer {
        Framer {
            prelude: Prelude::Mark,
            margins: Margins::new(probe),
            pages: Pages::default(),
            body: Body::new(Classifier::new(declared.layout, probe)),
            is_part: false,
            ends_file: true,
            awaited_text: None,
            text_follows: false,
            settings,
            declared,
        }
    }

    pub fn probe(&self) -> Probe {
        self.body.classifier.probe
    }

    /// Where in its `order` the file is, for the caller to set.
    pub fn order(&mut self) -> &mut Progression {
        &mut self.body.classifier.order
    }

    /// As `order`, only to be looked at.
    #[cfg(feature = "rayon")]
    pub fn position(&self) -> &Progression {
        &self.body.classifier.order
    }

    /// A framer for rows from the middle of the same file.
    #[cfg(feature = "rayon")]
    pub fn for_ranges(&self) -> Framer {
        let mut framer = Framer::new(self.settings.clone(), self.probe(), self.declared.clone());
        framer.start_part(false);
        framer
    }

    /// How many rows have left the fast path.
    pub fn detours(&self) -> u64 {
        self.body.classifier.detours
    }

    /// Whether the last rows that were framed are the fillers of a `block`.
    pub fn has_fillers(&self) -> bool {
        self.body.classifier.fillers.are_last
    }

    /// Gets ready for another file, which `block` is to hold.
    pub fn restart(&mut self, block: &mut Block) {
        *self = Framer::new(self.settings.clone(), self.probe(), self.declared.clone());
        block.plan = self.declared.clone();
        block.buffer.set(&[]);
    }

    /// Gets ready for rows from the middle of a file.
    pub fn start_part(&mut self, ends_file: bool) {
        (self.prelude, self.is_part, self.ends_file) = (Prelude::Done, true, ends_file);
        (self.awaited_text, self.body.classifier.fillers) = Default::default();
    }

    pub fn is_past_header(&self) -> bool {
        matches!(self.prelude, Prelude::Done)
    }

    /// Finds the rows of a block that has none yet.
    pub fn frame(&mut self, block: &mut Block, is_last: bool) {
        let (end, limit) = (block.buffer.bytes().len(), self.settings.max_record_bytes);
        let outcome = self.run(
            block,
            Reach {
                end,
                is_closed: is_last,
                ends_file: self.ends_file,
                limit,
                subject: "a record",
            },
        );
        let locate = |error: Error| {
            if error.byte().is_some() { error } else { error.at(block.place_after_rows()) }
        };
        block.ending = match outcome {
            Err(error) => Some(Ending::Failure(locate(error))),
            Ok(()) if is_last => {
                let Classifier { order, fillers, .. } = &self.body.classifier;
                Some(Ending::File(
                    order.check_end().or_else(|| fillers.check_end(block)).map(locate),
                ))
            }
            Ok(()) => None,
        };
        if let Some(limit) = self.settings.limit.filter(|_| self.is_past_header()) {
            block.stop_after(limit);
        }
    }

    fn run(&mut self, block: &mut Block, whole: Reach) -> Result<()> {
        let has_reached_body = self.prelude.pass(&self.settings, &mut self.margins, block, whole);
        block.prelude_lines = block.lines;
        if !has_reached_body? || self.settings.limit == Some(0) {
            return Ok(());
        }
        self.body.can_scan = shadow::cast(&block.plan, &mut block.buffer);
        let plan = block.plan.clone();
        if let Some(marker) = plan.markers.footer.as_ref().filter(|_| !self.is_part) {
            return self.margins.rows_and_footer(&mut self.body, block, whole, marker);
        }
        let page = block.plan.dialect.page;
        let whole = Reach { subject: if page.is_some() { "a page" } else { "a record" }, ..whole };
        let footer_rows = if self.is_part { 0 } else { block.plan.dialect.footer_rows };
        let text_follows = std::mem::take(&mut self.text_follows);
        let footer = find_footer(whole.over(block), footer_rows, text_follows);
        let (is_closed, ends_file) = (
            whole.is_closed && footer.flaw.is_none(),
            whole.ends_file && footer.start == whole.end,
        );
        let reach = Reach { end: footer.start, is_closed, ends_file, ..whole };
        self.pages.text_follows = text_follows && footer_rows == 0;
        match page {
            None => self.body.rows(block, reach)?,
            Some(page) => self.paged_rows(block, reach, page)?,
        }
        reach.over(block).check_pending()?;
        footer.flaw.map_or(Ok(()), Err)?;
        self.awaited_text =
            footer.awaited.or(self.pages.awaited.take().filter(|_| footer_rows == 0));
        if whole.is_closed {
            self.margins.drop_footer(block, whole, footer_rows)?;
        }
        Ok(())
    }

    /// Adds the rows of every whole page within reach, and drops the lines around them.
    fn paged_rows(&mut self, block: &mut Block, reach: Reach, page: Page) -> Result<()> {
        while let Some(records) = self.pages.next(reach.over(block), page)? {
            block.consumed = records.page_start;
            self.margins.drop_lines(block, reach, page.header, Margin::Top)?;
            let ends_file = reach.ends_file && records.end == reach.end;
            self.body
                .rows(block, Reach { end: records.end, is_closed: true, ends_file, ..reach })?;
            block.consumed = records.end;
            self.margins.drop_lines(block, reach, page.footer, Margin::Bottom)?;
        }
        Ok(())
    }
}
