use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(delimeter = "|", separator = ";", colour, header, header)]
struct Misspelt {
    #[flatfile(renmae = "ID")]
    id: u32,
    #[flatfile(encoding = "latin1")]
    name: String,
    #[flatfile(null = "-")]
    #[flatfile(null = "?")]
    note: Option<String>,
}

#[derive(FlatFile)]
#[flatfile(fixd, rdw(litle_endian), literal(at = 1))]
struct MisspeltKind(#[flatfile(width = 1)] u8);

#[derive(FlatFile)]
#[flatfile(order = "A", rename = "b")]
struct Misplaced(u8);

fn main() {}
