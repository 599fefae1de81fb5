//! From a name to an encoding.

use super::{Encoding, Family, SingleByte, ebcdic};

/// The upper halves of pages 437 and 850, as `tools/ebcdic_tables.py` writes them.
const DOS_TABLES: &[u8] = include_bytes!("../../tables/dos.bin");

impl Encoding {
    pub fn find(label: &str) -> Result<Encoding, String> {
        let lowercase = label.trim().to_ascii_lowercase();
        let number = ["ibm-", "ibm", "cp"]
            .iter()
            .find_map(|prefix| lowercase.strip_prefix(prefix)?.parse().ok());
        let found = match number {
            Some(437) => Some(dos("ibm437", &DOS_TABLES[..256])),
            Some(850) => Some(dos("ibm850", &DOS_TABLES[256..])),
            Some(874) => web_encoding("windows-874"),
            Some(932) => web_encoding("shift_jis"),
            Some(936) => web_encoding("gbk"),
            Some(949) => web_encoding("euc-kr"),
            Some(950) => web_encoding("big5"),
            Some(number) => ebcdic::find(number)?.or_else(|| web_encoding(&lowercase)),
            None => web_encoding(&lowercase),
        };
        found.ok_or_else(|| {
            format!(
                "unknown encoding {label:?}; use a name such as \"utf-8\", \"windows-1252\", \
                 \"shift_jis\" or \"ibm037\""
            )
        })
    }
}

pub(super) fn single(name: &'static str, decode: &dyn Fn(u8) -> Option<char>) -> Encoding {
    Encoding { name, family: Family::Single(SingleByte::named(name, decode)) }
}

fn dos(name: &'static str, upper_half: &[u8]) -> Encoding {
    single(name, &|byte| match byte.checked_sub(0x80) {
        Some(index) => char::from_u32(ebcdic::entry(upper_half, index.into()).into()),
        None => Some(char::from(byte)),
    })
}

fn web_encoding(label: &str) -> Option<Encoding> {
    let page = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?;
    let name = page.name();
    // The web reads ASCII and Latin-1 as windows-1252; a file's declaration means what it says.
    let is_subset = page == encoding_rs::WINDOWS_1252 && !label.contains("1252");
    Some(match name {
        "UTF-8" => Encoding::UTF_8,
        "UTF-16LE" => Encoding::UTF_16LE,
        "UTF-16BE" => Encoding::UTF_16BE,
        "ISO-2022-JP" => Encoding { name, family: Family::Iso2022Jp },
        _ if is_subset && (label.contains("ascii") || label.starts_with("ansi")) => {
            single("ASCII", &|byte| byte.is_ascii().then_some(char::from(byte)))
        }
        _ if is_subset => single("ISO-8859-1", &|byte| Some(char::from(byte))),
        _ if page.is_single_byte() => single(name, &|byte| {
            page.decode_without_bom_handling_and_without_replacement(&[byte])?.chars().next()
        }),
        _ => Encoding { name, family: Family::Multibyte(page) },
    })
}
