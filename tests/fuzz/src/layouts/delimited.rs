//! The delimited layouts.

use super::fixed::Body;
use crate::layout::Layout;
use crate::reading::by_groups;
use crate::{Margins, Subject};
use flatfile::{FlatFile, Group};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use rust_decimal::Decimal;
use std::net::Ipv4Addr;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(null = "*")]
struct Plain(Option<String>, String, Option<i64>, u32, Decimal);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(missing_columns = "null", extra_columns = "warn", comment = '#', multiline = false)]
struct Values(
    Option<f64>,
    Option<u8>,
    Option<Date>,
    Option<DateTime>,
    Option<char>,
    Option<f32>,
    Option<bool>,
    Option<i128>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header, trim, escape_formulas, rename_all = "UPPERCASE", write_terminator = "\r\n")]
struct Named {
    #[flatfile(alias = "name")]
    a: String,
    #[flatfile(default, thousands = '.', decimal = ',', currency = "€", sign = "parentheses")]
    b: Decimal,
    #[flatfile(flatten, prefix = "in_")]
    item: Item,
    #[flatfile(rest)]
    rest: Vec<(String, String)>,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(escape = '\\', escape_sequences, null = "\\N", trailing_delimiter, keep_empty_rows)]
struct Dump(Option<String>, Vec<Option<String>>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(merge_delimiters, wrapped_lines = 1, page(records = 2, header = 1, footer = 1))]
#[flatfile(keep_escapes, escape = '\\', escape_escape = '^', quote_escape = '!')]
struct Printout(String, Vec<u8>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(delimiter = ';', extra_columns = "ignore", missing_columns = "default")]
struct Notations(
    #[flatfile(suffix = " kg", sign = ["parentheses", "always"])] i32,
    #[flatfile(percent, decimals = 1)] Decimal,
    #[flatfile(thousands = ',', grouping = "indian", sign = "trailing")] i64,
    #[flatfile(sign(negative = " DR", positive = " CR"), currency = "$")] Decimal,
    #[flatfile(sign(negative = "neg ", leading), scale = 2)] Decimal,
    #[flatfile(percent, decimal = ',')] f64,
    #[flatfile(true_value = "J", false_value = "N")] bool,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(delimiter = '|', missing_columns = "null", null = ["NA", ""], quoted_null)]
struct Dates(
    #[flatfile(format = ["%d.%m.%y", "%1C%y%j"], first_year = 1930)] Option<Date>,
    #[flatfile(format = "%a %e %B %Y", locale = "de_DE")] Option<Date>,
    #[flatfile(format = "%F %T%.f", lenient_dates)] Option<DateTime>,
    #[flatfile(format = "%-I:%M %p")] Option<Time>,
    #[flatfile(epoch = "excel")] Option<DateTime>,
    #[flatfile(epoch = "millis")] Option<Timestamp>,
    #[flatfile(epoch = "seconds")] Option<Date>,
    #[flatfile(epoch = "nanos")] Option<Time>,
    Option<Timestamp>,
);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(delimiter = blanks, header = "comment", comment = '#', footer_from = "END", null = "-")]
struct Table {
    id: Option<u16>,
    name: String,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header, skip_until = "code", deny_unknown_columns, loose_quotes, bom, file_end = "")]
struct Sheet {
    #[flatfile(text_formulas, charset = "A-Z0-9 \"=,-")]
    code: String,
    #[flatfile(separator = '/')]
    sizes: Vec<u8>,
    #[flatfile(repeated)]
    tag: [String; 2],
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(delimiter = ["::", "|"], escape = '\\', escape_only_delimiters, strict)]
#[flatfile(terminator = "\r\n", other_line_ends = "text", file_end = "\r\n\x1A")]
#[flatfile(header = "ignore", skip_after_header = 1, footer_rows = 1)]
struct Log {
    #[flatfile(with = flatfile::via_str, quote_style = "always")]
    host: Ipv4Addr,
    #[flatfile(rest)]
    message: String,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(missing_columns = "pad", missing_pad = '?', literal(start = 2, value = "="))]
#[flatfile(skip_rows = 1, quote = false, terminator = 0x1E, validate = Numbered::check)]
struct Numbered {
    key: char,
    #[flatfile(column = 4, validate = is_short)]
    text: String,
    #[flatfile(row_number)]
    row: u64,
    #[flatfile(line_number)]
    line: u64,
    #[flatfile(skip)]
    unread: u8,
}

