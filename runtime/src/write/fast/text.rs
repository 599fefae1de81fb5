//! The fast path for text: copying it, and finding on the way whether it needs protection.

use crate::plan::Plan;
use crate::raw::{Lanes, Quarters, seldom, usually};
use flatfile_dialect::QuoteStyle;

/// CR and LF are below this, and tab.
const CONTROLS: u8 = 0x0E;

/// Holds the longest text that `Texts::put` takes, its quotes and its delimiter.
pub(in crate::write) type TextRoom = [u8; 67];

pub(in crate::write) struct Texts {
    pub delimiter: u8,
    delimiters: Lanes,
    /// With the controls, these send a text to `put_exactly`.
    rare: [Lanes; 2],
    /// Xor this, a byte is less than `controls` if it is a control, or is high and not UTF-8.
    bias: Lanes,
    controls: Lanes,
    /// Zero where there is none that the fast path may use.
    quote: u8,
    pub quotes_text: bool,
    /// What follows a text without quotes, and one with.
    tails: [[u8; 2]; 2],
    /// For each byte, what `put_exactly` does with it.
    treatments: [Treatment; 256],
    /// What stands before a quote in quotes, and before any other byte that is escaped.
    quote_escape: u8,
    escape: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Treatment {
    Copy = 0,
    Quote = 1,
    Escape = 2,
    QuoteAndEscape = 3,
    GiveUp = 4,
}

impl Texts {
    pub fn new(plan: &Plan, line_ends: [u8; 2]) -> Texts {
        let (syntax, dialect) = (plan.syntax.as_ref(), &plan.dialect);
        let delimiter = syntax.map_or(line_ends[0], |syntax| syntax.delimiter);
        let (quote, escape) = syntax.map_or((None, None), |syntax| (syntax.quote, syntax.escape));
        let quote_escape = plan.symbols.written_quote_escape.as_ref().map(|symbol| symbol[0]);
        let usable_quote = quote.filter(|&quote| {
            quote != 0 && dialect.quote_style != QuoteStyle::Never && !dialect.keep_escapes
        });
        let allows_high = plan.encoding.is_utf8() && !plan.counts_chars;
        let treatment = |byte: u8| match (usable_quote, escape.filter(|_| !dialect.keep_escapes)) {
            _ if !byte.is_ascii() && !allows_high => Treatment::GiveUp,
            _ if ![Some(delimiter), quote, escape].contains(&Some(byte))
                && !line_ends.contains(&byte) =>
            {
                Treatment::Copy
            }
            (_, Some(escape)) if byte == escape => Treatment::Escape,
            (Some(_), _)
                if byte == delimiter || (line_ends.contains(&byte) && dialect.multiline) =>
            {
                Treatment::Quote
            }
            (Some(quote), _) if byte == quote && quote_escape.is_some() => {
                Treatment::QuoteAndEscape
            }
            // One escape serves a CR and the LF after it.
            (None, Some(_)) if byte != b'\r' => Treatment::Escape,
            _ => Treatment::GiveUp,
        };
        let bias = if allows_high { 0x80 } else { 0 };
        // A delimiter that quotes alone do not settle is one of the rare bytes.
        let is_quotable = treatment(delimiter) == Treatment::Quote;
        let mut rare = [quote, escape, (!is_quotable).then_some(delimiter)].into_iter().flatten();
        Texts {
            delimiter,
            delimiters: Lanes::splat(if is_quotable { delimiter } else { b'\n' }),
            rare: [(); 2].map(|()| Lanes::splat(rare.next().unwrap_or(line_ends[0]))),
            bias: Lanes::splat(bias),
            controls: Lanes::splat(CONTROLS ^ bias),
            tails: [[delimiter, 0], [usable_quote.unwrap_or(0), delimiter]],
            quote: usable_quote.unwrap_or(0),
            quotes_text: dialect.quote_style == QuoteStyle::Text,
            treatments: std::array::from_fn(|byte| treatment(byte as u8)),
            quote_escape: quote_escape.or(escape).unwrap_or(0),
            escape: escape.unwrap_or(0),
        }
    }

