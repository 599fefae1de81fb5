//! From staged text to the file's encoding.

use crate::plan::Plan;
use crate::raw::Lanes;
use flatfile_dialect::Encoding;

/// How the encoding spells ASCII.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ascii {
    Same,
    ByTable,
    Wide { is_big_endian: bool },
}

pub(super) struct Page {
    pub ascii: Ascii,
    /// The ASCII characters that the encoding lacks, a bit for each.
    pub lacking: u128,
    /// The file's byte for each staged one. It has an inverse, so that any byte can be staged.
    pub to_file: [u8; 256],
    pub to_staged: [u8; 256],
    encoding: Encoding,
    line_ends: Vec<Vec<u8>>,
}

/// The bytes of the characters met so far, by code point: up to three, and then their count.
#[derive(Default)]
pub(super) struct KnownCodes(Vec<[u8; 4]>);

/// The room that `Page::encode` needs for so many bytes of UTF-8.
pub(super) fn room_for(len: usize) -> usize {
    2 * len + 32
}

impl Page {
    pub fn new(plan: &Plan) -> Page {
        let (encoding, same) = (&plan.encoding, std::array::from_fn(|byte| byte as u8));
        let mut page = Page {
            ascii: Ascii::Same,
            lacking: 0,
            to_file: same,
            to_staged: same,
            encoding: encoding.clone(),
            line_ends: plan.lines.ends.clone(),
        };
        if encoding.unit_len() > 1 {
            page.ascii = Ascii::Wide { is_big_endian: encoding.spell(" ")[0] == 0 };
        } else if !encoding.extends_ascii() {
            page.ascii = Ascii::ByTable;
            for staged in 0..0x80 {
                match encoding.spell(char::from(staged).encode_utf8(&mut [0; 4]))[..] {
                    [byte] if !encoding.begins_shift(byte) => page.assign(staged, byte),
                    _ => page.lacking |= 1 << staged,
                }
            }
        }
        page
    }

    /// Swaps two entries, which keeps each table the inverse of the other.
    fn assign(&mut self, staged: u8, byte: u8) {
        let (other, other_byte) =
            (self.to_staged[usize::from(byte)], self.to_file[usize::from(staged)]);
        self.to_file.swap(staged.into(), other.into());
        self.to_staged.swap(byte.into(), other_byte.into());
    }

    /// Puts the file's `bytes` into a staged fixed-width column of their length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stage(&self, bytes: &[u8], column: &mut [u8]) {
        translate(bytes, column, &self.to_staged);
    }

    /// Encodes UTF-8 and returns its length, unless a character is lacking, needs a shift, or is
    /// a line end beyond ASCII.
    pub fn encode(&self, text: &[u8], room: &mut [u8], known: &mut KnownCodes) -> Option<usize> {
        match self.ascii {
            _ if self.encoding.is_utf8() => {
                room.get_mut(..text.len())?.copy_from_slice(text);
                Some(text.len())
            }
            Ascii::Same => self.encode_with(text, room, known, |piece, room: &mut [u8; 16]| {
                *room = *piece;
            }),
            Ascii::ByTable => self.encode_with(text, room, known, |piece, room: &mut [u8; 16]| {
                translate(piece, room, &self.to_file);
            }),
            Ascii::Wide { is_big_endian } => {
                let shift = if is_big_endian { 8 } else { 0 };
                self.encode_with(text, room, known, |piece, room: &mut [u8; 32]| {
                    let units = piece.map(|byte| (u16::from(byte) << shift).to_le_bytes());
                    room.copy_from_slice(units.as_flattened());
                })
            }
        }
    }

    /// `put_ascii` encodes sixteen bytes as if all were ASCII, and what follows overwrites the
    /// rest.
    fn encode_with<const N: usize>(
        &self,
        mut text: &[u8],
        room: &mut [u8],
        known: &mut KnownCodes,
        put_ascii: impl Fn(&[u8; 16], &mut [u8; N]),
    ) -> Option<usize> {
        let mut len = 0;
        loop {
            let bits = |byte: u8, count: u32| u32::from(byte) & ((1 << count) - 1);
            let (point, rest) = match *text {
                [] => return Some(len),
                [..0x80, ..] => {
                    let piece = text.first_chunk().copied().unwrap_or_else(|| {
                        let mut piece = [0x80; 16];
                        piece[..text.len()].copy_from_slice(text);
                        piece
                    });
                    put_ascii(&piece, room.get_mut(len..)?.first_chunk_mut()?);
                    let high = Lanes::load(piece).is_less(Lanes::splat(0)).bits();
                    let run = (high | 1 << 16).trailing_zeros() as usize;
                    (len, text) = (len + run * (N / 16), text.get(run..)?);
                    continue;
                }
                [a @ ..0xE0, b, ref rest @ ..] => (bits(a, 5) << 6 | bits(b, 6), rest),
                [a @ ..0xF0, b, c, ref rest @ ..] => {
                    (bits(a, 4) << 12 | bits(b, 6) << 6 | bits(c, 6), rest)
                }
                [a, b, c, d, ref rest @ ..] => {
                    (bits(a, 3) << 18 | bits(b, 6) << 12 | bits(c, 6) << 6 | bits(d, 6), rest)
                }
                _ => return None,
            };
            let target = room.get_mut(len..)?.first_chunk_mut()?;
            len += match known.0.get(point as usize) {
                Some(&code @ [.., count @ 1..=3]) => {
                    *target = code;
                    usize::from(count)
                }
                _ => self.look_up(point, target, known)?,
            };
            text = rest;
        }
    }

    #[cold]
    fn look_up(&self, point: u32, target: &mut [u8; 4], known: &mut KnownCodes) -> Option<usize> {
        let code = self.encoding.spell(char::from_u32(point)?.encode_utf8(&mut [0; 4]));
        if self.encoding.begins_shift(*code.first()?) || self.line_ends.contains(&code) {
            return None;
        }
        target.get_mut(..code.len())?.copy_from_slice(&code);
        if code.len() < 4 && point <= 0xFFFF {
            known.0.resize(known.0.len().max(point as usize + 1), [0; 4]);
            known.0[point as usize] = [target[0], target[1], target[2], code.len() as u8];
        }
        Some(code.len())
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn translate(source: &[u8], target: &mut [u8], table: &[u8; 256]) {
    for (target, &byte) in target.iter_mut().zip(source) {
        *target = table[usize::from(byte)];
    }
}
