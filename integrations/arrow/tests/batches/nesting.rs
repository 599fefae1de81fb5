//! Structs, lists, enums and choices.

use crate::support::{rows, types};
use arrow::array::{Array, AsArray};
use flatfile::FlatFile;
use flatfile_arrow::Batches;

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Point {
    #[flatfile(width = 1)]
    x: u8,
    #[flatfile(width = 1)]
    y: Option<u8>,
}

#[test]
fn arrays_and_vecs_are_lists_at_any_depth() {
    #[derive(FlatFile)]
    struct Row {
        grid: [[u8; 2]; 2],
        #[flatfile(flatten, prefix = "p")]
        corners: [Point; 2],
        n: u8,
        #[flatfile(flatten, count = n, max = 2)]
        path: Vec<Point>,
        #[flatfile(separator = ';', null = "-")]
        tags: Option<Vec<i16>>,
        last: Vec<[Option<bool>; 2]>,
    }

    let point = "[{x: UInt8, y: UInt8?}]";
    let expected = [
        "grid: [[UInt8]]",
        &format!("corners: {point}"),
        "n: UInt8",
        &format!("path: {point}"),
        "tags: [Int16]?",
        "last: [[Boolean?]]",
    ];
    assert_eq!(types::<Row>(), expected);
    assert_eq!(
        rows::<Row>("1,2,3,4,5,6,7,,1,8,9,10;-11,t,,f,f\n4,3,2,1,0,,1,2,0,-\n"),
        [
            "[[1, 2], [3, 4]]|[{x: 5, y: 6}, {x: 7, y: ∅}]|1|[{x: 8, y: 9}]|[10, -11]|[[true, ∅], [false, false]]",
            "[[4, 3], [2, 1]]|[{x: 0, y: ∅}, {x: 1, y: 2}]|0|[]|∅|[]",
        ]
    );
}

#[test]
fn unclaimed_and_repeated_columns_are_lists() {
    #[derive(FlatFile)]
    #[flatfile(header)]
    struct Row {
        #[flatfile(repeated)]
        n: Vec<u8>,
        #[flatfile(rest)]
        others: Vec<(String, String)>,
    }

    assert_eq!(types::<Row>(), ["n: [UInt8]", "others: [{name: Utf8, value: Utf8}]"]);
    assert_eq!(rows::<Row>("n,a,n\n1,x,2\n"), ["[1, 2]|[{name: a, value: x}]"]);
}

#[derive(FlatFile)]
enum Line {
    #[flatfile(tag = "H")]
    Head {
        sizes: [u8; 2],
        #[flatfile(flatten)]
        origin: Point,
    },
    #[flatfile(tag = "P")]
    Point(Point),
    #[flatfile(tag = "E")]
    End,
}

const LINES: &str = "P,1,2\nE\nH,3,4,5,6\nP,7,\nE\n";

#[test]
fn an_enum_is_a_name_and_a_struct_for_each_variant() {
    let head = "Head: {sizes: [UInt8]?, origin: {x: UInt8?, y: UInt8?}?}?";
    assert_eq!(types::<Line>(), ["variant: Utf8", head, "Point: {x: UInt8?, y: UInt8?}?"]);
    let expected = [
        "Point|∅|{x: 1, y: 2}",
        "End|∅|∅",
        "Head|{sizes: [3, 4], origin: {x: 5, y: 6}}|∅",
        "Point|∅|{x: 7, y: ∅}",
        "End|∅|∅",
    ];
    assert_eq!(rows::<Line>(LINES), expected);
}

#[test]
fn every_field_of_a_null_struct_is_null() {
    let batch = Batches::new(Line::reader(LINES.as_bytes())).next().unwrap().unwrap();
    let origin = batch["Head"].as_struct().column_by_name("origin").unwrap().as_struct();
    let x = origin.column_by_name("x").unwrap();
    assert_eq!(
        Vec::from_iter((0..5).map(|row| x.is_valid(row))),
        [false, false, true, false, false]
    );
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Event {
    #[flatfile(width = 1)]
    kind: String,
    #[flatfile(flatten, by = kind, reserve)]
    body: Body,
    #[flatfile(width = 2)]
    code: String,
    #[flatfile(flatten, redefines = code)]
    as_point: Option<Point>,
    #[flatfile(width = 1, redefines = code)]
    as_digits: Option<[u8; 2]>,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
enum Body {
    #[flatfile(when = "P")]
    Point(Point),
    #[flatfile(when = "N")]
    Name {
        #[flatfile(width = 2)]
        name: String,
    },
    #[flatfile(other)]
    Unknown(Vec<u8>),
}

#[test]
fn choices_and_views_are_nullable() {
    let body = "body: {variant: Utf8, Point: {x: UInt8?, y: UInt8?}?, Name: {name: Utf8?}?, Unknown: Binary?}";
    assert_eq!(
        types::<Event>(),
        [
            "kind: Utf8",
            body,
            "code: Utf8",
            "as_point: {x: UInt8?, y: UInt8?}?",
            "as_digits: [UInt8]?"
        ]
    );
    let expected = [
        "N|{variant: Name, Point: ∅, Name: {name: Al}, Unknown: ∅}|ab|∅|∅",
        "?|{variant: Unknown, Point: ∅, Name: ∅, Unknown: 7879}|12|{x: 1, y: 2}|[1, 2]",
        "P|{variant: Point, Point: {x: 3, y: 4}, Name: ∅, Unknown: ∅}|cd|∅|∅",
    ];
    assert_eq!(rows::<Event>("NAlab\n?xy12\nP34cd\n"), expected);
}

#[test]
fn choices_in_lists_in_variants_stay_in_step() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    enum Outer {
        #[flatfile(tag = "A")]
        Events {
            #[flatfile(flatten)]
            events: [Event; 2],
        },
        #[flatfile(tag = "B")]
        One(Event),
    }

    let name = "{kind: N, body: {variant: Name, Point: ∅, Name: {name: Al}, Unknown: ∅}, code: ab, as_point: ∅, as_digits: ∅}";
    let point = "{kind: P, body: {variant: Point, Point: {x: 3, y: 4}, Name: ∅, Unknown: ∅}, code: 56, as_point: {x: 5, y: 6}, as_digits: [5, 6]}";
    let expected = [
        format!("One|∅|{name}"),
        format!("Events|{{events: [{point}, {name}]}}|∅"),
        format!("One|∅|{point}"),
    ];
    assert_eq!(rows::<Outer>("BNAlab\nAP3456NAlab\nBP3456\n"), expected);
}

#[test]
fn any_choice_of_nested_columns_has_the_values_of_the_whole() {
    let file = "NAlab\n?xy12\nP34cd\n".as_bytes();
    let whole = Batches::new(Event::reader(file)).next().unwrap().unwrap();
    for wanted in 0..32 {
        let indices = Vec::from_iter((0..5).rev().filter(|index| wanted >> index & 1 == 1));
        let expected = whole.project(&indices).unwrap();
        let names = expected.schema_ref().fields().iter().map(|field| field.name());
        let mut batches = Batches::new(Event::reader(file)).with_columns(names).unwrap();
        assert_eq!(batches.next().unwrap().unwrap(), expected);
    }
}
