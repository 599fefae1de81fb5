//! What VALUE clauses put into a field of raw bytes.

use super::values::{Initial, LONGEST_VALUE, has_value, number, value_of};
use crate::parse::Literal;
use crate::tree::{Item, is_display};
use flatfile_dialect::{Encoding, Picture, Usage};
use proc_macro2::Literal as Token;
use quote::quote;

/// The longest field whose bytes are worked out.
const LONGEST_IMAGE: usize = 1 << 20;

/// The bytes of the item, if there is one, and then blanks.
pub fn initial(
    source: Option<(&Item, &[&Item])>,
    length: usize,
    encoding: &Encoding,
) -> Option<Initial> {
    let source = source.filter(|(item, groups)| {
        item.find(&has_value).is_some() || groups.iter().copied().any(has_value)
    });
    let bytes = match source {
        Some(_) if length > LONGEST_IMAGE => return None,
        Some((item, groups)) => padded(of_item(item, groups, encoding)?, length, encoding)?,
        None => encoded(" ", encoding)?,
    };
    let value = if bytes.iter().all(|byte| *byte == bytes[0]) {
        let (byte, length) =
            (Token::u8_unsuffixed(*bytes.first()?), Token::usize_unsuffixed(length));
        quote!(vec![#byte; #length])
    } else {
        let bytes = padded(bytes, (length <= LONGEST_VALUE).then_some(length)?, encoding)?;
        let bytes = Token::byte_string(&bytes);
        quote!(#bytes.to_vec())
    };
    Some(Initial::of(value))
}

/// The bytes of all the item's occurrences.
fn of_item(item: &Item, groups: &[&Item], encoding: &Encoding) -> Option<Vec<u8>> {
    // A group's VALUE is characters, whatever the pictures below it say.
    let picture = item.picture.as_ref().filter(|_| has_value(item)).map(|(_, picture)| picture);
    let bytes = match (value_of(item, groups)?, picture) {
        (Some(literal), Some(picture)) if picture.is_number() && !literal.is_void() => {
            of_number(&literal, picture, encoding)?
        }
        (_, Some(picture)) if !picture.is_number() && !is_display(picture) => return None,
        (Some(Literal::All(unit)), _) => {
            of_text(&unit, encoding)?.into_iter().cycle().take(item.size).collect()
        }
        (Some(literal), _) => of_text(&literal, encoding)?,
        (None, _) => {
            let mut bytes = Vec::new();
            for first in item.areas().map(|area| &area[0]) {
                bytes = padded(bytes, first.offset - item.offset, encoding)?;
                bytes.extend(of_item(first, &[], encoding)?);
            }
            bytes
        }
    };
    Some(padded(bytes, item.size, encoding)?.repeat(item.room() / item.size))
}

fn of_text(literal: &Literal, encoding: &Encoding) -> Option<Vec<u8>> {
    match literal {
        Literal::Bytes(bytes) => Some(bytes.clone()),
        Literal::Text(text) | Literal::Number(text) => encoded(text, encoding),
        Literal::All(_) => None,
    }
}

fn of_number(literal: &Literal, picture: &Picture, encoding: &Encoding) -> Option<Vec<u8>> {
    let (is_negative, digits) = match literal {
        Literal::Number(text) => picture.store(text)?,
        _ => number(literal).filter(|number| number.0 == 0).map(|_| (false, 0))?,
    };
    let width = picture.width;
    match picture.usage {
        Usage::Zoned if !is_negative && width == picture.digits => {
            encoded(&format!("{digits:0width$}"), encoding)
        }
        Usage::Packed => {
            let sign = if is_negative { 'D' } else { picture.sign.map_or('F', |_| 'C') };
            Literal::hexadecimal(&format!("{digits:0places$}{sign}", places = 2 * width - 1))
        }
        Usage::Binary | Usage::FullBinary => {
            let value = if is_negative { digits.wrapping_neg() } else { digits };
            let mut bytes = value.to_le_bytes().get(..width)?.to_vec();
            if !picture.is_x86 {
                bytes.reverse();
            }
            Some(bytes)
        }
        Usage::BarePacked | Usage::Float if digits == 0 => Some(vec![0; width]),
        _ => None,
    }
}

fn encoded(text: &str, encoding: &Encoding) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    encoding.encode(text, &mut bytes).ok().map(|()| bytes)
}

fn padded(mut bytes: Vec<u8>, length: usize, encoding: &Encoding) -> Option<Vec<u8>> {
    bytes.resize(length, *encoded(" ", encoding)?.first()?);
    Some(bytes)
}
