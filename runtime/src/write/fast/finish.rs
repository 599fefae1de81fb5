//! What a staged row still needs in a file with another encoding, widths in characters,
//! descriptors, or binary columns between line ends.

use super::FastWritePlan;
use super::page::{Ascii, KnownCodes, room_for, translate};
use super::text::{COPY, ENCODE};
use crate::read::DESCRIPTOR_LEN;
use crate::write::frame::{descriptor, is_oversized};
use crate::write::pending::Pending;
use flatfile_dialect::Align;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Workspace {
    known: KnownCodes,
    /// Where widths count characters, text beyond ASCII waits here while the row is staged.
    inserts: Vec<Insert>,
    inserted: Vec<u8>,
    /// The staged row with its inserts.
    joined: Vec<u8>,
    encoded: Vec<u8>,
}

struct Insert {
    columns: Range<usize>,
    text: Range<usize>,
}

impl Workspace {
    pub fn forget_row(&mut self) {
        self.inserts.clear();
        self.inserted.clear();
    }

    fn join(&mut self, staged: &[u8]) {
        if !self.inserts.is_sorted_by_key(|insert| insert.columns.start) {
            self.inserts.sort_by_key(|insert| insert.columns.start);
        }
        self.joined.clear();
        let mut at = 0;
        for Insert { columns, text } in &self.inserts {
            self.joined.extend_from_slice(&staged[at..columns.start]);
            self.joined.extend_from_slice(&self.inserted[text.clone()]);
            at = columns.end;
        }
        self.joined.extend_from_slice(&staged[at..]);
        self.forget_row();
    }
}

fn at_least(buffer: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if buffer.len() < len {
        buffer.resize(len, 0);
    }
    buffer
}

impl FastWritePlan {
    /// Fills the fixed-width column at `at` with text that is long or beyond ASCII.
    #[inline(never)]
    pub(super) fn put_column(
        &self,
        text: &[u8],
        column: &mut [u8],
        at: usize,
        align: Align,
    ) -> Option<()> {
        let width = column.len();
        let place = |len: usize| {
            let slack = width.checked_sub(len)?;
            Some(if align == Align::Right { slack..width } else { 0..len })
        };
        column.fill(b' ');
        let work = &mut *self.workspace.borrow_mut();
        match self.texts.needs(text) {
            COPY => column[place(text.len())?].copy_from_slice(text),
            ENCODE if self.plan.counts_chars => {
                let continuations = text.iter().filter(|&&byte| byte & 0xC0 == 0x80).count();
                let (columns, start) = (place(text.len() - continuations)?, work.inserted.len());
                work.inserted.extend_from_slice(text);
                work.inserts.push(Insert {
                    columns: at + columns.start..at + columns.end,
                    text: start..start + text.len(),
                });
            }
            ENCODE => {
                let room = at_least(&mut work.encoded, room_for(text.len()));
                let len = self.page.encode(text, room, &mut work.known)?;
                self.page.stage(&room[..len], &mut column[place(len)?]);
            }
            _ => return None,
        }
        Some(())
    }

    /// Replaces the `len` staged bytes in the room by the row as the file holds it.
    #[inline(never)]
    pub(super) fn finish(&self, pending: &mut Pending, len: usize) -> Option<()> {
        let (plan, work) = (&*self.plan, &mut *self.workspace.borrow_mut());
        let mut staged = pending.room().get(..len)?;
        if !work.inserts.is_empty() {
            work.join(staged);
            staged = &work.joined;
        }
        let (start, terminator) = (DESCRIPTOR_LEN, &plan.lines.written);
        let row = at_least(&mut work.encoded, start + room_for(staged.len()) + terminator.len());
        let mut end = start + staged.len();
        match self.page.ascii {
            _ if !plan.dialect.fixed || plan.counts_chars => {
                end = start + self.page.encode(staged, &mut row[start..], &mut work.known)?;
            }
            Ascii::Same => row[start..end].copy_from_slice(staged),
            _ => translate(staged, &mut row[start..end], &self.page.to_file),
        }
        let data = &row[start..end];
        if data.len() > self.max_record_bytes
            || plan.symbols.begins_comment(data)
            || plan.markers.begins_footer(data)
            || plan.is_block_filler(data)
            || (plan.is_binary && self.may_be_cut(data))
        {
            return None;
        }
        match plan.dialect.rdw {
            Some(_) if is_oversized(plan, end) => return None,
            Some(form) => {
                let word = descriptor(end - start, form, plan.dialect.bdw).ok()?;
                row[..start].copy_from_slice(&word);
                pending.push(&row[..end]);
            }
            None => {
                row[end..end + terminator.len()].copy_from_slice(terminator);
                pending.push(&row[start..end + terminator.len()]);
            }
        }
        Some(())
    }

    /// Whether a reader may take a byte of a binary column for a line end.
    fn may_be_cut(&self, data: &[u8]) -> bool {
        match self.plan.lines.first_bytes {
            None => false,
            Some(ends) if self.is_cut_by_length => ends.contains(&data[0]),
            Some([first, second, third]) => memchr::memchr3(first, second, third, data).is_some(),
        }
    }
}
