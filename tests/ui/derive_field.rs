use flatfile::{Field, FlatFile};

#[derive(Field)]
struct TwoFields(u8, u8);

#[derive(Field)]
struct WithOptions(#[flatfile(width = 3)] u8);

#[derive(Field)]
enum NoCodes {}

#[derive(Field)]
enum Codes {
    #[flatfile(rename = "C")]
    Credit,
    #[flatfile(rename = "C")]
    Cash,
    Amount(u8),
    #[flatfile(other)]
    Empty,
    #[flatfile(tag = "D")]
    Debit,
}

#[derive(FlatFile)]
struct UsesThemAll(TwoFields, WithOptions, NoCodes, Codes);

fn main() {}
