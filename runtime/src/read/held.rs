//! A run of empty lines, held back from the block until it is known whether text follows it.
//!
//! Empty lines at the very end are no part of a footer or a page, so framing can go no further
//! before that is known. Holding them here keeps a long run from being scanned again and again.

use crate::plan::Plan;
use crate::{Error, Result};

/// What framing says when it can go on only after the next line of text.
#[derive(Clone, Copy)]
pub(crate) struct AwaitedText {
    /// The bytes at the block's end that come after its last whole line.
    pub tail: usize,
    /// How many more bytes of empty lines the limit allows, and what it would then be passed by.
    pub room: usize,
    pub subject: &'static str,
}

pub(crate) struct HeldLines {
    awaited: AwaitedText,
    /// The first line, and how often it stands at the start.
    repeated: (Vec<u8>, usize),
    /// The bytes after those. Those before `given` have gone to a block.
    rest: Vec<u8>,
    given: usize,
    /// How much of `rest` is known to be empty lines, or is whole lines that end in one of text.
    checked: usize,
    pub has_text: bool,
    pub has_ended: bool,
}

impl HeldLines {
    pub fn new(awaited: AwaitedText, tail: &[u8]) -> HeldLines {
        let (repeated, rest) = ((Vec::new(), 0), tail.to_vec());
        HeldLines {
            awaited,
            repeated,
            rest,
            given: 0,
            checked: 0,
            has_text: false,
            has_ended: false,
        }
    }

    /// Takes in what a read gave, which is nothing at the end of the file.
    pub fn absorb(&mut self, plan: &Plan, fresh: &[u8], limit: usize) -> Result<()> {
        let is_short = self.rest.len() - self.checked < 1 << 10;
        self.rest.extend_from_slice(fresh);
        self.has_ended = fresh.is_empty();
        let form_feed =
            if plan.dialect.page.is_some() { plan.encoding.spell("\x0C") } else { Vec::new() };
        let (mut counted, (line_end, repeats)) = (0, &mut self.repeated);
        while let Some(line) = plan.lines.next(&self.rest, self.checked, self.has_ended) {
            let (start, data) = (self.checked, &self.rest[self.checked..line.end]);
            self.checked = line.next;
            if !data.is_empty() && data != form_feed {
                self.has_text = true;
                break;
            } else if *repeats * line_end.len() + line.end - counted > self.awaited.room {
                return Err(Error::too_long(self.awaited.subject, limit));
            } else if *repeats == 0 && start == 0 {
                *line_end = self.rest[..line.next].to_vec();
            }
            if start == counted && self.rest[start..line.next] == **line_end {
                (*repeats, counted) = (*repeats + 1, line.next);
            }
        }
        self.rest.drain(..counted);
        self.checked -= counted;
        // A long line is text before its end has come, and framing then holds it to the limit.
        if !self.has_text && !is_short && self.rest.len() - self.checked >= 1 << 10 {
            (self.has_text, self.checked) = (true, self.rest.len());
        }
        Ok(())
    }

    /// Gives the next of the bytes, as many as `room` takes, and says how many that was.
    pub fn give(&mut self, room: &mut [u8]) -> usize {
        let (line_end, repeats) = &mut self.repeated;
        if *repeats > 0 {
            let count = (room.len() / line_end.len()).min(*repeats);
            room.chunks_exact_mut(line_end.len())
                .take(count)
                .for_each(|line| line.copy_from_slice(line_end));
            *repeats -= count;
            return count * line_end.len();
        }
        let count = room.len().min(self.rest.len() - self.given);
        room[..count].copy_from_slice(&self.rest[self.given..][..count]);
        self.given += count;
        count
    }

    pub fn is_empty(&self) -> bool {
        self.repeated.1 == 0 && self.given == self.rest.len()
    }

    /// Whether the line of text has yet to be given.
    pub fn text_follows(&self) -> bool {
        self.has_text && (self.repeated.1 > 0 || self.given < self.checked)
    }
}
