use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed record_length = 3)]
struct NoComma(#[flatfile(width = 3 pad = '0')] u8);

#[derive(FlatFile)]
#[flatfile]
struct NoList(#[flatfile("name")] u8, #[flatfile(null =)] u8, #[flatfile(rename)] u8);

#[derive(FlatFile)]
#[flatfile(header = "yes", skip_rows = -1, footer_rows = 99999999999999999999999, page = 3)]
#[flatfile(delimiter = 300, quote = byte("&hZZ"), null = [], missing_columns = "skip")]
struct WrongValues {
    #[flatfile(with = "module")]
    quoted_path: u8,
    #[flatfile(skip = true)]
    flag: u8,
    #[flatfile(decimal = ",,")]
    mark: f64,
}

fn main() {}
