//! Finding columns by name.

use crate::support::{
    assert_both_ways, assert_mentions, outcomes, read, read_error, read_warned, read_with,
    write_error,
};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Stock {
    id: u32,
    qty: u32,
}

const STOCK: [Stock; 1] = [Stock { id: 9, qty: 4 }];

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Open {
    id: u32,
    #[flatfile(rest)]
    rest: Vec<(String, String)>,
}

fn open(id: u32, rest: &[(&str, &str)]) -> Open {
    Open { id, rest: rest.iter().map(|&(name, text)| (name.into(), text.into())).collect() }
}

#[test]
fn the_header_is_written_even_without_records() {
    assert_both_ways::<Stock>(&[], "id,qty\n");
    assert_both_ways(&STOCK, "id,qty\n9,4\n");
}

#[test]
fn columns_are_found_in_any_order_and_spelling() {
    for input in
        ["qty,note,id\n4,z,9", "ID, Q-t_y \n9,4", "\"id\",\"qty\",\n9,4,", "x,x,id,qty\n,,9,4"]
    {
        assert_eq!(read::<Stock>(input), STOCK, "{input}");
    }
    assert_eq!(Stock::reader(&b"qty, A b ,id\n"[..]).headers().unwrap(), ["qty", "A b", "id"]);
}

#[test]
fn unknown_columns_are_not_converted() {
    assert_eq!(read::<Stock>(b"id,caf\xE9,qty\n9,\xFF,4\n"), STOCK);
}

#[test]
fn an_exact_name_wins_and_two_equal_matches_are_an_error() {
    assert_eq!(read::<Stock>("ID,id,qty\n1,9,4"), STOCK);
    assert_mentions(&read_error::<Stock>("id,id,qty\n"), &["both match `id`"]);
    assert_mentions(&read_error::<Stock>("Id,ID,qty\n"), &["\"Id\" and \"ID\""]);
}

#[test]
fn a_missing_column_is_an_error_that_ends_the_reading() {
    for input in ["id,colour\n", "id,colour", "id,colour\n1,2\n3,4\n", "id;colour\n1;2\n"] {
        let [only] = outcomes::<Stock>(input).try_into().unwrap();
        let error = only.unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Header, Some(1)));
        assert_mentions(&error, &["lacks `qty`", "id, qty", "\"id\", \"colour\"", "`alias`"]);
    }
}

#[test]
fn a_wrong_header_is_reported_rather_than_the_title_above_it() {
    let error = read_error::<Stock>("Stock list\n\nnumber,amount\n1,2\n");
    assert_mentions(&error, &["line 3", "\"number\", \"amount\""]);
}

#[test]
fn a_header_in_another_dialect_says_what_to_check() {
    assert_mentions(&read_error::<Stock>("id:qty\n9:4"), &["\"id:qty\"", "`delimiter`"]);
    assert_mentions(&read_error::<Stock>("'id','qty'\n9,4"), &["`quote`"]);
    assert_mentions(&read_error::<Stock>("id,\"qty\n9,4"), &["line 1", "badly quoted"]);
    let error = read_with(Stock::options().terminator("\r\n"), "id,qty\n9,4\r\n").unwrap_err();
    assert_mentions(&error, &["line 1", "`terminator`"]);
}

#[test]
fn a_last_vec_takes_its_numbered_columns_or_else_all_that_are_left() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Series {
        id: u8,
        value: Vec<u16>,
    }

    let series = [Series { id: 1, value: vec![2, 3] }];
    assert_both_ways(&series, "id,value_1,value_2\n1,2,3\n");
    assert_eq!(read::<Series>("value_2,id,note,value_1\n3,1,x,2"), series);
    assert_eq!(read::<Series>("jan,id,feb,\n2,1,3,"), series);
    assert_mentions(&read_error::<Series>("id,value_1,value_3\n"), &["lacks `value_2`"]);
    assert_mentions(&read_error::<Series>("id,value_1,value_9\n"), &["\"value_9\""]);
    assert_mentions(&read_error::<Series>("id,value_0,value_1\n"), &["\"value_0\""]);
}

