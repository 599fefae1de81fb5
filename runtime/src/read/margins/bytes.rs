//! `skip_bytes` and `footer_bytes`. They are taken out of each read, so framing never sees them.

use crate::plan::Plan;
use crate::read::Block;
use crate::{Error, Result};
use std::collections::VecDeque;
use std::io::Read;

pub(crate) struct ByteMargins {
    skip_len: usize,
    footer_len: usize,
    /// The skipped bytes until they are all there, and how many are still to come.
    skipped: Vec<u8>,
    left_to_skip: usize,
    /// The latest bytes, which are the footer if no others follow.
    latest: VecDeque<u8>,
}

impl ByteMargins {
    pub fn new(plan: &Plan) -> ByteMargins {
        let (skip_len, footer_len) = (plan.dialect.skip_bytes, plan.dialect.footer_bytes);
        let (skipped, latest) = Default::default();
        ByteMargins { skip_len, footer_len, skipped, left_to_skip: skip_len, latest }
    }

    /// Whether all further bytes go to the block as they are.
    pub fn are_passed(&self) -> bool {
        self.left_to_skip == 0 && self.footer_len == 0
    }

    /// Sifts the `count` bytes that have been read into the block's spare room, and says how many
    /// stand there now.
    pub fn sift(&mut self, block: &mut Block, count: usize) -> usize {
        if self.are_passed() {
            return count;
        }
        let room = block.buffer.spare(count);
        let (skipped, rest) = room.split_at(self.left_to_skip.min(count));
        self.skipped.extend_from_slice(skipped);
        self.latest.extend(rest);
        self.left_to_skip -= skipped.len();
        block.origin.bytes += skipped.len() as u64;
        if self.left_to_skip == 0 && !skipped.is_empty() {
            block.skipped_bytes = Some(std::mem::take(&mut self.skipped));
        }
        let passed = self.latest.len().saturating_sub(self.footer_len);
        self.latest.read_exact(&mut room[..passed]).expect("the queue holds so many");
        passed
    }

    /// Gives the block the footer of a file that has ended.
    pub fn end(&mut self, block: &mut Block) -> Result<()> {
        let (option, declared, found) = match self.left_to_skip {
            0 => ("footer_bytes", self.footer_len, self.latest.len()),
            left => ("skip_bytes", self.skip_len, self.skip_len - left),
        };
        if found < declared {
            return Err(Error::row(format_args!(
                "the file ends after {found} of the {declared} bytes that `{option}` drops"
            )));
        }
        block.footer_bytes = self.latest.iter().copied().collect();
        Ok(())
    }
}
