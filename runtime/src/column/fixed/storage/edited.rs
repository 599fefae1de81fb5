//! Edited numbers. One is read by collecting its digits and its sign, editing them again and
//! comparing, so that the rules of editing are written once.

use super::Stored;
use flatfile_dialect::Mask;

/// Stands for a currency sign outside ASCII. No UTF-8 holds this byte.
const FOREIGN_CURRENCY: u8 = 0xFF;

/// What input may have that output has not.
#[derive(Clone, Copy, Default)]
struct Liberties {
    /// The position from which leading zeros are shown.
    zeros_from: Option<usize>,
    shows_plus: bool,
}

fn currency(mask: &Mask) -> u8 {
    if let [ascii] = mask.currency.as_bytes() { *ascii } else { FOREIGN_CURRENCY }
}

/// Fills `column` as COBOL's MOVE does, with a byte for each position. The number fits the mask.
pub(crate) fn edit(mask: &Mask, is_negative: bool, digits: u128, column: &mut [u8]) {
    edit_with(mask, Stored { is_negative, digits }, Liberties::default(), column);
}

fn edit_with(mask: &Mask, mut number: Stored, liberties: Liberties, column: &mut [u8]) {
    let (positions, is_negative) = (mask.positions.as_bytes(), number.is_negative);
    let hides_zero = number.digits == 0 && liberties.zeros_from.is_none();
    if hides_zero && mask.is_zero_blank {
        return column.fill(b' ');
    }
    let shown = |symbol: u8| match symbol {
        b'+' | b'-' if is_negative => b'-',
        b'-' if liberties.shows_plus => b'+',
        b'-' => b' ',
        b'C' | b'R' | b'D' | b'B' if !is_negative => b' ',
        b'$' => currency(mask),
        _ => symbol,
    };
    // Leading zeros, and what is inserted among them, take the positions `start..end`.
    let (mut start, mut end) = (positions.len(), mask.point);
    for (at, (byte, &symbol)) in column.iter_mut().zip(positions).enumerate().rev() {
        let is_digit = matches!(symbol, b'9' | b'Z');
        *byte = if is_digit { b'0' + number.pop() } else { shown(symbol) };
        if matches!(symbol, b'Z' | b'F') {
            start = at;
        }
        if symbol == b'9' || (is_digit && *byte != b'0') {
            end = end.min(at);
        }
    }
    if hides_zero && !positions.contains(&b'9') {
        let is_point = |at: usize| at == mask.point && matches!(positions[at], b'.' | b',');
        let others = column.iter_mut().enumerate().filter(|&(at, _)| !is_point(at));
        return others.for_each(|(_, byte)| *byte = mask.fill);
    }
    let end = liberties.zeros_from.map_or(end, |from| from.min(end));
    if let Some(zeros @ [_, ..]) = column.get_mut(start..end) {
        zeros.fill(mask.fill);
        zeros[zeros.len() - 1] = mask.floating.map_or(mask.fill, shown);
    }
}

/// The number in `column`, which has a byte for each position.
pub(super) fn read(mask: &Mask, column: &[u8]) -> Option<Stored> {
    let positions = mask.positions.as_bytes();
    let (mut number, mut liberties) =
        (Stored { is_negative: false, digits: 0 }, Liberties::default());
    let has_plain_zeros = mask.fill == b' ' && mask.floating.is_none();
    for (at, (&byte, &symbol)) in column.iter().zip(positions).enumerate() {
        if matches!(symbol, b'9' | b'Z') {
            let digit = if byte.is_ascii_digit() { byte - b'0' } else { 0 };
            number.digits = 10 * number.digits + u128::from(digit);
            if byte.is_ascii_digit() && (has_plain_zeros || symbol == b'9') {
                liberties.zeros_from.get_or_insert(at);
            }
        }
        number.is_negative |= byte == b'-' || (byte == symbol && matches!(byte, b'C' | b'D'));
        liberties.shows_plus |= byte == b'+';
    }
    let mut room = [0; Mask::WIDEST_NUMBER];
    let expected = room.get_mut(..positions.len()).filter(|room| room.len() == column.len())?;
    edit_with(mask, number, liberties, expected);
    // GnuCOBOL leaves a `/` or a `0` standing among leading zeros.
    let agrees = |((byte, expected), symbol): ((&u8, &u8), &u8)| {
        byte == expected || (byte == symbol && matches!(symbol, b'/' | b'0'))
    };
    (column == expected || column.iter().zip(&*expected).zip(positions).all(agrees))
        .then_some(number)
}

/// A byte for each position of a decoded column. Blanks make up what the row's end has cut off.
fn narrowed<'b>(
    mask: &Mask,
    text: &str,
    room: &'b mut [u8; Mask::WIDEST_NUMBER],
) -> Option<&'b [u8]> {
    let (column, mut characters) = (room.get_mut(..mask.positions.len())?, text.chars());
    for byte in column.iter_mut() {
        *byte = match characters.next().unwrap_or(' ') {
            ascii if ascii.is_ascii() => ascii as u8,
            other => mask.currency.starts_with(other).then_some(FOREIGN_CURRENCY)?,
        };
    }
    characters.next().is_none().then_some(column)
}

pub(super) fn read_text(mask: &Mask, text: &str) -> Option<Stored> {
    read(mask, narrowed(mask, text, &mut [0; _])?)
}

pub(super) fn spell(mask: &Mask, number: Stored) -> String {
    let mut column = vec![0; mask.positions.len()];
    edit(mask, number.is_negative, number.digits, &mut column);
    let mut text = String::with_capacity(column.len());
    for byte in column {
        match byte {
            FOREIGN_CURRENCY => text.push_str(mask.currency),
            ascii => text.push(ascii.into()),
        }
    }
    text
}

/// Whether the text is a number, but not as output would have it.
pub(crate) fn takes_liberties(mask: &Mask, text: &str) -> bool {
    read_text(mask, text).is_some_and(|number| spell(mask, number).trim_end() != text.trim_end())
}
