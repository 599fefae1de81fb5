use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Columns {
    missing: u8,
    #[flatfile(width = 0)]
    zero: u8,
    #[flatfile(width = 1, start = 0)]
    before_the_first: u8,
    #[flatfile(width = 2, null = "N/A")]
    wide_token: Option<u8>,
}

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "shift_jis")]
struct WideNullCharacter(#[flatfile(width = 1, null_char = '＊', repeat_null)] Option<String>);

#[derive(flatfile::Field)]
enum Side {
    Credit,
}

#[derive(FlatFile)]
#[flatfile(fixed, null = "NULL")]
struct TooNarrow {
    #[flatfile(width = 3)]
    inherited_token: Option<u8>,
    #[flatfile(width = 2)]
    code: Side,
    #[flatfile(width = 8, format = "%d.%m.%Y")]
    day: jiff::civil::Date,
    #[flatfile(width = 1, true_value = "yes", false_value = "n")]
    flag: bool,
}

fn main() {}
