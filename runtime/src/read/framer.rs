//! Finding a block's rows, with all that lasts from one block of a file to the next.

use super::block::{Block, Ending};
use super::body::Body;
use super::classify::Classifier;
use super::cut::Reach;
use super::decode::Probe;
use super::margins::{Margin, Margins, Pages, find_footer};
use super::prelude::Prelude;
use super::shadow;
use crate::control::Progression;
use crate::plan::{Plan, Settings};
use crate::{Error, Result};
use std::sync::Arc;

pub(crate) struct Framer {
    pub settings: Arc<Settings>,
    /// The plan before a file's mark or header has had its say.
    declared: Arc<Plan>,
    prelude: Prelude,
    margins: Margins,
    pages: Pages,
    body: Body,
    /// Whether the input is cut from a file, with no footer at its end.
    is_part: bool,
}

impl Framer {
    pub fn new(settings: Arc<Settings>, probe: Probe, declared: Arc<Plan>) -> Framer {
        Framer {
            prelude: Prelude::Mark,
            margins: Margins::default(),
            pages: Pages::default(),
            body: Body::new(Classifier::new(declared.layout, probe)),
            is_part: false,
            settings,
            declared,
        }
    }

    pub fn probe(&self) -> Probe {
        self.body.classifier.probe
    }

    pub fn order(&mut self) -> &mut Progression {
        &mut self.body.classifier.order
    }

    /// How many rows have left the fast path.
    pub fn detours(&self) -> u64 {
        self.body.classifier.detours
    }

    /// Gets ready for another file, which `block` is to hold.
    pub fn restart(&mut self, block: &mut Block) {
        *self = Framer::new(self.settings.clone(), self.probe(), self.declared.clone());
        block.plan = self.declared.clone();
        block.buffer.set(&[]);
    }

    /// Gets ready for rows from the middle of a file.
    pub fn start_part(&mut self) {
        (self.prelude, self.is_part) = (Prelude::Done, true);
    }

    pub fn is_past_header(&self) -> bool {
        matches!(self.prelude, Prelude::Done)
    }

    /// Finds the rows of a block that has none yet.
    pub fn frame(&mut self, block: &mut Block, is_last: bool) {
        let (end, limit) = (block.buffer.bytes().len(), self.settings.max_record_bytes);
        let outcome =
            self.run(block, Reach { end, is_closed: is_last, limit, subject: "a record" });
        let locate = |error: Error| {
            if error.byte().is_some() { error } else { error.at(block.place_after_rows()) }
        };
        block.ending = match outcome {
            Err(error) => Some(Ending::Failure(locate(error))),
            Ok(()) if is_last => Some(Ending::File(self.order().check_end().map(locate))),
            Ok(()) => None,
        };
        if let Some(limit) = self.settings.limit.filter(|_| self.is_past_header()) {
            block.stop_after(limit);
        }
    }

    fn run(&mut self, block: &mut Block, whole: Reach) -> Result<()> {
        if !self.prelude.pass(&self.settings, &mut self.margins, block, whole)? {
            return Ok(());
        }
        self.body.can_scan = shadow::cast(&block.plan, &mut block.buffer);
        let page = block.plan.dialect.page;
        let whole = Reach { subject: if page.is_some() { "a page" } else { "a record" }, ..whole };
        let footer_rows = if self.is_part { 0 } else { block.plan.dialect.footer_rows };
        let (footer, flaw) = find_footer(whole.over(block), footer_rows);
        let reach = Reach { end: footer, is_closed: whole.is_closed && flaw.is_none(), ..whole };
        match page {
            None => self.body.rows(block, reach)?,
            Some(page) => {
                while let Some(records) = self.pages.next(reach.over(block), page)? {
                    block.consumed = records.page_start;
                    self.margins.drop_lines(block, reach, page.header, Margin::Top)?;
                    self.body.rows(block, Reach { end: records.end, is_closed: true, ..reach })?;
                    block.consumed = records.end;
                    self.margins.drop_lines(block, reach, page.footer, Margin::Bottom)?;
                }
            }
        }
        reach.over(block).check_pending()?;
        flaw.map_or(Ok(()), Err)?;
        if whole.is_closed {
            self.margins.drop_lines(block, whole, footer_rows, Margin::Bottom)?;
        }
        Ok(())
    }
}
