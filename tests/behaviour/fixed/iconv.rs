//! The EBCDIC pages against the `iconv` program, whose tables have another source than ours.

use flatfile::{FlatFile, Owned};
use std::process::Command;

const SINGLE_PAGES: [&str; 21] = [
    "037", "273", "277", "278", "280", "284", "285", "297", "500", "871", "1047", "1140", "1141",
    "1142", "1143", "1144", "1145", "1146", "1147", "1148", "1149",
];
const MIXED_PAGES: [&str; 7] = ["930", "933", "935", "937", "939", "1390", "1399"];
const LINE_FEED: u8 = 0x25;
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "", trim = false)]
struct Single(#[flatfile(width = 1)] String);

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "", trim = false)]
struct Double(#[flatfile(width = 4)] String);

#[derive(FlatFile)]
#[flatfile(delimiter = false, quote = false)]
struct Line(String);

/// The text of `input`, without whatever iconv cannot decode.
fn iconv(page: &str, input: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let arguments = ["-c", "-f", page, "-t", "UTF-8"];
    let output = Command::new("iconv").args(arguments).arg(file.path()).output();
    String::from_utf8(output.expect("iconv runs").stdout).unwrap()
}

/// What iconv makes of each code, asked in one call with a code on each line.
fn their_texts(page: &str, codes: &[Vec<u8>]) -> Vec<Option<String>> {
    let text = iconv(page, &codes.join(&LINE_FEED));
    let texts: Vec<_> =
        text.split('\n').map(|line| (!line.is_empty()).then(|| line.into())).collect();
    assert_eq!(texts.len(), codes.len(), "{page}");
    texts
}

fn our_texts<T: Owned>(
    page: &str,
    codes: &[Vec<u8>],
    text: fn(T) -> String,
) -> Vec<Option<String>> {
    let file = codes.concat();
    let reader = T::options().encoding(page).reader(&file[..]).unwrap();
    let texts: Vec<_> = reader.map(|record| record.ok().map(text)).collect();
    assert_eq!(texts.len(), codes.len(), "{page}");
    texts
}

/// What iconv should make of a code, where its table for the page is known to be off.
fn corrected(page: &str, code: &[u8], theirs: Option<String>) -> Option<String> {
    let in_page = |page| their_texts(page, &[code.to_vec()]).remove(0);
    match (page, code) {
        // glibc contradicts itself here. Its tables of the same pages with the euro sign decide.
        ("IBM278", [0x71 | 0xE0]) => in_page("IBM1143"),
        ("IBM285", [0xA1]) => in_page("IBM1146"),
        ("IBM871", [0x4A | 0xC0]) => in_page("IBM1149"),
        // It substitutes U+001A, whose own byte is 3F, for the unassigned bytes of these.
        ("IBM1390" | "IBM1399", &[byte]) if byte != 0x3F => theirs.filter(|text| text != "\x1A"),
        _ => theirs,
    }
}

/// Reads each code, and has iconv read what we write for all their characters.
fn check_codes<T: Owned>(page: &str, codes: &[Vec<u8>], text: fn(T) -> String) {
    let mut characters = String::new();
    let readings = our_texts(page, codes, text).into_iter().zip(their_texts(page, codes));
    for (code, (ours, theirs)) in codes.iter().zip(readings) {
        assert_eq!(ours, corrected(page, code, theirs.clone()), "{page} {code:02X?}");
        let is_plain = |text: &String| text != "\r" && text != "\u{85}";
        if let Some(text) = ours.filter(|text| is_plain(text) && theirs.as_ref() == Some(text)) {
            characters.extend([&text, "."]);
        }
    }
    assert!(characters.len() > 300, "{page}");
    let mut writer = Line::options().encoding(page).writer(Vec::new()).unwrap();
    writer.write(&Line(characters.clone())).unwrap();
    let read_back = iconv(page, &writer.finish().unwrap());
    assert!(read_back == characters + "\n", "iconv misreads our {page}");
}

#[test]
#[ignore = "needs iconv"]
fn every_single_byte_code_agrees_with_iconv() {
    for page in SINGLE_PAGES.into_iter().chain(MIXED_PAGES) {
        let is_shift = |byte| MIXED_PAGES.contains(&page) && matches!(byte, SHIFT_OUT | SHIFT_IN);
        let bytes = (0..=u8::MAX).filter(|&byte| byte != LINE_FEED && !is_shift(byte));
        let codes: Vec<_> = bytes.map(|byte| vec![byte]).collect();
        check_codes(&format!("IBM{page}"), &codes, |Single(text)| text);
    }
}

#[test]
#[ignore = "needs iconv"]
fn every_double_byte_code_agrees_with_iconv() {
    let row = |lead| (0x40..=0xFE).map(move |trail| vec![SHIFT_OUT, lead, trail, SHIFT_IN]);
    let codes: Vec<_> = (0x40..=0xFE).flat_map(row).collect();
    for page in MIXED_PAGES {
        check_codes(&format!("IBM{page}"), &codes, |Double(text)| text);
    }
}
