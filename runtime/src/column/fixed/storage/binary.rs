//! COMP and COMP-5: big-endian two's complement.

use super::Stored;
use flatfile_dialect::Picture;

pub(super) fn read(picture: &Picture, bytes: &[u8]) -> Stored {
    let is_negative = picture.sign.is_some() && bytes.first().is_some_and(|&byte| byte >= 0x80);
    let extension = if is_negative { u128::MAX } else { 0 };
    let bits = bytes.iter().fold(extension, |bits, &byte| bits << 8 | u128::from(byte));
    Stored { is_negative, digits: if is_negative { bits.wrapping_neg() } else { bits } }
}

pub(super) fn write(picture: &Picture, number: Stored, bytes: &mut Vec<u8>) {
    let bits = if number.is_negative { number.digits.wrapping_neg() } else { number.digits };
    bytes.extend(&bits.to_be_bytes()[16 - picture.width..]);
}
