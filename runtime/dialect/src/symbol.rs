//! The texts and raw bytes that options name.

use crate::Encoding;
use std::borrow::Cow;
use std::fmt;

/// A delimiter, quote, pad or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol<'a> {
    /// Text, to be converted to the file's encoding.
    Text(&'a str),
    /// A byte that stands in the file as it is.
    Byte(u8),
}

impl Symbol<'_> {
    /// Reads a code as ETL tools spell it: `&h1F`, `0X1F`, `#1F`, `\037`, `31` or `031`.
    pub fn parse_code(code: &str) -> Option<u8> {
        let code = code.to_ascii_lowercase();
        for &(prefix, radix) in &[("&h", 16), ("0x", 16), ("#", 16), ("\\", 8), ("", 10)] {
            if let Some(digits) = code.strip_prefix(prefix) {
                return if digits.starts_with('+') {
                    None
                } else {
                    u8::from_str_radix(digits, radix).ok()
                };
            }
        }
        None
    }

    /// The symbol's bytes in a file, or the character that the encoding lacks.
    pub fn encode(self, encoding: &Encoding) -> Result<Vec<u8>, char> {
        let mut bytes = Vec::new();
        self.encode_into(encoding, &mut bytes).map(|()| bytes)
    }

    /// As `encode`, without a copy where the encoding leaves the symbol as it is.
    #[inline]
    pub fn bytes(&self, encoding: &Encoding) -> Result<Cow<'_, [u8]>, char> {
        Ok(match self {
            Symbol::Byte(byte) => Cow::Borrowed(std::slice::from_ref(byte)),
            Symbol::Text(text) if encoding.keeps(text) => Cow::Borrowed(text.as_bytes()),
            Symbol::Text(_) => Cow::Owned(self.encode(encoding)?),
        })
    }

    pub fn encode_into(self, encoding: &Encoding, bytes: &mut Vec<u8>) -> Result<(), char> {
        match self {
            Symbol::Text(text) => encoding.encode(text, bytes)?,
            Symbol::Byte(byte) => bytes.push(byte),
        }
        Ok(())
    }

    /// The symbol's character, if it is one character of ASCII.
    pub const fn ascii(self) -> Option<u8> {
        match self {
            Symbol::Text(text) if text.len() == 1 => Some(text.as_bytes()[0]),
            _ => None,
        }
    }
}

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Text(text) => write!(formatter, "{text:?}"),
            Symbol::Byte(byte) => write!(formatter, "0x{byte:02X}"),
        }
    }
}

/// An option that takes a symbol or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<'a> {
    Undeclared,
    Off,
    Is(Symbol<'a>),
}

impl<'a> Choice<'a> {
    pub const fn or(self, default: Option<Symbol<'a>>) -> Option<Symbol<'a>> {
        match self {
            Choice::Undeclared => default,
            Choice::Off => None,
            Choice::Is(symbol) => Some(symbol),
        }
    }
}
