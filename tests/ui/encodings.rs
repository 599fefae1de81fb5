use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(encoding = "klingon")]
struct UnknownEncoding(u8);

#[derive(FlatFile)]
#[flatfile(encoding = "latin1", delimiter = '€')]
struct LacksTheDelimiter(u8);

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm037", tag = "日")]
struct LacksTheTag(#[flatfile(width = 2, pad = '＊')] String);

#[derive(FlatFile)]
#[flatfile(encoding = "shift_jis", bom)]
struct HasNoMark(u8);

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm037")]
struct SingleBytes(#[flatfile(width = 2, shift_state = "out")] String);

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm939")]
struct OddWidth(#[flatfile(width = 5, shift_state = "out")] String);

fn main() {}
