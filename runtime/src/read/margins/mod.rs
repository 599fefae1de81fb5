//! The lines around the data, which are dropped unparsed and kept for the caller.

mod bytes;
mod doubt;
mod footer;
mod marked;
mod pages;

use super::block::{Block, MOST_DROPPED_LINES};
use super::cut::Reach;
use super::decode::Probe;
use super::notice::{Concern, slipped};
use crate::error::{quoted_bytes, readable};
use crate::{Error, Result};
pub(crate) use bytes::ByteMargins;
use flatfile_dialect::{HeaderMode, Shift};
pub(super) use footer::find_footer;
pub(super) use marked::missing_line;
pub(super) use pages::Pages;
use std::ops::Range;

/// A kept line is cut to this, so that a hundred of them take little memory.
const LONGEST_KEPT_LINE: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Margin {
    Top,
    Bottom,
}

pub(super) struct Margins {
    /// How many lines of each margin have been kept.
    kept: [usize; 2],
    probe: Probe,
    /// Whether one of the lines that an option has dropped so far is no record.
    has_other_line: bool,
    /// Whether the line of `footer_from` has come.
    is_in_footer: bool,
    /// The last comment above the header, which may have been meant as the header.
    pub last_comment: Vec<u8>,
}

impl Margins {
    pub fn new(probe: Probe) -> Margins {
        Margins {
            kept: [0; 2],
            probe,
            has_other_line: false,
            is_in_footer: false,
            last_comment: Vec::new(),
        }
    }

    /// Drops one of the lines that `option` says are `left` above the data, if it is all there.
    /// The last of them gives a warning if it reads as a record and an earlier one does not.
    pub fn skip_line(
        &mut self,
        block: &mut Block,
        reach: Reach,
        option: &str,
        left: usize,
    ) -> Result<bool> {
        let is_above_header = option == "skip_rows"
            && (block.plan.dialect.header != HeaderMode::Absent
                || block.plan.dialect.skip_until.is_some());
        let is_telling =
            !is_above_header && left <= MOST_DROPPED_LINES && doubt::has_typed_column(&block.plan);
        let warning = if is_telling && (left > 1 || self.has_other_line) {
            self.doubt(block, reach, option)?
        } else {
            None
        };
        let is_whole = self.drop_line(block, reach, Margin::Top)?;
        if is_whole && left == 1 {
            warning.into_iter().for_each(|warning| block.warn(Concern::Other(warning)));
            self.has_other_line = false;
        }
        Ok(is_whole)
    }

    /// Drops the footer, with a warning if its first line reads as a record and another does not.
    pub fn drop_footer(&mut self, block: &mut Block, reach: Reach, count: usize) -> Result<()> {
        let warning = if count > 1 { self.doubt(block, reach, "footer_rows")? } else { None };
        for index in 0..count {
            if warning.is_some() && !self.has_other_line && index < MOST_DROPPED_LINES {
                self.doubt(block, reach, "footer_rows")?;
            }
            self.drop_line(block, reach, Margin::Bottom)?;
        }
        if let Some(warning) = warning.filter(|_| self.has_other_line) {
            block.warn(Concern::Footer(warning.into()));
        }
        Ok(())
    }

    /// The warning for the next line, if it reads as a record.
    fn doubt(&mut self, block: &Block, reach: Reach, option: &str) -> Result<Option<Error>> {
        let window = reach.over(block);
        let Some(line) = window.physical_line(window.at, &mut { block.block_left })? else {
            return Ok(None);
        };
        let is_record = doubt::reads_as_record(window, &line, self.probe);
        self.has_other_line |= !is_record;
        let text = quoted_bytes(&window.bytes[line.data], &window.plan.encoding);
        let message = format_args!(
            "`{option}` drops {text}, which reads as a record where its other lines do not"
        );
        Ok(is_record
            .then(|| Error::row(message).remedy("check that number").at(block.place_after_rows())))
    }

    /// Steps over the next line and keeps its text. Says whether there was a whole one.
    pub fn drop_line(&mut self, block: &mut Block, reach: Reach, margin: Margin) -> Result<bool> {
        let mut block_left = block.block_left;
        let line = reach.over(block).physical_line(block.consumed, &mut block_left)?;
        let Some(line) = line else { return Ok(false) };
        if reach.over(block).has_slipped(line.data.clone(), line.next) {
            return Err(slipped("the record that is to be dropped"));
        }
        self.keep(block, margin, line.data);
        (block.block_left, block.consumed) = (block_left, line.next);
        block.lines += u32::from(block.plan.lines.exist());
        Ok(true)
    }

    pub fn drop_lines(
        &mut self,
        block: &mut Block,
        reach: Reach,
        count: usize,
        margin: Margin,
    ) -> Result<()> {
        for _ in 0..count {
            self.drop_line(block, reach, margin)?;
        }
        Ok(())
    }

    pub fn keep(&mut self, block: &mut Block, margin: Margin, line: Range<usize>) {
        if self.kept[margin as usize] < MOST_DROPPED_LINES {
            self.kept[margin as usize] += 1;
            let bytes =
                &block.buffer.bytes()[line.start..line.end.min(line.start + LONGEST_KEPT_LINE)];
            let text = readable(bytes, &block.plan.encoding, &mut Shift::Initial);
            [&mut block.skipped_lines, &mut block.footer_lines][margin as usize].push(text);
        }
    }
}
