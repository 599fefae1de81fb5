//! Taking blocks and ranges away from the serial reader, and letting it go on after them.

use crate::api::block_reader::BlockReader;
use crate::control::Progression;
use crate::io::{RandomAccess, Source};
use crate::raw::{as_file, skip_in_slice};
use crate::read::{Block, Origin};
use std::io::{Read, Seek};

impl<R: Read> BlockReader<R> {
    /// Takes the block, and leaves in its place one that holds the unconsumed bytes.
    pub fn detach(&mut self, spare: Option<Block>) -> Block {
        let block = &mut self.builder.untied().block;
        let mut next = spare.unwrap_or_else(|| Block::new(block.plan.clone()));
        next.buffer.set(&block.buffer.bytes()[block.consumed..]);
        next.restart(block.next_origin());
        next.plan = block.plan.clone();
        std::mem::replace(block, next)
    }

    /// The offset, as blocks count them, of the next byte that the source will give.
    fn read_up_to(&self) -> u64 {
        self.builder.block.origin.bytes + self.builder.block.buffer.bytes().len() as u64
    }

    /// The source, if it is a slice or a regular file.
    pub fn random_access(&self) -> Option<RandomAccess<'_>> {
        #[allow(irrefutable_let_patterns, reason = "compression is a feature")]
        let Source::Plain(source) = self.source.as_ref()? else { return None };
        let Some(mut file) = as_file(&source.inner) else {
            return Some(self.builder.slice())
                .filter(|bytes| !bytes.is_empty())
                .map(RandomAccess::Slice);
        };
        let len = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        let start = file.stream_position().ok()?.checked_sub(self.read_up_to())?;
        let end = len.checked_sub(start)?;
        let end = self.allowance.map_or(end, |left| end.min(self.read_up_to() + left));
        Some(RandomAccess::File { file, start, end })
    }

    /// Goes on at a row further on, as other threads have read those before it.
    pub fn jump_to(&mut self, origin: Origin, order: Progression) {
        let read_up_to = self.read_up_to();
        let (distance, builder) = (origin.bytes.saturating_sub(read_up_to), self.builder.untied());
        builder
            .block
            .buffer
            .discard((origin.bytes.min(read_up_to) - builder.block.origin.bytes) as usize);
        builder.block.restart(origin);
        *builder.framer.order() = order;
        self.allowance = self.allowance.map(|left| left - distance);
        let Some(source) = self.source.as_mut().and_then(Source::plain) else { return };
        source.bytes_read += distance;
        match as_file(&source.inner) {
            Some(mut file) => {
                let moved = file.seek_relative(distance as i64);
                moved.unwrap_or_else(|error| builder.fail(error.into()));
            }
            None => skip_in_slice(&mut source.inner, distance as usize),
        }
    }
}
