//! COMP-3: a digit in each nibble, and the sign in the last.

use super::{Stored, fold, nibble_sign};
use flatfile_dialect::Picture;

pub(super) fn read(picture: &Picture, bytes: &[u8]) -> Option<Stored> {
    let mut nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let is_negative = nibble_sign(nibbles.next_back()?)?;
    Some(Stored { is_negative, digits: fold(nibbles)? }).filter(|read| read.has_digits_of(picture))
}

pub(super) fn write(picture: &Picture, number: Stored, bytes: &mut Vec<u8>) {
    let nibble = |from_end: usize| match from_end {
        0 => number.sign_nibble(picture),
        _ => number.digit(from_end - 1),
    };
    bytes.extend((0..picture.width).rev().map(|pair| nibble(2 * pair + 1) << 4 | nibble(2 * pair)));
}
