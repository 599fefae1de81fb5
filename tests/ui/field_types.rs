use flatfile::FlatFile;

struct Opaque;

#[derive(FlatFile)]
struct Point(u8, u8);

#[derive(FlatFile)]
struct Types {
    opaque: Opaque,
    optional: Option<std::net::Ipv4Addr>,
    not_flattened: Point,
    #[flatfile(flatten)]
    flattened: u8,
}

#[derive(FlatFile)]
#[flatfile(header)]
struct Filled {
    id: u8,
    #[flatfile(rest)]
    rest: Vec<String>,
    #[flatfile(skip)]
    skipped: Opaque,
}

#[derive(flatfile::Field)]
struct Wrapper(Opaque);

fn main() {}
