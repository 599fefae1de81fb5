//! What stands around a row in its file: a terminator or a descriptor.

use crate::plan::Plan;
use crate::read::{DESCRIPTOR_LEN, write_descriptor};
use crate::{Error, Result};
use flatfile_dialect::Rdw;

/// The most that a mainframe disk block holds.
pub(super) const BLOCK_LEN: usize = 32_760;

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
