//! The texts of `skip_until` and `footer_from`, in the file's encoding.

use super::begins_with;
use flatfile_dialect::{Encoding, FileOptions};

#[derive(Clone)]
pub(crate) struct Markers {
    start: Option<Vec<u8>>,
    pub footer: Option<Vec<u8>>,
}

impl Markers {
    pub fn new(dialect: &FileOptions, encoding: &Encoding) -> Markers {
        let spell = |text| encoding.spell(text);
        Markers { start: dialect.skip_until.map(spell), footer: dialect.footer_from.map(spell) }
    }

    /// Whether `skip_until` stops at this line.
    pub fn begins_data(&self, line: &[u8]) -> bool {
        self.start.as_ref().is_some_and(|marker| begins_with(line, marker))
    }

    #[inline]
    pub fn begins_footer(&self, line: &[u8]) -> bool {
        self.footer.as_ref().is_some_and(|marker| begins_with(line, marker))
    }
}
