//! From a row's bytes to the text of one field. Nothing here knows of blocks or files.

pub(crate) mod answer;
pub(crate) mod delimited;
pub(crate) mod fixed;

use crate::Input;
use bumpalo::Bump;
use flatfile_dialect::{Encoding, Shift, Undecodable};
use std::cell::RefCell;

/// A field's content.
#[derive(Clone, Copy)]
pub(crate) struct Content<'r> {
    pub input: Input<'r>,
    /// Whether it is a null that was spelt out, which only an `Option` or a `default` accepts.
    pub is_null_word: bool,
    /// Why the input has no text.
    pub fault: Option<Undecodable>,
}

/// Holds unescaped and decoded text for as long as a record may borrow it.
#[derive(Default)]
pub(crate) struct Arena {
    kept: Bump,
    bytes: RefCell<Vec<u8>>,
    text: RefCell<String>,
}

impl Arena {
    #[inline]
    pub fn reset(&mut self) {
        self.kept.reset();
    }

    #[inline]
    pub fn bytes(&self, fill: impl FnOnce(&mut Vec<u8>)) -> &[u8] {
        let mut bytes = self.bytes.borrow_mut();
        bytes.clear();
        fill(&mut bytes);
        self.kept.alloc_slice_copy(&bytes)
    }

    #[inline]
    pub fn text(&self, fill: impl FnOnce(&mut String)) -> &str {
        let mut text = self.text.borrow_mut();
        text.clear();
        fill(&mut text);
        self.kept.alloc_str(&text)
    }

    /// Room for `len` bytes.
    #[inline]
    pub fn room(&self, len: usize) -> &mut [u8] {
        self.kept.alloc_slice_fill_copy(len, 0)
    }

    #[inline]
    pub fn decode<'r>(
        &'r self,
        bytes: &'r [u8],
        shift: &mut Shift,
        encoding: &Encoding,
    ) -> Result<&'r str, Undecodable> {
        if (encoding.is_utf8() || (encoding.extends_ascii() && bytes.is_ascii()))
            && let Ok(text) = std::str::from_utf8(bytes)
        {
            return Ok(text);
        }
        let mut outcome = Ok(());
        let text = self.text(|text| outcome = encoding.decode(bytes, shift, text));
        outcome.map(|()| text)
    }
}