    /// Whether the lanes find every byte that needs a treatment.
    pub fn finds_all(&self) -> bool {
        (0..=u8::MAX).all(|byte| {
            let [delimiters, rare] = self.find(Lanes::splat(byte));
            self.treatments[usize::from(byte)] == Treatment::Copy || delimiters.or(rare).bits() != 0
        })
    }

    /// The lanes that hold the delimiter, and those that hold something rare.
    #[inline(always)]
    fn find(&self, lanes: Lanes) -> [Lanes; 2] {
        let controls = lanes.xor(self.bias).is_less(self.controls);
        [
            lanes.equals(self.delimiters),
            controls.or(lanes.equals(self.rare[0])).or(lanes.equals(self.rare[1])),
        ]
    }

    /// Copies short text with nothing rare in it to the offset that `place` gives. `place` gets a
    /// mask that is not zero if the text holds the delimiter.
    #[inline(always)]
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
            needs |= self.treatments[usize::from(text[index])] as u8;
        }
        usually(needs == 0).then_some(start)
    }

    /// Writes the text of a fixed-width column, if it needs no more than copying.
    #[inline(always)]
    pub fn put_bare(&self, text: &[u8], room: &mut [u8]) -> Option<()> {
        #[inline(never)]
        fn exactly(texts: &Texts, text: &[u8], room: &mut [u8]) -> Option<()> {
            room.get_mut(..text.len())
                .filter(|_| texts.needs(text) == 0)
                .map(|room| room.copy_from_slice(text))
        }
        if self.copy(text, room, |_| 0).is_some() {
            return Some(());
        }
        seldom();
        exactly(self, text, room)
    }

    /// Writes the text and a delimiter, if quotes are all that it may need, and returns their
    /// length.
    #[inline(always)]
    pub fn put(&self, text: &[u8], is_quoted: bool, room: &mut TextRoom) -> Option<usize> {
        room[0] = self.quote;
        // Quotes come and go at random, so there is no branch on them.
        let quotes = self
            .copy(text, room, |delimiters| usize::from(delimiters | u64::from(is_quoted) != 0))?;
        let end = text.len() + quotes;
        *room.get_mut(end..)?.first_chunk_mut()? = self.tails[quotes];
        Some(end + quotes + 1)
    }

    /// The treatments of all the bytes, or-ed together.
    #[inline(always)]
    fn needs(&self, text: &[u8]) -> u8 {
        let exactly = |bytes: &[u8]| {
            bytes.iter().fold(0, |needs, &byte| needs | self.treatments[usize::from(byte)] as u8)
        };
        let Some(last) = text.last_chunk() else { return exactly(text) };
        let mut needs = 0;
        for piece in text.as_chunks().0.iter().chain([last]) {
            let [delimiters, rare] = self.find(Lanes::load(*piece));
            let mut found = delimiters.or(rare).bits();
            while found != 0 {
                needs |=
                    self.treatments[usize::from(piece[found.trailing_zeros() as usize % 16])] as u8;
                found &= found - 1;
            }
        }
        needs
    }

    /// Copies the text with its escapes, and returns that length. `room` is twice as long.
    #[inline(always)]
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
            let is_escaped =
                self.treatments[usize::from(byte)] as u8 & Treatment::Escape as u8 != 0;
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
        let needs = Some(self.needs(text)).filter(|&needs| needs < Treatment::GiveUp as u8)?;
        let quotes = usize::from(is_quoted || needs & Treatment::Quote as u8 != 0);
        let room = room.get_mut(..2 * text.len() + 3)?;
        let mut len = quotes;
        room[0] = self.quote;
        if needs & Treatment::Escape as u8 == 0 {
            room[len..len + text.len()].copy_from_slice(text);
            len += text.len();
        } else {
            len += self.escape_into(text, &mut room[len..])?;
        }
        room[len] = self.quote;
        room[len + quotes] = self.delimiter;
        Some(len + quotes + 1)
    }
}