#[test]
fn an_empty_file_lacks_its_header() {
    for input in ["", "\n\n", "\u{FEFF}", ",,\n", "sep=;\n"] {
        assert_eq!(read_error::<Stock>(input).kind(), ErrorKind::Header, "{input:?}");
    }
}

#[test]
fn only_a_default_excuses_a_column_and_one_name_must_match() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Defaults {
        #[flatfile(default = 5)]
        a: u8,
        #[flatfile(default)]
        b: Option<u8>,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Optional {
        a: u8,
        b: Option<u8>,
    }

    assert_eq!(read::<Defaults>("b\n1"), [Defaults { a: 5, b: Some(1) }]);
    assert_eq!(read::<Defaults>("x;a\n1;2"), [Defaults { a: 2, b: None }]);
    assert_eq!(read_error::<Defaults>("x,y\n1,2").kind(), ErrorKind::Header);
    assert_mentions(&read_error::<Optional>("a\n1"), &["lacks `b`"]);
}

#[test]
fn rows_are_measured_against_the_header() {
    assert_mentions(&read_error::<Stock>("id,qty,note\n9,4\n"), &["line 2", "the header has 3"]);
}

#[test]
fn unknown_columns_may_be_denied() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, deny_unknown_columns)]
    struct Strict {
        id: u32,
    }

    assert_eq!(read::<Strict>("Id\n1"), [Strict { id: 1 }]);
    assert_mentions(&read_error::<Strict>("id,note\n"), &["unknown", "\"note\""]);
    assert_eq!(read_error::<Strict>("id,\n").kind(), ErrorKind::Header);
}

#[test]
fn names_come_from_rename_alias_and_rename_all() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, rename_all = "SCREAMING-KEBAB-CASE")]
    struct Named {
        unit_price: u8,
        #[flatfile(rename = "Size, \"net\"", alias = "weight", alias = "mass")]
        size: u8,
        r#type: u8,
        day: [u8; 2],
    }

    let named = [Named { unit_price: 1, size: 2, r#type: 3, day: [4, 5] }];
    assert_both_ways(&named, "UNIT-PRICE,\"Size, \"\"net\"\"\",TYPE,DAY_1,DAY_2\n1,2,3,4,5\n");
    assert_eq!(read::<Named>("Day 2,Mass,unitPrice,type,day1\n5,2,1,3,4"), named);
    let error = read_error::<Named>("unit_price,weight,mass,type,day_1,day_2\n");
    assert_mentions(&error, &["\"weight\" and \"mass\""]);
}

#[test]
fn an_ignored_header_is_written_but_columns_go_by_position() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header = "ignore")]
    struct Pair {
        y: u8,
        x: u8,
    }

    assert_eq!(read::<Pair>("x,y\n1,2"), [Pair { y: 1, x: 2 }]);
    assert_eq!(read::<Pair>("\"two\nlines\"\n1,2"), [Pair { y: 1, x: 2 }]);
    assert_eq!(read::<Pair>("sep=;\nx;y\n1;2"), [Pair { y: 1, x: 2 }]);
    assert_eq!(read_error::<Pair>("sep=;\n").kind(), ErrorKind::Header);
    assert_both_ways(&[Pair { y: 1, x: 2 }], "y,x\n1,2\n");
}

#[test]
fn titles_are_skipped_with_a_warning_each() {
    let input = "Stock list,,\n\n,,\n\"As of\" today\nid,qty,note\n9,4,\n";
    let (stock, warnings) = read_warned::<Stock>(input);
    assert_eq!(stock, STOCK);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].starts_with("line 1:") && warnings[1].starts_with("line 4:"));
    assert_eq!(read_error::<Stock>("Stock\nid,qty\n9,x\n").line(), Some(3));
    assert_eq!(read::<Stock>("Stock, by item, today\nid;qty\n9;4\n"), STOCK);
}

