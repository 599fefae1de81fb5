//! The names and blanks in a date. ASCII is compared as bytes, and only the rest as characters.

use flatfile_dialect::{LocaleNames, ValueOptions};

#[rustfmt::skip]
static ENGLISH: LocaleNames = LocaleNames {
    months: &[
        "January", "February", "March", "April", "May", "June", "July", "August", "September",
        "October", "November", "December",
    ],
    short_months: &[
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ],
    weekdays: &["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    short_weekdays: &["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"],
    meridiems: &["AM", "PM"],
};

pub(super) fn names(options: &ValueOptions) -> &'static LocaleNames {
    options.locale.unwrap_or(&ENGLISH)
}

/// The month that the text begins with, counted from 0, and what follows its name.
#[inline]
pub(super) fn month<'t>(text: &'t [u8], options: &ValueOptions) -> Option<(usize, &'t [u8])> {
    let names = names(options);
    let (None, Some((start, rest))) = (options.locale, text.split_first_chunk::<3>()) else {
        return longest(text, &[names.months, names.short_months]);
    };
    let Some(month) = english_month(*start) else {
        return longest(text, &[names.months, names.short_months]);
    };
    match rest {
        [b'A'..=0xFF, ..] => {
            Some((month, strip_any_case(text, names.months[month]).unwrap_or(rest)))
        }
        _ => Some((month, rest)),
    }
}

/// The place in its list of the longest word that the text begins with, and what follows it.
#[inline(never)]
pub(super) fn longest<'t>(text: &'t [u8], lists: &[&[&str]]) -> Option<(usize, &'t [u8])> {
    let mut best: Option<(usize, &[u8])> = None;
    for list in lists {
        for (index, word) in list.iter().enumerate() {
            if let Some(rest) = strip_any_case(text, word)
                && best.is_none_or(|(_, other)| rest.len() < other.len())
            {
                best = Some((index, rest));
            }
        }
    }
    best
}

#[inline(always)]
pub(super) fn strip_any_case<'t>(text: &'t [u8], word: &str) -> Option<&'t [u8]> {
    for (at, wanted) in word.bytes().enumerate() {
        let found = *text.get(at)?;
        if !(found | wanted).is_ascii() {
            return strip_characters(&text[at..], &word[at..]);
        } else if !found.eq_ignore_ascii_case(&wanted) {
            return None;
        }
    }
    Some(&text[word.len()..])
}

#[inline(never)]
fn strip_characters<'t>(mut text: &'t [u8], word: &str) -> Option<&'t [u8]> {
    for wanted in word.chars() {
        let found = first_character(text)?;
        let is_same = found == wanted
            || found.to_lowercase().eq(wanted.to_lowercase())
            || found.to_uppercase().eq(wanted.to_uppercase());
        text = is_same.then_some(&text[found.len_utf8()..])?;
    }
    Some(text)
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The text after the white space that it begins with.
#[inline(always)]
pub(super) fn without_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [b' ' | b'\t'..=b'\r', rest @ ..] => rest,
            [0x80..=0xFF, ..] => match first_character(text) {
                Some(blank) if blank.is_whitespace() => &text[blank.len_utf8()..],
                _ => return text,
            },
            _ => return text,
        };
    }
}

/// The month, from 0, that these three letters begin in English.
#[inline(always)]
pub(super) fn english_month(letters: [u8; 3]) -> Option<usize> {
    const NAMES: [&[u8; 3]; 12] = [
        b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov",
        b"dec",
    ];
    /// Each month's word and number, at the sum of its last two letters, which no other shares.
    const TABLE: &[(u32, u8); 32] = &{
        let (mut table, mut month) = ([(0, 0); 32], 0);
        while month < NAMES.len() {
            let [first, second, third] = *NAMES[month];
            table[(second + third) as usize % 32] =
                (u32::from_le_bytes([first, second, third, 0]), month as u8);
            month += 1;
        }
        table
    };
    let [first, second, third] = letters;
    let (word, month) = TABLE[usize::from(second.wrapping_add(third)) % 32];
    (u32::from_le_bytes([first, second, third, 0]) | 0x20_2020 == word).then_some(month.into())
}
