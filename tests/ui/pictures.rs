use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Malformed {
    #[flatfile(pic = "9(5")]
    unclosed: u32,
        #[flatfile(pic = "9ZZ")]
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

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "utf-8")]
struct Edited(
    #[flatfile(pic = "SZZ9")] i32,
    #[flatfile(pic = "+ZZ9CR")] i32,
    #[flatfile(pic = "$$Z9")] i32,
    #[flatfile(pic = "9-9")] i32,
    #[flatfile(pic = "ZZ.Z9")] f64,
    #[flatfile(pic = "££9")] i32,
    #[flatfile(pic = "ZZ9 COMP-3")] i32,
    #[flatfile(pic = "**9 BLANK WHEN ZERO")] i32,
    #[flatfile(pic = "S99 BLANK WHEN ZERO")] i32,
    #[flatfile(pic = "99 JUSTIFIED")] i32,
    #[flatfile(pic = "X(2) NATIONAL")] String,
    #[flatfile(pic = "$$9", currency = "EUR")] i32,
    #[flatfile(pic = "$$9", currency = "€")] i32,
    #[flatfile(pic = "ZZ9", align = "left")] i32,
    #[flatfile(pic = "999", align = "left", pad = '0')] i32,
    #[flatfile(pic = "XX JUSTIFIED", align = "left")] String,
    #[flatfile(pic = "NN NATIONAL", pad = 0x00)] String,
);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Plain(#[flatfile(pic = "S9(2) COMP")] i8);

#[derive(FlatFile)]
#[flatfile(fixed, compiler = "gnucobol")]
struct Misfits {
    #[flatfile(flatten)]
    other_compiler: Plain,
    #[flatfile(pic = "ZZ9CR")]
    sign: u32,
    #[flatfile(pic = "ZZ9", currency = "£")]
    no_dollar: u32,
    #[flatfile(pic = "NN NATIONAL")]
    raw: Vec<u8>,
}

fn main() {}
