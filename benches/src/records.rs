//! The record types, which every contender fills.

use flatfile::FlatFile;
use jiff::civil::Date;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

macro_rules! item {
    ($name:ident $(<$borrow:lifetime>)?, $text:ty, $price:ty, $date:ty) => {
        #[derive(FlatFile, Serialize, Deserialize, Debug, Default)]
        #[flatfile(delimiter = "|")]
        pub struct $name $(<$borrow>)? {
            pub order: i64,
            pub part: i32,
            pub supplier: i32,
            pub line: i8,
            pub quantity: $price,
            pub price: $price,
            pub discount: $price,
            pub tax: $price,
            pub flag: $text,
            pub status: $text,
            pub shipped: $date,
            pub promised: $date,
            pub received: $date,
            pub instruction: $text,
            pub mode: $text,
            pub comment: $text,
        }
    };
}

item!(Item<'a>, &'a str, f64, &'a str);
item!(OwnedItem, String, f64, String);
item!(TypedItem<'a>, &'a str, Decimal, Date);

macro_rules! customer {
    ($name:ident $(<$borrow:lifetime>)?, $text:ty, $note:ty $(, $($options:tt)*)?) => {
        #[derive(FlatFile, Serialize, Deserialize, Debug, Default)]
        #[flatfile($($($options)*)?)]
        pub struct $name $(<$borrow>)? {
            pub id: i64,
            pub name: $text,
            pub email: $text,
            pub street: $text,
            pub city: $text,
            pub age: u8,
            pub balance: f64,
            pub latitude: f64,
            pub tags: $note,
            pub note: $note,
        }
    };
}

customer!(Customer<'a>, &'a str, &'a str);
customer!(OwnedCustomer, String, String);
customer!(
    EscapedCustomer<'a>,
    &'a str,
    Option<&'a str>,
    delimiter = "|",
    quote = '\'',
    escape = '\\',
    null = "*"
);
customer!(JapaneseCustomer<'a>, &'a str, &'a str, encoding = "shift_jis");

#[derive(FlatFile, Deserialize, Debug)]
#[flatfile(fixed, record_length = 120)]
pub struct Account<'a> {
    #[flatfile(width = 10, pad = '0')]
    pub id: i64,
    #[flatfile(width = 12, pad = '0')]
    pub number: i64,
    #[flatfile(width = 2)]
    pub kind: &'a str,
    #[flatfile(width = 20)]
    pub last: &'a str,
    #[flatfile(width = 15)]
    pub first: &'a str,
    #[flatfile(width = 18)]
    pub city: &'a str,
    #[flatfile(width = 2)]
    pub state: &'a str,
    #[flatfile(width = 5, pad = '0')]
    pub zip: i32,
    #[flatfile(width = 8, pad = '0')]
    pub opened: i32,
    #[flatfile(width = 12, pad = '0')]
    pub cents: i64,
    #[flatfile(width = 6, pad = '0')]
    pub branch: i32,
    #[flatfile(width = 10)]
    pub clerk: &'a str,
}

/// An `Account` whose `kind` chooses how the rest is read.
#[derive(FlatFile)]
#[flatfile(fixed, record_length = 120)]
pub struct ChosenAccount<'a> {
    #[flatfile(width = 10, pad = '0')]
    id: i64,
    #[flatfile(width = 12, pad = '0')]
    number: i64,
    #[flatfile(width = 2)]
    kind: &'a str,
    #[flatfile(flatten, by = kind)]
    side: Side<'a>,
}

#[derive(FlatFile)]
enum Side<'a> {
    #[flatfile(when = "CR")]
    Credit(Holder<'a>),
    #[flatfile(when = ["DB", "X"])]
    Debit(Holder<'a>),
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Holder<'a> {
    #[flatfile(width = 20)]
    last: &'a str,
    #[flatfile(width = 15)]
    first: &'a str,
    #[flatfile(width = 18)]
    city: &'a str,
    #[flatfile(width = 2)]
    state: &'a str,
    #[flatfile(width = 5, pad = '0')]
    zip: i32,
    #[flatfile(width = 8, pad = '0')]
    opened: i32,
    #[flatfile(width = 12, pad = '0')]
    cents: i64,
    #[flatfile(width = 6, pad = '0')]
    branch: i32,
    #[flatfile(width = 10)]
    clerk: &'a str,
}

/// The values are checked by what they print, so this prints as an `Account`.
impl std::fmt::Debug for ChosenAccount<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ChosenAccount {
            id,
            number,
            kind,
            side: Side::Credit(ref holder) | Side::Debit(ref holder),
        } = *self;
        let Holder { last, first, city, state, zip, opened, cents, branch, clerk } = *holder;
        Account { id, number, kind, last, first, city, state, zip, opened, cents, branch, clerk }
            .fmt(formatter)
    }
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 120)]
pub struct HostAccount<'a> {
    #[flatfile(pic = "9(10)")]
    id: u64,
    #[flatfile(pic = "S9(13) COMP-3")]
    number: i64,
    #[flatfile(pic = "X(2)")]
    kind: &'a str,
    #[flatfile(pic = "X(20)")]
    last: &'a str,
    #[flatfile(pic = "X(15)")]
    first: &'a str,
    #[flatfile(pic = "X(18)")]
    city: &'a str,
    #[flatfile(pic = "X(2)")]
    state: &'a str,
    #[flatfile(pic = "9(5)")]
    zip: u32,
    #[flatfile(pic = "9(8)")]
    opened: u32,
    #[flatfile(pic = "S9(13) COMP-3")]
    cents: i64,
    #[flatfile(pic = "S9(7) COMP-3")]
    branch: i32,
    #[flatfile(pic = "X(22)")]
    clerk: &'a str,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "D")]
