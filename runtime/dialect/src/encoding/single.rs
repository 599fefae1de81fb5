//! Pages of one byte to a character.

use super::{Cause, Undecodable};

pub(super) struct SingleByte {
    characters: [Option<char>; 256],
    latin1_bytes: [Option<u8>; 256],
    /// The characters above U+00FF, sorted.
    other_bytes: Vec<(char, u8)>,
}

impl SingleByte {
    pub fn new(decode: impl Fn(u8) -> Option<char>) -> Self {
        let characters = std::array::from_fn(|byte| decode(byte as u8));
        let mut page =
            SingleByte { characters, latin1_bytes: [None; 256], other_bytes: Vec::new() };
        for (byte, character) in (0..=u8::MAX).zip(characters) {
            let Some(character) = character else { continue };
            match page.latin1_bytes.get_mut(character as usize) {
                Some(slot) => *slot = slot.or(Some(byte)),
                None => page.other_bytes.push((character, byte)),
            }
        }
        page.other_bytes.sort_unstable();
        page
    }

    #[inline]
    pub fn is_ebcdic(&self) -> bool {
        self.characters[0x40] == Some(' ')
    }

    pub fn ascii_table(&self) -> [u8; 256] {
        self.characters.map(|character| character.filter(char::is_ascii).map_or(0x80, |c| c as u8))
    }

    pub fn character(&self, byte: u8) -> Option<char> {
        self.characters[usize::from(byte)]
    }

    pub fn byte(&self, character: char) -> Option<u8> {
        if let Some(&byte) = self.latin1_bytes.get(character as usize) {
            return byte;
        }
        let index = self.other_bytes.binary_search_by_key(&character, |entry| entry.0).ok()?;
        Some(self.other_bytes[index].1)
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
