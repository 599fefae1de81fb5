//! The values of a selector that choose a variant.

use crate::Encoding;
use std::cmp::Ordering;
use std::fmt;

/// A range with both its ends. One value is a range from itself to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// Without trailing blanks, which count for nothing.
    Text(&'static str, &'static str),
    Number(i128, i128),
}

/// What a selector holds.
#[derive(Clone, Copy)]
pub enum Selection<'t> {
    /// Without trailing blanks.
    Text(&'t str),
    Number(i128),
}

impl When {
    #[inline(always)]
    pub fn holds(&self, selection: Selection<'_>, encoding: &Encoding) -> bool {
        match (*self, selection) {
            (When::Number(first, last), Selection::Number(number)) => {
                first <= number && number <= last
            }
            (When::Text(first, last), Selection::Text(text)) if first == last => text == first,
            (When::Text(first, last), Selection::Text(text)) => {
                encoding.collate(first, text).is_le() && encoding.collate(text, last).is_le()
            }
            _ => false,
        }
    }

    fn ends(&self) -> [Selection<'static>; 2] {
        match *self {
            When::Text(first, last) => [Selection::Text(first), Selection::Text(last)],
            When::Number(first, last) => [Selection::Number(first), Selection::Number(last)],
        }
    }

    /// Says why these cannot choose among variants in this encoding. Each comes with its variant's
    /// name, and the answer with the index of the one at fault.
    pub fn problem(all: &[(&str, When)], encoding: &Encoding) -> Option<(usize, String)> {
        for (index, (variant, when)) in all.iter().enumerate() {
            let [first, _] = when.ends();
            if !when.holds(first, encoding) {
                return Some((index, format!("the range {when} of `{variant}` runs backwards")));
            }
            for (other, earlier) in all[..index].iter().filter(|(other, _)| other != variant) {
                if earlier.holds(first, encoding) || when.holds(earlier.ends()[0], encoding) {
                    return Some((
                        index,
                        format!("{when} of `{variant}` overlaps {earlier} of `{other}`"),
                    ));
                }
            }
        }
        None
    }
}

impl Encoding {
    /// Orders two texts as COBOL does: by their bytes, with blanks after the shorter.
    fn collate(&self, first: &str, second: &str) -> Ordering {
        // A character's bytes as a number. In Unicode, its own number has the order of UTF-8.
        let rank = |character: char| match self.byte(character) {
            Some(byte) => u64::from(byte) << 56,
            None if self.is_unicode() => 1 << 63 | u64::from(character),
            None => {
                let bytes = self.spell(character.encode_utf8(&mut [0; 4]));
                let mut word = [0; 8];
                word.iter_mut().zip(&bytes).for_each(|(place, byte)| *place = *byte);
                u64::from_be_bytes(word)
            }
        };
        let (mut first, mut second) = (first.chars(), second.chars());
        loop {
            let order = match (first.next(), second.next()) {
                (None, None) => return Ordering::Equal,
                (one, other) => rank(one.unwrap_or(' ')).cmp(&rank(other.unwrap_or(' '))),
            };
            if order.is_ne() {
                return order;
            }
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            When::Text(first, last) if first == last => write!(formatter, "{first:?}"),
            When::Text(first, last) => write!(formatter, "{first:?}..={last:?}"),
            When::Number(first, last) if first == last => write!(formatter, "{first}"),
            When::Number(first, last) => write!(formatter, "{first}..={last}"),
        }
    }
}
