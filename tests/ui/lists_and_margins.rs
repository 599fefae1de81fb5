use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(header = "comment", skip_until = "", footer_from = "End", footer_rows = 1, file_end = "x")]
struct Margins { id: u32 }

#[derive(FlatFile)]
struct NoHeader { #[flatfile(repeated)] tags: Vec<String> }

#[derive(FlatFile)]
struct NoVec { #[flatfile(separator = ';')] tags: String }

#[derive(FlatFile)]
struct DecimalMark { #[flatfile(separator = ',', decimal = ',')] sizes: Vec<f64> }

#[derive(FlatFile)]
struct NotLast { #[flatfile(rest)] text: String, id: u32 }

fn main() {}
