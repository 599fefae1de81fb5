use flatfile::FlatFile;
use jiff::civil::Date;

#[derive(FlatFile)]
struct Misfits {
    #[flatfile(decimals = 2)]
    text: String,
    #[flatfile(format = "%F")]
    number: u32,
    #[flatfile(true_value = "Y")]
    letter: char,
    #[flatfile(scale = 2)]
    cents: u64,
    #[flatfile(thousands = '.')]
    price: f64,
    #[flatfile(format = "%H:%M")]
    day: Date,
    twice_optional: Option<Option<u8>>,
    optional_array: Option<[u8; 2]>,
    empty: [u8; 0],
    not_last: Vec<u32>,
    last: u8,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct SignAsPad {
    #[flatfile(width = 5, pad = '-')]
    balance: i32,
}

fn main() {}
