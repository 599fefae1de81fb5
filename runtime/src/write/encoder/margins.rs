//! What the encoder writes around the records: the header, other lines, and the fillers of a block.

use super::Encoder;
use crate::error::quoted;
use crate::read::foreign_start;
use crate::write::frame::frame;
use crate::write::head::{self, PendingHeader, RenderedHeader, Side};
use crate::write::lines::MarginLine;
use crate::{Error, Result};
use flatfile_dialect::HeaderMode;

impl Encoder {
    pub(super) fn due_header(&mut self) -> Result<Option<RenderedHeader>> {
        let Some(head) = &self.head else { return Ok(None) };
        head.header(&self.plan, &self.draft, &mut self.verifier)
    }

    pub(super) fn put_head(&mut self, header: Option<RenderedHeader>) {
        let Some(head) = self.head.take() else { return };
        let row = header.as_ref().and_then(|header| header.row.as_ref());
        self.warn_of_length(row.map_or(0, Vec::len), None);
        if let Some(plan) = head.put(header, &self.plan.dialect, &mut self.pending) {
            self.plan = plan;
            self.has_bytes = true;
        }
    }

    pub(super) fn begin_without_record(&mut self) -> Result<()> {
        self.draft.begin();
        let header = match self.head.as_ref().and_then(PendingHeader::open_header) {
            Some(existing) => Some(existing),
            None => self.due_header()?,
        };
        if header.is_none()
            && self.head.as_ref().is_some_and(|head| head.awaits_start(&self.plan.dialect))
        {
            return Err(Error::options(
                "the file has no record, so `skip_until` would find no line",
            ));
        }
        self.put_head(header);
        Ok(())
    }

    fn line_due(&self) -> Option<Side> {
        self.head.as_ref()?.line_due(&self.plan.dialect)
    }

    /// Writes the header, if nothing that is still to come can change or precede it.
    pub fn begin_early(&mut self) -> Result<()> {
        let is_open = self.head.as_ref().is_some_and(|head| head.is_open(&self.plan.dialect));
        if is_open || self.line_due().is_some() || head::depends_on_record(&self.plan) {
            return Ok(());
        }
        self.begin_without_record().map_err(|error| self.place(error))
    }

    pub(super) fn place(&self, error: Error) -> Error {
        error.in_file(self.path.as_ref())
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        // The general path is the one that refuses a record after the footer.
        self.is_running = false;
        self.byte_margins.add(bytes).map_err(|error| self.place(error))
    }

    pub fn write_line(&mut self, text: &str) -> Result<()> {
        self.byte_margins.check_between().map_err(|error| self.place(error))?;
        self.put_line(text)
            .map_err(|error| self.place(error.about(format_args!("the line {}", quoted(text)))))
    }

    fn put_line(&mut self, text: &str) -> Result<()> {
        let line = MarginLine::render(&self.plan, text, self.max_record_bytes)?;
        if let Some(error) = foreign_start(&self.plan, &line.row).filter(|_| !self.has_bytes) {
            return Err(Error::value(format_args!("cannot begin a file: {error}")));
        }
        let line = match &mut self.head {
            Some(head) => head.keep(line, &self.plan, &mut self.verifier)?,
            None => Some(line),
        };
        line.map_or(Ok(()), |line| self.place_line(line))
    }

    pub(super) fn place_line(&mut self, line: MarginLine) -> Result<()> {
        let is_first = self.is_appending && self.records == 0;
        if is_first
            && self.plan.dialect.header == HeaderMode::Comment
            && self.plan.symbols.begins_comment(&line.row)
        {
            return Err(Error::value(
                "could be taken for the header, unless a record is written first",
            ));
        }
        let side = self.line_due();
        if side.is_none() {
            let footer = self.footer.with(&line)?;
            if !(line.is_void && !line.opens_footer && head::depends_on_record(&self.plan)) {
                self.begin_without_record()?;
            }
            if footer.is_footer() {
                self.fill_block()?;
            }
            (self.footer, self.is_running) = (footer, false);
        }
        self.warn_of_length(line.row.len(), None);
        match (&mut self.head, side) {
            (Some(head), Some(Side::Above)) => head.lines_above += 1,
            (Some(head), _) => {
                head.lines_below.push(line.row);
                return Ok(());
            }
            (None, _) => {}
        }
        self.pending.push(&line.row);
        self.has_bytes = true;
        Ok(())
    }

    /// Makes the last `block` whole, once no record can follow.
    pub(super) fn fill_block(&mut self) -> Result<()> {
        let (Some(block), Some(filler)) = (self.plan.dialect.block, &self.plan.block_filler) else {
            return Ok(());
        };
        if !self.footer.is_footer() {
            let mut row = filler.clone();
            frame(&self.plan, &mut row)?;
            for _ in self.records..self.records.next_multiple_of(block.records as u64) {
                self.pending.push(&row);
            }
        }
        Ok(())
    }
}
