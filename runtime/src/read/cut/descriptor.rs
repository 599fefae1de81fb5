//! Record and block descriptor words: the lengths before variable mainframe records.

use super::{PhysicalLine, Reach, Window};
use crate::error::hex;
use crate::{Error, Result};
use flatfile_dialect::Rdw;

pub(crate) const DESCRIPTOR_LEN: usize = 4;

/// The length of what follows a record's or a block's descriptor.
fn read_descriptor(word: [u8; 4], form: Rdw, is_block: bool) -> Result<usize> {
    let name = if is_block { "block" } else { "record" };
    let flaw = |what| {
        Error::row(format_args!(
            "the {name} descriptor {} {what}, which ends the reading",
            hex(&word)
        ))
    };
    let len: u32 = match (word, form.little_endian) {
        ([0, 0, low, high], true) => u16::from_le_bytes([low, high]).into(),
        // The first bit marks the extended form, which tapes use for blocks over 32 KiB.
        ([0x80..=0xFF, ..], false) if is_block => u32::from_be_bytes(word) & !(1 << 31),
        ([high, low, 0, 0], false) => u16::from_be_bytes([high, low]).into(),
        _ => {
            return Err(flaw("should have two zero bytes")
                .remedy("check `rdw(little_endian)` and `bdw`; spanned records cannot be read"));
        }
    };
    (len as usize).checked_sub(own_share(form)).ok_or_else(|| {
        flaw("gives a length under its own 4 bytes").remedy("check `rdw(excludes_header)`")
    })
}

/// How much of the length in a descriptor is the descriptor itwindow.
fn own_share(form: Rdw) -> usize {
    if form.excludes_header { 0 } else { DESCRIPTOR_LEN }
}

/// The descriptor for `len` bytes after it, if it can say so much.
pub(crate) fn write_descriptor(len: usize, form: Rdw) -> Option<[u8; 4]> {
    let [high, low] = u16::try_from(len + own_share(form)).ok()?.to_be_bytes();
    Some(if form.little_endian { [0, 0, low, high] } else { [high, low, 0, 0] })
}

/// The record at `at`. If the input ends in it, its data reaches past the end.
pub(super) fn described(
    window: Window<'_>,
    mut at: usize,
    form: Rdw,
    block_left: &mut usize,
) -> Result<Option<PhysicalLine>> {
    let Reach { end, is_closed, .. } = window.reach;
    let word = |at: usize| window.bytes.get(at..).and_then(<[u8]>::first_chunk).copied();
    let cut = |start: usize, len: usize| {
        Ok(is_closed.then_some(PhysicalLine { start, data: start..start + len, next: start + len }))
    };
    let mut left = *block_left;
    if at == end {
        if left > 0 && is_closed && end == window.block.buffer.bytes().len() {
            let message = format_args!("the file ends {left} bytes before its last block does");
            return Err(Error::row(message));
        }
        return Ok(None);
    }
    if window.plan.dialect.bdw && left == 0 {
        let Some(word) = word(at) else { return cut(at, DESCRIPTOR_LEN) };
        left = read_descriptor(word, form, true)?;
        if end < at + 2 * DESCRIPTOR_LEN {
            return cut(at, 2 * DESCRIPTOR_LEN);
        }
        at += DESCRIPTOR_LEN;
    }
    let Some(word) = word(at) else { return cut(at, DESCRIPTOR_LEN) };
    let len = DESCRIPTOR_LEN + read_descriptor(word, form, false)?;
    if window.plan.dialect.bdw {
        left = left.checked_sub(len).ok_or_else(|| {
            let word = hex(&word);
            Error::row(format_args!("the record descriptor {word} runs past its block's end"))
        })?;
    }
    if at + len > end && !is_closed {
        return Ok(None);
    }
    *block_left = left;
    Ok(Some(PhysicalLine { start: at, data: at + DESCRIPTOR_LEN..at + len, next: at + len }))
}