pub struct Detail<'a> {
    #[flatfile(flatten)]
    pub account: Account<'a>,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, pad = '0', order = "Header Detail* Trailer")]
pub enum Statement<'a> {
    #[flatfile(tag = "H")]
    Header {
        #[flatfile(width = 8)]
        date: u32,
    },
    #[flatfile(pad = ' ')]
    Detail(Detail<'a>),
    #[flatfile(tag = "T", totals(rows = count(Detail), cents = sum(Detail.account.cents)))]
    Trailer {
        #[flatfile(width = 10)]
        rows: u64,
        #[flatfile(width = 18)]
        cents: i64,
    },
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "P")]
pub struct Posting<'a> {
    #[flatfile(pic = "9(9)")]
    line: u32,
    #[flatfile(pic = "9(7)")]
    lot: u32,
    #[flatfile(pic = "9(5)")]
    number: u32,
    #[flatfile(flatten)]
    account: Account<'a>,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "H")]
pub struct LotHeader {
    #[flatfile(pic = "9(7)")]
    lot: u32,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "T")]
pub struct LotTrailer {
    #[flatfile(pic = "9(7)")]
    lot: u32,
    #[flatfile(pic = "9(5)")]
    rows: u32,
    #[flatfile(width = 18, pad = '0')]
    cents: i64,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, order = "(Header Posting* Trailer)*")]
pub enum Lots<'a> {
    #[flatfile(totals(lot = count(Header since start)))]
    Header(LotHeader),
    #[flatfile(totals(
        line = count(* since start),
        lot = Header.lot,
        number = count(Posting since Header),
    ))]
    Posting(Posting<'a>),
    #[flatfile(totals(lot = Header.lot, rows = count(Posting), cents = sum(Posting.account.cents)))]
    Trailer(LotTrailer),
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed)]
pub enum BareLots<'a> {
    Header(LotHeader),
    Posting(Posting<'a>),
    Trailer(LotTrailer),
}

#[derive(FlatFile, Debug)]
#[flatfile(header)]
pub struct Three<'a> {
    pub c150: u32,
    pub c7: f64,
    pub c98: &'a str,
}
