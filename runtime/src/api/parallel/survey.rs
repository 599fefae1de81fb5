//! Framing a whole file on rayon's threads, without decoding it.

use super::batches::{Batches, Visitor};
use crate::Result;
use crate::api::block_reader::BlockReader;
use crate::read::Block;
use std::io::Read;

/// Makes something of each block, and keeps only the block that ends the reading.
struct Surveyor<F>(F);

impl<S: Send, F: Fn(&Block) -> S + Sync> Visitor for Surveyor<F> {
    type Outcome = (S, Option<Block>);

    fn visit(&self, block: &Block, _: usize) -> Self::Outcome {
        (self.0(block), None)
    }

    fn place_for<'o>(
        (_, place): &'o mut Self::Outcome,
        block: &Block,
        _: bool,
    ) -> Option<&'o mut Option<Block>> {
        block.ending.is_some().then_some(place)
    }
}

/// Gives `take` what `survey` makes of each block, in order.
pub(in crate::api) fn survey<R: Read, S: Send>(
    blocks: &mut BlockReader<R>,
    survey: impl Fn(&Block) -> S + Sync,
    mut take: impl FnMut(S),
) -> Result<()> {
    let (mut batches, surveyor) = (Batches::new(blocks, 0, false), Surveyor(survey));
    loop {
        let outcomes = batches.next(blocks, &surveyor);
        if outcomes.is_empty() {
            return Ok(());
        }
        for (found, last) in outcomes {
            take(found);
            last.map_or(Ok(()), |mut last| last.take_failure())?;
        }
    }
}
