//! Short text as four pieces that overlap, so that one branch serves many lengths.

/// Text of `N` to `4 * N` bytes.
#[derive(Clone, Copy)]
pub(crate) struct Quarters<const N: usize> {
    len: usize,
    pub pieces: [[u8; N]; 4],
}

impl<const N: usize> Quarters<N> {
    #[inline(always)]
    fn starts(len: usize) -> [usize; 4] {
        let step = len / (2 * N) * N;
        [0, step, len - N - step, len - N]
    }

    #[inline(always)]
    pub fn load(text: &[u8]) -> Option<Self> {
        let len = Some(text.len()).filter(|len| (N..=4 * N).contains(len))?;
        // SAFETY: for such a length, each piece lies within it.
        let piece = |start: usize| unsafe { text.as_ptr().add(start).cast::<[u8; N]>().read() };
        let [first, second, third, fourth] = Self::starts(len);
        Some(Quarters { len, pieces: [piece(first), piece(second), piece(third), piece(fourth)] })
    }

    /// Writes the text at the start of `room`.
    #[inline(always)]
    pub fn store(self, room: &mut [u8]) -> Option<()> {
        let target = room.get_mut(..self.len)?.as_mut_ptr();
        for (start, piece) in Self::starts(self.len).into_iter().zip(self.pieces) {
            // SAFETY: as in `load`.
            unsafe { target.add(start).cast::<[u8; N]>().write(piece) };
        }
        Some(())
    }
}
