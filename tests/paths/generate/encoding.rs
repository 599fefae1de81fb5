//! Text to bytes, and the characters and bytes that are awkward in each encoding.

use super::Choose;
use fastrand::Rng;
use flatfile::FlatFile;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Ascii,
    Latin1,
    Windows1252,
    ShiftJis,
    Ibm037,
    Ibm939,
}

static IBM_037: LazyLock<HashMap<char, u8>> = LazyLock::new(|| single_bytes("ibm037"));
static IBM_939: LazyLock<HashMap<char, u8>> = LazyLock::new(|| single_bytes("ibm939"));

/// The crate's own tables will do, as they only make input.
fn single_bytes(encoding: &str) -> HashMap<char, u8> {
    #[derive(FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Letter(#[flatfile(width = 1, trim = false)] String);

    let entry = |byte: u8| {
        let file = [byte];
        let letter = Letter::options().encoding(encoding).reader(&file[..]).unwrap().next()?;
        Some((letter.ok()?.0.chars().next()?, byte))
    };
    (0..=255).filter_map(entry).chain([(' ', 0x40), ('\n', 0x25), ('\r', 0x0D)]).collect()
}

impl Encoding {
    pub fn named(name: &str) -> Encoding {
        match name {
            "utf-8" => Encoding::Utf8,
            "utf-16le" => Encoding::Utf16Le,
            "utf-16be" => Encoding::Utf16Be,
            "ascii" => Encoding::Ascii,
            "latin1" => Encoding::Latin1,
            "windows-1252" => Encoding::Windows1252,
            "shift_jis" => Encoding::ShiftJis,
            "ibm037" => Encoding::Ibm037,
            "ibm939" => Encoding::Ibm939,
            _ => panic!("the generators do not know the encoding {name}"),
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Encoding::Utf16Le | Encoding::Utf16Be)
    }

    pub fn is_ebcdic(self) -> bool {
        matches!(self, Encoding::Ibm037 | Encoding::Ibm939)
    }

    pub fn is_unicode(self) -> bool {
        self == Encoding::Utf8 || self.is_utf16()
    }

    /// A character that the encoding lacks becomes a question mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let narrow = |byte: &dyn Fn(char) -> Option<u8>| {
            text.chars().map(|c| byte(c).or_else(|| byte('?')).unwrap()).collect()
        };
        let by_library = |encoding: &'static encoding_rs::Encoding| {
            let encode = |c: char| match encoding.encode(c.encode_utf8(&mut [0; 4])) {
                (bytes, _, false) => bytes.into_owned(),
                _ => vec![b'?'],
            };
            text.chars().flat_map(encode).collect()
        };
        match self {
            Encoding::Utf16Le | Encoding::Utf16Be => self.units(text.encode_utf16()),
            Encoding::Ibm037 => narrow(&|c| IBM_037.get(&c).copied()),
            Encoding::Ibm939 => shifted(text),
            Encoding::Utf8 => text.into(),
            _ if text.is_ascii() => text.into(),
            Encoding::Ascii => narrow(&|c| u8::try_from(c).ok().filter(u8::is_ascii)),
            Encoding::Latin1 => narrow(&|c| c.try_into().ok()),
            Encoding::Windows1252 => by_library(encoding_rs::WINDOWS_1252),
            Encoding::ShiftJis => by_library(encoding_rs::SHIFT_JIS),
        }
    }

    fn units(self, units: impl IntoIterator<Item = u16>) -> Vec<u8> {
        let bytes = if self == Encoding::Utf16Le { u16::to_le_bytes } else { u16::to_be_bytes };
        units.into_iter().flat_map(bytes).collect()
    }

    /// A character beyond ASCII, often one with a byte that looks like a symbol.
    pub fn letter(self, rng: &mut Rng) -> char {
        rng.pick(match self {
            Encoding::Utf8 => &['é', 'ß', '§', '¦', '«', '€', '日', '、', '😀', '\u{A0}', '\u{85}'],
            // One byte of each is a comma, a bar, a quote, a backslash, a blank or a line end.
            Encoding::Utf16Le | Encoding::Utf16Be => &[
                'Ĭ', 'Ⰰ', 'Ⱜ', 'ż', '簀', 'Ģ', '∀', 'Ŝ', '†', 'Ċ', '\u{A00}', '\u{D0A}', 'Ā', 'é',
                '😀', '😊', '𝄬', '\u{FEFF}',
            ],
            Encoding::Ascii => &['~', '\x7F'],
            Encoding::Latin1 | Encoding::Ibm037 => &['é', 'ß', '§', '¦', '«', 'ÿ', '¬', '\u{A0}'],
            Encoding::Windows1252 => &['é', 'ß', '§', '«', 'ÿ', '€', '’', '…', 'Ã', '©', '\u{A0}'],
            // The first five end in the bytes of `|`, `\`, `\`, `^` and `~`.
            Encoding::ShiftJis => &['ポ', '表', 'ソ', 'タ', 'ミ', '日', 'ｱ', '、', '\u{3000}'],
            Encoding::Ibm939 => &['日', '本'],
        })
    }

    /// Bytes that are no character, where the encoding has such.
    pub fn flaw(self, rng: &mut Rng) -> Vec<u8> {
        let flaws: &[&[u8]] = match self {
            Encoding::Utf16Le | Encoding::Utf16Be if !rng.one_in(6) => {
                return self.units([rng.pick(&[0xD800, 0xD83D, 0xDC00, 0xDE2C, 0xDFFF])]);
            }
            Encoding::Utf8 => {
                &[b"\xC3", b"\x80", b"\xE6\x97", b"\xED\xA0\x80", b"\xC0\xAC", b"\xFF"]
            }
            _ => &[b"\x81", b"\x83", b"\xA0", b"\xFF", b"\x0E", b"\x0F", b"\0", b"\x1A"],
        };
        rng.pick(flaws).to_vec()
    }
}

fn shifted(text: &str) -> Vec<u8> {
    const SHIFT_OUT: u8 = 0x0E;
    const SHIFT_IN: u8 = 0x0F;
    let mut bytes = Vec::new();
    for character in text.chars() {
        let Some(last) = [('日', 0x62), ('本', 0x66)].iter().find(|pair| pair.0 == character)
        else {
            bytes.push(*IBM_939.get(&character).unwrap_or(&IBM_939[&'?']));
            continue;
        };
        if bytes.pop_if(|byte| *byte == SHIFT_IN).is_none() {
            bytes.push(SHIFT_OUT);
        }
        bytes.extend([0x45, last.1, SHIFT_IN]);
    }
    bytes
}
