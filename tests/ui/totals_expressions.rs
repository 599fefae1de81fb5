use flatfile::FlatFile;

#[derive(FlatFile)]
enum Syntax {
    #[flatfile(tag = "A", totals(n = count(B) / 2))]
    A { n: u8 },
    #[flatfile(tag = "B", totals(n = count(A) +))]
    B { n: u8 },
    #[flatfile(tag = "C", totals(n = count(A after B)))]
    C { n: u8 },
    #[flatfile(tag = "D", totals(n = count(A since)))]
    D { n: u8 },
    #[flatfile(tag = "E", totals(n = count(A since B, C)))]
    E { n: u8 },
    #[flatfile(tag = "F", totals(n = sum(*)))]
    F { n: u8 },
    #[flatfile(tag = "G", totals(n = div_ceil(count(A), count(B))))]
    G { n: u8 },
    #[flatfile(tag = "H", totals(n = abs(A.n, B.n)))]
    H { n: u8 },
    #[flatfile(tag = "I", totals(n = A.n * 1.5))]
    I { n: u8 },
    #[flatfile(tag = "J", totals(n = sum(A.n.pow(2))))]
    J { n: u8 },
    #[flatfile(tag = "K", totals(n = count()))]
    K { n: u8 },
}

#[derive(FlatFile)]
enum Names {
    #[flatfile(tag = "H")]
    Head { lot: u8 },
    #[flatfile(tag = "T")]
    #[flatfile(totals(a = Haed.lot, b = Head.lto + 1, c = count(* since strat), c = 1))]
    Tail { a: u8, b: u8, c: u8 },
}

#[derive(FlatFile)]
enum Types {
    #[flatfile(tag = "H")]
    Head { name: String, lot: u8, is_open: bool },
    #[flatfile(tag = "A", totals(n = Head.name + 1))]
    A { n: u8 },
    #[flatfile(tag = "B", totals(name = Head.lot))]
    B { name: String },
    #[flatfile(tag = "C", totals(any = sum(Head.is_open)))]
    C { any: bool },
}

#[derive(FlatFile)]
#[flatfile(totals(line = count(* since start)))]
struct Numbered {
    line: u32,
}

#[derive(FlatFile)]
struct Flattened {
    #[flatfile(flatten)]
    inner: Numbered,
}

#[derive(FlatFile)]
enum Wrapped {
    #[flatfile(tag = "N")]
    Numbered(Numbered),
}

#[derive(FlatFile)]
#[flatfile(fixed, block(records = 10, fill = '9'))]
enum Uneven {
    #[flatfile(tag = "A")]
    A,
    #[flatfile(tag = "BB")]
    B,
}

fn main() {}
