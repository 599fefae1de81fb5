use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(fixed, delimiter = ";")]
struct Fixed(#[flatfile(width = 2, column = 1)] u8);

#[derive(FlatFile)]
#[flatfile(delimiter = ";", gap = 1)]
struct Delimited(#[flatfile(width = 2)] u8);

#[derive(FlatFile)]
struct ForgottenFixed {
    #[flatfile(width = 2, pad = '0')]
    id: u8,
    #[flatfile(width = 10)]
    name: String,
}

fn main() {}
