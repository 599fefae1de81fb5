//! Choices, views and tables inside one another.

use crate::support::{assert_both_ways, assert_mentions, outcomes, read, read_error, write_error};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
pub enum Amount {
    #[flatfile(when = "N")]
    Number {
        #[flatfile(width = 3)]
        number: u16,
    },
    #[flatfile(when = "T")]
    Text {
        #[flatfile(width = 2)]
        text: String,
    },
}

fn number(number: u16) -> Amount {
    Amount::Number { number }
}

fn text(text: &str) -> Amount {
    Amount::Text { text: text.into() }
}

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
pub struct Item {
    #[flatfile(width = 1)]
    sort: char,
    #[flatfile(flatten, by = sort)]
    amount: Amount,
}

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
pub struct Halves(
    #[flatfile(width = 1)] [u8; 2],
    #[flatfile(width = 1, redefines = 0)] Option<char>,
);

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
pub enum Body {
    #[flatfile(when = 1)]
    Plain {
        #[flatfile(flatten, by = super.sort)]
        amount: Amount,
        #[flatfile(width = 2)]
        code: String,
        #[flatfile(flatten, redefines = code)]
        halves: Option<Halves>,
    },
    #[flatfile(when = 2)]
    List {
        #[flatfile(flatten, count = super.n, max = 3)]
        items: Vec<Item>,
    },
}

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
pub struct Deep {
    #[flatfile(width = 1)]
    n: u8,
    #[flatfile(width = 1, count = n, max = 3)]
    marks: Vec<char>,
    #[flatfile(width = 1)]
    kind: u8,
    #[flatfile(width = 1)]
    sort: char,
    #[flatfile(flatten, by = kind)]
    body: Body,
    #[flatfile(width = 1)]
    end: char,
}

pub fn deep_records() -> [Deep; 4] {
    let deep = |marks: &str, kind, sort, body| Deep {
        n: marks.len() as u8,
        marks: marks.chars().collect(),
        kind,
        sort,
        body,
        end: '.',
    };
    let halves = Some(Halves([4, 2], Some('4')));
    let items = vec![Item { sort: 'T', amount: text("ab") }, Item { sort: 'N', amount: number(5) }];
    [
        deep("x", 1, 'N', Body::Plain { amount: number(7), code: "42".into(), halves }),
        deep("", 1, 'T', Body::Plain { amount: text("q"), code: "4x".into(), halves: None }),
        deep("yz", 2, '-', Body::List { items }),
        deep("", 2, '-', Body::List { items: vec![] }),
    ]
}

