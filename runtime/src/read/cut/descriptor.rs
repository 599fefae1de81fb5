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
        // Some programs swap the whole word, and others only the length.
        ([0, 0, low, high] | [low, high, 0, 0], true) => u16::from_le_bytes([low, high]).into(),
        // The first bit marks the extended form, which tapes use for blocks over 32 KiB.
        ([0x80..=0xFF, ..], false) if is_block => u32::from_be_bytes(word) & !(1 << 31),
        ([high, low, 0, 0], false) => u16::from_be_bytes([high, low]).into(),
        _ => return Err(flaw("should have two zero bytes").remedy(other_form(word, form))),
    };
    (len as usize).checked_sub(own_share(form)).ok_or_else(|| {
        // Zeros are padding, and a block holds at least a record's descriptor, in any form.
        let remedy = (len > 0 && !is_block).then(|| {
            let form = spelled(Rdw { excludes_header: true, ..form });
            format!("if lengths leave the descriptor out, declare `{form}`")
        });
        flaw("gives a length under its own 4 bytes").maybe_remedy(remedy)
    })
}

/// The likely cause of a word that is no descriptor of the declared form.
fn other_form(word: [u8; 4], form: Rdw) -> String {
    match word {
        [0, 0, ..] => {
            let form = spelled(Rdw { little_endian: true, ..form });
            format!("if the low byte of a length comes first, declare `{form}`")
        }
        [_, _, 1..=3, 0] => "it marks a spanned record, and those cannot be read".into(),
        _ => "check `bdw`, and that the descriptors were kept when the file was copied".into(),
    }
}

fn spelled(form: Rdw) -> &'static str {
    match (form.little_endian, form.excludes_header) {
        (false, false) => "rdw",
        (true, false) => "rdw(little_endian)",
        (false, true) => "rdw(excludes_header)",
        (true, true) => "rdw(little_endian, excludes_header)",
    }
}

/// How much of the length in a descriptor is the descriptor itself.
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
