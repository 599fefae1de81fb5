//! The lines around the data, which are dropped unparsed and kept for the caller.

mod footer;
mod pages;

use super::block::{Block, MOST_DROPPED_LINES};
use super::cut::Reach;
use crate::Result;
use crate::error::readable;
use flatfile_dialect::Shift;
pub(super) use footer::find_footer;
pub(super) use pages::Pages;
use std::ops::Range;

/// A kept line is cut to this, so that a hundred of them take little memory.
const LONGEST_KEPT_LINE: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Margin {
    Top,
    Bottom,
}

/// How many lines of each margin have been kept.
#[derive(Default)]
pub(super) struct Margins([usize; 2]);

impl Margins {
    /// Steps over the next line and keeps its text. Says whether there was a whole one.
    pub fn drop_line(&mut self, block: &mut Block, reach: Reach, margin: Margin) -> Result<bool> {
        let mut block_left = block.block_left;
        let line = reach.over(block).physical_line(block.consumed, &mut block_left)?;
        let Some(line) = line else { return Ok(false) };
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
        if self.0[margin as usize] < MOST_DROPPED_LINES {
            self.0[margin as usize] += 1;
            let bytes =
                &block.buffer.bytes()[line.start..line.end.min(line.start + LONGEST_KEPT_LINE)];
            let text = readable(bytes, &block.plan.encoding, &mut Shift::Initial);
            [&mut block.skipped_lines, &mut block.footer_lines][margin as usize].push(text);
        }
    }
}
