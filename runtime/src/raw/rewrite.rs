//! The fast path for a text cell that cannot be used as it stands: escapes, doubled quotes, and
//! encodings other than UTF-8.

use super::{Buffer, Lanes, Padded, Syntax};
use bumpalo::Bump;
use std::alloc::Layout;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Room for `len` bytes that have yet to be written.
#[inline(always)]
fn room(arena: &Bump, len: usize) -> Option<*mut u8> {
    Some(arena.alloc_layout(Layout::array::<u8>(len).ok()?).as_ptr())
}

impl Buffer {
    /// The text of the scanned cell in `range`. `page` is absent for UTF-8.
    #[inline(always)]
    pub fn rewritten<'r>(
        &'r self,
        range: Range<usize>,
        syntax: &Syntax,
        page: Option<&CodePage>,
        arena: &'r Bump,
    ) -> Option<&'r str> {
        let cell = self.padded().part(range.start, range.end.checked_sub(range.start)?)?;
        let is_quoted = Some(cell.first::<1>()[0]) == syntax.quote;
        let written =
            cell.part(is_quoted.into(), cell.len().checked_sub(2 * usize::from(is_quoted))?)?;
        let value = || unescape(written, syntax, is_quoted, arena);
        if self.has_shadow() {
            if written.bytes().is_ascii() {
                return str::from_utf8(value()?).ok();
            }
            // Only the shadow shows what is an escape, and only the bytes what the characters are.
            let is_mark = |byte: &u8| [syntax.quote, syntax.escape].contains(&Some(*byte));
            let inside = range.start + usize::from(is_quoted)..range.end - usize::from(is_quoted);
            let stored =
                self.bytes().get(self.to_bytes(inside.start)..self.to_bytes(inside.end))?;
            return page.filter(|_| !written.bytes().iter().any(is_mark))?.decode(stored, arena);
        } else if let Some(page) = page {
            let may_have_escapes = is_quoted || syntax.escape.is_some();
            return page.decode(if may_have_escapes { value()? } else { written.bytes() }, arena);
        }
        let quotes = usize::from(is_quoted);
        self.utf8(range.start + quotes..range.end - quotes)?;
        // SAFETY: the bytes are whole characters of valid UTF-8, and only ASCII is taken out.
        Some(unsafe { std::str::from_utf8_unchecked(value()?) })
    }
}

#[inline(always)]
fn unescape<'r>(
    written: Padded<'_>,
    syntax: &Syntax,
    is_quoted: bool,
    arena: &'r Bump,
) -> Option<&'r [u8]> {
    let doubled = syntax.quote.filter(|_| is_quoted);
    let first = doubled.or(syntax.escape)?;
    let marks = [first, syntax.escape.unwrap_or(first)].map(Lanes::splat);
    let acts_on = |next: u8| {
        Some(next) == syntax.quote
            || Some(next) == syntax.escape
            || next == syntax.delimiter
            || syntax.line_ends.contains(&next)
    };
    let (target, mut len, mut rest) = (room(arena, written.len() + 16)?, 0, written);
    while rest.len() > 0 {
        let piece = rest.first::<16>();
        // SAFETY: `len` is no more than the bytes that have been read, and there are 16 to spare.
        unsafe { target.add(len).cast::<[u8; 16]>().write(piece) };
        let lanes = Lanes::load(piece);
        let run = (lanes.equals(marks[0]).or(lanes.equals(marks[1])).bits()
            | 1 << rest.len().min(16))
        .trailing_zeros() as usize;
        (len, rest) = (len + run, rest.skip(run));
        if run < 16 && rest.len() > 0 {
            let [mark, next] = rest.first();
            let is_pair = rest.len() > 1 && acts_on(next);
            // SAFETY: as above.
            unsafe { target.add(len).write(if is_pair { next } else { mark }) };
            (len, rest) = (len + 1, rest.skip(1 + usize::from(is_pair)));
        }
    }
    // SAFETY: so many bytes have been written, and the arena keeps them for `'r`.
    Some(unsafe { std::slice::from_raw_parts(target, len) })
}

/// What an encoding without shifts makes of each code of one or two bytes, learnt as they occur.
pub(crate) struct CodePage {
    is_lead: [bool; 256],
    /// Up to three bytes of UTF-8 and, in the top byte, their number. Zero if not yet known.
    spellings: Box<[AtomicU32]>,
    decode: Box<Decode>,
}

/// The character of a code, if it is one.
type Decode = dyn Fn(&[u8]) -> Option<char> + Send + Sync;

impl CodePage {
    pub fn new(is_lead: [bool; 256], decode: Box<Decode>) -> CodePage {
        let len = if is_lead.contains(&true) { 1 << 16 } else { 1 << 8 };
        CodePage {
            is_lead,
            spellings: std::iter::repeat_with(AtomicU32::default).take(len).collect(),
            decode,
        }
    }

    #[cold]
    fn learn(&self, code: &[u8], spelling: &AtomicU32) -> Option<u32> {
        let mut bytes = [0; 4];
        let len = (self.decode)(code)?.encode_utf8(&mut bytes).len() as u32;
        let entry = (len < 4).then_some(u32::from_le_bytes(bytes) | len << 24)?;
        spelling.store(entry, Relaxed);
        Some(entry)
    }

    /// Gives nothing for bytes that are undecodable, or whose characters are unusually long.
    pub fn decode<'r>(&self, bytes: &[u8], arena: &'r Bump) -> Option<&'r str> {
        let (target, mut len, mut at) = (room(arena, 3 * bytes.len() + 1)?, 0, 0);
        while let Some(&first) = bytes.get(at) {
            let is_lead = self.is_lead[usize::from(first)];
            let second =
                std::hint::select_unpredictable(is_lead, bytes[(at + 1).min(bytes.len() - 1)], 0);
            let (spelling, end) = (
                self.spellings.get(usize::from(u16::from_le_bytes([first, second])))?,
                at + 1 + usize::from(is_lead),
            );
            let entry = match spelling.load(Relaxed) {
                0 => self.learn(bytes.get(at..end)?, spelling)?,
                entry => entry,
            };
            // SAFETY: each byte that has been read has added three at most.
            unsafe { target.add(len).cast::<[u8; 4]>().write(entry.to_le_bytes()) };
            (len, at) = (len + (entry >> 24) as usize, end);
        }
        // SAFETY: so many bytes have been written, each entry being one character's UTF-8.
        (at == bytes.len()).then(|| unsafe {
            std::str::from_utf8_unchecked(std::slice::from_raw_parts(target, len))
        })
    }
}
