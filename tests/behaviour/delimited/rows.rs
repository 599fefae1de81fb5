//! Where rows end, and which lines are no rows.

use super::NULL;
use crate::support::{
    assert_both_ways, assert_mentions, assert_row, outcomes, read, read_error, write_error,
};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
struct Count(u32, u32);

#[test]
fn any_byte_may_end_a_row() {
    texts!(Row[1] terminator = byte("\\036"));
    assert_both_ways(&[Row::of(["a"]), Row::of(["b"])], b"a\x1Eb\x1E");
    assert_row(Row::of(["a\nb"]), "a\nb\x1E");
    assert_row(Row::of(["a\x1Eb"]), "\"a\x1Eb\"\x1E");
}

#[test]
fn a_declared_line_end_is_enforced() {
    texts!(Dos[1] terminator = "\r\n");
    texts!(Unix[1] terminator = "\n");
    texts!(Any[1] write_terminator = "\r\n");
    let input = "a\r\nb\n";
    assert_mentions(&read_error::<Dos>(input), &["line 2", "ends in \"\\n\""]);
    assert_mentions(&read_error::<Unix>(input), &["line 1", "ends in \"\\r\\n\""]);
    assert_eq!(read::<Any>(input), [Any::of(["a"]), Any::of(["b"])]);
    assert_row(Dos::of(["a\nb"]), "\"a\nb\"\r\n");
    assert_row(Unix::of(["a\r"]), "\"a\r\"\n");
    assert_row(Any::of(["a"]), "a\r\n");
}

#[test]
fn undeclared_line_ends_may_be_mixed_and_the_last_absent() {
    assert_eq!(read::<Count>("1,1\r\n2,2\n3,3\r4,4"), [1, 2, 3, 4].map(|n| Count(n, n)));
}

#[test]
fn a_final_control_z_is_no_record() {
    assert_eq!(read::<Count>("1,2\r\n\x1A"), [Count(1, 2)]);
    assert_eq!(outcomes::<Count>("\x1A\n1,2\n").len(), 2);
}

#[test]
fn empty_and_blank_rows_are_skipped() {
    assert_eq!(
        read::<Count>("\n1,2\n\n,\n \t\n , , \n\"\",\"\"\n3,4\n\n"),
        [Count(1, 2), Count(3, 4)]
    );
    assert_eq!(read::<Count>(""), []);
}

#[test]
fn a_blank_row_that_is_a_valid_record_is_kept() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Optional {
        a: Option<u8>,
        b: Option<String>,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    struct Required {
        a: u8,
        b: Option<String>,
    }

    assert_both_ways(&[Optional { a: None, b: None }], "a,b\n,\n");
    assert_eq!(read::<Required>("a,b\n,\n"), []);
}

#[test]
fn kept_empty_rows_are_records_of_nulls() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(keep_empty_rows)]
    struct Kept(Option<u8>);

    texts!(Wide[2] keep_empty_rows);
    texts!(Skipped[1] delimiter = ',');
    assert_both_ways(&[Kept(Some(1)), Kept(None), Kept(Some(2))], "1\n\n2\n");
    assert_eq!(read::<Wide>("\r\n"), [Wide::of([NULL, NULL])]);
    assert_mentions(&write_error(Skipped::of([NULL])), &["keep_empty_rows"]);
}

#[test]
fn comments_are_skipped_unparsed_and_only_at_a_row_start() {
    texts!(Row[2] comment = "//", escape = '\\');
    let rows = read::<Row>("// \"x\na,//b\n//\n\"c\n//d\",e\n\\//f,g\n/h,i\n//");
    assert_eq!(rows, [["a", "//b"], ["c\n//d", "e"], ["//f", "g"], ["/h", "i"]].map(Row::of));
    assert_row(Row::of(["//a", "//b"]), "\"//a\",//b\n");
}

#[test]
fn an_unfinished_terminator_never_becomes_part_of_the_last_value() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(terminator = "/\n")]
    struct Row(u8, String);

    assert_eq!(read::<Row>("1,a/\n2,b"), [Row(1, "a".into()), Row(2, "b".into())]);
    for input in ["1,a/\n2,b/", "1,a/\n2,b\n", "1,a/\n2,b/\r\n"] {
        assert_mentions(&read_error::<Row>(input), &["line 2", "`terminator`"]);
    }
}
