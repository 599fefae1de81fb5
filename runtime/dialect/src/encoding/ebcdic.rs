//! The EBCDIC pages. `tools/ebcdic_tables.py` writes their tables and describes the format.

use super::{Cause, Encoding, Family, Shift, SingleByte, Undecodable, label};
use std::sync::OnceLock;

pub(super) const SHIFT_OUT: u8 = 0x0E;
pub(super) const SHIFT_IN: u8 = 0x0F;

const SINGLE_TABLES: &[u8] = include_bytes!("../../tables/single.bin");
const UNASSIGNED: u16 = 0xFFFF;
const FIRST_DOUBLE: u8 = 0x40;
const GRID_SIDE: usize = 191;

/// In the order of their tables.
#[rustfmt::skip]
const NAMES: [&str; 28] = [
    "ibm037", "ibm273", "ibm277", "ibm278", "ibm280", "ibm284", "ibm285", "ibm297", "ibm500",
    "ibm871", "ibm1047", "ibm1140", "ibm1141", "ibm1142", "ibm1143", "ibm1144", "ibm1145",
    "ibm1146", "ibm1147", "ibm1148", "ibm1149", "ibm930", "ibm933", "ibm935", "ibm937", "ibm939",
    "ibm1390", "ibm1399",
];

macro_rules! double_table {
    ($file:literal) => {{
        #[cfg(feature = "ebcdic-dbcs")]
        static TABLE: DoubleBytes =
            DoubleBytes::new(include_bytes!(concat!("../../tables/", $file)));
        #[cfg(not(feature = "ebcdic-dbcs"))]
        static TABLE: DoubleBytes = DoubleBytes::new(&[]);
        &TABLE
    }};
}

pub(super) fn find(number: u16) -> Result<Option<Encoding>, String> {
    for (index, name) in NAMES.iter().enumerate() {
        let table = &SINGLE_TABLES[index * 2 * 257..];
        if entry(table, 0) == number {
            return page(name, number, table).map(Some);
        }
    }
    Ok(None)
}

fn page(name: &'static str, number: u16, table: &[u8]) -> Result<Encoding, String> {
    let character = |byte: u8| match entry(table, 1 + usize::from(byte)) {
        UNASSIGNED => None,
        point => char::from_u32(point.into()),
    };
    let double = match number {
        930 | 939 => double_table!("double-930.bin"),
        933 => double_table!("double-933.bin"),
        935 => double_table!("double-935.bin"),
        937 => double_table!("double-937.bin"),
        1390 | 1399 => double_table!("double-1390.bin"),
        _ => return Ok(label::single(name, &character)),
    };
    if double.table.is_empty() {
        return Err(format!("{name} needs flatfile's feature `ebcdic-dbcs`"));
    }
    let single = SingleByte::named(name, &character);
    Ok(Encoding { name, family: Family::Mixed(MixedPage { single, double }) })
}

pub(super) fn entry(table: &[u8], index: usize) -> u16 {
    u16::from_le_bytes([table[2 * index], table[2 * index + 1]])
}

pub(super) fn step(bytes: &[u8], shift: &mut Shift) -> usize {
    match bytes {
        [SHIFT_OUT, ..] => *shift = Shift::Double,
        [SHIFT_IN, ..] => *shift = Shift::Initial,
        [FIRST_DOUBLE..=0xFF, FIRST_DOUBLE..=0xFF, ..] if *shift == Shift::Double => return 2,
        _ => {}
    }
    1
}

/// What one double-byte code stands for: a character, and rarely a combining one after it.
type Spelling = (char, Option<char>);

struct DoubleBytes {
    table: &'static [u8],
    codes: OnceLock<Vec<(Spelling, [u8; 2])>>,
}

impl DoubleBytes {
    const fn new(table: &'static [u8]) -> Self {
        DoubleBytes { table, codes: OnceLock::new() }
    }

    fn spelling(&self, code: [u8; 2]) -> Option<Spelling> {
        let [row, column] = code.map(|byte| usize::from(byte.wrapping_sub(FIRST_DOUBLE)));
        if row.max(column) >= GRID_SIDE {
            return None;
        }
        match entry(self.table, row * GRID_SIDE + column) {
            UNASSIGNED => None,
            pair @ 0xD800..0xE000 => {
                let first = GRID_SIDE * GRID_SIDE + 4 * usize::from(pair - 0xD800);
                let half = |index| u32::from(entry(self.table, first + index));
                let point = |index| char::from_u32(half(index) | half(index + 1) << 16);
                Some((point(0)?, point(2).filter(|&second| second != '\0')))
            }
            point => Some((char::from_u32(point.into())?, None)),
        }
    }

    /// Where a character has several codes, the highest is the one that IBM converts back to.
    fn code(&self, wanted: Spelling) -> Option<[u8; 2]> {
        let codes = self.codes.get_or_init(|| {
            let mut codes = Vec::new();
            for code in 0..=u16::MAX {
                if let Some(spelling) = self.spelling(code.to_be_bytes()) {
                    codes.push((spelling, code.to_be_bytes()));
                }
            }
            // Without the feature there is no table, and a sort is slow to compile.
            #[cfg(feature = "ebcdic-dbcs")]
            codes.sort_unstable();
            codes
        });
        let &(found, code) = codes[..codes.partition_point(|entry| entry.0 <= wanted)].last()?;
        (found == wanted).then_some(code)
    }
}

#[derive(Clone)]
pub(super) struct MixedPage {
    pub single: &'static SingleByte,
    double: &'static DoubleBytes,
}

impl MixedPage {
    pub fn decode(
        &self,
        bytes: &[u8],
        shift: &mut Shift,
        text: &mut String,
    ) -> Result<(), Undecodable> {
        let mut at = 0;
        while at < bytes.len() {
            let before = *shift;
            let len = step(&bytes[at..], shift);
            let fault = |cause| Undecodable { at, len, cause };
            match bytes[at..at + len] {
                [SHIFT_OUT | SHIFT_IN] if before == *shift => {
                    return Err(fault(Cause::UnbalancedShift));
                }
                [SHIFT_OUT | SHIFT_IN] => {}
                [lead, trail] => {
                    let spelling =
                        self.double.spelling([lead, trail]).ok_or(fault(Cause::Unassigned))?;
                    text.push(spelling.0);
                    if let Some(combining) = spelling.1 {
                        text.push(combining);
                    }
                }
                _ if before == Shift::Double => return Err(fault(Cause::Cut)),
                _ => text.push(self.single.character(bytes[at]).ok_or(fault(Cause::Unassigned))?),
            }
            at += len;
        }
        Ok(())
    }

    pub fn encode(&self, text: &str, bytes: &mut Vec<u8>) -> Result<(), char> {
        let mut is_shifted = false;
        let mut shift_to = |double: bool, bytes: &mut Vec<u8>| {
            if std::mem::replace(&mut is_shifted, double) != double {
                bytes.push(if double { SHIFT_OUT } else { SHIFT_IN });
            }
        };
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            if let Some(byte) = self.single.byte(character) {
                shift_to(false, bytes);
                bytes.push(byte);
                continue;
            }
            let joined =
                characters.peek().and_then(|&next| self.double.code((character, Some(next))));
            if joined.is_some() {
                characters.next();
            }
            let code = joined.or_else(|| self.double.code((character, None))).ok_or(character)?;
            shift_to(true, bytes);
            bytes.extend_from_slice(&code);
        }
        shift_to(false, bytes);
        Ok(())
    }
}
