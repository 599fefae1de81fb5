use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(tag = "D")]
struct Detail(u8);

#[derive(FlatFile)]
enum SameTags {
    Debit(Detail),
    #[flatfile(tag = "D")]
    Deposit { cents: u8 },
}

#[derive(FlatFile)]
enum SameColumnCounts {
    Name { name: String },
    Number { number: u8 },
}

#[derive(FlatFile)]
enum Forms {
    Pair(u8, u8),
    Bare,
    Renamed(#[flatfile(rename = "x")] Detail),
}

#[derive(FlatFile)]
#[flatfile(fixed)]
enum Mixed {
    Delimited(Detail),
}

#[derive(FlatFile)]
#[flatfile(fixed, terminator = "", skip_rows = 1)]
enum Unskippable {
    #[flatfile(tag = "A")]
    Short,
    #[flatfile(tag = "BB")]
    Long,
}

#[derive(FlatFile)]
#[flatfile(tag = "N")]
struct Nested(#[flatfile(flatten)] SameColumnCounts);

#[derive(FlatFile)]
enum NoVariants {}

#[derive(FlatFile)]
struct NoFields {}

#[derive(FlatFile)]
union Union {
    byte: u8,
}

fn main() {}
