use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(header)]
struct Twice {
    id: u8,
    #[flatfile(rename = "id")]
    renamed: u8,
    #[flatfile(alias = "id")]
    aliased: u8,
}

#[derive(FlatFile)]
struct Point {
    x: u8,
}

#[derive(FlatFile)]
#[flatfile(header)]
struct TwiceOnceFlat {
    #[flatfile(flatten)]
    from: Point,
    #[flatfile(flatten)]
    to: Point,
    size_1: u8,
    size: [u16; 2],
}

#[derive(FlatFile)]
#[flatfile(header)]
struct Positions(u8, #[flatfile(column = 3)] u8);

#[derive(FlatFile)]
#[flatfile(header, tag = "T")]
struct Tagged {
    id: u8,
}

fn main() {}
