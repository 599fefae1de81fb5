//! Null tokens, empty fields and defaults.

use super::NULL;
use crate::support::{assert_mentions, assert_row, read, read_error, write_error};
use flatfile::{ErrorKind, FlatFile};

#[test]
fn optional_text_tells_null_from_empty_by_quotes() {
    texts!(Row[2] delimiter = ',');
    assert_row(Row::of([NULL, ""]), ",\"\"\n");
    assert_row(Row::of([" ", NULL]), " ,\n");
}

#[test]
fn a_field_may_have_a_token_of_its_own() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(null = "NA")]
    struct Row(Option<String>, #[flatfile(null = "?")] Option<String>);

    assert_row(Row(None, None), "NA,?\n");
    assert_row(Row(Some("?".into()), Some("NA".into())), "?,NA\n");
    assert_row(Row(Some("NA".into()), Some(String::new())), "\"NA\",\n");
}

#[test]
fn any_token_of_a_list_is_read_and_the_first_is_written() {
    texts!(Row[4] null = ["NULL", "-", ""]);
    assert_eq!(read::<Row>("NULL,-,,null"), [Row::of([NULL, NULL, NULL, "null"])]);
    assert_row(Row::of([NULL, "-", "", "x"]), "NULL,\"-\",\"\",x\n");
}

#[test]
fn an_empty_field_is_null_for_everything_but_text() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(null = "NA")]
    struct Row(u8, Option<u8>, Option<bool>, Option<f64>, Option<String>);

    assert_eq!(read::<Row>("1,,\"\",  ,"), [Row(1, None, None, None, Some(String::new()))]);
    assert_eq!(read::<Row>("1, NA ,NA,NA,NA"), [Row(1, None, None, None, None)]);
    assert_eq!(read_error::<Row>("1,\"NA\",,,").kind(), ErrorKind::Value);
}

#[test]
fn a_token_in_a_required_field_is_an_error() {
    #[derive(FlatFile, Clone, Debug, PartialEq)]
    #[flatfile(null = ["NA", "-1"])]
    struct Row {
        name: String,
        count: i8,
    }

    assert_mentions(&read_error::<Row>("NA,1"), &["`name`", "\"NA\"", "null", "`Option`"]);
    assert_mentions(&read_error::<Row>("a,-1"), &["`count`", "null"]);
    assert_mentions(&read_error::<Row>("a,"), &["`count`", "empty", "`Option`"]);
    assert_row(Row { name: "NA".into(), count: -1 }, "\"NA\",\"-1\"\n");
}

#[test]
fn under_quoted_null_a_quoted_token_is_null_too() {
    texts!(Row[3] quote = '\'', quote_style = "text", quoted_null);
    assert_eq!(read::<Row>("'a','','c'"), [Row::of(["a", NULL, "c"])]);
    assert_row(Row::of(["a", NULL, "c"]), "'a',,'c'\n");
    assert_mentions(&write_error(Row::of(["a", "", "c"])), &["would read back as null"]);
}

#[test]
fn text_equal_to_the_token_is_escaped_where_quotes_do_not_help() {
    texts!(Quoted[2] null = "NA", quoted_null, escape = '\\');
    texts!(Bare[2] null = "NA", quote = false);
    assert_row(Quoted::of(["NA", NULL]), "\\NA,NA\n");
    assert_mentions(&write_error(Bare::of(["NA", "x"])), &["\"NA\"", "would read back as null"]);
}

#[test]
fn a_null_that_would_begin_a_comment_is_refused() {
    texts!(Row[2] null = "#N/A", comment = '#');
    assert_row(Row::of(["a", NULL]), "a,#N/A\n");
    assert_mentions(&write_error(Row::of([NULL, "b"])), &["comment"]);
}

#[test]
fn a_default_stands_for_a_null_or_a_missing_column() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(null = ["", "NA"])]
    struct Row(u8, #[flatfile(default = 7)] u8, #[flatfile(default)] String);

    let rows = read::<Row>("1,2,a\n1,,NA\n1, NA ,\"NA\"\n1\n");
    let row = |count, text: &str| Row(1, count, text.into());
    assert_eq!(rows, [row(2, "a"), row(7, ""), row(7, "NA"), row(7, "")]);
    assert_eq!(read_error::<Row>("1,x,a").kind(), ErrorKind::Value);
}
