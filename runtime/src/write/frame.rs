//! Rows in their file: terminators, descriptors and blocks.

use super::ending::FileEnd;
use crate::plan::Plan;
use crate::read::{DESCRIPTOR_LEN, write_descriptor};
use crate::{Error, Result};
use flatfile_dialect::Rdw;

/// The most that a mainframe disk block holds.
const BLOCK_LEN: usize = 32_760;
/// The buffer is handed over when it holds this, and has as much room again for one more row.
const FULL: usize = 64 << 10;

/// Gives a row its terminator or its descriptor.
pub(super) fn frame(plan: &Plan, row: &mut Vec<u8>) -> Result<()> {
    if let Some(form) = plan.dialect.rdw {
        let word = descriptor(row.len(), form, plan.dialect.bdw)?;
        row.extend(word);
        row.rotate_right(DESCRIPTOR_LEN);
    }
    row.extend(&plan.lines.written);
    Ok(())
}

/// A framed row from its first byte of data on.
pub(super) fn data<'r>(plan: &Plan, row: &'r [u8]) -> &'r [u8] {
    &row[if plan.dialect.rdw.is_some() { DESCRIPTOR_LEN } else { 0 }..]
}

/// The descriptor of a record of `len` bytes.
#[inline]
pub(super) fn descriptor(len: usize, form: Rdw, is_blocked: bool) -> Result<[u8; DESCRIPTOR_LEN]> {
    let too_long = |most| Error::row(format_args!("the record is {len} bytes, more than {most}"));
    if is_blocked && len + 2 * DESCRIPTOR_LEN > BLOCK_LEN {
        return Err(too_long("a block can hold"));
    }
    write_descriptor(len, form).ok_or_else(|| too_long("a descriptor can say"))
}

/// Whether a row of `len` bytes with its descriptor is more than z/OS allows.
pub(super) fn is_oversized(plan: &Plan, len: usize) -> bool {
    len > BLOCK_LEN && plan.dialect.rdw.is_some()
}

/// The warning for such a row, which other systems read well.
pub(super) fn oversize_warning(plan: &Plan, len: usize) -> Option<Error> {
    is_oversized(plan, len).then(|| {
        Error::row(format_args!(
            "the row is {len} bytes with its descriptor, and z/OS allows only {BLOCK_LEN}"
        ))
    })
}

/// The bytes that wait to be written.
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
