//! COMP, COMP-5 and COMP-X: two's complement.

use super::Stored;
use flatfile_dialect::Picture;

/// The bytes as one unsigned number, in the picture's byte order.
pub(super) fn bits(picture: &Picture, bytes: &[u8]) -> u128 {
    let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
    if picture.is_x86 { bytes.iter().rfold(0, append) } else { bytes.iter().fold(0, append) }
}

pub(super) fn put_bits(picture: &Picture, bits: u128, bytes: &mut Vec<u8>) {
    if picture.is_x86 {
        bytes.extend(&bits.to_le_bytes()[..picture.width]);
    } else {
        bytes.extend(&bits.to_be_bytes()[16 - picture.width..]);
    }
}

pub(super) fn read(picture: &Picture, bytes: &[u8]) -> Stored {
    let (bits, unused) = (bits(picture, bytes), 128 - 8 * picture.width);
    if picture.sign.is_none() {
        return Stored { is_negative: false, digits: bits };
    }
    let number = ((bits << unused) as i128) >> unused;
    Stored { is_negative: number < 0, digits: number.unsigned_abs() }
}

pub(super) fn write(picture: &Picture, number: Stored, bytes: &mut Vec<u8>) {
    let bits = if number.is_negative { number.digits.wrapping_neg() } else { number.digits };
    put_bits(picture, bits, bytes);
}
