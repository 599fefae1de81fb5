use flatfile::FlatFile;

#[derive(FlatFile)]
#[flatfile(order = "Detial* Trailer")]
enum UnknownNames {
    #[flatfile(tag = "D")]
    Detail { cents: u64 },
    #[flatfile(tag = "T")]
    #[flatfile(totals(row = count(Detail), rows = count(Details), sum = sum(Detail.cent)))]
    Trailer { rows: u8, sum: u64 },
}

#[derive(FlatFile)]
#[flatfile(order = "(A | B")]
enum Malformed {
    #[flatfile(tag = "A", totals(n = average(B.n)))]
    A { n: u8 },
    #[flatfile(tag = "B", totals(n = count(A) % 0))]
    B { n: u8 },
    #[flatfile(tag = "C", totals(n = sum(A)))]
    C { n: u8 },
    #[flatfile(tag = "D", totals(n = count(A, A)))]
    D { n: u8 },
}

#[derive(FlatFile)]
#[flatfile(tag = "D")]
struct Detail {
    cents: u64,
    rate: f64,
}

#[derive(FlatFile)]
#[flatfile(tag = "T")]
struct Trailer {
    cents: u64,
    rates: u64,
    mean: f32,
}

#[derive(FlatFile)]
enum FieldsOfStructs {
    Detail(Detail),
    #[flatfile(totals(cents = sum(Detail.pence), rates = sum(Detail.rate)))]
    Trailer(Trailer),
    #[flatfile(tag = "U", totals(mean = count(Detail)))]
    Last(Trailer),
}

fn main() {}
