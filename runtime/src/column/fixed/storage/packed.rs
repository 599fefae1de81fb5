//! COMP-3: a digit in each nibble, and the sign in the last. COMP-6 has no sign.

use super::{Stored, fold, nibble_sign, sign_nibble};
use flatfile_dialect::{Picture, Usage};

pub(super) fn read(picture: &Picture, bytes: &[u8]) -> Option<Stored> {
    let mut nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let is_negative = picture.usage == Usage::Packed && nibble_sign(nibbles.next_back()?)?;
    Some(Stored { is_negative, digits: fold(nibbles)? }).filter(|read| read.has_digits_of(picture))
}

pub(super) fn write(picture: &Picture, mut number: Stored, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    let mut low = match picture.usage {
        Usage::Packed => sign_nibble(picture, number.is_negative),
        _ => number.pop(),
    };
    bytes.resize(start + picture.width, 0);
    for byte in bytes[start..].iter_mut().rev() {
        *byte = number.pop() << 4 | low;
        low = number.pop();
    }
}
