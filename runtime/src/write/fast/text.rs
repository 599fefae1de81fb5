//! The fast path for text: copying it, and finding on the way whether it needs protection.

use super::page::Page;
use super::symbols::StagedSymbols;
use crate::layout::ResolvedField;
use crate::plan::Plan;
use crate::raw::{Lanes, Quarters, usually};
use flatfile_dialect::QuoteStyle;

/// CR and LF are below this, and tab.
const CONTROLS: u8 = 0x0E;

// What a byte asks of the text that holds it. A text's needs are those of its bytes, or-ed
// together.
pub(super) const COPY: u8 = 0;
const QUOTE: u8 = 1;
const ESCAPE: u8 = 2;
/// The byte begins a delimiter of several, which may or may not follow.
const SEARCH: u8 = 4;
/// The byte is beyond ASCII, in a fixed-width column whose width does not count UTF-8.
pub(super) const ENCODE: u8 = 8;
const GIVE_UP: u8 = 16;

/// What follows a value: its closing quote if it has one, the delimiter, and a spare quote.
pub(super) type Tail = [u8; 16];

/// Holds a quote, the longest text that `Texts::put` takes, and a tail.
type TextRoom = [u8; 81];

/// What stands around a value that needs no protection.
pub(super) struct Wrapping {
    /// The number of quotes on each side.
    pub quotes: usize,
    pub tail: Tail,
    /// The length of the tail without its spare quote.
    pub tail_len: usize,
}

pub(super) struct Texts {
    /// The delimiter, if it is one byte that quotes alone protect.
    delimiters: Lanes,
    /// With the controls, these send a text to `put_exactly`.
    rare: [Lanes; 2],
    /// Xor this, a byte is less than `controls` if it is a control, or is high and must be encoded.
    bias: Lanes,
    controls: Lanes,
    pub quote: u8,
    pub delimiter_len: usize,
    /// For a text without quotes, and one with.
    pub tails: [Tail; 2],
    /// The same without the spare quote, where the delimiter is one byte.
    pub short_tails: [[u8; 2]; 2],
    /// For the kinds that are not textual, and those that are.
    wrappings: [Wrapping; 2],
    treatments: [u8; 256],
    /// What a text needs that holds a whole delimiter of several bytes.
    delimiter_needs: u8,
    /// What stands before a quote, and before any other byte that is escaped.
    quote_escape: u8,
    escape: u8,
}

