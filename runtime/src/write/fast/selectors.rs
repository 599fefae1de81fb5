//! The selectors of staged rows. The fast path does not decode them, but lets out only those that
//! the general path has once let out with the same variant.

use std::ops::Range;

/// Beyond this, searching would cost more than the general path.
const MOST_KNOWN: usize = 256;

/// A choice's id, and the index of its variant.
type Chosen = (u64, usize);

#[derive(Default)]
pub(in crate::write) struct StagedSelectors {
    /// What the row at hand has chosen, each with the place of its selector.
    claims: Vec<(Chosen, Range<usize>)>,
    /// With the staged selector. Those after `proven` are of the row at hand.
    known: Vec<(Chosen, Box<[u8]>)>,
    proven: usize,
}

impl StagedSelectors {
    #[inline]
    pub fn begin_row(&mut self) {
        self.claims.clear();
        self.known.truncate(self.proven);
    }

    #[inline]
    pub fn claim(&mut self, chosen: Chosen, selector: Range<usize>) {
        self.claims.push((chosen, selector));
    }

    #[inline]
    pub fn are_proven(&mut self, row: &[u8]) -> bool {
        let mut are_all = true;
        for (chosen, place) in &self.claims {
            let Some(selector) = row.get(place.clone()) else { return false };
            if !self.known[..self.proven]
                .iter()
                .any(|known| known.0 == *chosen && *known.1 == *selector)
            {
                are_all = false;
                if self.known.len() < MOST_KNOWN {
                    self.known.push((*chosen, selector.into()));
                }
            }
        }
        are_all
    }

    /// The general path has written the row at hand.
    pub fn prove_row(&mut self) {
        self.proven = self.known.len();
    }
}
