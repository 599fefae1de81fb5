use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct ListOfOne { #[flatfile(width = 2, null_char = [0x00])] id: Option<u8> }

#[derive(FlatFile)]
#[flatfile(fixed)]
struct LongItem { #[flatfile(width = 2, null_char = [0x00, "NA"])] id: Option<u8> }

#[derive(FlatFile)]
#[flatfile(fixed)]
struct NotRepeated { #[flatfile(width = 2, null_char = [0x00, 0xFF], repeat_null = false)] id: Option<u8> }

#[derive(FlatFile)]
#[flatfile(fixed, null_char = [0x00, 0xFF])]
struct InheritedList { #[flatfile(width = 2, repeat_null = false)] id: Option<u8> }

#[derive(FlatFile)]
#[flatfile(skip_bytes = 1048577, footer_bytes = 1048577)]
struct TooMany { id: u8 }

#[derive(FlatFile)]
struct OnAField { #[flatfile(skip_bytes = 1)] id: u8 }

fn main() {}
