use flatfile::{FlatFile, Group};

#[derive(FlatFile)]
struct Head(u8);

#[derive(FlatFile)]
struct Item(u8);

#[derive(FlatFile)]
enum Line {
    #[flatfile(tag = "H")]
    Head(Head),
    #[flatfile(tag = "I")]
    Item(Item),
}

#[derive(Group)]
struct OfNothing(Head);

#[derive(Group)]
#[flatfile(of = Line)]
struct Stranger(Head, String);

#[derive(Group)]
#[flatfile(of = Line)]
struct WrongVariant(#[flatfile(variant = Item)] Head);

#[derive(Group)]
#[flatfile(of = Line)]
struct TwoPlaces {
    items: Vec<Item>,
    last: Item,
}

#[derive(Group)]
#[flatfile(of = Line)]
enum TwoAlternatives {
    One(Item),
    Another(Item),
}

#[derive(Group)]
#[flatfile(of = Line)]
struct Invisible {
    head: Head,
    items: Option<Vec<Item>>,
}

#[derive(Group)]
#[flatfile(of = Line)]
struct Recursive {
    head: Head,
    children: Vec<Recursive>,
}

fn main() {}
