use flatfile::FlatFile;

#[derive(FlatFile)]
struct Counters {
    length: u8,
    #[flatfile(count = lenght, max = 3)]
    misspelt: Vec<u32>,
    #[flatfile(count = later, max = 3)]
    too_early: Vec<u32>,
    later: u8,
    #[flatfile(count = length)]
    unbounded: Vec<u32>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Uncounted(#[flatfile(width = 2)] Vec<u32>);

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 6)]
struct Varies {
    #[flatfile(width = 1)]
    len: u8,
    #[flatfile(width = 2, count = len, max = 3)]
    items: Vec<u32>,
}

#[derive(FlatFile)]
struct NoVec {
    len: u8,
    #[flatfile(count = len, max = 3)]
    items: [u32; 3],
}

#[derive(FlatFile)]
struct NoNumber {
    len: String,
    #[flatfile(count = len, max = 3)]
    items: Vec<u32>,
}

#[derive(FlatFile)]
struct NoInteger {
    len: rust_decimal::Decimal,
    #[flatfile(count = len, max = 3)]
    items: Vec<u32>,
}

fn main() {}