impl Texts {
    pub fn new(plan: &Plan, symbols: &StagedSymbols, page: &Page, style: QuoteStyle) -> Texts {
        let StagedSymbols { ref delimiter, quote, quote_escape, escape, ref line_ends } = *symbols;
        let dialect = &plan.dialect;
        let may_quote = quote.is_some() && style != QuoteStyle::Never && !dialect.keep_escapes;
        let by_escape = if escape.is_some() && !dialect.keep_escapes { ESCAPE } else { GIVE_UP };
        let must_encode = dialect.fixed && (plan.counts_chars || !plan.encoding.is_utf8());

        let mut treatments = [COPY; 256];
        treatments[0x80..].fill(if must_encode { ENCODE } else { COPY });
        let mut treat = |byte: Option<u8>, treatment: u8| {
            if let Some(byte) = byte {
                treatments[usize::from(byte)] = treatment;
            }
        };
        for &end in line_ends {
            treat(
                Some(end),
                match may_quote {
                    true if dialect.multiline => QUOTE,
                    // One escape serves a CR and the LF after it.
                    false if end != b'\r' => by_escape,
                    _ => GIVE_UP,
                },
            );
        }
        let first = delimiter.first().copied();
        let is_quotable = may_quote && delimiter.len() == 1;
        treat(
            first,
            if is_quotable {
                QUOTE
            } else if delimiter.len() > 1 {
                SEARCH
            } else {
                by_escape
            },
        );
        let in_quotes = if quote_escape.is_some() { QUOTE | ESCAPE } else { GIVE_UP };
        treat(quote, if may_quote { in_quotes } else { by_escape });
        treat(escape, by_escape);
        let mut lacking = page.lacking;
        while lacking != 0 {
            treat(Some(lacking.trailing_zeros() as u8), GIVE_UP);
            lacking &= lacking - 1;
        }

        let tails = [0, 1].map(|quotes| {
            let mut tail = [quote.unwrap_or(0); _];
            tail[quotes..][..delimiter.len()].copy_from_slice(delimiter);
            tail
        });
        let wrappings = [false, true].map(|is_textual| {
            let is_wanted =
                style == QuoteStyle::Always || (style == QuoteStyle::Text && is_textual);
            let quotes = usize::from(is_wanted && quote.is_some());
            Wrapping { quotes, tail: tails[quotes], tail_len: quotes + delimiter.len() }
        });
        // The lanes compare with the highest bytes that need a treatment, and find all below a
        // bound.
        let (quotable, bias) = (first.filter(|_| is_quotable), if must_encode { 0 } else { 0x80 });
        let (mut rare, mut count, mut controls) = ([0; 2], 0, CONTROLS);
        for byte in (CONTROLS..=u8::MAX).rev() {
            if matches!(treatments[usize::from(byte)], COPY | ENCODE) || Some(byte) == quotable {
                continue;
            } else if count == rare.len() {
                controls = byte + 1;
                break;
            }
            rare[count] = byte;
            count += 1;
        }
        Texts {
            delimiters: Lanes::splat(quotable.unwrap_or(0)),
            rare: rare.map(Lanes::splat),
            bias: Lanes::splat(bias),
            controls: Lanes::splat(controls ^ bias),
            quote: quote.unwrap_or(0),
            delimiter_len: delimiter.len(),
            delimiter_needs: if may_quote { QUOTE } else { GIVE_UP },
            quote_escape: quote_escape.filter(|_| may_quote).or(escape).unwrap_or(0),
            escape: escape.unwrap_or(0),
            short_tails: tails.map(|tail| [tail[0], tail[1]]),
            tails,
            wrappings,
            treatments,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wrapping(&self, field: &ResolvedField) -> &Wrapping {
        &self.wrappings[usize::from(field.kind.is_textual())]
    }

    /// The lanes that hold the delimiter, and those that hold something rare.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find(&self, lanes: Lanes) -> [Lanes; 2] {
        let controls = lanes.xor(self.bias).is_less(self.controls);
        [
            lanes.equals(self.delimiters),
            controls.or(lanes.equals(self.rare[0])).or(lanes.equals(self.rare[1])),
        ]
    }

    /// Copies short text with nothing rare in it to the offset that `place` gives. `place` gets a
    /// mask that is not zero if the text holds the delimiter.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy(
        &self,
        text: &[u8],
        room: &mut [u8],
        place: impl FnOnce(u64) -> usize,
    ) -> Option<usize> {
        let judge =
            |[delimiters, rare]: [Lanes; 2]| usually(rare.bits() == 0).then(|| delimiters.bits());
        if let Some(quarters) = Quarters::<4>::load(text) {
            let [first, second, third, fourth] = quarters.pieces;
            let word = u32::from_ne_bytes;
            let start = place(judge(self.find(Lanes::of_words([
                word(first),
                word(second),
                word(third),
                word(fourth),
            ])))?);
            return quarters.store(room.get_mut(start..)?).map(|()| start);
        } else if let Some(quarters) = Quarters::<16>::load(text) {
            let either = |[a, b]: [Lanes; 2], [c, d]: [Lanes; 2]| [a.or(c), b.or(d)];
            let find = |index: usize| self.find(Lanes::load(quarters.pieces[index]));
            let start = place(judge(either(either(find(0), find(1)), either(find(2), find(3))))?);
            return quarters.store(room.get_mut(start..)?).map(|()| start);
        }
        let (len, start) = (Some(text.len()).filter(|&len| usually(len < 4))?, place(0));
        let room = room.get_mut(start..start + len)?;
        let Some(last) = len.checked_sub(1) else { return Some(start) };
        let mut needs = 0;
        for index in [0, len / 2, last] {
            room[index] = text[index];
            needs |= self.treatments[usize::from(text[index])];
        }
        usually(needs == 0).then_some(start)
    }

