//! Record and block descriptor words: the lengths before variable mainframe records.

use super::framer::Pass;
use super::margins::Unit;
use crate::error::hex;
use crate::{Error, Result};
use flatfile_dialect::Rdw;

pub(crate) const DESCRIPTOR_LEN: usize = 4;

/// The length of what follows the descriptor.
fn read_descriptor(word: [u8; 4], form: Rdw, name: &str) -> Result<usize> {
    let (len, spare) = match word {
        [0, 0, low, high] if form.little_endian => (u16::from_le_bytes([low, high]).into(), 0),
        [0x80..=0xFF, ..] if name == "block" && !form.little_endian => {
            (u32::from_be_bytes(word) & !(1 << 31), 0)
        }
        [high, low, third, fourth] if !form.little_endian => {
            (u16::from_be_bytes([high, low]).into(), third | fourth)
        }
        _ => (0, 1),
    };
    let flaw = |what| Error::row(format_args!("the {name} descriptor {} {what}", hex(&word)));
    match (len as usize).checked_sub(if form.excludes_header { 0 } else { DESCRIPTOR_LEN }) {
        _ if spare != 0 => Err(flaw("should have two zero bytes")
            .remedy("check `rdw(little_endian)` and `bdw`; spanned records cannot be read")),
        Some(len) => Ok(len),
        None => {
            Err(flaw("gives a length under its own 4 bytes").remedy("check `rdw(excludes_header)`"))
        }
    }
}

/// The descriptor for `len` bytes after it, if it can say so much.
pub(crate) fn write_descriptor(len: usize, form: Rdw) -> Option<[u8; 4]> {
    let [high, low] = u16::try_from(len + if form.excludes_header { 0 } else { DESCRIPTOR_LEN })
        .ok()?
        .to_be_bytes();
    Some(if form.little_endian { [0, 0, low, high] } else { [high, low, 0, 0] })
}

impl Pass<'_> {
    /// The record at `at`. If the input ends in it, its data reaches past the end.
    pub fn described(
        &self,
        mut at: usize,
        form: Rdw,
        block_left: &mut usize,
    ) -> Result<Option<Unit>> {
        let word = |at: usize| self.bytes().get(at..).and_then(<[u8]>::first_chunk).copied();
        let cut = |start: usize| {
            Ok(self.is_closed.then_some(Unit {
                start,
                data: start..start + DESCRIPTOR_LEN,
                next: start + DESCRIPTOR_LEN,
            }))
        };
        let mut left = *block_left;
        if at == self.end {
            let is_cut = self.is_closed && left > 0 && self.end == self.block.buffer.bytes().len();
            return if is_cut {
                Err(Error::row(format_args!(
                    "the file ends {left} bytes before its last block does"
                )))
            } else {
                Ok(None)
            };
        } else if self.plan.dialect.bdw && left == 0 {
            let Some(word) = word(at) else { return cut(at) };
            left = read_descriptor(word, form, "block")?;
            if self.end < at + 2 * DESCRIPTOR_LEN {
                return Ok(self.is_closed.then_some(Unit {
                    start: at,
                    data: at..at + 2 * DESCRIPTOR_LEN,
                    next: at + 2 * DESCRIPTOR_LEN,
                }));
            }
            at += DESCRIPTOR_LEN;
        }
        let Some(word) = word(at) else { return cut(at) };
        let len = DESCRIPTOR_LEN + read_descriptor(word, form, "record")?;
        if self.plan.dialect.bdw {
            let overrun = || {
                Error::row(format_args!(
                    "the record descriptor {} runs past the end of its block",
                    hex(&word)
                ))
            };
            left = left.checked_sub(len).ok_or_else(overrun)?;
        }
        if at + len > self.end && !self.is_closed {
            return Ok(None);
        }
        *block_left = left;
        Ok(Some(Unit { start: at, data: at + DESCRIPTOR_LEN..at + len, next: at + len }))
    }
}
