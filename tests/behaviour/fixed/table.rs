//! `LAYOUT`, printed and inspected.

use flatfile::{FlatFile, Kind};

#[derive(Debug, PartialEq, FlatFile)]
#[flatfile(fixed, tag = "A", record_length = 30)]
struct Account {
    #[flatfile(width = 6, rename = "number")]
    id: u32,
    #[flatfile(width = 4, filler_before = 2)]
    codes: [Option<String>; 2],
    #[flatfile(start = 20, pic = "S9(7)V99 COMP-3")]
    balance: f64,
}

#[test]
fn the_table_accounts_for_every_position() {
    let table = "\
Account: fixed width, 30 long
start  end  width  name      type
    1    1      1  (tag)     \"A\"
    2    7      6  number    u32
    8    9      2  (filler)
   10   13      4  codes_1   [Option<String>; 2]
   14   17      4  codes_2   [Option<String>; 2]
   18   19      2  (filler)
   20   24      5  balance   f64, pic S9(7)V99 COMP-3
   25   30      6  (filler)
";
    assert_eq!(Account::LAYOUT.to_string(), table);
}

#[test]
fn columns_can_be_inspected() {
    let (layout, columns) = (Account::LAYOUT, Account::LAYOUT.columns());
    assert_eq!((layout.name(), layout.record_length()), ("Account", Some(30)));
    let places: Vec<_> = columns
        .iter()
        .map(|column| (column.name(), column.start(), column.width(), column.is_optional()))
        .collect();
    let expected = [
        ("number", 2, Some(6), false),
        ("codes_1", 10, Some(4), true),
        ("codes_2", 14, Some(4), true),
        ("balance", 20, Some(5), false),
    ];
    assert_eq!(places, expected);
    assert_eq!(columns[1].kind(), Kind::Text);
}

#[test]
fn a_record_that_varies_is_shown_at_its_longest() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, gap = 1)]
    struct Tally {
        #[flatfile(width = 1)]
        len: u8,
        #[flatfile(width = 2, count = len, max = 2)]
        marks: Vec<u8>,
    }
    assert_eq!(Tally::LAYOUT.record_length(), None);
    let table = Tally::LAYOUT.to_string();
    assert!(table.starts_with("Tally: fixed width, varying length, shown as 7 long\n"), "{table}");
    assert!(table.contains("\n    5    5      1  (gap)\n    6    7      2  marks_2"), "{table}");
}

#[test]
fn a_delimited_layout_has_column_numbers_and_no_widths() {
    #[derive(FlatFile)]
    struct Line {
        id: u8,
        #[flatfile(column = 4)]
        name: String,
    }
    let table = "\
Line: delimited, 4 columns
column  name       type
     1  id         u8
     2  (skipped)
     4  name       String
";
    assert_eq!(Line::LAYOUT.to_string(), table);
    assert!(!Line::LAYOUT.is_fixed());
    assert_eq!(Line::LAYOUT.columns()[1].width(), None);
}
