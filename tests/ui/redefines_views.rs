use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct NoOption(#[flatfile(width = 2)] String, #[flatfile(width = 2, redefines = 0)] u8);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct TooWide(#[flatfile(width = 2)] String, #[flatfile(width = 3, redefines = 0)] Option<u8>);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Misplaced {
    #[flatfile(width = 2)]
    code: String,
    #[flatfile(width = 2, redefines = later)]
    early: Option<u8>,
    #[flatfile(width = 2, start = 1, redefines = code)]
    placed: Option<u8>,
    #[flatfile(width = 2, redefines = placed)]
    later: Option<u8>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Table {
    #[flatfile(width = 1)]
    n: u8,
    #[flatfile(width = 1, count = n, max = 3, reserve)]
    items: Vec<char>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct TableInView(#[flatfile(width = 4)] String, #[flatfile(flatten, redefines = 0)] Option<Table>);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct ViewOfVarying {
    #[flatfile(width = 1)]
    n: u8,
    #[flatfile(width = 1, count = n, max = 3)]
    items: Vec<char>,
    #[flatfile(width = 1, redefines = items)]
    first: Option<u8>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct CountedByView {
    #[flatfile(width = 1)]
    code: char,
    #[flatfile(width = 1, redefines = code)]
    n: Option<u8>,
    #[flatfile(width = 1, count = n, max = 3)]
    items: Vec<char>,
}

#[derive(FlatFile)]
struct Head {
    name: String,
}

#[derive(FlatFile)]
struct CountedByText {
    #[flatfile(flatten)]
    head: Head,
    #[flatfile(count = head.name, max = 3)]
    items: Vec<u32>,
}

#[derive(FlatFile)]
struct MoreThanMost(u8, #[flatfile(count = 0, min = 4, max = 3)] Vec<u32>);

#[derive(FlatFile)]
#[flatfile(fixed, record_length = 3)]
struct Overfull(#[flatfile(width = 1)] u8, #[flatfile(width = 1, count = 0, max = 3)] Vec<char>);

fn main() {}
