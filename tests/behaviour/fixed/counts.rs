//! `count`: as many items as an earlier field says.

use super::{assert_unreadable, hex, survivors};
use crate::support::{assert_both_ways, assert_refused, assert_row, read};
use flatfile::FlatFile;

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct Compact {
    #[flatfile(width = 1)]
    len: u8,
    #[flatfile(width = 2, count = len, max = 3)]
    items: Vec<String>,
    #[flatfile(width = 1)]
    flag: char,
}

fn compact(len: u8, items: &[&str]) -> Compact {
    Compact { len, items: items.iter().map(ToString::to_string).collect(), flag: 'Z' }
}

#[test]
fn items_are_stored_compactly() {
    assert_row(compact(0, &[]), "0Z\n");
    assert_row(compact(1, &["aa"]), "1aaZ\n");
    assert_row(compact(3, &["a", "", "cc"]), "3a   ccZ\n");
}

#[test]
fn a_bad_count_spoils_one_line() {
    assert_unreadable::<Compact>("4aabbccddZ\n", &["`len`", "\"4\"", "0 to 3"]);
    assert_unreadable::<Compact>("xaaZ\n", &["`len`", "\"x\""]);
    assert_unreadable::<Compact>("2aaZ\n", &["4 bytes", "6"]);
    assert_eq!(survivors::<Compact>("4aaZ\n0Z\n"), [None, Some(compact(0, &[]))]);
}

#[test]
fn a_count_must_agree_with_its_items_when_written() {
    assert_refused(compact(0, &[]), compact(2, &["aa"]), &["`items`", "`len` says 2"]);
    assert_refused(compact(0, &[]), compact(4, &["a"; 4]), &["`items`", "`max` is 3"]);
}

#[test]
fn reserve_stores_every_slot_and_ignores_the_unused() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, record_length = 8)]
    struct Row {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 2, count = len, max = 3, reserve)]
        items: Vec<u8>,
        #[flatfile(width = 1)]
        flag: char,
    }
    let row = || Row { len: 1, items: vec![12], flag: 'Z' };
    assert_row(row(), "112    Z\n");
    assert_eq!(read::<Row>("112xxxxZ\n"), [row()]);
    assert_unreadable::<Row>("4112233Z\n", &["`len`", "0 to 3"]);
    assert_unreadable::<Row>("2112x33Z\n", &["`items_2`", "\"2x\""]);
}

#[test]
fn gaps_come_and_go_with_the_items() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1)]
    struct Row {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 1, count = len, max = 2)]
        items: Vec<char>,
        #[flatfile(width = 1)]
        flag: char,
    }
    assert_row(Row { len: 0, items: vec![], flag: 'Z' }, "0 Z\n");
    assert_row(Row { len: 2, items: vec!['a', 'b'], flag: 'Z' }, "2 a b Z\n");
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed)]
struct Group {
    #[flatfile(pic = "9 COMP-3")]
    len: u8,
    #[flatfile(pic = "S9(3) COMP-3", count = len, max = 2)]
    amounts: Vec<i16>,
}

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, terminator = "", encoding = "ibm037")]
struct Nested {
    #[flatfile(pic = "9")]
    len: u8,
    #[flatfile(flatten, count = len, max = 2)]
    groups: Vec<Group>,
    #[flatfile(pic = "X")]
    flag: char,
}

#[test]
fn nested_counts_give_the_length_where_nothing_ends_a_record() {
    let groups = vec![Group { len: 2, amounts: vec![1, -2] }, Group { len: 0, amounts: vec![] }];
    let rows = [Nested { len: 2, groups, flag: 'A' }, Nested { len: 0, groups: vec![], flag: 'B' }];
    assert_both_ways(&rows, hex("F2 2F 001C 002D 0F C1  F0 C2"));
}

#[test]
fn without_a_terminator_a_bad_count_ends_the_file() {
    let file = hex("F0 C1  F1 3F 001C 001C 001C C1  F0 C1");
    assert!(matches!(survivors::<Nested>(&file)[..], [Some(_), None]));
    assert_unreadable::<Nested>(&file, &["`len`", "0 to 2", "nothing after it"]);
    assert_unreadable::<Nested>(hex("F0 C1  F1 2F 001C"), &["4 bytes left at offset 2"]);
}

#[test]
fn an_unused_slot_needs_none_of_its_literals() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, literal(start = 1, value = "#"))]
    struct Item(#[flatfile(width = 1)] u8);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(flatten, count = len, max = 2, reserve)]
        items: Vec<Item>,
    }
    assert_row(Row { len: 1, items: vec![Item(7)] }, "1#7  \n");
    assert_unreadable::<Row>("2#7 8\n", &["column 4", "literal"]);
}

#[test]
fn a_default_never_replaces_counted_items() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Row {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 1, count = len, max = 2, default)]
        items: Vec<Option<u8>>,
        #[flatfile(width = 1)]
        flag: char,
    }
    assert_row(Row { len: 2, items: vec![None, Some(5)], flag: 'Z' }, "2 5Z\n");
    assert_row(Row { len: 0, items: vec![], flag: 'Z' }, "0Z\n");

    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Reserved {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 1, count = len, max = 2, reserve, default)]
        items: Vec<Option<u8>>,
    }
    assert_row(Reserved { len: 2, items: vec![None, None] }, "2  \n");
}
