//! The check that every contender sees the same values.

use std::fmt::{Debug, Display};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Sees each record. While checking it digests every value; while timing it only keeps the
/// optimiser from dropping them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Witness {
    is_checking: bool,
    pub records: u64,
    digest: u64,
    /// The bad rows that have yet to be refused.
    errors_due: u64,
}

impl Witness {
    pub fn checking() -> Witness {
        Witness { is_checking: true, ..Witness::default() }
    }

    /// What a reader must have seen after reading these records.
    pub fn of(records: impl IntoIterator<Item = impl Debug>) -> Witness {
        let mut witness = Witness::checking();
        records.into_iter().for_each(|record| witness.see(&record));
        witness
    }

    pub fn expecting_errors(errors_due: u64) -> Witness {
        Witness { errors_due, ..Witness::checking() }
    }

    /// Counts a bad row, without printing its error.
    #[cold]
    pub fn refuse(&mut self, error: &dyn Display) {
        self.records += 1;
        if self.is_checking {
            assert!(self.errors_due > 0, "a good row was refused: {error}");
            self.errors_due -= 1;
        }
        std::hint::black_box(error);
    }

    #[inline(always)]
    pub fn see(&mut self, record: &impl Debug) {
        self.records += 1;
        if self.is_checking { self.digest(record) } else { _ = std::hint::black_box(record) }
    }

    #[cold]
    fn digest(&mut self, record: &dyn Debug) {
        let (text, mut hasher) = (format!("{record:?}"), DefaultHasher::new());
        // The type's name is left out, and so are the zeros that only some keep in a `Decimal`.
        let fields = text.split_once('{').map_or("", |(_, fields)| fields).split(", ");
        for mut field in fields {
            if field.contains('.') {
                field = field.trim_end_matches('0').trim_end_matches('.');
            }
            field.hash(&mut hasher);
        }
        self.digest = self.digest.wrapping_add(hasher.finish());
    }

    pub fn merge(&mut self, other: Witness) {
        self.records += other.records;
        self.digest = self.digest.wrapping_add(other.digest);
    }
}