impl Numbered {
    fn check(&self) -> Result<(), &'static str> {
        if self.text.starts_with(self.key) { Err("the text repeats the key") } else { Ok(()) }
    }
}

fn is_short(text: &impl AsRef<str>) -> Result<(), &'static str> {
    if text.as_ref().len() < 9 { Ok(()) } else { Err("the text is long") }
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(missing_columns = "discard", skip_bytes = 3, footer_bytes = 2)]
struct Chosen {
    kind: String,
    #[flatfile(flatten, by = kind)]
    body: Body,
    count: u8,
    #[flatfile(count = count, min = 1, max = 3)]
    items: Vec<i16>,
}

#[derive(FlatFile, Debug, PartialEq)]
pub struct Head {
    pub account: String,
}

#[derive(FlatFile, Debug, PartialEq)]
pub struct Item {
    pub amount: Decimal,
}

#[derive(FlatFile, Debug, Default, PartialEq)]
pub struct Tail {
    account: String,
    rows: u8,
    sum: Decimal,
    hash: u32,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(order = "(Head Item* Tail | Note)+")]
pub enum Line {
    #[flatfile(tag = "H")]
    Head(Head),
    #[flatfile(tag = "I")]
    Item(Item),
    #[flatfile(tag = "T", totals(
        account = Head.account,
        rows = count(Item),
        sum = abs(sum(Item.amount since Head)),
        hash = div_ceil(count(* since start) * 3, 2) % 7,
    ))]
    Tail(Tail),
    #[flatfile(other)]
    Note { text: String },
}

#[derive(Group, Debug, PartialEq)]
#[flatfile(of = Line)]
pub struct Batch {
    pub head: Head,
    pub items: Vec<Item>,
    pub tail: Tail,
}

pub fn all() -> Vec<Box<dyn Subject>> {
    let none = Margins::default();
    let dates = b"31.01.24|Mi 31 Januar 2024|2024-01-32 25:00:00.5|1:05 PM|45322.75|1500|86400|7|\
                  2024-01-31T12:00:00+01:00\n124031|NA\n";
    let batches = Layout::<Line>::new(b"H,a\nI,1.5\nI,-4\nT,a,2,2.5,6\nnote\nH,b\nT,b,0,0,4\n");
    vec![
        Box::new(Layout::<Plain>::new(
            b"a,\"b,\"\"c\",-7,1,0.5\n*,d,*,20,12\ne,f,3,456,-1.25\ng,h,4,7,0\ni,j,5,8,9\n",
        )),
        Box::new(Layout::<Values>::new(
            b"# note\n1e3,7,2024-01-31,2024-01-31T12:00:00,c,-0.25,yes,1.041E+03\n2.5\n",
        )),
        Box::new(Layout::<Named>::new(
            "name;b;in_amount;c\n'=a ;(€1.234,5);2;x\nd;;3;y\n".as_bytes(),
        )),
        Box::new(Layout::<Dump>::new(b"a\\tb,\\N,c\\,d,\ne,\n")),
        Box::new(Layout::<Printout>::new(b"top\n\"a!\"\",,\nb\nc,\nd\\,\nend\n").read_only()),
        Box::new(Layout::<Notations>::new(b"(5 kg);12.5%;12,34,567-;$3.5 DR;neg 125;0,5%;J\n7\n")),
        Box::new(Layout::<Dates>::new(dates)),
        Box::new(
            Layout::<Table>::new(b"# id name\n 1  a\n-\t\"b c\"\nEND\n")
                .within(Margins { last_lines: &["END"], ..none }),
        ),
        Box::new(Layout::<Sheet>::new(
            b"title\ncode,sizes,tag,tag\n=\"007\",1/2,\"a\"b\",c\nB,,d,e",
        )),
        Box::new(
            Layout::<Log>::new(b"host::message\r\n--\r\n0.0.0.1::a|b\r\n0.0.0.2|c\nd\r\nend\r\n")
                .within(Margins { first_lines: &["--"], last_lines: &["end"], ..none }),
        ),
        Box::new(Layout::<Numbered>::new(b"top\x1Ea,=,,b\x1Ec,=\x1E").read_only()),
        Box::new(Layout::<Chosen>::new(b"<<<C,Ann,,1,5\n3,,42,2,6,7\n>>").within(Margins {
            first_bytes: b"<<<",
            last_bytes: b">>",
            ..none
        })),
        Box::new(Layout { groups: Some(by_groups::<Batch>), ..batches }),
    ]
}
