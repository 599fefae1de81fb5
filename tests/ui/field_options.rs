use flatfile::FlatFile;

#[derive(FlatFile)]
struct Point(u8, u8);

#[derive(FlatFile)]
struct Clashes {
    #[flatfile(skip, rename = "x")]
    skipped: u8,
    #[flatfile(flatten, with = flatfile::via_str)]
    flattened: Point,
    #[flatfile(prefix = "p_")]
    plain: u8,
    #[flatfile(rest)]
    rest: Vec<(String, String)>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct WithoutEffect {
    #[flatfile(width = 1, start = 3, filler_before = 2)]
    placed: u8,
    #[flatfile(width = 1, repeat_null)]
    never_null: Option<u8>,
    #[flatfile(pic = "9(3) COMP-3", null = "*")]
    packed: Option<u16>,
    #[flatfile(pic = "9(3)", pad = ' ')]
    zoned: u16,
    #[flatfile(pic = "G(2)", shift_state = "in")]
    double: String,
}

#[derive(FlatFile)]
#[flatfile(missing_columns = "null", missing_pad = '?')]
struct NeverPadded(String);

#[derive(FlatFile)]
#[flatfile(rename_all = "UPPERCASE")]
struct NothingToRename {
    #[flatfile(flatten)]
    point: Point,
}

fn main() {}
