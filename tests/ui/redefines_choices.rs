use flatfile::{Field, FlatFile};

#[derive(FlatFile)]
enum Overlapping {
    #[flatfile(when = "1"..="5")]
    Low,
    #[flatfile(when = "3")]
    Three,
}

#[derive(FlatFile)]
enum Backwards {
    #[flatfile(when = 5..=1)]
    Low,
}

#[derive(FlatFile)]
enum Unclear {
    #[flatfile(when = "A")]
    Chosen,
    #[flatfile(tag = "B")]
    Tagged,
    Bare,
    #[flatfile(when = 1)]
    Number,
}

#[derive(FlatFile)]
enum Letter {
    #[flatfile(when = "AB")]
    Pair { text: String },
}

#[derive(FlatFile)]
#[flatfile(fixed)]
enum Number {
    #[flatfile(when = [1, 100])]
    Few,
}

#[derive(FlatFile)]
struct LaterSelector {
    id: u8,
    #[flatfile(flatten, by = kind)]
    body: Letter,
    kind: String,
}

#[derive(FlatFile)]
struct NoSelector(#[flatfile(flatten)] Letter);

#[derive(FlatFile)]
struct TooLong(char, #[flatfile(flatten, by = 0)] Letter);

#[derive(FlatFile)]
#[flatfile(fixed)]
struct TooLarge(#[flatfile(pic = "99")] u8, #[flatfile(flatten, by = 0)] Number);

#[derive(Field)]
enum Code {
    A,
    B,
}

#[derive(FlatFile)]
struct NoSuchCode(Code, #[flatfile(flatten, by = 0)] Letter);

#[derive(FlatFile)]
struct TextForNumber(u8, #[flatfile(flatten, by = 0)] Letter);

#[derive(FlatFile)]
struct Float(f32, #[flatfile(flatten, by = 0)] Number);

#[derive(FlatFile)]
struct Defaulted(#[flatfile(default)] u8, #[flatfile(flatten, by = 0)] Number);

#[derive(FlatFile)]
struct Key {
    kind: u8,
}

#[derive(FlatFile)]
struct Misspelt {
    #[flatfile(flatten)]
    key: Key,
    #[flatfile(flatten, by = key.knid)]
    body: Number,
}

#[derive(FlatFile)]
struct NoChoice(u8, #[flatfile(flatten, by = 0)] Key);

#[derive(FlatFile)]
struct NotFlattened(u8, #[flatfile(by = 0)] Number);

#[derive(FlatFile)]
struct Inner(#[flatfile(flatten, by = super.kind)] Number);

#[derive(FlatFile)]
struct LaterAround {
    #[flatfile(flatten)]
    inner: Inner,
    kind: u8,
}

#[derive(FlatFile)]
#[flatfile(by = kind)]
enum Displaced {
    #[flatfile(when = 1)]
    First { kind: u8 },
    #[flatfile(when = 2)]
    Second { id: u8, kind: u8 },
}

fn main() {}
