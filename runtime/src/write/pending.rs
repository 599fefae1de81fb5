//! The bytes that wait to be written, gathered under block descriptors if the file has them.

use super::ending::FileEnd;
use super::frame::BLOCK_LEN;
use crate::Result;
use crate::plan::Plan;
use crate::read::{DESCRIPTOR_LEN, write_descriptor};
use flatfile_dialect::Rdw;

/// The buffer is handed over when it holds this, and has as much room again for one more row.
const FULL: usize = 64 << 10;

pub(super) struct Pending {
    /// Its length is its capacity, so that the fast path can write whole words without `unsafe`.
    storage: Vec<u8>,
    pub len: usize,
    blocks: Option<Rdw>,
    /// Where the open block's descriptor stands.
    block_start: Option<usize>,
    file_end: Option<FileEnd>,
}

#[derive(Clone, Copy)]
pub(super) struct PendingMark {
    pub len: usize,
    block_start: Option<usize>,
}

impl Pending {
    pub fn new(plan: &Plan) -> Pending {
        Pending {
            storage: vec![0; 2 * FULL],
            len: 0,
            blocks: plan.dialect.rdw.filter(|_| plan.dialect.bdw),
            block_start: None,
            file_end: FileEnd::new(plan),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn room(&mut self) -> &mut [u8] {
        &mut self.storage[self.len..]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_full(&self) -> bool {
        self.len >= FULL
    }

    fn extend(&mut self, bytes: &[u8]) {
        if self.storage.len() < self.len + bytes.len() {
            self.storage.resize(self.len + bytes.len(), 0);
        }
        self.room()[..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    pub fn push(&mut self, row: &[u8]) {
        let fits = |start: usize| self.len - start + row.len() <= BLOCK_LEN;
        if self.blocks.is_some() && !self.block_start.is_some_and(fits) {
            self.block_start = Some(self.len);
            self.extend(&[0; DESCRIPTOR_LEN]);
        }
        self.extend(row);
        self.describe_block();
    }

    /// Makes room for one more row, where the bytes cannot be handed over yet.
    pub fn grow(&mut self) {
        if self.storage.len() < self.len + FULL {
            self.storage.resize(2 * (self.len + FULL), 0);
        }
    }

    pub fn mark(&self) -> PendingMark {
        PendingMark { len: self.len, block_start: self.block_start }
    }

    /// Forgets all since the mark, none of which has been taken.
    pub fn rewind(&mut self, mark: PendingMark) {
        (self.len, self.block_start) = (mark.len, mark.block_start);
        self.describe_block();
    }

    fn describe_block(&mut self) {
        let (Some(form), Some(start)) = (self.blocks, self.block_start) else { return };
        let descriptor =
            write_descriptor(self.len - start - DESCRIPTOR_LEN, form).unwrap_or_default();
        self.storage[start..start + DESCRIPTOR_LEN].copy_from_slice(&descriptor);
    }

    pub fn take(&mut self) -> &[u8] {
        self.block_start = None;
        let bytes = &self.storage[..std::mem::take(&mut self.len)];
        match &mut self.file_end {
            Some(end) => end.pass(bytes),
            None => bytes,
        }
    }

    /// Has `file_end` take the place of the last line end. `is_ours` says who wrote that line.
    pub fn end_file(&mut self, plan: &Plan, is_ours: bool) -> Result<()> {
        let Some(end) = &mut self.file_end else { return Ok(()) };
        if is_ours {
            end.check(plan, &self.storage[..self.len])?;
        }
        end.finish();
        Ok(())
    }
}