#[test]
fn choices_nest_and_shift_with_a_table() {
    let file = "1x1N  742       .\n01Tq  4x       .\n2yz2-Tab N  5    .\n02-            .\n";
    assert_both_ways(&deep_records(), file);
    let outcomes = outcomes::<Deep>("2yz2-Tab ?  5    .\n1x3N  742       .\n02-            .\n");
    let [Err(inner), Err(outer), Ok(_)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_mentions(inner, &["sort_2", "\"?\"", "offset 9"]);
    assert_mentions(outer, &["kind", "\"3\"", "offset 21"]);
    let [mut wrong, ..] = deep_records();
    wrong.sort = 'T';
    assert_mentions(&write_error(wrong), &["`sort`", "chooses `Text`", "`Number`"]);
}

#[test]
fn a_reused_record_keeps_nothing_of_its_last_variant() {
    let records = deep_records();
    let file = flatfile::to_vec(&records).unwrap().repeat(2);
    let (mut reader, mut record) = (Deep::reader(&file[..]), records[2].clone());
    for expected in records.iter().chain(&records) {
        assert!(reader.read_into(&mut record).unwrap());
        assert_eq!(&record, expected);
    }
}

#[test]
fn threads_read_the_same_records() {
    let file = flatfile::to_vec(&deep_records()).unwrap().repeat(3000);
    let records = Deep::reader(&file[..]).par_map(|record| record).map(Result::unwrap);
    assert!(records.eq(deep_records().into_iter().cycle().take(12000)));
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Slot(#[flatfile(flatten, by = super.super.0)] Amount);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Shelf(#[flatfile(flatten)] [Slot; 2]);

#[test]
fn a_path_climbs_through_arrays_to_the_last_choice_of_a_record() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Store(#[flatfile(width = 1)] char, #[flatfile(flatten)] Shelf);
    let stores = [
        Store('T', Shelf([Slot(text("a")), Slot(text("bc"))])),
        Store('N', Shelf([Slot(number(1)), Slot(number(234))])),
    ];
    assert_both_ways(&stores, "Ta  bc \nN  1234\n");
}

#[test]
fn gaps_part_the_columns_of_a_variant() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    enum Shape {
        #[flatfile(when = 1)]
        Circle {
            #[flatfile(width = 2)]
            radius: u8,
        },
        #[flatfile(when = 2)]
        Oblong {
            #[flatfile(width = 2)]
            sides: [u8; 2],
        },
        #[flatfile(when = 3)]
        Point,
        #[flatfile(other)]
        Unknown(Vec<u8>),
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, gap = 1, strict)]
    struct Spaced(
        #[flatfile(width = 1)] u8,
        #[flatfile(flatten, by = 0)] Shape,
        #[flatfile(width = 1)] char,
    );
    let records = [
        Spaced(1, Shape::Circle { radius: 10 }, '.'),
        Spaced(2, Shape::Oblong { sides: [11, 12] }, '.'),
        Spaced(3, Shape::Point, '.'),
        Spaced(4, Shape::Unknown(b"abcde".into()), '.'),
    ];
    assert_both_ways(&records, "1 10    .\n2 11 12 .\n3       .\n4 abcde .\n");
}

#[test]
fn a_view_counts_characters_as_its_record_does() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Parts(#[flatfile(width = 2)] String, #[flatfile(width = 1)] u8);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, unit = "chars", line_sequential)]
    struct Wide(
        #[flatfile(width = 2)] String,
        #[flatfile(flatten)] Item,
        #[flatfile(width = 3)] String,
        #[flatfile(flatten, redefines = 2)] Option<Parts>,
    );
    let wide = |code: &str, parts| {
        Wide("éé".into(), Item { sort: 'T', amount: text("日本") }, code.into(), parts)
    };
    let records = [wide("äö7", Some(Parts("äö".into(), 7))), wide("äö", None), wide("", None)];
    assert_both_ways(&records, "ééT日本 äö7\nééT日本 äö \nééT日本    \n");
    assert_eq!(read::<Wide>("ééT日本 äö7\nééT日本 äö\nééT日本\n"), records);
}

#[test]
fn views_read_raw_bytes_in_each_item_of_a_table() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Area(
        #[flatfile(width = 2)] Vec<u8>,
        #[flatfile(pic = "S9(3) COMP-3", redefines = 0)] Option<i16>,
        #[flatfile(pic = "XX", redefines = 0)] Option<String>,
    );
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, rdw, encoding = "shift_jis")]
    struct Areas(#[flatfile(width = 1)] u8, #[flatfile(flatten, count = 0, max = 3)] Vec<Area>);
    let areas = vec![
        Area(vec![0x99, 0x3D], Some(-993), None),
        Area(vec![0x93, 0xFA], None, Some("日".into())),
        Area(vec![0x41, 0x93], None, None),
    ];
    assert_both_ways(&[Areas(3, areas)], b"\0\x0B\0\x003\x99\x3D\x93\xFA\x41\x93");
    let wrong = Areas(1, vec![Area(vec![0x99, 0x3D], Some(993), None)]);
    assert_mentions(&write_error(wrong), &["disagrees"]);
}

#[test]
fn variants_and_views_borrow_and_take_parameters() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    enum Lent<'a, T> {
        #[flatfile(when = "T")]
        Text {
            #[flatfile(width = 3)]
            text: &'a str,
            #[flatfile(width = 1, redefines = text)]
            initial: Option<&'a str>,
        },
        #[flatfile(when = "V")]
        Value {
            #[flatfile(width = 2)]
            value: T,
        },
        #[flatfile(other)]
        Unknown(&'a [u8]),
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "latin1")]
    struct Row<'a>(#[flatfile(width = 1)] &'a str, #[flatfile(flatten, by = 0)] Lent<'a, i8>);
    let rows = [
        Row("T", Lent::Text { text: "été", initial: Some("é") }),
        Row("V", Lent::Value { value: -1 }),
        Row("é", Lent::Unknown(b"\xFF")),
    ];
    let file = b"T\xE9t\xE9\nV-1\n\xE9\xFF\n";
    assert_eq!(flatfile::to_vec(&rows).unwrap(), file);
    let mut reader = Row::reader(&file[..]);
    for row in rows {
        assert_eq!(reader.read().unwrap(), Some(row));
    }
}

#[test]
fn a_delimited_file_has_the_columns_of_each_item() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Listed(u8, #[flatfile(flatten, count = 0, max = 2)] Vec<Item>, char);
    let items =
        || vec![Item { sort: 'T', amount: text("") }, Item { sort: 'N', amount: number(5) }];
    assert_both_ways(&[Listed(2, items(), '.'), Listed(0, vec![], '.')], "2,T,,,N,5,,.\n0,.\n");
    assert_mentions(&read_error::<Listed>("1,T,4,a,.\n"), &["\"4\"", "not chosen"]);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, null = "NA")]
    struct Named {
        #[flatfile(flatten)]
        items: [Item; 2],
    }
    let file = "sort_1,number_1,text_1,sort_2,number_2,text_2\nT,,,N,5,\n";
    assert_both_ways(&[Named { items: items().try_into().unwrap() }], file);
}

#[test]
fn an_outer_gap_cannot_push_a_view_beyond_its_field() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, gap = 1)]
    struct Spaced(#[flatfile(flatten)] Deep);
    let error = Spaced::options().reader(&b""[..]).err().unwrap();
    assert_mentions(&error, &["`gap`", "`halves`", "wider"]);
}