    /// Writes the text of a fixed-width column, if it is short and needs no more than copying.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put_bare(&self, text: &[u8], room: &mut [u8]) -> Option<()> {
        self.copy(text, room, |_| 0).map(drop)
    }

    /// Writes the text and a delimiter, if quotes are all that it may need, and returns their
    /// length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(
        &self,
        text: &[u8],
        is_quoted: bool,
        has_short_tail: bool,
        room: &mut TextRoom,
    ) -> Option<usize> {
        room[0] = self.quote;
        // Quotes come and go at random, so there is no branch on them.
        let quotes = self
            .copy(text, room, |delimiters| usize::from(delimiters | u64::from(is_quoted) != 0))?;
        let end = text.len() + quotes;
        if has_short_tail {
            *room.get_mut(end..)?.first_chunk_mut()? = self.short_tails[quotes];
            return Some(end + quotes + 1);
        }
        *room.get_mut(end..)?.first_chunk_mut()? = self.tails[quotes];
        Some(end + quotes + self.delimiter_len)
    }

    /// The treatments of all the bytes, or-ed together.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn needs(&self, text: &[u8]) -> u8 {
        let exactly = |bytes: &[u8]| {
            bytes.iter().fold(0, |needs, &byte| needs | self.treatments[usize::from(byte)])
        };
        let Some(last) = text.last_chunk() else { return exactly(text) };
        let mut needs = 0;
        for piece in text.as_chunks().0.iter().chain([last]) {
            let [delimiters, rare] = self.find(Lanes::load(*piece));
            let mut found = delimiters.or(rare).bits();
            while found != 0 {
                needs |= self.treatments[usize::from(piece[found.trailing_zeros() as usize % 16])];
                found &= found - 1;
            }
        }
        needs
    }

    /// Copies the text with its escapes, and returns that length. `room` is twice as long.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn escape_into(&self, mut text: &[u8], room: &mut [u8]) -> Option<usize> {
        let mut len = 0;
        while let Some((&byte, rest)) = text.split_first() {
            // Runs with nothing special in them go eight bytes at a time.
            if let (Some(piece), Some(target)) =
                (text.first_chunk::<8>(), room.get_mut(len..)?.first_chunk_mut())
            {
                let [delimiters, rare] =
                    self.find(Lanes::load(u128::from(u64::from_le_bytes(*piece)).to_le_bytes()));
                let run = (delimiters.or(rare).bits() | 1 << 8).trailing_zeros() as usize;
                *target = *piece;
                if run > 0 {
                    (len, text) = (len + run, &text[run..]);
                    continue;
                }
            }
            let is_escaped = self.treatments[usize::from(byte)] & ESCAPE != 0;
            let escape = if byte == self.quote { self.quote_escape } else { self.escape };
            *room.get_mut(len..)?.first_chunk_mut()? =
                [std::hint::select_unpredictable(is_escaped, escape, byte), byte];
            (len, text) = (len + 1 + usize::from(is_escaped), rest);
        }
        Some(len)
    }

    /// As `put`, for any text that quotes and escapes can protect.
    #[inline(never)]
    pub fn put_exactly(&self, text: &[u8], is_quoted: bool, room: &mut [u8]) -> Option<usize> {
        let mut needs = self.needs(text);
        if needs & SEARCH != 0 {
            needs |= self.search(text, is_quoted || needs & QUOTE != 0);
        }
        if needs >= ENCODE {
            return None;
        }
        let quotes = usize::from(is_quoted || needs & QUOTE != 0);
        let room = room.get_mut(..2 * text.len() + 1 + size_of::<Tail>())?;
        let mut len = quotes;
        room[0] = self.quote;
        if needs & ESCAPE == 0 {
            room[len..len + text.len()].copy_from_slice(text);
            len += text.len();
        } else {
            len += self.escape_into(text, &mut room[len..])?;
        }
        *room[len..].first_chunk_mut()? = self.tails[quotes];
        Some(len + quotes + self.delimiter_len)
    }

    /// As `put_exactly`, for a text that needs no protection and is written as `="text"`.
    pub fn put_formula(
        &self,
        text: &[u8],
        field: &ResolvedField,
        room: &mut [u8],
    ) -> Option<usize> {
        let (first, room) = room.split_first_mut()?;
        let is_bare = self.quote == b'"'
            && self.wrapping(field).quotes == 0
            && self.needs(b"=") | self.needs(text) == COPY;
        *first = is_bare.then_some(b'=')?;
        Some(1 + self.put_exactly(text, true, room)?)
    }

    /// What a text needs that holds the first byte of a delimiter of several.
    fn search(&self, text: &[u8], is_quoted: bool) -> u8 {
        let delimiter = &self.tails[0][..self.delimiter_len];
        for start in memchr::memchr_iter(delimiter[0], text) {
            if text[start..].starts_with(delimiter) {
                return self.delimiter_needs;
            } else if !is_quoted && delimiter.starts_with(&text[start..]) {
                // The delimiter after the text might complete it.
                return GIVE_UP;
            }
        }
        COPY
    }
}
