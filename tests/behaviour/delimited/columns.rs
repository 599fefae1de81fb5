//! Rows with too few or too many columns, and columns by position.

use super::NULL;
use crate::support::{
    assert_both_ways, assert_mentions, assert_row, read, read_error, read_warned,
};
use flatfile::{ErrorKind, FlatFile};

#[test]
fn a_wrong_column_count_is_an_error_by_default() {
    texts!(Row[3] delimiter = ',');
    assert_eq!(read::<Row>("a,b,c"), [Row::of(["a", "b", "c"])]);
    assert_mentions(&read_error::<Row>("a,b"), &["2 columns", "has 3", "missing_columns"]);
    assert_mentions(&read_error::<Row>("a,b,c,d"), &["4 columns", "has 3", "extra_columns"]);
    assert_mentions(&read_error::<Row>("a,b,c,"), &["trailing_delimiter"]);
}

#[test]
fn missing_columns_may_be_null_if_they_are_optional() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(missing_columns = "null")]
    struct Required {
        first: String,
        second: String,
    }

    texts!(Row[3] missing_columns = "null");
    assert_eq!(read::<Row>("a"), [Row::of(["a", NULL, NULL])]);
    let error = read_error::<Required>("a");
    assert_eq!((error.kind(), error.field()), (ErrorKind::Row, Some("second")));
}

#[test]
fn missing_columns_may_take_defaults_or_pads() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(missing_columns = "default")]
    struct Defaults(String, String, String, u8);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(missing_columns = "pad")]
    struct Padded(String, String, #[flatfile(missing_pad = '?')] String, Option<u8>);

    assert_eq!(read::<Defaults>("a"), [Defaults("a".into(), "".into(), "".into(), 0)]);
    assert_eq!(read::<Padded>("a"), [Padded("a".into(), "#".into(), "?".into(), None)]);
}

#[test]
fn a_short_row_may_be_discarded_with_a_warning() {
    texts!(Row[3] missing_columns = "discard");
    let (rows, warnings) = read_warned::<Row>("a\nb,c,d\n");
    assert_eq!(rows, [Row::of(["b", "c", "d"])]);
    assert!(matches!(&warnings[..], [only] if only.starts_with("line 1:")), "{warnings:?}");
}

#[test]
fn extra_columns_may_be_cut_with_a_warning_or_without() {
    texts!(Warned[2] extra_columns = "warn");
    texts!(Silent[2] extra_columns = "ignore");
    let (rows, warnings) = read_warned::<Warned>("a,b,c");
    assert_eq!((rows, warnings.len()), (vec![Warned::of(["a", "b"])], 1));
    assert_eq!(read_warned("a,b,c"), (vec![Silent::of(["a", "b"])], vec![]));
}

#[test]
fn short_and_long_rows_under_a_header_keep_their_columns() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header, missing_columns = "null", extra_columns = "ignore")]
    struct Row {
        a: Option<u8>,
        b: Option<u8>,
        #[flatfile(default)]
        c: Option<u8>,
    }

    let row = |a, b| Row { a, b: Some(b), c: None };
    assert_eq!(read::<Row>("b,x,a\n1\n1,2,3,4\n"), [row(None, 1), row(Some(3), 1)]);
    assert_eq!(read::<Row>("a,b\n1,2,3\n"), [row(Some(1), 2)]);
}

#[test]
fn columns_stepped_over_are_ignored_and_written_empty() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Row(#[flatfile(column = 2)] u8, u8, #[flatfile(column = 6)] String);

    assert_row(Row(1, 2, "a".into()), ",1,2,,,a\n");
    assert_eq!(read::<Row>(b"x,1,2,\xFF,\"y,z\",a"), [Row(1, 2, "a".into())]);
}

#[test]
fn a_last_vec_takes_the_remaining_columns() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Readings(String, Vec<u16>);

    let readings = [Readings("a".into(), vec![1, 2]), Readings("b".into(), vec![])];
    assert_both_ways(&readings, "a,1,2\nb\n");
}

#[test]
fn raw_bytes_are_unquoted_but_not_decoded() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    struct Blob(u8, Vec<u8>);

    assert_row(Blob(1, b"\xFF,\"".into()), b"1,\"\xFF,\"\"\"\n");
}
