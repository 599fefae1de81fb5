//! `file_end`: a line end is held back until it is known not to be the last.

use crate::plan::{Cutting, Plan};
use crate::{Error, Result};

/// Enough of a file's end to tell whether its last line needs its line end.
const RECENT_LEN: usize = 256;

pub(super) struct FileEnd {
    bytes: Vec<u8>,
    line_end: Vec<u8>,
    /// The bytes that were passed on last, and some before them.
    passed: Vec<u8>,
    /// Whether the line end after those has been held back.
    is_holding: bool,
    is_finished: bool,
}

impl FileEnd {
    pub fn new(plan: &Plan) -> Option<FileEnd> {
        Some(FileEnd {
            bytes: plan.dialect.file_end?.encode(&plan.encoding).ok()?,
            line_end: plan.lines.written.clone(),
            passed: Vec::new(),
            is_holding: false,
            is_finished: false,
        })
    }

    /// What is to be passed on for these whole lines.
    pub fn pass(&mut self, lines: &[u8]) -> &[u8] {
        self.passed.drain(..self.passed.len().saturating_sub(RECENT_LEN));
        let start = self.passed.len();
        if !lines.is_empty() {
            if self.is_holding {
                self.passed.extend_from_slice(&self.line_end);
            }
            let stripped = lines.strip_suffix(&self.line_end[..]);
            self.is_holding = stripped.is_some();
            self.passed.extend_from_slice(stripped.unwrap_or(lines));
        }
        if self.is_finished && std::mem::take(&mut self.is_holding) {
            self.passed.extend_from_slice(&self.bytes);
        }
        &self.passed[start..]
    }

    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    /// Refuses to end the file after these `lines` if its last line would not read back.
    pub fn check(&self, plan: &Plan, lines: &[u8]) -> Result<()> {
        let held = if self.is_holding { &self.line_end[..] } else { &[] };
        let whole = [&self.passed, held, lines].concat();
        let Some(body) = whole.strip_suffix(&self.line_end[..]) else { return Ok(()) };
        let ends = &plan.lines.ends;
        let is_lost = if self.bytes.is_empty() {
            let mark = plan.encoding.spell("\u{FEFF}");
            let begins_line = |at: usize| {
                at == 0 || body[..at] == mark || ends.iter().any(|end| body[..at].ends_with(end))
            };
            let mut starts = body.len().saturating_sub(RECENT_LEN / 2)..=body.len();
            starts.any(|at| begins_line(at) && plan.lines.is_tail(&body[at..]))
                || (!plan.is_binary && plan.lines.ends_unfinished(body))
        } else {
            let joins = |end: &Vec<u8>| {
                plan.lines.end_len(&[end, &self.bytes[..]].concat()) != Some(end.len())
            };
            ends.iter().any(|end| body.ends_with(end) && joins(end))
        };
        if is_lost && plan.cutting != Cutting::BinaryLines {
            return Err(Error::row(
                "the last line would not read back with `file_end` in place of its line end",
            ));
        }
        Ok(())
    }
}
