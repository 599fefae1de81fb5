//! UTF-8 with one byte for each character: its first, which tells how many have been left out.

use super::chunk::{Chunk, past_end};
use super::{Lanes, Padded};

/// Writes each character's first byte to `copy`, which has room for 64 bytes more than the text,
/// and returns how many there are.
pub(super) fn first_bytes(text: Padded<'_>, copy: &mut [u8]) -> usize {
    let (mut rest, mut left_out) = (text, 0);
    while rest.len() > 0 {
        let (at, bytes) = (text.len() - rest.len(), rest.first::<64>());
        copy[at - left_out..][..64].copy_from_slice(&bytes);
        let is_later_byte = |lanes: Lanes| lanes.is_less(Lanes::splat(0xC0));
        let mut later = <[Lanes; 4]>::load(bytes).map(is_later_byte).bits() & !past_end(rest.len());
        while later != 0 {
            let after = later.trailing_zeros() as usize + 1;
            (left_out, later) = (left_out + 1, later & (later - 1));
            copy[at + after - left_out..][..64].copy_from_slice(&rest.skip(after).first::<64>());
        }
        rest = rest.skip(64);
    }
    text.len() - left_out
}

impl Padded<'_> {
    /// The length of the text that these first bytes stand for.
    #[inline(always)]
    pub(crate) fn widened_len(self) -> usize {
        let (mut rest, mut len) = (self, self.len());
        while rest.len() > 0 {
            let bytes = rest.first::<64>();
            let chunk = <[Lanes; 4]>::load(bytes);
            let wide = chunk.bits() & !past_end(rest.len());
            // Accents are counted without a branch for each.
            let mut wider = wide & !chunk.map(|lanes| lanes.is_less(Lanes::splat(0xE0))).bits();
            len += wide.count_ones() as usize;
            while wider != 0 {
                len +=
                    1 + usize::from(rest.skip(wider.trailing_zeros() as usize).first() >= [0xF0]);
                wider &= wider - 1;
            }
            rest = rest.skip(64);
        }
        len
    }
}
