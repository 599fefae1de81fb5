use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Malformed {
    #[flatfile(pic = "9(5")]
    unclosed: u32,
    #[flatfile(pic = "ZZ9")]
    edited: u32,
    #[flatfile(pic = "9(4) COMP-9")]
    usage: u32,
    #[flatfile(pic = "9(4)", width = 5)]
    other_width: u32,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct TooLarge {
    #[flatfile(pic = "9(5)")]
    digits: u16,
    #[flatfile(pic = "S9(3) COMP-3")]
    sign: u32,
    #[flatfile(pic = "9(3)V99")]
    decimals: i64,
    #[flatfile(pic = "COMP-2")]
    float: f32,
    #[flatfile(pic = "9(6)", format = "%Y%m%d")]
    day: jiff::civil::Date,
}

fn main() {}
