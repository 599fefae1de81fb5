//! The fixed-width layouts.

use crate::layout::Layout;
use crate::{Margins, Subject};
use flatfile::{Field, FlatFile};
use jiff::civil::Date;
use rust_decimal::Decimal;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, line_sequential, gap = 1)]
struct Text(
    #[flatfile(width = 4)] Option<String>,
    #[flatfile(width = 5, pad = '0')] Option<i32>,
    #[flatfile(width = 4, align = "right", null_char = '*')] Option<String>,
    #[flatfile(width = 5, scale = 2)] Option<Decimal>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, header, comment = '#', footer_from = "END", extra_columns = "warn")]
#[flatfile(missing_columns = "default", filler_pad = '.')]
struct Report {
    #[flatfile(width = 4, truncate, pad = ['_', ' '], charset = "a-z")]
    name: String,
    #[flatfile(start = 6, width = 7, sign(negative = "DR", positive = "CR"), thousands = ',')]
    sum: i32,
    #[flatfile(width = 3, null_char = '-', repeat_null, trim = false, filler_after = 1)]
    note: Option<String>,
    #[flatfile(width = 1)]
    flag: bool,
    #[flatfile(width = 5, separator = '/')]
    list: Vec<u16>,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, encoding = "ibm939")]
struct Shifted(
    #[flatfile(width = 6)] String,
    #[flatfile(width = 4, shift_state = "out")] Option<String>,
    #[flatfile(width = 2, shift_state = "in", filler_before = 1)] String,
    #[flatfile(pic = "G(1)")] String,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, encoding = "ibm037")]
struct Stored(
    #[flatfile(pic = "S9(3)V9 COMP-3", null_char = [0x40, 0x00])] Option<Decimal>,
    #[flatfile(pic = "S9(4) COMP-5")] i16,
    #[flatfile(pic = "S9V9 SIGN LEADING SEPARATE")] Option<Decimal>,
    #[flatfile(pic = "S99PP")] Option<i32>,
    #[flatfile(pic = "9(7) COMP-3", format = "%1C%y%m%d", null = "0")] Option<Date>,
    #[flatfile(width = 2)] String,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, compiler = "gnucobol", terminator = "", keep_empty_rows)]
#[flatfile(skip_bytes = 2, footer_bytes = 3)]
struct GnuCobol(
    #[flatfile(pic = "S99 SIGN LEADING")] i8,
    #[flatfile(pic = "S99 COMP")] i8,
    #[flatfile(pic = "9(5) COMP-X")] u32,
    #[flatfile(pic = "9(4) COMP-6")] u16,
    #[flatfile(pic = "N(2) NATIONAL")] String,
    #[flatfile(pic = "COMP-2")] f64,
    #[flatfile(pic = "9(3)", align = "left")] u16,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, gap = 1, missing_columns = "null")]
struct Edited(
    #[flatfile(pic = "ZZZ")] u16,
    #[flatfile(pic = "$$,$$9.99CR", currency = "#")] Option<Decimal>,
    #[flatfile(pic = "**.**9,9- DECIMAL-POINT IS COMMA")] Option<Decimal>,
    #[flatfile(pic = "+++9")] Option<i16>,
    #[flatfile(pic = "99/99B0 BLANK WHEN ZERO")] Option<u16>,
    #[flatfile(pic = "XX/XB0")] Option<String>,
    #[flatfile(pic = "X(2) JUSTIFIED")] Option<String>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, terminator = "", unit = "chars")]
struct Counted {
    #[flatfile(width = 1)]
    count: u8,
    #[flatfile(width = 2, count = count, max = 5)]
    items: Vec<Option<String>>,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, rdw, bdw)]
enum Described {
    #[flatfile(tag = "A")]
    Floats {
        #[flatfile(pic = "COMP-1")]
        number: f64,
        #[flatfile(width = 2)]
        raw: Vec<u8>,
    },
    #[flatfile(tag = "B")]
    Counted(Counted),
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, record_gap = 1, compiler = "microfocus", ieee_floats)]
enum Uneven {
    #[flatfile(tag = "1")]
    Short,
    #[flatfile(tag = "11")]
    Long {
        #[flatfile(pic = "9(5) COMP-5")]
        number: u32,
    },
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
pub(super) enum Body {
    #[flatfile(when = "C")]
    Customer {
        #[flatfile(pic = "X(4)")]
        name: String,
    },
    #[flatfile(when = ["A", "1"..="5"])]
    Account {
        #[flatfile(pic = "9(3)")]
        balance: u16,
    },
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Key {
    #[flatfile(pic = "X")]
    kind: String,
    #[flatfile(pic = "9")]
    count: u8,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
enum Rest {
    #[flatfile(when = 0)]
    Nothing,
    #[flatfile(when = 1..=2)]
    Table {
        #[flatfile(pic = "9", count = super.key.count, max = 2, reserve)]
        digits: Vec<u8>,
    },
    #[flatfile(other)]
    Unknown(Vec<u8>),
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, rdw(little_endian, excludes_header))]
struct Redefined {
    #[flatfile(flatten)]
    key: Key,
    #[flatfile(flatten, by = key.kind)]
    body: Body,
    #[flatfile(pic = "X(2)")]
    code: String,
    #[flatfile(flatten, redefines = code)]
    parts: Option<Key>,
    #[flatfile(pic = "99", redefines = code)]
    number: Option<u8>,
    #[flatfile(flatten, by = key.count)]
    rest: Rest,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, record_length = 14)]
struct Tables {
    #[flatfile(flatten)]
    key: Key,
    #[flatfile(flatten, count = key.count, min = 1, max = 2)]
    keys: Vec<Key>,
    #[flatfile(width = 1, min = 2, max = 2)]
    pair: Vec<char>,
    #[flatfile(flatten, by = key.kind, reserve)]
    body: Body,
}

#[derive(Field, Debug, PartialEq)]
enum Kind {
    E,
    T,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, strict, by = kind, record_length = 6, block(records = 4, fill = '9'))]
enum Blocked {
    #[flatfile(when = "E")]
    Entry {
        #[flatfile(width = 1)]
        kind: Kind,
        #[flatfile(width = 5, pad = '0')]
        cents: i32,
    },
    #[flatfile(when = "T", totals(cents = sum(Entry.cents) - count(Entry)))]
    Total {
        #[flatfile(width = 1)]
        kind: Kind,
        #[flatfile(width = 5)]
        cents: i32,
    },
}

pub fn all() -> Vec<Box<dyn Subject>> {
    let none = Margins::default();
    let compiled = b"<<q2\xFE\0\0\x07\x12\x34\0a\x65\xE5\0\0\0\0\0\0\xE0\x3F42 >>>";
    vec![
        Box::new(Layout::<Text>::new(b"ab   -0007   cd   125\nef   00001 *   \ngh\n")),
        Box::new(
            Layout::<Report>::new(b"names\n# note\nab__.1,234DR---.11/2  \ncd  \nEND\n")
                .within(Margins { last_lines: &["END"], ..none }),
        ),
        Box::new(Layout::<Shifted>::new(
            b"\x81\x0E\x45\x62\x0F\x40\x45\x62\x45\x66\x40\x81\x82\x45\x66\x25",
        )),
        Box::new(Layout::<Stored>::new(
            b"\x01\x23\x4D\xFF\x25\x60\xF1\xF5\xF1\xC2\x12\x40\x13\x1F\x81\x82\x25",
        )),
        Box::new(Layout::<GnuCobol>::new(compiled).within(Margins {
            first_bytes: b"<<",
            last_bytes: b">>>",
            ..none
        })),
        Box::new(Layout::<Edited>::new(b"  7 #1,234.50CR *1.234,5-  -12 12/34 0 ab/c 0  d\n 12\n")),
        Box::new(Layout::<Counted>::new("2aé  01cd".as_bytes())),
        Box::new(Layout::<Described>::new(b"\0\x17\0\0\0\x0B\0\0A\x40\x80\0\0ab\0\x08\0\0B1cd")),
        Box::new(Layout::<Uneven>::new(b"11\x07\0\0\n1\n")),
        Box::new(Layout::<Redefined>::new(b"\0\0\x0A\0C2Ann 1234\0\0\x0B\0A7042 x-raw")),
        Box::new(Layout::<Tables>::new(b"C1a1xyAnn     \n32a1b2xy042   \n")),
        Box::new(Layout::<Blocked>::new(b"E00040\nE-0003\nT   35\n999999\n")),
    ]
}
