//! Flattened structs, arrays, repeated groups and trailing `Vec`s.

use super::{Plain, assert_bad, assert_reads, assert_spelled, decimal};
use crate::support::{assert_both_ways, assert_mentions, assert_refused, read, read_error};
use flatfile::FlatFile;
use rust_decimal::Decimal;

#[derive(FlatFile, Clone, Debug, Default, PartialEq)]
struct Point<T = i32> {
    x: T,
    y: T,
}

fn point<T>(x: T, y: T) -> Point<T> {
    Point { x, y }
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(fixed)]
struct Pair(#[flatfile(width = 1)] char, #[flatfile(width = 1)] u8);

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(header)]
struct Place<G> {
    id: u8,
    #[flatfile(flatten)]
    at: G,
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(header)]
struct Series<V> {
    id: u8,
    value: V,
}

#[test]
fn a_flattened_struct_lends_its_columns() {
    let places = [Place { id: 1, at: point(2, 3) }, Place { id: 4, at: point(5, 6) }];
    assert_both_ways(&places, "id,x,y\n1,2,3\n4,5,6\n");
    assert_eq!(read::<Place<Point>>("Y;other;ID;X\n3;?;1;2\n6;?;4;5\n"), places);
    let text = Place { id: 1, at: point(String::from("007"), "true".into()) };
    assert_both_ways(&[text], "id,x,y\n1,007,true\n");
}

#[test]
fn a_prefix_names_the_columns_of_each_level() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Line {
        #[flatfile(flatten, prefix = "from_")]
        from: Point,
        #[flatfile(flatten, prefix = "to_")]
        to: Box<Point>,
    }
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(header)]
    struct Road(#[flatfile(flatten, prefix = "road_")] Line);

    let header = "road_from_x,road_from_y,road_to_x,road_to_y";
    let road = Road(Line { from: point(1, 2), to: Box::new(point(3, 4)) });
    assert_both_ways(&[road], format!("{header}\n1,2,3,4\n"));
    assert_eq!(read_error::<Road>(format!("{header}\n1,2,x,4\n")).field(), Some("road_to_x"));
}

#[test]
fn a_row_may_hold_several_records() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Pairs(#[flatfile(flatten)] [Pair; 2]);

    let pairs = Pairs([Pair('a', 1), Pair('b', 2)]);
    assert_spelled(pairs.clone(), "a1b2");
    let rest = Pairs::options().skip_rows(1).reader(&b"y8z9\na1b2\n"[..]).unwrap();
    assert_eq!(rest.collect::<Result<Vec<_>, _>>().unwrap(), [pairs]);
}

#[test]
fn fixed_structs_are_placed_within_one_another() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed)]
    #[rustfmt::skip]
    struct Inner(#[flatfile(start = 2, width = 2)] [u8; 2], #[flatfile(flatten)] Pair);
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed, record_length = 17)]
    #[rustfmt::skip]
    struct Outer(#[flatfile(width = 1)] u8, #[flatfile(flatten, start = 3)] [Inner; 2], #[flatfile(width = 1)] u8);

    let inners = [Inner([1, 22], Pair('a', 3)), Inner([44, 5], Pair('b', 6))];
    assert_spelled(Outer(7, inners, 8), "7   122a3 44 5b68");
}

#[test]
fn flattening_a_fixed_struct_converts_it_to_csv() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(fixed, tag = "A")]
    struct Account {
        #[flatfile(start = 3, width = 4, pad = '0')]
        number: u32,
        #[flatfile(width = 6, filler_after = 1)]
        name: String,
        #[flatfile(pic = "S9(3)V99")]
        balance: Decimal,
    }
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(header)]
    struct Csv(#[flatfile(flatten)] Account);

    let account = Account { number: 42, name: "a,b".into(), balance: decimal("-1.21") };
    assert_spelled(account.clone(), "A 0042a,b    0012J");
    let row = "42,\"a,b\",-1.21";
    assert_both_ways(&vec![Csv(account); 2], format!("number,name,balance\n{row}\n{row}\n"));
}

#[test]
fn arrays_are_numbered_columns() {
    let series = [Series { id: 1, value: [Some(2), None] }];
    assert_both_ways(&series, "id,value_1,value_2\n1,2,\n");
    assert_eq!(read::<Series<[Option<i32>; 2]>>("value 2,Value 1,id\n,2,1\n"), series);
    assert_spelled(Plain([[1_u8, 2], [3, 4]]), "1|2|3|4");
    let error = read_error::<Series<[Option<i32>; 2]>>("id,value_1,value_2\n1,x,y\n");
    assert_eq!(error.field(), Some("value_1"));
    assert_eq!(Vec::from_iter(error.others().iter().map(|other| other.field())), [Some("value_2")]);
}

