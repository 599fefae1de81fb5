//! A file's first bytes: a byte-order mark, or the signature of a format that is no text.

use crate::plan::{Plan, Settings};
use crate::read::block::Block;
use crate::read::cut::Reach;
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;

const MARKS: [(&[u8], &str); 3] =
    [(b"\xEF\xBB\xBF", "UTF-8"), (b"\xFF\xFE", "UTF-16LE"), (b"\xFE\xFF", "UTF-16BE")];

/// The bytes that tell the marks and the foreign formats apart.
const SIGNATURE_LEN: usize = 4;

/// Why a file that begins so would not be read as text in the plan's encoding.
pub(crate) fn foreign_start(plan: &Plan, bytes: &[u8]) -> Option<Error> {
    // Only the first row counts, since that is all that a writer can vouch for.
    let bytes = &bytes[..bytes.len().min(SIGNATURE_LEN)];
    let first_row = match plan.lines.next(bytes, 0, true) {
        Some(line) if plan.lines.exist() => line.next,
        _ => plan.records.iter().map(|record| record.length).min().unwrap_or(0),
    };
    let bytes = &bytes[..first_row.min(bytes.len())];
    let name = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark)).map_or("", |(_, name)| name);
    let unpacked = "name it with its extension, or set `compression`";
    let (what, remedy) = match bytes {
        _ if plan.begins_with_anything => return None,
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("UTF-32 text", "convert it to UTF-8"),
        _ if !name.is_empty() => {
            let message = format_args!(
                "the file begins with the byte-order mark of {name}, but its `encoding` is {}",
                plan.encoding.name()
            );
            return Some(Error::new(ErrorKind::Encoding, message));
        }
        [0x1F, 0x8B, 8, ..] => ("gzip data", unpacked),
        [b'P', b'K', 3, 4, ..] => (
            "a zip archive or an xlsx workbook",
            "save a workbook as CSV; for an archive, name it with its extension or set `compression`",
        ),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => ("zstd data", "unpack it first"),
        [0xFD, b'7', b'z', b'X', ..] => ("xz data", "unpack it first"),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("an xls workbook", "save it as CSV"),
        _ if !plan.encoding.extends_ascii() => return None,
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => {
            ("UTF-16 text with no byte-order mark", "declare `encoding = \"utf-16le\"`")
        }
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => {
            ("UTF-16 text with no byte-order mark", "declare `encoding = \"utf-16be\"`")
        }
        _ => return None,
    };
    Some(Error::new(ErrorKind::Encoding, format_args!("the bytes look like {what}")).remedy(remedy))
}

/// Says whether the file's first bytes have been judged.
pub(super) fn pass_mark(settings: &Settings, block: &mut Block, reach: Reach) -> Result<bool> {
    let (plan, bytes) = (&block.plan, reach.over(block).bytes);
    // No mark or signature holds a line feed, so a short first line need not wait for more.
    let is_short_line = matches!(bytes, [1..=0xFF, b'\n', ..]);
    if bytes.len() < SIGNATURE_LEN && !reach.is_closed && !is_short_line {
        return Ok(false);
    }
    let is_expected =
        plan.writes_mark() || (plan.encoding.is_unicode() && !plan.begins_with_anything);
    // The mark of UTF-32LE is also that of UTF-16LE before a NUL.
    let is_utf32 = bytes.starts_with(b"\xFF\xFE\0\0") && plan.encoding.name() != "UTF-16LE";
    let mark = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark));
    let Some(&(mark, name)) = mark.filter(|_| is_expected && !is_utf32) else {
        return foreign_start(plan, bytes).map_or(Ok(true), Err);
    };
    if name != plan.encoding.name() {
        block.plan = Arc::new(settings.plan_with(Some(name), None)?);
    }
    block.consumed = mark.len();
    Ok(true)
}
