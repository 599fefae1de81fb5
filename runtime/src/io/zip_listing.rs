//! Which entries of a zip archive are data, and what to say of those that are not read.

use crate::error::quoted;

/// What macOS, Windows and Hadoop put beside the data.
const CLUTTER: [&[u8]; 5] = [b"__MACOSX", b".DS_Store", b"Thumbs.db", b"desktop.ini", b"_SUCCESS"];

const END_RECORD_LEN: usize = 22;
/// The 64-bit end record and its locator, which may stand between the directory and its end record.
const WIDE_END_LEN: usize = 76;

/// A file that the archive's directory lists.
pub(super) struct Listed {
    pub name: Vec<u8>,
    pub is_empty: bool,
}

pub(super) fn is_folder(name: &[u8]) -> bool {
    matches!(name, [.., b'/' | b'\\'])
}

pub(super) fn is_data(name: &[u8]) -> bool {
    let is_clutter = |part: &[u8]| {
        let is_checksum = part.starts_with(b".") && part.ends_with(b".crc");
        CLUTTER.contains(&part) || part.starts_with(b"._") || is_checksum
    };
    !is_folder(name) && !name.split(|byte| matches!(byte, b'/' | b'\\')).any(is_clutter)
}

/// The warning for an archive of which only the file named `read` is read.
pub(super) fn unread_files(read: &[u8], files: &[Listed]) -> Option<String> {
    let show = |name: &[u8]| quoted(&String::from_utf8_lossy(name));
    let position = files.iter().position(|file| file.name == read);
    let others = || {
        let files = files.iter().enumerate();
        files.filter(|&(index, file)| Some(index) != position && is_data(&file.name))
    };
    let read = show(read);
    if let Some((_, other)) = others().find(|(_, file)| !file.is_empty) {
        let other = show(&other.name);
        return Some(format!("only {read} is read from the zip archive, which also holds {other}"));
    }
    let (_, empty) = others().find(|&(index, _)| Some(index) < position)?;
    Some(format!("{read} is read from the zip archive, since {} is empty", show(&empty.name)))
}

/// The files that are listed in an archive's last bytes, if those hold a whole end record.
pub(super) fn listed_in(tail: &[u8]) -> Option<Vec<Listed>> {
    let number = |at: usize, len: usize| {
        let bytes = tail.get(at..at + len)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let is_whole = |&at: &usize| {
        number(at + 20, 2).is_some_and(|comment| at + END_RECORD_LEN + comment <= tail.len())
    };
    let end = memchr::memmem::rfind_iter(tail, b"PK\x05\x06").find(is_whole)?;
    let is_wide = end >= WIDE_END_LEN && tail[end - 20..].starts_with(b"PK\x06\x07");
    let directory_end = if is_wide { end - WIDE_END_LEN } else { end };
    // A long directory begins before the tail does, so its entries are found by their signature.
    let start = directory_end.saturating_sub(number(end + 12, 4)?);
    let mut files = Vec::new();
    let mut at = start;
    while let Some(gap) = tail.get(at..directory_end).and_then(find_entry) {
        at += gap;
        let name_at = at + 46;
        let Some(name) = number(at + 28, 2).and_then(|len| tail.get(name_at..name_at + len)) else {
            break;
        };
        files.push(Listed { name: name.to_vec(), is_empty: number(at + 24, 4) == Some(0) });
        at = name_at + name.len();
    }
    Some(files)
}

fn find_entry(bytes: &[u8]) -> Option<usize> {
    memchr::memmem::find(bytes, b"PK\x01\x02")
}
