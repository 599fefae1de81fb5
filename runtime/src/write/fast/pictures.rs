//! Zoned, packed and binary numbers, a word at a time.

use super::numbers::{nibbles, put_zero_filled};
use super::page::Page;
use crate::column::fixed::storage::{edit, punch, sign_nibble};
use crate::value::Scaled;
use crate::value::number::digits::POWERS;
use flatfile_dialect::{Picture, SignPlace, Usage};

/// The byte of each digit with a plus punched over it and with a minus, as IBM's compilers have
/// them and then as those for x86 do.
pub(super) type Punches = [[u8; 10]; 4];

pub(super) fn punches(is_ebcdic: bool) -> Punches {
    [(false, false), (true, false), (false, true), (true, true)].map(|(is_negative, is_x86)| {
        std::array::from_fn(|digit| punch(digit as u8, is_negative, is_ebcdic, is_x86))
    })
}

/// Stages the number, if the picture holds it exactly.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put(
    number: Scaled,
    picture: &Picture,
    page: &Page,
    punches: &Punches,
    column: &mut [u8],
) -> Option<()> {
    let zeros = usize::try_from(picture.scale).ok()?.checked_sub(number.scale)?;
    let digits = number.digits.checked_mul(*POWERS.get(zeros)?)?;
    let is_negative = number.is_negative && digits > 0;
    let has_too_many = POWERS.get(picture.digits).is_some_and(|&limit| digits >= limit);
    if (is_negative && picture.sign.is_none())
        || (has_too_many && picture.usage != Usage::FullBinary)
    {
        return None;
    }
    let bits = match picture.usage {
        Usage::Zoned => return put_zoned(digits, is_negative, picture, page, punches, column),
        Usage::Edited => {
            let mask = picture.mask.as_ref().filter(|mask| mask.currency.len() == 1)?;
            edit(mask, is_negative, digits.into(), column);
            return Some(());
        }
        Usage::BarePacked => nibbles(digits, picture.digits)?.into(),
        Usage::Packed => {
            u128::from(nibbles(digits, picture.digits)?) << 4
                | u128::from(sign_nibble(picture, is_negative))
        }
        Usage::Binary | Usage::FullBinary => {
            let size_bits = 8 * picture.width as u32 - u32::from(picture.sign.is_some());
            if (digits - u64::from(is_negative)).checked_shr(size_bits).unwrap_or(0) > 0 {
                return None;
            }
            if is_negative { u128::from(digits).wrapping_neg() } else { digits.into() }
        }
        _ => return None,
    };
    if picture.is_x86 && picture.usage == Usage::FullBinary {
        page.stage(bits.to_le_bytes().get(..picture.width)?, column);
    } else {
        page.stage(&bits.to_be_bytes()[16_usize.checked_sub(picture.width)?..], column);
    }
    Some(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn put_zoned(
    digits: u64,
    is_negative: bool,
    picture: &Picture,
    page: &Page,
    punches: &Punches,
    mut column: &mut [u8],
) -> Option<()> {
    if let Some(SignPlace { leading, separate: true }) = picture.sign {
        let sign;
        (sign, column) = if leading { column.split_first_mut() } else { column.split_last_mut() }?;
        *sign = if is_negative { b'-' } else { b'+' };
    }
    let body = column.get_mut(..picture.digits)?;
    put_zero_filled(Scaled { is_negative: false, digits, scale: 0 }, body)?;
    if let Some(SignPlace { leading, separate: false }) = picture.sign {
        let digit = if leading { body.first_mut() } else { body.last_mut() }?;
        let row = usize::from(is_negative) + 2 * usize::from(picture.is_x86);
        let punched = punches[row].get(usize::from(*digit & 0xF))?;
        *digit = page.to_staged[usize::from(*punched)];
    }
    if picture.point {
        let point = picture.digits.checked_sub(picture.scale as usize)?;
        column.copy_within(point..picture.digits, point + 1);
        column[point] = b'.';
    }
    Some(())
}

/// The number that one to nineteen digits spell, such as a date's.
#[inline]
pub(super) fn whole_number(text: &[u8]) -> Option<Scaled> {
    let mut digits = 0;
    for byte in Some(text).filter(|text| (1..20).contains(&text.len()))? {
        digits =
            10 * digits + u64::from(Some(byte.wrapping_sub(b'0')).filter(|&digit| digit < 10)?);
    }
    Some(Scaled { is_negative: false, digits, scale: 0 })
}