#[test]
fn a_line_as_full_as_the_header_is_no_title() {
    assert_mentions(&read_error::<Stock>("1,2\nid,qty\n9,4\n"), &["line 1", "skip_rows"]);
}

#[test]
fn the_header_is_sought_in_a_hundred_lines() {
    let below = |titles| format!("{}id,qty\n9,4\n", "title\n".repeat(titles));
    assert_eq!(flatfile::from_slice::<Stock>(below(99)).unwrap(), STOCK);
    assert_eq!(flatfile::from_slice::<Stock>(below(100)).unwrap_err().kind(), ErrorKind::Header);
}

#[test]
fn the_header_decides_an_undeclared_delimiter() {
    for input in ["id;qty\n9;4", "id\tqty\n9\t4", "id|a,b,c|qty\n9|,|4", "\"id\";\"qty\"\n9;4"] {
        assert_eq!(read::<Stock>(input), STOCK, "{input}");
    }
    assert_eq!(read::<Open>("id\n1\n"), [open(1, &[])]);
    assert_mentions(&read_error::<Open>("id\n1,2\n"), &["2 columns"]);
}

#[test]
fn a_sep_line_is_obeyed() {
    assert_eq!(read_warned("sep=:\r\nid:qty\r\n9:4\r\n"), (STOCK.into(), vec![]));
    assert_eq!(read_error::<Stock>("sep=;\nid;qty\n9;x\n").line(), Some(3));
    assert_eq!(read_error::<Stock>("sep=\"\nid,qty\n").kind(), ErrorKind::Header);
}

#[test]
fn a_header_with_another_delimiter_than_the_declared_names_both() {
    for input in ["id;qty\n9;4", "sep=;\nid;qty\n9;4", "id;colour\n9;4", "a;b\n9;4"] {
        let error = read_with(Stock::options().delimiter('|'), input).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Header);
        assert_mentions(&error, &["\";\"", "\"|\""]);
    }
}

#[test]
fn comments_and_units_may_surround_the_header() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, comment = '#', skip_after_header = 1, trailing_delimiter)]
    struct Sample {
        depth: u8,
        heat: u8,
    }

    let input = "# a,b,c\n\nheat;depth;\nK;m;\n# d\n2;1;\n";
    assert_eq!(read_warned(input), (vec![Sample { depth: 1, heat: 2 }], vec![]));
}

#[test]
fn rest_carries_the_unknown_columns_both_ways() {
    let records = [open(1, &[("a", "x"), ("b,c", "")]), open(2, &[("a", "\""), ("b,c", " y")])];
    assert_both_ways(&records, "id,a,\"b,c\"\n1,x,\n2,\"\"\"\", y\n");
    assert_eq!(read::<Open>("a,id\nx,1\n"), [open(1, &[("a", "x")])]);
    assert_both_ways(&[open(1, &[("", "x")])], "id,\n1,x\n");
    assert_eq!(read_error::<Open>(b"id,a\n1,\xFF").field(), Some("a"));
}

#[test]
fn later_records_must_agree_with_the_columns_of_rest() {
    let error = flatfile::to_vec(&[open(1, &[("a", "x")]), open(2, &[("b", "y")])]).unwrap_err();
    assert_mentions(&error, &["record 2", "\"a\"", "\"b\""]);
    assert_eq!(write_error(open(1, &[("id", "2")])).kind(), ErrorKind::Header);
}

#[test]
fn the_last_comment_is_the_header() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header = "comment", comment = '~')]
    struct Log {
        hours: u8,
        volts: f64,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, comment = '~')]
    struct Plain {
        hours: u8,
        volts: f64,
    }

    let (input, rows) = ("~Log\n~Hours\tVolts\n0\t4.1\n", [Log { hours: 0, volts: 4.1 }]);
    assert_mentions(&read_error::<Plain>(input), &["`header = \"comment\"`"]);
    assert_eq!(read::<Log>(input), rows);
    assert_both_ways(&rows, "~hours,volts\n0,4.1\n");
}
