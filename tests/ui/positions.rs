use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Overlap {
    #[flatfile(width = 6)]
    id: u32,
    #[flatfile(start = 5, width = 4)]
    name: String,
}

#[derive(FlatFile)]
#[flatfile(fixed, tag(start = 3, value = "T"))]
struct OverlapsTheTag {
    #[flatfile(width = 4)]
    id: u32,
}

#[derive(FlatFile)]
#[flatfile(fixed, tag = "AB", literal(start = 2, value = "C"))]
struct OverlappingConstants;

#[derive(FlatFile)]
#[flatfile(fixed, tag(start = 0, value = "A"))]
struct TagBeforeTheFirstColumn;

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 10)]
struct Short(#[flatfile(width = 4)] [u8; 2]);

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 5, tag = "L")]
struct Long(#[flatfile(width = 4, filler_after = 3)] u8);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Endless {
    #[flatfile(width = 2_147_483_647)]
    huge: String,
    #[flatfile(width = 1)]
    after: u8,
}

#[derive(FlatFile)]
struct OneColumnTwice {
    first: u8,
    #[flatfile(column = 1)]
    second: u8,
}

fn main() {}
