//! What separates the fields of a row.

use super::NULL;
use crate::support::{assert_mentions, assert_row, read, read_error, write_error};

#[test]
fn any_of_several_delimiters_separates_and_the_first_is_written() {
    texts!(Row[9] delimiter = ["~", "|"]);
    let row = Row::of(["abc", "def", "ghi", NULL, NULL, NULL, "jkl", NULL, "mno"]);
    assert_eq!(read::<Row>("abc~def|ghi~|~|jkl|~mno"), std::slice::from_ref(&row));
    assert_row(row, "abc~def~ghi~~~~jkl~~mno\n");
}

#[test]
fn the_longest_of_several_delimiters_is_tried_first() {
    texts!(Row[3] delimiter = [":", "::"]);
    assert_eq!(read::<Row>("a::b:c"), [Row::of(["a", "b", "c"])]);
    assert_mentions(&write_error(Row::of(["a", NULL, "c"])), &["would not read back"]);
}

#[test]
fn a_string_is_one_delimiter() {
    texts!(Row[3] delimiter = "~|");
    assert_row(Row::of(["abc~def|ghi", NULL, "jkl|~mno"]), "abc~def|ghi~|~|jkl|~mno\n");
}

#[test]
fn a_value_that_ends_in_part_of_the_delimiter_is_protected() {
    texts!(Row[2] delimiter = "||");
    let rows = [Row::of(["a|", "b"]), Row::of(["a|", "|b"]), Row::of(["|", NULL])];
    assert_eq!(read::<Row>(flatfile::to_vec(&rows).unwrap()), rows);
}

#[test]
fn a_run_of_delimiters_is_one_only_when_merged() {
    texts!(Merged[2] merge_delimiters);
    texts!(Apart[4] delimiter = ',');
    assert_eq!(read::<Merged>("a,,,b"), [Merged::of(["a", "b"])]);
    assert_row(Apart::of(["a", NULL, NULL, "b"]), "a,,,b\n");
}

#[test]
fn a_null_between_merged_delimiters_is_refused() {
    texts!(Row[3] merge_delimiters);
    assert_row(Row::of(["a", "", "c"]), "a,\"\",c\n");
    let error = write_error(Row::of(["a", NULL, "c"]));
    assert_mentions(&error, &["a null", "merge_delimiters", "`null` token"]);
}

#[test]
fn any_character_or_raw_byte_delimits() {
    texts!(Star[2] delimiter = '*');
    texts!(Backtick[2] delimiter = '`');
    texts!(Pipe[2] delimiter = '|');
    texts!(Raw[2] delimiter = byte("0XFF"));
    assert_row(Star::of(["a", "b"]), "a*b\n");
    assert_row(Backtick::of(["a", "b"]), "a`b\n");
    assert_row(Pipe::of(["a", "b"]), "a|b\n");
    assert_row(Raw::of(["a", "b"]), b"a\xFFb\n");
    assert_row(Raw::of(["ÿ", "é"]), b"\xC3\xBF\xFF\xC3\xA9\n");
}

#[test]
fn codes_are_read_as_etl_tools_spell_them() {
    texts!(Decimal[2] delimiter = byte("09"));
    texts!(Hex[2] delimiter = byte("&h09"));
    texts!(Each[7] delimiter = [byte("#1F"), byte("\\036"), byte("029"), 0x1C, b'\x1B', byte("26")]);
    texts!(Neither[1] delimiter = byte("000"), quote = byte("000"));
    assert_row(Decimal::of(["a", "b"]), "a\tb\n");
    assert_row(Hex::of(["a", "b"]), "a\tb\n");
    let each = Each::of(["1", "2", "3", "4", "5", "6", "7"]);
    assert_eq!(read::<Each>("1\x1F2\x1E3\x1D4\x1C5\x1B6\x1A7"), [each]);
    assert_row(Neither::of(["\"a,\0b\t"]), "\"a,\0b\t\n");
}

#[test]
fn without_a_delimiter_the_line_is_one_field() {
    texts!(Line[1] delimiter = false);
    assert_row(Line::of(["a,b;c"]), "a,b;c\n");
    assert_row(Line::of(["a\nb"]), "\"a\nb\"\n");
}

#[test]
fn a_delimiter_is_not_found_in_a_character_that_shares_a_byte() {
    texts!(Row[2] delimiter = "§");
    assert_row(Row::of(["p", "q"]), "p§q\n");
    assert_row(Row::of(["pçq", "¢"]), "pçq§¢\n");
    assert_mentions(&read_error::<Row>("pçq"), &["1 column"]);
}

#[test]
fn a_blank_that_delimits_is_not_dropped_before_a_quote() {
    texts!(Tabs[3] delimiter = '\t');
    texts!(Spaces[2] delimiter = ' ');
    assert_eq!(read::<Tabs>("1\t\t\"a\""), [Tabs::of(["1", NULL, "a"])]);
    assert_eq!(read::<Spaces>("\"a\" \"b\""), [Spaces::of(["a", "b"])]);
    assert_row(Spaces::of(["a b", "c"]), "\"a b\" c\n");
}

#[test]
fn a_trailing_delimiter_is_written_and_enforced() {
    texts!(Row[2] delimiter = '|', trailing_delimiter);
    assert_row(Row::of(["a", "b"]), "a|b|\n");
    assert_row(Row::of(["a", NULL]), "a||\n");
    assert_mentions(&read_error::<Row>("a|b\n"), &["line 1", "trailing_delimiter"]);
    assert_mentions(&read_error::<Row>("a|\n"), &["1 column"]);
}