#[test]
fn repeated_groups_are_numbered_columns() {
    let place = Place { id: 1, at: [point(2, 3), point(4, 5)] };
    assert_both_ways(&[place.clone(), place], "id,x_1,y_1,x_2,y_2\n1,2,3,4,5\n1,2,3,4,5\n");
}

#[test]
fn a_trailing_vec_takes_the_remaining_columns() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Tail<T>(u8, Vec<T>);

    let rows = [Tail(1, vec![]), Tail(2, vec![None]), Tail(3, vec![Some(4), None, Some(5)])];
    assert_both_ways(&rows, "1\n2,\n3,4,,5\n");
    assert_bad::<Tail<Option<i32>>>("1,2,x", &["\"x\""]);
    assert_spelled(Tail(1, vec![[2, 3], [4, 5]]), "1,2,3,4,5");
    assert_eq!(read_error::<Tail<[i32; 2]>>("1,2,3,4").line(), Some(1));
}

#[test]
fn a_trailing_vec_of_groups_takes_whole_groups() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Path(u8, #[flatfile(flatten)] Vec<Point>);

    assert_both_ways(&[Path(1, vec![]), Path(1, vec![point(2, 3), point(4, 5)])], "1\n1,2,3,4,5\n");
    assert_mentions(&read_error::<Path>("1,2,3,4"), &["4 columns"]);
}

#[test]
fn under_a_header_a_vec_has_the_length_of_its_columns() {
    let series = |value: &[i32]| Series { id: 1, value: value.to_vec() };
    assert_both_ways(&[series(&[2, 3]), series(&[4, 5])], "id,value_1,value_2\n1,2,3\n1,4,5\n");
    assert_reads(&["value_2,id,value_1\n3,1,2\n"], series(&[2, 3]));
    let mut writer = Series::<Vec<i32>>::writer(Vec::new());
    writer.write(&series(&[2, 3])).unwrap();
    for other in [&[2][..], &[2, 3, 4]] {
        assert_mentions(&writer.write(&series(other)).unwrap_err(), &["header"]);
    }
    assert_eq!(writer.finish().unwrap(), b"id,value_1,value_2\n1,2,3\n");
}

#[test]
fn under_a_header_a_vec_loses_no_column_in_silence() {
    assert_reads(
        &["id,jan,feb
1,2,3
"],
        Series { id: 1, value: vec![2, 3] },
    );
    let error = read_error::<Series<Vec<i32>>>(
        "id,value_1,value_3
1,2,3
",
    );
    assert_mentions(&error, &["lacks `value_2`"]);
}

#[test]
fn a_flattened_struct_may_have_a_default_and_rules_of_its_own() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Marker(u8, #[flatfile(flatten, default, validate = on_the_map)] Point);
    fn on_the_map(point: &Point) -> Result<(), &'static str> {
        if point.x >= 0 { Ok(()) } else { Err("is off the map") }
    }
    assert_reads(&["1,,"], Marker(1, point(0, 0)));
    assert_bad::<Marker>("1,2,", &["is empty"]);
    assert_bad::<Marker>("1,-2,3", &["off the map"]);
    assert_refused(Marker(1, point(2, 3)), Marker(1, point(-2, 3)), &["off the map"]);
}

#[test]
fn behaviour_comes_from_types_and_not_from_their_spelling() {
    type Maybe = Option<u8>;
    type Row = [Maybe; 2];
    type Blob = Vec<u8>;
    type Tail = Vec<u16>;
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Aliased(Maybe, Row, Blob, Tail);

    assert_spelled(Aliased(None, [Some(1), None], b"ab".to_vec(), vec![2, 3]), ",1,,ab,2,3");
}

#[test]
fn the_default_of_a_vec_never_replaces_its_items() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Values(u8, #[flatfile(default = vec![Some(9)])] Vec<Option<u8>>);
    #[derive(FlatFile, Debug, PartialEq)]
    struct Groups(u8, #[flatfile(flatten, default)] Vec<Point>);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Counted {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 1, count = len, max = 3, default)]
        items: Vec<Option<u8>>,
        #[flatfile(width = 1)]
        last: u8,
    }
    assert_reads(&["1"], Values(1, vec![Some(9)]));
    assert_reads(&["1,,5"], Values(1, vec![None, Some(5)]));
    assert_reads(&["1,2,3"], Groups(1, vec![point(2, 3)]));
    assert_reads(&["2 57"], Counted { len: 2, items: vec![None, Some(5)], last: 7 });
}
