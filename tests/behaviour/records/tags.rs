//! Telling record types apart.

use super::{Payment, errors};
use crate::support::{assert_both_ways, assert_mentions, read, read_error, write_error};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(fixed, tag = "D")]
struct Detail {
    #[flatfile(width = 3)]
    name: String,
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(fixed)]
enum Line {
    Detail(Detail),
    #[flatfile(tag = "DX")]
    Extra {
        #[flatfile(width = 2)]
        count: u8,
    },
    #[flatfile(tag = "S", tag(start = 4, value = "1"))]
    Short {
        #[flatfile(width = 2)]
        before: u8,
        #[flatfile(width = 1)]
        after: char,
    },
    Other {
        #[flatfile(width = 5)]
        text: String,
    },
}

fn detail(name: &str) -> Line {
    Line::Detail(Detail { name: name.into() })
}

fn other(text: &str) -> Line {
    Line::Other { text: text.into() }
}

#[test]
fn the_most_tag_bytes_win_and_the_untagged_variant_takes_the_rest() {
    let records = [
        detail("abc"),
        Line::Extra { count: 7 },
        Line::Short { before: 42, after: 'z' },
        other("S422z"),
    ];
    assert_both_ways(&[records.clone(), records].concat(), "Dabc\nDX 7\nS421z\nS422z\n".repeat(2));
}

#[test]
fn a_tagged_row_of_the_wrong_length_is_not_given_to_the_untagged_variant() {
    assert_eq!(errors::<Line>("Dabcd\nDabc\nxy\n"), [(ErrorKind::Row, 1), (ErrorKind::Row, 3)]);
}

#[test]
fn a_record_that_would_read_as_another_variant_is_refused() {
    for (record, taken_for) in
        [(detail("X12"), "Extra"), (other("Dabc"), "Detail"), (other("S121z"), "Short")]
    {
        assert_mentions(&write_error(record.clone()), &[taken_for]);
        assert_mentions(&flatfile::to_vec(&[detail("a"), record]).unwrap_err(), &[taken_for]);
    }
}

#[test]
fn a_struct_on_its_own_checks_and_writes_its_tag() {
    assert_both_ways(&[Detail { name: "ab".into() }, Detail { name: "c".into() }], "Dab \nDc  \n");
    assert_mentions(&read_error::<Detail>("Eabc\n"), &["\"E\"", "\"D\""]);
}

#[test]
fn an_unknown_tag_is_quoted_with_the_known_ones() {
    for tag in ["X", "DD", "d", ""] {
        let error = read_error::<Payment>(format!("H\n{tag}|5\nT|1|5\n"));
        assert_eq!((error.kind(), error.line()), (ErrorKind::Row, Some(2)));
        assert_mentions(&error, &[&format!("{tag:?}"), "\"H\"", "\"D\"", "\"T\""]);
    }
}

#[test]
fn a_delimited_tag_may_be_quoted() {
    assert_eq!(
        read::<Payment>("\"H\"\n\"D\"|\"5\"\n\"T\"|1|5\n"),
        read::<Payment>("H\nD|5\nT|1|5\n")
    );
}

#[test]
fn a_delimited_tag_may_stand_in_any_column() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    enum Move {
        #[flatfile(tag(start = 2, value = "in"))]
        In { id: u8, count: u8 },
        #[flatfile(tag(start = 2, value = "inout"))]
        Through { id: u8 },
    }

    let records = [Move::In { id: 1, count: 2 }, Move::Through { id: 3 }];
    assert_both_ways(&[records.clone(), records].concat(), "1,in,2\n3,inout\n".repeat(2));
    assert_eq!(errors::<Move>("1\n1,in,2\n"), [(ErrorKind::Row, 1)]);
}

#[test]
fn untagged_delimited_variants_differ_by_column_count() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    enum Shape {
        Circle { radius: u8 },
        Box { width: u8, height: u8, depth: u8 },
    }

    let records = [Shape::Circle { radius: 1 }, Shape::Box { width: 2, height: 3, depth: 4 }];
    assert_both_ways(&[records.clone(), records].concat(), "1\n2,3,4\n".repeat(2));
    assert_mentions(&read_error::<Shape>("1,2\n"), &["2 columns", "Circle", "Box"]);
}

#[test]
fn one_tag_means_different_records_in_different_places() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(order = "(Order OrderNote? (Item ItemNote?)*)*")]
    enum Row {
        #[flatfile(tag = "O")]
        Order,
        #[flatfile(tag = "I")]
        Item,
        #[flatfile(tag = "N")]
        OrderNote { text: String },
        #[flatfile(tag = "N")]
        ItemNote { code: u8 },
    }

    let note = Row::OrderNote { text: "1".into() };
    let records = [Row::Order, note, Row::Item, Row::ItemNote { code: 1 }, Row::Order];
    assert_both_ways(&records, "O\nN,1\nI\nN,1\nO\n");
    assert_eq!(errors::<Row>("N,1\nO\nN,x\nI\nN,1\n"), [(ErrorKind::Order, 1)]);
    // After an unknown record, which note follows is not guessed.
    assert_eq!(errors::<Row>("O\nX\nN,1\nI\nN,1\n"), [(ErrorKind::Row, 2), (ErrorKind::Row, 3)]);
}

#[test]
fn the_layout_lists_each_variant() {
    let table = Line::LAYOUT.to_string();
    for word in ["Detail", "Extra", "Short", "Other", "DX", "before"] {
        assert!(table.contains(word), "{word} is not in\n{table}");
    }
}

#[test]
fn a_value_that_would_be_taken_for_a_tag_or_a_code_is_refused() {
    #[derive(flatfile::Field, Debug, PartialEq)]
    enum Side {
        #[flatfile(rename = "B")]
        Buy,
        #[flatfile(other)]
        Other(String),
    }

    #[derive(FlatFile, Debug, PartialEq)]
    enum Line {
        #[flatfile(tag = "T")]
        Total {
            sum: u8,
        },
        Trade {
            name: String,
            side: Side,
        },
    }

    let trade = |name: &str, side| Line::Trade { name: name.into(), side };
    let lines =
        [trade("Tom", Side::Buy), trade("x", Side::Other("S".into())), Line::Total { sum: 2 }];
    assert_both_ways(&lines, "Tom,B\nx,S\nT,2\n");
    for refused in [trade("T", Side::Buy), trade("x", Side::Other("B".into()))] {
        let mut writer = Line::writer(Vec::new());
        assert!(writer.write(&refused).is_err(), "{refused:?} as the first row");
        writer.write(&lines[0]).unwrap();
        assert!(writer.write(&refused).is_err(), "{refused:?} as a later row");
        assert_eq!(writer.finish().unwrap(), b"Tom,B\n");
    }
}
