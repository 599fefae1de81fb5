//! Makes files for a declaration: valid ones in every accepted spelling, and near misses.

mod damage;
mod dates;
mod delimited;
mod encoding;
mod file;
mod fixed;
mod numbers;
mod overrides;
mod pictures;
mod values;
mod wild;

pub use damage::damage;
pub use file::{Generator, Noise};
pub use overrides::Overrides;
pub use wild::{Spoil, spoil_one};

use fastrand::Rng;

/// Short ways to choose.
trait Choose {
    fn one_in(&mut self, chances: u32) -> bool;
    fn pick<T: Copy>(&mut self, items: &[T]) -> T;
    fn digits(&mut self, count: usize) -> String;
}

impl Choose for Rng {
    fn one_in(&mut self, chances: u32) -> bool {
        self.u32(..chances) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.usize(..items.len())]
    }

    /// Runs of zeros and nines are where carries and rounding go wrong.
    fn digits(&mut self, count: usize) -> String {
        let alphabet = self.pick(&["0123456789", "0123456789", "0123456789", "99999990", "000005"]);
        (0..count).map(|_| char::from(self.pick(alphabet.as_bytes()))).collect()
    }
}
