//! Pages of one byte to a character.

use super::{Cause, Undecodable};
use std::sync::{Mutex, PoisonError};

/// The pages that have been built, by name. There are some sixty in all.
static PAGES: Mutex<Vec<(&str, &SingleByte)>> = Mutex::new(Vec::new());

pub(super) struct SingleByte {
    characters: [Option<char>; 256],
    latin1_bytes: [Option<u8>; 256],
    /// The characters above U+00FF, sorted.
    other_bytes: Vec<(char, u8)>,
    /// Each byte's ASCII character, or 0x80 where it has none.
    pub ascii_table: [u8; 256],
}

impl SingleByte {
    /// The page of that name, which `decode` defines when it is first asked for.
    pub fn named(name: &'static str, decode: &dyn Fn(u8) -> Option<char>) -> &'static SingleByte {
        let mut pages = PAGES.lock().unwrap_or_else(PoisonError::into_inner);
        for &(known, page) in pages.iter() {
            if known == name {
                return page;
            }
        }
        let page = Box::leak(Box::new(SingleByte::new(decode)));
        pages.push((name, page));
        page
    }

    fn new(decode: &dyn Fn(u8) -> Option<char>) -> SingleByte {
        let mut page = SingleByte {
            characters: [None; 256],
            latin1_bytes: [None; 256],
            other_bytes: Vec::new(),
            ascii_table: [0x80; 256],
        };
        for byte in 0..=u8::MAX {
            let Some(character) = decode(byte) else { continue };
            page.characters[usize::from(byte)] = Some(character);
            if character.is_ascii() {
                page.ascii_table[usize::from(byte)] = character as u8;
            }
            // Where two bytes have one character, the lower is written.
            if let Some(slot) = page.latin1_bytes.get_mut(character as usize) {
                *slot = slot.or(Some(byte));
            } else if let Err(index) = page.search(character) {
                page.other_bytes.insert(index, (character, byte));
            }
        }
        page
    }

    fn search(&self, character: char) -> Result<usize, usize> {
        self.other_bytes.binary_search_by_key(&character, |entry| entry.0)
    }

    #[inline]
    pub fn is_ebcdic(&self) -> bool {
        self.characters[0x40] == Some(' ')
    }

    pub fn character(&self, byte: u8) -> Option<char> {
        self.characters[usize::from(byte)]
    }

    pub fn byte(&self, character: char) -> Option<u8> {
        if let Some(&byte) = self.latin1_bytes.get(character as usize) {
            return byte;
        }
        Some(self.other_bytes[self.search(character).ok()?].1)
    }

    pub fn decode(&self, bytes: &[u8], text: &mut String) -> Result<(), Undecodable> {
        for (at, &byte) in bytes.iter().enumerate() {
            text.push(self.character(byte).ok_or(Undecodable {
                at,
                len: 1,
                cause: Cause::Unassigned,
            })?);
        }
        Ok(())
    }

    pub fn encode(&self, text: &str, bytes: &mut Vec<u8>) -> Result<(), char> {
        for character in text.chars() {
            bytes.push(self.byte(character).ok_or(character)?);
        }
        Ok(())
    }
}
